"""The story of a game: who cleared what as the cards went down, and the awards that were earned.

An award for the most of something counts every seat's cards, so it needs the whole log. No award rests on a
card that a stand-in laid.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from msgspec.structs import replace

from lanrace.games.awards import MOST_AWARDS, alone_with_most
from lanrace.games.paradox.cards import Flux, Needs
from lanrace.games.paradox.rules import ParadoxRules
from lanrace.games.paradox.state import ROADS, Burn, Lay, State
from lanrace.games.paradox.words import card_words
from lanrace.games.story import Award, Chart, Logged, Story, Trace
from lanrace.words import Text, _, _n, _p, from_data

CLOSE_CALL_CARDS = 3
EASY_WIN_CARDS = 10
BULLSEYE_GAP = 5
LEAST_TIMES = 2


@dataclass(frozen=True)
class Laid:
    frame: Logged[State]
    """Just after the lay."""
    seat: int
    paradox: int
    card: Flux
    needs: Needs
    """Just before it."""
    flagged: bool
    """The seat's own flag was on the paradox."""

    @property
    def clears(self) -> bool:
        return self.needs.cleared_by(self.card)

    @property
    def by_stand_in(self) -> bool:
        return self.seat in self.frame.stand_ins


def story(rules: ParadoxRules, log: Sequence[Logged[State]]) -> Story:
    states = [frame.state for frame in log if any(isinstance(event, Lay | Burn) for event in frame.events)]
    if not states:
        return Story()
    states[-1] = log[-1].state  # A spare that is placed after the last card can still end the game.
    lays = list(_lays(rules, log))
    clears = [lay for lay in lays if lay.clears]
    own = [lay for lay in clears if not lay.by_stand_in]
    awards = [*_saving_card(rules, own, log[-1].state), *_bullseye(own)]
    if len(states[0].played) == 1:
        awards += _tallies(lays, clears)
    return Story(_chart(states), tuple(islice(awards, MOST_AWARDS)))


def _chart(states: Sequence[State]) -> Chart:
    first = len(states[0].played)
    seats = [
        Trace(tuple(state.clears[seat] for state in states), seat) for seat in range(len(states[0].hands))
    ]
    left = Trace(tuple(state.to_clear for state in states), label=_("Still to clear"))
    title = _("Paradoxes cleared, from card {card} on", card=first) if first > 1 else _("Paradoxes cleared")
    return Chart(title, _("Card"), (*seats, left), places=False)


def _lays(rules: ParadoxRules, log: Sequence[Logged[State]]) -> Iterator[Laid]:
    flags: Sequence[tuple[int, ...]] = [()] * rules.seats
    for frame in log:
        for event in frame.events:
            if isinstance(event, Lay):
                slot = next(slot for slot in frame.state.slots if slot.paradox == event.paradox)
                needs, card = rules.needs(replace(slot, laid=slot.laid[:-1])), rules.data.flux[slot.laid[-1]]
                yield Laid(frame, event.seat, event.paradox, card, needs, event.paradox in flags[event.seat])
        flags = frame.state.flags


def _saving_card(rules: ParadoxRules, clears: Sequence[Laid], end: State) -> Iterator[Award]:
    """In a win: the last card of a close call, or else the latest on the last stretch that had no equal."""
    title = _("The card that saved the team") if end.cards_left < EASY_WIN_CARDS else _("Just the card")
    for lay in reversed(clears) if end.car == ROADS else ():
        state = lay.frame.state
        paradox, card = from_data(lay.needs.paradox.title), card_words(lay.card)
        if state.car == ROADS and state.cards_left <= CLOSE_CALL_CARDS:
            yield Award(title, lay.seat, _close_call(paradox, card, state.cards_left))
            return
        if state.next_face_down is None and not any(map(lay.needs.cleared_by, _maybe_held(rules, lay.frame))):
            why = _p(
                "after a name",
                "cleared {paradox} with {card}, the only card in any hand that could",
                paradox=paradox,
                card=card,
            )
            yield Award(title, lay.seat, why)
            return


def _close_call(paradox: Text, card: Text, cards_left: int) -> Text:
    if not cards_left:
        return _p(
            "after a name",
            "cleared {paradox} with {card}, to win with no card to spare",
            paradox=paradox,
            card=card,
        )
    return _n(
        "cleared {paradox} with {card}, to win with only {count} card to spare",
        "cleared {paradox} with {card}, to win with only {count} cards to spare",
        cards_left,
        paradox=paradox,
        card=card,
    )


def _maybe_held(rules: ParadoxRules, frame: Logged[State]) -> list[Flux]:
    """The cards in all hands. If the log lacks any of them, that could be any card not yet played."""
    state = frame.state
    held = [frame.hands.get(seat, {}).get(handle) for seat, hand in enumerate(state.hands) for handle in hand]
    return [
        card
        for face, card in enumerate(rules.data.flux)
        if face in held or (None in held and face not in state.played)
    ]


def _bullseye(clears: Sequence[Laid]) -> Iterator[Award]:
    exact = [lay for lay in clears if lay.needs.paradox.compare == "=" and lay.needs.short >= BULLSEYE_GAP]
    if lay := max(exact, key=lambda lay: lay.needs.short, default=None):
        paradox = lay.needs.paradox
        why = _p(
            "after a name",
            "hit exactly {target} on {paradox}, from {gap} away",
            target=paradox.target,
            paradox=from_data(paradox.title),
            gap=lay.needs.short,
        )
        yield Award(_("Bullseye"), lay.seat, why)


def _set_ups(lays: Sequence[Laid]) -> Iterator[Laid]:
    for paradox in {lay.paradox for lay in lays}:
        for before, last in pairwise(lay for lay in lays if lay.paradox == paradox):
            if last.clears and before.seat != last.seat:
                yield before


def _tallies(lays: Sequence[Laid], clears: Sequence[Laid]) -> Iterator[Award]:
    for seat, times in _most(clears):
        yield Award(
            _("Paradox breaker"), seat, _n("cleared {count} paradox", "cleared {count} paradoxes", times)
        )
    for seat, times in _most(_set_ups(lays)):
        why = _n(
            "laid the card before a team-mate's clearing one, {count} time",
            "laid the card before a team-mate's clearing one, {count} times",
            times,
        )
        yield Award(_("Best set-up"), seat, why)
    for seat, times in _most(lay for lay in clears if lay.flagged):
        why = _n(
            "cleared {count} paradox after flagging it",
            "cleared {count} paradoxes after flagging them",
            times,
        )
        yield Award(_("True to the flag"), seat, why)


def _most(lays: Iterable[Laid]) -> Iterator[tuple[int, int]]:
    """The one seat with more of these lays than any other, and how many it has."""
    counted = list(lays)
    times = Counter(lay.seat for lay in counted)
    for seat in alone_with_most(times, LEAST_TIMES):
        if not any(lay.seat == seat and lay.by_stand_in for lay in counted):
            yield seat, times[seat]
