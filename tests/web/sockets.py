"""A laptop on loopback, and bare sockets in place of its guests' browsers."""

import asyncio
import base64
import json
import os
import random
import re
import time
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiohttp
from nacl.bindings import crypto_scalarmult_base

from lanrace.table.api.settings import Network
from lanrace.web import serve
from lanrace.web.seal import KEY_BYTES, Seal
from tests.web.novice import actions_of, pick

LOOPBACK = Network(port=0, interface="127.0.0.1", discovery=False)
PATIENCE_S = 60


class Laptop:
    def __init__(self, table, phones, session):
        self.table, self.phones, self.session = table, phones, session
        self.url, self.tv_url = phones.invitations[0].url, phones.invitations[0].tv_url
        self.origin = f"http://{urlsplit(self.url).netloc}"

    async def get(self, url, **headers):
        async with self.session.get(url, headers=headers) as response:
            await response.read()
            return response

    async def connect(self, token="", url=None, polled=False, sealed=False, **hello):
        url = url or self.url
        if sealed:
            page = Page(await (SealedPolled if polled else SealedSocket).open(self.session, url, self.origin))
        elif polled:
            page = Page(await Polled.open(self.session, url, self.origin))
        else:
            page = Page(await self.session.ws_connect(f"{url}/socket", origin=self.origin))
        await page.send("hello", token=token, **hello)
        return page

    async def seat(self, name, **how):
        page = await self.connect(**how)
        await page.send("sit", name=name)
        page.token = (await page.reply("welcome"))["token"]
        return page

    async def start(self, *pages):
        self.table.start()
        for page in pages:
            await page.send("ready")

    def people(self):
        return {person.name: person for person in self.table.local.screen().lobby.people}


class Polled:
    """Plain HTTP requests, with the methods of a socket."""

    def __init__(self, session, url, origin):
        self.session, self.url, self.origin = session, url, origin
        self.close_code = None
        self._replies = []

    @classmethod
    async def open(cls, session, url, origin):
        channel = cls(session, f"{url}/poll", origin)
        channel.url += "/" + (await channel.post())["channel"]
        return channel

    async def post(self, path="", body=""):
        headers = {"Origin": self.origin} if self.origin else {}
        async with self.session.post(self.url + path, data=body, headers=headers) as response:
            response.raise_for_status()
            return await response.json()

    async def send_str(self, text):
        await self.post(body=text)

    async def collect(self):
        return await self.post("/replies")

    async def receive_str(self):
        while not self._replies:
            if self.close_code:
                raise EOFError
            news = await self.collect()
            self._replies, self.close_code = news["replies"], news["closed"]
        return json.dumps(self._replies.pop(0), separators=(",", ":"))


def offer():
    """A secret key, and the query that offers its public key."""
    secret = os.urandom(KEY_BYTES)
    return secret, f"?seal={crypto_scalarmult_base(secret).hex()}"


class SealedPolled(Polled):
    @classmethod
    async def open(cls, session, url, origin):
        channel, (secret, query) = cls(session, f"{url}/poll", origin), offer()
        opened = await channel.post(query)
        channel.url += "/" + opened["channel"]
        channel.seal = Seal(secret, base64.b64decode(opened["key"]))
        return channel

    async def send_str(self, text):
        await self.post(body=self.seal.requests.seal(text.encode()))

    async def collect(self):
        self.last_proof = self.seal.collects.seal(b"")
        news = await self.post("/replies", self.last_proof)
        opened = (self.seal.replies.unseal(base64.b64decode(each)) for each in news["replies"])
        return news | {"replies": [json.loads(each) for each in opened]}


class SealedSocket:
    def __init__(self, socket, seal):
        self.socket, self.seal = socket, seal
        self.received_bytes = 0
        self.heard_s = time.monotonic()

    @classmethod
    async def open(cls, session, url, origin):
        secret, query = offer()
        socket = await session.ws_connect(f"{url}/socket{query}", origin=origin)
        return cls(socket, Seal(secret, await socket.receive_bytes()))

    async def send_str(self, text):
        await self.socket.send_bytes(self.seal.requests.seal(text.encode()))

    async def receive_str(self):
        self.received_bytes += len(sealed := await self.socket.receive_bytes())
        self.heard_s = time.monotonic()
        return self.seal.replies.unseal(sealed).decode()


