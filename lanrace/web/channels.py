"""The two ways that messages travel between a page and the server: a WebSocket, or plain HTTP requests.

Either is sealed if the other end offered a key, as the page always does. Without one it carries plain JSON.
A sealed socket has binary frames, and the laptop's first is its key. A sealed polling channel is opened with
the answer `{"channel": name, "key": base64}`, and the bodies of its requests are sealed messages.
"""

import asyncio
from contextlib import suppress
from typing import Protocol

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from lanrace.web import limits
from lanrace.web.seal import Seal

_NOT_FROM_THE_PAGE = "That was not sealed for this channel."


class Channel(Protocol):
    async def receive(self) -> bytes | None:
        """The page's next message, or None if it has gone or sent what is no message."""

    async def send(self, message: bytes) -> None:
        """Waits while the page is behind. Raises `ConnectionError` if it has gone."""

    async def close(self, code: int) -> None: ...


class SocketChannel:
    def __init__(self, socket: web.WebSocketResponse, seal: Seal | None) -> None:
        self._socket, self._seal = socket, seal

    async def receive(self) -> bytes | None:
        frame = await self._socket.receive()
        if frame.type is not (WSMsgType.BINARY if self._seal else WSMsgType.TEXT):
            return None
        message = self._seal.requests.unseal(frame.data) if self._seal else str.encode(frame.data)
        if message and len(message) > limits.MAX_MESSAGE_BYTES:
            await self.close(WSCloseCode.MESSAGE_TOO_BIG)
            return None
        return message

    async def send(self, message: bytes) -> None:
        if self._seal:
            await self._socket.send_bytes(self._seal.replies.seal(message))
        else:
            await self._socket.send_str(message.decode())

    async def close(self, code: int) -> None:
        await self._socket.close(code=code)


class PolledChannel:
    """The page posts its messages one at a time, and always has a request waiting for the replies.

    Nothing is acknowledged: a page whose request fails opens a new channel, and is sent a whole screen.
    Anyone on the Wi-Fi sees a channel's name, so a sealed one is moved only by requests under its seal.
    """

    def __init__(self, seal: Seal | None) -> None:
        self._seal = seal
        self._requests: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._replies: list[bytes | msgspec.Raw] = []
        self._news = asyncio.Event()
        self._collected = asyncio.Event()
        self._close_code = 0
        self._gone = False
        self._silence = asyncio.get_running_loop().call_later(limits.SILENCE_S, self._give_up)

    def post(self, body: bytes) -> None:
        message = self._seal.requests.unseal(body) if self._seal else body
        if message is None:
            raise web.HTTPForbidden(text=_NOT_FROM_THE_PAGE)
        if len(message) > limits.MAX_MESSAGE_BYTES:
            raise web.HTTPRequestEntityTooLarge(limits.MAX_MESSAGE_BYTES, len(body))
        if self._requests.qsize() >= limits.MESSAGE_BURST:
            self._give_up()
        else:
            self._requests.put_nowait(message)

    async def collect(self, proof: bytes) -> bytes:
        """`{"replies": [...], "closed": code or 0}`, as soon as there is news or after a short wait.

        A sealed reply is a string of base64.
        """
        if self._seal and self._seal.collects.unseal(proof) is None:
            raise web.HTTPForbidden(text=_NOT_FROM_THE_PAGE)
        self._silence.cancel()
        self._silence = asyncio.get_running_loop().call_later(limits.SILENCE_S, self._give_up)
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.POLL_S):
                await self._news.wait()
        replies, self._replies = self._replies, []
        self._news.clear()
        self._collected.set()
        return msgspec.json.encode({"replies": replies, "closed": self._close_code})

    async def receive(self) -> bytes | None:
        return await self._requests.get()

    async def send(self, message: bytes) -> None:
        self._replies.append(self._seal.replies.seal(message) if self._seal else msgspec.Raw(message))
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
