"""Answers a page's track editor. The page keeps the draft, so the laptop holds nothing for it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar, assert_never

from lanrace.games.carts import GAME
from lanrace.games.carts.editing import drafted, edited
from lanrace.games.carts.stroke import Unfit
from lanrace.games.carts.track_file import track_text
from lanrace.games.carts.trial import trial
from lanrace.table.api.ports import Guest, Refused
from lanrace.web import limits
from lanrace.web import messages as m

T = TypeVar("T")


class Workbench:
    """Does all editors' work off the event loop, one job at a time, and then rests for as long as it took.

    So however many pages ask, and however often, the table keeps most of the processor.
    """

    def __init__(self) -> None:
        self._busy = asyncio.Lock()

    async def do(self, job: Callable[[], T]) -> T:
        await self._busy.acquire()
        loop, began = asyncio.get_running_loop(), time.monotonic()
        done = loop.run_in_executor(None, job)

        def rest(_done: object) -> None:
            done.exception()  # A page that has gone never asks for it.
            loop.call_later(time.monotonic() - began, self._busy.release)

        done.add_done_callback(rest)
        return await asyncio.shield(done)  # A thread cannot be stopped, so a page that goes frees nothing.


class TrackEditor:
    """One page's. It sends one request at a time, and of any more only the newest waits."""

    def __init__(self, bench: Workbench, shelved: Callable[[], None]) -> None:
        self._bench, self._shelved = bench, shelved
        self._waiting: asyncio.Queue[tuple[m.Editing, Guest]] = asyncio.Queue()

    def ask(self, request: m.Editing, guest: Guest) -> None:
        if not self._waiting.empty():
            self._waiting.get_nowait()
        self._waiting.put_nowait((request, guest))

    async def keep_answering(self, send: Callable[[m.Reply], Awaitable[None]]) -> None:
        while True:
            request, guest = await self._waiting.get()
            try:
                await send(await self._answer(request, guest))
            except Unfit as unfit:
                await send(m.UnfitReply(unfit.why, unfit.spot))
            except Refused as refusal:
                await send(m.UnfitReply(str(refusal)))
            await asyncio.sleep(0 if isinstance(request, m.DraftRequest) else limits.READ_GAP_S)

    async def _answer(self, request: m.Editing, guest: Guest) -> m.Reply:
        match request:
            case m.DraftRequest(text, edit):
                return m.DraftReply(await self._bench.do(lambda: edited(text, edit)))
            case m.TrialRequest(text):
                return m.TrialReply(await self._bench.do(lambda: trial(drafted(text))))
            case m.ShelveRequest(text):
                tidy = await self._bench.do(lambda: track_text(drafted(text)))
                if track := guest.save_track(GAME.name, tidy):
                    self._shelved()
                return m.ShelvedReply(track)
            case _:
                assert_never(request)
