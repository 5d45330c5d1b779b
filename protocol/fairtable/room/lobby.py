"""The terms of the game that follows from a lobby, and what no change of a lobby may undo."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.room.notes import MAX_PLAYED, MAX_RECENT, LobbyNote, Plan
from fairtable.room.people import Attendee
from fairtable.room.times import MIN_GRACE_MS, MIN_TIMER_S, SHOW_MS
from fairtable.terms import MAX_PEERS, Occasion, Seat, SeatedPerson, Start, Terms


class Planner(Protocol):
    """What a lobby needs to know of the games."""

    def prepare(self, plan: Plan, attendees: Sequence[Attendee]) -> bytes:
        """The game's data. Raises `CannotDo` if it cannot be played so."""

    def options(self, plan: Plan, attendees: Sequence[Attendee]) -> dict[str, str]:
        """The value of each option that is set. Call it only for what can be prepared."""

    def own_values(self, plan: Plan, attendee: Attendee) -> Mapping[str, str]:
        """A person's values, such as a head start, where they are not the usual ones."""

    def next_leg(self, plan: Plan, people: int) -> Plan:
        """With the game and any ballot that follow from its cup for so many people, or with the cup over.

        A machine that lacks the cup leaves the plan as it is.
        """


def keeps_faith(before: LobbyNote, after: LobbyNote) -> bool:
    """Whether a change leaves standing all that even the organiser may only add to."""
    ballots = {each.leg: each.sealed for each in after.ballots}
    return (
        after.earlier == before.earlier
        and after.register[: len(before.register)] == before.register
        and len(_people(after)) - len(_people(before)) == len(after.register) - len(before.register)
        and set(before.called[-MAX_PLAYED // 2 :]).issubset(after.called)
        and len(ballots) == len(after.ballots)
        and all(ballots.get(each.leg) == each.sealed for each in before.ballots[-MAX_RECENT // 2 :])
    )


def rewrites_the_past(before: LobbyNote, after: LobbyNote) -> bool:
    """Whether it changes old scores, or where someone was first seen. No side of a split has cause to."""
    first_seen = [{each.person: each for each in reversed(lobby.register)} for lobby in (before, after)]
    is_moved = any(first_seen[1].get(person, each) != each for person, each in first_seen[0].items())
    return is_moved or after.earlier != before.earlier


def _people(lobby: LobbyNote) -> set[bytes]:
    return {each.person for each in lobby.register}


def outline(plan: Plan) -> bytes:
    """Stands for what a briefing shows, apart from the people. A person is ready for one outline only."""
    return digest("room/outline", replace(plan, start_at=0, cup=None), plan.cup and plan.cup.next_leg)


def grace_for(plan: Plan) -> int:
    return max(plan.grace_ms, MIN_GRACE_MS)


def timers_for(plan: Plan, attendees: Sequence[Attendee]) -> list[int]:
    """In seconds, or 0 for none. No lobby can bring one of them under the minimum for another peer."""
    least_s = MIN_TIMER_S if len({attendee.who.key for attendee in attendees}) > 1 else 0
    timers = (plan.timer_s if attendee.timer_s is None else attendee.timer_s for attendee in attendees)
    return [timer_s and max(timer_s, least_s) for timer_s in timers]


def first_in_line(plan: Plan, queue: Sequence[Attendee]) -> list[Attendee]:
    """Those of a queue who get a seat. Whoever would bring one peer too many waits, and the next moves up."""
    peers = list(dict.fromkeys(attendee.who.key for attendee in queue))[:MAX_PEERS]
    return [attendee for attendee in queue if attendee.who.key in peers][: plan.max_seats]


def seats_for(plan: Plan, attendees: Sequence[Attendee]) -> tuple[tuple[bytes, ...], tuple[Seat, ...]]:
    """The peers and the seats. People come first, and rivals take what is left."""
    peers = tuple(dict.fromkeys(attendee.who.key for attendee in attendees))
    seats = [
        Seat(each.member.name, peer=peers.index(each.who.key), answer_ms=timer_s and timer_s * 1000 + SHOW_MS)
        for each, timer_s in zip(attendees, timers_for(plan, attendees), strict=True)
    ]
    seats += [Seat(rival.name, rival.kind, rival.level) for rival in plan.rivals]
    return peers, tuple(seats[: plan.max_seats])


def nonce_for(table_id: bytes, tickets: Sequence[bytes], salt: bytes) -> bytes:
    return digest("room/nonce", table_id, tickets, salt)


def draw_up(
    table_id: bytes,
    plan: Plan,
    attendees: Sequence[Attendee],
    nonce: bytes,
    order: int,
    planner: Planner,
    waiting: Sequence[bytes] = (),
) -> Terms:
    """Nobody counts as `waiting` for a game that had room for them."""
    data, (peers, seats), cup = planner.prepare(plan, attendees), seats_for(plan, attendees), plan.running_cup
    people = [SeatedPerson(attendee.person, attendee.twin) for attendee in attendees]
    is_full = len(attendees) == plan.max_seats or len(peers) == MAX_PEERS
    occasion = Occasion(
        table_id,
        nonce,
        order,
        (*people, *[None] * (len(seats) - len(people))),
        planner.options(plan, attendees),
        plan.challenge,
        cup.definition if cup else None,
        cup.roots if cup else (),
        cup.length if cup else 0,
        tuple(sorted(set(waiting) - {each.person for each in people})) if cup and is_full else (),
    )
    start = Start(3, occasion=occasion)
    return Terms(nonce, plan.game, plan.rules_version, data, peers, seats, grace_for(plan), start=start)
