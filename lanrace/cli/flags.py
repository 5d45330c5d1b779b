"""Flags that several commands share."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from fairtable.names import is_blank
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.cli import logs
from lanrace.store.record_file import check_record_path
from lanrace.table.api.ports import Refused
from lanrace.terminal.language import choose_language
from lanrace.words.languages import all_languages

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


class Seconds(click.FloatRange):
    name = "number of seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return seconds


def _set_verbose(ctx: click.Context, _param: click.Parameter, verbose: bool) -> None:
    if verbose and not ctx.resilient_parsing:
        logs.start_verbose()


def _set_ascii(ctx: click.Context, _param: click.Parameter, wanted: bool) -> None:
    ctx.meta["ascii"] = wanted or ctx.meta.get("ascii", False)


def wants_ascii() -> bool:
    return bool(click.get_current_context().meta.get("ascii"))


def _set_language(ctx: click.Context, _param: click.Parameter, code: str | None) -> None:
    if code:
        choose_language(code)


def _check_name(_ctx: click.Context, _param: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    if is_blank(name):
        raise click.BadParameter("A name needs at least one visible character.")
    return plain(name, MAX_NAME_CHARS)


def _check_code(_ctx: click.Context, _param: click.Parameter, code: str | None) -> str | None:
    if code is not None and not code.strip():
        raise click.BadParameter("A code needs at least one word.")
    return code


def _check_record_path(path: Path) -> None:
    try:
        check_record_path(path)
    except OSError as error:
        raise Refused(
            f"Cannot write {path}: {error.strerror}.\nName a new file in a folder that you can write to."
        ) from None


def check_numbered_records(path: Path) -> None:
    """A cup also writes `a-1.rec`, `a-2.rec` and so on beside `a.rec`."""
    numbered = re.compile(rf"{re.escape(path.stem)}-[1-9][0-9]?{re.escape(path.suffix)}")
    for copy in sorted(path.parent.glob("*")):
        if numbered.fullmatch(copy.name):
            _check_record_path(copy)


def _check_record(ctx: click.Context, _param: click.Parameter, path: Path | None) -> Path | None:
    if path and not ctx.resilient_parsing:
        _check_record_path(path)
    return path


FILE = click.Path(path_type=Path, readable=False)

verbose = click.option(
    "--verbose",
    is_flag=True,
    expose_value=False,
    is_eager=True,
    callback=_set_verbose,
    help="Write a log for a bug report.",
)
ascii_only = click.option(
    "--ascii",
    is_flag=True,
    expose_value=False,
    envvar="LANRACE_ASCII",
    callback=_set_ascii,
    help="Draw with ASCII characters only.",
)
language = click.option(
    "--language",
    type=click.Choice(all_languages(), case_sensitive=False),
    expose_value=False,
    is_eager=True,
    callback=_set_language,
    help="The language of the screens. By default it is the system's.",
)
browser = click.option("--browser", is_flag=True, help="Play in this machine's browser.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON event a line.")
interface = click.option(
    "--interface",
    metavar="ADDRESS",
    envvar="LANRACE_INTERFACE",
    help="Keep all traffic to this address of this machine.",
)
code = click.option("--code", metavar="WORDS", callback=_check_code, help="The words that lock the table.")

sitting = together(
    click.option("--name", callback=_check_name, help="Your name for this sitting."),
    click.option(
        "--record",
        type=FILE,
        metavar="FILE",
        callback=_check_record,
        help="Write a copy of the game's record.",
    ),
    click.option("--auto", is_flag=True, help="Let a bot choose, with no screen, and exit after one game."),
    click.option(
        "--pace",
        type=Seconds(0, 3600),
        default=0,
        metavar="SECONDS",
        help="The wait before each choice of --auto.",
    ),
    as_json,
    ascii_only,
    language,
    verbose,
)
network = together(
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        metavar="PORT",
        help="Listen on exactly this port, or on any if 0.",
    ),
    click.option(
        "--no-discovery", is_flag=True, help="Turn mDNS off, so that tables are found only by address."
    ),
    interface,
)
guests = together(
    click.option("--phones", is_flag=True, help="Seat guests who play on their phones."),
    click.option("--no-seat", is_flag=True, help="Serve phones without playing."),
)
