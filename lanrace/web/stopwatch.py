"""The server's copy of a phone's race clock, from which a reloaded page carries on."""

from collections.abc import Callable
from time import perf_counter

from lanrace.table.screen import Playing


class Stopwatch:
    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self._clock = clock
        self._race: tuple[str, int] | None = None
        self._elapsed_s = 0.0
        self._running_since_s: float | None = None

    def showing(self, playing: Playing | None) -> int:
        """Note what is being sent to the phone. Returns the milliseconds for which it has had this race."""
        if playing is None or playing.race is None:
            return 0
        now_s = self._clock()
        if self._race != (playing.fingerprint, playing.race):
            self._race, self._elapsed_s = (playing.fingerprint, playing.race), 0.0
        elif self._running_since_s is not None:
            self._elapsed_s += now_s - self._running_since_s
        self._running_since_s = None if playing.pause else now_s
        return round(self._elapsed_s * 1000)
