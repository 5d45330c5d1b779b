"""Tonight's scores and a cup's legs. Each follows from a set of results, whatever order they came in."""

from collections.abc import Collection, Iterable, Sequence

from fairtable.result import Result
from fairtable.room.notes import Earlier, Entrant, LegResult, Total
from fairtable.terms import MAX_LEGS, Cup
from fairtable.text import numbered


def scores(results: Iterable[Result], earlier: Earlier) -> list[Total]:
    """A row for everyone who has had a seat, under the name that it last had."""
    rows = {total.person: total for total in earlier.totals}
    for result in results:
        for each in leg_result(result).entrants:
            if each.person:
                row = rows.get(each.person) or Total(each.person, each.name)
                points, games = row.points + (each.points or 0), row.games + (each.points is not None)
                rows[each.person] = Total(each.person, each.name, points, row.wins + each.won, games)
    return list(rows.values())


def legs_of(
    cup: Cup, results: Sequence[Result], called: Collection[bytes] | None, earlier: Earlier
) -> tuple[LegResult, ...]:
    """Each leg names those before it. Of two plays of one leg, one that the lobby `called` comes first.

    Any other counts only if several machines signed it, and more than half as many as signed the leg
    before. So no laptop can play a cup on by itself. With None for `called`, every leg counts.
    """
    legs, signers = list(earlier.legs if earlier.cup == cup else ()), 2
    plays = [result for result in results if result.occasion.cup == cup]

    def is_called(play: Result) -> bool:
        return called is None or play.root in called

    while len(legs) < MAX_LEGS:
        before = tuple(leg.root for leg in legs)
        rivals = [
            play
            for play in plays
            if play.occasion.legs_before == before and (is_called(play) or 2 * play.signers > max(signers, 2))
        ]
        if not rivals:
            break
        best = max(rivals, key=lambda play: (is_called(play), play.standing))
        legs.append(leg_result(best))
        signers = best.signers
    return tuple(legs)


def leg_result(result: Result) -> LegResult:
    entrants = []
    for number, (seat, seated) in enumerate(zip(result.seats, result.occasion.people, strict=True)):
        earns = seat.credit in ("counts", "rival")
        name, points = numbered(seat.name, seated.twin if seated else 1), result.points(number)
        won = earns and result.is_win(number)
        entrants.append(Entrant(seat.person, name, points if earns else None, won, seat.carried))
    occasion = result.occasion
    return LegResult(
        result.root, result.game_name, tuple(entrants), result.won, occasion.cup_legs, occasion.waiting
    )
