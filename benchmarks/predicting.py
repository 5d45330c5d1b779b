"""Does it pay to work out the bots' plans? `python -m benchmarks.predicting [RACES]` prints a table.

A hard bot races three medium ones on the shipping dealer. Before each plan it guesses where the carts ahead
will stop, and aims for their wakes. The cheat guesses with every card that its machine can read. Its honest
twin plays the same races, and guesses only from the cards that have been shown.
"""

import math
import statistics
import sys
from collections import Counter
from functools import cache

from msgspec import structs

from fairtable.encoding import digest
from fairtable.stream import Stream
from fairtable.terms import Start
from lanrace.games.carts import events as e
from lanrace.games.carts.bots.hard import Hard
from lanrace.games.carts.bots.rivals import GUESSES
from lanrace.games.carts.hand import without
from lanrace.games.playout import Playout
from tests.core.bare_table import BareTable
from tests.core.tables import real_table

PREDICTOR = 0
DRIVERS = (("honest twin", False, 3), ("cheat", True, 3), ("cheat, by the dealing of release 0.2.0", True, 2))
"""Each with whether it cheats, and the protocol."""


@cache
def set_up():
    return real_table("carts", [PREDICTOR, None, None, None], track="millpond")


def readable(table, seat):
    """The cards in a seat's hand whose faces follow from the position and the predictor's seed."""
    return table.seed(PREDICTOR).faces(table.position, table.rules.hand(table.state, seat))


def guess_stops(table, cheats, stream):
    """Deal out the cards that are not known, and play the round until the predictor's turn."""
    guess = Playout(table.rules, stream)
    guess.state, guess.faces = table.referee.copy_state(table.state), [0] * table.position.next_card
    for cart in guess.state.carts:
        known = readable(table, cart.seat) if cheats or cart.seat == PREDICTOR else {}
        rest = without(cart.unseen, known.values())
        for card in (*cart.hand, *cart.deck):
            guess.faces[card] = known[card] if card in known else stream.take(rest)
    queue = guess.state.queue
    ahead = [guess.state.carts[seat] for seat in queue[: queue.index(PREDICTOR)]]
    while not all(cart.run.ended for cart in ahead):
        guess.step(lambda view: set_up().bot(view, "medium", stream))
    return [cart.pos for cart in ahead]


def wake_odds(table, cheats, stream):
    length, odds = table.rules.road(table.state).length, Counter()
    for _ in range(GUESSES):
        stops = guess_stops(table, cheats, stream)
        odds.update({(pos - behind) % length for pos in stops for behind in (0, 1)})
    return odds


def race(number, cheats, protocol):
    """Whether the predictor won, and how many wakes it rode."""
    setup = set_up()

    def bot(view, level, stream):
        if view.seat != PREDICTOR:
            return setup.bot(view, level, stream)
        driver = Hard(setup.rules, view, stream)
        if view.state.phase == "plan":
            driver._wakes = wake_odds(table, cheats, Stream(digest("guess", number, view.state.round)))
        return driver.move()

    terms = structs.replace(setup.terms, nonce=digest("race", number), max_steps=512, start=Start(protocol))
    table = BareTable(terms, setup.rules, bot)
    table.play_until()
    drives = [event for event in table.events if isinstance(event, e.Drive)]
    wakes = sum(drive.seat == PREDICTOR and drive.by == "wake" for drive in drives)
    return table.rules.outcome(table.state).places[0] == PREDICTOR, wakes


def with_margin(values, scale=1):
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{scale * statistics.mean(values):.2f} ± {scale * margin:.2f}"


def main(races=600):
    print(f"In {races} races, with 95 % margins.\n")
    print("| driver | wins, in % | wakes in a race |\n|---|---|---|")
    for driver, cheats, protocol in DRIVERS:
        wins, wakes = zip(*(race(number, cheats, protocol) for number in range(int(races))), strict=True)
        print(f"| {driver} | {with_margin(wins, 100)} | {with_margin(wakes)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
