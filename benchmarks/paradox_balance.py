"""How often a table of like bots wins paradox, by level, seats and cards removed."""

import click

from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.contract import Settings
from lanrace.games.paradox import GAME
from lanrace.games.playout import Playout

SEAT_COUNTS = (2, 4, 6)
ROWS = (("hard", 0), ("hard", 2), ("hard", 4), ("hard", 6), ("medium", 0), ("easy", 0), ("random", 0))


def wins(level: str, seat_count: int, remove: int, seed: str) -> bool:
    seats = [Seat("Bot", "bot", level)] * seat_count
    kit = GAME.load(GAME.prepare(Settings({"remove": str(remove)}), seats), seats)
    playout = Playout(kit.rules, Stream(f"deal {seed}".encode()))
    whims = Stream(f"bots {seed}".encode())
    while playout.step(lambda view: kit.bot(view, level, whims)) is not None:
        pass
    return bool(kit.rules.outcome(playout.state).won)


@click.command(help=__doc__)
@click.option("--games", default=400, type=click.IntRange(1), help="Games for each figure.")
@click.option("--seed", default=0, help="The same seed gives the same table.")
def main(games: int, seed: int) -> None:
    click.echo("| bots | cards removed | " + " | ".join(f"{count} seats" for count in SEAT_COUNTS) + " |")
    click.echo("|---" * (2 + len(SEAT_COUNTS)) + "|")
    for level, remove in ROWS:
        won = [sum(wins(level, n, remove, f"{seed} {game}") for game in range(games)) for n in SEAT_COUNTS]
        click.echo(f"| {level} | {remove} | " + " | ".join(f"{n / games:.0%}" for n in won) + " |")


if __name__ == "__main__":
    main()
