"""Face-up paradoxes: as cards side by side if they fit, and otherwise as strips."""

from collections.abc import Sequence

from lanrace.games.paradox.board import Card, Panel
from lanrace.terminal.big_digits import tall
from lanrace.terminal.boards import Stage
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, width, wrap

CARD_ROWS = 10
_TALL_CARD_ROWS = 14
_CARD_COLUMNS = 25
_STRIP_COLUMNS = 38
_SYMBOLS = {">=": "≥", "<=": "≤"}
_KINDS = {"even": "EVEN", "odd": "ODD", "positive": "POS", "negative": "NEG"}
_TONES = {
    "clears": ("★", "good bold"),
    "helps": ("▲", "good"),
    "wastes": ("·", "warn"),
    "harms": ("▼", "bad"),
    "barred": ("×", "dim"),
}

Span = tuple[str, str]
"""Text and its style."""


def key_of(stage: Stage, action_id: str) -> str:
    action = stage.action(action_id)
    return action.keys[0] if action and action.keys else ""


def chip(card: Card) -> Span:
    return f"{card.colour[0].upper()}{card.value:+d}", f"on-{card.colour}"


def draw_panels(canvas: Canvas, stage: Stage, panels: Sequence[Panel]) -> None:
    columns = canvas.width // max(3, len(panels))
    if columns < _CARD_COLUMNS or canvas.height < CARD_ROWS - 1:
        _draw_strips(canvas, stage, panels)
        return
    left = (canvas.width - columns * len(panels)) // 2
    for place, panel in enumerate(panels):
        _draw_card(canvas.part(left + place * columns, 0, columns, canvas.height), stage, panel)


def _put(canvas: Canvas, x: int, y: int, spans: Sequence[Span]) -> int:
    for text, style in spans:
        x = canvas.put(x, y, text, style)
    return x


def _width(spans: Sequence[Span]) -> int:
    return sum(width(text) for text, _ in spans)


def _line_one(panel: Panel, plain: bool) -> list[Span]:
    if not panel.compare:
        return [("any sum", "band dim")]
    symbol = panel.compare if plain else _SYMBOLS.get(panel.compare, panel.compare)
    return [(f"SUM {symbol} {panel.target}", "band gold bold")]


def _line_two(panel: Panel, short: bool = False) -> list[Span]:
    cards = f"{panel.least}+" if short or panel.different else f"{panel.least}+ card{'s' * (panel.least > 1)}"
    lamps = [cards, *(_KINDS[kind] for kind in panel.kinds), *(["DIFFERENT"] if panel.different else [])]
    spans = [(" ".join(lamps), "band bold")]
    for colour in panel.colours:
        spans += [(" ", "band"), (colour[0].upper(), f"on-{colour} bold")]
    return spans


