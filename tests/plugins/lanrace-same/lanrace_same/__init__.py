"""Same: everyone types an answer in secret. A team scores for each two of its players who typed the same."""

from collections.abc import Sequence
from itertools import combinations
from string import ascii_lowercase, ascii_uppercase
from typing import Annotated

from msgspec import Meta, Struct

from fairtable import rules as r
from fairtable.encoding import Malformed, pack, unpack
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games import presenting as p
from lanrace.games.contract import BadSetup, Game, Kit, Settings
from lanrace.games.inputs import TextInput
from lanrace.games.teams import Team, team_outcome

ANSWER = TextInput(most_chars=30)
TEAMS = ("Team Owl", "Team Fox")
QUESTIONS = {
    "Name a hot drink.": (b"tea", b"coffee", b"cocoa"),
    "Name a yellow fruit.": (b"banana", b"lemon", b"pear"),
    "Name a pet.": (b"dog", b"cat", b"rabbit"),
}
"""With what a bot may answer."""
SMALL = str.maketrans(ascii_uppercase, ascii_lowercase)
"""Unlike `lower`, it is the same in every version of Unicode."""


class State(Struct):
    points: list[int]
    round: int = 0


class Answers(r.Event, tag="answers"):
    texts: list[str]


class Rules:
    state_type = State

    def __init__(self, seats: int, rounds: int) -> None:
        self.seats, self.rounds = tuple(range(seats)), rounds

    def start(self) -> State:
        return State([0] * len(TEAMS))

    def ask(self, state: State) -> r.Ask | None:
        if state.round == self.rounds:
            return None
        return r.Choose(self.seats, sealed=True, timer_s=30, max_bytes=ANSWER.most_bytes)

    def check(self, state: State, seat: int, play: r.Play) -> None:
        if play.action:
            raise r.Illegal("Type an answer.")
        ANSWER.read(play.data)

    def apply(self, state: State, answer: r.Answer) -> Sequence[r.Event]:
        assert isinstance(answer, r.Chosen)
        texts = [ANSWER.read(answer.plays[seat].data) for seat in self.seats]
        for number, team in enumerate(self.teams(state)):
            given = [texts[seat].translate(SMALL) for seat in team.seats if texts[seat]]
            state.points[number] += sum(one == other for one, other in combinations(given, 2))
        state.round += 1
        return [Answers(texts)]

    def hand(self, state: State, seat: int) -> Sequence[int]:
        return []

    def forfeit(self, state: State, seat: int) -> Sequence[r.Event]:
        return []  # The seat is still asked, so its bot answers.

    def at_rest(self, state: State) -> bool:
        return True

    def teams(self, state: State) -> list[Team]:
        return [Team(name, self.seats[n :: len(TEAMS)], state.points[n]) for n, name in enumerate(TEAMS)]

    def outcome(self, state: State) -> r.Outcome:
        return team_outcome(self.teams(state))


def question(state: State) -> str:
    return list(QUESTIONS)[state.round % len(QUESTIONS)]


def bot(view: r.View[State], level: str, stream: Stream) -> r.Move:
    return r.Move(stream.pick(QUESTIONS[question(view.state)]))


class Presenter:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def scene(self, view: r.View[State], around: p.Around, draft: p.Draft) -> p.Scene:
        title = "Same" if view.seat is None else f"Same: {TEAMS[view.seat % len(TEAMS)]}"
        if not around.asked:
            return p.Scene(title, "Waiting for the others.", board=self.rules.teams(view.state))
        send = p.Action("send", "Send", primary=True, input=ANSWER)
        return p.Scene(title, question(view.state), board=self.rules.teams(view.state), actions=(send,))

    def press(
        self, view: r.View[State], around: p.Around, draft: p.Draft, action: str, clock_ms: int
    ) -> p.Pressed:
        if around.asked and action == "send" and around.entered:
            return p.Pressed(move=r.Move(around.entered))
        return p.Pressed(refusal="Type an answer first.")

    def automatic(self, view: r.View[State], around: p.Around) -> r.Move | None:
        return None

    def tell(self, view: r.View[State], around: p.Around, events: Sequence[r.Event]) -> p.Beat:
        said = [
            pair for e in events if isinstance(e, Answers) for pair in zip(around.names, e.texts, strict=True)
        ]
        return p.Beat(tuple(f"{name} said “{text}”." for name, text in said), hold_ms=3000 if said else 0)

    def hand_words(self, view: r.View[State]) -> tuple[str, ...]:
        return ()

    def result_words(self, state: State, seat: int) -> str:
        return f"{state.points[seat % len(TEAMS)]} matched"

    def help(self) -> tuple[p.Topic, ...]:
        return (p.Topic("Same", ("Type what you think that your team will type.",)),)


class Data(Struct):
    rounds: Annotated[int, Meta(ge=1, le=len(QUESTIONS))]


def prepare(settings: Settings, seats: Sequence[Seat]) -> bytes:
    return pack(Data(len(QUESTIONS)))


def load(data: bytes, seats: Sequence[Seat]) -> Kit[State]:
    if len(seats) < 4 or any(seat.kind not in ("human", "bot") for seat in seats):
        raise BadSetup("Same takes four or more people or bots.")
    try:
        rules = Rules(len(seats), unpack(data, Data).rounds)
    except Malformed as error:
        raise BadSetup(f"That is not a game of Same: {error}.") from None
    return Kit(rules, Presenter(rules), bot, safe_move=lambda view, stream: r.Move(), teams=rules.teams)


GAME = Game(
    "same",
    "Same",
    "Type the same as your team.",
    1,
    prepare,
    load,
    min_seats=4,
    solo_rivals=(("bot", "easy"),) * 3,
)
