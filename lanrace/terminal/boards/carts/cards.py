"""Cards, as wide and as tall as there is room for. A lifted one stands a row higher."""

import math
from collections.abc import Sequence

from lanrace.games.carts.board import Card, Effect, Face
from lanrace.terminal.big_digits import FIGURES
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cells, cut, pad, width
from lanrace.terminal.language import _, _p

FULL_COLUMNS = 11
_LIST_COLUMNS = 36

FACES = {
    "pace": "paper",
    "coast": "on-teal",
    "dash": "on-green",
    "jolt": "on-purple",
    "ember": "on-red",
    "upgrade": "on-orange",
}


def face_value(card: Card | Face) -> str:
    return "♦" if card.kind == "ember" else card.value


def draw_row(canvas: Canvas, cards: Sequence[Card]) -> None:
    if not cards:
        return
    step = max(4, min(FULL_COLUMNS + 2, canvas.width // len(cards)))
    columns = step - 1 if step > FULL_COLUMNS or 5 < step < 9 else step
    columns -= columns > FULL_COLUMNS
    left = max(0, (canvas.width - step * len(cards) + step - columns) // 2)
    for number, card in enumerate(cards):
        x = left + number * step
        _draw_card(canvas.part(x, int(not (card.lifted or card.leaving)), columns, canvas.height - 1), card)
        if card.action:
            canvas.click(x, 0, columns, canvas.height, card.action)


def list_count(columns: int) -> int:
    """How many lists of cards fit side by side."""
    return max(1, columns // _LIST_COLUMNS)


def draw_list(canvas: Canvas, cards: Sequence[Card]) -> None:
    rows = max(1, canvas.height)
    columns = canvas.width // max(1, math.ceil(len(cards) / rows))
    for first in range(0, len(cards), rows):
        _draw_lines(canvas.part(first // rows * columns, 0, columns, rows), cards[first : first + rows])


def _draw_lines(canvas: Canvas, cards: Sequence[Card]) -> None:
    for y, card in enumerate(cards):
        style = "on-blue bold" if card.lifted else "" if card.usable else "dim"
        canvas.put(0, y, " " * canvas.width, style, card.action or None)
        canvas.put(0, y, f"{'►' if card.lifted else ' '}{card.key}", style or "accent bold")
        x = canvas.put(3, y, f" {card.value} ", f"{FACES[card.kind]} bold")
        canvas.put(x + 1, y, f"{pad(card.name, 9)} {', '.join(card.symbols)}", style)


def _draw_card(canvas: Canvas, card: Card) -> None:
    style = FACES[card.kind] if canvas.colour else ""
    edge = "accent bold" if card.lifted else "" if card.usable and card.action else "dim"
    edge = "bad bold" if card.leaving else edge
    face = canvas.box(edge, border="heavy" if card.lifted or card.leaving else "round")
    face.fill(style)
    if card.leaving:
        canvas.centre(canvas.height - 1, "×" if canvas.width < 9 else _p("on a card", "discard"), edge)
    elif card.key and card.usable and card.action:
        key = _("key {key}", key=card.key)
        canvas.centre(canvas.height - 1, f" {key} " if width(key) + 4 <= canvas.width else card.key, edge)
    words = _words(card, face.width)
    value_fits = len(words) < face.height or face.width >= 9
    if card.symbols and width(card.name) <= face.width and value_fits:
        canvas.centre(0, card.name, "bold")
    if face.height >= 5 and not canvas.ascii and card.value in FIGURES:
        for y, line in enumerate(FIGURES[card.value], len(words) < 2):
            face.centre(y, line, f"{style} bold")
        lines, top = words, face.height - max(1, len(words))
    elif len(words) < face.height:
        top = (face.height - len(words) - 1) // 2 + 1
        face.centre(top - 1, face_value(card), f"{style} bold")
        lines = words
    elif face.width >= 9:
        face.put(0, 0, card.value, f"{style} bold")
        face, lines, top = face.after(2), words, 0
    else:
        named = f"{card.value} {card.name}"
        canvas.centre(0, named if width(named) <= face.width else card.value, f"{style} bold")
        lines, top = words, 0
    for y, line in enumerate(lines, top):
        face.centre(y, line, style)


def _words(card: Card, columns: int) -> list[str]:
    if card.symbols:
        pairs = zip(card.symbols, card.effects, strict=True)
        return [symbol if width(symbol) <= columns else _shortened(each, columns) for symbol, each in pairs]
    if card.kind == "pace":
        return ["›" * min(columns, int(card.value))] if columns >= 4 else []
    return [card.name] if width(card.name) <= columns else []


def _shortened(effect: Effect, columns: int) -> str:
    """`bend +1` is `b+1`, and `cost 1` is `1♦`."""
    if effect.kind == "cost":
        return f"{effect.amount}♦"
    word = {"cool": _p("on a card", "cool"), "shed": _p("on a card", "shed"), "bend": _p("on a card", "bend")}
    amount = f"{effect.amount:+}" if effect.kind == "bend" else str(effect.amount)
    return cut("".join(cells(word[effect.kind])[: max(0, columns - len(amount))]) + amount, columns)
