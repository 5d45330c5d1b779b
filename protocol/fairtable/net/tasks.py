"""Background tasks that end together, and tasks that race."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def stop(self) -> None:
        self._stopped = True
        for task in self._running:
            task.cancel()
        if self._running:
            await asyncio.wait(self._running)


async def first_success(works: Sequence[Awaitable[T]], discard: Callable[[T], None]) -> T:
    """The earliest result. Any other is discarded. If all fail, the error is that of the first listed."""
    tasks = [asyncio.ensure_future(work) for work in works]
    try:
        pending = set(tasks)
        while pending:
            done, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                if task.exception() is None:
                    tasks.remove(task)
                    return task.result()
        return tasks[0].result()
    finally:
        for task in tasks:
            if not task.cancel() and not task.cancelled() and task.exception() is None:
                discard(task.result())
