"""The gallery, continued: cheats that use a branch, or an accomplice who comes and goes."""

import pytest
from msgspec import structs

from fairtable import effects as e
from fairtable import record
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.audit import audit
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.encoding import digest, unpack
from fairtable.reasons import because
from fairtable.result import result_of
from fairtable.terms import Start
from tests.core import medley
from tests.core.bare_table import BareTable
from tests.core.cheats import Cheat
from tests.core.simulator import GRACE_MS, Simulator
from tests.core.tables import kind, real_table, run_to, table, verdict
from tests.core.test_branches import branch_of, following, stuck, with_branch, with_fork
from tests.core.test_opened_seeds import LowestFirst, highest_card
from tests.said import said


def accuse_everyone(node):
    """Alone in its branch, a cheat is the majority, and can bar whom it likes."""
    vote = node.match._log.step.body("vote", 0, p.NO_SEAT, node.index, m.Vote(bytes(32), bytes(32)))
    others = set(range(len(node.sim.terms.peers))) - {node.index}
    node.match._watch.caught |= dict.fromkeys(others, m.Evidence((m.sign(node.identity, vote).signed,)))


@pytest.mark.parametrize("peers", [2, 6])
def test_branches_alone_and_puts_everyone_else_out(peers):
    sim = branch_of(stuck(table(peers), [0]), [0])
    cheat, honest = sim.nodes[:2]
    accuse_everyone(cheat)
    honest.start()
    sim.finish()
    assert cheat.match._log.barred == honest.match._log.barred == list(range(1, peers))
    assert not honest.heard(e.Caught)
    for found in map(verdict, (cheat, honest)):
        assert set(found.checks[1:]) == {"not checked"}
        assert not found.sound and result_of(found, (), {}, ()) is None


def test_lists_everyone_else_as_barred_in_a_branch_of_protocol_2():
    old = stuck(table(6, start=Start(2)), [0])
    sim = following(old, with_branch(branch_of(old, [0]).terms, barred=(1, 2, 3, 4, 5)))
    sim.nodes[0].start()
    found = verdict(sim.finish()[0])
    assert found.checks == ("checked", *["not checked"] * 5) and "cheat" not in " ".join(said(found.notes))


def stoking_alone(old, number):
    """What the cheat's stoke flips in the branch with this nonce."""
    cheat = old.nodes[1]
    flips = len(cheat.match._log.step.position.game.carts[1].run.flips)
    sim = following(old, cheat.match.branch_terms([cheat.identity.key], digest("try", number)))
    node = sim.nodes[1]
    node.start()
    assert sim.run(5000, lambda: node.frame and len(node.frame.state.carts[1].run.flips) > flips)
    return node.frame.state.carts[1].run.flips[flips]


@pytest.mark.parametrize(("start", "can_choose"), [(Start(), False), (Start(2), True)], ids=["now", "before"])
def test_tries_nonces_until_its_stoke_flips_what_it_wants(start, can_choose):
    old = real_table("carts", [0, 1], seed=1)
    old.terms, cheat, fair = structs.replace(old.terms, start=start), old.nodes[1], old.bot

    def stokes(view, level, stream):
        race = view.state
        wants = view.seat == 1 and race.phase == "act" and not race.carts[1].run.stoked
        return r.Move((1,)) if wants and race.carts[1].boiler else fair(view, level, stream)

    old.bot = stokes
    old.start()
    log = cheat.match._log
    assert old.run(10**6, lambda: kind(cheat) == "chance" and log.step.position.game.phase == "cut")
    assert (len({stoking_alone(old, number) for number in range(8)}) > 1) == can_choose


def test_lists_honest_peers_as_starters_and_pastes_their_seeds_to_score_against_them():
    old = stuck(table(5), [0, 1])
    sim = following(old, old.nodes[0].match.branch_terms(old.terms.peers[:3], bytes(32)))
    for node in sim.nodes[:2]:
        node.start()
    finals = verdict(sim.finish()[0]).finals
    seeds = {node.index: node.secret for node in old.nodes}
    found = audit(record.write(old.nodes[0].identity, sim.terms, finals, [], seeds), sim.rules)
    result = result_of(found, (), {}, ())
    assert [seat.credit for seat in result.seats] == ["counts"] * 2 + ["left out"] * 3
    assert sorted(result.places) == [0, 1]


def test_breaks_a_rule_about_its_hand_and_comes_back_two_branches_later():
    old = Simulator(0, table(2).terms, LowestFirst(2, ("seal", "draw", "plan", *["pass"] * 30)))
    cheat = old.nodes[1]
    cheat.mute = True
    run_to(old.start(), "commit", cheat)
    cheat.match._player.vet = lambda pool, seat, move: move
    cheat.choose(1, highest_card(cheat, 1))
    run_to(old, "choose")
    first = branch_of(old, [0])
    run_to(first, "choose")
    sim = branch_of(first, [0], seed=2)
    sim.nodes[1].start()
    node = sim.finish()[0]
    found = verdict(node)
    assert node.heard(e.CameBack) and found.sound and found.checks == ("checked", "cheated")


