"""A track as an SVG picture, in the colours and with the signs that a race shows."""

from lanrace.games.carts.track import Track


def svg_of(track: Track) -> str:
    return ""
