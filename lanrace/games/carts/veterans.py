"""How far a veteran drives. It needs only its column of the veteran card, and pays for no bend."""

from lanrace.games.carts.road import Line, Road

NEAR_MARGIN = 3


def is_near(line: Line, pos: int) -> bool:
    return line.pos - pos <= line.limit + NEAR_MARGIN


def veteran_spaces(road: Road, pos: int, top: int, bonus: int) -> int:
    lines = road.ahead(pos, 2)
    if not lines:
        return top
    bend = lines[0]
    if is_near(bend, pos):
        spaces = bend.limit + bonus
        return min(spaces, lines[1].pos - 1 - pos) if len(lines) > 1 else spaces
    if pos + top < bend.pos:
        return top
    return bend.pos - 1 - bonus - pos
