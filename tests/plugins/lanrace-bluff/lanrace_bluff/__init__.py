"""Bluff: everyone rolls dice in secret, and bids on how many of one face the whole table has.

Each bid must be higher than the last. A doubted bid opens all the dice, and whoever was wrong loses one.
The game ends when someone has none left, and most dice wins.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from fairtable import rules as r
from fairtable.encoding import Malformed, pack, unpack
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games import presenting as p
from lanrace.games.contract import BadSetup, Choice, Game, Kit, Option, Settings

SIDES = 6
DOUBT = ()


class State(Struct):
    left: list[int]
    hands: list[list[int]] = []
    turn: int = 0
    bid: tuple[int, int] = (0, SIDES)
    """How many dice, and of which face."""
    doubted: bool = False


class Bid(r.Event, tag="bid"):
    seat: int
    count: int
    face: int


class Showdown(r.Event, tag="showdown"):
    faces: list[int]
    loser: int


def choices(state: State) -> list[tuple[int, ...]]:
    """The lowest bid of each face that beats the last, and doubting that."""
    count, face = state.bid
    bids: list[tuple[int, ...]] = [(count + (each <= face), each) for each in range(1, SIDES + 1)]
    return [bid for bid in bids if bid[0] <= sum(state.left)] + [DOUBT] * bool(count)


class Rules:
    state_type = State

    def __init__(self, seats: int, dice: int) -> None:
        self.seats, self.dice = tuple(range(seats)), dice

    def start(self) -> State:
        return State([self.dice] * len(self.seats))

    def ask(self, state: State) -> r.Ask | None:
        if not all(state.left):
            return None
        if not state.hands:
            return r.Roll(tuple(enumerate(state.left)), sides=SIDES)
        return (
            r.Open(tuple(die for hand in state.hands for die in hand))
            if state.doubted
            else r.Choose((state.turn,))
        )

    def check(self, state: State, seat: int, play: r.Play) -> None:
        if play.cards or play.action not in choices(state):
            raise r.Illegal("Bid higher, or doubt the last bid.")

    def apply(self, state: State, answer: r.Answer) -> Sequence[r.Event]:
        match answer:
            case r.Hidden(dice):
                state.hands = [list(hand) for hand in dice]
            case r.Chosen(plays) if plays[state.turn].action == DOUBT:
                state.doubted = True
            case r.Chosen(plays):
                seat, (count, face) = state.turn, plays[state.turn].action
                state.bid, state.turn = (count, face), (seat + 1) % len(self.seats)
                return [Bid(seat, count, face)]
            case r.Opened(faces):
                count, face = state.bid
                loser = state.turn if faces.count(face) >= count else (state.turn - 1) % len(self.seats)
                state.left[loser] -= 1
                state.hands, state.turn, state.bid, state.doubted = [], loser, (0, SIDES), False
                return [Showdown(sorted(faces), loser)]
        return []

    def hand(self, state: State, seat: int) -> Sequence[int]:
        return state.hands[seat] if state.hands else []

    def forfeit(self, state: State, seat: int) -> Sequence[r.Event]:
        return []  # The dice are still asked for, so the seat's bot shows its own.

    def at_rest(self, state: State) -> bool:
        return not state.hands

    def outcome(self, state: State) -> r.Outcome:
        return r.Outcome(tuple(sorted(self.seats, key=lambda seat: -state.left[seat])))


def bot(view: r.View[State], level: str, stream: Stream) -> r.Move:
    (count, face), own = view.state.bid, list(view.hand.values())
    likely = own.count(face) + (sum(view.state.left) - len(own)) // SIDES + 1
    return r.Move(DOUBT if count > likely else stream.pick(choices(view.state)))


def action_for(choice: tuple[int, ...]) -> p.Action:
    if choice == DOUBT:
        return p.Action("doubt", "Doubt it", keys=("d",), primary=True)
    count, face = choice
    return p.Action(f"bid-{face}", f"{count} of {face}", keys=(str(face),))


class Presenter:
    def scene(self, view: r.View[State], around: p.Around, draft: p.Draft) -> p.Scene:
        actions = tuple(map(action_for, choices(view.state))) if around.asked else ()
        prompt = "Bid or doubt." if around.asked else f"Waiting for {around.names[view.state.turn]}."
        dice = (f"Your dice: {' '.join(self.hand_words(view))}",) if view.hand else ()
        return p.Scene("Bluff", prompt, board=view.state.left, actions=actions, preview=dice)

    def press(
        self, view: r.View[State], around: p.Around, draft: p.Draft, action: str, clock_ms: int
    ) -> p.Pressed:
        for choice in choices(view.state) if around.asked else ():
            if action_for(choice).id == action:
                return p.Pressed(move=r.Move(choice))
        return p.Pressed(refusal="You cannot do that now.")

    def automatic(self, view: r.View[State], around: p.Around) -> r.Move | None:
        return None

    def tell(self, view: r.View[State], around: p.Around, events: Sequence[r.Event]) -> p.Beat:
        match events:
            case [Bid(seat, count, face)]:
                return p.Beat((f"{around.names[seat]} bids {count} of {face}.",), hold_ms=600)
            case [Showdown(faces, loser)]:
                lines = f"The dice were {' '.join(map(str, faces))}.", f"{around.names[loser]} loses one."
                return p.Beat(lines, hold_ms=2500)
        return p.Beat()

    def hand_words(self, view: r.View[State]) -> tuple[str, ...]:
        return tuple(str(face) for face in sorted(view.hand.values()))

    def result_words(self, state: State, seat: int) -> str:
        return f"{state.left[seat]} left"

    def help(self) -> tuple[p.Topic, ...]:
        return (
            p.Topic(
                "Bluff", ("Bid on everyone's dice, or doubt the last bid. Whoever is wrong loses a die.",)
            ),
        )


class Data(Struct):
    dice: Annotated[int, Meta(ge=1, le=5)]


def prepare(settings: Settings, seats: Sequence[Seat]) -> bytes:
    return pack(Data(int(settings.values.get("dice", "2"))))


def load(data: bytes, seats: Sequence[Seat]) -> Kit[State]:
    if len(seats) < 2 or any(seat.kind not in ("human", "bot") for seat in seats):
        raise BadSetup("Bluff takes two or more people or bots.")
    try:
        rules = Rules(len(seats), unpack(data, Data).dice)
    except Malformed as error:
        raise BadSetup(f"That is not a game of Bluff: {error}.") from None

    def level(state: State) -> list[list[int]]:
        return [
            [seat for seat in rules.seats if state.left[seat] == left] for left in sorted(set(state.left))
        ]

    return Kit(rules, Presenter(), bot, lambda view, stream: bot(view, "easy", stream), level=level)


DICE = Option(
    "dice", "Dice", "How many each player starts with.", "2", (Choice("2", "Two"), Choice("3", "Three"))
)
GAME = Game("bluff", "Bluff", "Bid on hidden dice, or call the bluff.", 1, prepare, load, options=(DICE,))
