from collections import Counter

import pytest
from msgspec.structs import replace

from lanrace.games.paradox.cards import BLUE, RED, Paradox
from lanrace.games.paradox.decks import FLUX, PARADOXES
from lanrace.games.paradox.words import needs_words, paradox_words
from tests.paradox.positions import cards, position

SUM = Paradox("x", "<=", -3)
COLOURS = Paradox("x", colours=(RED, BLUE))
EVEN_TEN = Paradox("x", "=", 10, parity="even")
BOTH = Paradox("x", "<=", -3, colours=(RED, BLUE))


def title_of(wanted):
    [title] = [p.title for p in PARADOXES if replace(p, title="x") == wanted]
    return title


@pytest.mark.parametrize(
    ("example", "lays"),
    [(SUM, "r4 b-6 y-1"), (COLOURS, "r1 r2 y3 b-9"), (EVEN_TEN, "r8 b6 y-4"), (BOTH, "r-5 y1 b2 y-1")],
)
def test_each_worked_example_is_in_the_deck_and_clears_with_its_last_card(example, lays):
    title = title_of(example)
    game = position(lays, lays, paradoxes=(title,))
    for card in lays.split():
        assert not game.state.slots[0].cleared
        game.lay(card, title)
    assert game.state.slots[0].cleared


def test_the_flux_deck_is_three_colours_of_eighteen():
    assert len(set(FLUX)) == len(FLUX) == 54
    assert Counter(card.value for card in FLUX) == dict.fromkeys({*range(-9, 10)} - {0}, 3)


def test_there_are_46_different_paradoxes():
    assert len({p.title for p in PARADOXES}) == len({replace(p, title="x") for p in PARADOXES}) == 46


def fewest(needs):
    level = {needs}
    for laid in range(1, 10):
        level = {n.after(card) for n in level for card in FLUX if not n.bars(card)}
        if any(n.met for n in level):
            return laid
    raise AssertionError(f"{needs.paradox.title} cannot be met")


def test_paradoxes_need_about_three_and_a_half_cards_at_the_fewest():
    assert 3.3 <= sum(fewest(paradox.needs()) for paradox in PARADOXES) / 46 <= 3.7


@pytest.mark.parametrize(
    ("compare", "met"),
    [("=", [5]), (">", [6]), (">=", [5, 6]), ("<", [4]), ("<=", [4, 5])],
)
def test_sums_at_their_edges(compare, met):
    assert [n for n in (4, 5, 6) if Paradox("x", compare, 5).needs(cards(f"r{n}")).met] == met


def test_a_sum_that_holds_of_no_cards_still_takes_one():
    assert not Paradox("x", "<", 5).needs().met
    assert not Paradox("x", "=", 0).needs().met


def test_the_number_of_cards_is_a_least_not_an_exact_one():
    paradox = Paradox("x", "=", 7, least=2)
    assert [paradox.needs(cards(lays)).met for lays in ("r7", "r3 r4", "r1 r2 r4")] == [False, True, True]


@pytest.mark.parametrize(
    ("rule", "allowed"),
    [
        ({"parity": "even"}, "r2 y-4"),
        ({"parity": "odd"}, "b-3 y5"),
        ({"sign": "positive"}, "r2 y5"),
        ({"sign": "negative"}, "b-3 y-4"),
        ({"colours": (RED,)}, "r2 b-3 y-4 y5"),
    ],
)
def test_what_may_be_laid(rule, allowed):
    needs = Paradox("x", **rule).needs()
    assert [card for card in cards("r2 b-3 y-4 y5") if not needs.bars(card)] == cards(allowed)


def test_different_colours_bar_a_second_of_one():
    needs = Paradox("x", least=3, different=True).needs(cards("r1"))
    assert [bool(needs.bars(card)) for card in cards("r2 b1 y1")] == [True, False, False]


@pytest.mark.parametrize(
    "rule",
    [
        {"compare": ">", "different": True},
        {"least": 4, "different": True},
        {"compare": "=", "target": 5, "sign": "positive"},
        {"compare": "<=", "target": 5, "sign": "positive"},
        {"compare": ">", "target": -5, "sign": "negative"},
        {"compare": "=", "target": 5, "parity": "even"},
    ],
)
def test_a_paradox_that_could_lock_is_refused(rule):
    with pytest.raises(ValueError):
        Paradox("x", **rule)


@pytest.mark.parametrize(
    ("paradox", "laid", "said", "needed"),
    [
        (SUM, "r4", "sum -3 or less", "-7 or less"),
        (COLOURS, "r4", "a red, a blue", "a blue"),
        (EVEN_TEN, "r8 b6", "sum exactly 10, all even", "exactly -4"),
        (BOTH, "y-9", "sum -3 or less, a red, a blue", "a red and a blue"),
        (
            Paradox("x", ">", 18, least=4),
            "r9",
            "sum more than 18, at least 4 cards",
            "+10 or more in at least 3 cards",
        ),
        (
            Paradox("x", "=", 7, least=2),
            "r7",
            "sum exactly 7, at least 2 cards",
            "exactly 0 in at least 2 cards",
        ),
        (
            Paradox("x", least=3, different=True),
            "b1",
            "at least 3 cards, no colour twice",
            "2 cards, not blue",
        ),
    ],
)
def test_words(paradox, laid, said, needed):
    assert paradox_words(paradox) == said
    assert needs_words(paradox.needs(cards(laid))) == needed
