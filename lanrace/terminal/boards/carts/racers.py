"""How a cart is told from the others without colour, and where it is while it moves."""

from lanrace.games.carts.board import Board, Racer
from lanrace.terminal.boards import Stage
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cells, width

_FRAME_MS = 40


def letter(canvas: Canvas, stage: Stage, seat: int) -> str:
    """The first letter of its name that fits one column and that no earlier seat has, or else its number."""
    taken: list[str] = []
    for number, card in enumerate(stage.seats[: seat + 1], 1):
        own = (cell.upper() for cell in cells(card.name, canvas.ascii) if cell.isalpha())
        taken.append(next((found for found in own if width(found) == 1 and found not in taken), str(number)))
    return taken[seat]


def paint(cart: Racer) -> str:
    return f"on-seat{cart.seat} bold"


def whereabouts(stage: Stage, board: Board, cart: Racer) -> tuple[float, int]:
    """Its `pos` and spot as drawn now, which lag behind the true ones during its move."""
    motion = board.motion
    if motion is None or motion.seat != cart.seat or board.step == "plan":
        return cart.pos, cart.spot
    age_ms = stage.since_ms(("motion", motion.number))
    if age_ms >= motion.duration_ms:
        return cart.pos, cart.spot
    stage.redraw_in(_FRAME_MS)
    done = age_ms / motion.duration_ms
    eased = done * done * (3 - 2 * done)
    pos = motion.from_pos + (motion.to_pos - motion.from_pos) * eased
    return pos, motion.to_spot if done > 0.5 else motion.from_spot
