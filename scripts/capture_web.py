"""Take pictures of the page in Chromium, from staged screens. No table is opened.

    python -m scripts.capture_web                      # every page at every size
    python -m scripts.capture_web paradox --size 320x568 --size "TV 1920x1080"
    python -m scripts.capture_web twelve --text 200 --language de --sheet all.png
    python -m scripts.capture_web --docs               # the manual's pictures, in docs/images

Layout faults and page errors are printed under each picture's path. The language `zz` is English made longer.
"""

import argparse
import asyncio
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, async_playwright

from tests.web.long_words import installed
from tests.web.phone import CHROMIUM_FLAGS
from tests.web.stage import DOOR, SIZES, TV_SIZES, Stage
from tests.web.staged_crowd import moments_at
from tests.web.staged_manual import on_the_tv

IMAGES = Path(__file__).parent.parent / "docs" / "images"
ALL_SIZES = (*SIZES, *(f"TV {size}" for size in TV_SIZES))
SHEET_WIDTH, SHEET_GAP = 2000, 10


async def every_page(browser: Browser, size: str, asked: argparse.Namespace) -> list[Path]:
    tv, paths = size.startswith("TV"), []
    # Staging plays whole games. An open page would hear nothing meanwhile, and drop its socket.
    moments = moments_at(asked.text) | {"door": None}
    stage = await Stage.open(
        browser, size.removeprefix("TV "), tv=tv, text=asked.text, language=asked.language
    )
    for name, moment in moments.items():
        if any(word in name for word in asked.words) and (not tv or (moment and moment.tv)):
            await (stage.draw(moment, tv=tv) if moment else stage.tell(DOOR))
            paths.append(asked.out / f"{size} {name}.png")
            await stage.page.screenshot(path=paths[-1])
            print(paths[-1], *await stage.layout_faults(), *stage.errors, sep="\n  ", flush=True)
            stage.errors.clear()
    await stage.page.context.close()
    return paths


def contact_sheet(paths: list[Path]) -> Image.Image:
    placed, x, y, foot = [], 0, 0, 0
    for picture in map(Image.open, paths):
        if x + picture.width > SHEET_WIDTH:
            x, y = 0, foot + SHEET_GAP
        placed.append((picture, (x, y)))
        x, foot = x + picture.width + SHEET_GAP, max(foot, y + picture.height)
    sheet = Image.new("RGB", (SHEET_WIDTH, foot), "white")
    for picture, corner in placed:
        sheet.paste(picture, corner)
    return sheet


async def for_the_docs(browser: Browser) -> None:
    moments = on_the_tv()
    for name, moment in {"phone": moments["tv"], **moments}.items():
        tv = name != "phone"
        size, scale = ("1920x1080", 2 / 3) if tv else ("390x844", 1.5)
        stage = await Stage.open(browser, size, tv=tv, device_scale_factor=scale)
        if tv:
            await stage.page.keyboard.press("x")  # A TV asks for a key until it may make a sound.
        await stage.draw(moment, tv=tv)
        await stage.page.screenshot(path=IMAGES / f"{name}.png")
        await stage.page.context.close()


async def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "words", nargs="*", default=[""], help="only the pages with one of these in their name"
    )
    parser.add_argument("--size", action="append", choices=ALL_SIZES)
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir()) / "lanrace-pictures")
    parser.add_argument("--text", type=int, default=100, help="the text size, in per cent")
    parser.add_argument("--language", default="en")
    parser.add_argument("--sheet", type=Path, help="also put the pictures side by side in this file")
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
        with installed(asked.language):
            paths = [
                path for size in asked.size or ALL_SIZES for path in await every_page(browser, size, asked)
            ]
    if asked.sheet and paths:
        contact_sheet(paths).save(asked.sheet)


if __name__ == "__main__":
    asyncio.run(main())