def _laid(panel: Panel, columns: int) -> list[Span]:
    """As many of the latest cards as fit, and the sum of them all."""
    if not panel.laid:
        return [("no cards yet", "dim")]
    total = [(f"= {panel.total}", "bold")] if panel.compare else []
    shown = panel.laid[-max(1, (columns - _width(total)) // 4) :]
    spans: list[Span] = []
    if hidden := len(panel.laid) - len(shown):
        spans, shown = [(f"({hidden + 1})".ljust(4), "dim")], shown[1:]
    for card in shown:
        text, style = chip(card)
        spans += [(text, f"{style} bold underline" if card.fresh else style), (" ", "")]
    return spans + total


def _status(panel: Panel) -> Span:
    if panel.cleared:
        return "√ Cleared", "good bold"
    if not panel.tone:
        return f"Needs {panel.needs}", "accent bold"
    mark, style = _TONES[panel.tone]
    return f"{mark} {panel.effect}", style


def _flags(stage: Stage, panel: Panel, columns: int) -> str:
    """Names if they fit, or else numbers. They are in no seat's colour, which would read as a flux card."""
    seats = [str(seat + 1) for seat in panel.flags]
    names = ", ".join("you" if seat == stage.seat else stage.name(seat) for seat in panel.flags)
    spellings = (f" ▶ {names} ", f" flags {' '.join(seats)} ", f"▶{' '.join(seats)}", f"▶{''.join(seats)}")
    return next((text for text in spellings if width(text) <= columns), spellings[-1]) if seats else ""


def _draw_flags(line: Canvas, stage: Stage, panel: Panel, style: str) -> None:
    """The flags that are up, and as much of a button for one's own as there is room for."""
    label = ""
    if action := stage.action(panel.flag_action):
        line.click(0, 0, line.width, 1, action.id)
        verb = "lower" if action.selected else "flag"
        key = f"{panel.letter} " if panel.letter.lower() in action.keys else ""
        room = line.width - len(_flags(stage, panel, 0))
        label = next((text for text in (f"[{key}{verb}]", f"[{verb}]") if len(text) <= room), "")
    end = line.right(0, label, style)
    flags = _flags(stage, panel, end)
    line.put(end - width(flags), 0, flags, "on-teal")


def _draw_card(canvas: Canvas, stage: Stage, panel: Panel) -> None:
    edge = "good" if panel.cleared else "bold" if panel.aimed else "purple"
    inside = canvas.box(edge, border="double" if panel.aimed else "round")
    if stage.action(panel.action):
        canvas.click(0, 0, canvas.width, canvas.height, panel.action)
    x = canvas.put(1, 0, f" {panel.letter} ", "on-green bold" if panel.cleared else "on-purple bold")
    canvas.put(x, 0, f" {cut(panel.title, canvas.width - x - 3)} ", "dim" if panel.cleared else "bold")
    top = _draw_display(inside, panel, large=canvas.height >= _TALL_CARD_ROWS and not canvas.ascii)
    gap = int(canvas.height > CARD_ROWS + 2)
    _draw_story(inside.part(gap, top + gap, inside.width - 2 * gap, inside.height - top - gap), panel)
    _draw_flags(canvas.part(1, canvas.height - 1, canvas.width - 2, 1), stage, panel, "")


def _draw_display(canvas: Canvas, panel: Panel, large: bool) -> int:
    """The two lines. Returns the row after them."""
    [(text, style)] = _line_one(panel, canvas.ascii)
    rows = [text]
    if large and panel.compare:
        label = text.removesuffix(str(panel.target))
        blank = " " * len(label)
        rows = [left + row for left, row in zip((blank, label, blank), tall(str(panel.target)), strict=True)]
    elif large:
        rows = ["", text, ""]
    for y, spans in enumerate([*([(row, style)] for row in rows), _line_two(panel)]):
        canvas.put(0, y, " " * canvas.width, "band")
        lit = [(text, "band dim") for text, _ in spans] if panel.cleared else spans
        _put(canvas, (canvas.width - _width(spans)) // 2, y, lit)
    return len(rows) + 1


def _draw_story(canvas: Canvas, panel: Panel) -> None:
    """The words from the top, and the cards laid and the needs from the bottom. The words give way."""
    status, style = _status(panel)
    words = list(wrap(panel.words, canvas.width))
    status_y = canvas.height - len(wrap(status, canvas.width))
    status_y = min(status_y, max(canvas.height - 2, len(words) + 1))
    room = status_y - bool(panel.laid)
    if 0 < room < len(words):
        words[room - 1] = cut(" ".join(words[room - 1 :]), canvas.width)
    for y, line in enumerate(words[: max(0, room)]):
        canvas.centre(y, line, "dim" * panel.cleared)
    if panel.laid or len(words) < status_y:
        laid = _laid(panel, canvas.width)
        _put(canvas, (canvas.width - _width(laid)) // 2, status_y - 1, laid)
    canvas.paragraph(status_y, status, style, centred=True)


def _strip_lines(panel: Panel, columns: int, detail: int) -> list[list[Span]]:
    """What goes under a strip's heading. Less `detail` drops the words, and then the cards laid."""
    status, style = _status(panel)
    lines = [[(line, "")] for line in wrap(panel.words, columns)] if detail > 1 and not panel.cleared else []
    if detail > 0 and panel.laid:
        lines.append(_laid(panel, columns))
    return lines + [[(line, style)] for line in wrap(status, columns)]


def _draw_strips(canvas: Canvas, stage: Stage, panels: Sequence[Panel]) -> None:
    across = max(1, canvas.width // _STRIP_COLUMNS)
    columns = canvas.width // across
    rows = [panels[start : start + across] for start in range(0, len(panels), across)]
    text_columns = columns - 2 - (across > 1)
    sizes = [[1 + max(len(_strip_lines(p, text_columns, d)) for p in row) for d in range(3)] for row in rows]
    details = _details(sizes, canvas.height)
    heights = [size[detail] for size, detail in zip(sizes, details, strict=True)]
    shown = _window(heights, canvas.height, next((n // across for n, p in enumerate(panels) if p.aimed), 0))
    y, gap = 0, int(sum(heights) + len(rows) <= canvas.height)
    for row in shown:
        for place, panel in enumerate(rows[row]):
            strip = canvas.part(place * columns, y, text_columns + 2, heights[row])
            _draw_strip(strip, stage, panel, _strip_lines(panel, text_columns, details[row]))
        y += heights[row] + gap
    if hidden := len(panels) - sum(len(rows[row]) for row in shown):
        canvas.centre(canvas.height - 1, f"{hidden} more: up and down turn", "dim")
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


def _draw_strip(canvas: Canvas, stage: Stage, panel: Panel, lines: Sequence[Sequence[Span]]) -> None:
    if stage.action(panel.action):
        canvas.click(0, 0, canvas.width, canvas.height, panel.action)
    canvas.put(0, 0, " " * canvas.width, "band")
    label = f"▶{panel.letter}◀" if panel.aimed else f" {panel.letter} "
    x = canvas.put(0, 0, label, "on-green bold" if panel.cleared else "on-purple bold")
    sum_line = [*_line_one(panel, canvas.ascii), (" │ ", "band dim")] if panel.compare else []
    x = _put(canvas, x + 1, 0, sum_line + _line_two(panel, short=bool(sum_line or panel.colours)))
    _draw_flags(canvas.part(x + 1, 0, canvas.width - x - 1, 1), stage, panel, "band")
    for y, spans in enumerate(lines, 1):
        canvas.put(0, y, "┃" if panel.aimed else "│", "bold" if panel.aimed else "purple")
        _put(canvas, 2, y, spans)
