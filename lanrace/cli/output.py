"""Everything that a command prints outside the full screen."""

import contextlib
import errno
import json
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TextIO

import click

from fairtable.text import plain
from lanrace.terminal.language import said

_LONGEST_LINE = 1000


def say(*lines: str) -> None:
    """Print sentences, which may quote other people."""
    for line in lines:
        with _to_a_pipe():
            click.echo(plain(line, _LONGEST_LINE))


def complain(message: str) -> None:
    with contextlib.suppress(OSError):  # The terminal may be gone.
        for line in said(message).splitlines():
            click.echo(plain(line, _LONGEST_LINE), err=True)


def emit(event: Mapping[str, object], stream: TextIO | None = None) -> None:
    """Print one line of `--json`. It is ASCII, so that no console's encoding can spoil it."""
    with _to_a_pipe():
        print(json.dumps(event), file=stream or sys.stdout, flush=True)


def show_table(
    headings: Sequence[str], rows: Sequence[Sequence[object]], right: Collection[int] = ()
) -> None:
    """Print columns. Those numbered in `right` are aligned on the right."""
    from wcwidth import wcswidth

    cells = [[plain(str(cell), _LONGEST_LINE) for cell in row] for row in (headings, *rows)]
    widths = [max(map(wcswidth, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = [" " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = [gaps[n] + cell if n in right else cell + gaps[n] for n, cell in enumerate(row)]
        with _to_a_pipe():
            click.echo("  ".join(padded).rstrip())


def show_drawing(lines: Sequence[str]) -> None:
    """Print lines whose spaces matter. They must hold nobody's text."""
    for line in lines:
        with _to_a_pipe():
            click.echo(line.rstrip())


@contextlib.contextmanager
def _to_a_pipe() -> Iterator[None]:
    """Windows calls a write to a closed pipe an invalid argument."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise BrokenPipeError(errno.EPIPE, "Broken pipe") from error
        raise
