"""The rules of paradox.

On a turn a seat lays a flux card on an open paradox, or turns up the next face-down one and pays with a
spare placed further on. It burns a card only if it can do neither. Then it draws back up to five. The
table wins when every paradox is cleared, and loses when the cards run out first.

Before each turn the other seats log their flags, so that bots and replays can read them.
"""

from bisect import insort
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from fairtable import rules as r
from fairtable.stream import Stream
from lanrace.games.paradox import state as s
from lanrace.games.paradox.cards import COLOURS, Flux, Needs, Paradox
from lanrace.games.paradox.state import FACE_DOWN, HAND_CARDS, ROADS, ZONE_ROADS, Slot, State

MAX_PARADOXES = 64

LAY, TURN_UP, BURN = range(3)
"""The first number of a turn's action. A lay's second is the paradox."""


class Data(Struct, frozen=True, array_like=True):
    """A flux card's face and a paradox's number are their places in these lists."""

    flux: Annotated[tuple[Flux, ...], Meta(min_length=36, max_length=64)]
    paradoxes: Annotated[tuple[Paradox, ...], Meta(min_length=ROADS, max_length=MAX_PARADOXES)]
    remove: Annotated[int, Meta(ge=0, le=6)]


class ParadoxRules:
    state_type = State

    def __init__(self, data: Data, seats: int) -> None:
        self.data = data
        self.seats = seats

    def start(self) -> State:
        return State(
            "shuffle",
            slots=[Slot(road) for road in range(ROADS)],
            hands=[[] for _ in range(self.seats)],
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
                return r.Choose(_onlookers(state))
            case "turn":
                return r.Choose((state.seat,), timer_s=30)
            case "place":
                return r.Choose((state.seat,))
            case "over":
                return None

    def needs(self, slot: Slot) -> Needs:
        return self.data.paradoxes[slot.paradox].needs(self.data.flux[face] for face in slot.laid)

    def spares(self, state: State) -> int:
        return len(self.data.paradoxes) - len(state.slots)

    def can_lay(self, state: State, faces: Sequence[int]) -> bool:
        wanted = [self.needs(slot) for slot in state.open_slots]
        return any(not needs.bars(self.data.flux[face]) for needs in wanted for face in faces)

    def check(self, state: State, seat: int, play: r.Play) -> None:
        if state.phase == "turn":
            self._check_turn(state, play)
        elif play.cards:
            raise r.Illegal("No card is played now.")
        elif state.phase == "place":
            if len(play.action) != 1 or not state.beyond <= play.action[0] < ROADS:
                raise r.Illegal(f"The spare goes under one of road cards {state.beyond + 1} to {ROADS}.")
        elif play.action != open_among(state, play.action):
            raise r.Illegal("Flags go on open paradoxes, one on each at most.")

    def _check_turn(self, state: State, play: r.Play) -> None:
        match play.action, play.faces:
            case (kind, paradox), (face,) if kind == LAY:
                slot = next((slot for slot in state.open_slots if slot.paradox == paradox), None)
                if slot is None:
                    raise r.Illegal("That paradox is not open.")
                if rule := self.needs(slot).bars(self.data.flux[face]):
                    raise r.Illegal(f"{self.data.paradoxes[paradox].title} {rule}.")
            case (kind,), () if kind == TURN_UP:
                if state.next_face_down is None:
                    raise r.Illegal("No paradox is left face down.")
            case (kind,), (_,) if kind == BURN:
                if state.next_face_down is not None or self.can_lay(state, play.faces):
                    raise r.Illegal("A card is burnt only with nothing to turn up and nowhere to lay.")
            case _:
                raise r.Illegal("Lay one card, or turn up a paradox.")

    def check_hand(self, view: r.View[State], play: r.Play) -> None:
        is_burn = view.state.phase == "turn" and play.action[0] == BURN
        if is_burn and self.can_lay(view.state, list(view.hand.values())):
            raise r.Illegal("A card is burnt only when none in the hand can be laid.")

    def apply(self, state: State, answer: r.Answer) -> Sequence[r.Event]:
        match state.phase, answer:
            case "shuffle", r.Hidden(decks):
                state.pile, state.phase = list(decks[0]), "setup"
                return []
            case "setup", r.Rolled(stream):
                return self._set_up(state, stream)
            case "deal", r.Done():
                return _deal(state)
            case "flags", r.Chosen(plays):
                return _log_flags(state, [(seat, play.action) for seat, play in plays.items()])
            case "turn", r.Chosen(plays):
                return self._take_turn(state, plays[state.seat])
            case "turning", r.Rolled(stream):
                return self._turn_up(state, stream)
            case "place", r.Chosen(plays):
                return _place(state, plays[state.seat].action[0])
            case "draw", r.Rolled(stream):
                return self._draw(state, stream)
        raise ValueError(f"{answer!r} does not answer the {state.phase} step")

    def _set_up(self, state: State, stream: Stream) -> list[r.Event]:
        for _ in range(self.data.remove):
            stream.take(state.pile)
        state.seat = stream.below(self.seats)
        state.drawn = [(stream.take(state.pile), seat) for seat in list(range(self.seats)) * HAND_CARDS]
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
            _pass_turn(state)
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
        _pass_turn(state)
        return events

    def _turn_up(self, state: State, stream: Stream) -> list[r.Event]:
        slot = state.next_face_down
        assert slot is not None
        events = self._reveal(state, [slot], stream)
        state.beyond = min(slot.road + 1, ROADS - 1)
        if not self.spares(state):
            _pass_turn(state)
        elif state.beyond == ROADS - 1:
            events += _place(state, state.beyond)
        else:
            state.phase = "place"
        return events

    def _reveal(self, state: State, slots: Sequence[Slot], stream: Stream) -> list[r.Event]:
        numbers = range(len(self.data.paradoxes))
        for slot in slots:
            slot.letter = min(set(numbers) - {other.letter for other in state.open_slots})
            slot.paradox = stream.pick(sorted(set(numbers) - {other.paradox for other in state.slots}))
        return [s.Reveal(slot.paradox, slot.road) for slot in slots]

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


def _deal(state: State) -> list[r.Event]:
    for card, seat in state.drawn:
        state.hands[seat].append(card)
    dealt = s.Dealt(tuple(sorted({seat for _, seat in state.drawn})))
    state.drawn = []
    _begin_turn(state)
    return [dealt]


def _log_flags(state: State, raised: Sequence[tuple[int, tuple[int, ...]]]) -> list[r.Event]:
    events: list[r.Event] = [s.Flags(seat, flags) for seat, flags in raised if flags != state.flags[seat]]
    for seat, flags in raised:
        state.flags[seat] = flags
    state.phase = "turn"
    return events


def _place(state: State, road: int) -> list[r.Event]:
    insort(state.slots, Slot(road), key=lambda slot: slot.road)
    placed = s.Place(state.seat, road)
    _pass_turn(state)
    return [placed]


def _pass_turn(state: State) -> None:
    state.seat = state.next_seat
    _begin_turn(state)


def _begin_turn(state: State) -> None:
    state.phase = "deal" if state.drawn else "flags" if _onlookers(state) else "turn"
