"""What a screen of paradox says and offers."""

from collections.abc import Sequence

from fairtable.rules import Event, Move, View
from lanrace.games.hint import Hint
from lanrace.games.paradox import bots, coaching, controls, teaching, telling, words
from lanrace.games.paradox.rules import ParadoxRules
from lanrace.games.paradox.seen import TURNING_UP, Seen
from lanrace.games.paradox.state import ROADS, State
from lanrace.games.presenting import Around, Beat, Draft, Pressed, Scene, Topic
from lanrace.words import Text, _, _n, sentences

_LAST_PARADOXES = 2


class ParadoxPresenter:
    def __init__(self, rules: ParadoxRules) -> None:
        self._rules = rules

    def scene(self, view: View[State], around: Around, draft: Draft) -> Scene:
        seen = Seen(self._rules, view, around, draft)
        hint = coaching.hint(seen) or (coaching.coach(seen) if around.guided else None) or Hint()
        board = seen.board()
        return Scene(
            title=_("Paradox"),
            prompt=_prompt(seen),
            board=board,
            actions=controls.actions(seen),
            preview=_preview(seen),
            coach=hint.keys,
            coach_touch=hint.touch,
            finished=_out_of_cards(seen),
            near_end=board.low or board.to_clear <= _LAST_PARADOXES,
        )

    def press(self, view: View[State], around: Around, draft: Draft, action: str, clock_ms: int) -> Pressed:
        return controls.press(Seen(self._rules, view, around, draft), action)

    def drafted_move(self, view: View[State], around: Around, draft: Draft) -> Move | None:
        return controls.drafted_move(Seen(self._rules, view, around, draft), draft)

    def automatic(self, view: View[State], around: Around) -> Move | None:
        if view.state.phase != "flags":
            return None
        if view.seat in around.bots or self._rules.data.hints_of(view.seat):
            return Move(bots.clearable(self._rules, view))
        return Move(Seen(self._rules, view, around).flags(view.seat))

    def tell(self, view: View[State], around: Around, events: Sequence[Event]) -> Beat:
        return telling.tell(Seen(self._rules, view, around), events)

    def move_words(self, view: View[State], move: Move) -> str:
        return telling.move_words(Seen(self._rules, view, Around(())), move)

    def hand_words(self, view: View[State]) -> tuple[str, ...]:
        return tuple(map(words.card_words, Seen(self._rules, view, Around(())).hand.values()))

    def result_words(self, state: State, seat: int) -> str:
        return _n(
            "laid {count} card, cleared {cleared}",
            "laid {count} cards, cleared {cleared}",
            state.lays[seat],
            cleared=state.clears[seat],
        )

    def help(self) -> tuple[Topic, ...]:
        return teaching.help_for(self._rules.data)


def _out_of_cards(seen: Seen) -> bool:
    seat, state = seen.view.seat, seen.state
    return seat is not None and seen.turn is not None and not (state.hands[seat] or state.drawn)


def _prompt(seen: Seen) -> str:
    state, turn = seen.state, seen.turn
    if state.phase == "over":
        return _("Time is mended. Everybody wins!") if state.car == ROADS else _("Time cannot be mended.")
    if turn is None:
        return _("Shuffling the flux cards.")
    if seen.placing:
        return _("Place the extra paradox.")
    if seen.my_turn:
        return _my_turn(seen)
    if turn == seen.view.seat:
        return (
            _("Turning up a paradox.") if state.phase in ("turning", "place") else _("Your turn is coming.")
        )
    whose = _("{name}'s turn.", name=seen.around.names[turn])
    if seen.card:
        return sentences(whose, _("Trying {card}.", card=words.card_words(seen.card)))
    return whose


def _my_turn(seen: Seen) -> Text:
    if seen.picked == TURNING_UP:
        return _("Turn up the next paradox?")
    if seen.must_burn:
        return _("Nothing fits. Pick a card to burn.")
    if seen.stuck:
        return _("No card fits. Turn up a paradox.")
    if not seen.card:
        return _("Your turn. Pick a card.")
    card = words.card_words(seen.card)
    if all(seen.bars(slot, seen.card) for slot in seen.open):
        return _("Your {card} fits nowhere. Pick another.", card=card)
    if seen.aim:
        return _("Lay {card} on {letter}?", card=card, letter=words.letter(seen.aim.letter))
    return _("Pick a paradox for {card}.", card=card)


def _preview(seen: Seen) -> tuple[Text, ...]:
    if seen.picked == TURNING_UP and (slot := seen.state.next_face_down):
        road = slot.road + 1
        if seen.rules.spares(seen.state):
            return (_("Shows the paradox under road card {road}, and adds one more further on.", road=road),)
        return (_("Shows the paradox under road card {road}, and adds none: no spare is left.", road=road),)
    if seen.aim is None:
        return ()
    if seen.card:
        return (seen.forecast(seen.aim, seen.card),)
    return (words.paradox_sentence(seen.name(seen.aim), seen.rules.data.paradoxes[seen.aim.paradox]),)
