"""Nobody can learn a bot's new cards or its plan before all people's plans are sealed.

Protocol 2 is the same table with that safeguard taken out.
"""

import pytest
from msgspec import Struct, structs

from fairtable import effects as e
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.deal import need as n
from fairtable.deal import own_deck
from fairtable.deal import parts as p
from fairtable.encoding import digest
from fairtable.prompts import bot_task
from fairtable.stream import Stream
from fairtable.terms import Start
from tests.core import medley
from tests.core.bare_table import BareTable
from tests.core.cheats import Cheat
from tests.core.simulator import GRACE_MS, Simulator, make_terms
from tests.core.tables import kind, real_table, run_to, table, verdict

CHEAT, TWIN, BOT = range(3)
ROUNDS = 60


class Guesses(Struct):
    right: list[int]
    round: int = 0
    deck: list[int] = []
    hand: list[int] = []


class Guessing:
    """Each round the bot lays one of two new cards out of four, and the people name it."""

    state_type = Guesses

    def start(self):
        return Guesses([0, 0])

    def ask(self, state):
        if state.round == ROUNDS:
            return None
        if not state.deck:
            return r.Seal(((BOT, (0, 1, 2, 3)),))
        return r.Choose((CHEAT, TWIN, BOT), sealed=True) if state.hand else r.Chance()

    def check(self, state, seat, play):
        if len(play.cards if seat == BOT else play.action) != 1:
            raise r.Illegal("Lay one card, or name one.")

    def apply(self, state, answer):
        if isinstance(answer, r.Hidden):
            state.deck = list(answer.decks[0])
        elif isinstance(answer, r.Rolled):
            state.hand = answer.stream.taken(state.deck, 2)
        else:
            for seat in (CHEAT, TWIN):
                state.right[seat] += answer.plays[seat].action == answer.plays[BOT].faces
            state.round, state.deck, state.hand = state.round + 1, [], []
        return []

    def hand(self, state, seat):
        return state.hand if seat == BOT else []

    def outcome(self, state):
        return r.Outcome((CHEAT, TWIN, BOT))

    def bot(self, view, level, stream):
        if view.seat == BOT:
            return r.Move(cards=(stream.pick(list(view.hand)),))
        return r.Move((stream.below(4),))


def predict(node):
    """Runs the table's own code on all that the machine holds: its position, and the latest beacon in it."""
    step, rules = node.match._log.step, node.rules
    position = step.referee.thaw(step.encoded)
    own_deck.turn_up(position, rules.hand(position.game, BOT))
    need = n.Choices((), (BOT,), step.need.ask)
    (job,) = bot_task(type(step)(step.referee, step.game, position, b"", b"", need)).jobs
    return job.view.hand[rules.bot(job.view, job.level, Stream(job.key)).cards[0]]


def right_guesses(protocol):
    sim = Simulator(0, make_terms(0, [CHEAT, TWIN, None], start=Start(protocol)), Guessing())
    sim.think_ms, cheat = 5, sim.nodes[CHEAT]
    cheat.choose = lambda seat, _: cheat.match.choose(seat, r.Move((predict(cheat),)), sim.now)
    sim.start().finish()
    return cheat.frame.state.right


def test_a_cheat_that_predicts_the_bot_does_no_better_than_its_honest_twin():
    """Blind guesses are right 15 times in 60, and fall outside these bounds once in 500 games."""
    assert all(5 <= right <= 25 for right in right_guesses(3))


def test_the_same_cheat_is_always_right_without_the_safeguard():
    right = right_guesses(2)
    assert right[CHEAT] == ROUNDS and right[TWIN] <= 25


def carts(owners, number=0, protocol=3):
    setup = real_table("carts", owners, number, track="millpond")
    return BareTable(structs.replace(setup.terms, start=Start(protocol)), setup.rules, setup.bot)


