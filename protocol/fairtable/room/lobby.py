"""What follows from a lobby: who is listed, who gets a seat, the terms of its game and the standings."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.room.notes import (
    MAX_COUNT,
    MAX_PEOPLE,
    Earned,
    Fixture,
    Lobby,
    Member,
    Plan,
    Sitter,
    Standing,
    Tally,
    Who,
)
from fairtable.rules import Outcome
from fairtable.terms import Seat, Terms
from fairtable.text import MAX_NAME_CHARS, plain

SHOW_MS = 20_000
"""The most that a screen may spend showing earlier moves before a seat's timer starts."""

Prepare = Callable[[Plan, Sequence[Sitter]], bytes]
"""Gives a game's data. Raises `ValueError`, with a sentence for the players."""


def with_members(
    lobby: Lobby, members: Mapping[Who, Member], excused: Collection[bytes], known: Mapping[Who, Sitter]
) -> Lobby:
    """List exactly `members`, and those already listed whose peers are `excused` for being absent.

    Someone `known` from earlier in the evening gets their arrival, their timer and their values back.
    """
    people, arrivals = [], lobby.arrivals
    for sitter in lobby.people:
        member = members.get(sitter.who)
        if sitter.who in lobby.removed:
            continue
        if member and member.name == sitter.name:
            people.append(replace(sitter, wants_seat=member.wants_seat))
        elif sitter.who.key in excused:
            people.append(sitter)
    listed = {sitter.who for sitter in people}
    for who, member in members.items():
        if who not in listed and who not in lobby.removed and member.name and len(people) < MAX_PEOPLE:
            sitter = Sitter(who, member.name, 1, arrivals, member.wants_seat)
            if (was := known.get(who)) and was.name == member.name:
                sitter = replace(was, twin=1, wants_seat=member.wants_seat)
            else:
                arrivals = min(arrivals + 1, MAX_COUNT)
            taken = {other.shown.casefold() for other in people}
            while sitter.shown.casefold() in taken:
                sitter = replace(sitter, twin=sitter.twin + 1)
            people.append(sitter)
    return replace(lobby, people=tuple(people), arrivals=arrivals)


def next_up(lobby: Lobby, here: Collection[bytes]) -> list[Sitter]:
    return [s for s in lobby.people if s.wants_seat and s.who.key in here][: lobby.plan.max_seats]


def seats_for(plan: Plan, sitters: Sequence[Sitter]) -> tuple[tuple[bytes, ...], tuple[Seat, ...]]:
    """The peers and the seats. People come first, and rivals take what is left."""
    peers = tuple(dict.fromkeys(sitter.who.key for sitter in sitters))
    seats = []
    for sitter in sitters:
        timer_s = plan.timer_s if sitter.timer_s is None else sitter.timer_s
        answer_ms = timer_s and timer_s * 1000 + SHOW_MS
        seats.append(Seat(sitter.shown, peer=peers.index(sitter.who.key), answer_ms=answer_ms))
    seats += [Seat(rival.name, rival.kind, rival.level) for rival in plan.rivals]
    return peers, tuple(seats[: plan.max_seats])


def nonce_for(table_id: bytes, tickets: Sequence[bytes], salt: bytes) -> bytes:
    return digest("room/nonce", table_id, tickets, salt)


def draw_up(plan: Plan, sitters: Sequence[Sitter], nonce: bytes, prepare: Prepare) -> Terms:
    """Raises `ValueError` if these people cannot play this plan."""
    peers, seats = seats_for(plan, sitters)
    return Terms(nonce, plan.game, plan.rules_version, prepare(plan, sitters), peers, seats, plan.grace_ms)


def tally_of(fixture: Fixture, outcome: Outcome | None, stand_ins: Collection[int] = ()) -> Tally:
    """A place earns a point, and one for each seat behind it. A shared win earns as the middle place does.

    A seat that a bot finished for an absent player earns nothing.
    """
    if outcome is None:
        return Tally(fixture.terms.id, ())
    seats, earned = fixture.terms.seats, []
    for who, seat in fixture.seating().items():
        if seat in stand_ins:
            points, won = 0, False
        elif outcome.places:
            points, won = len(seats) - outcome.places.index(seat), outcome.places[0] == seat
        else:
            points, won = len(seats) // 2 + 1 if outcome.won else 1, bool(outcome.won)
        earned.append(Earned(who, plain(seats[seat].name, MAX_NAME_CHARS), points, won))
    return Tally(fixture.terms.id, tuple(earned))


def with_tally(lobby: Lobby, tally: Tally) -> Lobby:
    """Count a game, and send its players to the back of the queue if anyone was waiting."""
    standings = {standing.who: standing for standing in lobby.standings}
    for each in tally.earned:
        was = standings.get(each.who, Standing(each.who, each.name, 0, 0, 0))
        totals = (was.points + each.points, was.wins + each.won, was.games + 1)
        standings[each.who] = Standing(each.who, each.name, *(min(total, MAX_COUNT) for total in totals))
    ranked = sorted(standings.values(), key=lambda s: (-s.points, -s.wins, s.games, s.name))
    people = lobby.people
    if sum(sitter.wants_seat for sitter in people) > lobby.plan.max_seats:
        played = {each.who for each in tally.earned}
        people = tuple(sorted(people, key=lambda sitter: sitter.who in played))
    return replace(
        lobby,
        people=people,
        standings=tuple(ranked[: 2 * MAX_PEOPLE]),
        counted=(*lobby.counted, tally.game),
    )
