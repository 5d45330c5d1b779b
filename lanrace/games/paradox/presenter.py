"""What a screen of paradox says and offers."""

from collections.abc import Sequence

from fairtable.rules import Event, Move, View
from lanrace.games.paradox import bots, controls, teaching, telling, words
from lanrace.games.paradox.rules import ParadoxRules
from lanrace.games.paradox.seen import TURNING_UP, Seen
from lanrace.games.paradox.state import ROADS, State
from lanrace.games.presenting import Around, Beat, Draft, Pressed, Scene, Topic
from lanrace.games.wording import by_device, count


class ParadoxPresenter:
    def __init__(self, rules: ParadoxRules) -> None:
        self._rules = rules

    def scene(self, view: View[State], around: Around, draft: Draft) -> Scene:
        seen = Seen(self._rules, view, around, draft)
        coach, coach_touch = by_device(teaching.hint(seen) or (teaching.coach(seen) if around.guided else ""))
        return Scene(
            title="Paradox",
            prompt=_prompt(seen),
            board=seen.board(),
            actions=controls.actions(seen),
            preview=_preview(seen),
            coach=coach,
            coach_touch=coach_touch,
            finished=_out_of_cards(seen),
        )

    def press(self, view: View[State], around: Around, draft: Draft, action: str, clock_ms: int) -> Pressed:
        return controls.press(Seen(self._rules, view, around, draft), action)

    def automatic(self, view: View[State], around: Around) -> Move | None:
        if view.state.phase != "flags":
            return None
        if view.seat in around.bots or self._rules.data.hints_of(view.seat):
            return Move(bots.clearable(self._rules, view))
        return Move(Seen(self._rules, view, around).flags(view.seat))

    def tell(self, view: View[State], around: Around, events: Sequence[Event]) -> Beat:
        return telling.tell(Seen(self._rules, view, around), events)

    def move_words(self, view: View[State], move: Move) -> str:
        did = telling.move_words(Seen(self._rules, view, Around(())), move)
        return did and f"You {did}."

    def hand_words(self, view: View[State]) -> tuple[str, ...]:
        return tuple(map(words.card_words, Seen(self._rules, view, Around(())).hand.values()))

    def result_words(self, state: State, seat: int) -> str:
        return f"laid {count(state.lays[seat], 'card')}, cleared {state.clears[seat]}"

    def help(self) -> tuple[Topic, ...]:
        return teaching.help_for(self._rules.data)


def _out_of_cards(seen: Seen) -> bool:
    seat, state = seen.view.seat, seen.state
    return seat is not None and seen.turn is not None and not (state.hands[seat] or state.drawn)


def _prompt(seen: Seen) -> str:
    state, turn = seen.state, seen.turn
    if state.phase == "over":
        return "Time is mended. Everybody wins!" if state.car == ROADS else "The flux has run out."
    if turn is None:
        return "Shuffling the flux cards."
    if seen.placing:
        return "Place the extra paradox."
    if seen.my_turn:
        return _my_turn(seen)
    if turn == seen.view.seat:
        return "Turning up a paradox." if state.phase in ("turning", "place") else "Your turn is coming."
    whose = f"{seen.around.names[turn]}'s turn."
    if seen.card:
        return f"{whose} Trying {words.card_words(seen.card)}."
    return f"{whose} Flag what you can clear." if seen.can_flag else whose


def _my_turn(seen: Seen) -> str:
    if seen.picked == TURNING_UP:
        return "Turn up the next paradox?"
    if seen.must_burn:
        return "Nothing fits. Pick a card to burn."
    if seen.stuck:
        return "No card fits. Turn up a paradox."
    if not seen.card:
        return "Your turn. Pick a card."
    card = words.card_words(seen.card)
    if all(seen.effect(slot, seen.card)[0] == "barred" for slot in seen.open):
        return f"{card.capitalize()} fits nowhere. Pick another."
    return f"Lay {card} on {words.letter(seen.aim.letter)}?" if seen.aim else f"Pick a paradox for {card}."


def _preview(seen: Seen) -> tuple[str, ...]:
    if seen.picked == TURNING_UP and (slot := seen.state.next_face_down):
        price = "adds one more further on" if seen.rules.spares(seen.state) else "adds none: no spare is left"
        return (f"Shows the paradox under road card {slot.road + 1}, and {price}.",)
    return (seen.forecast(seen.aim, seen.card),) if seen.card and seen.aim else ()
