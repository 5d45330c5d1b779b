"""The table as one peer knows it: every note that it holds, and what follows from them."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from fairtable.keys import Identity
from fairtable.room.gossip import Gossip
from fairtable.room.lobby import edited, outline, standing_lobby
from fairtable.room.notes import (
    STORED,
    Fixture,
    Household,
    LobbyNote,
    Marks,
    PeerCard,
    Results,
    Topic,
    Total,
    Who,
)
from fairtable.room.people import Company
from fairtable.room.standings import standings
from fairtable.room.talk import Talk
from fairtable.room.times import DOUBT_MS


class Room:
    def __init__(self, identity: Identity, table_id: bytes, notes: Iterable[bytes], epoch: int) -> None:
        """`epoch` should exceed that of any earlier run, as the time does."""
        self.me, self.table_id = identity.key, table_id
        self.gossip = Gossip(identity, table_id, epoch)
        self.gossip.restore(notes)
        self.gossip.publish(Topic.MARKS, Marks())
        self.talk = Talk(self.gossip)
        self.lobby: LobbyNote | None = None
        self.outline = b""
        self.company = Company({}, None, (), ())
        self.removed: frozenset[Who] = frozenset()
        self.revision = 0
        """Goes up whenever anything that a screen shows may have changed."""
        self.unsaved = True
        """Set when `Gossip.stored` changes. Whoever stores it clears this."""
        self._seen_ms: dict[bytes, int] = {}
        self._presence: tuple[set[Who], set[bytes]] = (set(), set())

    @property
    def present(self) -> dict[bytes, PeerCard]:
        return self.gossip.present

    @property
    def cards(self) -> Mapping[bytes, PeerCard]:
        """The last card of every peer, this one and absent ones too."""
        return self.gossip.all_on(Topic.CARD)

    @property
    def lately_present(self) -> Collection[bytes]:
        """Those present, and those who went only moments ago."""
        return self._seen_ms.keys()

    @property
    def households(self) -> Mapping[bytes, Household]:
        return self.gossip.all_on(Topic.HOUSEHOLD)

    @property
    def results(self) -> Mapping[bytes, Results]:
        return self.gossip.all_on(Topic.RESULTS)

    @property
    def own_results(self) -> Results:
        return self.gossip.read(self.me, Topic.RESULTS) or Results()

    @cached_property
    def standings(self) -> list[Total]:
        return standings(self.results, self.me, self.company)

    def fixture_of(self, key: bytes) -> Fixture | None:
        """The game that a present peer follows."""
        fixture: Fixture | None = self.gossip.read(key, Topic.FIXTURE)
        return fixture if fixture and fixture.terms.id == self.present[key].game else None

    def marks(self, fixture: Fixture, game: bytes) -> Marks:
        """Each seat's, from its own peer only."""
        merged = Marks(game, {}, {})
        for who, seat in fixture.seating().items():
            marks: Marks | None = self.gossip.read(who.key, Topic.MARKS)
            if marks and marks.game == game:
                merged.resting.update({seat: marks.resting[seat]} if seat in marks.resting else {})
                merged.signals.update({seat: marks.signals[seat]} if seat in marks.signals else {})
        return merged

    def edit(self, lobby: LobbyNote) -> None:
        self.gossip.publish(Topic.LOBBY, edited(lobby))

    def refresh(self, now_ms: int, own_here: Collection[int], protected: Collection[Who]) -> None:
        """Work out what follows from the notes. No lobby can remove the `protected`."""
        changed, self.gossip.changed = self.gossip.changed, set()
        if Topic.LOBBY in changed:
            self.lobby = standing_lobby(self.gossip.all_on(Topic.LOBBY).values())
        removed = frozenset(self.lobby.removed if self.lobby else ()).difference(protected)
        presence = self._who_is_here(now_ms, own_here)
        if changed & STORED or (presence, removed) != (self._presence, self.removed):
            self._presence, self.removed = presence, removed
            self.gossip.bar(frozenset(who.key for who in removed if who.number == 0))
            households, (here, closed) = self.households, presence
            gone = {Who(key, m.number) for key in closed & households.keys() for m in households[key].members}
            self.company = Company(households, self.lobby, here, gone | removed)
            self.outline = outline(self.lobby, self.company) if self.lobby else b""
            self.__dict__.pop("standings", None)
            self.unsaved |= bool(changed & STORED)
            self.revision += 1
        self.revision += bool(changed)
        if changed & {Topic.TALK, Topic.CARD}:
            self.talk.listen(now_ms)

    def _who_is_here(self, now_ms: int, own_here: Collection[int]) -> tuple[set[Who], set[bytes]]:
        """And which peers said goodbye. A link that is back within moments takes nobody away."""
        cards = self.cards
        closed = {key for key, card in cards.items() if card.goodbye and key != self.me}
        seen_ms = self._seen_ms | dict.fromkeys(self.present, now_ms)
        self._seen_ms = {key: ms for key, ms in seen_ms.items() if now_ms - ms < DOUBT_MS and key in cards}
        here = {Who(key, number) for key in self._seen_ms for number in cards[key].here}
        return here | {Who(self.me, number) for number in own_here}, closed
