"""The rules of doodle, for its players."""

from lanrace.games.doodle.board import Example, Thing
from lanrace.games.doodle.themes import name_of, picture_of
from lanrace.games.drawings import INKS, Stroke, write_drawing
from lanrace.games.presenting import Topic
from lanrace.words import _


def thing_of(thing: int) -> Thing:
    return Thing(picture_of(thing), name_of(thing))


def _line(ink: str, *numbers: int, wide: bool = False) -> Stroke:
    return Stroke(tuple(zip(numbers[::2], numbers[1::2], strict=True)), INKS.index(ink), wide)


_CAT = (
    _line("orange", 62, 100, 58, 36, 104, 72, 152, 72, 200, 36, 196, 100, 208, 150, 180, 202, wide=True),
    _line("orange", 180, 202, 128, 218, 76, 202, 48, 150, 62, 100, wide=True),
    _line("green", 98, 122, wide=True),
    _line("green", 158, 122, wide=True),
    _line("pink", 120, 150, 136, 150, 128, 160, 120, 150, wide=True),
    _line("black", 104, 178, 118, 184, 128, 168, 138, 184, 152, 178),
    _line("black", 14, 142, 88, 158, 16, 182),
    _line("black", 242, 142, 168, 158, 240, 182),
)

TOPICS = (
    Topic(
        _("Draw and guess"),
        (
            _("Is it a dog, a rabbit or a pig? The whiskers say that it is a cat."),
            _("Whoever guesses it gets a point, and so does the artist."),
        ),
        picture=Example(write_drawing(_CAT), tuple(thing_of(ord(each)) for each in "🐕🐇🐈🐖"), 2),
    ),
    Topic(
        _("A round of doodle"),
        (
            _("Everyone gets one thing from the board, in secret. Two people may get the same."),
            _("Draw it without letters or numbers. Then match up to six other drawings to the board."),
            _("When time runs out, what you have drawn or guessed so far is sent."),
        ),
    ),
    Topic(
        _("Keys"),
        (
            _(
                "Draw with the mouse, or move with the arrows and put the pen down with Space. "
                "1 to 8 pick a colour, W the width, and U undoes."
            ),
            _("To guess, press the key beside a thing. N shows the next drawing, and Enter sends."),
        ),
        keyboard=True,
    ),
)
