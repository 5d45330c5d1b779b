"""A track from any word. Polygons are drawn from the word's own stream until one makes a good circuit.

The same word must give the same track in every release, so any change here needs a prefix of its own.
"""

from functools import lru_cache
from itertools import pairwise

from fairtable.encoding import digest
from fairtable.stream import Stream
from fairtable.text import plain
from lanrace.games.carts.outline import Corner, Outline, Spot, distance, round_off, straightness
from lanrace.games.carts.styling import CIRCUITS, CLEARANCE, PLACES, START, TURNS, Turn, turn_of, usual_laps
from lanrace.games.carts.track import MAX_NAME_CHARS, Bend, Track
from lanrace.games.contract import BadSetup
from lanrace.words import Text, _

PREFIX = "seed:"
MAX_WORD_CHARS = 20

_FIELD = (30, 17)
"""Wider than tall, as screens are."""
_LENGTHS = range(48, 81)
_SHORTEST_GAP = 5
_SHORTEST_HOME_STRAIGHT = 18
_SHARPEST = -0.9


def generated(word: str) -> Track:
    """Case and spacing do not matter. Raises `BadSetup` unless the word has 1 to 20 characters."""
    word = _tidied(word)
    if not 1 <= len(word) <= MAX_WORD_CHARS:
        raise BadSetup(
            _(
                "A track is made from a word of 1 to {most} characters, as in {example}.",
                most=MAX_WORD_CHARS,
                example=PREFIX + "otter",
            )
        )
    return _generated(word)


def blurb_of(word: str) -> Text:
    """For a screen. The track's own blurb is part of a race's data, and so never changes."""
    return _("Made from the word {word}.", word=_tidied(word))


def _tidied(word: str) -> str:
    return " ".join(plain(word, 2 * MAX_WORD_CHARS).lower().split())


@lru_cache(maxsize=8)
def _generated(word: str) -> Track:
    stream = Stream(digest("carts track", word))
    count = stream.pick((4, 5, 5, 6, 6))
    while True:
        spots = _polygon(stream, count)
        if (turns := _turns(spots)) and (outline := _outline(spots, turns)):
            break
    places = stream.shuffled(PLACES)
    bends = tuple(
        Bend(at, stream.pick(turn.limits), f"{place} {turn.kind}")
        for at, place, turn in zip(outline.apexes, places, turns, strict=False)
    )
    laps = usual_laps(outline.length, bends)
    name = f"{word[0].upper()}{word[1:]} {stream.pick(CIRCUITS)}"
    return Track(
        plain(name, MAX_NAME_CHARS), outline.length, laps, bends, outline.shape, f"Made from the word {word}."
    )


def _polygon(stream: Stream, count: int) -> list[Spot]:
    """Random points, joined out along one side of the field and back along the other.

    They start at the end of the longest side, and run either way round.
    """
    spots: list[Spot] = []
    while len(spots) < count:
        spot = (stream.below(_FIELD[0]), stream.below(_FIELD[1]))
        if all(distance(spot, other) >= _SHORTEST_GAP for other in spots):
            spots.append(spot)
    first, *middle, last = sorted(spots)
    above = [
        (x, y)
        for x, y in middle
        if (last[0] - first[0]) * (y - first[1]) < (last[1] - first[1]) * (x - first[0])
    ]
    spots = [first, *above, last, *(spot for spot in reversed(middle) if spot not in above)]
    spots = spots[:: stream.pick((1, -1))]
    longest = max(range(count), key=lambda n: distance(spots[n - 1], spots[n]))
    return spots[longest:] + spots[:longest]


def _turns(spots: list[Spot]) -> list[Turn] | None:
    """None unless every corner is a real one, and one is slow."""
    cosines = [straightness(spots[n - 1], spot, spots[(n + 1) % len(spots)]) for n, spot in enumerate(spots)]
    if not _SHARPEST <= min(cosines) <= TURNS[1].straightest or max(cosines) > TURNS[-1].straightest:
        return None
    return [turn_of(cosine) for cosine in cosines]


def _outline(spots: list[Spot], turns: list[Turn]) -> Outline | None:
    outline = round_off(
        [Corner(spot, turn.radius) for spot, turn in zip(spots, turns, strict=True)], start=START
    )
    if outline is None or outline.length not in _LENGTHS:
        return None
    apexes = outline.apexes
    spread = min(b - a for a, b in pairwise(apexes)) >= _SHORTEST_GAP
    straight = apexes[0] + outline.length - apexes[-1] >= _SHORTEST_HOME_STRAIGHT
    return outline if spread and straight and outline.keeps_clear(CLEARANCE) else None
