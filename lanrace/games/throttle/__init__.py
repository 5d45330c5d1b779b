"""Throttle: trace the mazes, and snatch the winning car first."""

from lanrace.games.contract import Game
from lanrace.games.throttle import setup
from lanrace.games.throttle.challenges import CHALLENGES

GAME = Game(
    name="throttle",
    title="Throttle",
    blurb="Trace the mazes and snatch the winning car first.",
    rules_version=1,
    prepare=setup.prepare,
    load=setup.load,
    options=setup.OPTIONS,
    handicap=setup.HEAD_START.name,
    min_seats=setup.MIN_SEATS,
    solo_rivals=(("bot", "easy"),) * 2,
    challenges=CHALLENGES,
    brief=(
        "The die names a car. Follow its track across the first card to another car.",
        "Follow that car's track across the next card, and so on. At a crossing, go straight on.",
        "Snatch the last car before anyone else to win a card. Three cards win the usual game.",
    ),
)
