"""A track as an SVG picture, in the colours and with the signs that a race shows. Its unit is one space."""

import cmath
import math
from collections.abc import Iterator, Sequence
from html import escape

from fairtable.encoding import digest
from fairtable.stream import Stream
from lanrace.games.carts.picture_props import PROPS, SYMBOLS
from lanrace.games.carts.scenery import LANDSCAPES, scenery_of
from lanrace.games.carts.shape import road_of
from lanrace.games.carts.track import Bend, Track
from lanrace.games.contract import TRACK_SVG_START

_INK, _PARCHMENT, _BRASS = "#24170f", "#f8edd8", "#e3b04b"
_ROAD, _VERGE, _KERB = "#8a7663", "#e8d9b5", "#d8452f"
_FONT = "Rockwell, 'Roboto Slab', 'Noto Serif', 'DejaVu Serif', Georgia, serif"
_STEPS = 4
"""Points of the road to a space."""
_HALF_ROAD = 1.0
_MARGIN = 6.0
_TITLE = 3.0
_PIXELS = 1400
_LETTER = 0.62
"""About how wide a letter is, for its height."""


def svg_of(track: Track) -> str:
    road = road_of(track, track.length * _STEPS)
    scenery = scenery_of(track.scenery or "", track.name)
    low = complex(min(z.real for z in road), min(z.imag for z in road)) - complex(_MARGIN, _MARGIN)
    road = [z - low + _TITLE * 1j for z in road]
    size = complex(max(z.real for z in road), max(z.imag for z in road)) + complex(_MARGIN, _MARGIN)
    stream, scale = Stream(digest("carts picture", track.name)), _PIXELS / max(size.real, size.imag)
    signs = [_sign_spot(road, bend) for bend in track.bends]
    parts = [
        f'{TRACK_SVG_START} xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_xy(size)}"'
        f' width="{size.real * scale:.0f}" height="{size.imag * scale:.0f}" font-family="{_FONT}"'
        ' font-weight="bold" text-anchor="middle" stroke-linejoin="round">',
        f"<title>{_text(track.name)}</title>",
        f"<defs>{''.join(SYMBOLS[name] for name in dict.fromkeys(PROPS[scenery]))}</defs>",
        f'<rect width="100%" height="100%" fill="{LANDSCAPES[scenery].ground}"/>',
        *_patches(size, stream, LANDSCAPES[scenery].accent),
        *_road(road, track),
        *_props(size, stream, PROPS[scenery], road, signs),
        *(
            part
            for bend, spot in zip(track.bends, signs, strict=True)
            for part in _sign(bend, spot, road, size)
        ),
        f'<rect width="100%" height="{_TITLE}" fill="#2b211b"/>',
        _words(track.name, complex(size.real / 2, 2.05), min(1.7, size.real / len(track.name)), _PARCHMENT),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _xy(z: complex) -> str:
    return f"{z.real:.2f} {z.imag:.2f}"


def _text(text: str) -> str:
    """XML has no place for the last two characters of the basic plane."""
    return escape(text.replace("\ufffe", "").replace("\uffff", ""))


def _words(text: str, at: complex, height: float, fill: str, more: str = "") -> str:
    place = f'transform="translate({_xy(at)}) scale({height / 16:.4f})" font-size="16"'
    return f'<text {place} fill="{fill}"{more}>{_text(text)}</text>'


def _line(points: Sequence[complex], colour: str, width: float, more: str = "", end: str = "") -> str:
    path = "M" + "L".join(map(_xy, points)) + end
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2f}"{more}/>'


def _heading(road: Sequence[complex], step: int) -> complex:
    ahead = road[(step + 1) % len(road)] - road[step % len(road) - 1]
    return ahead / (abs(ahead) or 1)


def _across(road: Sequence[complex], step: int) -> tuple[complex, complex]:
    side = _heading(road, step) * 1j * _HALF_ROAD
    return road[step] - side, road[step] + side


