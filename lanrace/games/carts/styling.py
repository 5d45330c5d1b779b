"""What a corner makes of a bend, and how long a race should be. Tracks from words and from drawings share it.

The same word must give the same track in every release, so none of this may change.
"""

from collections.abc import Sequence
from typing import NamedTuple

from lanrace.games.carts.track import Bend


class Turn(NamedTuple):
    kind: str
    straightest: float
    """The cosine of the least that it turns by."""
    radius: float
    limits: tuple[int, ...]


TURNS = (
    Turn("Hairpin", -0.7, 1.7, (2, 3)),
    Turn("Elbow", -0.3, 1.8, (3, 4)),
    Turn("Corner", 0.15, 2.0, (4, 5)),
    Turn("Bend", 0.5, 2.4, (5, 6)),
    Turn("Kink", 0.72, 2.6, (7,)),
)
PLACES = (
    *("Alder", "Badger", "Beacon", "Bramble", "Chapel", "Cider", "Cooper's", "Curlew", "Ferry", "Forge"),
    *("Gallows", "Hazel", "Heron", "Lantern", "Magpie", "Otter", "Pedlar's", "Rookery", "Tinker's", "Well"),
)
CIRCUITS = ("Ring", "Loop", "Circuit", "Run", "Round", "Park")
CLEARANCE = 2.8
"""How many spaces two stretches of road keep between their middles."""
START = 0.35
"""How far along the longest straight the start line lies."""
_MOST_EFFORT_A_RACE = 222
"""In spaces, with 3 more for each step of a limit below 8. It keeps a race under 20 rounds."""


def turn_of(cosine: float) -> Turn:
    """Anything gentler than a kink counts as one."""
    return next((turn for turn in TURNS if cosine <= turn.straightest), TURNS[-1])


def usual_laps(length: int, bends: Sequence[Bend]) -> int:
    effort = length + sum(3 * (8 - bend.limit) for bend in bends)
    return 2 if 2 * effort <= _MOST_EFFORT_A_RACE else 1
