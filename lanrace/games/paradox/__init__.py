"""Paradox: a silent co-operative game of clearing paradoxes with one shared deck of flux cards."""

from lanrace.games.contract import Game
from lanrace.games.paradox import setup
from lanrace.games.paradox.challenges import CHALLENGES
from lanrace.games.paradox.expedition import EXPEDITION
from lanrace.words import _

GAME = Game(
    name="paradox",
    title=_("Paradox"),
    blurb=_("Mend time together, without a word, before the cards run out."),
    rules_version=2,
    bot_version=2,
    prepare=setup.prepare,
    load=setup.load,
    options=(setup.REMOVE, setup.TWIST, setup.HINTS),
    min_seats=setup.MIN_SEATS,
    chat=False,
    cups=(EXPEDITION,),
    handicap=setup.HINTS.name,
    challenges=CHALLENGES,
    brief=(
        _("You win or lose together: clear every paradox before the cards run out."),
        _(
            "On your turn, lay one card on a paradox. It clears once it has the sum and cards that it asks "
            "for."
        ),
        _('Nobody may talk. A flag says "I can help": raise yours on a paradox that you can clear.'),
    ),
)
