"""The machines lately met that speak another protocol version, so that the lobby can name them."""

import asyncio
from collections.abc import Callable

from fairtable.net import limits
from fairtable.net.table import Misfit


class Misfits:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._met: dict[str, tuple[Misfit, asyncio.TimerHandle]] = {}

    def listed(self) -> tuple[Misfit, ...]:
        return tuple(misfit for misfit, _ in self._met.values())

    def note(self, misfit: Misfit) -> None:
        before = self.listed()
        if misfit.host in self._met:
            self._met[misfit.host][1].cancel()
        elif len(self._met) >= limits.MAX_MISFITS:
            self._met.pop(next(iter(self._met)))[1].cancel()
        timer = asyncio.get_running_loop().call_later(limits.MISFIT_SHOWN_S, self.forget, misfit.host)
        self._met[misfit.host] = misfit, timer
        if self.listed() != before:
            self._changed()

    def forget(self, host: str) -> None:
        if host in self._met:
            self._met.pop(host)[1].cancel()
            self._changed()

    def close(self) -> None:
        while self._met:
            self._met.popitem()[1][1].cancel()
