"""The rate limiter. It reads no clock: the caller says what time it is."""


class Allowance:
    """A token bucket that starts with `burst` tokens, and regains one in `every_ms`."""

    def __init__(self, burst: int, every_ms: float) -> None:
        self._burst = burst
        self._every_ms = every_ms
        self._counted_ms: float | None = None
        self._owed_ms: float = 0
        """How long after `_counted_ms` the bucket is full again."""

    def take(self, now_ms: float, cost: int = 1) -> bool:
        """Spend `cost` tokens if there are that many. A refusal costs nothing."""
        if self._counted_ms is not None:
            self._owed_ms = max(0, self._owed_ms - (now_ms - self._counted_ms))
        self._counted_ms = now_ms
        if self._owed_ms > (self._burst - cost) * self._every_ms:
            return False
        self._owed_ms += cost * self._every_ms
        return True

    def give_back(self) -> None:
        """Undo the taking of one token."""
        self._owed_ms = max(0, self._owed_ms - self._every_ms)
