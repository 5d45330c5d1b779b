"""Tables for tests: the small game or a real one, on the simulated network."""

from msgspec import structs

from fairtable.audit import audit
from lanrace import games
from lanrace.games.contract import Settings
from tests.core import medley
from tests.core.simulator import Simulator, make_terms


def table(owners, phases=medley.OWN, seed=0, watchers=0, **terms):
    """`owners` is a number of peers with a seat each, or each seat's peer."""
    owners = list(range(owners)) if isinstance(owners, int) else owners
    rules = medley.Medley(len(owners), phases)
    return Simulator(seed, make_terms(seed, owners, **terms), rules, watchers=watchers)


def real_table(name, owners, seed=0, **values):
    game = games.find(name)
    terms = make_terms(seed, owners, game=name, max_steps=2048)
    terms = structs.replace(terms, data=game.prepare(Settings(values), terms.seats))
    kit = game.load(terms.data, terms.seats)
    return Simulator(seed, terms, kit.rules, kit.bot)


def kind(node):
    """What the step that a peer has reached waits for."""
    need = node.match._log.step.need
    return need and need.kind


def run_to(sim, wanted, node=None):
    assert sim.run(60_000, lambda: kind(node or sim.nodes[0]) == wanted)


def verdict(node):
    return audit(node.match.record(), node.sim.rules)
