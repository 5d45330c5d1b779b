"""The game's help."""

from lanrace.games.presenting import Topic

HELP = (
    Topic(
        "The race",
        (
            "After a countdown, a row of maze cards and a die appear. The die shows the car in the lead.",
            "Find that car on the left of the first card and follow its track to the right. The car at the "
            "other end takes the lead. Find it on the left of the next card, and carry on.",
            "The car at the end of the last card wins the race. Snatch it before anyone else and you win a "
            "card. Three cards win the game.",
        ),
    ),
    Topic(
        "Reading a maze",
        (
            "Tracks never join or fork. At a crossing, go straight on.",
            "Cards run from left to right, then down, like lines of text. Red cards cross more than yellow "
            "ones, and double back.",
        ),
    ),
    Topic(
        "Snatching",
        (
            "Tap or click a car, or press its letter: R red, W white, G green, P purple, B blue, Y yellow. "
            "The keys 1 to 6 work too.",
            "You get one car a round. A wrong one costs nothing but the round. If someone beats you to a "
            "car, you may still snatch another.",
            "Pass with Space if you think the winning car has gone. A round ends when everyone has snatched "
            "or passed, or after 7 seconds for each card.",
        ),
    ),
    Topic(
        "Fair timing",
        (
            "Your time runs on your own screen, so slow Wi-Fi never loses you a car. A dead heat goes to "
            "whoever rolled the die, or the next seat after them.",
            "A press during the countdown, or sooner than anyone could react, is ignored.",
            "A seat with a head start sees the cards that many seconds before the others.",
        ),
    ),
)

FIRST_LESSON = (
    "A die will name a car. Follow that car's track across the first card to another car, then follow the "
    "new one across the next card. Snatch the car that ends the last card."
)
LIT_LESSON = "Card 1 is lit for you. Find its end car on card 2, and go on. Tap or type the final car."
CROSSING_LESSON = "Start from the die's car. At a crossing, always go straight on."
GONE_LESSON = "A car has gone, but it may be the wrong one. Keep tracing, and pass if it was the winner."
WON_LESSON = "That card is yours. Three cards win the game."
CHECK_LESSON = "The lit line is the right route. Each card starts with the car that ended the one before."
