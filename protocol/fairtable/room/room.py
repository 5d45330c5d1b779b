"""One peer's side of a table, between games and around them.

Feed it links, frames and the player's wishes, then call `drain`. Store what its news asks to be
stored before sending its frames: a peer must be able to resume any game that it has said it plays.
"""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fairtable.keys import Identity
from fairtable.room.following import DOUBT_MS, Declined, Dropped, Followed, Following, Judge
from fairtable.room.gossip import Gossip
from fairtable.room.keeping import Keeping
from fairtable.room.lobby import next_up, tally_of
from fairtable.room.notes import (
    MAX_COUNT,
    MAX_RECENT,
    MAX_TABLE_PEERS,
    Card,
    Fixture,
    Hold,
    Lobby,
    Marks,
    Member,
    Plan,
    Rest,
    Sitter,
    Tally,
    Topic,
    Who,
)
from fairtable.room.talk import Said, Talk
from fairtable.rules import Outcome

SETTLE_MS = 200
RETRY_MS = 2000
SPLIT_MS = 2 * DOUBT_MS
"""Long enough for those left behind by a branch to find out, so that they are not taken to be playing."""
MAX_HOLD_LEAD = 1000
"""A hold further ahead than this is ignored, so that none can be too great to answer."""


class CannotDo(ValueError):
    """The message is a sentence for the player."""


class Memory(Struct, frozen=True):
    """What a room starts from: a new lobby, nothing at all for a joiner, or what it stored."""

    lobby: Lobby | None = None
    keeper: bytes = b""
    fixture: Fixture | None = None
    """The unfinished game that this peer plays."""
    hold: Hold = Hold()
    left: tuple[bytes, ...] = ()
    tallies: tuple[Tally, ...] = ()


News = Followed | Dropped | Declined | Said


