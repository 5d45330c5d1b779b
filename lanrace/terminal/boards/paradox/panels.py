"""Face-up paradoxes: as cards side by side if they fit, and otherwise as strips."""

from collections.abc import Sequence

from lanrace.games.paradox.board import FIGURE, Card, Panel
from lanrace.terminal.big_digits import tall
from lanrace.terminal.boards import Stage
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import Span, Spans, cut, line_width, paragraph, width, wrap
from lanrace.terminal.language import _, _n, _p, listed

CARD_ROWS = 10
_TALL_CARD_ROWS = 14
_CARD_COLUMNS = 25
_STRIP_COLUMNS = 38
_TONES = {
    "clears": ("★", "good bold"),
    "helps": ("▲", "good"),
    "wastes": ("·", "warn"),
    "harms": ("▼", "bad"),
    "barred": ("×", "dim"),
}


def key_of(stage: Stage, action_id: str) -> str:
    action = stage.action(action_id)
    return action.keys[0] if action and action.keys else ""


def draw_panels(canvas: Canvas, stage: Stage, panels: Sequence[Panel]) -> None:
    columns = canvas.width // max(3, len(panels))
    if columns < _CARD_COLUMNS or canvas.height < CARD_ROWS - 2:
        _draw_strips(canvas, stage, panels)
        return
    left = (canvas.width - columns * len(panels)) // 2
    for place, panel in enumerate(panels):
        _draw_card(canvas.part(left + place * columns, 0, columns, canvas.height), stage, panel)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _terms(panel: Panel, columns: int) -> list[Spans]:
    """What it asks for beside a sum, line by line, with each colour that it calls for on that colour."""
    asks = list(zip((_capitalised(panel.asks[0]), *panel.asks[1:]), panel.ask_colours, strict=True))
    terms = asks[bool(panel.compare) :]
    lines: list[Spans] = []
    for number, (words, colour) in enumerate(terms, 1):
        comma = "," * (number < len(terms))
        if colour:
            pieces = [[(words, f"on-{colour}"), (comma, "band")]]
        else:
            pieces = [[(part, "band")] for word in (words + comma).split() for part in wrap(word, columns)]
        for piece in pieces:
            if lines and line_width(lines[-1] + piece) < columns:
                lines[-1] += [(" ", "band"), *piece]
            else:
                lines.append(piece)
    return lines


def _chip(card: Card, coloured: bool) -> Span:
    value = f"{card.value:+d}" + "×2" * card.doubled
    style = f"on-{card.colour}" + " bold underline" * card.fresh
    return f" {value}" if coloured else f"{card.colour_name} {value}", style


def _laid(panel: Panel, columns: int, coloured: bool) -> Spans:
    """As many of the latest cards as fit, and the sum of them all."""
    total = [(f"= {panel.total}", "bold")] if panel.compare else []
    for hidden in range(len(panel.laid)):
        spans: Spans = [("… ", "dim")] if hidden else []
        spans += [span for card in panel.laid[hidden:] for span in (_chip(card, coloured), (" ", ""))]
        if line_width(spans + total) <= columns:
            return spans + total
    return total


def _status(panel: Panel) -> Span:
    if panel.cleared:
        return f"√ {panel.status}", "good bold"
    if not panel.tone:
        return panel.status, "warn" if panel.resting else "accent bold"
    mark, style = _TONES[panel.tone]
    return f"{mark} {panel.status}", style


def _flaggers(stage: Stage, panel: Panel, columns: int) -> tuple[str, ...]:
    """They are in no seat's colour, which would read as a flux card."""
    if panel.flags == (stage.seat,):
        return wrap(_("you can help"), columns)
    you = _p("in a list of names", "you")
    names = [you if seat == stage.seat else stage.name(seat, columns) for seat in panel.flags]
    words = _n("{names} can help", "{names} can help", len(names), names=listed(names))
    return wrap(words, columns) if names else ()


def _draw_flags(line: Canvas, stage: Stage, panel: Panel, style: str, *, named: bool) -> None:
    """A count of the flags, unless their owners are `named`, and what fits of a button for one's own."""
    counted = _n("{count} flag", "{count} flags", len(panel.flags))
    flags = f" {counted} " if panel.flags and not named else ""
    label = ""
    if action := stage.action(panel.flag_action):
        line.click(0, 0, line.width, 1, action.id)
        verb = _p("a flag", "lower") if action.selected else _p("to raise a flag", "flag")
        key = f"{panel.letter} " if panel.letter.lower() in action.keys else ""
        room = line.width - width(flags)
        label = next((text for text in (f"[{key}{verb}]", f"[{verb}]") if width(text) <= room), "")
    line.put(line.right(0, label, style) - width(flags), 0, flags, "on-teal")


def _draw_card(canvas: Canvas, stage: Stage, panel: Panel) -> None:
    edge = "good" if panel.cleared else "bold" if panel.aimed else "purple"
    inside = canvas.box(edge, border="double" if panel.aimed else "round")
    if stage.action(panel.action):
        canvas.click(0, 0, canvas.width, canvas.height, panel.action)
    x = canvas.put(1, 0, f" {panel.letter} ", "on-green bold" if panel.cleared else "on-purple bold")
    canvas.put(x, 0, f" {cut(panel.title, canvas.width - x - 3)} ", "dim" if panel.cleared else "bold")
    top = _draw_display(inside, panel, large=canvas.height >= _TALL_CARD_ROWS and not canvas.ascii)
    gap = int(canvas.height > CARD_ROWS + 2)
    below = inside.part(gap, top + gap, inside.width - 2 * gap, inside.height - top - gap)
    named = _draw_progress(below, stage, panel)
    _draw_flags(canvas.row(canvas.height - 1).inset(), stage, panel, "", named=named)


