"""What the public cards say of a game's chances.

Every count here errs on the low side, so that no game that could be won is given up. Any card that has not
been played counts as still to come, even if it was put away. Each paradox may have the pick of those cards,
the face-down ones are the lightest that could turn up, and no twist stands in the way.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from lanrace.games.paradox.cards import Flux, Needs
from lanrace.games.paradox.data import Data
from lanrace.games.paradox.state import FACE_DOWN, State


class Outlook(Struct, frozen=True):
    spare: int
    """The cards that are left over if all goes as well as it can. Below 0, there are too few."""
    blocked: int | None
    """An open paradox that none of the unplayed cards can clear."""

    @property
    def hopeless(self) -> bool:
        return self.spare < 0 or self.blocked is not None


def outlook(data: Data, state: State) -> Outlook:
    played = state.played
    unplayed = [card for face, card in enumerate(data.flux) if face not in played]
    needed, blocked = 0, None
    for slot in state.open_slots:
        laid = (data.flux[face] for face in slot.laid)
        fewest = fewest_cards(data.paradoxes[slot.paradox].needs(laid, data.twist), unplayed)
        if fewest is None:
            blocked = slot.paradox
        needed += fewest or 0
    turned_up = [slot.paradox for slot in state.slots]
    to_come = sorted(cards for number, cards in enumerate(_fewest_of_each(data)) if number not in turned_up)
    needed += sum(to_come[: turned_up.count(FACE_DOWN)])
    return Outlook(state.cards_left - needed, blocked)


def fewest_cards(needs: Needs, cards: Sequence[Flux]) -> int | None:
    """No smaller number of these cards clears an unmet paradox. None if no number of them does."""
    # A colour that is on top bars a card only until another covers it.
    allowed = [card for card in cards if needs.bars(card) in (None, "colour on top")]
    colours = {card.colour for card in allowed}
    if not colours.issuperset(needs.colours) or (needs.paradox.different and len(colours) < needs.cards):
        return None
    values = sorted(card.counts(needs.twist) for card in allowed)
    compare = needs.paradox.compare
    for count in range(max(1, needs.cards, len(needs.colours)), len(values) + 1):
        low_enough = compare in ("", ">", ">=") or sum(values[:count]) <= needs.gap
        high_enough = compare in ("", "<", "<=") or sum(values[-count:]) >= needs.gap
        if low_enough and high_enough and (count > 1 or any(needs.after(card).met for card in allowed)):
            return count
    return None


@lru_cache(maxsize=16)
def _fewest_of_each(data: Data) -> tuple[int, ...]:
    return tuple(fewest_cards(paradox.needs((), data.twist), data.flux) or 1 for paradox in data.paradoxes)
