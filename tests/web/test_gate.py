"""Connections that stall are cut, so that they cannot use up their address's share."""

import asyncio
import socket
from urllib.parse import urlsplit

import aiohttp
import pytest

from lanrace.web import limits
from tests.web.sockets import PATIENCE_S

UPGRADE = (
    "GET {path}/socket HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nUpgrade: websocket\r\n"
    "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
SCRIPT = "GET /static/main.js HTTP/1.1\r\nHost: {host}\r\n\r\n"


def frame(text):
    """A short text frame, masked with zeros."""
    return bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text.encode()


async def is_served(laptop):
    try:
        async with aiohttp.ClientSession() as session, session.get(laptop.url) as response:
            return response.status == 200
    except aiohttp.ClientConnectionError:
        return False


@pytest.mark.parametrize(
    ("request_text", "frames"),
    [
        pytest.param("", [], id="says nothing"),
        pytest.param(SCRIPT[:20], [], id="sends half a request"),
        pytest.param(SCRIPT * 900, [], id="reads no files"),
        pytest.param(
            UPGRADE,
            ['{"do":"hello"}', '{"do":"sit","name":"A"}', *['{"do":"help"}'] * 390],
            id="reads no replies",
        ),
    ],
)
async def test_a_connection_that_stalls_gives_up_its_place(laptop, monkeypatch, request_text, frames):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_PER_ADDRESS", 1)
    monkeypatch.setattr(limits, "STALL_S", 0.2)
    url, loop = urlsplit(laptop.url), asyncio.get_running_loop()
    laptop.phones._listeners[0].sockets[0].setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.setblocking(False)
        await loop.sock_connect(stalled, (url.hostname, url.port))
        await loop.sock_sendall(stalled, request_text.format(path=url.path, host=url.netloc).encode())
        await loop.sock_sendall(stalled, b"".join(map(frame, frames)))
        async with asyncio.timeout(PATIENCE_S):
            while not await is_served(laptop):
                await asyncio.sleep(0.05)
    assert laptop.phones.connected == 0
