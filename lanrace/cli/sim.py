"""`lanrace sim`."""

import sys
import time
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import click
import msgspec

from fairtable.encoding import digest
from fairtable.rules import Event, OverLimit
from fairtable.terms import Seat
from lanrace.cli import flags
from lanrace.cli.game_flags import GameCommand, game_argument
from lanrace.cli.output import emit, say, show_table
from lanrace.games.contract import Game, Kit
from lanrace.sim import FEWEST_FOR_INTERVAL, Average, BotGame, Tally, line_up, proportion
from lanrace.table.api.ports import Refused
from lanrace.table.lobby.options import read_settings
from lanrace.words.reasons import explained

USUAL_SEATS = 4
PROGRESS_ON_TERMINAL_S = 0.5
PROGRESS_IN_LOG_S = 10


@click.command(cls=GameCommand)
@game_argument
@click.option(
    "--games",
    type=click.IntRange(1),
    default=100,
    show_default=True,
    metavar="N",
    help="How many games to play.",
)
@click.option(
    "--seed", type=int, default=0, show_default=True, metavar="S", help="The same seed gives the same games."
)
@click.option(
    "--seats",
    metavar="LIST",
    help="Seats joined by commas: random, a level such as hard, or KIND-LEVEL. Default: four of medium.",
)
@flags.as_json
@click.option("--events", is_flag=True, help="Print the play-by-play too. Implies --json.")
@flags.verbose
def sim(
    game: Game[Any],
    values: dict[str, str],
    games: int,
    seed: int,
    seats: str | None,
    as_json: bool,
    events: bool,
) -> None:
    """Let bots play many games, and count their wins."""
    usual = ["medium"] * min(max(USUAL_SEATS, game.min_seats), game.max_seats)
    sitting = line_up(game, usual if seats is None else seats.lower().replace(",", " ").split())
    kit = game.load(game.prepare(read_settings(game, values), sitting), sitting)
    as_json |= events
    tally, began_s = Tally(len(sitting)), time.perf_counter()
    for number in range(games) if as_json else _with_progress(games):
        run = BotGame(kit, sitting, seed, number)
        try:
            if as_json:
                _play_aloud(game, kit, sitting, run, events)
            else:
                run.finish()
        except OverLimit as excess:
            raise Refused(explained(excess.as_fault_of(game.name))) from None
        tally.add(kit, run.playout)
    seconds = time.perf_counter() - began_s
    if as_json:
        means = {name: average.estimate().mean for name, average in tally.measures.items()}
        emit(
            {
                "event": "summary",
                "games": games,
                "wins": tally.wins,
                "decisions": tally.decisions,
                "seconds": seconds,
                **means,
            }
        )
    else:
        played = f"{games:,} {'game' if games == 1 else 'games'} from seed {seed}"
        say(f"{game.title}: {played}, {tally.decisions:,} decisions, {seconds:.1f} seconds", "")
        _show(tally, sitting)


def _play_aloud(game: Game[Any], kit: Kit[Any], seats: Sequence[Seat], run: BotGame, events: bool) -> None:
    """`start` may have to wait for a lot to be drawn, and nothing is printed before it."""
    from fairtable.words import fingerprint_words
    from lanrace.table.present.events import end_event, start_event

    steps, state = iter(run), run.playout.state
    early: list[Event] = []
    while (opening := kit.opening(state)) is None:
        early += next(steps)
    emit(start_event(game.name, fingerprint_words(run.fingerprint), seats, opening))
    if events:
        for event in chain(early, chain.from_iterable(steps)):
            emit(msgspec.to_builtins(event))
    else:
        run.finish()
    emit(end_event(digest("state", state), kit.rules.outcome(state)))


def _with_progress(games: int) -> Iterator[int]:
    """A run that is over quickly shows nothing."""
    live = sys.stderr.isatty()
    every_s = PROGRESS_ON_TERMINAL_S if live else PROGRESS_IN_LOG_S
    began_s = shown_s = time.perf_counter()
    line = ""
    for done in range(games):
        if done and (now_s := time.perf_counter()) - shown_s > every_s:
            left_s = (now_s - began_s) / done * (games - done)
            shown_s, line = now_s, f"{done:,} of {games:,} games, about {left_s:,.0f} s left".ljust(len(line))
            click.echo(f"\r{line}" if live else line, nl=not live, err=True)
        yield done
    if live and line:
        click.echo(f"\r{' ' * len(line)}\r", nl=False, err=True)


def _show(tally: Tally, seats: Sequence[Seat]) -> None:
    def wins(seat: int) -> tuple[object, ...]:
        rate = proportion(tally.wins[seat], tally.games)
        return tally.wins[seat], f"{rate.mean:.1%}", f"{rate.low:.1%} to {rate.high:.1%}"

    headings = ("wins", "win rate", "95% interval")
    if tally.places:
        rows = [
            (n, seat.name, *wins(n), f"{tally.places[n].estimate().mean:.2f}") for n, seat in enumerate(seats)
        ]
        show_table(("seat", "player", *headings, "mean place"), rows, right=(0, 2, 3, 4, 5))
    else:
        show_table(("team", *headings), [(", ".join(seat.name for seat in seats), *wins(0))], right=(1, 2, 3))
    if tally.measures:
        say("")
        figures = [(name.replace("_", " "), *_figures(each)) for name, each in tally.measures.items()]
        interval = "95% interval" if any(row[-1] for row in figures) else ""
        show_table(("per game", "mean", "range", interval), figures, right=(1, 2, 3))


def _figures(average: Average) -> tuple[str, str, str]:
    estimate = average.estimate()
    interval = f"{estimate.low:.2f} to {estimate.high:.2f}" if average.count >= FEWEST_FOR_INTERVAL else ""
    return f"{estimate.mean:.2f}", f"{average.least} to {average.most}", interval
