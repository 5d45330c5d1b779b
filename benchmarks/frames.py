"""How smoothly a TV shows a race of twelve carts, in Chromium with no GPU and a quarter of its speed."""

import asyncio
import statistics
from itertools import pairwise

from playwright.async_api import async_playwright

from benchmarks.lab import Row
from lanrace.games.carts.box import SKIES
from lanrace.web.edits import EditWriter
from lanrace.words import as_data
from tests.needs import needs_browser
from tests.web.phone import CHROMIUM_FLAGS
from tests.web.stage import Stage
from tests.web.staged import on_a_tv
from tests.web.whole_race import whole_race

SLOWDOWN = 4
MOST_FRAME_MS = 33
LEAST_PERCENT = 95
RACE = {"track": "millpond", "weather": next(sky for sky in SKIES if sky.name == "Squalls")}
"""Rain is drawn in every frame."""

# A frame is timed from the one that asked for it, so the rests between moves do not count.
TIME_FRAMES = """() => {
  const ask = requestAnimationFrame;
  let askedIn = null;
  window.frameTimes = [];
  window.requestAnimationFrame = (draw) => {
    const before = askedIn;
    return ask((now) => {
      askedIn = performance.now();
      if (before !== null) frameTimes.push(askedIn - before);
      draw(now);
      askedIn = null;
    });
  };
}"""


async def time_frames(browser, takes, slowdown=SLOWDOWN):
    """Each frame's time, the page's CPU time in all, and whether it took to simpler effects."""
    stage = await Stage.open(browser, "1280x720", tv=True)
    await stage.begin(takes[0].screen)
    devtools = await stage.page.context.new_cdp_session(stage.page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    await stage.page.evaluate(TIME_FRAMES)
    screens = [as_data(on_a_tv(take.screen)) for take in takes]
    edits = EditWriter()
    for take, (before, after) in zip(takes[1:], pairwise(screens), strict=True):
        stage.reply(edits.edit(before, after))
        await asyncio.sleep(take.hold_ms / 1000)
    metrics = {
        each["name"]: each["value"] for each in (await devtools.send("Performance.getMetrics"))["metrics"]
    }
    frames_ms, is_plain = await stage.page.evaluate(
        "[frameTimes, document.documentElement.matches('.plain')]"
    )
    return frames_ms, 1000 * metrics["TaskDuration"], is_plain


async def _race():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=needs_browser(), args=CHROMIUM_FLAGS)
        return await time_frames(browser, list(whole_race(**RACE)))


def measure_frames(lab):
    frames_ms, cpu_ms, is_plain = asyncio.run(_race())
    percent = 100 * sum(frame_ms < MOST_FRAME_MS for frame_ms in frames_ms) / len(frames_ms)
    result = f"{percent:.1f} % of {len(frames_ms):,} (median {statistics.median(frames_ms):.0f} ms"
    result += f", {cpu_ms / len(frames_ms):.0f} ms of CPU each{', with simpler effects' * is_plain})"
    yield Row(
        "frames of a twelve-cart race on a slow TV",
        f"{LEAST_PERCENT} % under {MOST_FRAME_MS} ms",
        result,
        percent >= LEAST_PERCENT,
    )
