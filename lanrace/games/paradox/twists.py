"""The twists. Each changes one rule, which `rules` and `cards` find by its name, or else the cards."""

from collections.abc import Mapping
from dataclasses import dataclass

from lanrace.games.paradox import decks
from lanrace.games.paradox.cards import Flux, Paradox, TwistName
from lanrace.words import _, _p


@dataclass(frozen=True)
class Twist:
    place: str
    """What its leg of the expedition is called."""
    label: str
    """The rule in few enough words for the board of a small phone."""
    rule: str
    flux: tuple[Flux, ...] = decks.FLUX
    paradoxes: tuple[Paradox, ...] = decks.PARADOXES


TWISTS: Mapping[TwistName, Twist] = {
    "none": Twist("", _p("a twist", "None"), _("The standard game.")),
    "sunny": Twist(
        _("Sunny Meadow"),
        _("Plus cards only"),
        _("Every card is a plus, and the paradoxes are small."),
        decks.PLUS_FLUX,
        decks.PLUS_PARADOXES,
    ),
    "frost": Twist(
        _("Frosty Hollow"),
        _("Half the cards are minus"),
        _("Half the cards are minus cards, so sums go down as well as up. The paradoxes are fairly small."),
        paradoxes=decks.SMALL_PARADOXES,
    ),
    "volcano": Twist(
        _("The Volcano"), _("Red cards count double"), _("A red card counts double towards a sum.")
    ),
    "fog": Twist(_("Fog Marsh"), _("No flags in the fog"), _("Nobody can raise a flag in the fog.")),
    "rainbow": Twist(
        _("Rainbow Falls"),
        _("No colour on the same colour"),
        _("A card may not be laid straight on top of a card of the same colour."),
    ),
    "narrow": Twist(
        _("The Narrow Pass"), _("Hands of three cards"), _("Everyone holds three cards, not five.")
    ),
    "hop": Twist(
        _("Stepping Stones"),
        _("Hop to another paradox"),
        _("You may not lay where the player before you has just laid, unless no other paradox is open."),
    ),
    "twins": Twist(
        _("The End of Time"),
        _("Twins under the last road card"),
        _("Two paradoxes lie under the last road card, so there are ten to clear."),
    ),
}
