"""One seeded game under faults. `python -m tests.core.storm FIRST COUNT [GAME]` runs many."""

import random
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import lru_cache
from unittest import mock

from fairtable import effects as e
from fairtable.agree import messages
from fairtable.audit import audit
from fairtable.deal import shuffle_proof
from tests.core import medley
from tests.core.simulator import GRACE_MS, Broken, Simulator, make_terms, sometimes_crowded
from tests.core.tables import real_table


@contextmanager
def shared_signature_checks():
    """Signatures and shuffle proofs stay real, but peers in one process need not each check the same one."""
    with (
        mock.patch.object(messages, "is_digest_signed", lru_cache(maxsize=4096)(messages.is_digest_signed)),
        mock.patch.object(shuffle_proof, "holds", lru_cache(maxsize=64)(shuffle_proof.holds)),
    ):
        yield


def medley_table(seed, peers=None):
    dice = random.Random(seed)
    owners = list(range(peers or dice.randint(2, 6)))
    owners += [dice.choice([None, 0])] if len(owners) < 6 and dice.random() < 0.5 else []
    phases = dice.choices([medley.OWN * 2, medley.OWN + medley.RACE, medley.SHARED], [6, 3, 1])[0]
    owners = owners if peers or phases == medley.SHARED else sometimes_crowded(seed, owners)
    return Simulator(seed, make_terms(seed, owners), medley.for_seed(seed, len(owners), phases))


def storm(sim, faults=6):
    """Faults at random, then a network that heals for a majority of those present, then for everyone."""
    dice = sim.random
    sim.start()
    for _ in range(faults):
        sim.run(dice.choice([30, 100, 300, 900, GRACE_MS + 600]), lambda: sim.tip and sim.tip.need is None)
        _fault(sim)
    sim.run(dice.randrange(GRACE_MS))
    sim.heal()
    for node in sim.nodes:
        node.crash_point = None
    for node in _some_majority(sim):
        node.start()
    while not sim.run(2 * GRACE_MS, lambda: sim.tip and sim.tip.need is None):
        for node in _some_majority(sim):  # An entry that was on its way may have changed who is present.
            node.start()
        if sim.now > sim.terms.max_steps * GRACE_MS:
            raise Broken(f"the game did not end: steps {[n.match and n.match.step for n in sim.nodes]}")
    for node in sim.nodes:
        node.start()
    finisher = dice.choice(sim.finish())
    verdict = audit(finisher.match.record(), sim.rules)
    if not (verdict.finished and verdict.outcome and verdict.state_hash == sim.states[max(sim.states)]):
        raise Broken(f"the record does not show the game: {verdict}")
    if not verdict.ok and all(node.honest for node in sim.nodes):
        raise Broken(f"the record does not verify: {verdict.problems}")
    return finisher


def _fault(sim):
    dice, nodes = sim.random, sim.nodes
    kind = dice.choice(
        ["split", "split", "one way", "pair", "crash", "crash", "crash", "lossy", "slow", "heal"]
    )
    side = dice.sample(range(len(nodes)), dice.randint(1, len(nodes) - 1))
    if kind in ("split", "one way"):
        sim.cut.clear()
        sim.split(side, one_way=kind == "one way")
    elif kind == "pair":
        sim.cut.add(tuple(dice.sample(range(len(nodes)), 2)))
    elif kind == "crash":
        node = dice.choice(nodes)
        node.crash_point = dice.choice(["before the write", "while sending"])
        sim.after(dice.choice([300, 800, 3 * GRACE_MS]), node.start)
    elif kind == "lossy":
        sim.loss, sim.duplication = dice.choice([0.1, 0.3, 0.6]), 0.2
    elif kind == "slow":
        for other in range(len(nodes)):
            sim.delay_ms[side[0], other] = (1, dice.choice([200, 2 * GRACE_MS]))
    else:
        sim.heal()


def _some_majority(sim):
    """The fewest peers to start so that a majority runs, of every roster that a running peer believes in."""
    rosters = {node.match.present for node in sim.nodes if node.match} | {tuple(range(len(sim.terms.peers)))}
    for roster in sorted(rosters | ({sim.tip.present} if sim.tip else set())):
        down = [sim.nodes[peer] for peer in roster if sim.nodes[peer].match is None]
        yield from down[: max(0, len(roster) // 2 + 1 - (len(roster) - len(down)))]


def main(first, count, game=None):
    seen, began = Counter(), time.process_time()
    with shared_signature_checks():
        for seed in range(int(first), int(first) + int(count)):
            sim = real_table(game, [*range(2 + seed % 4), None], seed) if game else medley_table(seed)
            try:
                finisher = storm(sim)
            except Exception as error:
                seen["failures"] += 1
                print(f"seed {seed}: {error!r}", flush=True)
                continue
            seen.update(games=1, steps=len(sim.states))
            seen.update(aways=len(finisher.heard(e.WentAway)), returns=len(finisher.heard(e.CameBack)))
    print(dict(seen), f"{time.process_time() - began:.0f} CPU seconds")
    return 1 if seen["failures"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
