"""Ctrl-C, a request to end and a closed terminal all cancel the command, so that its clean-up runs."""

import asyncio
import os
import signal
import socket
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TextIO, TypeVar

import click

T = TypeVar("T")

_ENDINGS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


def reader_left(stream: TextIO) -> None:
    """Nobody reads `stream` any more: drop what is still written to it, and end as if asked to."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
    signal.raise_signal(signal.SIGTERM)


def run(command: Coroutine[Any, Any, T]) -> T:
    before = {number: signal.getsignal(number) for number in _ENDINGS}
    try:
        # Windows' default loop closes a listening socket for good if a connection is reset during accept.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner, _waking(runner.get_loop()):
            return runner.run(_until_signalled(command))
    except asyncio.CancelledError:
        raise click.Abort from None
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _waking(loop: asyncio.AbstractEventLoop) -> Iterator[None]:
    """Let a signal end the loop's wait, which on Windows nothing else does."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        loop.add_reader(reader, reader.recv, 1024)
        before = signal.set_wakeup_fd(writer.fileno())
        try:
            yield
        finally:
            signal.set_wakeup_fd(before)
            loop.remove_reader(reader)


async def _until_signalled(command: Coroutine[Any, Any, T]) -> T:
    task = asyncio.ensure_future(command)

    def stop(number: int, _frame: object) -> None:
        # A closing terminal may send several signals. Only a second Ctrl-C cuts the goodbye short.
        if not task.done() and (number == signal.SIGINT or not task.cancelling()):
            task.cancel()

    for number in _ENDINGS:
        under_nohup = number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, stop)
    return await task
