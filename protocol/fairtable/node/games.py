"""The games that this peer holds. Every change of stage is made here."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.keys import Identity
from fairtable.node.held_game import HeldGame
from fairtable.node.members import Members
from fairtable.node.outputs import (
    CannotDo,
    Failed,
    Followed,
    Library,
    News,
    Output,
    Settled,
    Staged,
    StoredGame,
)
from fairtable.node.stages import NEXT_STAGES, Stage
from fairtable.reasons import because, why_of
from fairtable.room.notes import MAX_PLAYED, MAX_RECENT, Lineup, Topic
from fairtable.room.room import Room
from fairtable.room.times import LEAVE_MS, TICK_MS


class HeldGames:
    def __init__(
        self,
        room: Room,
        members: Members,
        identity: Identity,
        library: Library,
        entropy: bytes,
        news: list[News],
    ) -> None:
        self.held: dict[bytes, HeldGame] = {}
        self.current: HeldGame | None = None
        """The game on the screens: the one being played or watched, or else the last."""
        self.last_ended: HeldGame | None = None
        self.forsaken: set[bytes] = set()
        """Games that cannot be followed here."""
        self.unopened: dict[bytes, bytes] = {}
        """By game, this peer's seed in each that it gave up."""
        self.changed = False
        """Set by every change of stage. The reader clears it."""
        self.tick_ms = 0
        """When the matches next look at their timers."""
        self._room, self._members, self._identity, self._library = room, members, identity, library
        self._entropy, self._news = entropy, news
        self._spent = 0

    @property
    def live(self) -> HeldGame | None:
        return self.current if self.current and self.current.live else None

    @property
    def own(self) -> HeldGame | None:
        """The unfinished game in which this peer plays."""
        return self.current if self.current and self.current.live and self.current.plays else None

    @property
    def seated(self) -> Collection[int]:
        """This peer's people who have a seat in the game under way."""
        return self.own.seats if self.own else ()

    @property
    def shelved(self) -> list[HeldGame]:
        return [game for game in self.held.values() if game.stage == "shelved"]

    @property
    def ticket(self) -> bytes:
        """Never the same after a game is followed, so nobody can lead this peer to begin one game twice."""
        return digest("room/ticket", self._entropy, self._spent)

    @property
    def stored(self) -> tuple[StoredGame, ...]:
        kept = (game for game in self.held.values() if game.plays and game.stage != "released")
        return tuple(StoredGame(game.lineup, game.stage) for game in kept)

    def running(self, now_ms: int) -> list[HeldGame]:
        still = ("shelved", "released")
        return [game for game in self.held.values() if game.stage not in still or now_ms < game.until_ms]

    def may_go_on_with(self, root: bytes) -> bool:
        """Whether this peer still has secrets to keep in that game or a branch of it."""
        unfinished = (game for game in self.held.values() if not game.ended and game.stage != "released")
        return any(game.plays and game.root == root for game in unfinished)

    def restore(
        self, stored: Sequence[StoredGame], journals: Mapping[bytes, Sequence[bytes]], now_ms: int
    ) -> None:
        """Raises `CannotDo`. The journal says how far a game got, and `advance` takes it there again."""
        for each in stored:
            game = self._hold(each.lineup, self._identity, now_ms, journals[each.lineup.terms.id], late=True)
            if each.stage == "shelved":
                game.stage = "shelved"
                continue
            game.stage = "briefing" if each.stage == "briefing" else "playing"
            game.gathering = each.stage == "playing"
            if not (self.current and self.current.gathering) or each.stage == "briefing":
                self.current = game

    def follow(self, lineup: Lineup, now_ms: int, *, plays: bool, late: bool, inherited: bytes = b"") -> None:
        """A listed peer that does not play must sign nothing, so it watches under a key of the moment."""
        self._spent += 1
        self._room.believe([lineup.terms.root])
        stranger = digest("room/stranger", self._entropy, self._spent)
        self._set_aside(now_ms)
        try:
            identity = self._identity if plays else Identity(stranger)
            self.current = self._hold(lineup, identity, now_ms, (), late=late, inherited=inherited)
        except CannotDo as why:
            self.forsaken.add(lineup.terms.id)
            self._news.append(Failed(because("cannot follow", why=why_of(why))))
        if plays:
            self._members.begin_game()

    def take_up(self, game: HeldGame, now_ms: int) -> None:
        self._set_aside(now_ms)
        self.current, game.since_ms = game, now_ms
        begun_before = game.match.fingerprint is not None
        self.move(game, "playing" if begun_before else "briefing")

    def catch_up(self, game: HeldGame, record: bytes, now_ms: int) -> None:
        """Take its ending from a record. That opens this peer's seed, so not while a branch of it goes on."""
        own = self.own
        if game.ended or game is own or (game.stage != "released" and not (own and own.root == game.root)):
            game.match.take_record(record, now_ms)

    def move(self, game: HeldGame, stage: Stage) -> None:
        assert stage in NEXT_STAGES[game.stage], f"no way from {game.stage} to {stage}"
        game.stage, self.changed = stage, True
        self._news.append(Staged(game.id, stage))
        if game is self.current and stage in ("shelved", "released") and not game.ended:
            self.current, game.gathering = None, False

    def release(self, game: HeldGame, now_ms: int, *, tell: bool = False, for_good: bool = True) -> None:
        """With `tell`, first sign in the game's own log that this peer has left it."""
        room = self._room
        if game.plays and game.id not in room.results:
            left = (*room.own_games.left, game.id)[-MAX_PLAYED:]
            room.gossip.publish(Topic.GAMES, replace(room.own_games, left=left))
        if game.plays and not game.ended:
            if game.match.fingerprint:
                seeds = [*self.unopened.items(), (game.id, game.match.secret)]
                self.unopened = dict(seeds[-MAX_RECENT:])
            if tell:
                game.match.leave(now_ms, for_good=for_good)
                game.until_ms = now_ms + LEAVE_MS
        self.move(game, "released")

    def relink(self, now_ms: int) -> None:
        """Frames of a game pass between neighbours while one still wants any, and the other has it.

        A new game's players are taken to have it, which starts it a trip sooner.
        """
        cards, running = self._room.cards, self.running(now_ms)
        neighbours = {key: cards[key] for key in self._room.gossip.links if key in cards}
        for game in self.held.values():
            wants = game in running
            serves = wants or game is self.last_ended
            is_new = game is self.own and game.stage == "briefing" and not game.lineup.is_branch
            linked = {
                key
                for key, card in neighbours.items()
                if (serves and game.id in card.running)
                or (wants and game.id == card.kept)
                or (is_new and key in game.terms.peers)
            }
            for key in sorted(linked - game.linked):
                game.match.link(key, now_ms)
            for key in game.linked - linked:
                game.match.unlink(key)
            game.linked = linked

    def unlink(self, key: bytes) -> None:
        for game in self.held.values():
            if key in game.linked:
                game.linked.remove(key)
                game.match.unlink(key)

    def receive(self, key: bytes, frame: bytes, now_ms: int) -> None:
        for game in self.held.values():
            if key in game.linked:
                game.match.receive(key, frame, now_ms)

    def advance(self, now_ms: int, output: Output) -> None:
        """Run each match until it waits, and move its game on to the stage that it has reached."""
        ticks = now_ms >= self.tick_ms
        self.tick_ms = now_ms + TICK_MS if ticks else self.tick_ms
        running = self.running(now_ms)
        for game in list(self.held.values()):
            if ticks and (game.linked or game in running):
                game.match.tick(now_ms)
            before = game.missing, game.match.present
            game.drain(output)
            self.changed |= before != (game.missing, game.match.present)
            self._catch_stage_up(game, now_ms)
            if game.until_ms and game.stage == "released" and game.match.can_close:
                game.until_ms = 0

    def sweep(self, now_ms: int) -> None:
        """Call before anything else, so that news of a game is never older than the game."""
        for game in list(self.held.values()):
            if (
                game.stage == "released"
                and game not in (self.current, self.last_ended)
                and now_ms >= game.until_ms
            ):
                del self.held[game.id]

    def _hold(
        self,
        lineup: Lineup,
        identity: Identity,
        now_ms: int,
        journal: Sequence[bytes],
        *,
        late: bool,
        inherited: bytes = b"",
    ) -> HeldGame:
        rules, seed = self._library.rules(lineup.terms), digest("room/seed", self._entropy, lineup.terms.id)
        try:
            game = HeldGame(lineup, rules, identity, seed, now_ms, journal, inherited)
        except ValueError as error:  # How a match refuses a damaged journal or a false branch.
            raise CannotDo(because("cannot open game", detail=str(error))) from error
        except Exception as error:  # Rules may do anything with a position that a stranger made up.
            if lineup.terms.branch is None or identity is self._identity:
                raise
            raise CannotDo(because("impossible position")) from error
        self.held[game.id], self.changed = game, True
        self._news.append(Followed(game.id, late))
        return game

    def _set_aside(self, now_ms: int) -> None:
        if game := self.own:
            self.move(game, "shelved")
        elif game := self.live:
            self.release(game, now_ms)
        for game in self.shelved[: 1 - MAX_RECENT // 2]:
            self.release(game, now_ms)
        self.current = None

    def _catch_stage_up(self, game: HeldGame, now_ms: int) -> None:
        if game.halted and game.live:
            self.forsaken.add(game.id)
            self._news.append(Failed(game.halted))
            self.release(game, now_ms, tell=True, for_good=False)
        if game.stage == "briefing" and (game.match.fingerprint or game.ended):
            self.move(game, "playing")
            for earlier in self.shelved if game.plays else ():
                self.release(earlier, now_ms)
        if game.stage in ("playing", "shelved") and game.ended:
            self._members.end_game(game.seats if game.id not in self._room.results else ())
            self.last_ended = game if game is self.current or not self.current else self.last_ended
            self.move(game, "settling")
        if game.ended and game.unaudited and game.match.seeds_settled:
            game.unaudited = False
            self._news.append(Settled(game.id))
        if game.stage == "checked" and game.match.can_close:
            self.release(game, now_ms)
