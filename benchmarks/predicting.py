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
from fairtable.rules import View
from fairtable.stream import Stream
from fairtable.terms import Start
from lanrace.games.carts import events as e
from lanrace.games.carts.bots.hard import Hard
from lanrace.games.carts.bots.medium import Medium
from lanrace.games.carts.bots.rivals import GUESSES
from lanrace.games.carts.hand import without
from lanrace.games.carts.plans import legal_plans
from tests.core.bare_table import BareTable
from tests.core.tables import real_table

PREDICTOR = 0


@cache
def set_up():
    return real_table("carts", [PREDICTOR, None, None, None], track="millpond")


def readable(table, seat):
    """The cards in a seat's hand whose faces follow from the position and the predictor's seed."""
    return table.seed(PREDICTOR).faces(table.position, table.rules.hand(table.state, seat))


def guess_stop(table, cart, known, stream):
    rest = without(cart.unseen, known.values())
    hand = {card: known[card] if card in known else stream.take(rest) for card in cart.hand}
    bot = Medium(table.rules.road(table.state), View(table.state, cart.seat, hand))
    plans = list(legal_plans(table.rules.kinds, cart.gear, cart.boiler, bot.seer.hand))
    if not plans:
        return cart.pos
    plan = bot.plan(plans)
    return stream.pick(bot.seer.plan(len(plan), plan).endings).pos


def wake_odds(table, cheats, stream):
    race, odds = table.state, Counter()
    ahead = [race.carts[seat] for seat in race.queue[: race.queue.index(PREDICTOR)]]
    known = {cart.seat: readable(table, cart.seat) if cheats else {} for cart in ahead}
    for _ in range(GUESSES):
        stops = [guess_stop(table, cart, known[cart.seat], stream) for cart in ahead]
        odds.update({(pos - behind) % table.rules.road(race).length for pos in stops for behind in (0, 1)})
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


def main(races=1000):
    print(f"In {races} races, with 95 % margins.\n")
    print("| driver | dealing | wins, in % | wakes in a race |\n|---|---|---|---|")
    for protocol, dealing in ((3, "now"), (2, "of release 0.2.0")):
        for cheats in (False, True):
            wins, wakes = zip(*(race(number, cheats, protocol) for number in range(int(races))), strict=True)
            driver = "cheat" if cheats else "honest twin"
            print(f"| {driver} | {dealing} | {with_margin(wins, 100)} | {with_margin(wakes)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