def _draw_display(canvas: Canvas, panel: Panel, large: bool) -> int:
    """All that it asks for. Returns the row after that."""
    sums = [_capitalised(panel.asks[0])] if panel.compare else []
    if large and sums:
        before, after = _capitalised(panel.sum_words).split(FIGURE)
        top, middle, bottom = tall(str(panel.target))
        left, right = " " * width(before), " " * width(after)
        if width(before + middle + after) <= canvas.width:
            sums = [left + top + right, before + middle + after, left + bottom + right]
    rows = [[(row, "band gold bold")] for row in sums] + _terms(panel, canvas.width)
    height = max(len(rows), 4 if large else 2)
    canvas.above(height).fill("band")
    for y, spans in enumerate(rows, (height - len(rows)) // 2):
        lit = [(text, "band dim") for text, _style in spans] if panel.cleared else spans
        canvas.spans((canvas.width - line_width(spans)) // 2, y, lit)
    return height


def _draw_progress(canvas: Canvas, stage: Stage, panel: Panel) -> bool:
    """The cards laid and the needs, and below them who has flagged it. Returns whether that fitted."""
    status, style = _status(panel)
    top = int(len(wrap(status, canvas.width)) < canvas.height)
    if top:
        laid = _laid(panel, canvas.width, canvas.colour) if panel.laid else [(_("no cards yet"), "dim")]
        canvas.spans((canvas.width - line_width(laid)) // 2, 0, laid)
    end = canvas.paragraph(top, status, style, centred=True)
    flaggers = _flaggers(stage, panel, canvas.width)
    if end + len(flaggers) > canvas.height:
        return False
    for y, line in enumerate(flaggers, canvas.height - len(flaggers)):
        canvas.centre(y, line, "teal bold")
    return True


def _strip_lines(canvas: Canvas, stage: Stage, panel: Panel, columns: int, detail: int) -> list[Spans]:
    """What goes under a strip's heading. Less `detail` drops who has flagged it, then the cards laid."""
    status, style = _status(panel)
    lines = [] if panel.cleared else paragraph(", ".join(panel.asks[1:]), columns)
    if detail > 0 and panel.laid:
        lines.append(_laid(panel, columns, canvas.colour))
    lines += paragraph(status, columns, style)
    return lines + [[(line, "teal bold")] for line in _flaggers(stage, panel, columns) if detail > 1]


def _draw_strips(canvas: Canvas, stage: Stage, panels: Sequence[Panel]) -> None:
    across = max(1, canvas.width // _STRIP_COLUMNS)
    columns = canvas.width // across
    rows = [panels[start : start + across] for start in range(0, len(panels), across)]
    text_columns = columns - 2 - (across > 1)
    lines = {p.number: [_strip_lines(canvas, stage, p, text_columns, d) for d in range(3)] for p in panels}
    sizes = [[1 + max(len(lines[p.number][d]) for p in row) for d in range(3)] for row in rows]
    details = _details(sizes, canvas.height)
    heights = [size[detail] for size, detail in zip(sizes, details, strict=True)]
    shown = _window(heights, canvas.height, next((n // across for n, p in enumerate(panels) if p.aimed), 0))
    y, gap = 0, int(sum(heights) + len(rows) <= canvas.height)
    for row in shown:
        for place, panel in enumerate(rows[row]):
            strip = canvas.part(place * columns, y, text_columns + 2, heights[row])
            _draw_strip(strip, stage, panel, lines[panel.number][details[row]], named=details[row] > 1)
        y += heights[row] + gap
    if hidden := len(panels) - sum(len(rows[row]) for row in shown):
        canvas.centre(
            canvas.height - 1,
            _n("{count} more: up and down turn", "{count} more: up and down turn", hidden),
            "dim",
        )
        half = canvas.width // 2
        canvas.put(0, canvas.height - 1, "[▲]", "bold")
        canvas.right(canvas.height - 1, "[▼]", "bold")
        canvas.click(0, canvas.height - 1, half, 1, "step:-1")
        canvas.click(half, canvas.height - 1, half, 1, "step:1")


def _details(sizes: Sequence[Sequence[int]], room: int) -> list[int]:
    """The most detail for each row, given its height at each level. Nearer paradoxes come first."""
    details = [0] * len(sizes)
    room -= sum(size[0] for size in sizes)
    for detail in (1, 2):
        for row, size in enumerate(sizes):
            if (more := size[detail] - size[details[row]]) <= room:
                details[row], room = detail, room - more
    return details


def _window(heights: Sequence[int], room: int, focus: int) -> range:
    """The page of rows that holds `focus`. Paging takes a line of its own."""
    if sum(heights) <= room:
        return range(len(heights))
    each = max(1, (room - 1) // max(heights))
    start = focus - focus % each
    return range(start, min(start + each, len(heights)))


def _draw_strip(canvas: Canvas, stage: Stage, panel: Panel, lines: Sequence[Spans], *, named: bool) -> None:
    if stage.action(panel.action):
        canvas.click(0, 0, canvas.width, canvas.height, panel.action)
    canvas.put(0, 0, " " * canvas.width, "band")
    label = f"▶{panel.letter}◀" if panel.aimed else f" {panel.letter} "
    x = canvas.put(0, 0, label, "on-green bold" if panel.cleared else "on-purple bold")
    x = canvas.put(x + 1, 0, _capitalised(panel.asks[0]), "band gold bold" if panel.compare else "band bold")
    _draw_flags(canvas.row(0).after(x + 1), stage, panel, "band", named=named)
    for y, spans in enumerate(lines, 1):
        canvas.put(0, y, "┃" if panel.aimed else "│", "bold" if panel.aimed else "purple")
        canvas.spans(2, y, spans)
