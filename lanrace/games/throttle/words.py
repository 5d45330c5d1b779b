"""The game's names for things, its help, and the coach's lessons."""

from collections.abc import Sequence

from lanrace.games.presenting import Topic
from lanrace.games.throttle.board import ThrottleExample
from lanrace.games.throttle.mazes import CARS, LETTERS, Maze
from lanrace.words import Text, _, _n, _p

CAR_WORDS = {
    "red": _p("a car", "red"),
    "white": _p("a car", "white"),
    "green": _p("a car", "green"),
    "purple": _p("a car", "purple"),
    "blue": _p("a car", "blue"),
    "yellow": _p("a car", "yellow"),
}
"""For the middle of a sentence."""
CAR_LABELS = {
    "red": _p("a car", "Red"),
    "white": _p("a car", "White"),
    "green": _p("a car", "Green"),
    "purple": _p("a car", "Purple"),
    "blue": _p("a car", "Blue"),
    "yellow": _p("a car", "Yellow"),
}

HELP = (
    Topic(
        _("The race"),
        (
            _("After a countdown, a row of maze cards and a die appear. The die shows the car in the lead."),
            _(
                "Find that car on the left of the first card and follow its track to the right. The car at "
                "the other end takes the lead. Find it on the left of the next card, and carry on."
            ),
            _(
                "The car at the end of the last card wins the race. Snatch it before anyone else and you win "
                "a card. Three cards win the usual game."
            ),
        ),
    ),
    Topic(
        _("Reading a maze"),
        (
            _("Tracks never join or fork. At a crossing, go straight on."),
            _(
                "Cards run from left to right, then down, like lines of text. Red cards cross more than "
                "yellow ones, and double back."
            ),
        ),
    ),
    Topic(
        _("Snatching"),
        (
            _("Take a car from the row below the cards. Each car has a shape as well as a colour."),
            _(
                "You get one car a round. A wrong one costs only the round, unless the penalty is on. If "
                "someone beats you to a car, you may still snatch another."
            ),
            _(
                "Pass if you think the winning car has gone. A round ends a moment after it is taken, when "
                "everyone has snatched or passed, or after 7 seconds for each card."
            ),
            _("With more than six players, a snatched car stays on offer. The quickest right snatch wins."),
            _("If you are watching, take a car too. Only you see your time."),
        ),
    ),
    Topic(
        _("Keys"),
        (
            _(
                "A car's letter snatches it: R red, W white, G green, P purple, B blue, Y yellow. The keys 1 "
                "to 6 work too, and Space passes."
            ),
        ),
        keyboard=True,
    ),
    Topic(
        _("Fair timing"),
        (
            _(
                "Your time runs on your own screen, so slow Wi-Fi never loses you a car. A dead heat goes to "
                "whoever rolled the die, or the next seat after them."
            ),
            _("A press during the countdown, or sooner than anyone could react, is ignored."),
            _("A seat with a head start sees the cards that many seconds before the others."),
        ),
    ),
)

FIRST_LESSON = _(
    "A die names a car. Follow its track to another car, then that one's across the next card. "
    "Snatch the last."
)
LIT_LESSON = _("Card 1 is lit for you. Find its end car on card 2, and go on. Type the final car's letter.")
LIT_LESSON_TOUCH = _("Card 1 is lit for you. Find its end car on card 2, and go on. Tap the final car.")
CROSSING_LESSON = _("Go straight on at crossings. A quick guess may win, but you get only one car a round.")
PENALTY_LESSON = _("Go straight on at crossings. A wrong car costs you a card, so pass if you are not sure.")
GONE_LESSON = _("A car has gone, but it may be the wrong one. Keep tracing until the flag falls.")
CHECK_LESSON = _("The lit line is the right route.")


def example(mazes: Sequence[Maze]) -> Topic:
    """Two cards, from the first car that leads to a new one on each."""
    first, second = mazes
    chains = ((car, first.leads_to(car), second.leads_to(first.leads_to(car))) for car in range(len(CARS)))
    chain = next(chain for chain in chains if len(set(chain)) == len(chain))
    die, middle, last = (CAR_WORDS[CARS[car]] for car in chain)
    told = _(
        "The die shows {die}. On card 1, {die} leads to {middle}. On card 2, {middle} leads to {last}. "
        "So snatch {last}, before anyone else does.",
        die=die,
        middle=middle,
        last=last,
    )
    route = tuple(maze.lane_of(car) for maze, car in zip(mazes, chain, strict=False))
    leaders = "".join(LETTERS[car] for car in chain)
    return Topic(_("An example"), (told,), picture=ThrottleExample(tuple(mazes), route, leaders))


def seconds(time_ms: int, fine_places: int = 2) -> Text:
    """`fine_places` is for a time that two places would show as nothing."""
    return _("{seconds} s", seconds=f"{time_ms / 1000:.{fine_places if time_ms < 10 else 2}f}")


def cards(count: int) -> Text:
    return _n("{count} card", "{count} cards", count)
