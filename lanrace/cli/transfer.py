"""`lanrace export` and `lanrace import`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from lanrace.cli import flags
from lanrace.cli.output import complain, say
from lanrace.store import Home
from lanrace.words import _n, listed

if TYPE_CHECKING:
    from lanrace.table.records.transfer import Tally


@click.command()
@click.argument("file", type=flags.FILE)
@flags.verbose
def export(file: Path) -> None:
    """Write the history, people, stars and your tracks to one file."""
    from lanrace.table.records.transfer import export_to

    with Home() as home:
        tally = export_to(home, file, complain)
    say(f"Wrote {file}, with {_words(tally) or 'nothing in it'}. `lanrace import` reads it on any machine.")


@click.command("import")
@click.argument("files", type=flags.FILE, nargs=-1, required=True, metavar="FILE...")
@flags.verbose
def import_files(files: tuple[Path, ...]) -> None:
    """Add exports, or records of games, to what is here."""
    from lanrace.table.records.transfer import import_from

    with Home() as home:
        tally = import_from(home, files)
    say(f"Added {words}." if (words := _words(tally)) else "No game, person or track was new here.")
    say(*(f"New track file: {name}" for name in tally.tracks))


def _words(tally: "Tally") -> str:
    parts = {
        _n("{count} game", "{count} games", tally.games): tally.games,
        "1 person" if tally.people == 1 else f"{tally.people} people": tally.people,
        _n("{count} change", "{count} changes", tally.notes): tally.notes,
        _n("{count} track", "{count} tracks", len(tally.tracks)): len(tally.tracks),
    }
    return listed(words for words, number in parts.items() if number)
