"""The rules of paradox.

On a turn a seat lays a flux card on an open paradox, or turns up the next face-down one and pays with a
spare placed further on. It burns a card only if it can do neither. Then it draws back up to five. The
table wins when every paradox is cleared, and loses as soon as the public cards show that it cannot.

Before each turn the other seats log their flags, so that bots and replays can read them. A twist may
change one of these rules.
"""

from bisect import insort
from collections.abc import Sequence

from fairtable import rules as r
from fairtable.stream import Stream
from lanrace.games.paradox import state as s
from lanrace.games.paradox.cards import COLOURS, Bar, Flux, Needs
from lanrace.games.paradox.data import Data
from lanrace.games.paradox.hope import outlook
from lanrace.games.paradox.state import FACE_DOWN, ROADS, ZONE_ROADS, Slot, State
from lanrace.games.paradox.words import bar_sentence
from lanrace.words import _, from_data

LAY, TURN_UP, BURN = range(3)
"""The first number of a turn's action. A lay's second is the paradox."""


class ParadoxRules:
    state_type = State

    def __init__(self, data: Data, seats: int, *, gives_up: bool = True) -> None:
        self.data = data
        self._gives_up = gives_up
        self.seats = seats

    def start(self) -> State:
        twin = [Slot(ROADS - 1)] if self.data.twist == "twins" else []
        return State(
            "shuffle",
            slots=[Slot(road) for road in range(ROADS)] + twin,
            hands=[[] for _seat in range(self.seats)],
            flags=[()] * self.seats,
            lays=[0] * self.seats,
            clears=[0] * self.seats,
        )

    def ask(self, state: State) -> r.Ask | None:
        match state.phase:
            case "shuffle":
                return r.Shuffle(tuple(range(len(self.data.flux))))
            case "setup" | "turning" | "draw":
                return r.Chance()
            case "deal":
                return r.Deal(tuple(state.drawn))
            case "flags":
                return r.Choose(_onlookers(state), counts=False)
            case "turn":
                return r.Choose((state.seat,), timer_s=30)
            case "place":
                return r.Choose((state.seat,))
            case "over":
                return None

    def needs(self, slot: Slot) -> Needs:
        data = self.data
        return data.paradoxes[slot.paradox].needs((data.flux[face] for face in slot.laid), data.twist)

    def resting(self, state: State) -> int | None:
        """The paradox that takes no card this turn, because the team must hop."""
        if self.data.twist == "hop" and state.last and len(state.open_slots) > 1:
            return state.last[1]
        return None

    def bars(self, state: State, slot: Slot, card: Flux) -> Bar | None:
        """The rule that keeps `card` off an open paradox this turn, or None if it may be laid."""
        return "resting" if slot.paradox == self.resting(state) else self.needs(slot).bars(card)

    def spares(self, state: State) -> int:
        return len(self.data.paradoxes) - len(state.slots)

    def can_lay(self, state: State, faces: Sequence[int]) -> bool:
        flux = self.data.flux
        return any(not self.bars(state, slot, flux[face]) for slot in state.open_slots for face in faces)

    def check(self, state: State, seat: int, play: r.Play) -> None:
        if state.phase == "turn":
            self._check_turn(state, play)
        elif play.cards:
            raise r.Illegal(_("No card is played now."))
        elif state.phase == "place":
            if len(play.action) != 1 or not state.beyond <= play.action[0] < ROADS:
                raise r.Illegal(
                    _(
                        "The spare goes under one of road cards {first} to {last}.",
                        first=state.beyond + 1,
                        last=ROADS,
                    )
                )
        elif play.action != open_among(state, play.action):
            raise r.Illegal(_("Flags go on open paradoxes, one on each at most."))

    def _check_turn(self, state: State, play: r.Play) -> None:
        match play.action, play.faces:
            case (kind, paradox), (face,) if kind == LAY:
                slot = next((slot for slot in state.open_slots if slot.paradox == paradox), None)
                if slot is None:
                    raise r.Illegal(_("That paradox is not open."))
                if bar := self.bars(state, slot, card := self.data.flux[face]):
                    raise r.Illegal(bar_sentence(bar, card, from_data(self.data.paradoxes[paradox].title)))
            case (kind,), () if kind == TURN_UP:
                if state.next_face_down is None:
                    raise r.Illegal(_("No paradox is left face down."))
            case (kind,), (_face,) if kind == BURN:
                if state.next_face_down is not None or self.can_lay(state, play.faces):
                    raise r.Illegal(_("A card is burnt only with nothing to turn up and nowhere to lay."))
            case _:
                raise r.Illegal(_("Lay one card, or turn up a paradox."))

    def check_hand(self, view: r.View[State], play: r.Play) -> None:
        is_burn = view.state.phase == "turn" and play.action[0] == BURN
        if is_burn and self.can_lay(view.state, list(view.hand.values())):
            raise r.Illegal(_("A card is burnt only when none in the hand can be laid."))

    def apply(self, state: State, answer: r.Answer) -> Sequence[r.Event]:
        match state.phase, answer:
            case "shuffle", r.Hidden(decks):
                state.pile, state.phase = list(decks[0]), "setup"
                return []
            case "setup", r.Rolled(stream):
                return self._set_up(state, stream)
            case "deal", r.Done():
                return self._deal(state)
            case "flags", r.Chosen(plays):
                return _log_flags(state, [(seat, play.action) for seat, play in plays.items()])
            case "turn", r.Chosen(plays):
                return self._take_turn(state, plays[state.seat])
            case "turning", r.Rolled(stream):
                return self._turn_up(state, stream)
            case "place", r.Chosen(plays):
                return self._place(state, plays[state.seat].action[0])
            case "draw", r.Rolled(stream):
                return self._draw(state, stream)
        raise ValueError(f"{answer!r} does not answer the {state.phase} step")

    def _set_up(self, state: State, stream: Stream) -> list[r.Event]:
        for _card in range(self.data.remove):
            stream.take(state.pile)
        state.seat = stream.below(self.seats)
        dealt = list(range(self.seats)) * self.data.hand_cards
        state.drawn = [(stream.take(state.pile), seat) for seat in dealt]
        state.phase = "deal"
        return [s.Begin(state.seat, self.data.remove), *self._reveal(state, _due(state), stream)]

    def _take_turn(self, state: State, play: r.Play) -> list[r.Event]:
        seat = state.seat
        state.last = None
        if play.action[0] == TURN_UP:
            state.phase = "turning"
            return [s.TurnUp(seat)]
        state.hands[seat].remove(play.cards[0])
        card = self.data.flux[play.faces[0]]
        events: list[r.Event]
        if play.action[0] == BURN:
            state.burnt.append(play.faces[0])
            events = [s.Burn(seat, COLOURS[card.colour], card.value)]
        else:
            events = [s.Lay(seat, play.action[1], COLOURS[card.colour], card.value)]
            events += self._lay(state, play.action[1], play.faces[0])
        state.flags = [
            open_among(state, flags) if hand else ()
            for flags, hand in zip(state.flags, state.hands, strict=True)
        ]
        if state.car == ROADS or not state.cards_left:
            state.phase = "over"
        elif state.pile or _due(state):
            state.phase = "draw"
        else:
            self._pass_turn(state)
        return events

    def _lay(self, state: State, paradox: int, face: int) -> list[r.Event]:
        slot = next(slot for slot in state.slots if slot.paradox == paradox)
        slot.laid.append(face)
        state.last = (state.seat, paradox, face)
        state.lays[state.seat] += 1
        if not self.needs(slot).met:
            return []
        car = state.car
        slot.cleared = True
        state.clears[state.seat] += 1
        return [s.Clear(paradox), *([s.Drive(state.car)] if state.car > car else [])]

    def _draw(self, state: State, stream: Stream) -> list[r.Event]:
        if state.pile:
            state.drawn = [(stream.take(state.pile), state.seat)]
        events = self._reveal(state, _due(state), stream)
        self._pass_turn(state)
        return events

    def _turn_up(self, state: State, stream: Stream) -> list[r.Event]:
        slot = state.next_face_down
        assert slot is not None
        events = self._reveal(state, [slot], stream)
        state.beyond = min(slot.road + 1, ROADS - 1)
        if not self.spares(state):
            self._pass_turn(state)
        elif state.beyond == ROADS - 1:
            events += self._place(state, state.beyond)
        else:
            state.phase = "place"
        return events

    def _reveal(self, state: State, slots: Sequence[Slot], stream: Stream) -> list[r.Event]:
        numbers = range(len(self.data.paradoxes))
        for slot in slots:
            slot.letter = min(set(numbers) - {other.letter for other in state.open_slots})
            slot.paradox = stream.pick(sorted(set(numbers) - {other.paradox for other in state.slots}))
        return [s.Reveal(slot.paradox, slot.road) for slot in slots]

    def _deal(self, state: State) -> list[r.Event]:
        for card, seat in state.drawn:
            state.hands[seat].append(card)
        dealt = s.Dealt(tuple(sorted({seat for _card, seat in state.drawn})))
        state.drawn = []
        self._begin_turn(state)
        return [dealt]

    def _place(self, state: State, road: int) -> list[r.Event]:
        insort(state.slots, Slot(road), key=lambda slot: slot.road)
        placed = s.Place(state.seat, road)
        self._pass_turn(state)
        return [placed]

    def _pass_turn(self, state: State) -> None:
        state.seat = state.next_seat
        self._begin_turn(state)

    def _begin_turn(self, state: State) -> None:
        if self._gives_up and not state.drawn and outlook(self.data, state).hopeless:
            state.phase = "over"
            return
        flagging = self.data.has_flags and _onlookers(state)
        state.phase = "deal" if state.drawn else "flags" if flagging else "turn"

    def hand(self, state: State, seat: int) -> Sequence[int]:
        return state.hands[seat]

    def forfeit(self, state: State, seat: int) -> Sequence[r.Event]:
        return []

    def at_rest(self, state: State) -> bool:
        return state.phase in ("flags", "turn")

    def outcome(self, state: State) -> r.Outcome:
        return r.Outcome(won=state.car == ROADS)


def open_among(state: State, paradoxes: Sequence[int]) -> tuple[int, ...]:
    """The open paradoxes among any numbers, in the one order in which flags are logged."""
    return tuple(sorted(slot.paradox for slot in state.open_slots if slot.paradox in paradoxes))


def _due(state: State) -> list[Slot]:
    """Face-down paradoxes in the first time zone, or in one that follows a clear zone."""
    busy = {slot.road // ZONE_ROADS for slot in state.slots if not slot.cleared}
    return [
        slot for slot in state.slots if slot.paradox == FACE_DOWN and slot.road // ZONE_ROADS - 1 not in busy
    ]


def _onlookers(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, hand in enumerate(state.hands) if hand and seat != state.seat)


def _log_flags(state: State, raised: Sequence[tuple[int, tuple[int, ...]]]) -> list[r.Event]:
    events: list[r.Event] = [s.Flags(seat, flags) for seat, flags in raised if flags != state.flags[seat]]
    for seat, flags in raised:
        state.flags[seat] = flags
    state.phase = "turn"
    return events
