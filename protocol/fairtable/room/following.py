"""Which game this peer follows: joining a new one, watching, gathering after a restart, and branching.

A peer plays a game only if it has checked the terms and spent its current ticket on them. Tickets are
never reused, so no peer can be led to begin one game twice and sign two different things in it.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Literal, Protocol

from msgspec import Struct

from fairtable.encoding import digest
from fairtable.room.gossip import Gossip
from fairtable.room.lobby import draw_up, nonce_for
from fairtable.room.notes import MAX_RECENT, Card, Fixture, Lobby, Offer, Plan, Sitter, Stage, Topic
from fairtable.terms import Terms

START_MS = 15_000
OFFER_MS = 30_000
"""How long a branch waits for every connected player to choose it too."""
DOUBT_MS = 3000
"""How long a sign that a game is lost must last, since notes arrive one by one."""

Loss = Literal["called off", "branched", "left behind", "finished", "deserted"]


class Judge(Protocol):
    """What a room must ask of those who know the game."""

    def prepare(self, plan: Plan, sitters: Sequence[Sitter]) -> bytes:
        """The game's data. Raises `ValueError` with a sentence for the players."""

    def branch_terms(self, keys: Sequence[bytes], nonce: bytes) -> Terms:
        """Of the game being played, from its last final position."""


class Followed(Struct, frozen=True):
    """Start a match for this fixture, from its journal if there is one."""

    fixture: Fixture
    plays: bool


class Dropped(Struct, frozen=True):
    """Stop the match. After `branched`, first have it sign that this peer has left for good."""

    why: Loss


class Declined(Struct, frozen=True):
    """This peer would not join a game, because it could not prepare the same data."""

    why: str


