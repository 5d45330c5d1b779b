"""Throttle's bots on a first look, and the time that the flag saves: `python benchmarks/throttle_bots.py`."""

from statistics import mean, median

from msgspec.structs import replace

from fairtable.encoding import pack, unpack
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.contract import LEVELS, Settings
from lanrace.games.playout import Playout
from lanrace.games.throttle import GAME
from lanrace.games.throttle.model import Data
from lanrace.games.throttle.rules import Throttle

CIRCUITS = 1000
SEATS = [Seat("Bot", "bot")] * 2


def form(level: str, deck: str, cards: int) -> str:
    kit = GAME.load(GAME.prepare(Settings({"deck": deck, "cards": str(cards)}), SEATS), SEATS)
    rules, stream = kit.rules, Stream(b"throttle bots")
    assert isinstance(rules, Throttle)
    times_ms, right = [], 0
    for _ in range(CIRCUITS):
        playout = Playout(rules, stream)
        while playout.state.phase != "race":
            playout.step(lambda view: kit.safe_move(view, stream))
        move = kit.bot(playout.view(0), level, stream)
        times_ms.append(move.at_ms - rules.reveal_ms(0))
        right += move.action[0] == rules.leaders(playout.state)[-1]
    return f"{median(times_ms) / 1000:.1f} s, {100 * right / CIRCUITS:.0f} %"


def round_seconds(*, flag: bool) -> float:
    """The mean time from the cards' appearing to the round's end, with two bots of each level."""
    seats = [Seat("Bot", "bot", level) for level in LEVELS * 2]
    data = unpack(GAME.prepare(Settings(), seats), Data)
    kit = GAME.load(pack(data if flag else replace(data, run_on_ms=None)), seats)
    stream, times_ms = Stream(b"throttle rounds"), []
    for _ in range(CIRCUITS):
        playout = Playout(kit.rules, stream)
        while playout.state.phase != "tracing":
            playout.step(lambda view: kit.bot(view, seats[view.seat or 0].level, stream))
        times_ms.append(playout.state.now_ms - data.countdown_ms)
    return mean(times_ms) / 1000


def main() -> None:
    print(f"| circuit | {' | '.join(LEVELS)} |\n|---|---|---|---|")
    for deck in ("yellow", "red"):
        for cards in (3, 7):
            print(f"| {cards} {deck} cards | {' | '.join(form(level, deck, cards) for level in LEVELS)} |")
    print(
        f"A round takes {round_seconds(flag=True):.1f} s, or {round_seconds(flag=False):.1f} s with no flag."
    )


if __name__ == "__main__":
    main()
