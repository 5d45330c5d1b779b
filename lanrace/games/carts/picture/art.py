"""The page's landscapes and props. scripts/page/export-art.js makes `art.json` from its scripts."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

Bands = tuple[tuple[str, float], ...]
"""Each colour, and how far it reaches from the middle of the road."""


class Water(Struct, frozen=True):
    begins: float = msgspec.field(name="from")
    outside: bool
    props: tuple[str, ...]


class Landscape(Struct, frozen=True):
    road: str
    verges: Bands
    landmarks: tuple[str, ...]
    scatter: tuple[str, ...]
    density: float
    infield: Bands = ()
    centre: str = ""
    water: Water | None = None
    fields: bool = False


class Shape(Struct, frozen=True, array_like=True):
    fill: str
    path: str
    outlined: bool = True


class Art(Struct, frozen=True):
    landscapes: dict[str, Landscape]
    props: dict[str, tuple[Shape, ...]]
    """In hundredths of a space, from back to front."""


@cache
def art() -> Art:
    return msgspec.json.decode(Path(__file__).with_name("art.json").read_bytes(), type=Art)
