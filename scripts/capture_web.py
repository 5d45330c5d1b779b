"""Take pictures of the phone and TV pages while a real table plays a game in Chromium.

    unshare --net python -m scripts.capture_web carts --out pictures --set workshop=on --bots 3
    unshare --net python -m scripts.capture_web --docs

It needs Linux, root, iproute2 and Chromium, and runs only in a network namespace that holds nothing else.
Each moment becomes one sheet: upright, sideways and TV. Layout faults and page errors are printed.
"""

import argparse
import asyncio
import base64
import shutil
import socket
import subprocess
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from lanrace.games import REGISTRY
from lanrace.store import Home
from lanrace.table.api.settings import Network, Player, Setup
from lanrace.table.connect import opening
from lanrace.web import serve
from tests.web.phone import CHROMIUM_FLAGS, SIDEWAYS, TV, UPRIGHT, Phone

ADDRESS = "192.168.77.20"
IMAGES = Path(__file__).parent.parent / "docs" / "images"
SETTLE_S = 0.7
SHEET = """<body style="margin: 0; background: #888">
<img src="{upright}" width=360 style="float: left; margin: 0 8px 250px 0">
<img src="{sideways}" width=640 style="display: block; margin-bottom: 8px">
<img src="{tv}" width=960>"""


class Camera:
    def __init__(self, browser: Browser, phone: Phone, tv: Phone, folder: Path) -> None:
        self.browser, self.phone, self.tv, self.folder = browser, phone, tv, folder
        self.count = 0

    async def sheet(self, name: str) -> None:
        self.count += 1
        upright = await self._picture(self.phone, name)
        await self.phone.page.set_viewport_size(SIDEWAYS)
        sideways = await self._picture(self.phone, f"{name}, sideways")
        await self.phone.page.set_viewport_size(UPRIGHT)
        tv = await self._picture(self.tv, f"{name}, TV")
        page = await self.browser.new_page(viewport={"width": 1330, "height": 910})
        await page.set_content(SHEET.format(upright=upright, sideways=sideways, tv=tv))
        await page.screenshot(path=(path := self.folder / f"{self.count:02}-{name}.png"))
        await page.close()
        print(path, flush=True)

    async def _picture(self, screen: Phone, name: str) -> str:
        await asyncio.sleep(SETTLE_S)
        for fault in await screen.layout_faults() + screen.errors:
            print(f"  {name}: {fault}")
        screen.errors.clear()
        return "data:image/png;base64," + base64.b64encode(await screen.page.screenshot()).decode()


def moment(phone: Phone) -> str:
    """A name that differs between screens of different kinds."""
    kinds = {a["id"].split(":")[0] + "+" * a["selected"] for a in phone.actions if a["enabled"]}
    board = phone.board
    return "_".join([str(board.get("step") or board.get("phase") or "game"), *sorted(kinds)])[:60]


async def picture_a_game(camera: Camera, most: int, skip: int) -> None:
    phone = camera.phone
    seen: Counter[str] = Counter()
    last, taken = "", 0
    while not phone.result and taken < most:
        screen, name = phone.screen, moment(phone)
        seen[name] += name != last
        if name != last and seen[name] == skip + 1:
            await camera.sheet(name)
            taken += 1
        last = name
        if action := phone.pick():
            await phone.tap(action)
        else:
            await phone.until(lambda screen=screen: phone.screen is not screen)


async def picture_the_sheets(camera: Camera) -> None:
    for switch in await camera.phone.page.locator(".board button[aria-pressed]:not([data-action])").all():
        await switch.tap()
        await camera.sheet((await switch.inner_text()).strip().lower())
        await switch.tap()
    for label in ("Rules", "Log", "Menu"):
        await camera.phone.page.get_by_role("button", name=label).tap()
        await camera.sheet(label.lower())
        await camera.phone.tap_button("Pause the table" if label == "Menu" else "Close")
    await camera.sheet("paused")
    await camera.phone.tap_button("Carry on")


async def picture_for_the_docs(phone: Phone, tv: Phone) -> None:
    def planned() -> bool:
        board = phone.board
        return bool(
            board["round"] >= 3 and board["step"] == "plan" and (board["chalk"] or {}).get("complete")
        )

    while not planned():
        await phone.tap(await phone.next_action())
    await asyncio.sleep(2 * SETTLE_S)
    await phone.page.screenshot(path=IMAGES / "phone.png")
    await tv.page.screenshot(path=IMAGES / "tv.png")


async def capture(asked: argparse.Namespace, stack: AsyncExitStack) -> None:
    home = stack.enter_context(Home(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
    values = dict(setting.split("=", 1) for setting in asked.set)
    setup = Setup(asked.game, values, {"bot": asked.bots}, timer_s=120)
    table = await opening.host(
        home, Player("Laptop", seated=not asked.no_seat), setup, Network(interface=ADDRESS, discovery=False)
    )
    phones = await serve(table, ADDRESS)
    stack.push_async_callback(phones.close)
    stack.push_async_callback(table.close)
    playwright = await stack.enter_async_context(async_playwright())
    browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
    invitation = phones.invitations[0]
    phone = await Phone.open(browser, invitation.url, device_scale_factor=2 if asked.docs else 1)
    tv = await Phone.open(
        browser, invitation.tv_url, TV, touch=False, device_scale_factor=2 / 3 if asked.docs else 1
    )
    camera = Camera(browser, phone, tv, asked.out)
    if asked.pages:
        await camera.sheet("door")
    await phone.sit(asked.name, guided=asked.guided)
    if asked.pages:
        await phone.tap_button("Hurry up!")
        await camera.sheet("lobby")
    table.start()
    await phone.until(lambda: phone.playing)
    table.local.rest()
    if asked.docs:
        await picture_for_the_docs(phone, tv)
        return
    await picture_a_game(camera, asked.most, asked.skip)
    if asked.pages:
        if not phone.result:
            await picture_the_sheets(camera)
        await phone.play_to_the_end()
        await phone.until(lambda: phone.result["ok"] is not None)
        await camera.sheet("result")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", nargs="?", choices=REGISTRY, default="carts")
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir()) / "lanrace-pictures")
    parser.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE")
    parser.add_argument("--bots", type=int, default=2)
    parser.add_argument("--name", default="Phone")
    parser.add_argument("--guided", action="store_true")
    parser.add_argument("--no-seat", action="store_true", help="let the phone run the lobby")
    parser.add_argument("--most", type=int, default=6, help="how many moments of the game to take")
    parser.add_argument("--skip", type=int, default=0, help="let each kind of moment pass this often first")
    parser.add_argument("--pages", action="store_true", help="also the door, lobby, sheets and result")
    parser.add_argument("--docs", action="store_true", help="make docs/images/phone.png and tv.png instead")
    asked = parser.parse_args()
    return parser.parse_args(["--docs", "--no-seat", "--bots", "5"]) if asked.docs else asked


async def main() -> None:
    asked = read_arguments()
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        raise SystemExit("Run this under `unshare --net`, so that its table is on no real network.")
    for command in ("link set lo up", f"address add {ADDRESS}/24 dev lo"):
        subprocess.run(["ip", *command.split()], check=True)
    asked.out.mkdir(parents=True, exist_ok=True)
    async with AsyncExitStack() as stack:
        await capture(asked, stack)


if __name__ == "__main__":
    asyncio.run(main())
