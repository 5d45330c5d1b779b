"""`lanrace undo`, and what the commands that it undoes share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from lanrace.cli import flags
from lanrace.cli.output import emit, say, show_table
from lanrace.screens.club import SHORT_ID_CHARS
from lanrace.screens.commands import LeagueCommand, Undo
from lanrace.store import Home

if TYPE_CHECKING:
    from lanrace.table.records.club import HomeClub


@click.command()
@click.argument("note", required=False, metavar="[ID]")
@click.option("--list", "lists", is_flag=True, help="Show what can be undone.")
@flags.as_json
@flags.verbose
def undo(note: str | None, lists: bool, as_json: bool) -> None:
    """Take back a rename, merge, gift or deletion, by default the last."""
    if lists and note is not None:
        raise click.UsageError("--list takes no ID.")
    if note is not None and not note.strip():
        raise click.UsageError("The ID is blank.")
    with opened_club() as club:
        notes = club.notes() if lists else (club.mend(Undo(note or "")),)
    if as_json:
        for each in notes:
            emit({"event": "change", "id": each.id, "words": each.words, "undone": not lists})
    elif not lists:
        say(f"Undone: {notes[0].words}.")
    elif notes:
        show_table(("ID", "change"), [(each.id[:SHORT_ID_CHARS], each.words) for each in notes])
    else:
        say("There is nothing to undo.")


@contextmanager
def opened_club() -> Iterator["HomeClub"]:
    from lanrace.table.records.club import HomeClub

    with Home() as home:
        yield HomeClub(home)


def mend(command: LeagueCommand) -> None:
    with opened_club() as club:
        say(f"{club.mend(command).words}. `lanrace undo` takes that back.")
