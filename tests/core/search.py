"""Games against liars on a working network. `python -m tests.core.search FIRST COUNT` runs many seeds.

Each seed also tries `branchers` and `draws`.
"""

import random
import sys
import time
from collections import Counter

from msgspec import structs

from fairtable import effects as e
from fairtable import record
from fairtable.audit import audit
from tests.core import medley
from tests.core.branchers import search_branches
from tests.core.draws import search_draws
from tests.core.liar import Liar
from tests.core.moods import ANSWER_MS, GRACE_MS
from tests.core.simulator import TICK_MS, Broken, Simulator, make_terms, sometimes_crowded, unsigned

SLOWEST_MS = GRACE_MS // 10
"""The longest that a frame takes on a network that counts as working."""
GAMES = {("pass", "pass"): 12, ("seal", "draw", "plan"): 7, ("pass", "race"): 4, medley.SHARED[:4]: 1}
"""The phases of each short game, and how often it is played."""
EARLY_LEADER = 2
"""It leads the first ballot of step 1. Games are short, so a liar elsewhere may never get to lead."""
LAST_STEPS = 4
"""A conviction this near the end may miss the log: one step to spread, and one for each liar that leads."""


class WorkingNetwork(Simulator):
    """Nothing is lost or slow, so no honest peer has cause to blame another."""

    def __init__(self, seed):
        dice = random.Random(f"table {seed}")
        peers = dice.choice([3, 3, 4, 4, 4, 5, 5, 6])
        liars = dice.sample(range(peers), 2 if peers > 4 and dice.random() < 0.8 else 1)
        if EARLY_LEADER not in liars and dice.random() < 0.6:
            liars[0] = EARLY_LEADER
        owners = [*range(peers), *[None] * (peers < 6 and dice.random() < 0.2)]
        phases = dice.choices(list(GAMES), list(GAMES.values()))[0]
        owners = owners if "shuffle" in phases else sometimes_crowded(seed, owners)
        terms = make_terms(seed, owners, max_returns=1, max_steps=128)
        seats = tuple(structs.replace(seat, answer_ms=ANSWER_MS) for seat in terms.seats)
        rules = medley.for_seed(seed, len(owners), phases)
        super().__init__(seed, structs.replace(terms, seats=seats, grace_ms=GRACE_MS), rules)
        self.honest = [peer for peer in range(peers) if peer not in liars]
        self.think_ms = dice.choice([50, 50, 50, ANSWER_MS])
        slowest_ms = dice.choice([20, 20, SLOWEST_MS])
        self.delay_ms.default_factory = lambda: (1, slowest_ms)
        self.blame = None
        self.caught_at = {}
        """The step at which an honest peer first held evidence against each liar."""
        moody_steps = dice.sample(range(len(phases) + 2), dice.randint(1, 2))
        for peer in liars:
            self.nodes[peer] = self._by_key[terms.peers[peer]] = Liar(self, peer, moody_steps)

    def observe(self, node, news):
        super().observe(node, news)
        if node.honest and isinstance(news, e.WentAway) and news.peer in self.honest:
            raise Broken(f"an honest peer was marked away: {news}")
        if node.honest and isinstance(news, e.Caught):
            self.caught_at.setdefault(news.peer, node.match.step)

    def _secrets(self, node):
        """Storms watch for secrets that leave early."""
        return ()

    def overhear(self, body):
        """With enough liars beside it, one such complaint would be a majority."""
        super().overhear(body)
        if body.purpose == "complain" and body.author in self.honest and body.seat in self.honest:
            self.blame = self.blame or f"honest peer {body.author} blamed {body.seat} at step {body.step}"


@unsigned
def search(seed):
    """Play one game, and raise `Broken` if the liars did any harm."""
    sim = WorkingNetwork(seed)
    for node in sim.nodes:
        sim.after(sim.random.randrange(TICK_MS), node.start)
    sim.run(TICK_MS)
    honest = sim.finish(100 * GRACE_MS)
    if sim.blame:
        raise Broken(sim.blame)
    verdict = audit(honest[0].match.record(), sim.rules)
    if not verdict.outcome or {node.match.ending for node in honest} != {verdict.ending}:
        raise Broken(f"the record does not show the game: {verdict}")
    if {verdict.checks[peer] for peer in sim.honest} != {"checked"} or set(verdict.unsigned) & set(
        sim.honest
    ):
        raise Broken(f"the record doubts an honest peer: {verdict}")
    if early := [peer for peer, step in sim.caught_at.items() if step + LAST_STEPS < len(sim.states)]:
        finals = honest[0].match._log.finals
        cleaned = audit(record.write(sim.nodes[early[0]].identity, sim.terms, finals, [], {}), sim.rules)
        if cleaned.sound or {cleaned.checks[peer] for peer in early} != {"not checked"}:
            raise Broken(f"a conviction is not in the log: {cleaned}")
    return sim


def main(first, count):
    seen, began = Counter(), time.process_time()
    for seed in range(int(first), int(first) + int(count)):
        try:
            sim = search(seed)
            seen.update({f"branches {search_branches(seed)}": 1, "redraws": search_draws(seed)})
        except Exception as error:
            seen["failures"] += 1
            print(f"seed {seed}: {error!r}", flush=True)
            continue
        witness = sim.nodes[sim.honest[0]]
        seen.update(games=1, steps=len(sim.states), named=len(witness.heard(e.Caught)))
        seen.update(aways=len(witness.heard(e.WentAway)), returns=len(witness.heard(e.CameBack)))
        seen.update(sum((node.lies for node in sim.nodes if not node.honest), Counter()))
    print(dict(seen), f"{time.process_time() - began:.0f} CPU seconds")
    return 1 if seen["failures"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
