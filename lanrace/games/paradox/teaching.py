"""The rules as the help tells them."""

from lanrace.games.paradox.board import ParadoxExample
from lanrace.games.paradox.cards import BLUE, RED, YELLOW, Flux, Paradox
from lanrace.games.paradox.data import Data
from lanrace.games.paradox.pictures import panel_of
from lanrace.games.paradox.twists import TWISTS
from lanrace.games.presenting import Topic
from lanrace.words import N_, _


def _example() -> Topic:
    paradox = Paradox(N_("Tenth Bell"), "=", 10, colours=(BLUE,))
    cards = (Flux(RED, 7), Flux(YELLOW, 5), Flux(BLUE, -2))
    steps = tuple(panel_of(paradox, 0, cards[:laid], "none", fresh=False) for laid in (2, 3))
    told = _(
        "A paradox wants a sum of exactly 10, with a blue card. Three players lay red +7, yellow +5 and "
        "blue -2, and it clears. You may not talk, only raise flags."
    )
    return Topic(_("An example"), (told,), picture=ParadoxExample(steps))


_HELP = (
    Topic(
        _("The aim"),
        (
            _(
                "You all win or lose together. Paradoxes block the nine road cards between the car and home. "
                "Clear every one before the flux cards run out."
            ),
            _(
                "There are 54 flux cards: red, blue and yellow, each from -9 to -1 and from +1 to +9. You "
                "hold five, and may not tell anyone what they are. Harder games put 2, 4 or 6 away unseen."
            ),
            _("The game is lost as soon as the cards on the table show that too few are left."),
        ),
    ),
    Topic(
        _("Your turn"),
        (
            _(
                "Lay one card on any face-up paradox, then draw. The card need not help, but it must keep "
                "the paradox's rules on even, odd, positive, negative and different colours. It never comes "
                "back."
            ),
            _(
                "Or turn up the next face-down paradox. The price is one more paradox, which you put face "
                "down under a road card further on. If you can neither lay nor turn up, you burn a card."
            ),
        ),
    ),
    Topic(
        _("Reading a paradox"),
        (
            _("A sum is what the cards on it must add up to. The sum may go up and down on the way."),
            _("Pick a paradox with no card to read it in words."),
            _(
                "It may also ask for a least number of cards, a kind that they must all be, or colours that "
                "must be among them. Other colours may be laid too."
            ),
            _(
                "A paradox clears the moment that all of this is true. When the three road cards of a time "
                "zone are clear, all of the next zone's paradoxes turn up."
            ),
        ),
    ),
    Topic(
        _("Flags"),
        (
            _(
                'The only talk is a flag on a paradox, which says "I can help". Raise or lower yours at any '
                "time, on anyone's turn."
            ),
            _(
                "A bot flags a paradox only while one of its cards would clear it, and reads your flag that "
                "way too. Lay somewhere else, and the flagger's turn is well spent as well as yours."
            ),
            _("Pick a card between turns to see what it would do to each paradox. Nobody else sees that."),
        ),
    ),
    Topic(
        _("Keys"),
        (
            _("1 to 5 pick a card, a paradox's letter aims it, and Enter lays it. T, then Enter, turns up."),
            _(
                "With no card picked, a paradox's letter raises or lowers your flag on it. Up and Down move "
                "from paradox to paradox, and Space flags that one."
            ),
        ),
        keyboard=True,
    ),
    _example(),
)


def help_for(data: Data) -> tuple[Topic, ...]:
    twist = TWISTS[data.twist]
    return (
        (Topic(_("The twist: {place}", place=twist.place), (twist.rule,)), *_HELP) if twist.place else _HELP
    )
