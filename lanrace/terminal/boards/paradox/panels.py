"""Face-up paradoxes: as cards side by side if they fit, and otherwise as strips."""

from collections.abc import Sequence

from lanrace.games.paradox.board import Card, Panel
from lanrace.terminal.boards import Stage
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, width, wrap

CARD_ROWS = 10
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
    cards = f"{panel.least}+" if short or panel.different else f"{panel.least}+ cards"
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


def _flags(panel: Panel) -> list[Span]:
    return [(f"▶{seat + 1}", f"on-seat{seat} bold") for seat in panel.flags]


def _flag_button(canvas: Canvas, y: int, stage: Stage, panel: Panel) -> int:
    """Against the right edge. Returns the column where it starts."""
    action = stage.action(panel.flag_action)
    if not action:
        return canvas.width
    return canvas.right(y, "[lower]" if action.selected else "[flag]", "", panel.flag_action)


def _draw_card(canvas: Canvas, stage: Stage, panel: Panel) -> None:
    edge = "good" if panel.cleared else "bold" if panel.aimed else "purple"
    inside = canvas.box(edge, border="double" if panel.aimed else "round")
    if stage.action(panel.action):
        canvas.click(0, 0, canvas.width, canvas.height, panel.action)
    x = canvas.put(1, 0, f" {panel.letter} ", "on-green bold" if panel.cleared else "on-purple bold")
    canvas.put(x, 0, f" {cut(panel.title, canvas.width - x - 3)} ", "dim" if panel.cleared else "bold")
    for y, spans in enumerate((_line_one(panel, canvas.ascii), _line_two(panel))):
        if panel.cleared:
            spans = [(text, "band dim") for text, _ in spans]
        inside.put(0, y, " " * inside.width, "band")
        _put(inside, (inside.width - _width(spans)) // 2, y, spans)
    roomy = int(canvas.height > CARD_ROWS)
    text = inside.part(roomy, 2 + roomy, inside.width - 2 * roomy, inside.height - 2 - roomy)
    status, style = _status(panel)
    laid_y = text.height - max(len(wrap(status, text.width)), 1 + (canvas.height >= CARD_ROWS)) - 1
    text.part(0, 0, text.width, laid_y).paragraph(0, panel.words, "dim" * panel.cleared, centred=True)
    laid = _laid(panel, text.width)
    _put(text, (text.width - _width(laid)) // 2, laid_y, laid)
    text.paragraph(laid_y + 1, status, style, centred=True)
    foot = canvas.part(2, canvas.height - 1, canvas.width - 4, 1)
    _put(foot, 0, 0, _flags(panel))
    _flag_button(foot, 0, stage, panel)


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
    for detail in (2, 1, 0):
        heights = [1 + max(len(_strip_lines(p, columns - 2, detail)) for p in row) for row in rows]
        if sum(heights) <= canvas.height:
            break
    shown = _window(heights, canvas.height, next((n // across for n, p in enumerate(panels) if p.aimed), 0))
    y, gap = 0, int(sum(heights) + len(rows) <= canvas.height)
    for row in shown:
        for place, panel in enumerate(rows[row]):
            strip = canvas.part(place * columns, y, columns - (across > 1), heights[row])
            _draw_strip(strip, stage, panel, _strip_lines(panel, columns - 2, detail))
        y += heights[row] + gap
    if hidden := len(panels) - sum(len(rows[row]) for row in shown):
        canvas.centre(canvas.height - 1, f"{hidden} more: use the arrow keys", "dim")
        half = canvas.width // 2
        canvas.put(0, canvas.height - 1, "[◀]", "bold")
        canvas.right(canvas.height - 1, "[▶]", "bold")
        canvas.click(0, canvas.height - 1, half, 1, "step:-1")
        canvas.click(half, canvas.height - 1, half, 1, "step:1")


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
    x = _put(canvas, x + 1, 0, sum_line + _line_two(panel, short=bool(sum_line)))
    flags = _flags(panel)
    end = canvas.width
    if x + _width(flags) + len(" [lower]") <= end:
        end = _flag_button(canvas, 0, stage, panel)
    elif stage.action(panel.flag_action):
        canvas.click(x, 0, end - x, 1, panel.flag_action)
    _put(canvas, end - _width(flags), 0, flags)
    for y, spans in enumerate(lines, 1):
        canvas.put(0, y, "┃" if panel.aimed else "│", "bold" if panel.aimed else "purple")
        _put(canvas, 2, y, spans)
