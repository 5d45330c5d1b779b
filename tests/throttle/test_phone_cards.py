"""Measure the curves that Chromium really draws."""

import os
import shutil
from importlib.resources import files

import msgspec
import pytest
from playwright.async_api import async_playwright

from lanrace.games.throttle.mazes import LETTERS, read_deck
from tests.web.phone import CHROMIUM_FLAGS

SITE = "http://localhost/"
STATIC = files("lanrace.web") / "static"

MEASURE = """async (mazes) => {
  const { render } = await import("/dom.js");
  const { mazeCard } = await import("/boards/throttle/maze.js");
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  // Points on each quadratic of a path. The browser's own getPointAtLength is far slower.
  const quadratics = /([\\d.]+) ([\\d.]+)(?=Q(\\S+) (\\S+) ([\\d.]+) ([\\d.]+))/g;
  const along = (path) =>
    [...path.getAttribute("d").matchAll(quadratics)].flatMap(([, x0, y0, x1, y1, x2, y2]) =>
      [0, 0.25, 0.5, 0.75].map((t) => {
        const mix = (a, b, c) => (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t ** 2 * c;
        return { x: mix(x0, x1, x2), y: mix(y0, y1, y2) };
      }),
    );
  return mazes.map((maze) => {
    render(document.body, mazeCard(maze, { width: 134, height: 125, cell: 10 }));
    const cars = [...document.querySelectorAll(".stall")].map((car) => {
      const { e: x, f: y } = car.transform.baseVal.consolidate().matrix;
      return { x, y, letter: car.firstChild.dataset.letter };
    });
    const carAt = (point) => cars.find((car) => apart(car, point) < 2).letter;
    const paths = [...document.querySelectorAll(".trail")].slice(0, 6);
    const ends = (path) => [0, 1e6].map((length) => carAt(path.getPointAtLength(length)));
    const bridges = [...document.querySelector(".gap").getAttribute("d").matchAll(/Q(\\S+) (\\S+)/g)];
    const open = (point) => bridges.every(([, x, y]) => apart({ x, y }, point) > 7);
    const clear = paths.map((path) => along(path).filter(open));
    const gaps = clear.flatMap((points, lane) => {
      const others = clear.slice(lane + 1).flat();
      return points.map((a) => Math.min(99, ...others.map((b) => apart(a, b))));
    });
    return {
      joins: Object.fromEntries(paths.map(ends)),
      bridges: bridges.length,
      nearest: Math.min(...gaps) / paths[0].getAttribute("stroke-width"),
    };
  });
}"""


async def serve(route):
    if name := route.request.url.removeprefix(SITE):
        await route.fulfill(path=str(STATIC / name), content_type="text/javascript")
    else:
        await route.fulfill(body="<body>", content_type="text/html")


@pytest.mark.skipif(not (shutil.which("chromium") or os.environ.get("CI")), reason="needs Chromium")
async def test_curves_join_the_right_cars_and_keep_apart_except_at_bridges():
    deck = read_deck("yellow") + read_deck("red")
    mazes = [maze for card in deck for maze in (card, card.upside_down())]
    async with async_playwright() as playwright:
        chromium = shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        page = await browser.new_page()
        await page.route("**/*", serve)
        await page.goto(SITE)
        measured = await page.evaluate(MEASURE, msgspec.to_builtins(mazes))
    for maze, drawn in zip(mazes, measured, strict=True):
        assert drawn["joins"] == {letter: LETTERS[maze.leads_to(car)] for car, letter in enumerate(LETTERS)}
        assert drawn["bridges"] == len(maze.crossings())
        assert 2 < drawn["nearest"] < 5, "in track widths, from centre to centre"
