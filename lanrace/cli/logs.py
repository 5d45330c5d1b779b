"""Logs for bug reports. They go to a file, since the screen belongs to the game."""

import logging
import os
import platform
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lanrace import __version__
from lanrace.cli.output import complain
from lanrace.store import StoreError, new_report

_OURS = ("lanrace", "fairtable")
_log = logging.getLogger(__name__)


class _Report(logging.FileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk must not scatter tracebacks over the screen."""


@contextmanager
def collecting() -> Iterator[None]:
    """Keep log lines off the terminal, and afterwards say where `--verbose` put them."""
    root, quiet = logging.getLogger(), logging.NullHandler()
    root.addHandler(quiet)
    try:
        yield
    finally:
        root.removeHandler(quiet)
        if report := _report():
            root.removeHandler(report)
            complain(f"The log is in {report.baseFilename}")
            report.close()


def start_verbose() -> None:
    """Other libraries log only warnings: below that they may quote a phone's link, which is a secret."""
    if _report():
        return
    report = _Report(_new_file("log"), encoding="utf-8", errors="replace")
    report.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.getLogger().addHandler(report)
    for name in _OURS:
        logging.getLogger(name).setLevel(logging.DEBUG)
    _log.info("%s", _versions())


def crashed(error: Exception) -> str:
    """Keep the traceback for a bug report, and return what to tell the player."""
    _log.error("crashed", exc_info=error)
    if isinstance(error, OSError) and error.strerror:
        return f"The system refused: {error.strerror}.\nPut that right and try again."
    told = f"lanrace has a fault ({type(error).__name__}). `lanrace resume` returns to an unfinished game."
    try:
        path = _new_file("crash")
        path.write_text(f"{_versions()}\n{''.join(traceback.format_exception(error))}", encoding="utf-8")
    except (OSError, StoreError):
        return told
    return f"{told}\nPlease report it with the file {path}"


def _report() -> _Report | None:
    return next((handler for handler in logging.getLogger().handlers if isinstance(handler, _Report)), None)


def _new_file(kind: str) -> Path:
    return new_report(f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.txt")


def _versions() -> str:
    return f"lanrace {__version__}, Python {platform.python_version()}, {platform.platform()}"
