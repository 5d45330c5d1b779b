"""Points for a game, and the evening's standings, which each peer works out from the signed results."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from fairtable.room.notes import (
    MAX_COUNT,
    MAX_LEGS,
    MAX_PEOPLE,
    MAX_PLAYED,
    Earned,
    Fixture,
    Played,
    Results,
    Total,
    Who,
)
from fairtable.room.people import Company
from fairtable.rules import Outcome
from fairtable.text import MAX_NAME_CHARS, plain


def place_of(seat: int, places: Sequence[int], level: Sequence[Sequence[int]]) -> int:
    """From 1. Seats that finished level share the best of their places."""
    equals = next((group for group in level if seat in group), (seat,))
    return 1 + min(map(places.index, equals))


def score_of(seat: int, seats: int, outcome: Outcome, level: Sequence[Sequence[int]]) -> tuple[int, bool]:
    """A place earns a point, and one for each seat behind it. A shared win earns as the middle place does."""
    if outcome.places:
        place = place_of(seat, outcome.places, level)
        return seats + 1 - place, place == 1
    return seats // 2 + 1 if outcome.won else 1, bool(outcome.won)


def earnings(
    fixture: Fixture, outcome: Outcome | None, level: Sequence[Sequence[int]], unearned: Collection[int]
) -> tuple[Earned, ...]:
    if outcome is None:
        return ()
    seats, earned = fixture.terms.seats, []
    for who, seat in fixture.seating().items():
        points, won = (0, False) if seat in unearned else score_of(seat, len(seats), outcome, level)
        earned.append(Earned(who, plain(seats[seat].name, MAX_NAME_CHARS), points, won))
    return tuple(earned)


def with_played(results: Results, me: bytes, played: Played) -> Results:
    """A peer's own results, with one more. The oldest is folded into its people's totals to make room."""
    if any(each.game == played.game for each in results.played):
        return results
    listed, earlier = (*results.played, played), {total.who: total for total in results.earlier}
    for earned in listed[0].earned if len(listed) > MAX_PLAYED else ():
        if earned.who.key == me:
            _add(earlier, earned.who, Total(earned.who, earned.name, earned.points, earned.won, 1))
    listed = (*(replace(each, as_leg=None) for each in listed[:-MAX_LEGS]), *listed[-MAX_LEGS:])
    return replace(results, played=listed[-MAX_PLAYED:], earlier=tuple(earlier.values())[-2 * MAX_PEOPLE :])


def standings(notes: Mapping[bytes, Results], me: bytes, company: Company) -> list[Total]:
    """A person's points come from their own peer's note alone, and are never more than this peer saw."""
    own = notes.get(me, Results())
    seen = {played.game: {earned.who: earned for earned in played.earned} for played in own.played}
    rows: dict[Who, Total] = {}
    for key, results in sorted(notes.items()):
        for total in results.earlier:
            if total.who.key == key or (key == me and total.who.key not in notes):
                _add(rows, company.now(total.who), total)
        counted = set()
        for played in results.played:
            if played.root in counted or all(earned.who.key != key for earned in played.earned):
                continue
            counted.add(played.root)
            for earned in played.earned:
                total = Total(earned.who, earned.name)
                witnessed = seen[played.game].get(earned.who) if played.game in seen else earned
                if earned.who.key == key and witnessed:
                    points, won = min(earned.points, witnessed.points), earned.won and witnessed.won
                    total = replace(total, points=points, wins=won, games=1)
                _add(rows, company.now(earned.who), total)
    named = [
        replace(row, name=company.people[who].name) for who, row in rows.items() if who in company.people
    ]
    strangers = [row for who, row in rows.items() if who not in company.people and row.games]
    return sorted((*named, *strangers), key=lambda row: (-row.points, -row.wins, -row.games, row.name))


def _add(rows: dict[Who, Total], who: Who, more: Total) -> None:
    row = rows.get(who, Total(who, more.name))
    sums = (row.points + more.points, row.wins + more.wins, row.games + more.games)
    rows[who] = Total(who, row.name, *(min(each, MAX_COUNT) for each in sums))