def test_starts_a_branch_with_a_new_seed():
    sim = branch_of(stuck(table(4), [0, 1]), [0, 1])
    log = sim.nodes[0].match._log
    body = log.step.body("part", 0, p.NO_SEAT, 1, p.Enrol(bytes(32), bytes(32)))
    evidence = m.Evidence((m.sign(sim.nodes[1].identity, body).signed,))
    assert log.judge(evidence) == (1, because("other seed in branch"))


def with_a_plan_seen():
    """Peer 1 has read peer 0's plan and kept its own back, and half of the table has gone."""
    old = table(4)
    Cheat(old, 1, lambda _, purpose, ballot, seat, part: isinstance(part, p.SharingChoice))
    run_to(old.start(), "reveal", old.nodes[1])
    old.run(200)
    assert old.nodes[1].match._replica.pool.part(0, 0).move == old.nodes[0].match.sent(0)
    return old


def test_the_starters_sealed_plans_open_unasked_in_the_branch():
    old = with_a_plan_seen()
    sim = branch_of(old, [0, 1])
    for node in sim.nodes:
        node.mute = True
    run_to(sim, "choose")
    reveal = unpack(verdict(sim.nodes[0]).finals[sim.terms.branch.step + 1], m.Final).entry
    played = [unpack(unpack(it.body, m.Body).payload, p.SharingChoice).move for it in reveal.signed]
    assert played == [old.nodes[peer].match.sent(peer) for peer in (0, 1)]


def test_plans_again_in_a_branch_after_seeing_another_plan():
    def plan_again(cheat, purpose, ballot, seat, part):
        if not isinstance(part, p.SharingChoice):
            return False
        move = structs.replace(part.move, action=((part.move.action[0] + 1) % medley.CARS,))
        return cheat.say(purpose, ballot, seat, structs.replace(part, move=move))

    old = with_a_plan_seen()
    sim = following(old, branch_of(old, [0, 1]).terms)
    Cheat(sim, 1, plan_again)
    for node in sim.nodes[:2]:
        node.start()
    assert sim.run(GRACE_MS, lambda: sim.nodes[0].heard(e.Caught))
    assert "different move from the one that was sealed" in said(verdict(sim.nodes[0]).problems)[0]


def test_sends_an_illegal_part_at_the_fork_and_is_named_in_the_branch():
    old = stuck(table(2), [0])
    step, cheat = old.nodes[1].match._log.step, old.nodes[1].identity
    illegal = m.sign(cheat, step.body("part", 0, 1, 1, p.Share(bytes(32))))
    log = branch_of(old, [0]).finish()[0].match._log
    assert log.judge(m.Evidence((illegal.signed,))) == (1, because("wrong kind of part"))


def test_offers_a_branch_from_before_the_plans_were_sealed():
    old = with_a_plan_seen()
    honest, log = old.nodes[0].match, old.nodes[1].match._log
    together, without = (branch_of(old, starters).terms for starters in ([0, 1], [1]))
    earlier = {"step": log.step.number - 1, "previous": log.ending_before}
    assert honest.leads_to(together) and honest.leads_to(with_fork(without, **earlier))
    assert not honest.leads_to(with_fork(together, **earlier))
    assert not honest.leads_to(with_fork(without, step=0, previous=old.terms.id))


def test_claims_that_a_game_which_goes_on_has_a_branch_from_further_on():
    old = with_a_plan_seen()
    honest = old.nodes[0].match
    assert not honest.leads_to(with_fork(branch_of(old, [1]).terms, step=honest.step + 5))


def test_seals_the_right_cards_in_an_order_of_its_own():
    """It would pay a peer that is alone, and so knows which place the dice will pick."""
    sim = table(1, ("pass", "pass", "seal", "draw")).start()
    sim.nodes[0].match._player.seed._order = lambda key, faces: list(faces)
    assert said(verdict(sim.finish()[0]).problems)[0].startswith("P0 sealed a false deck")


@pytest.mark.parametrize(("start", "hands"), [(Start(), 1), (Start(2), 6)], ids=["now", "before"])
def test_has_an_accomplice_come_and_go_until_it_likes_its_hand(start, hands):
    """The accomplice has used its one drop-out. The cheat sees the others' shares before it gives its own."""
    setup = real_table("carts", [0, 1, 2])
    race = BareTable(structs.replace(setup.terms, start=start), setup.rules, setup.bot)
    race.play_until(lambda: race.state.round == 1)
    race.away(2)
    race.back(2)
    race.play_until(lambda: isinstance(race.need, n.ChanceShares) and race.state.phase == "draw")
    seen = set()
    for number in range(6):
        ahead = race.fork()
        ahead.play_until(lambda ahead=ahead: ahead.state.phase == "plan")
        seen.add(tuple(ahead.state.carts[1].hand))
        (race.back if number % 2 else race.away)(2)
    assert len(seen) == hands
