"""The two ways that messages travel between a page and the server: a WebSocket, or plain HTTP requests."""

import asyncio
from contextlib import suppress
from typing import Protocol

from aiohttp import WSCloseCode, WSMsgType, web

from lanrace.web import limits


class Channel(Protocol):
    async def receive(self) -> str | None:
        """The page's next message, or None if it has gone or sent what is no text."""

    async def send(self, text: str) -> None:
        """Waits while the page is behind. Raises `ConnectionError` if it has gone."""

    async def close(self, code: int) -> None: ...


class SocketChannel:
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket = socket

    async def receive(self) -> str | None:
        message = await self._socket.receive()
        if message.type is not WSMsgType.TEXT:
            return None
        text: str = message.data
        if len(text.encode()) > limits.MAX_MESSAGE_BYTES:
            await self.close(WSCloseCode.MESSAGE_TOO_BIG)
            return None
        return text

    async def send(self, text: str) -> None:
        await self._socket.send_str(text)

    async def close(self, code: int) -> None:
        await self._socket.close(code=code)


class PolledChannel:
    """The page posts its messages one at a time, and always has a request waiting for the replies.

    Nothing is acknowledged: a page whose request fails opens a new channel, and is sent a whole screen.
    """

    def __init__(self) -> None:
        self._requests: asyncio.Queue[str | None] = asyncio.Queue()
        self._replies: list[str] = []
        self._news = asyncio.Event()
        self._collected = asyncio.Event()
        self._close_code = 0
        self._gone = False
        self._silence = asyncio.get_running_loop().call_later(limits.SILENCE_S, self._give_up)

    def post(self, text: str) -> None:
        if self._requests.qsize() >= limits.MESSAGE_BURST:
            self._give_up()
        else:
            self._requests.put_nowait(text)

    async def collect(self) -> str:
        """`{"replies": [...], "closed": code or 0}`, as soon as there is news or after a short wait."""
        self._silence.cancel()
        self._silence = asyncio.get_running_loop().call_later(limits.SILENCE_S, self._give_up)
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.POLL_S):
                await self._news.wait()
        replies, self._replies = self._replies, []
        self._news.clear()
        self._collected.set()
        return f'{{"replies":[{",".join(replies)}],"closed":{self._close_code:d}}}'

    async def receive(self) -> str | None:
        return await self._requests.get()

    async def send(self, text: str) -> None:
        self._replies.append(text)
        await self._hand_over()

    async def close(self, code: int) -> None:
        self._close_code = code
        await self._hand_over()

    async def _hand_over(self) -> None:
        if not self._gone:
            self._collected.clear()
            self._news.set()
            await self._collected.wait()
        if self._gone:
            raise ConnectionResetError

    def _give_up(self) -> None:
        if not self._gone:
            self._gone = True
            self._requests.put_nowait(None)
            self._collected.set()
