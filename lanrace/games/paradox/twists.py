"""The twists. Each changes one rule, which `rules` and `cards` find by its name, or else the cards."""

from collections.abc import Mapping
from dataclasses import dataclass

from lanrace.games.paradox import decks
from lanrace.games.paradox.cards import Flux, Paradox, TwistName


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
    "none": Twist("", "None", "The standard game."),
    "sunny": Twist(
        "Sunny Meadow",
        "Plus cards only",
        "Every card is a plus, and the paradoxes are small.",
        decks.PLUS_FLUX,
        decks.PLUS_PARADOXES,
    ),
    "frost": Twist(
        "Frosty Hollow",
        "Half the cards are minus",
        "Half the cards are minus cards, so sums go down as well as up. The paradoxes are fairly small.",
        paradoxes=decks.SMALL_PARADOXES,
    ),
    "volcano": Twist("The Volcano", "Red cards count double", "A red card counts double towards a sum."),
    "fog": Twist("Fog Marsh", "No flags in the fog", "Nobody can raise a flag in the fog."),
    "rainbow": Twist(
        "Rainbow Falls",
        "No colour on the same colour",
        "A card may not be laid straight on top of a card of the same colour.",
    ),
    "narrow": Twist("The Narrow Pass", "Hands of three cards", "Everyone holds three cards, not five."),
    "hop": Twist(
        "Stepping Stones",
        "Hop to another paradox",
        "You may not lay where the player before you has just laid, unless no other paradox is open.",
    ),
    "twins": Twist(
        "The End of Time",
        "Twins under the last road card",
        "Two paradoxes lie under the last road card, so there are ten to clear.",
    ),
}
