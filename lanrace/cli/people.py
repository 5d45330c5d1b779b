"""`lanrace people`."""

import click

from lanrace.cli import flags
from lanrace.cli.output import complain, emit, say, show_table
from lanrace.cli.undo import mend
from lanrace.screens.club import SHORT_ID_CHARS
from lanrace.screens.commands import Merge, Rename
from lanrace.store import Home


@click.group(invoke_without_command=True)
@flags.as_json
@flags.verbose
@click.pass_context
def people(ctx: click.Context, as_json: bool) -> None:
    """List everyone who has played here, or rename or merge them."""
    if ctx.invoked_subcommand:
        return
    from lanrace.table.records.divisions import person_cards

    with Home() as home:
        league = home.league.read()
    cards, spoilt = person_cards(league), league.spoilt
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
    mend(Rename(who, name))


@people.command()
@click.argument("who")
@click.argument("into")
@flags.verbose
def merge(who: str, into: str) -> None:
    """Make two people one, who keeps INTO's name. Each is a name or an id."""
    mend(Merge(who, into))


@people.command()
@click.argument("name")
@flags.verbose
def add(name: str) -> None:
    """Make a new person, to give results to. The name may be someone else's too."""
    from lanrace.table.records.mending import checked_name
    from lanrace.table.records.own_person import add_person

    with Home() as home:
        person = add_person(home, checked_name(name))
        say(f"Added {home.people.everyone().label(person)}, whose id is {person.hex()[:SHORT_ID_CHARS]}.")
