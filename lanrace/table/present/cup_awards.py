"""The awards on a cup's podium, drawn from its results."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from lanrace.screens.cup import CupAward
from lanrace.table.lobby.cup_progress import Progress, Row, key_of
from lanrace.words import _, _n, ordinal

TEAM = _("The team")


def place_in(rows: Sequence[Row], row: Row) -> int:
    return 1 + sum(other.merit > row.merit for other in rows)


def awards_of(progress: Progress, name_of: Callable[[Row], str]) -> tuple[CupAward, ...]:
    if progress.cup.lives:
        return tuple(CupAward(title, TEAM, why) for title, why in _team_awards(progress))
    return tuple(CupAward(title, name_of(row), why) for title, row, why in _own_awards(progress))


def _own_awards(progress: Progress) -> Iterator[tuple[str, Row, str]]:
    """Where several have as good a claim, it goes to the lowest in the standings, who has least else."""
    rows, games = progress.rows()[::-1], len(progress.played)
    if not rows:
        return
    most = max(rows, key=lambda row: row.wins)
    if len(rows) > 1 and sum(row.wins == most.wins for row in rows) == 1:
        yield (
            _("Most wins"),
            most,
            _n("won {wins} of the {count} game", "won {wins} of the {count} games", games, wins=most.wins),
        )
    if comebacks := [each for after in range(1, games) for each in _comebacks(progress, after)]:
        _passed, climber, why = max(comebacks, key=lambda each: (each[0], -rows.index(each[1])))
        yield _("Best comeback"), climber, why
    if games > 1 and (ever_present := [row for row in rows if None not in row.by_leg]):
        worst = {row.key: max(_finishes(progress, row)) for row in ever_present}
        steady = min(ever_present, key=lambda row: worst[row.key])
        if worst[steady.key] == 1 and len(rows) > 1:
            yield _("Unbeaten"), steady, _("never finished behind anyone")
        elif worst[steady.key] < len(rows):
            yield _("Steadiest"), steady, _("never came lower than {place}", place=ordinal(worst[steady.key]))
    most_points = max(row.by_leg[-1] or 0 for row in rows)
    best = [row for row in rows if most_points and row.by_leg[-1] == most_points]
    if len(best) == 1 < len(rows):
        yield _("Strong finish"), best[0], _("took the most points in the last game")


def _comebacks(progress: Progress, after: int) -> Iterator[tuple[int, Row, str]]:
    """Each who rose since that game, with how many they passed. Only those who played every game compare."""
    then, now = progress.rows(after), progress.rows()
    before = {row.key: row for row in then}
    present = [row for row in now if None not in row.by_leg]
    for row in present:
        was, end = place_in(then, before[row.key]), place_in(now, row)
        passed = sum(
            before[each.key].merit > before[row.key].merit and each.merit < row.merit for each in present
        )
        if passed and end < was:
            yield (
                passed,
                row,
                _(
                    "rose from {was} after game {game} to {end}",
                    was=ordinal(was),
                    game=after,
                    end=ordinal(end),
                ),
            )


def _finishes(progress: Progress, row: Row) -> Iterator[int]:
    """Its place in each game, behind seats that earned nothing too. A team finishes level."""
    for result in (each.result for each in progress.played):
        for entrant in result.entrants:
            if key_of(entrant) == row.key and entrant.points is not None:
                yield 1 if result.won is not None else max(len(result.entrants) + 1 - entrant.points, 1)


def _team_awards(progress: Progress) -> Iterator[tuple[str, str]]:
    cup, played = progress.cup, progress.played
    if progress.lives == cup.lives:
        yield _("Flawless"), _("lost no life")
    elif progress.lives:
        yield _("Home safe"), _("finished with {left} of {all} lives", left=progress.lives, all=cup.lives)
    else:
        yield _("Explorers"), _("reached leg {number} of {all}", number=progress.number + 1, all=cup.legs)
    runs = [len(list(run)) for won, run in groupby(played, lambda each: each.result.won) if won]
    if 1 < (streak := max(runs, default=0)) < len(played):
        yield _("On a roll"), _n("won {count} leg in a row", "won {count} legs in a row", streak)
    tries = {n: sum(each.number == n for each in played) for n in range(progress.number)}
    hardest = max(tries, key=lambda number: (tries[number], number), default=None)
    if hardest is not None and tries[hardest] > 1:
        yield (
            _("Never give up"),
            _("won leg {number} at try {tries}", number=hardest + 1, tries=tries[hardest]),
        )
