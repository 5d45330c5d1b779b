"""`lanrace verify` and `lanrace replay`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from lanrace.cli import flags
from lanrace.cli.output import emit, say
from lanrace.store import Home
from lanrace.table.api.ports import Refused

file_argument = click.argument("file", type=flags.FILE)


@click.command()
@file_argument
@flags.as_json
@flags.verbose
def verify(file: Path, as_json: bool) -> int:
    """Deal a record again, and check every move."""
    return verify_record(_read(file), str(file), as_json)


@click.command()
@file_argument
@flags.as_json
@flags.ascii_only
@flags.language
@flags.verbose
def replay(file: Path, as_json: bool) -> int:
    """Step through a record, with all hands shown."""
    return replay_record(_read(file), str(file), as_json)


def verify_record(record: bytes, source: str, as_json: bool) -> int:
    from lanrace.cli.verdict import check, show_verdict
    from lanrace.table.present.events import refusal_event, verdict_event

    try:
        with _naming(source):
            verdict = check(record)
    except Refused as refusal:
        if as_json:
            emit(refusal_event(str(refusal)))
        raise
    if as_json:
        emit(verdict_event(verdict))
    else:
        show_verdict(verdict)
    return 0 if verdict.ok else 1


def replay_record(record: bytes, source: str, as_json: bool) -> int:
    from lanrace.table.records.replay import Replay

    with _naming(source):
        replayed = Replay(record)
    if as_json:
        for event in replayed.events:
            emit(event)
    else:
        from lanrace.cli import signals
        from lanrace.terminal.environment import Environment
        from lanrace.terminal.run import require_terminal, run_replay

        require_terminal("Scripts can add --json.")
        with Home() as home:
            say(signals.run(run_replay(Environment(home, ascii=flags.wants_ascii()), replayed)))
    return 0 if replayed.result.ok else 1


def _read(file: Path) -> bytes:
    """A file that is too big, or that does not begin like a record, is not read to its end."""
    from fairtable.record import MAX_RECORD_BYTES, read

    try:
        with file.open("rb") as source:
            if os.fstat(source.fileno()).st_size > MAX_RECORD_BYTES:
                raise Refused(f"{file} is larger than any record ({MAX_RECORD_BYTES >> 20} MiB).")
            return read(source)
    except OSError as error:
        raise Refused(
            f"Cannot read {file}: {error.strerror}.\n`lanrace history` lists the games kept here."
        ) from None


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        advice = "Records come from `--record FILE` and `lanrace history export`."
        raise Refused(f"{source}: {' '.join(str(refusal).split())}\n{advice}") from None
