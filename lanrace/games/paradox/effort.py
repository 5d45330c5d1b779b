"""Estimates of how much flux a paradox will still swallow, in hundredths of a card."""

from collections.abc import Sequence
from functools import lru_cache

from lanrace.games.paradox.cards import Flux, Needs
from lanrace.games.paradox.state import HAND_CARDS

CARD = 100


@lru_cache(maxsize=1 << 14)
def effort(needs: Needs) -> int:
    """A rule of thumb for ordinary hands. It is 0 only for a paradox that is met."""
    if needs.met:
        return 0
    paradox = needs.paradox
    picky = 10 * (bool(paradox.parity) + bool(paradox.sign))
    count = max(needs.cards, len(needs.colours)) * (CARD + picky)
    count += (15 + picky) * (len(needs.colours) + len(needs.taken))
    if paradox.compare == "=":
        total = 230 + picky * 3 + max(0, needs.short - 6) * (14 + picky // 3) + (40 if not needs.gap else 0)
    elif needs.short:
        total = 85 + needs.short * (15 + picky // 3)
    else:
        total = max(0, 60 - 10 * abs(needs.gap)) if paradox.compare else 0
    return max(count, total) + min(count, total) // 4


def effort_with(needs: Needs, unseen: Sequence[Flux]) -> int:
    """The expected effort if the next player lays the best of a hand dealt from `unseen`."""
    if needs.met or not unseen:
        return effort(needs)
    wait = effort(needs)
    outcomes = sorted(wait if needs.bars(card) else min(wait, effort(needs.after(card))) for card in unseen)
    count, total = len(outcomes), 0
    for rank, outcome in enumerate(outcomes):
        total += outcome * ((count - rank) ** HAND_CARDS - (count - rank - 1) ** HAND_CARDS)
    return CARD + total // int(count**HAND_CARDS)
