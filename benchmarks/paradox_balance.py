"""How often paradox is won: by bot level, with and without flags, by leg, with hints and in challenges."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import click

from fairtable.rules import Move, View
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.contract import Kit, Settings
from lanrace.games.cups import SoFar
from lanrace.games.paradox import GAME
from lanrace.games.paradox.expedition import EXPEDITION
from lanrace.games.paradox.state import State
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around

SEAT_COUNTS = (2, 4, 6)
ALL_SEAT_COUNTS = range(GAME.min_seats, GAME.max_seats + 1)
CHILD = "child"
"""Not a bot: it presses a starred card if there is one, and otherwise lays any card that fits."""

Row = Sequence[str]


def child(kit: Kit[State], view: View[State], whims: Stream) -> Move:
    around = Around(("Player",) * len(view.state.hands), asked=True)
    if flags := kit.presenter.automatic(view, around):
        return flags
    for card in kit.presenter.scene(view, around, ()).board.hand:
        if card.starred:
            draft = kit.presenter.press(view, around, (), card.action, 0).draft
            if move := kit.presenter.press(view, around, draft, "confirm", 0).move:
                return move
    lays = (kit.bot(view, "random", whims) for _ in range(20))
    return next((move for move in lays if move.cards), kit.bot(view, "easy", whims))


@dataclass
class Bench:
    games: int
    seed: int
    flags_up: int = 0
    flags_possible: int = 0

    def play(self, levels: Sequence[str], values: Mapping[str, str]) -> Iterator[tuple[Kit[State], State]]:
        """Each game at its end. Every table is dealt from the same seeds."""
        seats = [Seat("Bot", "bot")] * len(levels)
        kit = GAME.load(GAME.prepare(Settings(dict(values)), seats), seats)

        def decide(view: View[State]) -> Move:
            level = levels[view.seat or 0]
            move = child(kit, view, whims) if level == CHILD else kit.bot(view, level, whims)
            if view.state.phase == "flags":
                self.flags_up += len(move.action)
                self.flags_possible += len(view.state.open_slots)
            return move

        for game in range(self.games):
            playout = Playout(kit.rules, Stream(f"deal {self.seed} {game}".encode()))
            whims = Stream(f"bots {self.seed} {game}".encode())
            while playout.step(decide) is not None:
                pass
            yield kit, playout.state

    def won(self, levels: Sequence[str], values: Mapping[str, str]) -> str:
        wins = sum(bool(kit.rules.outcome(state).won) for kit, state in self.play(levels, values))
        return f"{wins / self.games:.0%}"


def levels(bench: Bench) -> Iterator[Row]:
    yield "bots", "cards removed", *(f"{count} seats" for count in SEAT_COUNTS)
    for level, remove in (("hard", "0"), ("hard", "6"), ("medium", "0"), ("easy", "0"), ("random", "0")):
        yield level, remove, *(bench.won([level] * count, {"remove": remove}) for count in SEAT_COUNTS)


def flags(bench: Bench) -> Iterator[Row]:
    """The fog twist is the standard game with no flags."""
    yield "bots", "flags", *(f"{count} seats" for count in SEAT_COUNTS), "paradoxes flagged by a bot"
    for level in ("medium", "hard"):
        yield level, "none", *(bench.won([level] * count, {"twist": "fog"}) for count in SEAT_COUNTS), ""
        bench.flags_up = bench.flags_possible = 0
        wins = [bench.won([level] * count, {}) for count in SEAT_COUNTS]
        yield level, "read", *wins, f"{bench.flags_up / bench.flags_possible:.0%}"


def expedition(bench: Bench) -> Iterator[Row]:
    yield "leg", *(f"{count} hard bots" for count in ALL_SEAT_COUNTS), "3 easy bots", "3 at random"
    teams = [*(["hard"] * count for count in ALL_SEAT_COUNTS), ["easy"] * 3, ["random"] * 3]
    for number in range(EXPEDITION.legs):
        leg = EXPEDITION.leg(SoFar(number, b""))
        yield leg.title, *(bench.won(team, leg.values) for team in teams)


def hints(bench: Bench) -> Iterator[Row]:
    yield "hints", "a child and two medium bots"
    for value in ("none", "stars", "full"):
        yield value, bench.won([CHILD, "medium", "medium"], {"hints": value})


def challenges(bench: Bench) -> Iterator[Row]:
    yield "challenge", "played by", "goal 1", "goal 2", "goal 3", "all three"
    for challenge in GAME.challenges:
        for level in ("easy", "hard"):
            ends = bench.play([level, *(rival for _, rival in challenge.rivals)], challenge.values)
            met = [[goal.met(end, kit.rules.outcome(end)) for goal in challenge.goals] for kit, end in ends]
            counts = [*map(sum, zip(*met, strict=True)), sum(map(all, met))]
            yield challenge.title, level, *(f"{count / bench.games:.0%}" for count in counts)


TABLES: dict[str, Callable[[Bench], Iterator[Row]]] = {
    table.__name__: table for table in (levels, flags, expedition, hints, challenges)
}


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@click.option("--games", default=400, type=click.IntRange(1), help="Games for each figure.")
@click.option("--seed", default=0, help="The same seed gives the same table.")
def main(tables: Sequence[str], games: int, seed: int) -> None:
    for name in tables or TABLES:
        for number, row in enumerate(TABLES[name](Bench(games, seed))):
            click.echo(f"| {' | '.join(row)} |")
            if number == 0:
                click.echo("|---" * len(row) + "|")
        click.echo()


if __name__ == "__main__":
    main()
