"""A cup on the result: its standings between games, and its podium at the end."""

import random

from lanrace.games.wording import count, ordinal
from lanrace.screens.cup import CupTable, Standing
from lanrace.terminal.awards import Row, award_rows, draw_rows, rows_width
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, marked, pad, width, wrap
from lanrace.terminal.podium import PODIUM_ROWS, Stand, draw_podium, draw_team
from lanrace.terminal.styles import colour_name
from lanrace.terminal.widgets import column

CONFETTI_MS = 8000
CONFETTI_STEP_MS = 200
_CELLS_A_FLAKE = 22
_MOST_COLUMNS = 84
_NAME_COLUMNS = 26
_LEG_COLUMNS = 4
_BAR_COLUMNS = 20
_TROPHY = ("▄▄███████▄▄", "█ ███████ █", " ▀▀█████▀▀ ", "    ▄█▄    ", "   ▀▀▀▀▀   ")
_SMALL_TROPHY = ("█▀█████▀█", " ▀▀███▀▀ ", "   ▄█▄   ")


def ink(standing: Standing) -> str:
    return "white" if standing.colour is None else colour_name(standing.colour)


def standings_rows(cup: CupTable, columns: int) -> list[Row]:
    """The latest games' points show, as many as there is room for."""
    names = [marked(each.name, each.mark, min(_NAME_COLUMNS, columns // 2)) for each in cup.standings]
    name_columns = max(map(width, names), default=0) + 1
    fit = max(0, (columns - name_columns - 14) // _LEG_COLUMNS)
    legs = range(len(cup.played))[-fit:] if fit else range(0)
    bar_columns = min(_BAR_COLUMNS, columns - name_columns - 15 - len(legs) * _LEG_COLUMNS)
    most = max((each.points for each in cup.standings), default=0) or 1
    numbers = "".join(f"{leg + 1:>{_LEG_COLUMNS}}" for leg in legs)
    rows: list[Row] = [[(f"{'Game' * bool(legs):>{name_columns + 6}}{numbers}  Points", "dim")]]
    for each, name in zip(cup.standings, names, strict=True):
        points = dict(enumerate(each.by_leg))
        by_leg = "".join(f"{'-' if points.get(n) is None else points[n]:>{_LEG_COLUMNS}}" for n in legs)
        rows.append(
            [
                (f" {ordinal(each.place):>3} ", f"on-{ink(each)} bold"),
                (f" {pad(name, name_columns)}{by_leg}", "bold" * each.you),
                (f"{each.points:>8}", "bold"),
                (" " + "■" * round(bar_columns * each.points / most), ink(each)),
            ]
        )
    return rows


def standings_page(cup: CupTable, columns: int) -> list[Row]:
    def prose(text: str, style: str) -> list[Row]:
        return [[(line, style)] for line in wrap(text, columns)]

    played = ", ".join(f"{title} ({number})" for number, title in enumerate(cup.played, 1))
    ahead = "A vote picks the next game." if cup.ballot else cup.next_up and f"Next: {cup.next_up}"
    return [
        *prose(cup.headline or f"{cup.title} · {cup.progress}", "accent bold"),
        [],
        *standings_rows(cup, columns),
        [],
        *prose(played and f"Played: {played}.", "dim"),
        *([[], *prose(ahead, "bold")] if ahead else []),
        *([[], *_awards(cup, columns)] if cup.awards else []),
    ]


def draw_ceremony(canvas: Canvas, cup: CupTable, shown_ms: int) -> None:
    """What a small window has no room for is on the page of standings."""
    columns = min(canvas.width - 2, _MOST_COLUMNS)
    headline = wrap(cup.headline, columns)
    others = cup.standings[3:] if cup.won is None else ()
    rest = wrap(" · ".join(f"{ordinal(s.place)} {cut(s.name, 16)} ({s.points})" for s in others), columns)
    awards = _awards(cup, columns)
    spare = canvas.height - len(headline) - 1 - PODIUM_ROWS - len(rest) - len(awards) - bool(awards)
    fitting = (each for each in (_TROPHY, _SMALL_TROPHY) if len(each) <= spare and cup.won is not False)
    trophy = next(fitting, ())
    taller = max(0, min(2, spare - len(trophy) - 1))
    if cup.won is not False:
        _draw_confetti(canvas, shown_ms)
    canvas = column(canvas, columns, canvas.height - max(0, spare - len(trophy) - taller))
    for y, line in enumerate(headline):
        canvas.centre(y, f" {line} ", "on-grey bold" if cup.won is False else "on-yellow bold")
    y = len(headline) + 1
    for line in trophy:
        canvas.centre(y, line, "gold")
        y += 1
    _draw_stands(canvas.part(0, y, columns, PODIUM_ROWS + taller), cup)
    y += PODIUM_ROWS + taller
    canvas.part(0, y, columns, len(rest) + len(awards) + 1).fill()
    for line in rest:
        canvas.centre(y, line)
        y += 1
    left = (columns - rows_width(awards)) // 2
    draw_rows(canvas.part(left, 0, columns - left, canvas.height), y + 1, awards)


def _draw_stands(canvas: Canvas, cup: CupTable) -> None:
    stands = [
        Stand(s.name, s.mark, s.place, f"on-{ink(s)}", count(s.points, "point") * (cup.won is None))
        for s in cup.standings
    ]
    if cup.won is None:
        draw_podium(canvas, stands)
    else:
        draw_team(canvas, stands, "★ ★ ★" if cup.won else "")


def _awards(cup: CupTable, columns: int) -> list[Row]:
    inks = {each.name: ink(each) for each in cup.standings}
    return award_rows([(a.title, a.name, inks.get(a.name, ""), a.why) for a in cup.awards], columns)


def _draw_confetti(canvas: Canvas, shown_ms: int) -> None:
    """It falls for a while, and then hangs still."""
    step, flakes = min(shown_ms, CONFETTI_MS) // CONFETTI_STEP_MS, random.Random(0)
    for number in range(canvas.width * canvas.height // _CELLS_A_FLAKE):
        x, y, speed = flakes.random() * canvas.width, flakes.random() * canvas.height, flakes.uniform(0.4, 1)
        canvas.put(int(x), int(y + step * speed) % canvas.height, flakes.choice("*•·♦"), colour_name(number))
