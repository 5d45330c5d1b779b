"""Paradox: the road on top, the face-up paradoxes, then the hand and the seats."""

from lanrace.games.paradox.board import Board, Card
from lanrace.terminal.big_digits import tall
from lanrace.terminal.boards import Stage
from lanrace.terminal.boards.paradox.moments import draw_moment, draw_shuffle
from lanrace.terminal.boards.paradox.panels import CARD_ROWS, draw_panels, key_of
from lanrace.terminal.boards.paradox.road import ROAD_ROWS, draw_road, draw_small_road
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import width
from lanrace.terminal.language import _, _n, _p, listed

_WIDE_COLUMNS = 76
_MOST_COLUMNS = 104
_HAND_ROWS = 4
_ROOMY_ROWS = 26
_LEAST_PILE_COLUMNS = 8


def wants(stage: Stage, width: int, height: int) -> tuple[int, int]:
    if width < _WIDE_COLUMNS:
        return width, min(height, _ROOMY_ROWS)
    rows = _ROOMY_ROWS if height >= _ROOMY_ROWS + 3 else ROAD_ROWS + CARD_ROWS + _HAND_ROWS
    rows += bool(stage.scene.board.twist)
    return min(width, _MOST_COLUMNS), min(height, rows + 2 * max(0, len(stage.scene.board.panels) - 3))


def draw(canvas: Canvas, stage: Stage) -> None:
    board: Board = stage.scene.board
    if board.twist:
        fits = width(board.twist) <= canvas.width
        canvas.put(0, 0, " " * canvas.width, "on-purple")
        canvas.centre(0, board.twist if fits else board.twist_rule, "on-purple bold")
        canvas = canvas.below(1)
    if canvas.width < _WIDE_COLUMNS:
        _draw_narrow(canvas, stage, board)
        return
    gap = int(canvas.height >= _ROOMY_ROWS)
    top, foot_rows = ROAD_ROWS + gap, _HAND_ROWS + 2 * gap
    draw_road(canvas.above(ROAD_ROWS), stage, board)
    _draw_table(canvas.part(0, top, canvas.width, canvas.height - top - foot_rows - gap), stage, board)
    foot = canvas.below(canvas.height - foot_rows)
    card_columns = 8 if canvas.width < _MOST_COLUMNS else 10
    for place, card in enumerate(board.hand):
        _draw_card(foot.part(place * card_columns, 0, card_columns, foot_rows), stage, card)
    left = 5 * card_columns + 1 if board.hand else 1
    _draw_seats(foot.part(left, gap, foot.width - left, 3), stage, board)
    _draw_stock(foot.row(gap + 3).after(left + 1), board)


def _draw_table(canvas: Canvas, stage: Stage, board: Board) -> None:
    if board.panels:
        draw_panels(canvas, stage, board.panels)
    else:
        draw_shuffle(canvas, stage)
    draw_moment(canvas, stage, board)


def _draw_narrow(canvas: Canvas, stage: Stage, board: Board) -> None:
    seat_rows = (len(board.players) + 1) // 2
    foot = canvas.height - seat_rows - 2 * bool(board.hand)
    draw_small_road(canvas, stage, board)
    _draw_stock(canvas.row(1), board)
    _draw_table(canvas.part(0, 2, canvas.width, foot - 2), stage, board)
    for place, card in enumerate(board.hand):
        action = stage.action(card.action)
        picked = bool(action and action.selected)
        face = canvas.part(place * 8 + 1, foot, 6, 2)
        face.fill(f"on-{card.colour}")
        value = f"{card.value:+d}" + "★" * card.starred
        face.centre(0, f"[{value}]" if picked else value, f"on-{card.colour} bold")
        face.centre(1, _colour_words(card), f"on-{card.colour}")
        canvas.put(place * 8, foot, "▶" if picked else key_of(stage, card.action), "bold")
        canvas.click(place * 8, foot, 7, 2, card.action)
    _draw_seats(canvas.below(canvas.height - seat_rows), stage, board)


def _colour_words(card: Card) -> str:
    return card.colour_name + " ×2" * card.doubled


def _draw_stock(canvas: Canvas, board: Board) -> None:
    to_clear = _n("{count} to clear", "{count} to clear", board.to_clear)
    left = _n("{count} card left", "{count} cards left", board.cards_left)
    both = _n(
        "{count} card left, {pile} in the pile",
        "{count} cards left, {pile} in the pile",
        board.cards_left,
        pile=board.pile,
    )
    long = f"{both} · {to_clear}"
    told = long if width(long) + _LEAST_PILE_COLUMNS < canvas.width else f"{left} · {to_clear}"
    x = canvas.put(0, 0, told, "warn bold" if board.low else "bold") + 1
    if canvas.width - x >= _LEAST_PILE_COLUMNS:
        _draw_pile(canvas.row(0).after(x), board)


def _draw_pile(canvas: Canvas, board: Board) -> None:
    """A bar of the cards that are left. The solid part is what the paradoxes are sure to need."""
    needed, left = (-(-cards * canvas.width // board.deck) for cards in (board.needed, board.cards_left))
    canvas.put(0, 0, "·" * canvas.width, "dim")
    canvas.put(0, 0, "▒" * left, "warn" if board.low else "")
    canvas.put(0, 0, "█" * min(needed, left), "warn")


def _draw_card(canvas: Canvas, stage: Stage, card: Card) -> None:
    action = stage.action(card.action)
    picked = bool(action and action.selected)
    face = canvas.box("bold" if picked else card.colour, border="double" if picked else "round")
    face.fill(f"on-{card.colour}")
    value = f"{card.value:+d}"
    lines = tall(value) if face.height > 3 and not canvas.ascii else [value]
    top = (face.height - len(lines) - 1) // 2
    for y, line in enumerate(lines, top):
        face.centre(y, line, f"on-{card.colour} bold")
    face.centre(top + len(lines), _colour_words(card), f"on-{card.colour}")
    if card.starred:
        canvas.centre(0, " ★ ", "on-green bold")
    if action:
        canvas.click(0, 0, canvas.width, canvas.height, card.action)
        if action.enabled:
            canvas.centre(canvas.height - 1, f" {key_of(stage, card.action)} ", "bold")


def _draw_seats(canvas: Canvas, stage: Stage, board: Board) -> None:
    columns = canvas.width // (1 if len(board.players) <= canvas.height else 2)
    for seat, player in enumerate(board.players):
        column, y = divmod(seat, canvas.height)
        line = canvas.part(column * columns, y, columns, 1)
        line.put(0, 0, "▶" if seat == board.turn else " ", "bold")
        if columns > 30:
            held = _n("{count} card", "{count} cards", player.cards)
        else:
            held = "" if board.pile else _p("cards in hand", "has {count}", count=player.cards)
        name = stage.name(seat, min(24, columns - 3 - width(held)))
        x = line.put(2, 0, name, "bold" if seat == board.turn else "")
        x = line.put(x + 1, 0, held, "dim")
        flags = "· " + _("can help {letters}", letters=listed(player.flags))
        if player.flags and width(flags) < columns - x:
            line.put(x + 1, 0, flags, "teal")
