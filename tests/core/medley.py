"""A tiny game that makes every kind of ask, so that a simulated table gets through many games quickly."""

from msgspec import Struct

from fairtable import rules as r

OWN = ("seal", "draw", "plan", "pick", "flip", "pass")
SHARED = ("shuffle", "allot", "deal", "lay", "turn", "allot", "deal", "lay")
RACE = ("race",)
DECK = (1, 2, 3, 4, 5)
LIMIT_MS = 1500
CARS = 3


class Scored(r.Event):
    seat: int
    points: int


class Stalled(r.Event):
    seat: int


class Took(r.Event):
    seat: int
    car: int
    at_ms: int


class State(Struct):
    phase: int
    hands: list[list[int]]
    piles: list[list[int]]
    scores: list[int]
    asked: list[int]
    stock: list[int] = []
    picked: list[int] = []
    cars: list[int] = []


class Medley:
    state_type = State

    def __init__(self, seats, phases=OWN):
        self.seats = tuple(range(seats))
        self.phases = phases

    def start(self):
        return State(
            0, [[] for _ in self.seats], [[] for _ in self.seats], [0] * len(self.seats), [*self.seats]
        )

    def ask(self, state):
        if state.phase == len(self.phases):
            return None
        asked = tuple(state.asked)
        return {
            "seal": r.Seal(tuple((seat, DECK) for seat in self.seats)),
            "plan": r.Choose(asked, sealed=True),
            "pass": r.Choose(asked),
            "lay": r.Choose(asked),
            "flip": r.Open(tuple(state.picked)),
            "turn": r.Open(tuple(state.stock[:1])),
            "shuffle": r.Shuffle(tuple(range(2 * len(self.seats) + 2))),
            "deal": r.Deal(tuple(zip(state.picked, self.seats, strict=False))),
            "race": r.Snatch(asked, state.phase, LIMIT_MS),
        }.get(self.phases[state.phase], r.Chance())

    def check(self, state, seat, play):
        phase = self.phases[state.phase]
        if len(play.cards) != (phase in ("plan", "lay")):
            raise r.Illegal("That is the wrong number of cards.")
        if len(play.action) != 1 or not 0 <= play.action[0] < CARS:
            raise r.Illegal("There is no such action.")

    def apply(self, state, answer):
        phase, events = self.phases[state.phase], []
        if phase == "seal":
            state.piles = [list(deck) for deck in answer.decks]
        elif phase == "shuffle":
            state.stock, state.hands = list(answer.decks[0]), [[] for _ in self.seats]
        elif phase == "draw":
            state.hands = [[answer.stream.take(pile) for _ in range(2)] for pile in state.piles]
        elif phase == "pick":
            state.picked = [answer.stream.take(pile) for pile in state.piles]
        elif phase == "allot":
            state.picked = [answer.stream.take(state.stock) for _ in self.seats]
        elif phase == "deal":
            for hand, card in zip(state.hands, state.picked, strict=True):
                hand.append(card)
        elif phase == "flip":
            events = [Scored(seat, face) for seat, face in enumerate(answer.faces)]
        elif phase == "turn":
            state.stock.pop(0)
            events = [Scored(0, answer.faces[0])]
        elif phase == "race":
            events = self._race(state, answer)
            if state.asked and answer.at_ms < LIMIT_MS:
                return events
        else:
            for seat, play in answer.plays.items():
                state.hands[seat] = [card for card in state.hands[seat] if card not in play.cards]
                events.append(Scored(seat, sum(play.faces) + play.action[0]))
        for event in events:
            state.scores[event.seat] += getattr(event, "points", 1)
        state.phase, state.asked, state.cars = state.phase + 1, [*self.seats], []
        return events

    def _race(self, state, answer):
        """A seat that loses a car to another may grab again, while any is left."""
        events = []
        for seat, play in answer.plays.items():
            if play.action[0] not in state.cars:
                state.cars.append(play.action[0])
                state.asked.remove(seat)
                events.append(Took(seat, play.action[0], answer.at_ms))
        if len(state.cars) == CARS:
            state.asked = []
        return events

    def hand(self, state, seat):
        return state.hands[seat]

    def forfeit(self, state, seat):
        if self.phases[state.phase] == "plan":
            state.asked.remove(seat)
        return [Stalled(seat)]

    def at_rest(self, state):
        return self.phases[state.phase] not in ("pick", "flip")

    def outcome(self, state):
        return r.Outcome(tuple(sorted(self.seats, key=lambda seat: -state.scores[seat])))

    def bot(self, view, level, stream):
        phase = self.phases[view.state.phase]
        cards = (stream.pick(list(view.hand)),) if phase in ("plan", "lay") else ()
        car = stream.pick([car for car in range(CARS) if car not in view.state.cars])
        return r.Move((car,), cards, stream.below(LIMIT_MS + 300) if phase == "race" else 0)


class HiddenBots(Medley):
    """The same game, in which one peer keeps the bots' cards."""

    hidden_bot = Medley.bot


def for_seed(seed, seats, phases):
    """The searches play one game in four with hidden bots."""
    return (HiddenBots if seed % 4 == 3 else Medley)(seats, phases)
