"""The open pages: one `Visit` a WebSocket, tied to at most one guest."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from fairtable.text import MAX_CHAT_CHARS, MAX_NAME_CHARS
from lanrace.table.ports import Guest, Refused, Table
from lanrace.table.screen import REACTIONS, Screen
from lanrace.web import messages as m
from lanrace.web.limits import HELLO_S, MESSAGE_BURST, MESSAGES_PER_S, Allowance
from lanrace.web.requests import carry_out
from lanrace.web.stopwatch import Stopwatch

REPLACED = 4000
"""The close code for a page whose seat was opened in another."""
SERVER_CLOSED = 4001
FRAME_GAP_S = 0.03
FAREWELL_S = 2


class Visits:
    def __init__(self, table: Table, changed: Callable[[], None]) -> None:
        self.table = table
        self.open: set[Visit] = set()
        self.stopwatches: defaultdict[str, Stopwatch] = defaultdict(Stopwatch)
        self._changed = changed
        self._unsubscribe = table.subscribe(self._redraw)

    async def attend(self, socket: web.WebSocketResponse, *, tv: bool) -> None:
        visit = Visit(self, socket, tv=tv)
        self.open.add(visit)
        self._changed()
        try:
            await visit.run()
        finally:
            self.open.discard(visit)
            self._changed()

    async def close(self) -> None:
        self._unsubscribe()
        for visit in self.open:
            visit.end(SERVER_CLOSED)
        await asyncio.gather(*(visit.over.wait() for visit in self.open))

    def _redraw(self) -> None:
        for visit in self.open:
            visit.stale.set()


class Visit:
    """Only the newest screen is ever sent, so a slow phone costs no memory and holds nobody up."""

    def __init__(self, visits: Visits, socket: web.WebSocketResponse, *, tv: bool) -> None:
        self.stale = asyncio.Event()
        self.over = asyncio.Event()
        self._visits = visits
        self._table = visits.table
        self._socket = socket
        self._tv = tv
        self._guest: Guest | None = None
        self._token = ""
        self._shown: Screen | None = None
        self._ending: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    def end(self, code: int) -> None:
        if not self._ending.done():
            self._ending.set_result(code)

    async def run(self) -> None:
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._keep_showing())]
        try:
            done, _ = await asyncio.wait([self._ending, *tasks], return_when=asyncio.FIRST_COMPLETED)
            with suppress(ConnectionError, TimeoutError):
                for finished in done:
                    finished.result()
                await asyncio.wait_for(self._say_goodbye(tasks), FAREWELL_S)
        finally:
            for task in tasks:
                task.cancel()
            self.over.set()
            if self._guest and self._token:
                self._guest.set_connected(False)

    async def _say_goodbye(self, tasks: list[asyncio.Task[None]]) -> None:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        code = self._ending.result() if self._ending.done() else WSCloseCode.POLICY_VIOLATION
        if code == SERVER_CLOSED:
            await self._show()
        await self._socket.close(code=code)

    async def _listen(self) -> None:
        """Returns when the page has gone or has broken a limit."""
        hello = await self._receive(HELLO_S)
        if not isinstance(hello, m.Hello):
            return
        await self._greet(hello.token)
        allowance = Allowance(MESSAGES_PER_S, MESSAGE_BURST)
        while (request := await self._receive()) is not None and allowance.take():
            try:
                await self._answer(request)
            except Refused as refusal:
                await self._send(m.Notice(str(refusal)))

    async def _receive(self, timeout_s: float | None = None) -> m.Request | None:
        with suppress(TimeoutError, msgspec.DecodeError, RecursionError):
            async with asyncio.timeout(timeout_s):
                message = await self._socket.receive()
            if message.type is WSMsgType.TEXT:
                return m.read_request(message.data)
        return None

    async def _greet(self, token: str) -> None:
        if self._tv:
            await self._admit(self._table.spectator())
        elif token and (guest := self._table.guest(token)):
            await self._admit(guest)
        else:
            await self._send(m.Door(self._table.local.screen().lobby.table, MAX_NAME_CHARS))

    async def _admit(self, guest: Guest) -> None:
        if not self._tv:
            for other in self._visits.open:
                if other._token == guest.token:
                    other._guest, other._token = None, ""
                    other.end(REPLACED)
            self._token = guest.token
            guest.set_connected(True)
        self._guest = guest
        await self._send(m.Welcome(self._token, REACTIONS, MAX_CHAT_CHARS))
        self.stale.set()

    async def _answer(self, request: m.Request) -> None:
        if isinstance(request, m.Ping):
            await self._send(m.Pong())
        elif self._tv or self._ending.done() or isinstance(request, m.Hello):
            raise Refused("This page can only look on.")
        elif isinstance(request, m.Sit):
            await self._sit(request)
        elif self._guest is None:
            raise Refused("Type a name and sit down first.")
        elif isinstance(request, m.Help):
            await self._send(m.Topics(self._guest.help()))
        else:
            carry_out(self._table, self._guest, request)

    async def _sit(self, request: m.Sit) -> None:
        if self._guest is not None:
            return  # A double tap.
        guest = self._table.seat_phone(request.name)
        guest.set_guided(request.guided)
        if request.watching:
            guest.set_watching(True)
        await self._admit(guest)

    async def _keep_showing(self) -> None:
        while True:
            await self.stale.wait()
            self.stale.clear()
            await self._show()
            await asyncio.sleep(FRAME_GAP_S)

    async def _show(self) -> None:
        if self._guest is None or (screen := self._guest.screen()) == self._shown:
            return
        self._shown = screen
        race_ms = self._visits.stopwatches[self._token].showing(screen.playing)
        await self._send(m.Show(screen, race_ms))

    async def _send(self, reply: m.Reply) -> None:
        await self._socket.send_str(msgspec.json.encode(reply).decode())
