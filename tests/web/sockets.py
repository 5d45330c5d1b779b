"""A laptop on loopback, and bare sockets in place of its guests' browsers."""

import asyncio
import json
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiohttp

from lanrace.table.api.settings import Network
from lanrace.web import serve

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

    async def connect(self, token="", url=None):
        page = Page(await self.session.ws_connect(f"{url or self.url}/socket", origin=self.origin))
        await page.send("hello", token=token)
        return page

    async def seat(self, name):
        page = await self.connect()
        await page.send("sit", name=name)
        page.token = (await page.reply("welcome"))["token"]
        return page

    def people(self):
        return {person.name: person for person in self.table.local.screen().lobby.people}


class Page:
    def __init__(self, socket):
        self.socket = socket

    async def send(self, do, **fields):
        await self.socket.send_json({"do": do, **fields})

    async def reply(self, kind, wanted=lambda _: True):
        async with asyncio.timeout(PATIENCE_S):
            while (reply := await self.socket.receive_json())["is"] != kind or not wanted(reply):
                pass
        return reply

    async def screen(self, wanted=lambda _: True):
        return (await self.reply("show", lambda reply: wanted(reply["screen"])))["screen"]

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
    return screen["playing"] and any(action["enabled"] for action in screen["playing"]["scene"]["actions"])


@asynccontextmanager
async def serving(table, port=0):
    phones = await serve(table, "127.0.0.1", port)
    try:
        async with aiohttp.ClientSession() as session:
            yield Laptop(table, phones, session)
    finally:
        await table.close()
        await phones.close()
