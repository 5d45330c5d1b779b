"""The 54 flux cards and the 46 paradoxes of a standard game, and the decks that twists bring."""

from lanrace.games.paradox.cards import BLUE, RED, YELLOW, Flux, Paradox

_ALL = (RED, BLUE, YELLOW)

FLUX = tuple(Flux(colour, value) for colour in _ALL for value in range(-9, 10) if value)

PARADOXES = (
    # A sum alone
    Paradox("Slow Clock", "<=", -3),
    Paradox("Runaway Calendar", ">=", 28),
    Paradox("The Lost Century", "<=", -28),
    Paradox("Early Harvest", ">", 24),
    Paradox("Backward River", "<", -24),
    # A sum with a number of cards
    Paradox("Thirteenth Month", "=", 13, least=3),
    Paradox("Missing Tuesday", "=", -13, least=3),
    Paradox("Endless Noon", "=", 0, least=4),
    Paradox("Second Breakfast", "=", 7, least=4),
    Paradox("Unsent Letter", "=", -7, least=4),
    Paradox("Twice Told Tale", "=", 10, least=5),
    Paradox("Shrinking Week", "=", -10, least=5),
    Paradox("Borrowed Hour", "=", 1, least=4),
    Paradox("Stolen Minute", "=", -1, least=4),
    # A sum with a kind of card
    Paradox("Double Booking", "=", 10, parity="even"),
    Paradox("Leap Year Loop", ">=", 6, least=4, parity="even"),
    Paradox("Two Left Shoes", "<=", -6, least=4, parity="even"),
    Paradox("Odd Sock Storm", ">", 4, least=4, parity="odd"),
    Paradox("Wrong Birthday", "<", -4, least=4, parity="odd"),
    Paradox("Rising Sand", ">=", 24, least=4, sign="positive"),
    Paradox("Sinking Sundial", "<=", -24, least=4, sign="negative"),
    Paradox("Hasty Comet", ">", 27, sign="positive"),
    Paradox("Late Ice Age", "<", -27, sign="negative"),
    # A sum with colours
    Paradox("Purple Yesterday", "<=", -3, colours=(RED, BLUE)),
    Paradox("Robot Pharaoh", "=", 9, colours=_ALL),
    Paradox("Steam Dinosaur", "=", -9, colours=_ALL),
    Paradox("Roman Traffic Jam", "=", 12, least=3, colours=(RED, YELLOW)),
    Paradox("Viking Postcard", "=", -12, least=3, colours=(BLUE, YELLOW)),
    Paradox("Knight on Skates", "=", 3, least=3, colours=(BLUE, YELLOW)),
    Paradox("Cave Disco", "=", -3, least=3, colours=(RED, YELLOW)),
    Paradox("Pirate Astronaut", "=", 5, least=4, colours=_ALL),
    # Line 2 alone
    Paradox("Crossed Wires", colours=(RED, BLUE)),
    Paradox("Three Sunrises", least=3, different=True),
    Paradox("Mirror Twins", least=3, parity="even", different=True),
    Paradox("Spare Grandpa", least=3, parity="odd", different=True),
    Paradox("Upward Rain", least=3, sign="positive", different=True),
    Paradox("Unbaked Cake", least=3, sign="negative", different=True),
    Paradox("Echo Comes First", least=5, parity="even"),
    Paradox("Egg Before Hen", least=5, parity="odd"),
    Paradox("Summer Twice", least=5, sign="positive", colours=(RED, YELLOW)),
    Paradox("Winter Twice", least=5, sign="negative", colours=(BLUE, YELLOW)),
    Paradox("Tangled Seasons", least=4, parity="even", colours=_ALL),
    Paradox("Stray Shadow", least=4, parity="odd", colours=_ALL),
    Paradox("Tomorrow's News", least=4, parity="odd", sign="positive"),
    Paradox("Fossil Telephone", least=4, parity="odd", sign="negative"),
    Paradox("The Long Queue", least=6, colours=_ALL),
)

PLUS_FLUX = tuple(Flux(card.colour, abs(card.value)) for card in FLUX)

PLUS_PARADOXES = (
    Paradox("Sleepy Rooster", ">=", 8),
    Paradox("Late Lunch", ">=", 10),
    Paradox("Slow Snail Race", ">=", 12),
    Paradox("Melting Snowman", ">=", 15),
    Paradox("Giant Sunflower", ">=", 18),
    Paradox("Early Bedtime", ">=", 20),
    Paradox("Dizzy Cuckoo", ">=", 10, colours=(RED,)),
    Paradox("Flying Fish", ">=", 10, colours=(BLUE,)),
    Paradox("Midnight Sun", ">=", 10, colours=(YELLOW,)),
    Paradox("Purple Cow", colours=(RED, BLUE)),
    Paradox("Orange Moon", colours=(RED, YELLOW)),
    Paradox("Green Sheep", colours=(BLUE, YELLOW)),
    Paradox("Lost Rainbow", colours=_ALL),
    Paradox("Three Birthdays", least=3),
    Paradox("Four Suppers", least=4),
)
"""With no minus card to come back by, none asks for an exact sum."""

SMALL_PARADOXES = (
    Paradox("Warm Icicle", ">=", 15),
    Paradox("Spring Snow", ">=", 20),
    Paradox("Deep Freeze", "<=", -15),
    Paradox("Cold Campfire", "<=", -20),
    Paradox("Sliding Penguin", "<=", -12, colours=(BLUE,)),
    Paradox("Sunburnt Yeti", ">=", 12, colours=(RED,)),
    Paradox("Vanishing Sledge", "=", 0, least=3),
    Paradox("Tenth Reindeer", "=", 10, least=3),
    Paradox("Frozen Bell", "=", -10, least=3),
    Paradox("Five Mittens", "=", 5, least=3),
    Paradox("Thin Ice", "=", -5, least=3),
    Paradox("Twin Snowflakes", least=4, parity="even"),
    Paradox("Odd Skates", least=4, parity="odd"),
    Paradox("Long Night", least=4, sign="negative"),
    Paradox("Sudden Thaw", least=4, sign="positive"),
    Paradox("Northern Lights", least=4, colours=_ALL),
)
