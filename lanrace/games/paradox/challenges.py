"""The ladder of challenges. `python benchmarks/paradox_balance.py challenges` shows how hard each goal is."""

from collections.abc import Callable

from lanrace.games.challenges import Challenge, Goal
from lanrace.games.paradox.state import ROADS, State


def _win(words: str, how: Callable[[State], bool]) -> Goal[State]:
    return Goal(words, lambda state, outcome: bool(outcome.won) and how(state))


def _to_spare(cards: int) -> Goal[State]:
    return _win(f"Win with {cards} cards to spare", lambda state: state.cards_left >= cards)


def _none_over(cards: int) -> Goal[State]:
    words = f"Win with no paradox taking more than {cards} cards"
    return _win(words, lambda state: all(len(slot.laid) <= cards for slot in state.slots))


_WIN = _win("Win", lambda _: True)
_NO_TURNING_UP = _win("Win without turning up a paradox", lambda state: len(state.slots) == ROADS)
_MEDIUM, _HARD = ("bot", "medium"), ("bot", "hard")

CHALLENGES = (
    Challenge(
        "waste-nothing",
        "Waste nothing",
        "A card never comes back. Give big cards to big sums, and small ones where only colour counts.",
        {"twist": "sunny"},
        (_MEDIUM,),
        (_WIN, _to_spare(31), _to_spare(34)),
    ),
    Challenge(
        "up-and-down",
        "Up and down",
        "An exact sum may be passed on the way. Leave it a small step off, which many cards can make.",
        {"twist": "frost"},
        (_MEDIUM,),
        (_WIN, _to_spare(16), _none_over(5)),
    ),
    Challenge(
        "read-the-flags",
        "Read the flags",
        "A bot's flag means that it can clear that paradox. Lay somewhere else, and flag what you can clear.",
        {},
        (_HARD,) * 2,
        (
            _WIN,
            _win("Win with each team-mate clearing three", lambda state: min(state.clears[1:]) >= 3),
            _to_spare(12),
        ),
    ),
    Challenge(
        "count-the-cards",
        "Count the cards",
        "Each number is in the deck three times. With no flags, leave a gap whose cards have not gone.",
        {"twist": "fog", "remove": "4"},
        (_HARD,) * 2,
        (_WIN, _to_spare(6), _none_over(6)),
    ),
    Challenge(
        "mixed-hand",
        "A mixed hand",
        "Turning up adds a paradox. Keep odd and even, plus and minus, so that a card always fits.",
        {"twist": "narrow"},
        (_HARD,) * 3,
        (_WIN, _NO_TURNING_UP, _to_spare(10)),
    ),
)
