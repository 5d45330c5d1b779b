"""How a cart is told from the others without colour, and where it is while it moves."""

from lanrace.games.carts.board import Board, Racer
from lanrace.terminal.boards import Stage
from lanrace.terminal.glyphs import avatar_sign

_FRAME_MS = 40


def sign(stage: Stage, seat: int) -> str:
    avatar = stage.seats[seat].avatar
    return avatar_sign(seat if avatar is None else avatar)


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
