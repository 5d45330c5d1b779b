"""Film a race between bots in Chromium, on a clock that moves only between frames. No table is opened.

python -m scripts.film_race moments --size "TV 1280x720"    # a contact sheet with each kind of moment
python -m scripts.film_race strip --size 320x568            # the whole race, evenly sampled
python -m scripts.film_race tracks                          # every track, under each sky in turn
python -m scripts.film_race readme                          # docs/images/race.webp
"""

import argparse
import asyncio
import io
import itertools
import math
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, async_playwright

from lanrace.games.carts.box import SKIES
from tests.web.phone import CHROMIUM_FLAGS
from tests.web.stage import Stage
from tests.web.whole_race import PARTY, Take, whole_race

ROOT = Path(__file__).parent.parent
TRACKS = sorted(path.stem for path in (ROOT / "lanrace/games/carts/tracks").glob("*.toml"))
TV = "TV 1280x720"
SHEET_WIDTH = 1980
STRIP_FRAMES = 24
BEST_SEEN_MS = {"lights": 1000, "win": 1000, "skid": 500, "plan": 1400}
MOMENTS = ("plan", "lights", "reveal", "stoke", "wake", "overtake", "near-miss", "skid", "last-lap", "win")
RECKLESS = ("medium", "easy", "medium", "random")
"""One driver in four plays at random, so that there are skids to film."""
README_FRAME_MS = 75
README_WIDTH = 800
README_BYTES = 2_000_000

# The page's clock does not reach CSS animations, so they are stopped and wound on by hand.
WIND_ANIMATIONS = """(ms) => document.getAnimations().forEach((each) => {
  if (each.playState === "running") { each.pause(); each.currentTime = 0; }
  each.currentTime += ms;
  if (each.currentTime >= each.effect.getComputedTiming().endTime) each.finish();
})"""
# Frames come seldom between pictures that nobody takes, which makes a long race quick to film.
SET_FRAME_MS = (
    "(ms) => { window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), ms); }"
)


class Camera:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.frames: list[Image.Image] = []

    @classmethod
    async def open(cls, browser: Browser, size: str) -> "Camera":
        tv = size.startswith("TV")
        stage = await Stage.open(browser, size.removeprefix("TV "), tv=tv, clock=True)
        await stage.page.evaluate(SET_FRAME_MS, 35)
        return cls(stage)

    async def run(self, time_ms: int) -> None:
        await self.stage.page.clock.run_for(time_ms)
        await self.stage.page.evaluate(WIND_ANIMATIONS, time_ms)

    async def shoot(self) -> None:
        self.frames.append(Image.open(io.BytesIO(await self.stage.page.screenshot())).convert("RGB"))

    async def film(self, takes: Sequence[Take], times_ms: Iterable[int]) -> None:
        """Plays the takes from the first, and shoots at these times."""
        await self.stage.enter(takes[0].screen)
        starts_ms = itertools.accumulate((take.hold_ms for take in takes), initial=0)
        shown = [(start_ms, index) for index, start_ms in zip(range(len(takes)), starts_ms, strict=False)]
        shots = [(time_ms, len(takes)) for time_ms in times_ms]
        now_ms = 0
        for time_ms, index in sorted([*shown, *shots]):
            if time_ms > shots[-1][0]:
                break
            await self.run(time_ms - now_ms)
            now_ms = time_ms
            await (self.stage.show(takes[index].screen) if index < len(takes) else self.shoot())

    def save_sheet(self, path: Path, across: int) -> None:
        width, height = self.frames[0].size
        sheet = Image.new("RGB", (across * (width + 8), math.ceil(len(self.frames) / across) * (height + 8)))
        for number, frame in enumerate(self.frames):
            sheet.paste(frame, (number % across * (width + 8), number // across * (height + 8)))
        sheet.thumbnail((SHEET_WIDTH, 10 * SHEET_WIDTH))
        sheet.save(path)
        print(path, *self.stage.errors, sep="\n  ")


def length_ms(takes: Sequence[Take]) -> int:
    return sum(take.hold_ms for take in takes)


async def moments(camera: Camera, takes: Sequence[Take]) -> None:
    for kind in MOMENTS:
        found = [n for n, take in enumerate(takes) if kind in (take.kinds or (take.board.step,))]
        if found:
            at = found[len(found) // 2]
            before = takes[max(0, at - 3) : at]
            await camera.film([*before, takes[at]], [length_ms(before) + BEST_SEEN_MS.get(kind, 400)])
            await camera.run(4000)


async def tracks(camera: Camera, seat: int | None) -> None:
    for track, sky in zip(TRACKS, itertools.cycle((*SKIES, None))):
        race = whole_race(seat, seed=track, weather=sky, track=track, sky="on" if sky else "off")
        await camera.film([next(take for take in race if take.board.round == 1)], [600])


async def for_the_readme(camera: Camera) -> None:
    """The start, and then the run to the flag."""
    takes = list(whole_race(names=PARTY[:6], seed="front page", track="millpond"))
    lights, win = (
        next(n for n, take in enumerate(takes) if kind in take.kinds) for kind in ("lights", "win")
    )
    for part, skipped_ms in ((takes[lights - 1 : lights + 6], 1100), (takes[win - 2 : win + 1], 500)):
        await camera.film(part, range(skipped_ms, length_ms(part), README_FRAME_MS))
    box = await camera.stage.page.locator(".board").bounding_box()
    assert box is not None
    board = box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]
    size = README_WIDTH, round(README_WIDTH * box["height"] / box["width"])
    first, *others = (frame.resize(size, Image.Resampling.LANCZOS, board) for frame in camera.frames)
    path = ROOT / "docs" / "images" / "race.webp"
    first.save(path, save_all=True, append_images=others, duration=README_FRAME_MS, loop=0, quality=50)
    if (size_bytes := path.stat().st_size) >= README_BYTES:
        raise SystemExit(f"{path} has {size_bytes:,} bytes, and should have under {README_BYTES:,}.")
    print(path, f"{size_bytes:,} bytes")


async def make(browser: Browser, film: str, size: str, asked: argparse.Namespace) -> None:
    camera = await Camera.open(browser, size)
    seat = None if size.startswith("TV") else 0
    if film == "readme":
        return await for_the_readme(camera)
    if film == "tracks":
        await tracks(camera, seat)
    else:
        takes = list(
            whole_race(seat, PARTY[: asked.carts], levels=RECKLESS, track=asked.track, sky=asked.sky)
        )
        step_ms = length_ms(takes) // STRIP_FRAMES
        strip_ms = range(step_ms, length_ms(takes) + 1, step_ms)
        await (moments(camera, takes) if film == "moments" else camera.film(takes, strip_ms))
    width, height = camera.frames[0].size
    across = 5 if width < height else 4 if film == "strip" else 3
    camera.save_sheet(asked.out / f"{film} {size}.png".replace(" ", "-"), across)
    return await camera.stage.page.context.close()


async def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("films", nargs="+", choices=("moments", "strip", "tracks", "readme"))
    parser.add_argument("--size", action="append")
    parser.add_argument("--track", default="millpond")
    parser.add_argument("--sky", choices=("on", "off"), default="off")
    parser.add_argument("--carts", type=int, default=len(PARTY))
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir()) / "lanrace-pictures")
    asked = parser.parse_args()
    asked.out.mkdir(parents=True, exist_ok=True)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS
        )
        for film, size in itertools.product(asked.films, asked.size or [TV]):
            await make(browser, film, size, asked)


if __name__ == "__main__":
    asyncio.run(main())
