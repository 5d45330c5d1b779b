"""Estimates of how much flux a paradox will still swallow, in hundredths of a card."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import mul

from lanrace.games.paradox.cards import Needs
from lanrace.games.paradox.decks import FLUX

CARD = 100


@lru_cache(maxsize=1 << 14)
def effort(needs: Needs) -> int:
    """A rule of thumb for ordinary hands. It is 0 only for a paradox that is met."""
    if needs.met:
        return 0
    paradox = needs.paradox
    picky = 10 * (bool(paradox.parity) + bool(paradox.sign))
    count = max(needs.cards, len(needs.colours)) * (CARD + picky)
    count += (15 + picky) * (len(needs.colours) + len(needs.taken) * paradox.different)
    if paradox.compare == "=":
        total = 230 + picky * 3 + max(0, needs.short - 6) * (14 + picky // 3) + (40 if not needs.gap else 0)
    elif needs.short:
        total = 85 + needs.short * (15 + picky // 3)
    else:
        total = max(0, 60 - 10 * abs(needs.gap)) if paradox.compare else 0
    return max(count, total) + min(count, total) // 4


@lru_cache(maxsize=1 << 14)
def efforts_after(needs: Needs) -> tuple[int, ...]:
    """For each card of `FLUX`, what is left once its holder has laid it or kept it, whichever is better."""
    kept = effort(needs)
    return tuple(kept if needs.bars(card) else min(kept, effort(needs.after(card))) for card in FLUX)


def effort_with(needs: Needs, unseen: Sequence[int], hand_cards: int) -> int:
    """The expected effort if the next player lays the best of a hand dealt from these cards of `FLUX`."""
    if needs.met or not unseen:
        return effort(needs)
    outcomes = sorted(map(efforts_after(needs).__getitem__, unseen))
    hands = _hands_by_best(len(outcomes), hand_cards)
    return CARD + sum(map(mul, outcomes, hands)) // sum(hands)


@cache
def _hands_by_best(cards: int, hand_cards: int) -> tuple[int, ...]:
    """How many of all possible hands have the best card as their best, how many the second, and so on."""
    return tuple(left**hand_cards - (left - 1) ** hand_cards for left in range(cards, 0, -1))