class Room:
    def __init__(
        self, identity: Identity, table_id: bytes, judge: Judge, memory: Memory, entropy: bytes, epoch: int
    ) -> None:
        """`entropy` is fresh and secret. `epoch` should exceed that of any earlier run, as the time does."""
        self.me = identity.key
        self.revision = 0
        """Goes up whenever anything that a screen shows may have changed."""
        self.elsewhere: tuple[bytes, ...] = ()
        """Present peers who play another game than the one that this peer follows."""
        resumed = memory.hold.count + (memory.hold.state == "stop")
        self.hold = Hold(min(resumed, MAX_COUNT), game=memory.hold.game)
        self._judge = judge
        self._gossip = Gossip(identity, table_id, epoch)
        self._keeping = Keeping(self._gossip, memory.lobby, memory.keeper)
        self._talk = Talk(self._gossip)
        self.following = Following(self._gossip, table_id, judge, entropy)
        self.following.left = memory.left
        self._resumed = memory.fixture
        self._members: tuple[Member, ...] = ()
        self._tallies = memory.tallies
        self._gone = False
        self._settled_ms = 0
        self._next_start_ms = 0
        self._split_since_ms: int | None = None
        self._gossip.publish(Topic.MARKS, Marks())

    @property
    def lobby(self) -> Lobby | None:
        return self._keeping.lobby

    @property
    def keeper(self) -> bytes:
        return self._keeping.keeper

    @property
    def cards(self) -> dict[bytes, Card]:
        """Of every peer that can be reached, this one too."""
        return {self.me: self._card(), **self._gossip.present}

    @property
    def paused(self) -> bool:
        return self.following.live and self.hold.state == "pause" and self.hold.game == self.following.game

    @property
    def unreachable(self) -> list[bytes]:
        """Those on the roster of the game in play who have vanished with no goodbye."""
        following, present = self.following, self._gossip.present
        roster = following.roster if following.stage == "playing" and not following.gathering else ()
        cards: dict[bytes, Card] = self._gossip.all_on(Topic.CARD)
        return [k for k in roster if k != self.me and k not in present and k in cards and not cards[k].gone]

    @property
    def memory(self) -> Memory:
        following = self.following
        fixture = following.fixture if following.live and following.plays else self._resumed
        return Memory(self.lobby, self.keeper, fixture, self.hold, following.left, self._tallies)

    def sitter(self, who: Who) -> Sitter | None:
        return next((s for s in self.lobby.people if s.who == who), None) if self.lobby else None

    def next_up(self) -> list[Sitter]:
        return next_up(self.lobby, {self.me, *self._gossip.present}) if self.lobby else []

    def is_removed(self, who: Who) -> bool:
        """No lobby can take a seat in a game that is under way."""
        following = self.following
        if following.live and following.plays and following.fixture:
            players = following.fixture.players
            if who in players or (who.number == 0 and who.key in following.fixture.terms.peers):
                return False
        return self.lobby is not None and who in self.lobby.removed

    def has_space_for(self, key: bytes) -> bool:
        known = key in self._gossip.present or key in self.following.roster
        return known or len({*self._gossip.present, *self._gossip.links} - {key}) + 1 < MAX_TABLE_PEERS

    def link(self, key: bytes) -> None:
        self._gossip.link(key)

    def unlink(self, key: bytes) -> None:
        self._gossip.unlink(key)

    def receive(self, key: bytes, frame: bytes) -> None:
        """Never raises on bad input."""
        self._gossip.receive(key, frame)

    def drain(self, now_ms: int) -> tuple[list[News], list[tuple[bytes, bytes]]]:
        """Call after any other calls, and at least every 250 ms. Gives news, and frames for neighbours."""
        if self._resumed:
            self.following.follow(self._resumed, True, now_ms)
            self.following.gathering, self._resumed = True, None
            self._publish()  # The match reports its roster before anything is concluded from it.
        elif self._gossip.changed or now_ms - self._settled_ms >= SETTLE_MS:
            self._settle(now_ms)
        news: list[News] = [*self.following.news, *self._talk.drain()]
        self.following.news.clear()
        return news, self._gossip.drain(now_ms)

    def set_members(self, members: Sequence[Member]) -> None:
        if tuple(members) != self._members:
            self._members = tuple(members)
            self._gossip.changed = True

    def say(self, number: int, text: str, now_ms: int) -> None:
        if not self._talk.say(number, text, now_ms):
            raise CannotDo("That is a lot of messages. Wait a moment before the next.")

    def mark(self, resting: Mapping[int, Rest], signals: Mapping[int, tuple[int, ...]]) -> None:
        self._gossip.publish(Topic.MARKS, Marks(self.following.game, dict(resting), dict(signals)))

    def marks(self) -> Marks:
        """Those of the game followed, each seat's from its own peer only."""
        fixture, merged = self.following.fixture, Marks(self.following.game, {}, {})
        for who, seat in fixture.seating().items() if fixture else ():
            marks: Marks | None = self._gossip.read(who.key, Topic.MARKS)
            if marks and marks.game == merged.game:
                merged.resting.update({seat: marks.resting[seat]} if seat in marks.resting else {})
                merged.signals.update({seat: marks.signals[seat]} if seat in marks.signals else {})
        return merged

    def set_plan(self, plan: Plan) -> None:
        self._keeping.lobby = replace(self.own_lobby(), plan=plan)

    def set_sitter(self, sitter: Sitter) -> None:
        lobby = self.own_lobby()
        people = tuple(sitter if each.who == sitter.who else each for each in lobby.people)
        self._keeping.lobby = replace(lobby, people=people)

    def remove(self, who: Who) -> None:
        self.own_lobby()
        fixture = self.following.fixture if self.following.live and self.following.plays else None
        if who == Who(self.me, 0):
            raise CannotDo("You cannot remove yourself. Leave the table instead.")
        if fixture and (who in fixture.players or (who.number == 0 and who.key in fixture.terms.peers)):
            raise CannotDo("Nobody can be removed from a game under way. Try again when it is over.")
        self._keeping.remove([who])

    def cannot_start(self) -> str:
        if any(card.live and card.plays for card in self.cards.values()):
            return "A game is under way."
        if not self.lobby or not (sitters := self.next_up()):
            return "Nobody has taken a seat yet."
        try:
            self._judge.prepare(self.lobby.plan, sitters)
        except ValueError as error:
            return str(error)
        return ""

    def start(self, now_ms: int) -> None:
        self.own_lobby()
        self._keeping.tend(self.cards, (), now_ms)
        if why := self.cannot_start():
            raise CannotDo(why)
        fixture = self.following.draw_up(self.own_lobby().plan, self.next_up(), self.cards)
        self.following.follow(fixture, self.me in fixture.terms.peers, now_ms)

    def report(self, *, begun: bool, roster: Sequence[bytes], stuck: bool) -> None:
        """How the match of the game followed stands."""
        following = self.following
        now = ("playing" if begun else following.stage, tuple(roster), stuck)
        if following.live and now != (following.stage, following.roster, following.stuck):
            following.stage, following.roster, following.stuck = now
            self._gossip.changed = True

    def conclude(self, outcome: Outcome | None, stand_ins: Collection[int] = ()) -> None:
        assert self.following.fixture
        tally = tally_of(self.following.fixture, outcome, stand_ins)
        self._tallies = (*(old for old in self._tallies if old.game != tally.game), tally)[-MAX_RECENT:]
        self.following.finish()
        self._publish()

    def forsake(self) -> None:
        """This peer cannot follow its game."""
        self.following.forsake()
        self._gossip.changed = True

    def carry_on(self, now_ms: int) -> None:
        """Go on without those who are missing: end the gathering, or else offer a branch."""
        following = self.following
        if following.gathering:
            following.gathering = False
        elif following.live and following.plays and following.stuck:
            following.choose_branch(now_ms)
        else:
            raise CannotDo("Nobody is being waited for, so there is no need to branch.")
        self._gossip.changed = True

    def set_hold(self, hold: Hold) -> None:
        """Its count and game are filled in here."""
        if not self._may_hold(self.me, self._card()):
            raise CannotDo("Only those who play can pause or stop the table.")
        self._adopt_hold()
        self.hold = replace(hold, count=min(self.hold.count + 1, MAX_COUNT), game=self.hold.game)
        self._gossip.changed = True

    def say_goodbye(self) -> None:
        self._gone = self._gossip.changed = True

    def own_lobby(self) -> Lobby:
        if not (self.lobby and self._keeping.mine):
            keeper = self.sitter(Who(self.keeper, 0))
            raise CannotDo(f"{keeper.shown if keeper else 'Another player'} keeps the lobby. Ask them.")
        if self.following.stage == "starting":
            raise CannotDo("The game is starting.")
        self._gossip.changed = True
        return self.lobby

    def _card(self) -> Card:
        following = self.following
        return Card(
            self._gossip.links[: 2 * MAX_TABLE_PEERS],
            self._members,
            following.ticket,
            following.game,
            following.stage,
            following.plays,
            following.gathering,
            following.declined,
            following.offer,
            following.left,
            self.hold,
            self._gone,
        )

    def _publish(self) -> None:
        self._gossip.publish(Topic.CARD, self._card())
        self._gossip.publish(Topic.LOBBY, self.lobby if self._keeping.mine else None)
        self._gossip.publish(Topic.FIXTURE, self.following.fixture if self.following.live else None)
        self._gossip.publish(Topic.TALLIES, self._tallies)

    def _settle(self, now_ms: int) -> None:
        before = self.lobby, self.keeper, self.elsewhere
        self._settled_ms = now_ms
        self._adopt_hold()
        self._keeping.settle(self.cards, now_ms)
        if lobby := self.lobby:
            self._gossip.bar(frozenset(w.key for w in lobby.removed if w.number == 0 and self.is_removed(w)))
            if not self._gone:
                self.following.settle(lobby, self.keeper, self._card(), now_ms)
            if self._keeping.mine and self.following.stage != "starting":
                self._keep(now_ms)
        self._notice_split(now_ms)
        self._talk.listen(now_ms)
        self._publish()
        self.revision += self._gossip.changed or before != (self.lobby, self.keeper, self.elsewhere)
        self._gossip.changed = False

    def _keep(self, now_ms: int) -> None:
        """The lobby stands still while a game is starting, since every player checks the terms against it."""
        fixture = self.following.fixture if self.following.live else None
        self._keeping.tend(self.cards, fixture.terms.peers if fixture else (), now_ms)
        start_at = self.lobby.plan.start_at if self.lobby and not self._gone else 0
        if start_at and len(self.next_up()) >= start_at and now_ms >= self._next_start_ms:
            self._next_start_ms = now_ms + RETRY_MS
            if not self.cannot_start():
                self.start(now_ms)

    def _may_hold(self, key: bytes, card: Card) -> bool:
        if self.following.live and self.following.fixture:
            return key in self.following.fixture.terms.peers
        return key == self.keeper or any(member.wants_seat for member in card.members)

    def _adopt_hold(self) -> None:
        """Each game counts its holds afresh, and so does the time between games."""
        game = self.following.game if self.following.live else b""
        if self.hold.game != game and self.hold.state != "stop":
            self.hold = Hold(game=game)
        for key, card in self._gossip.all_on(Topic.CARD).items():
            hold = card.hold
            near = hold.game == self.hold.game and hold.count <= self.hold.count + MAX_HOLD_LEAD
            if near and hold.order > self.hold.order and key != self.me and self._may_hold(key, card):
                self.hold = hold

    def _notice_split(self, now_ms: int) -> None:
        own, present = self.following, self._gossip.present
        others = [k for k, c in present.items() if own.live and c.live and c.plays and c.game != own.game]
        if not others:
            self._split_since_ms, self.elsewhere = None, ()
        elif self._split_since_ms is None:
            self._split_since_ms = now_ms
        elif now_ms - self._split_since_ms >= SPLIT_MS:
            self.elsewhere = tuple(sorted(others))
