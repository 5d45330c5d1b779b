"""The commands that sit down at a table."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fairtable.room.times import MAX_TIMER_S
from fairtable.rules import USUAL_TIMER_S
from fairtable.terms import MAX_SEATS
from lanrace.cli import flags
from lanrace.cli.game_flags import TableCommand, cup_option, game_argument, games_of
from lanrace.cli.unfinished import forget_unfinished, list_unfinished
from lanrace.games.contract import LEVELS, Game
from lanrace.games.cups import Cup
from lanrace.table.api.settings import Setup

if TYPE_CHECKING:
    from lanrace.cli.table_runner import TableRunner

first_game = flags.together(
    game_argument,
    cup_option,
    click.option(
        "--level", type=click.Choice(LEVELS, case_sensitive=False), help="How well the rivals play."
    ),
    click.option(
        "--grace",
        type=flags.Seconds(0.1, 3600),
        default=Setup.grace_s,
        metavar="SECONDS",
        show_default=True,
        help="How long a silent machine is waited for.",
    ),
)
where_argument = click.argument("where", required=False, metavar="[TABLE or ADDRESS[:PORT]]")


def _runner(**given: Any) -> "TableRunner":
    from lanrace.cli.table_runner import TableRunner

    return TableRunner(**given)


def _checked(setup: Setup, record: Path | None, *, alone: bool) -> Setup:
    """Refuse a wrong option, or a file with a mistake, before any screen or port is opened."""
    from lanrace.table.lobby.first_plan import first_plan

    first_plan(setup, alone=alone)
    if record and setup.cup:
        flags.check_numbered_records(record)
    return setup


@click.command(cls=TableCommand)
@first_game
@flags.browser
@flags.sitting
def solo(
    game: Game[Any],
    values: dict[str, str],
    rivals: dict[str, int],
    level: str | None,
    grace: float,
    cup: Cup | None,
    **given: Any,
) -> int:
    """Play against bots, with no network and no timers."""
    setup = Setup(
        game.name, values, rivals or None, level, players=1, grace_s=grace, cup=cup.name if cup else ""
    )
    return _runner(**given).solo(_checked(setup, given["record"], alone=True))


@click.command(cls=TableCommand)
@first_game
@click.option(
    "--players", type=click.IntRange(1, MAX_SEATS), metavar="N", help="Start once N people sit, you included."
)
@click.option(
    "--timer",
    type=click.IntRange(0, MAX_TIMER_S),
    default=USUAL_TIMER_S,
    metavar="SECONDS",
    show_default=True,
    help="The longest time for a choice, or 0 for no timers.",
)
@click.option(
    "--dial", multiple=True, metavar="ADDRESS[:PORT]", help="Call a laptop that runs `lanrace join --wait`."
)
@flags.code
@flags.network
@flags.guests
@flags.browser
@flags.sitting
def host(
    game: Game[Any],
    values: dict[str, str],
    rivals: dict[str, int],
    level: str | None,
    grace: float,
    cup: Cup | None,
    players: int | None,
    timer: int,
    **given: Any,
) -> int:
    """Open a table."""
    if players is None and given["auto"]:
        fewest = max(each.min_seats for each in games_of(game, cup))
        players = max(1, fewest - sum(rivals.values()))
    setup = Setup(game.name, values, rivals or None, level, players, timer, grace, cup.name if cup else "")
    return _runner(**given).host(_checked(setup, given["record"], alone=False))


@click.command()
@where_argument
@click.option(
    "--wait", is_flag=True, help="Wait to be dialled by a table whose firewall keeps this machine out."
)
@flags.code
@flags.network
@flags.guests
@flags.browser
@flags.sitting
def join(where: str | None, wait: bool, **given: Any) -> int:
    """Join a table: the only one nearby, or one picked from a list."""
    if wait and where:
        raise click.UsageError("--wait takes the table that dials this machine, so leave out the table.")
    return _runner(**given).join(where, dialled=wait)


@click.command()
@where_argument
@flags.code
@flags.network
@flags.sitting
def watch(where: str | None, **given: Any) -> int:
    """Look on at a table, seeing no hidden card."""
    given["auto"] |= given["as_json"]
    return _runner(**given).join(where, watch=True)


@click.command()
@click.argument("which", type=int, required=False, metavar="[ID]")
@click.option("--list", "listing", is_flag=True, help="List the unfinished games, and exit.")
@click.option("--forget", is_flag=True, help="Delete the unfinished game with this ID from this machine.")
@flags.network
@flags.guests
@flags.browser
@flags.sitting
def resume(which: int | None, listing: bool, forget: bool, **given: Any) -> int:
    """Return to an unfinished game or evening, by default the last."""
    if listing:
        return list_unfinished(given["as_json"])
    if forget:
        if which is None:
            raise click.UsageError("--forget needs an ID, which --list shows.")
        return forget_unfinished(which)
    return _runner(**given).resume(which)
