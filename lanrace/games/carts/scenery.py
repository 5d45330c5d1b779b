"""The landscapes that a circuit can lie in. They are for drawing only, and never affect play."""

from typing import Literal, get_args
from zlib import crc32

Scenery = Literal[
    "millpond", "market", "common", "kilns", "pinewood", "harbour", "quarry", "saltflats", "snow", "farmland"
]
SCENERIES: tuple[Scenery, ...] = get_args(Scenery)


def scenery_of(named: str, track_name: str) -> Scenery:
    """The landscape that a track names, or else one that follows from its name, the same everywhere."""
    for scenery in SCENERIES:
        if scenery == named:
            return scenery
    return _BUILT_IN.get(track_name) or SCENERIES[crc32(track_name.casefold().encode()) % len(SCENERIES)]


# Old records carry these tracks without a landscape.
_BUILT_IN: dict[str, Scenery] = {
    "Millpond Loop": "millpond",
    "Market Dash": "market",
    "Long Common": "common",
    "Kilnhill Twists": "kilns",
    "Pinewood Esses": "pinewood",
    "Harbour Wall": "harbour",
    "Quarry Drop": "quarry",
    "Salt Flats": "saltflats",
    "Frost Pass": "snow",
    "County Round": "farmland",
}
