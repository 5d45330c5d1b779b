"""How much each phone is sent in a race of twelve guests, played at the real pace."""

import asyncio
import json
from urllib.parse import urljoin

import aiohttp

from benchmarks.lab import Row
from tests.web.sockets import Page, SealedSocket, play

GUESTS = 12
THINK_S = 0.3
"""Between one guest's taps, so that each tap is drawn by itself, as at a real table."""
PING_S = 0.7
MOST_MB = 0.5


async def _guest(session, url, name):
    page = Page(await SealedSocket.open(session, url, urljoin(url, "/").rstrip("/")))
    await page.send("hello", speaks=2)
    await page.send("sit", name=name)

    async def ping():
        while True:
            await asyncio.sleep(PING_S)
            await page.send("ping")

    pinging = asyncio.create_task(ping())
    await play(page, THINK_S)
    pinging.cancel()
    whole = (json.dumps(screen, separators=(",", ":"), ensure_ascii=False) for screen in page.screens)
    return page.socket.received_bytes / 1e6, sum(len(text.encode()) for text in whole) / 1e6


async def _race(url):
    async with aiohttp.ClientSession() as session:
        return await asyncio.gather(*(_guest(session, url, f"Guest {n}") for n in range(GUESTS)))


def measure_traffic(lab):
    host = lab.talker("lanrace", "host", "--no-seat", "--players", GUESTS, "--json")
    url = host.until("table")["url"]
    with lab.lan[2].inside():
        sent_mb, whole_mb = max(asyncio.run(_race(url)))
    result = f"{sent_mb:.2f} MB ({whole_mb:.1f} MB as whole screens)"
    yield Row(
        "most sent to one phone in a twelve-guest race", f"under {MOST_MB} MB", result, sent_mb < MOST_MB
    )
