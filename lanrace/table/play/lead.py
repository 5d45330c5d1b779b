"""How far ahead of its screens this peer answers.

An answer that needs no player goes out while earlier moves are still being shown, so the network's time hides
behind them. It goes no sooner than that takes, since until then its player can change it.
"""

LEAST_MS = 200
MOST_MS = 1500
STEPS_AHEAD = 5
"""The most steps that commonly pass between an answer and the next thing to show, and one to spare."""


class Lead:
    def __init__(self) -> None:
        self.ms = LEAST_MS
        self._answered_ms: int | None = None

    def answered_last(self, now_ms: int) -> None:
        """The table waited for nothing else, so the time until its next frame is the network's."""
        self._answered_ms = now_ms

    def frame_came(self, now_ms: int) -> None:
        if self._answered_ms is not None:
            wanted_ms = min(max(STEPS_AHEAD * (now_ms - self._answered_ms), LEAST_MS), MOST_MS)
            self.ms, self._answered_ms = max(wanted_ms, (self.ms + wanted_ms) // 2), None
