"""The results of a cup's legs: what a peer saw, and what the organiser's peer writes into the lobby."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from fairtable.room.notes import MAX_VALUE_CHARS, CupPlan, Entrant, Fixture, LegResult, Results
from fairtable.room.standings import score_of
from fairtable.rules import Outcome
from fairtable.text import MAX_NAME_CHARS, plain


def leg_result(
    fixture: Fixture,
    outcome: Outcome,
    level: Sequence[Sequence[int]],
    unearned: Collection[int],
    carried: Sequence[str],
) -> LegResult:
    terms, people, entrants = fixture.terms, {seat: who for who, seat in fixture.seating().items()}, []
    for number, seat in enumerate(terms.seats):
        points, won = score_of(number, len(terms.seats), outcome, level)
        kept = plain(carried[number], MAX_VALUE_CHARS) if number < len(carried) else ""
        entrant = Entrant(people.get(number), plain(seat.name, MAX_NAME_CHARS), points, won, kept)
        entrants.append(_unearned(entrant) if number in unearned else entrant)
    return LegResult(fixture.leg, terms.id, terms.game, tuple(entrants), outcome.won)


def result_to_write(
    leg: bytes, notes: Mapping[bytes, Results], me: bytes, present: Collection[bytes]
) -> LegResult | None:
    """This peer's own, or else one that all its present players report alike, but for those who gave it up.

    Only a person's own peer knows whether a bot played for them, so its word for that counts.
    """
    reports = {key: result for key, results in sorted(notes.items()) if (result := _own(results, leg))}
    vouched = (result for result in reports.values() if _is_vouched(result, notes, {me, *present}))
    if (result := reports.get(me) or next(vouched, None)) is None:
        return None
    forfeits = {
        entrant.who
        for key, report in reports.items()
        for entrant in report.entrants
        if report.game == result.game and entrant.who and entrant.who.key == key and entrant.points is None
    }
    return replace(result, entrants=tuple(_unearned(e) if e.who in forfeits else e for e in result.entrants))


def doubted_legs(cup: CupPlan, own: Results, me: bytes) -> list[int]:
    """From 1, those that the lobby tells otherwise than this peer saw them."""
    seen = ((leg, _own(own, leg.leg)) for leg in cup.legs)
    return [n for n, (leg, saw) in enumerate(seen, 1) if saw and not _are_alike(leg, saw, me)]


def _own(results: Results, leg: bytes) -> LegResult | None:
    return next((each.as_leg for each in results.played if each.as_leg and each.as_leg.leg == leg), None)


def _is_vouched(result: LegResult, notes: Mapping[bytes, Results], present: Collection[bytes]) -> bool:
    players = {entrant.who.key for entrant in result.entrants if entrant.who}
    theirs = {key: notes[key] for key in players if key in notes}
    reports = {key: report for key, results in theirs.items() if (report := _own(results, result.leg))}
    roots = (each.root for results in theirs.values() for each in results.played if each.game == result.game)
    games = {result.game, *roots}
    gave_up = {
        key for key, results in theirs.items() if key not in reports and games.intersection(results.left)
    }
    awaited = players.intersection(present) - gave_up or reports.keys()
    return bool(awaited) and all(key in reports and _are_alike(result, reports[key], key) for key in awaited)


def _are_alike(told: LegResult, saw: LegResult, witness: bytes) -> bool:
    """They may differ in whether a result was earned, unless it is of one of the witness's own people."""
    if replace(told, entrants=()) != replace(saw, entrants=()) or len(told.entrants) != len(saw.entrants):
        return False
    return all(
        one == other
        or (one.who and one.who.key != witness and (_unearned(one) == other or one == _unearned(other)))
        for one, other in zip(told.entrants, saw.entrants, strict=True)
    )


def _unearned(entrant: Entrant) -> Entrant:
    return replace(entrant, points=None, won=False)
