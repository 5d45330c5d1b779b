"""The command line. A command imports what it needs when it runs, so that the first screen comes quickly."""

import gc
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from lanrace.cli import logs
from lanrace.cli.output import complain
from lanrace.cli.root import root
from lanrace.games.contract import BadSetup
from lanrace.store import StoreError
from lanrace.table.api.ports import Refused

__all__ = ["main"]

FAILED = 1
WRONG_USAGE = 2
GC_THRESHOLD = 50_000
"""At Python's usual 700, copying a position or reading a history sets off collections that find nothing."""


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Run one command and exit with its status."""
    gc.set_threshold(GC_THRESHOLD)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    with logs.collecting():
        status = _run(args)
    sys.exit(status)


def _run(args: Sequence[str] | None) -> int:
    try:
        return int(root.main(args, prog_name="lanrace", standalone_mode=False) or 0)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "lanrace"
        complain(f"{' '.join(error.format_message().split())}\nSee `{command} --help`.")
        return WRONG_USAGE
    except BadSetup as error:
        complain(str(error))
        return WRONG_USAGE
    except (Refused, StoreError) as error:
        complain(str(error))
    except click.Abort:
        pass
    except Exception as error:
        complain(logs.crashed(error))
    return FAILED
