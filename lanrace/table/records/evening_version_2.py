"""Reads a saved evening of format 2, in which a person was a name and points were each laptop's own word.

A name becomes one person. The scores so far, and a cup's legs so far, go into the lobby as they stood, and
nobody can change them there. An unfinished game keeps its terms, and gets the occasion that they lack.
"""

from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from fairtable.encoding import digest, pack
from fairtable.net.table import Ticket
from fairtable.node import outputs
from fairtable.node.stages import Stage
from fairtable.result import occasion_by_names, person_of_name
from fairtable.room import notes as now
from fairtable.room.notes import Who
from fairtable.terms import Cup, SeatedPerson, Terms
from lanrace.table.lobby.visitors import SavedVisitor
from lanrace.table.records.evening import Evening

_MEDLEY_LEGS = 3
"""Every medley had so many legs. No other cup's length is taken from its legs."""


class _Array(Struct, frozen=True, array_like=True):
    pass


class Member(_Array, frozen=True):
    number: int
    name: str
    wants_seat: bool
    arrival: int
    turn: int
    came_to_play: bool = True
    has_screen: bool = True
    gone: bool = False
    was: tuple[Who, ...] = ()
    colour: int | None = None


class Household(_Array, frozen=True):
    members: tuple[Member, ...] = ()


class Entrant(_Array, frozen=True):
    who: Who | None
    name: str
    points: int | None
    won: bool
    carried: str = ""


class Leg(_Array, frozen=True):
    leg: bytes
    game: bytes
    game_name: str
    entrants: tuple[Entrant, ...]
    won: bool | None = None


class CupPlan(_Array, frozen=True):
    name: str
    id: bytes
    legs: tuple[Leg, ...] = ()
    over: bool = False
    choices: Any = ()
    sealed: Any = ()
    tally: Any = {}
    people: int = 0


class Plan(_Array, frozen=True):
    game: str
    rules_version: int
    values: dict[str, str] = {}
    files: dict[str, str] = {}
    rivals: tuple[now.RivalSeat, ...] = ()
    max_seats: int = 6
    timer_s: int = 30
    grace_ms: int = 20_000
    start_at: int = 0
    cup: CupPlan | None = None
    challenge: str = ""


class Personal(_Array, frozen=True):
    who: Who
    timer_s: int | None = None
    values: dict[str, str] = {}


class Lobby(_Array, frozen=True):
    title: str
    plan: Plan
    personal: tuple[Personal, ...] = ()
    organiser: Who | None = None
    removed: tuple[Who, ...] = ()
    edits: int = 0


class Fixture(_Array, frozen=True):
    terms: Terms
    players: tuple[Who, ...]
    tickets: tuple[bytes, ...]
    salt: bytes = b""
    root: bytes = b""
    leg: bytes = b""


class Played(_Array, frozen=True):
    game: bytes
    root: bytes
    earned: tuple[tuple[Who, str, int, bool], ...]
    as_leg: Leg | None = None


class Total(_Array, frozen=True):
    who: Who
    name: str
    points: int = 0
    wins: int = 0
    games: int = 0


class Results(_Array, frozen=True):
    played: tuple[Played, ...] = ()
    left: tuple[bytes, ...] = ()
    earlier: tuple[Total, ...] = ()


class StoredGame(Struct, frozen=True):
    fixture: Fixture
    stage: Stage


class Memory(Struct, frozen=True):
    notes: tuple[bytes, ...] = ()
    games: tuple[StoredGame, ...] = ()
    hold: tuple[int, str, bytes, Who | None] = (0, "go", b"", None)


class Stored(Struct, frozen=True):
    table_id: bytes
    visitors: tuple[SavedVisitor, ...]
    phone_key: str
    memory: Memory = Memory()
    ticket: Ticket | None = None
    phone_port: int | None = None
    game: str = ""
    names: tuple[str, ...] = ()
    cup: str = ""


@dataclass(frozen=True)
class OldEvening:
    stored: Stored
    households: dict[bytes, Household]
    lobbies: list[Lobby]
    results: dict[bytes, Results]

    @property
    def members(self) -> dict[Who, Member]:
        return {Who(key, m.number): m for key, each in self.households.items() for m in each.members}


def read(data: bytes) -> OldEvening:
    """Raises `DecodeError`."""
    stored = msgspec.msgpack.decode(data, type=Stored)
    notes = [msgspec.msgpack.decode(frame, type=now.Note) for frame in stored.memory.notes]

    def bodies(topic: int, kind: Any) -> dict[bytes, Any]:
        return {
            each.author: msgspec.msgpack.decode(each.body, type=kind) for each in notes if each.topic == topic
        }

    return OldEvening(stored, bodies(0, Household), list(bodies(1, Lobby).values()), bodies(2, Results))


def brought_up_to_date(old: OldEvening, me: bytes) -> Evening:
    """Raises `ValueError`. Its notes have no signature, and a node signs its own afresh as it starts."""
    stored, people = old.stored, _people(old)
    unsettled = {each.fixture.terms.root for each in stored.memory.games}
    lobby = _lobby(old, people, unsettled)
    games = [_game(each, stored.table_id, people, lobby) for each in stored.memory.games]
    lobby = replace(lobby, called=tuple(each.lineup.terms.root for each in games if each.lineup.occasion.cup))
    own = (
        now.Member(person=people[Who(me, each.number)], **_fields(each, but="was"))
        for each in old.households.get(me, Household()).members
    )
    results = old.results.get(me, Results())
    done_with = (*results.left, *(each.game for each in results.played if each.root not in unsettled))
    bodies = {
        now.Topic.MEMBERS: now.MemberList(tuple(own)),
        now.Topic.LOBBY: lobby,
        now.Topic.GAMES: now.GameList(tuple(sorted(unsettled)), left=done_with),
    }
    _, state, game, by = stored.memory.hold
    memory = outputs.Memory(
        tuple(pack(now.Note(me, topic, 0, pack(body), b"")) for topic, body in bodies.items()),
        tuple(games),
        (now.Hold("pause", game, by if by and by.key == me else Who(me, 0), 1),) if state == "pause" else (),
    )
    cup = now.CupSoFar(lobby.cup, lobby.earlier.legs) if stored.cup and lobby.cup else None
    return Evening(**{**asdict(stored), "memory": memory, "cup": cup})


