"""Keeps the machine and its display, with the QR code, from sleeping while phones depend on it."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress


class Awake:
    """Holds wakepy's mode on a thread of its own, since asking the desktop for it can block."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.held = False
        self._changed = changed
        self._loop = asyncio.get_running_loop()
        self._released = threading.Event()
        self._thread = threading.Thread(target=self._hold, name="awake", daemon=True)
        self._thread.start()

    async def release(self) -> None:
        self._released.set()
        await asyncio.to_thread(self._thread.join, 2)

    def _hold(self) -> None:
        from wakepy import keep

        with keep.presenting(on_fail="pass") as mode:
            self.held = bool(mode.active)
            with suppress(RuntimeError):  # The loop has closed already.
                self._loop.call_soon_threadsafe(self._changed)
            self._released.wait()
