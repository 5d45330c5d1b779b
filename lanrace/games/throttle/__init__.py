"""Throttle: trace the mazes, and snatch the winning car first."""

from fairtable.terms import MAX_SEATS
from lanrace.games.contract import Game
from lanrace.games.throttle import setup, story
from lanrace.games.throttle.challenges import CHALLENGES
from lanrace.words import _

GAME = Game(
    name="throttle",
    title=_("Throttle"),
    blurb=_("Trace the mazes and snatch the winning car first."),
    rules_version=1,
    prepare=setup.prepare,
    load=setup.load,
    options=setup.OPTIONS,
    handicap=setup.HEAD_START.name,
    min_seats=setup.MIN_SEATS,
    max_seats=MAX_SEATS,
    solo_rivals=(("bot", "easy"),) * 2,
    challenges=CHALLENGES,
    feat_words=story.feat_words,
    brief=(
        _("The die names a car. Follow its track across the first card to another car."),
        _("Follow that car's track across the next card, and so on. At a crossing, go straight on."),
        _("Snatch the last car before anyone else to win a card. Three cards win the usual game."),
    ),
)
