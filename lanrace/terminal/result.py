"""A result's first page: a podium or stars, the places, the opened seeds and the verdict."""

from lanrace.games.wording import ordinal
from lanrace.screens.screen import Place, Result
from lanrace.terminal.awards import Row, award_rows, draw_rows
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, marked, width, wrap
from lanrace.terminal.podium import PODIUM_ROWS, Stand, draw_podium, draw_team
from lanrace.terminal.widgets import column

_CHECKS = {"checked": ("✓ checked", "good"), "cheated": ("✗ cheated", "bad bold")}


def draw_result(canvas: Canvas, result: Result) -> None:
    canvas = canvas.part(1, 0, canvas.width - 2, canvas.height)
    columns = min(canvas.width, 84)
    rows_a_place = 1 if columns >= 70 else 2
    headline = wrap(result.headline, columns)
    proof = _proof(result, columns)
    stars = _star_rows(result, columns)
    rows = len(headline) + len(stars) + rows_a_place * len(result.places) + len(proof) + 1
    podium = result.places[:3] if canvas.height - rows > PODIUM_ROWS else ()
    podium = podium if result.won or all(place.place for place in podium) else ()
    rows += (PODIUM_ROWS + 1) * bool(podium)
    awards = [[], *game_awards(result, columns)]
    awards = awards if result.awards and canvas.height - rows >= len(awards) else []
    rows += len(awards)
    gap = int(canvas.height - rows >= 3)
    canvas = column(canvas, columns, rows + 2 * gap)
    y = draw_rows(canvas, canvas.paragraph(0, result.headline, "accent bold", centred=True) + gap, stars)
    if podium:
        stands = [Stand(p.name, p.mark, p.place or 1, f"on-seat{p.seat}") for p in result.places]
        (draw_team if result.won else draw_podium)(canvas.part(0, y, columns, PODIUM_ROWS), stands)
        y += PODIUM_ROWS + 1
    name_columns = max((width(marked(place.name, place.mark, 24)) for place in result.places), default=0)
    for place in result.places:
        _draw_place(
            canvas.part(0, y, columns, rows_a_place), place, name_columns, place.seat in result.unsigned
        )
        y += rows_a_place
    canvas.lines(draw_rows(canvas, y, awards) + 1, proof)


def game_awards(result: Result, columns: int) -> list[Row]:
    names = {place.seat: place.name for place in result.places}
    awards = [(a.title, names.get(a.seat, ""), f"seat{a.seat}", a.why) for a in result.awards]
    return award_rows(awards, columns)


def _star_rows(result: Result, columns: int) -> list[Row]:
    goals = [wrap(star.goal, columns - 4) for star in result.stars]
    margin = " " * ((columns - 4 - max((width(line) for goal in goals for line in goal), default=0)) // 2)
    rows: list[Row] = []
    for star, goal in zip(result.stars, goals, strict=True):
        sign = (" ★ ", "on-yellow bold") if star.earned else (" ☆ ", "dim")
        for number, line in enumerate(goal):
            words = (f" {line}", "bold" if star.earned else "dim")
            rows.append([(margin, ""), ("   ", "") if number else sign, words])
    return [*rows, []] if rows else []


def details(result: Result, columns: int) -> list[tuple[str, str]]:
    """The verdict with every note and every seed in full."""
    found = [(line, "bold") for line in wrap(result.verdict, columns)]
    for text in (*result.notes, *_words(result), result.about_words):
        found += [(line, "") for line in wrap(text, columns)]
    for place in result.places:
        if place.seed or place.check:
            found += [
                ("", ""),
                (cut(f"{place.name}: {place.check or 'being checked'}", columns), "accent bold"),
            ]
            found += [(line, "") for line in wrap(place.seed, columns)]
    return found


def _proof(result: Result, columns: int) -> list[tuple[str, str]]:
    sign, style = {None: ("…", "dim"), True: ("✓", "good bold"), False: ("✗", "bad bold")}[result.ok]
    if result.ok and any(place.check not in ("", "checked") for place in result.places):
        sign, style = "?", "warn bold"
    found = [(line, style) for line in wrap(f"{sign} {result.verdict}", columns)]
    found += [(line, "") for text in _words(result) for line in wrap(text, columns)]
    found += [(line, "warn") for note in result.notes for line in wrap(note, columns)]
    return found + [(line, "dim") for line in wrap(result.about_words, columns)]


def _words(result: Result) -> list[str]:
    """What players compare between their screens."""
    return [f"Fingerprint: {result.fingerprint}", *[f"Ending: {result.ending}"] * bool(result.ending)]


def draw_flags(line: Canvas) -> None:
    line.put(0, 0, ("#." if line.ascii else "▀▄") * line.width, "dim")


def _draw_place(canvas: Canvas, place: Place, name_columns: int, unsigned: bool) -> None:
    wide = canvas.height == 1
    rank = ordinal(place.place) if place.place else " · "
    x = canvas.put(0, 0, f" {rank} ", f"on-seat{place.seat} bold") + 1
    check, style = _CHECKS.get(place.check, (place.check, "warn"))
    end = canvas.right(0, check, style)
    words = (
        "did not sign, " * unsigned + (f"away {place.drop_outs}×, " if place.drop_outs else "") + place.words
    )
    words_x, end = (x + name_columns + 2, end - 1) if wide else (x, canvas.width)
    seed = f"seed {place.seed[:6]}"
    if place.seed and words_x + width(words) < end - len(seed):
        canvas.put(end - len(seed), canvas.height - 1, seed, "dim")
    canvas.put(
        x,
        0,
        marked(place.name, place.mark, name_columns if wide else canvas.width - x - width(check) - 1),
        "bold",
    )
    canvas.put(words_x, canvas.height - 1, cut(words, end - words_x))
