"""A track as an SVG picture, as a race shows it. Its unit is one space."""

from collections.abc import Iterator, Sequence
from html import escape

from lanrace.games.carts.board import Plate
from lanrace.games.carts.picture.art import art
from lanrace.games.carts.picture.land import LANE, MARGIN, Land, dice, steps
from lanrace.games.carts.shape import with_bends
from lanrace.games.carts.track import Track
from lanrace.games.contract import TRACK_SVG_START

_INK, _STEAM, _BRASS, _KERB, _WALNUT = "#24170f", "#fffaf0", "#e3b04b", "#d6503c", "#2b211b"
_CROPS = ("#e3c766", "#b98f5c", "#8fb957", "#d8d276")
_FONT = "Rockwell, 'Roboto Slab', 'Noto Serif', 'DejaVu Serif', Georgia, serif"
_BORDER = 5.5
_TITLE = 2.2
_PIXELS = 1400
_NAME_HEIGHT = 0.55
_LETTER = 0.62
"""About how wide a letter is, for its height."""


def svg_of(track: Track) -> str:
    circuit = with_bends(track)
    land = Land(circuit, art().landscapes[circuit.scenery])
    corner = -complex(_BORDER, _BORDER + _TITLE / 2)
    size, standing = land.size + complex(_BORDER, _BORDER) - corner, land.standing()
    scale, loop = _PIXELS / max(size.real, size.imag), _path(land.stretch(0, track.length)[:-1]) + "Z"
    title = corner + complex(size.real / 2, 0.7 * _TITLE)
    parts = [
        f'{TRACK_SVG_START} xmlns="http://www.w3.org/2000/svg" viewBox="{_xy(corner)} {_xy(size)}"'
        f' width="{size.real * scale:.0f}" height="{size.imag * scale:.0f}" font-family="{_FONT}"'
        ' font-weight="bold" text-anchor="middle" stroke-linejoin="round">',
        f"<title>{_text(track.name)}</title>",
        f'<defs><clipPath id="infield"><path d="{loop}"/></clipPath>',
        *map(_prop, dict.fromkeys(each.prop for each in standing)),
        "</defs>",
        _filled(_box(corner, size), circuit.ground),
        *(_fields(land) if land.landscape.fields else _patches(land)),
        *_infield(land, loop),
        *(_line(loop, colour, 2 * reach) for colour, reach in land.landscape.verges),
        *_road(land, loop),
        *(
            f'<use href="#{prop}" transform="translate({_xy(foot)}) scale({bulk / 100:.4f})"/>'
            for prop, foot, bulk in standing
        ),
        *(part for bend in circuit.bends for part in _sign(land, bend)),
        _filled(_box(corner, complex(size.real, _TITLE)), _WALNUT),
        _words(track.name, title, min(0.6 * _TITLE, size.real / len(track.name)), _STEAM),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _xy(z: complex) -> str:
    return f"{z.real:.2f} {z.imag:.2f}"


def _path(spots: Sequence[complex]) -> str:
    return "M" + "L".join(map(_xy, spots))


def _box(corner: complex, size: complex) -> str:
    return _path([corner, corner + size.real, corner + size, corner + size.imag * 1j]) + "Z"


def _paint(what: str, colour: str) -> str:
    """Many programs that read SVG know no colour of eight digits."""
    opacity = f' {what}-opacity="{int(colour[7:], 16) / 255:.2f}"' if colour[7:] else ""
    return f'{what}="{colour[:7] or "none"}"{opacity}'


def _filled(path: str, colour: str) -> str:
    return f'<path d="{path}" {_paint("fill", colour)}/>'


def _line(path: str, colour: str, width: float, dash: float = 0) -> str:
    dashes = f' stroke-dasharray="{dash:.3f}"' if dash else ""
    return f'<path d="{path}" fill="none" {_paint("stroke", colour)} stroke-width="{width:.3f}"{dashes}/>'


def _blot(spot: complex, radius: float, colour: str, squash: float = 1) -> str:
    place = f'cx="{spot.real:.2f}" cy="{spot.imag:.2f}" rx="{radius:.2f}" ry="{radius * squash:.2f}"'
    return f"<ellipse {place} {_paint('fill', colour)}/>"


def _text(text: str) -> str:
    """XML has no place for the last two characters of the basic plane."""
    return escape(text.replace("\ufffe", "").replace("\uffff", ""))


def _words(text: str, at: complex, height: float, fill: str, more: str = "") -> str:
    place = f'transform="translate({_xy(at)}) scale({height / 16:.4f})" font-size="16"'
    return f'<text {place} fill="{fill}"{more}>{_text(text)}</text>'


def _prop(name: str) -> str:
    shapes = art().props[name]
    shadow = _blot(8, 44, "#0000001c", 0.25) if shapes[0].outlined else ""
    outline = f' {_paint("stroke", "#3a291ccc")} stroke-width="3.5"'
    paths = (
        f'<path d="{each.path}" {_paint("fill", each.fill)}{outline * each.outlined}/>' for each in shapes
    )
    return f'<g id="{name}">{shadow}{"".join(paths)}</g>'


def _patches(land: Land) -> Iterator[str]:
    for plot in land.plots:
        if plot.lush > 1.3:
            yield _blot(plot.spot, 1 + plot.pick * 0.5, land.circuit.patches, 0.7)
        elif plot.pick < 0.5:
            yield _blot(plot.spot + 0.5 + 0.4j, 0.1 + plot.pick * 0.3, land.circuit.patches, 0.4)


def _fields(land: Land) -> Iterator[str]:
    roll = dice(12345)
    for y in steps(0.5 - MARGIN, land.size.imag + MARGIN - 3, 3.4):
        for x in steps(3 * next(roll) - MARGIN, land.size.real + MARGIN - 5, 5):
            if next(roll) >= 0.3:
                field = _box(complex(x, y), 4.5 + 2.9j)
                yield _filled(field, _CROPS[int(next(roll) * len(_CROPS))])
                furrows = "".join(f"M{_xy(complex(x, y + row * 0.48))}h4.5" for row in range(1, 6))
                yield _line(furrows, "#00000014", 0.14)
                yield _line(field, "#6f9f50", 0.2)


def _infield(land: Land, loop: str) -> Iterator[str]:
    if land.landscape.infield:
        (middle, _reach), *bands = land.landscape.infield
        yield f'<g clip-path="url(#infield)">{_filled(loop, middle)}'
        yield from (_line(loop, colour, 2 * reach) for colour, reach in bands)
        yield "</g>"


def _road(land: Land, loop: str) -> Iterator[str]:
    def across(pos: float, side: int = 1) -> str:
        return _path([land.at(pos, -side * LANE), land.at(pos, side * LANE)])

    spaces, square = range(len(land.points)), LANE / 3
    yield _line(loop, f"{_INK}99", 2 * LANE + 0.12)
    yield _line(loop, land.landscape.road, 2 * LANE)
    yield _line("".join(_path(land.stretch(n - 0.5, n + 0.5)) for n in spaces[1::2]), "#ffffff12", 2 * LANE)
    yield _line("".join(across(space - 0.5) for space in spaces), f"{_STEAM}4d", 0.035)
    for space in (bend.space for bend in land.circuit.bends):
        kerbs = "".join(_path(land.stretch(space - 2, space + 1, side * (LANE + 0.1))) for side in (-1, 1))
        yield from (_line(kerbs, _INK, 0.26), _line(kerbs, _STEAM, 0.19), _line(kerbs, _KERB, 0.19, 0.3))
        yield from (_line(across(space - 0.5), _INK, 0.22), _line(across(space - 0.5), _BRASS, 0.15))
    yield _line(across(-0.5), _STEAM, 2 * square)
    yield _line(across(-0.5 - square / 2) + across(-0.5 + square / 2, -1), _INK, square, square)
    yield _line(_path([land.at(0.7, -0.4), land.at(1.2), land.at(0.7, 0.4)]), _STEAM, 0.16)


def _sign(land: Land, bend: Plate) -> Iterator[str]:
    """A bend's limit, with its name on the side away from the road."""
    away = land.at(bend.space - 0.5, land.sign_side(bend.space)) - land.at(bend.space - 0.5)
    spot = land.at(bend.space - 0.5) + 1.2 * away
    yield from (_blot(spot, 0.74, _INK), _blot(spot, 0.68, _KERB), _blot(spot, 0.52, _STEAM))
    yield _words(str(bend.limit), spot + 0.29j, 0.82, _INK)
    if bend.name:
        half = len(bend.name) * _NAME_HEIGHT * _LETTER / 2
        x = spot.real + away.real / 1.5 * (half - 0.7)
        x = min(max(x, half - _BORDER), land.size.real + _BORDER - half)
        halo = f' stroke="{_STEAM}" stroke-width="4" paint-order="stroke"'
        yield _words(
            bend.name, complex(x, spot.imag + (1.35 if away.imag >= 0 else -1)), _NAME_HEIGHT, _INK, halo
        )
