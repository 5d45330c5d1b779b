"""A guest's phone on another host, for a table that is a real process."""

import re
from contextlib import asynccontextmanager
from urllib.parse import urljoin

import aiohttp

from tests.web.sockets import Page, asked


@asynccontextmanager
async def phone(host, url, language=""):
    """Loads the page with its scripts and styles, and gives the page's socket."""
    url, _, token = url.partition("#")
    with host.inside():
        async with aiohttp.ClientSession(raise_for_status=True) as session:
            html = await (await session.get(url)).text()
            linked = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', html)
            assert linked, html
            for path in linked:
                assert await (await session.get(urljoin(url, path))).read()
            page = Page(await session.ws_connect(f"{url}/socket", origin=urljoin(url, "/").rstrip("/")))
            await page.send("hello", token=token, language=language)
            yield page


async def lift_a_card(page):
    """Sit down at a cart race, wait for a hand, and see a press take effect."""
    await page.send("sit", name="Phoebe")
    await page.get_ready()
    actions = (await page.screen(asked))["playing"]["scene"]["actions"]
    card = next(each["id"] for each in actions if each["id"].startswith("card:") and each["enabled"])
    await page.send("press", action=card)
    await page.screen(
        lambda screen: any(
            each["id"] == card and each["selected"] for each in screen["playing"]["scene"]["actions"]
        )
    )