def _fields(old: Struct, *, but: str) -> dict[str, Any]:
    return {name: value for name, value in asdict(old).items() if name != but}


class _People(dict[Who, bytes]):
    def of(self, who: Who, name: str) -> bytes:
        return self.get(who) or person_of_name(name)


def _people(old: OldEvening) -> _People:
    """A namesake was shown, and so entered the league, as `Sam 2`. Someone's earlier places are theirs."""
    members = old.members
    heirs: dict[Who, Who] = {}
    for who in sorted(members, key=lambda who: (members[who].gone, -len(members[who].was), who)):
        heirs |= {} if who in heirs else {earlier: who for earlier in members[who].was if earlier != who}
    people, taken = _People(), set()
    for who in sorted(members.keys() - heirs.keys(), key=lambda who: (members[who].arrival, who)):
        names = (members[who].name, *(f"{members[who].name} {twin}" for twin in range(2, len(members) + 2)))
        people[who] = next(person for person in map(person_of_name, names) if person not in taken)
        taken.add(people[who])
    people.update({who: people.of(heir, members[heir].name) for who, heir in heirs.items()})
    return people


def _lobby(old: OldEvening, people: _People, unsettled: set[bytes]) -> now.LobbyNote:
    lobby = max(old.lobbies, key=lambda each: (each.edits, pack(each)))
    names = {who: member.name for who, member in old.members.items()}
    has_played = any(each.played or each.left for each in old.results.values())
    plan = now.Plan(**_fields(replace(lobby.plan, start_at=0) if has_played else lobby.plan, but="cup"))
    old_cup = lobby.plan.cup
    cup = Cup(old_cup.name, old_cup.id, old_cup.people) if old_cup else None
    legs = tuple(_leg(leg, people) for leg in (_legs(old_cup, old) if old_cup else ()))
    places = {people[who]: who for who, member in old.members.items() if not member.gone}
    return now.LobbyNote(
        lobby.title.removesuffix("'s table"),
        plan,
        cup,
        tuple(
            now.Personal(people[each.who], each.timer_s, each.values)
            for each in lobby.personal
            if each.who in people
        ),
        people.get(lobby.organiser) if lobby.organiser else None,
        tuple(now.Removal(people.of(who, ""), who, names.get(who, "")) for who in lobby.removed),
        tuple(now.Registration(person, who) for person, who in sorted(places.items())),
        earlier=now.Earlier(_totals(old, people, unsettled), cup, legs),
        edits=lobby.edits,
    )


def _legs(cup: CupPlan, old: OldEvening) -> list[Leg]:
    """With one that had ended, but that the organiser's laptop had yet to write in."""
    next_leg = digest("room/leg", cup.id, len(cup.legs))
    reported = (each.as_leg for _, results in sorted(old.results.items()) for each in results.played)
    unwritten = [leg for leg in reported if leg and leg.leg == next_leg and not cup.over]
    return [*cup.legs, *unwritten[:1]]


def _leg(leg: Leg, people: _People) -> now.LegResult:
    entrants = (
        now.Entrant(people.of(each.who, each.name) if each.who else None, **_fields(each, but="who"))
        for each in leg.entrants
    )
    return now.LegResult(leg.game, leg.game_name, tuple(entrants), leg.won, _MEDLEY_LEGS)


def _totals(old: OldEvening, people: _People, unsettled: set[bytes]) -> tuple[now.Total, ...]:
    """Each laptop spoke for its own people. A game that is still to be checked will bring its own result."""
    rows: dict[bytes, now.Total] = {}
    for key, results in sorted(old.results.items()):
        played = {each.root: each for each in results.played if each.root not in unsettled}.values()
        earned = (
            Total(who, name, points, won, 1) for each in played for who, name, points, won in each.earned
        )
        for total in (*results.earlier, *(each for each in earned if each.who.key == key)):
            person = people.of(total.who, total.name)
            row = rows.get(person, now.Total(person, total.name))
            sums = row.points + total.points, row.wins + total.wins, row.games + total.games
            rows[person] = now.Total(person, row.name, *sums)
    return tuple(rows[person] for person in sorted(rows))


def _game(stored: StoredGame, table_id: bytes, people: _People, lobby: now.LobbyNote) -> outputs.StoredGame:
    old = stored.fixture
    players = iter(old.players)
    seated = [
        None if seat.peer is None else SeatedPerson(people.of(next(players), seat.name))
        for seat in old.terms.seats
    ]
    occasion = replace(occasion_by_names(old.terms, table_id), people=tuple(seated))
    if old.terms.game == lobby.plan.game:
        occasion = replace(occasion, options=lobby.plan.values, challenge=lobby.plan.challenge)
    if lobby.cup and old.leg == digest("room/leg", lobby.cup.id, len(legs := lobby.earlier.legs)):
        before = tuple(leg.root for leg in legs)
        occasion = replace(occasion, cup=lobby.cup, legs_before=before, cup_legs=_MEDLEY_LEGS)
    return outputs.StoredGame(
        now.Lineup(old.terms, old.players, old.tickets, old.salt, occasion), stored.stage
    )