def changed(old, change):
    """What a program does with a change."""
    if isinstance(change, list):
        return change[0]
    if isinstance(old, dict):
        return old | {name: changed(old[name], inner) for name, inner in change.items()}
    kept = old[change.get("drop", 0) :]
    length = change.get("length", len(kept))
    kept += [None] * length
    return [changed(kept[n], change[str(n)]) if str(n) in change else kept[n] for n in range(length)]


def edited(screen, edit, slots):
    """What `static/edits.js` does."""
    tokens, values = re.findall(r"[<|@=#]?\d+|[A-Z]*[a-z]|.", edit[0])[::-1], iter(edit[1:])

    def number_after(mark):
        return int(tokens.pop()[1:]) if tokens and tokens[-1][0] == mark else None

    def places():
        while tokens and (token := tokens.pop()) != ")":
            yield sum((int(letter, 36) - 10) * 26**power for power, letter in enumerate(token[::-1]))

    def value(field, old):
        if (slot := number_after("=")) is not None:
            slots[field, slot] = value(field, old)
            return slots[field, slot]
        if (slot := number_after("#")) is not None:
            return slots[field, slot]
        if (token := tokens.pop()) == "$":
            return next(values)
        if token == "^":
            return old + 1
        if token != "(":
            signs = {"+": True, "-": False, "_": None, "~": "", "*": []}
            return int(token) if token.isdigit() else signs[token]
        if isinstance(old, dict):
            names = map(sorted(old).__getitem__, places())
            return old | {name: value(f"{field}.{name}", old[name]) for name in names}
        items = old[number_after("<") :][: number_after("|")]
        for place in places():
            moved = number_after("@")
            start = [None, *items[: place + 1]][-1] if moved is None else old[moved]
            items[place : place + 1] = [value(field, start)]
        return items

    return value("", screen)


def whole(reply, screen, slots):
    if isinstance(reply, list):
        return {"is": "show", "screen": edited(screen, reply, slots)}
    return {"is": "show", "screen": changed(screen, reply["change"])} if reply["is"] == "change" else reply


class Page:
    def __init__(self, socket):
        self.socket = socket
        self.texts = []
        """Every message, as it was sent."""
        self.screens = []
        self._slots = {}

    async def receive(self):
        self.texts.append(text := await self.socket.receive_str())
        reply = whole(json.loads(text), self.screens and self.screens[-1], self._slots)
        if reply["is"] == "show":
            self.screens.append(reply["screen"])
        return reply

    async def send(self, do, **fields):
        await self.socket.send_str(json.dumps({"do": do, **fields}))

    async def until(self, wanted):
        async with asyncio.timeout(PATIENCE_S):
            while not wanted(reply := await self.receive()):
                pass
        return reply

    async def reply(self, kind, wanted=lambda _: True):
        return await self.until(lambda reply: reply["is"] == kind and wanted(reply))

    async def screen(self, wanted=lambda _: True):
        return (await self.reply("show", lambda reply: wanted(reply["screen"])))["screen"]

    async def get_ready(self):
        await self.screen(lambda screen: screen["briefing"])
        await self.send("ready")

    async def refusal(self, do, **fields):
        await self.send(do, **fields)
        return (await self.reply("notice"))["text"]

    async def closed(self):
        async with asyncio.timeout(PATIENCE_S):
            self.last = [json.loads(message.data) async for message in self.socket]
        return self.socket.close_code


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.01)


def asked(screen):
    return screen["playing"] and screen["playing"]["question"] is not None


async def play(page, think_s=0):
    """To the checked result, which it returns."""
    dice, pressed_on, presses = random.Random(1), None, set()

    async def press(action):
        await asyncio.sleep(think_s)
        await page.send("press", action=action)

    while not ((screen := await page.screen())["result"] and screen["result"]["ok"] is not None):
        if screen["briefing"] and screen["briefing"]["can_ready"]:
            await page.send("ready")
        situation = screen["playing"] and (
            screen["playing"]["scene"]["title"],
            actions_of(screen),
            screen["playing"]["question"],
        )
        if situation != pressed_on and (action := pick(screen, dice)):
            presses.add(asyncio.create_task(press(action)))
        pressed_on = situation
    await asyncio.gather(*presses)
    return screen["result"]


@asynccontextmanager
async def serving(table, port=0):
    phones = await serve(table, "127.0.0.1", port)
    try:
        async with aiohttp.ClientSession() as session:
            yield Laptop(table, phones, session)
    finally:
        await table.close()
        await phones.close()
