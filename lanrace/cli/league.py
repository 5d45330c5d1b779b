"""`lanrace league`."""

import sys
from typing import TYPE_CHECKING

import click

from lanrace.cli import flags
from lanrace.cli.output import complain, emit, say, show_table
from lanrace.games.wording import count
from lanrace.store import Home, PastGame
from lanrace.table.api.club import Division

if TYPE_CHECKING:
    from lanrace.table.records.backlog import Backlog

WAIT_S = 1.5


@click.command()
@click.option("--catch-up", is_flag=True, help="First read every game that the records lack.")
@flags.as_json
@flags.verbose
def league(catch_up: bool, as_json: bool) -> None:
    """Ratings, head-to-head and records, over all the nights in the history."""
    from lanrace.table.records.backlog import Backlog
    from lanrace.table.records.league import League

    spoilt: list[str] = []
    with Home() as home:
        backlog, changes, history = Backlog(home), home.history_changes(), home.history(spoilt.append)
        if catch_up:
            _read_all(backlog, history)
        else:
            backlog.wait_for_some(history, WAIT_S)
        if home.history_changes() != changes:
            history = home.history(lambda _: None)
    found = League(history, home.cache)
    if as_json:
        for game in found.games():
            for each in found.ratings(game):
                figures = {"games": each.games, "wins": each.wins, "rating": each.rating}
                emit({"event": "rating", "name": each.name, "game": game, **figures})
    else:
        # A game's own title would cost the time to import it.
        _show(found.divisions(str.capitalize), len(backlog.unread(history)))
    damaged = (past.id for past in history if not past.entry)
    spoilt += [
        f"Game {number} is left out: its entry is damaged, or from a newer lanrace." for number in damaged
    ]
    complain("\n".join(spoilt))


def _read_all(backlog: "Backlog", history: list[PastGame]) -> None:
    unread = backlog.unread(history)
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
        say("", f"The records lack {count(unread, 'game')}: `lanrace league --catch-up` reads the rest.")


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
