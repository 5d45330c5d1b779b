"""The tiny game as one that everyone wins or loses together, as its option says."""

from fairtable.rules import Outcome
from lanrace.games.contract import Choice, Game, Option
from lanrace.games.cups import Cup, Leg
from tests.core.medley import Medley
from tests.evening.tiny_game import PHASES, kit_of


class Team(Medley):
    def __init__(self, seats, wins):
        super().__init__(seats, PHASES["short"])
        self.wins = wins

    def outcome(self, state):
        return Outcome(won=self.wins)


GAME = Game(
    "team",
    "Team",
    "All or nobody.",
    1,
    lambda settings, seats: settings.values.get("fate", "win").encode(),
    lambda data, seats: kit_of(Team(len(seats), data == b"win")),
    (Option("fate", "Fate", "", "win", (Choice("win", "Win"), Choice("lose", "Lose"))),),
    max_seats=4,
    cups=(
        Cup(
            "trek",
            "Trek",
            "Three legs.",
            ("team",),
            3,
            lambda so_far: Leg(f"Hill {so_far.number + 1}"),
            lives=2,
        ),
    ),
)
