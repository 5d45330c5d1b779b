"""The ladder of challenges. `python benchmarks/paradox_balance.py challenges` shows how hard each goal is."""

from collections.abc import Callable

from lanrace.games.challenges import Challenge, Goal
from lanrace.games.paradox.state import ROADS, State
from lanrace.words import _, _n


def _win(words: str, how: Callable[[State], bool]) -> Goal[State]:
    return Goal(words, lambda state, outcome: bool(outcome.won) and how(state))


def _to_spare(cards: int) -> Goal[State]:
    return _win(
        _n("Win with {count} card to spare", "Win with {count} cards to spare", cards),
        lambda state: state.cards_left >= cards,
    )


def _none_over(cards: int) -> Goal[State]:
    words = _n(
        "Win with no paradox taking more than {count} card",
        "Win with no paradox taking more than {count} cards",
        cards,
    )
    return _win(words, lambda state: all(len(slot.laid) <= cards for slot in state.slots))


_WIN = _win(_("Win"), lambda _state: True)
_NO_TURNING_UP = _win(_("Win without turning up a paradox"), lambda state: len(state.slots) == ROADS)
_MEDIUM, _HARD = ("bot", "medium"), ("bot", "hard")

CHALLENGES = (
    Challenge(
        "waste-nothing",
        _("Waste nothing"),
        _("A card never comes back. Give big cards to big sums, and small ones where only colour counts."),
        {"twist": "sunny"},
        (_MEDIUM,),
        (_WIN, _to_spare(31), _to_spare(34)),
    ),
    Challenge(
        "up-and-down",
        _("Up and down"),
        _("An exact sum may be passed on the way. Leave it a small step off, which many cards can make."),
        {"twist": "frost"},
        (_MEDIUM,),
        (_WIN, _to_spare(16), _none_over(5)),
    ),
    Challenge(
        "read-the-flags",
        _("Read the flags"),
        _(
            "A bot's flag means that it can clear that paradox. Lay somewhere else, and flag what you can "
            "clear."
        ),
        {},
        (_HARD,) * 2,
        (
            _WIN,
            _win(_("Win with each team-mate clearing three"), lambda state: min(state.clears[1:]) >= 3),
            _to_spare(12),
        ),
    ),
    Challenge(
        "count-the-cards",
        _("Count the cards"),
        _("Each number is in the deck three times. With no flags, leave a gap whose cards have not gone."),
        {"twist": "fog", "remove": "4"},
        (_HARD,) * 2,
        (_WIN, _to_spare(6), _none_over(6)),
    ),
    Challenge(
        "mixed-hand",
        _("A mixed hand"),
        _("Turning up adds a paradox. Keep odd and even, plus and minus, so that a card always fits."),
        {"twist": "narrow"},
        (_HARD,) * 3,
        (_WIN, _NO_TURNING_UP, _to_spare(10)),
    ),
)
