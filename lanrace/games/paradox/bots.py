"""Bots. They read their own hand, the cards on the table and the logged flags, and nothing else.

Easy lays what seems to help, and misjudges. Medium judges well and heeds the flags. Hard also counts the
cards that are gone, looks one turn ahead, and keeps a mixed hand for the paradoxes to come.
"""

from msgspec import Struct

from fairtable.rules import Move, View
from fairtable.stream import Stream
from lanrace.games.paradox.cards import Flux, Needs
from lanrace.games.paradox.effort import effort, effort_with
from lanrace.games.paradox.rules import BURN, LAY, TURN_UP, ParadoxRules
from lanrace.games.paradox.state import ROADS, State

SHORTLIST = 8
"""How many lays a hard bot looks into, which bounds its work however many paradoxes are open."""
FLAG_GAIN = 75
"""The least gain that is worth a flag."""
EASY_DOUBT = 200
"""The most by which an easy bot misjudges a lay."""
HASTE_COST = 70
"""Clearing one of several paradoxes leaves the others fewer places to lay."""


class Option(Struct, frozen=True):
    """A legal lay."""

    handle: int
    card: Flux
    paradox: int
    needs: Needs

    @property
    def gain(self) -> int:
        return effort(self.needs) - effort(self.needs.after(self.card))

    @property
    def move(self) -> Move:
        return Move((LAY, self.paradox), (self.handle,))


def options(rules: ParadoxRules, view: View[State]) -> list[Option]:
    hand = [(handle, rules.data.flux[face]) for handle, face in sorted(view.hand.items())]
    wanted = [(slot.paradox, rules.needs(slot)) for slot in view.state.open_slots]
    return [
        Option(handle, card, paradox, needs)
        for paradox, needs in wanted
        for handle, card in hand
        if not needs.bars(card)
    ]


def helpable(rules: ParadoxRules, view: View[State]) -> tuple[int, ...]:
    """The paradoxes on which this hand holds a card that is well spent."""
    return tuple(sorted({option.paradox for option in options(rules, view) if option.gain >= FLAG_GAIN}))


def bot(rules: ParadoxRules, view: View[State], level: str, stream: Stream) -> Move:
    state = view.state
    if level == "random":
        return _at_random(rules, view, stream)
    if state.phase == "flags":
        return Move(helpable(rules, view))
    if state.phase == "place":
        return Move((ROADS - 1,))
    lays = options(rules, view)
    if not lays:
        return _without_laying(view)[0]
    if level == "easy":
        return max(lays, key=lambda lay: lay.gain + stream.below(EASY_DOUBT)).move
    lays.sort(key=lambda lay: -lay.gain - _courtesy(view, lay))
    if level != "hard":
        return lays[0].move
    unseen = _unseen(rules, view)
    return max(lays[:SHORTLIST], key=lambda lay: _worth(rules, view, lay, unseen)).move


def _without_laying(view: View[State]) -> list[Move]:
    if view.state.next_face_down is not None:
        return [Move((TURN_UP,))]
    return [Move((BURN,), (handle,)) for handle in sorted(view.hand)]


def _at_random(rules: ParadoxRules, view: View[State], stream: Stream) -> Move:
    state = view.state
    if state.phase == "flags":
        return Move(tuple(sorted(slot.paradox for slot in state.open_slots if stream.below(2))))
    if state.phase == "place":
        return Move((stream.pick(range(state.beyond, ROADS)),))
    moves = [lay.move for lay in options(rules, view)]
    if not moves or state.next_face_down is not None:
        moves += _without_laying(view)
    return stream.pick(moves)


def _courtesy(view: View[State], lay: Option) -> int:
    """Leave a flagged paradox to whoever flagged it, above all if the next seat has no other to help."""
    state = view.state
    clears = lay.needs.after(lay.card).met
    spoils = lay.needs.paradox.compare == "=" and not clears
    flagged = any(lay.paradox in flags for seat, flags in enumerate(state.flags) if seat != view.seat)
    strands = state.flags[state.next_seat] == (lay.paradox,) and (clears or spoils)
    return -(10 * (flagged and not clears) + 15 * (flagged and spoils) + 40 * strands)


def _unseen(rules: ParadoxRules, view: View[State]) -> list[Flux]:
    state = view.state
    seen = {*view.hand.values(), *state.burnt, *(face for slot in state.slots for face in slot.laid)}
    return [card for face, card in enumerate(rules.data.flux) if face not in seen]


def _worth(rules: ParadoxRules, view: View[State], lay: Option, unseen: list[Flux]) -> int:
    after = lay.needs.after(lay.card)
    worth = effort_with(lay.needs, unseen) - effort_with(after, unseen) + _courtesy(view, lay)
    if after.met and len(view.state.open_slots) > 1:
        worth -= HASTE_COST
    if view.state.next_face_down is not None:
        worth += _easy_to_spare(lay.card, [rules.data.flux[face] for face in view.hand.values()])
    return worth


def _easy_to_spare(card: Flux, hand: list[Flux]) -> int:
    """A hand that keeps both signs, both parities and its strong cards is ready for the next time zone."""
    same_sign = sum(other.value * card.value > 0 for other in hand)
    same_parity = sum((other.value - card.value) % 2 == 0 for other in hand)
    return 18 * same_sign + 9 * same_parity - 2 * abs(card.value)