def _road(road: Sequence[complex], track: Track) -> Iterator[str]:
    width = 2 * _HALF_ROAD
    yield _line(road, _INK, width + 0.62, end="Z")
    yield _line(road, _VERGE, width + 0.46, end="Z")
    for bend in track.bends:
        kerb = [road[(bend.at * _STEPS + step) % len(road)] for step in range(-2 * _STEPS, 2 * _STEPS + 1)]
        yield _line(kerb, _KERB, width + 0.46, ' stroke-dasharray="0.45"')
    yield _line(road, _ROAD, width, end="Z")
    yield _line(road, _VERGE, 0.05, ' opacity="0.5"', "Z")
    for step in range(0, len(road), _STEPS):
        yield _line(_across(road, step), _VERGE, 0.05, ' opacity="0.5"')
    for bend in track.bends:
        yield _line(_across(road, bend.at * _STEPS), _BRASS, 0.22)
    turn = math.degrees(cmath.phase(_heading(road, 0)))
    yield (
        f'<g transform="translate({_xy(road[0])}) rotate({turn:.0f})" fill="none" stroke="{_PARCHMENT}">'
        f'<path d="M0-1V1" stroke-width="0.66"/><path d="M1.2-.5l.6.5l-.6.5" stroke-width="0.2"/>'
        f'<path d="M-.165-1V1M.165 1V-1" stroke="{_INK}" stroke-width="0.33" stroke-dasharray="0.333"/></g>'
    )


def _sign_spot(road: Sequence[complex], bend: Bend) -> complex:
    """Beside its line, on the side that has more room."""
    step = bend.at * _STEPS
    sides = (road[step] + _heading(road, step) * side * (_HALF_ROAD + 1.4) for side in (1j, -1j))
    return max(sides, key=lambda spot: sum(min(abs(spot - z), 5) for z in road))


def _sign(bend: Bend, spot: complex, road: Sequence[complex], size: complex) -> Iterator[str]:
    yield (
        f'<circle transform="translate({_xy(spot)})" r="0.9" fill="{_BRASS}" stroke="{_INK}"'
        ' stroke-width="0.12"/>'
    )
    yield _words(str(bend.limit), spot + 0.43j, 1.25, _INK)
    if bend.name:
        half = min(len(bend.name) * 0.7 * _LETTER, size.real) / 2
        away = spot - road[bend.at * _STEPS]
        x = min(max(spot.real + away.real / abs(away) * (half - 0.9), half), size.real - half)
        halo = f' stroke="{_PARCHMENT}" stroke-width="4" paint-order="stroke"'
        yield _words(bend.name, complex(x, spot.imag + (1.7 if away.imag >= 0 else -1.25)), 0.7, _INK, halo)


def _somewhere(size: complex, stream: Stream) -> complex:
    return complex(size.real * stream.below(1000), size.imag * stream.below(1000)) / 1000


def _patches(size: complex, stream: Stream, colour: str) -> Iterator[str]:
    for _patch in range(round(size.real * size.imag / 90)):
        spot, reach = _somewhere(size, stream), 1.5 + stream.below(25) / 10
        yield (
            f'<ellipse transform="translate({_xy(spot)})" rx="{reach:.1f}" ry="{reach * 0.6:.1f}"'
            f' fill="{colour}"/>'
        )


def _props(
    size: complex, stream: Stream, names: Sequence[str], road: Sequence[complex], signs: Sequence[complex]
) -> Iterator[str]:
    placed: list[complex] = []
    for _try in range(round(size.real * size.imag / 9)):
        spot = _somewhere(size, stream)
        clearances = ((road[::2], _HALF_ROAD + 1.7), (signs, 3.4), (placed, 2.6))
        if all(abs(spot - other) > room for others, room in clearances for other in others):
            placed.append(spot)
    for spot in sorted(placed, key=lambda z: z.imag):
        place = f"translate({_xy(spot)}) scale({(8 + stream.below(4)) / 100})"
        yield f'<use href="#{stream.pick(names)}" transform="{place}" stroke="{_INK}" stroke-width="0.8"/>'