def readable(race, seat):
    """The cards of a cart that any machine's seed can read."""
    cart = race.state.carts[seat]
    seeds = map(race.seed, range(len(race.terms.peers)))
    return {card for seed in seeds for card in seed.faces(race.position, [*cart.hand, *cart.deck])}


@pytest.mark.parametrize(("protocol", "is_hidden"), [(3, True), (2, False)])
@pytest.mark.parametrize("seat", [2, 3], ids=["stand-in", "bot"])
def test_in_carts_no_machine_can_read_a_card_that_a_bot_has_not_yet_chosen_with(seat, protocol, is_hidden):
    race = carts([0, 1, 2, None], protocol=protocol)
    race.play_until(lambda: race.state.round == 1)
    race.away(2)
    used, leaked, new = set(), set(), set()
    while race.need is not None:
        hand = set(race.state.carts[seat].hand)
        if isinstance(race.need, n.Commitments | n.Reveals):
            leaked |= readable(race, seat) - used
            new |= hand - used
        if seat in race.need.bots:
            used |= hand
        race.play()
    assert len(new) > 10 and (not leaked) == is_hidden


def test_a_bots_cards_are_drawn_fairly():
    hands = []
    for number in range(300):
        rules = medley.Medley(2, ("seal", "draw", "plan"))
        game = BareTable(make_terms(number, [0, None], max_steps=8), rules, rules.bot)
        game.play_until()
        hands.append(game.view(1).hand.popitem()[1])
    assert all(40 <= hands.count(face) <= 80 for face in medley.DECK)


def test_hiding_the_bots_cards_costs_no_step():
    def steps(protocol):
        rules = medley.Medley(2, medley.OWN * 2)
        game = BareTable(make_terms(0, [0, None], start=Start(protocol)), rules, rules.bot)
        game.play_until()
        return game.position.step

    assert steps(3) <= steps(2)


def test_a_bots_card_that_is_opened_after_a_choice_waits_for_a_new_beacon():
    class BotSitsOut(medley.Medley):
        def ask(self, state):
            return r.Choose((0,)) if state.phase == 2 else super().ask(state)

    rules = BotSitsOut(2, ("seal", "pick", "pass", "flip"))
    game = BareTable(make_terms(0, [0, None]), rules, rules.bot)
    game.play_until(lambda: game.state.phase == 3)
    assert isinstance(game.need, n.CutShares) and own_deck.blank_among(game.position, game.state.picked)
    assert not game.play_until()


def test_no_machine_is_given_the_bots_to_work_out_until_it_holds_every_share():
    sim = table([0, 1, 2, None]).start()
    run_to(sim, "commit")
    node = sim.nodes[0]
    while node.match.bot_task is None:
        assert kind(node) in ("commit", "reveal")
        sim.run(1)
    assert kind(node) == "reveal" and len(node.match._replica.pool.parts) == 3


def test_a_peer_that_keeps_its_share_from_the_bots_is_marked_away():
    def scheme(cheat, purpose, ballot, seat, payload):
        if purpose == "part" and cheat.kind == "reveal":
            return cheat.withhold(purpose, ballot, seat, payload)
        return False

    sim = table([0, 1, 2, None], max_returns=0)
    Cheat(sim, 1, scheme)
    for node in sim.start().finish():
        assert node.heard(e.WentAway) == [e.WentAway(1, "silent")] and verdict(node).ok


def test_a_promise_that_reports_a_play_with_no_shares_holds_nobody_up():
    def scheme(cheat, purpose, ballot, seat, payload):
        if cheat.kind != "reveal" or purpose not in ("part", "promise"):
            return False
        if purpose == "part":
            return cheat.say(purpose, ballot, seat, p.Share(digest("unsent")), to=())
        return cheat.say(purpose, ballot, seat, m.Promise(m.Entry("play", None, ())))

    sim = table([0, 1, 2, None], max_returns=0)
    Cheat(sim, 1, scheme)
    for node in sim.start().finish(20 * GRACE_MS):
        assert [news.peer for news in node.heard(e.WentAway)] == [1]
