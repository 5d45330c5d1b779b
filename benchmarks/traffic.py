"""How much each phone is sent in a race of twelve guests, and what one press costs their laptop."""

import asyncio
import json
import re
import time
from urllib.parse import urljoin

import aiohttp
import psutil

from benchmarks.lab import Row
from benchmarks.screens import Terminal
from tests.web.sockets import Page, SealedSocket, asked, play

GUESTS = 12
THINK_S = 0.3
"""Between one guest's taps, so that each tap is drawn by itself, as at a real table."""
PING_S = 0.7
MOST_MB = 0.5
PRESSES = 200
PRESS_GAP_S = 0.05
MOST_PRESS_MS = 3


async def _sit(session, url, name):
    page = Page(await SealedSocket.open(session, url, urljoin(url, "/").rstrip("/")))
    await page.send("hello", edits=True)
    await page.send("sit", name=name)
    return page


async def _guest(session, url, name):
    page = await _sit(session, url, name)

    async def ping():
        """As the page does, after a silence."""
        while True:
            if (silent_s := time.monotonic() - page.socket.heard_s) >= PING_S:
                await page.send("ping")
            await asyncio.sleep(PING_S - silent_s % PING_S)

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
    longest = lab.talker("benchmarks.long_race").until("totals")
    result = f"{longest['bytes'] / 1e6:.2f} MB in {longest['rounds']} rounds"
    yield Row(
        "the same on the longest track", f"under {MOST_MB} MB", result, longest["bytes"] < MOST_MB * 1e6
    )


async def _cpu_ms_a_press(url, laptop):
    async with aiohttp.ClientSession() as session:
        pages = [await _sit(session, url, f"Guest {n}") for n in range(GUESTS)]
        await asyncio.gather(*(page.get_ready() for page in pages))
        await asyncio.gather(*(page.screen(asked) for page in pages))
        before_s = sum(laptop.cpu_times()[:2])
        for number in range(PRESSES):
            await pages[number % GUESTS].send("press", action="card:0")
            await asyncio.sleep(PRESS_GAP_S)
        used_s = sum(laptop.cpu_times()[:2]) - before_s
        for page in pages:  # This fails if the presses did nothing.
            await page.screen(lambda screen: screen["playing"]["scene"]["board"]["own"]["hand"][0]["lifted"])
        return 1000 * used_s / PRESSES


async def _cpu_ms_with_a_terminal(terminal):
    terminal.shows("/tv/")
    url = re.search(r"http://[\d.:]+/(?!tv/)\S+", terminal.text)[0]
    pressing = asyncio.create_task(_cpu_ms_a_press(url, psutil.Process(terminal.process.pid)))
    while not pressing.done():
        await asyncio.to_thread(terminal.leave_for, 1)
    return pressing.result()


def _press_row(measure, ms):
    return Row(measure, f"at most {MOST_PRESS_MS} ms", f"{ms:.1f} ms, idling included", ms <= MOST_PRESS_MS)


def measure_press(lab):
    flags = "host", "--no-seat", "--players", GUESTS, "--timer", 300
    with Terminal(lab, *flags, columns=160, lines=45) as terminal, lab.lan[2].inside():
        drawing_ms = asyncio.run(_cpu_ms_with_a_terminal(terminal))
    host = lab.talker("lanrace", *flags, "--json")
    url = host.until("table")["url"]
    with lab.lan[2].inside():
        ms = asyncio.run(_cpu_ms_a_press(url, psutil.Process(host.process.pid)))
    yield _press_row("a laptop's CPU for one card lifted, with twelve phones", ms)
    yield _press_row("the same while its terminal shows the race", drawing_ms)
