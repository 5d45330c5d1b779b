"""This screen's own clock in a race, by which its player's reactions are timed."""

import asyncio
from collections.abc import Callable

from lanrace.screens.screen import Playing
from lanrace.terminal.display import now_ms

_REPORT_S = 0.05
_JOINED_LATE_MS = 1000


class RaceClock:
    def __init__(self, report: Callable[[int, int], None]) -> None:
        self.race: int | None = None
        self._report = report
        self._counted_ms = 0
        self._running_since_ms: int | None = None
        self._reporter: asyncio.TimerHandle | None = None

    def show(self, playing: Playing | None) -> None:
        """Call once a drawing is out: a race starts as it reaches the terminal, not this machine."""
        race = playing.race if playing else None
        if race != self.race:
            self._stop()
            late_ms = playing.race_ms if playing else 0
            self.race, self._counted_ms = race, late_ms if late_ms > _JOINED_LATE_MS else 0
        if race is None or (playing and playing.pause):
            self._stop()
        elif self._running_since_ms is None:
            self._running_since_ms = now_ms()
            self._report_soon(race)

    def read_ms(self, race: int | None) -> int:
        if race is None or race != self.race:
            return 0
        return self._counted_ms + (0 if self._running_since_ms is None else now_ms() - self._running_since_ms)

    def _stop(self) -> None:
        self._counted_ms, self._running_since_ms = self.read_ms(self.race), None
        if self._reporter:
            self._reporter.cancel()

    def _report_soon(self, race: int) -> None:
        def report() -> None:
            self._report_soon(race)
            self._report(race, self.read_ms(race))

        self._reporter = asyncio.get_running_loop().call_later(_REPORT_S, report)
