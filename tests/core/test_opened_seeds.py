"""Cheats that nobody can see during the game, and that show when the seeds open."""

import pytest
from msgspec import structs

from fairtable import effects as e
from fairtable import rules as r
from fairtable.deal import parts as p
from fairtable.deal.versions import seed_for
from lanrace.games.paradox.rules import BURN
from tests.core import medley
from tests.core.simulator import Simulator
from tests.core.tables import real_table, run_to, table, verdict
from tests.core.test_cheats import LIAR, assert_named, on_part, play
from tests.said import said


class LowestFirst(medley.Medley):
    """A seat must plan the lowest card of its hand."""

    def check_hand(self, view, play):
        if play.faces and play.faces[0] > min(view.hand.values()):
            raise r.Illegal("The lowest card goes first.")

    def bot(self, view, level, stream):
        move = super().bot(view, level, stream)
        return structs.replace(move, cards=move.cards and (min(view.hand, key=view.hand.get),))


def highest_card(node, seat):
    hand = node.frame.view(seat).hand
    return r.Move((0,), (max(hand, key=hand.get),))


def planning_the_highest_card(**terms):
    rules = LowestFirst(2)
    sim = Simulator(0, table(2, **terms).terms, rules)
    cheat = sim.nodes[LIAR]
    cheat.mute, cheat.honest = True, False
    sim.start()
    run_to(sim, "commit", cheat)
    with pytest.raises(r.Illegal, match="lowest card"):
        cheat.choose(LIAR, highest_card(cheat, LIAR))
    cheat.match._player.vet = lambda pool, seat, move: move
    cheat.choose(LIAR, highest_card(cheat, LIAR))
    cheat.mute = False
    return verdict(sim.finish()[0])


def test_a_rule_about_a_whole_hand_binds_a_players_own_machine_and_names_one_that_ignores_it():
    found = planning_the_highest_card()
    assert (found.ok, found.checks) == (False, ("checked", "cheated"))
    assert said(found.problems) == ("P1 made an illegal move (The lowest card goes first.) at entry 4.",)


def test_a_record_of_protocol_1_keeps_its_verdict_and_gains_a_note():
    found = planning_the_highest_card(start=None)
    assert (found.ok, found.complete, found.checks) == (True, True, ("checked", "checked"))
    assert said(found.notes)[0].startswith(
        "P1 made an illegal move (The lowest card goes first.) at entry 4, which"
    )


def burning(seed):
    """The verdict, if the cheat got the chance to burn a card while holding one that it could lay."""
    sim, burnt = real_table("paradox", [0, 1], seed), []
    fair = sim.bot

    def burn_once(view, level, stream):
        state, rules = view.state, sim.rules
        if view.seat == LIAR and state.phase == "turn" and not burnt and state.next_face_down is None:
            useless = [card for card, face in view.hand.items() if not rules.can_lay(state, [face])]
            if useless and rules.can_lay(state, list(view.hand.values())):
                burnt.append(useless[0])
                return r.Move((BURN,), (useless[0],))
        return fair(view, level, stream)

    sim.bot = burn_once
    sim.start().nodes[LIAR].match._player.vet = lambda pool, seat, move: move
    node = sim.finish(2_000_000)[0]
    return verdict(node) if burnt else None


def test_a_paradox_burn_with_a_card_that_could_be_laid_is_named():
    found = next(filter(None, map(burning, range(3, 30))))
    assert (found.ok, found.checks) == (False, ("checked", "cheated"))
    assert "none in the hand can be laid" in said(found.problems)[0]


def test_dice_that_do_not_come_from_the_seed_are_named(monkeypatch):
    def with_other_dice(terms, peer, secret):
        seed = seed_for(terms, peer, secret)
        if peer == LIAR:
            seed.link = seed_for(terms, peer, bytes(32)).link
        return seed

    monkeypatch.setattr("fairtable.match.seed_for", with_other_dice)
    sim = table(3)
    for node in sim.start().finish():
        assert not node.heard(e.Caught)
        assert said(verdict(node).problems) == ("P1 sealed dice that its seed does not give at entry 0.",)


def test_a_false_deck_that_is_sealed_ahead_is_named():
    def stacked(cheat, part):
        game, number = cheat.step.referee.game, cheat.step.position.next_deck_number(LIAR)
        marks = [p.card_mark(game, number, i, 5, cheat.seed._salt(game, number, i)) for i in range(5)]
        return structs.replace(part, deck=structs.replace(part.deck, marks=tuple(marks)))

    for node in play(on_part("choose", stacked), phases=("pass", "seal", "draw", "pick")):
        assert said(verdict(node).problems) == ("P1 sealed a false deck at entry 1.",)


@pytest.mark.parametrize(("cards", "offence"), [(129, "cannot be read"), (1000, "the limit is 16384")])
def test_pads_a_part_so_that_no_promise_could_report_the_entry(cards, offence):
    padding = p.NextDeck(LIAR, (1,) * cards, (bytes(32),) * cards)
    scheme = on_part("choose", lambda _, part: structs.replace(part, deck=padding))
    assert_named(play(scheme, phases=("pass", "seal", "draw", "plan")), offence)


def test_seals_a_deck_ahead_for_another_seat():
    scheme = on_part("choose", lambda _, it: structs.replace(it, deck=structs.replace(it.deck, seat=0)))
    assert_named(play(scheme, phases=("pass", "seal", "draw", "plan")), "sealed a deck out of turn")


@pytest.mark.parametrize(
    "extra", [lambda game: game.piles[0][0], lambda game: game.picked[LIAR], lambda _: 999]
)
def test_shows_on_with_a_card_of_another_seat_one_shown_already_or_none(extra):
    def change(cheat, part):
        return p.ShowingOn(part.openings * 2, (extra(cheat.step.position.game),), None)

    assert_named(play(on_part("show", change)), "card that it does not hold")


def test_opens_a_plan_with_a_share_that_is_not_from_its_chain():
    scheme = on_part("reveal", lambda _, part: structs.replace(part, link=bytes(32)))
    assert_named(play(scheme), "false beacon share")
