"""One page's slow requests, which are answered in turn while its screen goes on."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from lanrace.web import limits
from lanrace.web import messages as m

Slow = TypeVar("Slow", m.Reading, m.Editing)


class Backlog:
    """Of each kind of request only the newest waits, so no page can keep the table busy."""

    def __init__(self) -> None:
        self._waiting: dict[type, tuple[Callable[[], Awaitable[m.Reply]], float]] = {}
        """What gives each answer, and the rest after it."""
        self._asked = asyncio.Event()

    def add(self, request: Slow, answer: Callable[[Slow], Awaitable[m.Reply]]) -> None:
        self._waiting.pop(type(request), None)
        self._waiting[type(request)] = partial(answer, request), limits.READ_GAP_S * _is_costly(request)
        self._asked.set()

    async def keep_answering(self, send: Callable[[m.Reply], Awaitable[None]]) -> None:
        while True:
            await self._asked.wait()
            answer, rest_s = self._waiting.pop(next(iter(self._waiting)))
            if not self._waiting:
                self._asked.clear()
            await send(await answer())
            await asyncio.sleep(rest_s)


def _is_costly(request: m.Reading | m.Editing) -> bool:
    """Whether it uses the disk, or has bots think."""
    if isinstance(request, m.RecordRequest):
        return request.offset == 0
    return not isinstance(request, m.MomentRequest | m.InvitationRequest | m.DraftRequest)
