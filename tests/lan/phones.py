"""Laptops with no seat of their own, and bare sockets in place of their guests' phones."""

import asyncio
import base64
import contextlib
import random
import sys

from lanrace.games.drawings import Stroke, write_drawing
from tests.lan.players import LIMIT_S, Player
from tests.web.novice import actions_of, pick
from tests.web.sockets import Page, asked
from tests.web.test_games import winning_car

WITHOUT_ANIMATION = [sys.executable, "-m", "tests.web.brisk"]
PRESS_GAP_S = 0.025
"""A laptop closes the socket of a phone that presses much faster than this."""
LINE = write_drawing([Stroke(((20, 20), (200, 200)))])
ENTERED = {"text": {"text": "Hello"}, "drawing": {"drawing": base64.b64encode(LINE).decode()}}


class Laptop(Player):
    """It takes no seat and has no screen."""

    async def serve(self, *arguments):
        self.process = self.run(*arguments, "--no-seat", "--name", self.name)
        self.url = (await asyncio.to_thread(self.wait_for, "table"))["url"]
        return self

    def kill(self):
        self.process.popen.kill()
        self.process.popen.wait()

    async def read(self, *arguments):
        """A command that has run to its end on this laptop's data folder."""
        process = self.run(*arguments)
        assert await asyncio.to_thread(process.exit_status) == 0, process
        return process


class Phone(Page):
    """It reads all the time, as a browser does, and answers every briefing."""

    def __init__(self, socket, number):
        super().__init__(socket)
        self.number = number
        self._replies = {}

    @property
    def now(self):
        return self.screens[-1]

    async def listen(self):
        with contextlib.suppress(TypeError, ConnectionError):  # The socket has closed.
            while True:
                reply = await self.receive()
                self._replies[reply["is"]] = reply
                del self.texts[:], self.screens[:-1]
                if reply["is"] == "welcome":
                    self.token = reply["token"]
                elif reply["is"] == "show" and (reply["screen"]["briefing"] or {}).get("can_ready"):
                    await self.send("ready")

    async def sees(self, wanted, most_s=60):
        await eventually(lambda: self.screens and wanted(self.now), [self], most_s)
        return self.now

    async def ask(self, do, **fields):
        self._replies.pop(do, None)
        await self.send(do, **fields)
        return await eventually(lambda: self._replies.get(do), [self])

    async def record(self, number):
        record, size = b"", 1
        while len(record) < size:
            reply = await self.ask("record", number=number, offset=len(record))
            record, size = record + base64.b64decode(reply["part"]), reply["size"]
        return record

    async def keep_playing(self):
        """Play as a novice does, until cancelled. Only the first seat can trace a maze, so it soon wins."""
        dice, pressed_on = random.Random(self.number), None
        while True:
            await asyncio.sleep(PRESS_GAP_S)
            if not asked(screen := self.now) or screen["result"]:
                continue
            playing, actions = screen["playing"], actions_of(screen)
            if playing["race"] is not None:
                right = winning_car(playing["scene"]["board"])
                offered = [action["id"] for action in actions if action["enabled"]]
                if cars := [car for car in offered if (car == right) == (playing["seat"] == 0)]:
                    car = cars[self.number % len(cars)]
                    await self.send("press", action=car, race=playing["race"], clock_ms=60_000)
                await asyncio.sleep(0.2)
            elif playing["pause"]:
                pressed_on = None
            elif (situation := (playing["question"], playing["scene"]["prompt"], actions)) != pressed_on:
                pressed_on = situation
                offered = {each["id"]: each for each in actions if each["enabled"] and not each["selected"]}
                if offered:
                    action = offered[pick(screen, dice) or dice.choice(list(offered))]
                    entered = ENTERED[action["input"]["is"]] if action["input"] else {}
                    await self.send("press", action=action["id"], question=playing["question"], **entered)

    def __repr__(self):
        screen = self.now if self.screens else {}
        playing, lobby = screen.get("playing") or {}, screen.get("lobby") or {}
        scene = playing.get("scene") or {}
        facts = (
            scene.get("title"),
            scene.get("prompt"),
            playing.get("pause"),
            (screen.get("result") or {}).get("verdict"),
            *(lobby.get(name) for name in ("cannot_start", "scores", "warnings")),
            [line["text"] for line in screen.get("log", ())[-3:]],
            self._replies.get("notice"),
        )
        return f"phone {self.number}: {facts}"


async def eventually(condition, phones=(), most_s=60):
    deadline_s = asyncio.get_running_loop().time() + most_s
    while not (found := condition()):
        assert asyncio.get_running_loop().time() < deadline_s, "\n".join(map(repr, phones))
        await asyncio.sleep(0.02)
    return found


def seats(screen):
    return [seat["name"] for seat in screen["playing"]["seats"]] if screen["playing"] else []


async def start(*phones):
    """Whichever of them is the organiser starts a game that they all play."""

    def organisers():
        return [
            each for each in phones if (lobby := each.now["lobby"])["yours"] and not lobby["cannot_start"]
        ]

    await (await eventually(organisers, phones))[0].send("start")
    return [
        await phone.sees(
            lambda screen: not screen["result"] and (screen["playing"] or {}).get("seat") is not None
        )
        for phone in phones
    ]


async def play_until(condition, phones):
    playing = [asyncio.create_task(phone.keep_playing()) for phone in phones]
    try:
        await eventually(lambda: any(task.done() for task in playing) or condition(), phones, LIMIT_S)
    finally:
        for task in playing:
            task.result() if task.done() else task.cancel()


async def play_out(*phones):
    """To a result that every one of them has seen checked."""
    await play_until(lambda: all((each.now["result"] or {}).get("ok") is not None for each in phones), phones)
    assert all(each.now["result"]["ok"] for each in phones), phones


async def play_a_game(*phones):
    await start(*phones)
    await play_out(*phones)
