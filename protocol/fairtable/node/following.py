"""Which game that has begun this peer follows: watching, gathering after a restart, and giving one up."""

from fairtable.node.games import HeldGames
from fairtable.node.held_game import HeldGame
from fairtable.node.outputs import Loss, Lost, News
from fairtable.node.records import Records
from fairtable.room.notes import Lineup, PeerCard
from fairtable.room.room import Room
from fairtable.room.times import AWAY_MS, DOUBT_MS, SPLIT_MS


class Following:
    def __init__(self, room: Room, games: HeldGames, records: Records, news: list[News]) -> None:
        self.ends = b""
        """The game that the organiser here has asked its players to give up."""
        self.elsewhere: tuple[bytes, ...] = ()
        """Present peers who play another game than the one that this peer follows."""
        self.branch_on_offer: Lineup | None = None
        """A branch that others began in place of this peer's game. The players here may follow it."""
        self.branch_answers: dict[bytes, bool] = {}
        self._room, self._games, self._records, self._news = room, games, records, news
        self._doubt: tuple[bytes, Loss | None, int] = (b"", None, 0)
        self._split_since_ms: int | None = None
        self._passed_over: set[bytes] = set()
        self._tried: set[tuple[bytes, frozenset[bytes]]] = set()

    @property
    def has_a_player_to_ask(self) -> bool:
        room, seated = self._room, self._games.seated
        return any(
            s.can_answer and s.who.key == room.me and s.who.number in seated for s in room.attendance.here
        )

    def answer_branch(self, *, follow: bool) -> None:
        if self.branch_on_offer:
            self.branch_answers[self.branch_on_offer.terms.id] = follow

    def players(self, game: HeldGame) -> dict[bytes, PeerCard]:
        """The other present peers that play it."""
        present = self._room.present
        return {k: c for k, c in present.items() if k in game.terms.peers and c.game == game.id and c.plays}

    def awaited(self, game: HeldGame) -> list[bytes]:
        """The peers of the game's roster that are not at the table, and may still come."""
        accounted = {self._room.me, *self.players(game), *self._done_with(game)}
        return [key for key in game.roster if key not in accounted]

    def unreachable(self, game: HeldGame) -> list[bytes]:
        """The peers of the game's roster that have vanished with no goodbye."""
        room, cards = self._room, self._room.cards
        roster = game.roster if game.stage == "playing" and not game.gathering else ()
        return [
            k
            for k in roster
            if k != room.me and k not in room.present and k in cards and not cards[k].goodbye
        ]

    def active(self, game: HeldGame) -> list[bytes]:
        """The peer of each player who is here and making their own choices."""
        room = self._room
        resting = room.marks(game.lineup, game.id).resting
        playing = {*self.players(game), *([room.me] if game.plays else [])}
        return [
            who.key
            for who, seat in game.lineup.seating().items()
            if who.key in playing
            and room.attendance.state_of(who) == "here"
            and resting.get(seat, "auto") == "auto"
        ]

    def end(self, game: HeldGame, now_ms: int, *, for_all: bool = False) -> None:
        """Give up this peer's own part in a game. A watcher can only ask the players to."""
        self.ends = game.id if for_all else self.ends
        if game.plays:
            self._news.append(Lost("given up"))
            self._games.release(game, now_ms, tell=True)

    def settle(self, now_ms: int) -> None:
        games = self._games
        if (game := games.own) and game.stage == "playing":
            if game.gathering and (
                not self.awaited(game) or any(not card.gathering for card in self.players(game).values())
            ):
                game.gathering = False
            if self._is_unwanted(game):
                self.end(game, now_ms)
        self.branch_on_offer = None
        if game := games.live:
            self._drop_if_lost(game, now_ms)
        self._tend_shelf(now_ms)
        if not games.live:
            self._watch(now_ms)
        if self.ends and not any(
            card.game == self.ends and card.plays for card in self._room.present.values()
        ):
            self.ends = b""
        self._notice_split(now_ms)

    def _is_unwanted(self, game: HeldGame) -> bool:
        """Whether every player has left while others wait, or the organiser ends it and nobody here plays."""
        room, attendance = self._room, self._room.attendance
        asker = room.present.get(attendance.organiser.who.key) if attendance.organiser else None
        if asker and asker.ends == game.id and room.me not in self.active(game):
            return True
        if all(attendee.who in game.lineup.players for attendee in attendance.queue):
            return False
        resting = room.marks(game.lineup, game.id).resting
        seating = game.lineup.seating().items()
        return all(attendance.state_of(who) == "gone" or resting.get(seat) == "left" for who, seat in seating)

    def _finishers(self, game: HeldGame) -> set[bytes]:
        """Anyone can sign a result, so only those of the game's own roster count."""
        lists = self._room.game_lists
        others = (key for key in game.roster if key != self._room.me and key in lists)
        return {key for key in others if any(each.root == game.root for each in lists[key].records)}

    def _done_with(self, game: HeldGame) -> set[bytes]:
        lists = self._room.game_lists
        return self._finishers(game).union(k for k in game.roster if k in lists and game.id in lists[k].left)

    def _branches(self, game: HeldGame) -> list[Lineup]:
        """The branches that the peers of a game have begun in its place."""
        room = self._room
        playing = (
            k for k, c in room.present.items() if k in game.terms.peers and c.begun and c.game != game.id
        )
        return [each for key in playing if (each := room.lineup_of(key)) and game.leads_to(each.terms)]

    def _why_over(self, game: HeldGame, now_ms: int) -> Loss | None:
        """Why a game that stands still will not go on. With a majority of its roster here, it can."""
        roster, done = game.roster, self._done_with(game)
        here = {self._room.me, *self.players(game)}.intersection(roster)
        if 2 * len(here) > len(roster):
            return None
        cards, links = self._room.present, self._room.gossip.links
        can_catch_up = any(game.id == cards[key].kept for key in links if key in cards)
        if can_catch_up or self._records.is_coming(now_ms, game.id):
            return None
        if self._finishers(game):
            return "finished"
        if self._branches(game):
            return "left behind"
        return "given up" if done and 2 * len(done) >= len(roster) else None

    def _drop_if_lost(self, game: HeldGame, now_ms: int) -> None:
        room, wait_ms = self._room, DOUBT_MS
        cards = [card for key, card in room.present.items() if key in game.terms.peers]
        is_served = any(c.plays if c.game == game.id else game.id in (*c.running, c.kept) for c in cards)
        why: Loss | None = None
        if not game.plays:
            why = (
                None if is_served or (game.stage == "briefing" and not game.lineup.is_branch) else "deserted"
            )
            if self.unreachable(game) and not any(card.game for card in room.present.values()):
                wait_ms = max(game.terms.grace_ms, AWAY_MS)
        elif game.stage == "playing" and (game.stalled or room.me not in game.roster or not is_served):
            why = self._why_over(game, now_ms)
        if (game.id, why) != self._doubt[:2]:
            self._doubt = game.id, why, now_ms
        if not why or now_ms - self._doubt[2] < wait_ms:
            return
        if why == "left behind":
            branch = self._branches(game)[0]
            if not self.branch_answers.get(branch.terms.id, not self._has_a_screen(game)):
                self.branch_on_offer = branch
                return
        self._news.append(Lost(why))
        self._games.move(game, "shelved" if game.plays else "released")

    def _has_a_screen(self, game: HeldGame) -> bool:
        """Whether anyone at this peer could speak for its seats."""
        own = (s for s in self._room.attendance.here if s.who.key == self._room.me and s.can_answer)
        return any(s.who.number == 0 or s.who.number in game.seats for s in own)

    def _tend_shelf(self, now_ms: int) -> None:
        """A game comes off the shelf if its players go on with it, and is let go once they have finished."""
        games = self._games
        for game in games.shelved:
            own = games.own
            may_switch = own is None or (own.stalled and game.lineup.salt == own.id)
            if may_switch and self._goes_on(game, now_ms):
                games.take_up(game, now_ms)
            elif self._records.is_coming(now_ms, game.id):
                continue
            elif self._finishers(game) and 2 * len(self._done_with(game)) >= len(game.roster):
                games.release(game, now_ms)

    def _goes_on(self, game: HeldGame, now_ms: int) -> bool:
        """If a majority have it on the shelf, one false word may have put it there, so they try it once."""
        room, players = self._room, self.players(game)
        if any(card.begun for card in players.values()) and not self._why_over(game, now_ms):
            return True
        idle = (key for key, card in room.present.items() if game.id in card.shelved and not card.plays)
        willing = frozenset({room.me, *players, *idle}.intersection(game.roster))
        if (
            not game.match.fingerprint
            or 2 * len(willing) <= len(game.roster)
            or (game.id, willing) in self._tried
        ):
            return False
        self._tried.add((game.id, willing))
        return True

    def _watch(self, now_ms: int) -> None:
        """A game played elsewhere after a split does not take the screens from this one's result."""
        room, games = self._room, self._games
        begun = sorted(key for key, card in room.present.items() if card.begun and card.plays)
        for key in begun:
            game_id = room.present[key].game
            if game_id in (*games.held, *games.forsaken, *self._passed_over, self.ends):
                continue
            lineup = room.lineup_of(key)
            is_new = lineup and game_id not in room.results and lineup.terms.root in room.own_games.started
            if lineup and is_new and key in lineup.terms.peers:
                return games.follow(lineup, now_ms, plays=False, late=True)
        return None

    def _notice_split(self, now_ms: int) -> None:
        game, present = self._games.live, self._room.present
        others = [
            key for key, card in present.items() if game and card.plays and card.game not in (b"", game.id)
        ]
        if not others:
            self._split_since_ms, self.elsewhere = None, ()
        elif self._split_since_ms is None:
            self._split_since_ms = now_ms
        elif now_ms - self._split_since_ms >= SPLIT_MS:
            self.elsewhere = tuple(sorted(others))
            if self._games.own and not self._games.own.stalled:
                self._passed_over.update(present[key].game for key in others)
