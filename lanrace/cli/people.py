"""`lanrace people`."""

import click

from lanrace.cli import flags
from lanrace.cli.output import complain, emit, say, show_table
from lanrace.cli.undo import opened_club, say_changed
from lanrace.screens.club import SHORT_ID_CHARS


@click.group(invoke_without_command=True)
@flags.as_json
@flags.verbose
@click.pass_context
def people(ctx: click.Context, as_json: bool) -> None:
    """List everyone who has played here, or rename or merge them."""
    if ctx.invoked_subcommand:
        return
    with opened_club() as club:
        cards, spoilt = club.people(), club.spoilt
    if as_json:
        for each in cards:
            emit(
                {
                    "event": "person",
                    "id": each.id,
                    "name": each.name,
                    "label": each.label,
                    "games": each.games,
                }
            )
    elif cards:
        rows = [(each.id[:SHORT_ID_CHARS], each.label, each.games) for each in cards]
        show_table(("ID", "name", "games"), rows, right=(2,))
    elif not spoilt:
        say("Nobody has played here yet. Play a game with `lanrace`.")
    complain("\n".join(spoilt))


@people.command()
@click.argument("who")
@click.argument("name")
@flags.verbose
def rename(who: str, name: str) -> None:
    """Give someone another name. WHO is a name or an id."""
    with opened_club() as club:
        say_changed(club.rename(who, name))


@people.command()
@click.argument("who")
@click.argument("into")
@flags.verbose
def merge(who: str, into: str) -> None:
    """Make two people one, who keeps INTO's name. Each is a name or an id."""
    with opened_club() as club:
        say_changed(club.merge(who, into))


@people.command()
@click.argument("name")
@flags.verbose
def add(name: str) -> None:
    """Make a new person, to give results to. The name may be someone else's too."""
    with opened_club() as club:
        person = club.add_person(name)
    say(f"Added {person.label}, whose id is {person.id[:SHORT_ID_CHARS]}.")
