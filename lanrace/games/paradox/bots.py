"""Bots. They read their own hand, the cards on the table and the logged flags, and nothing else.

All of them flag a paradox only while they hold a card that clears it. Easy lays what seems to help, and
misjudges. Medium judges well, and leaves a flagged paradox to whoever flagged it. Hard also counts the cards
that are gone, reads what a missing flag says, looks one turn ahead, and keeps a mixed hand.
"""

from msgspec import Struct

from fairtable.rules import Move, View
from fairtable.stream import Stream
from lanrace.games.paradox.cards import Flux, Needs
from lanrace.games.paradox.decks import FLUX
from lanrace.games.paradox.effort import effort, effort_with, efforts_after
from lanrace.games.paradox.rules import BURN, LAY, TURN_UP, ParadoxRules
from lanrace.games.paradox.state import ROADS, State

SHORTLIST = 8
"""How many lays a hard bot looks into, which bounds its work however many paradoxes are open."""
EASY_DOUBT = 200
"""The most by which an easy bot misjudges a lay."""
HASTE_COST = 70
"""Clearing one of several paradoxes leaves the others fewer places to lay."""
SPOIL_COST = 160
"""Of a lay on a flagged paradox that leaves the flagger's card no use there."""
CROWD_COST = 120
"""Of any other lay on one: the flagger would have cleared it without this card."""
WAIT_RELIEF = 20
"""Those costs fall by this for each player who must lay before the flagger does."""

_PLACES = {card: place for place, card in enumerate(FLUX)}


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
    def clears(self) -> bool:
        return self.needs.after(self.card).met

    @property
    def move(self) -> Move:
        return Move((LAY, self.paradox), (self.handle,))


class RulesWithBots(ParadoxRules):
    """The table hides these bots' hands, and holds records to their moves. To change one takes new rules."""

    def hidden_bot(self, view: View[State], level: str, stream: Stream) -> Move:
        return bot(self, view, level, stream)


def options(rules: ParadoxRules, view: View[State]) -> list[Option]:
    hand = [(handle, rules.data.flux[face]) for handle, face in sorted(view.hand.items())]
    resting = rules.resting(view.state)
    wanted = [(slot.paradox, rules.needs(slot)) for slot in view.state.open_slots if slot.paradox != resting]
    return [
        Option(handle, card, paradox, needs)
        for paradox, needs in wanted
        for handle, card in hand
        if not needs.bars(card)
    ]


def clearable(rules: ParadoxRules, view: View[State]) -> tuple[int, ...]:
    """The paradoxes that a card of this hand would clear: those worth a flag."""
    hand = [rules.data.flux[face] for face in view.hand.values()]
    slots = view.state.open_slots
    return tuple(sorted(slot.paradox for slot in slots if any(map(rules.needs(slot).cleared_by, hand))))


def bot(rules: ParadoxRules, view: View[State], level: str, stream: Stream) -> Move:
    state = view.state
    if level == "random":
        return _at_random(rules, view, stream)
    if state.phase == "flags":
        return Move(clearable(rules, view))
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


def _wait_for_flagger(view: View[State], paradox: int) -> int | None:
    """How many players lay after this one and before the first who has flagged `paradox`, if any has."""
    state = view.state
    later = [(state.seat + step) % len(state.hands) for step in range(1, len(state.hands))]
    playing = [seat for seat in later if state.hands[seat]]
    return next((wait for wait, seat in enumerate(playing) if paradox in state.flags[seat]), None)


def _courtesy(view: View[State], lay: Option) -> int:
    """Leave a flagged paradox to whoever flagged it, so that they too have a card well spent."""
    wait = _wait_for_flagger(view, lay.paradox)
    if wait is None or (lay.clears and len(view.state.open_slots) == 1):
        return 0
    spoils = lay.clears or lay.needs.paradox.compare == "="
    return WAIT_RELIEF * wait - (SPOIL_COST if spoils else CROWD_COST)


def _unseen(rules: ParadoxRules, view: View[State]) -> list[int]:
    """Where in `FLUX` the others' cards may be. No hand has one that would clear an unflagged paradox."""
    state = view.state
    seen = {*view.hand.values(), *state.played}
    unseen = [_PLACES[card] for face, card in enumerate(rules.data.flux) if face not in seen]
    for slot in state.open_slots if rules.data.has_flags else ():
        if _wait_for_flagger(view, slot.paradox) is None:
            left = efforts_after(rules.needs(slot))
            unseen = [place for place in unseen if left[place]] or unseen
    return unseen


def _worth(rules: ParadoxRules, view: View[State], lay: Option, unseen: list[int]) -> int:
    held, courtesy = rules.data.hand_cards, _courtesy(view, lay)
    worth = effort_with(lay.needs, unseen, held) - effort_with(lay.needs.after(lay.card), unseen, held)
    worth += courtesy
    if lay.clears and not courtesy and len(view.state.open_slots) > 1:
        worth -= HASTE_COST
    if view.state.next_face_down is not None:
        worth += _easy_to_spare(lay.card, [rules.data.flux[face] for face in view.hand.values()])
    return worth


def _easy_to_spare(card: Flux, hand: list[Flux]) -> int:
    """A hand that keeps both signs, both parities and its strong cards is ready for the next time zone."""
    same_sign = sum(other.value * card.value > 0 for other in hand)
    same_parity = sum((other.value - card.value) % 2 == 0 for other in hand)
    return 18 * same_sign + 9 * same_parity - 2 * abs(card.value)
