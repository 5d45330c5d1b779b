"""Reads a saved table of format 1, in which one peer kept the lobby and the standings for all."""

import msgspec
from msgspec import Struct

from fairtable.net.table import Ticket
from fairtable.room.notes import Who
from lanrace.table.lobby.visitors import SavedVisitor
from lanrace.table.records import evening_version_2 as notes


class _Sitter(Struct, array_like=True):
    who: Who
    name: str
    twin: int
    arrival: int
    wants_seat: bool
    timer_s: int | None = None
    values: dict[str, str] = {}


class _Lobby(Struct, array_like=True):
    title: str
    plan: notes.Plan
    people: tuple[_Sitter, ...] = ()
    removed: tuple[Who, ...] = ()
    standings: tuple[notes.Total, ...] = ()


class _Memory(Struct):
    lobby: _Lobby
    fixture: notes.Fixture | None = None
    left: tuple[bytes, ...] = ()


class _Person(Struct):
    number: int
    name: str
    token: str
    wants_seat: bool
    guided: bool = False


class _Saved(Struct):
    table_id: bytes
    memory: _Memory
    people: tuple[_Person, ...]
    phone_key: str
    ticket: Ticket | None = None


def read(data: bytes, me: bytes) -> notes.OldEvening:
    """As format 2 would have it. Raises `DecodeError`."""
    saved = msgspec.msgpack.decode(data, type=_Saved)
    lobby, fixture = saved.memory.lobby, saved.memory.fixture
    arrivals = {sitter.who: sitter.arrival + 1 for sitter in lobby.people}
    members = []
    for person in saved.people:
        arrival = arrivals.get(Who(me, person.number), max(arrivals.values(), default=0) + 1)
        members.append(
            notes.Member(person.number, person.name, person.wants_seat, arrival, arrival, person.wants_seat)
        )
    personal = tuple(notes.Personal(s.who, s.timer_s, s.values) for s in lobby.people)
    stored = notes.Stored(
        saved.table_id,
        tuple(SavedVisitor(person.number, person.token, person.guided) for person in saved.people),
        saved.phone_key,
        notes.Memory(games=(notes.StoredGame(fixture, "playing"),) if fixture else ()),
        saved.ticket,
        game=fixture.terms.game if fixture else lobby.plan.game,
        names=tuple(each.name for each in (fixture.terms.seats if fixture else lobby.people)),
    )
    return notes.OldEvening(
        stored,
        {me: notes.Household(tuple(members))},
        [notes.Lobby(lobby.title, lobby.plan, personal, removed=lobby.removed)],
        {me: notes.Results(left=saved.memory.left, earlier=lobby.standings)},
    )
