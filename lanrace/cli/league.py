"""`lanrace league`."""

import sys
from typing import TYPE_CHECKING

import click

from lanrace.cli import flags
from lanrace.cli.output import complain, emit, say, show_table
from lanrace.screens.club import Division
from lanrace.store import Home
from lanrace.store.kept_league import League
from lanrace.words import _n

if TYPE_CHECKING:
    from lanrace.table.records.backlog import Backlog

WAIT_S = 1.5


@click.command()
@click.option("--catch-up", is_flag=True, help="First read every game that an earlier release stored.")
@flags.as_json
@flags.verbose
def league(catch_up: bool, as_json: bool) -> None:
    """Ratings, head-to-head and records, over all the nights in the history."""
    from lanrace.table.records.backlog import Backlog
    from lanrace.table.records.divisions import divisions_of, most_played_first, ratings_of

    with Home() as home:
        backlog = Backlog(home)
        if catch_up:
            _read_all(backlog, home.league.read())
        elif home.league.is_short:
            backlog.read_meanwhile(home.league.read(), WAIT_S)
        found = home.league.read()
    if as_json:
        for game, figures in most_played_first(found):
            for each in ratings_of(figures, found.corrections.people):
                counts = {"games": each.games, "wins": each.wins, "rating": each.rating}
                emit({"event": "rating", "name": each.name, "person": each.person, "game": game, **counts})
    else:
        # A game's own title would cost the time to import it.
        _show(divisions_of(found, str.capitalize), backlog.count(found))
    complain("\n".join(found.spoilt))


def _read_all(backlog: "Backlog", found: League) -> None:
    unread = backlog.unread(found)
    hidden = not (unread and sys.stderr.isatty())
    with click.progressbar(unread, label="Reading games", file=sys.stderr, hidden=hidden) as games:
        for past in games:
            backlog.read(past)


def _show(divisions: tuple[Division, ...], unread: int) -> None:
    if not divisions:
        say("No results yet. Play a game with `lanrace`: those that a bot plays for you do not count.")
    for division in divisions:
        say(*[""] * (division is not divisions[0]), division.title)
        _show_division(division)
    if unread:
        lacking = _n("{count} older game", "{count} older games", unread)
        say("", f"The records lack {lacking}: `lanrace league --catch-up` reads them.")


def _show_division(division: Division) -> None:
    ratings = [(n, r.name, r.rating, r.games, r.wins) for n, r in enumerate(division.ratings, 1)]
    show_table(("", "name", "rating", "played", "won"), ratings, right=(0, 2, 3, 4))
    if division.head_to_head:
        say("")
        pairs = [(f"{h.name} v {h.other}", h.ahead, h.behind) for h in division.head_to_head]
        show_table(("head to head", "ahead", "behind"), pairs, right=(1, 2))
    if division.records:
        say("")
        records = [(r.where, r.title, r.words, r.name, r.day) for r in division.records]
        show_table(("records", "", "", "held by", "since"), records)
