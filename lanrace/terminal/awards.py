"""Awards and reviews, as rows of styled words."""

from collections.abc import Iterable, Sequence

from lanrace.games.story import Lesson
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, pad, width, wrap

Row = list[tuple[str, str]]
"""Pairs of text and style, side by side."""

_COLUMNS_FOR_TITLES_BESIDE = 60


def award_rows(awards: Sequence[tuple[str, str, str, str]], columns: int) -> list[Row]:
    """Each is a title, a name, the name's style, and why."""
    beside = columns >= _COLUMNS_FOR_TITLES_BESIDE
    margin = min(max((width(award[0]) for award in awards), default=0) + 4, columns // 2) if beside else 2
    rows: list[Row] = []
    for title, name, style, why in awards:
        head = (pad(f"★ {title}", margin - 1) + " " if beside else cut(f"★ {title}", columns), "yellow bold")
        rows += [] if beside else [[head]]
        name = "".join(wrap(cut(name, (columns - margin) // 2), columns))
        first, *rest = wrap(f"{name} {why.removesuffix('.')}.", columns - margin)
        indent = (" " * margin, "")
        rows.append([head if beside else indent, (name, f"{style} bold"), (first[len(name) :], "")])
        rows += [[indent, (line, "")] for line in rest]
    return rows


def review_rows(lessons: Sequence[Lesson], columns: int) -> list[Row]:
    about = (
        "Where the hard bot, knowing only what you knew, would have done much better."
        if lessons
        else "Well played! Knowing only what you knew, the hard bot finds nothing much better."
    )
    rows: list[Row] = [[(line, "dim" if lessons else "good bold")] for line in wrap(about, columns)]
    for lesson in lessons:
        rows += [[], *([(line, "accent bold")] for line in wrap(lesson.when, columns))]
        parts = (
            ("Played", lesson.played, "warn"),
            ("Better", lesson.better, "good"),
            ("Why", lesson.why, ""),
        )
        for label, text, style in parts:
            for number, line in enumerate(wrap(text, columns - 8)):
                rows.append([(pad("" if number else label, 8), "dim"), (line, style)])
    return rows


def rows_width(rows: Iterable[Row]) -> int:
    return max((sum(width(text) for text, _ in row) for row in rows), default=0)


def draw_rows(canvas: Canvas, y: int, rows: Sequence[Row]) -> int:
    """Returns the row after them."""
    for line, row in enumerate(rows, y):
        x = 0
        for text, style in row:
            x = canvas.put(x, line, text, style)
    return y + len(rows)
