"""Reads a saved table of format 1, in which one peer kept the lobby and the standings for all."""

from typing import Any

import msgspec
from msgspec import Struct

from fairtable.encoding import pack
from fairtable.net.table import Ticket
from fairtable.node.outputs import Memory, StoredGame
from fairtable.room import notes
from fairtable.room.notes import Who
from lanrace.table.lobby.visitors import SavedVisitor
from lanrace.table.records.evening import Evening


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
    hold: tuple[int, str, bytes, Any] = (0, "go", b"", "")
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


def read_version_1(data: bytes, me: bytes) -> Evening:
    """Raises `DecodeError`. Its notes are this peer's own, which a node signs afresh as it starts."""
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
    bodies = {
        notes.Topic.HOUSEHOLD: notes.Household(tuple(members)),
        notes.Topic.LOBBY: notes.LobbyNote(lobby.title, lobby.plan, personal, removed=lobby.removed),
        notes.Topic.RESULTS: notes.Results(left=saved.memory.left, earlier=lobby.standings),
    }
    memory = Memory(
        tuple(pack(notes.Note(me, topic, 0, pack(body), b"")) for topic, body in bodies.items()),
        (StoredGame(fixture, "playing"),) if fixture else (),
        notes.Hold(saved.memory.hold[0] + 1, game=saved.memory.hold[2]),
    )
    return Evening(
        saved.table_id,
        tuple(SavedVisitor(person.number, person.token, person.guided) for person in saved.people),
        saved.phone_key,
        memory,
        saved.ticket,
        game=fixture.terms.game if fixture else lobby.plan.game,
        names=tuple(each.name for each in (fixture.terms.seats if fixture else lobby.people)),
    )
