"""Answers a page's track editor. The page keeps the draft, so the laptop holds nothing for it."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from lanrace.games.carts import GAME
from lanrace.games.carts.editing import drafted, edited
from lanrace.games.carts.stroke import Unfit
from lanrace.games.carts.track_file import track_text
from lanrace.games.carts.trial import trial
from lanrace.table.api.ports import Guest, Refused
from lanrace.web import messages as m

T = TypeVar("T")


class TrackEditor:
    """Does all editors' work off the event loop, one job at a time, and then rests for as long as it took.

    So however many pages ask, and however often, the table keeps most of the processor.
    """

    def __init__(self, shelved: Callable[[], None]) -> None:
        self._shelved, self._busy = shelved, asyncio.Lock()

    async def answer(self, request: m.Editing, guest: Guest) -> m.Reply:
        try:
            match request:
                case m.DraftRequest(text, edit):
                    return m.DraftReply(await self._do(lambda: edited(text, edit)))
                case m.TrialRequest(text):
                    return m.TrialReply(await self._do(lambda: trial(drafted(text))))
                case m.ShelveRequest(text):
                    tidy = await self._do(lambda: track_text(drafted(text)))
                    if track := guest.save_track(GAME.name, tidy):
                        self._shelved()
                    return m.ShelvedReply(track)
        except Unfit as unfit:
            return m.UnfitReply(unfit.why, unfit.spot)
        except Refused as refusal:
            return m.UnfitReply(str(refusal))

    async def _do(self, job: Callable[[], T]) -> T:
        await self._busy.acquire()
        loop, began = asyncio.get_running_loop(), time.monotonic()
        done = loop.run_in_executor(None, job)

        def rest(_done: object) -> None:
            done.exception()  # A page that has gone never asks for it.
            loop.call_later(time.monotonic() - began, self._busy.release)

        done.add_done_callback(rest)
        return await asyncio.shield(done)  # A thread cannot be stopped, so a page that goes frees nothing.
