"""Which colour and avatar each seat is drawn with."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from lanrace.screens.avatars import AVATARS
from lanrace.screens.screen import COLOURS


class Look(Struct, frozen=True):
    """None where a person has not chosen, and for a bot."""

    colour: int | None = None
    avatar: int | None = None


def seat_looks(own: Sequence[Look], others: Collection[int] = ()) -> list[Look]:
    """With the gaps filled. `others` are the avatars at the table, which bots leave alone if they can."""
    colours = seat_colours([each.colour for each in own])
    return list(map(Look, colours, _seat_avatars([each.avatar for each in own], others)))


def seat_colours(chosen: Sequence[int | None]) -> list[int]:
    """A seat with no chosen colour keeps the one of its number, or else gets one that is left over."""
    kept = [seat if colour is None and seat not in chosen else colour for seat, colour in enumerate(chosen)]
    spare = (colour for colour in range(len(COLOURS)) if colour not in kept)
    return [next(spare, 0) if colour is None else colour for colour in kept]


def _seat_avatars(own: Sequence[int | None], others: Collection[int]) -> list[int]:
    """A seat with none of its own, such as a bot's, takes the last that neither a seat nor `others` has."""
    free = (avatar for avatar in reversed(range(len(AVATARS))) if avatar not in own)
    spare = iter(sorted(free, key=lambda avatar: avatar in others))
    return [
        next(spare) if avatar is None or avatar in own[:seat] else avatar for seat, avatar in enumerate(own)
    ]
