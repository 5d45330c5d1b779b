"""People who come and go over an evening, with real processes and phones' sockets."""

import asyncio
import contextlib
import sys
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.lan.players import Player
from tests.web.sockets import Page, asked

pytestmark = pytest.mark.slow

MAZES = ("throttle", "--timer", 0, "--bots", 1, "--level", "hard")
WITHOUT_ANIMATION = [sys.executable, "-m", "tests.web.brisk"]


class Laptop(Player):
    """It takes no seat and has no screen."""

    async def serve(self, *arguments):
        self.process = self.run(*arguments, "--no-seat", "--name", self.name)
        self.url = (await asyncio.to_thread(self.wait_for, "table"))["url"]
        return self

    def kill(self):
        self.process.popen.kill()
        self.process.popen.wait()


class Phone(Page):
    """It reads all the time, as a browser does, and answers every briefing."""

    async def listen(self):
        with contextlib.suppress(TypeError):  # The socket has closed.
            while True:
                if (reply := await self.receive())["is"] == "welcome":
                    self.token = reply["token"]
                elif reply["is"] == "show" and (reply["screen"]["briefing"] or {}).get("can_ready"):
                    await self.send("ready")

    async def sees(self, wanted, most_s=60):
        async with asyncio.timeout(most_s):
            while not (self.screens and wanted(self.screens[-1])):
                await asyncio.sleep(0.02)
        return self.screens[-1]


@pytest.fixture
def laptops(lan, tmp_path):
    return [Laptop(name, lan[n], tmp_path, WITHOUT_ANIMATION) for n, name in enumerate(("One", "Two"), 1)]


@pytest.fixture
async def phone(lan):
    async def connect(laptop, name=None, token=""):
        origin = f"http://{urlsplit(laptop.url).netloc}"
        page = Phone(await session.ws_connect(f"{laptop.url}/socket", origin=origin))
        listening.append(asyncio.create_task(page.listen()))
        await page.send("hello", token=token)
        if name:
            await page.send("sit", name=name)
        await page.sees(lambda screen: any(person["you"] for person in screen["lobby"]["people"]))
        return page

    listening = []
    with lan[3].inside():
        async with aiohttp.ClientSession() as session:
            yield connect
            for task in listening:
                task.cancel()


def seats(screen):
    return [seat["name"] for seat in screen["playing"]["seats"]] if screen["playing"] else []


async def start(organiser, *others):
    await organiser.sees(lambda screen: screen["lobby"]["yours"] and not screen["lobby"]["cannot_start"])
    await organiser.send("start")
    return [
        await page.sees(lambda screen: asked(screen) and not screen["result"])
        for page in (organiser, *others)
    ]


async def play_mazes(*pages):
    """Each grabs a car of their own in every round."""
    await start(*pages)
    async with asyncio.timeout(120):
        while not all(page.screens[-1]["result"] for page in pages):
            for number, page in enumerate(pages):
                if asked(page.screens[-1]) and not page.screens[-1]["result"]:
                    actions = [a for a in page.screens[-1]["playing"]["scene"]["actions"] if a["enabled"]]
                    await page.send("press", action=actions[number % len(actions)]["id"], clock_ms=60_000)
            await asyncio.sleep(0.2)
    return (await pages[0].sees(lambda screen: screen["result"]["ok"] and screen["lobby"]["scores"]))["lobby"]


async def test_the_only_laptop_is_killed_between_games_and_then_in_a_pause(laptops, phone):
    laptop = laptops[0]
    squatter = await Laptop("Squatter", laptop.host, laptop.folder.parent).serve("host", "--no-discovery")
    link = (await laptop.serve("host", *MAZES)).url
    ann, ben = await phone(laptop, "Ann"), await phone(laptop, "Ben")
    before = await play_mazes(ann, ben)
    assert all(score["points"] for score in before["scores"])
    squatter.kill()  # The usual port is free again, and is not the one to come back to.
    laptop.kill()
    assert (await laptop.serve("resume")).url == link
    ann, ben = await phone(laptop, token=ann.token), await phone(laptop, token=ben.token)
    after = (await ann.sees(lambda screen: all(p["present"] for p in screen["lobby"]["people"])))["lobby"]
    assert [after[name] for name in ("table", "addresses", "people", "scores")] == [
        before[name] for name in ("table", "addresses", "people", "scores")
    ]

    await ann.send("pick", game="carts")
    await ann.send("timer", timer_s=30)
    await start(ann, ben)
    await ben.send("pause", on=True)
    await ann.sees(lambda screen: screen["playing"]["pause"])
    laptop.kill()
    assert (await laptop.serve("resume")).url == link
    ann = await phone(laptop, token=ann.token)
    paused = (await ann.sees(asked))["playing"]
    assert (paused["pause"], paused["timer_ms"]) == ("Ben paused the table.", None)
    await ann.send("pause", on=False)
    await ann.sees(lambda screen: screen["playing"]["timer_ms"] and not screen["playing"]["pause"])


async def test_a_pause_outlasts_nobody_and_those_who_queue_play_when_the_players_leave(laptops, phone):
    laptop = await laptops[0].serve("host", "carts", "--timer", 0)
    ann, ben = await phone(laptop, "Ann"), await phone(laptop, "Ben")
    await start(ann, ben)
    cat, dan = await phone(laptop, "Cat"), await phone(laptop, "Dan")
    await ben.send("pause", on=True)
    await cat.sees(lambda screen: screen["playing"]["pause"] and not screen["playing"]["can_unpause"])
    await ben.socket.close()
    await cat.sees(lambda screen: screen["playing"]["can_unpause"], 30)
    await cat.send("pause", on=False)
    await ann.sees(lambda screen: not screen["playing"]["pause"])

    ben = await phone(laptop, token=ben.token)
    await ben.send("pause", on=True)
    await cat.sees(lambda screen: screen["playing"]["pause"])
    await ben.send("leave")
    await cat.sees(lambda screen: not screen["playing"]["pause"], 30)
    await ann.send("leave")
    assert seats((await start(cat, dan))[0]) == ["Cat", "Dan"]


async def test_a_closed_phone_is_left_out_and_the_role_moves_to_another_laptops_guest(laptops, phone):
    one = await laptops[0].serve("host", *MAZES)
    two = await laptops[1].serve("join")
    ann = await phone(one, "Ann")
    earned = (await play_mazes(ann))["scores"]
    ben = await phone(two, "Ben")
    await ben.sees(lambda screen: screen["lobby"]["organiser"] == "Ann" and not screen["lobby"]["yours"])
    await ann.socket.close()
    await ben.sees(lambda screen: screen["lobby"]["organiser"] == "Ben", 30)
    assert seats((await start(ben))[0]) == ["Ben", "Sprocket"]
    ann = await phone(one, token=ann.token)
    lobby = (await ann.sees(lambda screen: screen["lobby"]["organiser"] == "Ben"))["lobby"]
    assert [person["name"] for person in lobby["people"] if person["you"]] == ["Ann"]
    assert earned[0] in lobby["scores"] and earned[0]["points"]
