"""Does it pay to peek and leave? `python -m benchmarks.leaving [RACES]` prints the table of docs/fairness.md.

Two medium bots race on the shipping dealer. One holds back its share or its card until it has worked out
what is coming, drops out if it dislikes that, and comes straight back or stays away. Its twin never leaves,
so a cheat that gains nothing wins half of the races.
"""

import math
import sys
from functools import cache

from msgspec import structs

from fairtable.deal import need as n
from fairtable.encoding import digest
from lanrace.games.carts.data import EMBER, JOLT
from lanrace.games.carts.hand import faces_held
from tests.core.bare_table import BareTable
from tests.core.tables import real_table

TRACKS = ("millpond", "kilnhill", "long-common")
CHEAT = 0
POOR_HAND_SPEED = 8
DEAR_EMBERS = 2
PATIENCE_ROUNDS = 3
"""The cheat does not leave again sooner than this."""


def own_flip(table):
    """The table once the cheat's coming flip is shown, if it can work that out now."""
    race = table.state
    if race.phase not in ("cut", "flip") or race.mover != CHEAT:
        return None
    if not isinstance(table.need, n.ChanceShares | n.Showings):
        return None
    ahead = table.fork()
    ahead.play()
    ahead.play_until(lambda: not isinstance(ahead.need, n.Showings) or ahead.state.mover != CHEAT)
    is_known = ahead.state.round == race.round and not ahead.state.carts[CHEAT].run.flips_owed
    return ahead if is_known else None


def dear_flip_is_coming(table):
    if (ahead := own_flip(table)) is None:
        return False
    cart = ahead.state.carts[CHEAT]
    run = cart.run
    tolls = ahead.rules.road(ahead.state).tolls(run.began, cart.pos, run.speed - run.bend)
    return run.status == "skid" or tolls >= DEAR_EMBERS


def low_flip_is_coming(table):
    if (ahead := own_flip(table)) is None:
        return False
    cart = ahead.state.carts[CHEAT]
    on_a_straight = not ahead.rules.road(ahead.state).crossed(cart.run.began, cart.pos + 3)
    return on_a_straight and cart.run.flips[-1] == 1


def hand_is_poor(table):
    if not isinstance(table.need, n.Commitments) or CHEAT not in table.state.asked:
        return False
    faces = [face for face in faces_held(table.view(CHEAT)) if face != EMBER]
    speeds = sorted(2 if face == JOLT else table.rules.kinds[face].speed for face in faces)
    return sum(speeds[-4:]) <= POOR_HAND_SPEED


STRATEGIES = {
    "at a flip that costs two embers or more at a bend": (dear_flip_is_coming, True),
    "at a flip of 1 on a straight": (low_flip_is_coming, True),
    "with a poor hand": (hand_is_poor, True),
    "with a poor hand, and lets the bot finish": (hand_is_poor, False),
}
"""When the cheat leaves, and whether it comes back."""


@cache
def set_up(track):
    return real_table("carts", [0, 1], track=track)


def race(number, races, is_tempted, comes_back, protocol=3):
    """Whether the cheat won, and how often it left."""
    setup = set_up(TRACKS[number * len(TRACKS) // races])
    terms = structs.replace(setup.terms, nonce=digest("race", number), max_steps=512)
    table = BareTable(terms if protocol == 3 else structs.replace(terms, start=None), setup.rules, setup.bot)
    left = next_round = 0
    while table.need is not None:
        if CHEAT not in table.position.stand_ins and table.state.round >= next_round and is_tempted(table):
            left, next_round = left + 1, table.state.round + PATIENCE_ROUNDS
            table.away(CHEAT)
            if comes_back:
                table.back(CHEAT)
        else:
            table.play()
    assert not table.position.void
    return table.rules.outcome(table.state).places[0] == CHEAT, left


def cell(races, strategy, protocol):
    won, left = map(
        sum, zip(*[race(number, races, *strategy, protocol) for number in range(races)], strict=True)
    )
    share = won / races
    margin = 1.96 * math.sqrt(share * (1 - share) / races)
    return f"{100 * share:.1f} ± {100 * margin:.1f} % ({left / races:.2f})"


def main(races=2000):
    print(f"Wins in {races} races, with 95 % margins and the drop-outs in a race.\n")
    print("| the cheat leaves | now | by the dealing of release 0.1.0 |\n|---|---|---|")
    for name, strategy in STRATEGIES.items():
        print(f"| {name} | {cell(int(races), strategy, 3)} | {cell(int(races), strategy, 1)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
