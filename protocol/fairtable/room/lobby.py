"""Which lobby stands, and the terms of the game that follows from it."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.room.notes import MAX_COUNT, MAX_REMOVED, LobbyNote, Plan, tidy
from fairtable.room.people import Company, Sitter
from fairtable.room.times import MIN_GRACE_MS, MIN_TIMER_S, SHOW_MS
from fairtable.terms import Seat, Terms


def standing_lobby(notes: Iterable[LobbyNote]) -> LobbyNote | None:
    """The note that no other replaces. After a split, the most edited, with the removals of them all.

    Its `replaces` is ready for the next edit. So a note can always be replaced, whatever its count.
    """
    held = {digest("room/lobby", note): note for note in notes}
    replaced = {earlier for note in held.values() for earlier in note.replaces}
    heads = sorted((held[name].edits, name) for name in held.keys() - replaced or held)
    if not heads:
        return None
    removed = tuple(dict.fromkeys(who for _, name in heads for who in held[name].removed))
    return replace(held[heads[-1][1]], removed=removed[-MAX_REMOVED:], replaces=tuple(sorted(held)))


def edited(lobby: LobbyNote) -> LobbyNote:
    return tidy(replace(lobby, edits=min(lobby.edits + 1, MAX_COUNT), removed=lobby.removed[-MAX_REMOVED:]))


def outline(lobby: LobbyNote, company: Company) -> bytes:
    """Stands for all that a briefing shows but who plays. A person is ready for one outline only."""
    personal = [replace(each, who=company.now(each.who)) for each in lobby.personal]
    return digest("room/outline", replace(lobby.plan, start_at=0), personal)


def grace_for(plan: Plan) -> int:
    return max(plan.grace_ms, MIN_GRACE_MS)


def timers_for(plan: Plan, sitters: Sequence[Sitter]) -> list[int]:
    """In seconds, or 0 for none. No lobby can bring one of them under the minimum for another peer."""
    least_s = MIN_TIMER_S if len({sitter.who.key for sitter in sitters}) > 1 else 0
    timers = (plan.timer_s if sitter.timer_s is None else sitter.timer_s for sitter in sitters)
    return [timer_s and max(timer_s, least_s) for timer_s in timers]


def seats_for(plan: Plan, sitters: Sequence[Sitter]) -> tuple[tuple[bytes, ...], tuple[Seat, ...]]:
    """The peers and the seats. People come first, and rivals take what is left."""
    peers = tuple(dict.fromkeys(sitter.who.key for sitter in sitters))
    seats = [
        Seat(sitter.name, peer=peers.index(sitter.who.key), answer_ms=timer_s and timer_s * 1000 + SHOW_MS)
        for sitter, timer_s in zip(sitters, timers_for(plan, sitters), strict=True)
    ]
    seats += [Seat(rival.name, rival.kind, rival.level) for rival in plan.rivals]
    return peers, tuple(seats[: plan.max_seats])


def nonce_for(table_id: bytes, tickets: Sequence[bytes], salt: bytes) -> bytes:
    return digest("room/nonce", table_id, tickets, salt)


def draw_up(
    plan: Plan, sitters: Sequence[Sitter], nonce: bytes, prepare: Callable[[Plan, Sequence[Sitter]], bytes]
) -> Terms:
    peers, seats = seats_for(plan, sitters)
    return Terms(nonce, plan.game, plan.rules_version, prepare(plan, sitters), peers, seats, grace_for(plan))
