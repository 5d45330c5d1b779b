"""Steps in a round of a six-peer race. `python -m benchmarks.steps [RACES]` prints them for each track."""

import sys

from msgspec import structs

from benchmarks.lab import Row
from lanrace.games.carts.track_file import BUILT_IN
from tests.core.bare_table import BareTable
from tests.core.tables import real_table

RACES = 30
MOST_STEPS = 18


def steps_a_round(track, races, protocol=3):
    """Medium bots choose, as with `--auto`. The steps before the first round are counted in."""
    steps = rounds = 0
    for number in range(races):
        setup = real_table("carts", list(range(6)), number, track=track)
        terms = setup.terms if protocol == 3 else structs.replace(setup.terms, start=None)
        table = BareTable(terms, setup.rules, setup.bot)
        table.play_until()
        steps, rounds = steps + table.position.step, rounds + table.state.round
    return steps / rounds


def measure_steps(lab):
    steps = {track: steps_a_round(track, RACES) for track in BUILT_IN}
    within = [count for count in steps.values() if count <= MOST_STEPS]
    over = [f"{count:.1f} on `{track}`" for track, count in steps.items() if count > MOST_STEPS]
    most = [f"{min(within):.1f} to {max(within):.1f} on {len(within)} tracks"] if within else []
    yield Row(
        "steps in a six-peer round", f"at most {MOST_STEPS} on every track", ", ".join(most + over), not over
    )


def main(races=RACES):
    print("| track | now | by the dealing of release 0.1.0 |\n|---|---|---|")
    for track in BUILT_IN:
        now, then = (steps_a_round(track, int(races), protocol) for protocol in (3, 1))
        print(f"| {track} | {now:.1f} | {then:.1f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
