"""No two players or throttle cars can be confused, with red-green or blue-yellow colour blindness."""

import re
from itertools import combinations

import numpy as np
import pytest
from colorspacious import cspace_convert

from fairtable.room import notes
from lanrace.screens.avatars import AVATARS
from lanrace.screens.screen import COLOURS
from lanrace.web.static_files import STATIC

pytestmark = pytest.mark.asyncio(loop_scope="module")

EYES = ("usual", "deuteranomaly", "protanomaly", "tritanomaly")
LEAST_DISTANCE = 12
"""In CAM02-UCS, where about 1 can just be seen. The blue and purple of release 0.2.0 were 4 apart."""
LEAST_UNSHARED = 0.15
"""Of the area that either of two silhouettes covers."""
SILHOUETTES = """async (side) => {
  const { paintAvatar } = await import("/static/avatars.js");
  const { DRAWINGS } = await import("/static/avatar-drawings.js");
  return DRAWINGS.map((_, index) => {
    const pen = new OffscreenCanvas(side, side).getContext("2d");
    paintAvatar(pen, index, side / 2, side / 2, side);
    const alphas = [...pen.getImageData(0, 0, side, side).data].filter((_, at) => at % 4 === 3);
    return alphas.map((alpha) => alpha > 127);
  });
}"""
CAR_SHAPES = """async () => {
  const { SHAPES } = await import("/static/boards/throttle/cars.js");
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const points = Array.from({ length: 900 }, (_, at) => [(at % 30) - 15, Math.floor(at / 30) - 15]);
  const mask = (path) => points.map(([x, y]) => pen.isPointInPath(path, x, y));
  return Object.fromEntries(Object.entries(SHAPES).map(([car, shape]) => [car, mask(new Path2D(shape))]));
}"""


def as_seen(rgb, eye):
    """Channels run from 0 to 1. The deficiency is complete."""
    if eye == "usual":
        return rgb
    return cspace_convert(rgb, {"name": "sRGB1+CVD", "cvd_type": eye, "severity": 100}, "sRGB1").clip(0, 1)


def too_alike(colours, eye):
    """The pairs of names, each with its distance."""
    rgb = np.array([list(bytes.fromhex(each)) for each in colours.values()]) / 255
    places = dict(zip(colours, cspace_convert(as_seen(rgb, eye), "sRGB1", "CAM02-UCS"), strict=True))
    distances = {(a, b): np.linalg.norm(places[a] - places[b]) for a, b in combinations(colours, 2)}
    return {pair: round(distance, 1) for pair, distance in distances.items() if distance < LEAST_DISTANCE}


def shared_outlines(masks):
    """The pairs of names whose silhouettes nearly coincide, each with the share that does not."""
    unshared = {
        (a, b): (masks[a] ^ masks[b]).sum() / (masks[a] | masks[b]).sum() for a, b in combinations(masks, 2)
    }
    return {pair: round(share, 2) for pair, share in unshared.items() if share < LEAST_UNSHARED}


@pytest.mark.parametrize("eye", EYES)
async def test_no_two_seat_colours_are_alike(eye):
    found = re.findall(r"--seat-\d+: #(\w{6});", (STATIC / "theme.css").read_text("utf-8"))
    assert too_alike(dict(zip(COLOURS, found, strict=True)), eye) == {}


@pytest.mark.parametrize("eye", EYES)
async def test_no_two_car_colours_are_alike(eye):
    styles = (STATIC / "boards" / "throttle.css").read_text("utf-8")
    paints = dict(re.findall(r"\.paint-(\w) \{ --paint: #(\w{6});", styles))
    assert len(paints) == 6 and too_alike(paints, eye) == {}


async def test_every_car_has_a_shape_of_its_own(stage):
    drawn = await stage.page.evaluate(CAR_SHAPES)
    assert len(drawn) == 6 and shared_outlines({car: np.array(mask) for car, mask in drawn.items()}) == {}


async def test_the_check_finds_colours_that_only_a_usual_eye_tells_apart():
    colours = {"blue": "5cb8ff", "purple": "cf9cff"}
    assert not too_alike(colours, "usual") and too_alike(colours, "deuteranomaly")


async def test_every_avatar_has_a_silhouette_of_its_own_at_24_pixels(stage):
    drawn = await stage.page.evaluate(SILHOUETTES, 24)
    assert len(drawn) == notes.AVATARS >= 24
    assert (
        shared_outlines({str(each.name): np.array(mask) for each, mask in zip(AVATARS, drawn, strict=True)})
        == {}
    )
    assert len({each.emoji for each in AVATARS}) == len({each.letters for each in AVATARS}) == len(drawn)
