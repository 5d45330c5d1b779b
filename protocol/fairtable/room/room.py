"""The table as one peer knows it: every note that it holds, and what follows from them."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from fairtable.keys import Identity
from fairtable.result import Result, standing_results
from fairtable.room.ballot import tally_of
from fairtable.room.gossip import Gossip
from fairtable.room.lobby import Planner, outline
from fairtable.room.notes import (
    MAX_PLAYED,
    STORED,
    ClosedBallot,
    CupSoFar,
    Earlier,
    GameList,
    HeldRecord,
    Lineup,
    LobbyNote,
    Marks,
    MemberList,
    PeerCard,
    Plan,
    Topic,
    Total,
    Who,
)
from fairtable.room.people import Attendance, Attendee
from fairtable.room.standings import legs_of, scores
from fairtable.room.talk import Talk
from fairtable.room.times import DOUBT_MS
from fairtable.terms import Cup

Allowances = frozenset[tuple[bytes, str, object]]
"""A person, with an option and their own value of it. Their own timer has no option's name."""


class Room:
    def __init__(
        self,
        identity: Identity,
        table_id: bytes,
        planner: Planner,
        notes: Iterable[bytes],
        results: Iterable[Result],
        epoch: int,
    ) -> None:
        """`epoch` should exceed that of any earlier run, as the time does."""
        self.identity, self.me, self.table_id = identity, identity.key, table_id
        self.gossip = Gossip(identity, table_id, epoch)
        self.gossip.restore(notes)
        self.gossip.publish(Topic.MARKS, Marks())
        self.talk = Talk(self.gossip)
        self.plan: Plan | None = None
        """The lobby's plan, as any cup's results and votes have moved it on."""
        self.outline = b""
        self.attendance = Attendance(table_id, {}, None, (), ())
        self.removed_peers: frozenset[bytes] = frozenset()
        self.results: dict[bytes, Result] = {}
        """By game, for each record of this table that this peer keeps."""
        self.counted: list[Result] = []
        """One result for each game and its branches, the earliest first."""
        self.doubted: frozenset[bytes] = frozenset()
        """The roots of the games that do not count, as `Attendance.doubts` them."""
        self.unsaved = True
        """Set when `Gossip.stored` changes. Whoever stores it clears this."""
        self._planner = planner
        self._seen_ms: dict[bytes, int] = {}
        self._presence: object = None
        self._planned: object = None
        self._cup: CupSoFar | None = None
        self.take_results(results)

    @property
    def lobby(self) -> LobbyNote | None:
        """The lobby that this peer holds."""
        lobby: LobbyNote | None = self.gossip.read(self.me, Topic.LOBBY)
        return lobby

    @property
    def present(self) -> dict[bytes, PeerCard]:
        return self.gossip.present

    @property
    def cards(self) -> Mapping[bytes, PeerCard]:
        """The last card of every peer, this one and absent ones too."""
        return self.gossip.all_on(Topic.CARD)

    @property
    def lately_present(self) -> Collection[bytes]:
        """The peers that are present, and those that went only moments ago."""
        return self._seen_ms.keys()

    @property
    def member_lists(self) -> Mapping[bytes, MemberList]:
        return self.gossip.all_on(Topic.MEMBERS)

    @property
    def game_lists(self) -> Mapping[bytes, GameList]:
        return self.gossip.all_on(Topic.GAMES)

    @property
    def own_games(self) -> GameList:
        return self.gossip.read(self.me, Topic.GAMES) or GameList()

    @cached_property
    def standings(self) -> list[Total]:
        """Tonight's scores, best first."""
        people = self.attendance.by_person
        rows = scores(self.counted, self.lobby.earlier if self.lobby else Earlier())
        named = (replace(row, name=people[row.person].name) if row.person in people else row for row in rows)
        return sorted(named, key=lambda row: (-row.points, -row.wins, -row.games, row.name, row.person))

    @cached_property
    def cups(self) -> list[CupSoFar]:
        """Every cup of this table that has had a leg, the latest first."""
        if self.lobby is None:
            return []
        latest_first = (result.occasion.cup for result in reversed(self.counted))
        named = dict.fromkeys([*latest_first, self.lobby.earlier.cup])
        return [each for cup in named if cup and (each := self.cup_so_far(cup)).legs]

    @cached_property
    def allowances(self) -> Allowances:
        """The handicaps and timers of everyone in line for a seat, which a briefing shows."""
        return self.allowances_of(self.attendance.queue)

    def allowances_of(self, attendees: Iterable[Attendee]) -> Allowances:
        if (plan := self.plan) is None:
            return frozenset()
        own = {s.person: {**self._planner.own_values(plan, s), "": s.timer_s} for s in attendees}
        return frozenset(
            (person, *item) for person, each in own.items() for item in each.items() if item[1] is not None
        )

    def cup_so_far(self, cup: Cup) -> CupSoFar:
        """A cup that the lobby never knew was played on the other side of a split, and stands whole."""
        lobby = self.lobby
        assert lobby
        is_known = cup in (lobby.cup, lobby.earlier.cup) or any(
            result.occasion.cup == cup and result.root in lobby.called for result in self.counted
        )
        legs = legs_of(cup, self.counted, lobby.called if is_known else None, lobby.earlier)
        return CupSoFar(cup, legs, is_earlier=cup == lobby.earlier.cup)

    def closed_ballot(self, cup: CupSoFar) -> ClosedBallot | None:
        ballots = self.lobby.ballots if self.lobby else ()
        return next((each for each in ballots if each.leg == cup.next_leg), None)

    def take_results(self, results: Iterable[Result]) -> None:
        """Their records must be stored before anything more is sent."""
        self.results |= {result.game: result for result in results}
        self._count()
        latest = sorted(self.results.values(), key=lambda result: (result.occasion.order, result.game))
        records = [HeldRecord(r.game, r.root, r.ending, r.opened, r.convicted) for r in latest[-MAX_PLAYED:]]
        self.gossip.publish(Topic.GAMES, replace(self.own_games, records=tuple(records)))
        self.believe(record.root for record in records)

    def believe(self, roots: Iterable[bytes]) -> None:
        """Take these games to have been started at this table, so that their results count."""
        started = tuple(dict.fromkeys([*self.own_games.started, *roots]))[-2 * MAX_PLAYED :]
        self.gossip.publish(Topic.GAMES, replace(self.own_games, started=started))

    def lineup_of(self, key: bytes) -> Lineup | None:
        """The game that a present peer follows."""
        lineup: Lineup | None = self.gossip.read(key, Topic.LINEUP)
        return lineup if lineup and lineup.terms.id == self.present[key].game else None

    def marks(self, lineup: Lineup, game: bytes) -> Marks:
        """Each seat's, from its own peer only."""
        merged = Marks(game, {}, {})
        for who, seat in lineup.seating().items():
            marks: Marks | None = self.gossip.read(who.key, Topic.MARKS)
            if marks and marks.game == game:
                merged.resting.update({seat: marks.resting[seat]} if seat in marks.resting else {})
                merged.signals.update({seat: marks.signals[seat]} if seat in marks.signals else {})
        return merged

    def refresh(self, now_ms: int, own_here: Collection[int], protected: Collection[Who]) -> None:
        """Work out what follows from the notes. No lobby can remove the `protected`."""
        changed, self.gossip.changed = self.gossip.changed, set()
        lobby, (here, closed) = self.lobby, self._who_is_here(now_ms, own_here)
        removed = [each.who for each in (lobby.removed if lobby else ()) if each.who not in protected]
        presence = here, closed, protected if lobby and lobby.removed else ()
        if changed & STORED or presence != self._presence:
            self._presence = presence
            self.removed_peers = frozenset(who.key for who in removed if who.number == 0)
            self.gossip.bar(self.removed_peers)
            self.attendance = Attendance(self.table_id, self.member_lists, lobby, here, closed, protected)
            self._count()
            self._cup = self.cup_so_far(lobby.cup) if lobby and lobby.cup else None
            for name in ("standings", "cups", "allowances"):
                self.__dict__.pop(name, None)
            self.unsaved |= bool(changed & STORED)
        if lobby:
            self._work_out_the_plan(lobby)
        if changed & {Topic.TALK, Topic.CARD}:
            self.talk.listen(now_ms)

    def _count(self) -> None:
        standing = standing_results(self.results.values())
        self.doubted = frozenset(result.root for result in standing if self.attendance.doubts(result))
        self.counted = [result for result in standing if result.root not in self.doubted]

    def _work_out_the_plan(self, lobby: LobbyNote) -> None:
        cup = self._cup
        if cup and (ballot := self.closed_ballot(cup)):
            cup = replace(
                cup, closed=True, tally=tally_of(ballot, self.cards.values(), self.attendance.people)
            )
        people = len(self.attendance.queue) if cup else 0
        if (lobby.plan, cup, people) != self._planned:
            self._planned = lobby.plan, cup, people
            self.plan = self._planner.next_leg(replace(lobby.plan, cup=cup), people) if cup else lobby.plan
            self.outline = outline(self.plan)
            self.__dict__.pop("allowances", None)

    def _who_is_here(self, now_ms: int, own_here: Collection[int]) -> tuple[set[Who], set[bytes]]:
        """And which peers said goodbye. A link that is back within moments takes nobody away."""
        cards = self.cards
        closed = {key for key, card in cards.items() if card.goodbye and key != self.me}
        seen_ms = self._seen_ms | dict.fromkeys(self.present, now_ms)
        self._seen_ms = {key: ms for key, ms in seen_ms.items() if now_ms - ms < DOUBT_MS and key in cards}
        here = {Who(key, number) for key in self._seen_ms for number in cards[key].here}
        return here | {Who(self.me, number) for number in own_here}, closed
