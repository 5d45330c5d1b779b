"""The 54 flux cards and the 46 paradoxes of a standard game, and the decks that twists bring."""

from lanrace.games.paradox.cards import BLUE, RED, YELLOW, Flux, Paradox
from lanrace.words import N_

_ALL = (RED, BLUE, YELLOW)

FLUX = tuple(Flux(colour, value) for colour in _ALL for value in range(-9, 10) if value)

PARADOXES = (
    # A sum alone
    Paradox(N_("Slow Clock"), "<=", -3),
    Paradox(N_("Runaway Calendar"), ">=", 28),
    Paradox(N_("The Lost Century"), "<=", -28),
    Paradox(N_("Early Harvest"), ">", 24),
    Paradox(N_("Backward River"), "<", -24),
    # A sum with a number of cards
    Paradox(N_("Thirteenth Month"), "=", 13, least=3),
    Paradox(N_("Missing Tuesday"), "=", -13, least=3),
    Paradox(N_("Endless Noon"), "=", 0, least=4),
    Paradox(N_("Second Breakfast"), "=", 7, least=4),
    Paradox(N_("Unsent Letter"), "=", -7, least=4),
    Paradox(N_("Twice Told Tale"), "=", 10, least=5),
    Paradox(N_("Shrinking Week"), "=", -10, least=5),
    Paradox(N_("Borrowed Hour"), "=", 1, least=4),
    Paradox(N_("Stolen Minute"), "=", -1, least=4),
    # A sum with a kind of card
    Paradox(N_("Double Booking"), "=", 10, parity="even"),
    Paradox(N_("Leap Year Loop"), ">=", 6, least=4, parity="even"),
    Paradox(N_("Two Left Shoes"), "<=", -6, least=4, parity="even"),
    Paradox(N_("Odd Sock Storm"), ">", 4, least=4, parity="odd"),
    Paradox(N_("Wrong Birthday"), "<", -4, least=4, parity="odd"),
    Paradox(N_("Rising Sand"), ">=", 24, least=4, sign="positive"),
    Paradox(N_("Sinking Sundial"), "<=", -24, least=4, sign="negative"),
    Paradox(N_("Hasty Comet"), ">", 27, sign="positive"),
    Paradox(N_("Late Ice Age"), "<", -27, sign="negative"),
    # A sum with colours
    Paradox(N_("Purple Yesterday"), "<=", -3, colours=(RED, BLUE)),
    Paradox(N_("Robot Pharaoh"), "=", 9, colours=_ALL),
    Paradox(N_("Steam Dinosaur"), "=", -9, colours=_ALL),
    Paradox(N_("Roman Traffic Jam"), "=", 12, least=3, colours=(RED, YELLOW)),
    Paradox(N_("Viking Postcard"), "=", -12, least=3, colours=(BLUE, YELLOW)),
    Paradox(N_("Knight on Skates"), "=", 3, least=3, colours=(BLUE, YELLOW)),
    Paradox(N_("Cave Disco"), "=", -3, least=3, colours=(RED, YELLOW)),
    Paradox(N_("Pirate Astronaut"), "=", 5, least=4, colours=_ALL),
    # Line 2 alone
    Paradox(N_("Crossed Wires"), colours=(RED, BLUE)),
    Paradox(N_("Three Sunrises"), least=3, different=True),
    Paradox(N_("Mirror Twins"), least=3, parity="even", different=True),
    Paradox(N_("Spare Grandpa"), least=3, parity="odd", different=True),
    Paradox(N_("Upward Rain"), least=3, sign="positive", different=True),
    Paradox(N_("Unbaked Cake"), least=3, sign="negative", different=True),
    Paradox(N_("Echo Comes First"), least=5, parity="even"),
    Paradox(N_("Egg Before Hen"), least=5, parity="odd"),
    Paradox(N_("Summer Twice"), least=5, sign="positive", colours=(RED, YELLOW)),
    Paradox(N_("Winter Twice"), least=5, sign="negative", colours=(BLUE, YELLOW)),
    Paradox(N_("Tangled Seasons"), least=4, parity="even", colours=_ALL),
    Paradox(N_("Stray Shadow"), least=4, parity="odd", colours=_ALL),
    Paradox(N_("Tomorrow's News"), least=4, parity="odd", sign="positive"),
    Paradox(N_("Fossil Telephone"), least=4, parity="odd", sign="negative"),
    Paradox(N_("The Long Queue"), least=6, colours=_ALL),
)

PLUS_FLUX = tuple(Flux(card.colour, abs(card.value)) for card in FLUX)

PLUS_PARADOXES = (
    Paradox(N_("Sleepy Rooster"), ">=", 8),
    Paradox(N_("Late Lunch"), ">=", 10),
    Paradox(N_("Slow Snail Race"), ">=", 12),
    Paradox(N_("Melting Snowman"), ">=", 15),
    Paradox(N_("Giant Sunflower"), ">=", 18),
    Paradox(N_("Early Bedtime"), ">=", 20),
    Paradox(N_("Dizzy Cuckoo"), ">=", 10, colours=(RED,)),
    Paradox(N_("Flying Fish"), ">=", 10, colours=(BLUE,)),
    Paradox(N_("Midnight Sun"), ">=", 10, colours=(YELLOW,)),
    Paradox(N_("Purple Cow"), colours=(RED, BLUE)),
    Paradox(N_("Orange Moon"), colours=(RED, YELLOW)),
    Paradox(N_("Green Sheep"), colours=(BLUE, YELLOW)),
    Paradox(N_("Lost Rainbow"), colours=_ALL),
    Paradox(N_("Three Birthdays"), least=3),
    Paradox(N_("Four Suppers"), least=4),
)
"""With no minus card to come back by, none asks for an exact sum."""

SMALL_PARADOXES = (
    Paradox(N_("Warm Icicle"), ">=", 15),
    Paradox(N_("Spring Snow"), ">=", 20),
    Paradox(N_("Deep Freeze"), "<=", -15),
    Paradox(N_("Cold Campfire"), "<=", -20),
    Paradox(N_("Sliding Penguin"), "<=", -12, colours=(BLUE,)),
    Paradox(N_("Sunburnt Yeti"), ">=", 12, colours=(RED,)),
    Paradox(N_("Vanishing Sledge"), "=", 0, least=3),
    Paradox(N_("Tenth Reindeer"), "=", 10, least=3),
    Paradox(N_("Frozen Bell"), "=", -10, least=3),
    Paradox(N_("Five Mittens"), "=", 5, least=3),
    Paradox(N_("Thin Ice"), "=", -5, least=3),
    Paradox(N_("Twin Snowflakes"), least=4, parity="even"),
    Paradox(N_("Odd Skates"), least=4, parity="odd"),
    Paradox(N_("Long Night"), least=4, sign="negative"),
    Paradox(N_("Sudden Thaw"), least=4, sign="positive"),
    Paradox(N_("Northern Lights"), least=4, colours=_ALL),
)
