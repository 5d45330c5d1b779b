"""Take pictures of the page in Chromium, from staged screens. No table is opened.

    python -m scripts.capture_web                      # every page at every size
    python -m scripts.capture_web paradox --size 320x568 --size "TV 1920x1080"
    python -m scripts.capture_web --docs               # docs/images/phone.png, tv.png and tv-podium.png

Layout faults and page errors are printed under each picture's path.
"""

import argparse
import asyncio
import shutil
import tempfile
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from tests.web.phone import CHROMIUM_FLAGS
from tests.web.stage import SIZES, TV_SIZES, Stage
from tests.web.staged import a_race
from tests.web.staged_club import a_podium, moments

IMAGES = Path(__file__).parent.parent / "docs" / "images"
ALL_SIZES = (*SIZES, *(f"TV {size}" for size in TV_SIZES))


async def every_page(browser: Browser, size: str, words: list[str], folder: Path) -> None:
    tv = size.startswith("TV")
    stage = await Stage.open(browser, size.removeprefix("TV "), tv=tv)
    for name, moment in moments().items():
        if any(word in name for word in words) and (moment.tv or not tv):
            await stage.draw(moment, tv=tv)
            await stage.page.screenshot(path=(path := folder / f"{size} {name}.png"))
            print(path, *await stage.layout_faults(), *stage.errors, sep="\n  ", flush=True)
            stage.errors.clear()


async def for_the_docs(browser: Browser) -> None:
    race = a_race()
    for name, moment in (("phone", race), ("tv", race), ("tv-podium", a_podium())):
        tv = name != "phone"
        size, scale = ("1920x1080", 2 / 3) if tv else ("390x844", 1.5)
        stage = await Stage.open(browser, size, tv=tv, device_scale_factor=scale)
        await stage.draw(moment, tv=tv)
        await stage.page.screenshot(path=IMAGES / f"{name}.png")


async def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "words", nargs="*", default=[""], help="only the pages with one of these in their name"
    )
    parser.add_argument("--size", action="append", choices=ALL_SIZES)
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir()) / "lanrace-pictures")
    parser.add_argument("--docs", action="store_true")
    asked = parser.parse_args()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS
        )
        if asked.docs:
            await for_the_docs(browser)
            return
        asked.out.mkdir(parents=True, exist_ok=True)
        for size in asked.size or ALL_SIZES:
            await every_page(browser, size, asked.words, asked.out)


if __name__ == "__main__":
    asyncio.run(main())
