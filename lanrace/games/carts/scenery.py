"""The landscapes that a circuit can lie in. They are for drawing only, and never affect play."""

from typing import Literal, NamedTuple, get_args
from zlib import crc32

from lanrace.words import Text, _p

Scenery = Literal[
    "millpond", "market", "common", "kilns", "pinewood", "harbour", "quarry", "saltflats", "snow", "farmland"
]
SCENERIES: tuple[Scenery, ...] = get_args(Scenery)


class Landscape(NamedTuple):
    title: Text
    ground: str
    accent: str
    """Both are CSS colours. The accent is that of the ground's patches."""


LANDSCAPES: dict[Scenery, Landscape] = {
    "millpond": Landscape(_p("a landscape", "Millpond"), "#8cc269", "#7ab35c"),
    "market": Landscape(_p("a landscape", "Market town"), "#d3bd9b", "#c4ab86"),
    "common": Landscape(_p("a landscape", "Heath"), "#b7bd6b", "#b394b0"),
    "kilns": Landscape(_p("a landscape", "Kilns"), "#cf9468", "#bd8058"),
    "pinewood": Landscape(_p("a landscape", "Pinewood"), "#5f9a62", "#528a57"),
    "harbour": Landscape(_p("a landscape", "Harbour"), "#5aa9c4", "#4e9bb9"),
    "quarry": Landscape(_p("a landscape", "Quarry"), "#b3ada6", "#a09a95"),
    "saltflats": Landscape(_p("a landscape", "Salt flats"), "#f2e6cf", "#ecd2c4"),
    "snow": Landscape(_p("a landscape", "Snow"), "#eaf2f7", "#d3e3f0"),
    "farmland": Landscape(_p("a landscape", "Farmland"), "#a3c566", "#e3c766"),
}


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
