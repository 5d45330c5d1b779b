"""A game ends once the public cards show that it is lost, and never sooner."""

from itertools import permutations
from random import Random

import pytest

from fairtable.stream import Stream
from lanrace.games import find
from lanrace.games.contract import Settings
from lanrace.games.paradox.decks import FLUX, PARADOXES, SMALL_PARADOXES
from lanrace.games.paradox.hope import fewest_cards, outlook
from lanrace.games.paradox.twists import TWISTS
from lanrace.games.playout import Playout
from lanrace.sim import line_up
from tests.paradox.positions import cards, position


def shortest_way(needs, unplayed):
    """Tries every order of every choice of cards."""
    for count in range(1, len(unplayed) + 1):
        for order in permutations(unplayed, count):
            left = needs
            for card in order:
                if left.bars(card):
                    break
                left = left.after(card)
            else:
                if left.met:
                    return count
    return None


@pytest.mark.parametrize("twist", ["none", "volcano", "rainbow"])
def test_the_count_of_cards_needed_is_never_too_high(twist):
    random, exact = Random(twist), 0
    for paradox in (*PARADOXES, *SMALL_PARADOXES) * 4:
        deck, needs = random.sample(FLUX, len(FLUX)), paradox.needs((), twist)
        for card in deck[5 : 5 + random.randrange(7)]:
            if not needs.bars(card) and not needs.after(card).met:
                needs = needs.after(card)
        counted, truth = fewest_cards(needs, deck[:5]), shortest_way(needs, deck[:5])
        assert truth is None or (counted is not None and counted <= truth), (needs, deck[:5])
        exact += truth is not None and counted == truth
    assert exact > 50


def test_no_game_that_the_old_rules_go_on_to_win_ever_looked_hopeless():
    old, ends = find("paradox", 1), []
    for twist in TWISTS:
        for seed in range(3):
            seats, stream = line_up(old, ["easy"] * 3), Stream(bytes([seed]))
            kit = old.load(old.prepare(Settings({"twist": twist}), seats), seats)
            game, despaired = Playout(kit.rules, stream), False
            while game.step(lambda view, kit=kit, stream=stream: kit.bot(view, "easy", stream)) is not None:
                despaired |= game.state.phase == "turn" and outlook(kit.rules.data, game.state).hopeless
            ends.append((despaired, kit.rules.outcome(game.state).won))
    assert (True, True) not in ends
    assert {(True, False), (False, True)} <= set(ends)


@pytest.mark.parametrize(("hand", "goes_on"), [("y1 b4", False), ("y1 b4 b5", True)])
def test_the_game_ends_one_card_short_and_not_before(hand, goes_on):
    game = position(hand, "r2 y2", paradoxes=("Three Sunrises", "Slow Clock"), pile=False, gives_up=True)
    game.clear(*range(3, 9))
    game.lay("y1", "Slow Clock")
    assert (game.state.phase != "over") == goes_on
    if not goes_on:
        assert game.rules.outcome(game.state).won is False
        assert game.kit.ending(game.state) == (
            "The paradoxes need at least 1 more card than is left. Everybody loses."
        )


def test_the_game_ends_when_a_colour_that_is_called_for_has_all_been_played():
    game = position("y1 y2", "y3", gives_up=True)
    game.state.burnt = [face for face, card in enumerate(FLUX) if card.colour == cards("b1")[0].colour]
    game.lay("y1", "Slow Clock")
    assert (
        game.kit.ending(game.state) == "The cards that are left cannot clear Crossed Wires. Everybody loses."
    )