class Following:
    def __init__(self, gossip: Gossip, table_id: bytes, judge: Judge, entropy: bytes) -> None:
        self.fixture: Fixture | None = None
        self.game = b""
        self.stage: Stage = "idle"
        self.plays = False
        self.gathering = False
        self.roster: tuple[bytes, ...] = ()
        """The peers that the game's log counts as present."""
        self.stuck = False
        """Whether the match cannot hear a majority."""
        self.declined = b""
        self.offer: Offer | None = None
        self.left: tuple[bytes, ...] = ()
        self.news: list[Followed | Dropped | Declined] = []
        self._gossip = gossip
        self._table_id = table_id
        self._judge = judge
        self._entropy = entropy
        self._spent = 0
        self._since_ms = 0
        self._doubt_ms: int | None = None
        self._chose_branch_ms: int | None = None
        self._shelved: Fixture | None = None
        self._done: deque[bytes] = deque(maxlen=64)

    @property
    def ticket(self) -> bytes:
        return digest("room/ticket", self._entropy, self._spent)

    @property
    def live(self) -> bool:
        return self.stage in ("starting", "playing")

    def follow(self, fixture: Fixture, plays: bool, now_ms: int) -> None:
        self.fixture, self.game, self.plays = fixture, fixture.terms.id, plays
        self.stage, self.roster, self._since_ms = "starting", fixture.terms.starters, now_ms
        self.stuck = self.gathering = False
        self.offer = self._chose_branch_ms = self._shelved = self._doubt_ms = None
        self._spent += 1
        self.news.append(Followed(fixture, plays))

    def finish(self) -> None:
        """A game being played elsewhere after a split does not take the screen from this one's result."""
        elsewhere = {card.game for card in self._gossip.present.values() if card.stage == "playing"}
        self._done.extend({self.game, *(elsewhere if self.plays else ())})
        self.stage, self.gathering, self.stuck, self.offer = "over", False, False, None

    def forsake(self) -> None:
        """Follow this game no further."""
        self._done.append(self.game)
        self._clear()

    def players(self) -> dict[bytes, Card]:
        """The other present peers that play this peer's game."""
        peers = self.fixture.terms.peers if self.fixture else ()
        present = self._gossip.present
        return {k: c for k, c in present.items() if k in peers and c.game == self.game and c.plays}

    def leavers(self) -> list[bytes]:
        cards: dict[bytes, Card] = self._gossip.all_on(Topic.CARD)
        return [key for key in self.roster if key in cards and self.game in cards[key].left]

    def awaited(self) -> list[bytes]:
        """Those of the roster who are not at the table, and may still come."""
        accounted = {self._gossip.me, *self.players(), *self.leavers()}
        return [key for key in self.roster if key not in accounted]

    def draw_up(self, plan: Plan, sitters: Sequence[Sitter], cards: Mapping[bytes, Card]) -> Fixture:
        tickets = tuple(cards[key].ticket for key in dict.fromkeys(sitter.who.key for sitter in sitters))
        terms = draw_up(plan, sitters, nonce_for(self._table_id, tickets, self.ticket), self._judge.prepare)
        return Fixture(terms, tuple(sitter.who for sitter in sitters), tickets, self.ticket)

    def choose_branch(self, now_ms: int) -> None:
        """Only this peer's own player can, since a branch deals every hidden card again."""
        if self._chose_branch_ms is None:
            self._chose_branch_ms = now_ms

    def settle(self, lobby: Lobby, keeper: bytes, own: Card, now_ms: int) -> None:
        if self.live and self.plays:
            self._gather()
            self._branch(now_ms)
        if self.live and (why := self._loss(keeper, now_ms)):
            self._drop(why)
        if not (self.live and self.plays):
            self._look_for_a_game(lobby, keeper, own, now_ms)

    def _clear(self) -> None:
        self.fixture, self.game, self.stage, self.offer = None, b"", "idle", None
        self.plays = self.gathering = self.stuck = False

    def _drop(self, why: Loss) -> None:
        if why == "called off":
            self._shelved, self.declined = self.fixture if self.plays else None, self.game
        elif why != "deserted":
            self._done.append(self.game)
        self._clear()
        self.news.append(Dropped(why))

    def _gather(self) -> None:
        if not self.awaited() or any(not card.gathering for card in self.players().values()):
            self.gathering = False

    def _loss(self, keeper: bytes, now_ms: int) -> Loss | None:
        assert self.fixture
        players, present = self.players(), self._gossip.present
        if self.stage == "starting" and all(card.stage == "starting" for card in players.values()):
            cards: dict[bytes, Card] = self._gossip.all_on(Topic.CARD)
            asked = [cards[key] for key in (*self.fixture.terms.starters, keeper) if key in cards]
            refused = any(card.declined == self.game or (card.gone and not card.plays) for card in asked)
            if not self.gathering and (refused or now_ms - self._since_ms > START_MS):
                return "called off"
        why: Loss | None = None
        wait_ms = DOUBT_MS
        if not self.plays:
            if not players:
                why = "deserted"
                wait_ms = DOUBT_MS if any(c.live for c in present.values()) else self.fixture.terms.grace_ms
        elif self.stuck or self.gathering or self._gossip.me not in self.roster:
            leavers = self.leavers()
            if leavers and 2 * len(leavers) >= len(self.roster):
                why = "left behind"
            elif self._is_attested_over() and not any(c.stage == "over" for c in players.values()):
                why = "finished"
        if why is None or self._doubt_ms is None:
            self._doubt_ms = now_ms if why else None
            return None
        return why if now_ms - self._doubt_ms >= wait_ms else None

    def _is_attested_over(self) -> bool:
        """Anyone can claim the lobby, so only the other players' own signed tallies count."""
        others = [key for key in self.roster if key != self._gossip.me]
        tallies = [self._gossip.read(key, Topic.TALLIES) or () for key in others]
        return 2 * sum(any(tally.game == self.game for tally in each) for each in tallies) > len(others)

    def _look_for_a_game(self, lobby: Lobby, keeper: bytes, own: Card, now_ms: int) -> None:
        me, present = self._gossip.me, self._gossip.present
        for key in sorted(present, key=lambda key: (key != keeper, key)):
            card, fixture = present[key], self._gossip.read(key, Topic.FIXTURE)
            if not card.live or card.game == self.game or card.game in self._done:
                continue
            if fixture is None or fixture.terms.id != card.game:
                continue
            listed = me in fixture.terms.peers
            if card.stage == "playing":
                if card.plays and key in fixture.terms.peers and (not self.live or fixture == self._shelved):
                    self._switch(fixture, fixture == self._shelved, now_ms)
                    self.stage = "playing"
                    return
            elif key == keeper and card.game != self.declined:
                if not listed or self._is_fair(fixture, lobby, own):
                    self._switch(fixture, listed, now_ms)
                    return
                self.declined = card.game

    def _switch(self, fixture: Fixture, plays: bool, now_ms: int) -> None:
        if self.live:
            self._drop("deserted")
        self.declined = b""
        self.follow(fixture, plays, now_ms)

    def _is_fair(self, fixture: Fixture, lobby: Lobby, own: Card) -> bool:
        """Whether the terms are those of the lobby that this peer saw, with its own people truly listed."""
        me = self._gossip.me
        sitters = [s for s in lobby.people if s.wants_seat and s.who in fixture.players]
        asking = {(member.number, member.name) for member in own.members if member.wants_seat}
        if (
            tuple(sitter.who for sitter in sitters) != fixture.players
            or any((s.who.number, s.name) not in asking for s in sitters if s.who.key == me)
            or self.ticket not in fixture.tickets
        ):
            return False
        nonce = nonce_for(self._table_id, fixture.tickets, fixture.salt)
        try:
            if draw_up(lobby.plan, sitters, nonce, self._judge.prepare) == fixture.terms:
                return True
            self.news.append(Declined("Its terms are not those that the lobby showed."))
        except ValueError as error:
            self.news.append(Declined(str(error)))
        return False

    def _branch(self, now_ms: int) -> None:
        """Nobody leaves the old game until all who are to branch offer the very same terms."""
        if not self.stuck or self._chose_branch_ms is None:
            self.offer = self._chose_branch_ms = None
            return
        if self.offer and (fixture := self._agreed(self.offer)):
            self.left = (*self.left, self.game)[-MAX_RECENT:]
            self._drop("branched")
            self.follow(fixture, True, now_ms)
            return
        assert self.fixture
        patient = now_ms - self._chose_branch_ms < OFFER_MS
        tickets = {key: card.ticket for key, card in self.players().items() if patient or card.offer}
        if 2 * len({self._gossip.me, *tickets}.intersection(self.roster)) > len(self.roster):
            tickets = {}  # They could play on as they are. One of them has gone quiet to get a new deal.
        tickets[self._gossip.me] = self.ticket
        keys = tuple(key for key in self.fixture.terms.peers if key in tickets)
        in_order = tuple(tickets[key] for key in keys)
        self.offer = Offer(keys, in_order, self._branch_of(keys, in_order).terms.id)

    def _agreed(self, offer: Offer) -> Fixture | None:
        others = [self._gossip.present.get(key) for key in offer.keys if key != self._gossip.me]
        if all(card and card.offer == offer for card in others) or any(
            card and card.game == offer.terms_id and self.game in card.left for card in others
        ):
            fixture = self._branch_of(offer.keys, offer.tickets)
            return fixture if fixture.terms.id == offer.terms_id else None  # The log may have moved since.
        return None

    def _branch_of(self, keys: tuple[bytes, ...], tickets: tuple[bytes, ...]) -> Fixture:
        assert self.fixture
        terms = self._judge.branch_terms(keys, nonce_for(self._table_id, tickets, self.game))
        return Fixture(terms, self.fixture.players, tickets, self.game)
