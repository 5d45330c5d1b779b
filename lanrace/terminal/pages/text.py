"""A section as lines of styled words, for pages that are read and not chosen from."""

from collections.abc import Sequence

from lanrace.screens.pages import Bar, Row, Section, Stars
from lanrace.terminal.glyphs import Spans, avatar_sign, cut, line_width, marked, pad, paragraph, width
from lanrace.terminal.language import ordinal
from lanrace.terminal.pages.items import TONES, ink, star_signs

_NAME_COLUMNS = 26
_BAR_COLUMNS = 10
_WIDE_COLUMNS = 60


def section_lines(section: Section, columns: int) -> list[Spans]:
    """Its rows and its note, without its title and picture."""
    if section.kind == "table":
        lines = _table(section, columns)
    elif section.kind in ("prose", "points"):
        told = (row for row in section.rows if not row.action)
        lines = [line for row in told for line in _prose(row, section.kind == "points", columns)]
    elif section.id == "awards":
        lines = _awards(section.rows, columns)
    elif section.id == "ready":
        lines = _chips(section.rows, columns)
    else:
        names = max((width(_name(row, columns)) for row in section.rows), default=0)
        rows = (row for row in section.rows if not (section.kind == "buttons" and row.action))
        lines = [line for row in rows for line in _listed(row, names, columns)]
    return lines + paragraph(section.note, columns, "dim")


def details(row: Row, columns: int) -> list[Spans]:
    """What a list shows beside the row that is selected."""
    lines = paragraph(row.note, columns, TONES[row.tone] if row.tone == "bad" else "bold")
    for text in (part for each in row.lines for part in each.splitlines()):
        lines += paragraph(text, columns, lead=("· " * (len(row.lines) > 1), ""))
    return lines


def _name(row: Row, columns: int) -> str:
    most = min(_NAME_COLUMNS, columns // 2) if row.colour is not None or row.cells else columns * 2 // 3
    return marked(row.label, ", ".join(row.marks), most)


def _place(row: Row) -> Spans:
    if row.place is None and row.colour is None:
        return []
    return [
        (f" {ordinal(row.place) if row.place else ' · ':>4} ", f"on-{ink(row.colour)} bold"),
        (f"{avatar_sign(row.avatar)} ", ""),
    ]


def _prose(row: Row, bullet: bool, columns: int) -> list[Spans]:
    lead = ("· " * bullet, "")
    if isinstance(row.picture, Stars):
        lead = (f"{star_signs(row.picture)} ", "yellow bold" if row.picture.earned else "dim")
    return paragraph(row.label, columns, TONES[row.tone], lead)


def _listed(row: Row, name_columns: int, columns: int) -> list[Spans]:
    """The value is at the right. The note stands beside the name if it fits, and otherwise beneath."""
    line, tone = [*_place(row), (pad(_name(row, columns), name_columns) + "  ", "bold")], TONES[row.tone]
    if isinstance(bar := row.picture, Bar):
        line.append((f"{'█' * round(_BAR_COLUMNS * bar.part / max(bar.whole, 1)):░<{_BAR_COLUMNS}}", tone))
    room = columns - line_width(line) - width(row.value)
    beside = width(row.note) < room
    line += [(pad(row.note * beside, max(room, 0)), ""), (row.value, tone)]
    return [line, *paragraph("" if beside else row.note, columns, lead=(" " * line_width(_place(row)), ""))]


def _table(section: Section, columns: int) -> list[Spans]:
    """The last of its columns show, as many as there is room for."""
    if not section.rows:
        return []
    margin = line_width(_place(section.rows[0]))
    names = max(width(_name(row, columns)) for row in section.rows) + 1
    widths = [max(width(head), 2) + 2 for head in section.columns]
    first = next(
        (n for n in range(len(widths)) if margin + names + sum(widths[n:]) <= columns), len(widths) - 1
    )
    bar_columns = min(2 * _BAR_COLUMNS, columns - margin - names - sum(widths[first:]) - 1)

    def cells(texts: Sequence[str]) -> str:
        return "".join(
            " " * (wide - width(text)) + text for text, wide in [*zip(texts, widths, strict=False)][first:]
        )

    lines: list[Spans] = [[(" " * (margin + names) + cells(section.columns), "dim")]]
    for row in section.rows:
        line = [*_place(row), (pad(_name(row, columns), names) + cells(row.cells), TONES[row.tone])]
        if isinstance(bar := row.picture, Bar):
            line.append((" " + "■" * round(bar_columns * bar.part / max(bar.whole, 1)), ink(row.colour)))
        lines.append(line)
    return lines


def _awards(rows: Sequence[Row], columns: int) -> list[Spans]:
    """In the middle, with each name in its colour. A narrow window has the titles on lines of their own."""
    beside = columns >= _WIDE_COLUMNS
    margin = min(max((width(row.value) for row in rows), default=0) + 4, columns // 2) if beside else 2
    lines: list[Spans] = []
    for row in rows:
        title = pad(f"★ {row.value}", margin - 1 if beside else columns - 1) + " ", "yellow bold"
        lines += [] if beside else [[title]]
        for lead, (text, _style) in paragraph(row.note, columns, lead=title if beside else ("  ", "")):
            before, name, after = text.partition(row.label)
            lines.append([lead, (before, ""), (name, f"{ink(row.colour)} bold"), (after, "")])
    indent = (columns - max(map(line_width, lines), default=0)) // 2
    return [[(" " * indent, ""), *line] for line in lines]


def _chips(rows: Sequence[Row], columns: int) -> list[Spans]:
    """Names side by side, each with a tick or a ring, and with the reason if they are waited for."""
    lines: list[Spans] = [[]]
    for row in rows:
        sign, why = "✓" if row.tone == "good" else "○", f" ({row.value})" if row.tone == "warn" else ""
        chip = f"{sign} {cut(row.label, 16)}{why}  "
        if line_width(lines[-1]) + width(chip) - 2 > columns:
            lines.append([])
        lines[-1].append((chip, TONES[row.tone]))
    return lines
