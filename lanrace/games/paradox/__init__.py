"""Paradox: a silent co-operative game of clearing paradoxes with one shared deck of flux cards."""

from collections.abc import Mapping, Sequence
from functools import partial

from fairtable.encoding import Malformed, pack, unpack
from fairtable.terms import MAX_SEATS, Seat
from lanrace.games.contract import BadSetup, Choice, Game, Kit, Option, Settings
from lanrace.games.paradox.bots import bot
from lanrace.games.paradox.decks import FLUX, PARADOXES
from lanrace.games.paradox.expedition import EXPEDITION
from lanrace.games.paradox.presenter import ParadoxPresenter
from lanrace.games.paradox.rules import Data, ParadoxRules
from lanrace.games.paradox.state import ROADS, State
from lanrace.games.paradox.story import story

_MIN_SEATS = 2
_REMOVE = Option(
    "remove",
    "Cards removed",
    "How many flux cards are put away unseen, to make the game harder.",
    default="0",
    choices=(
        Choice("0", "None", "The standard game, with all 54 flux cards."),
        Choice("2", "Two", "Tricky: little room for waste."),
        Choice("4", "Four", "Tough: every flag counts."),
        Choice("6", "Six", "Fiendish: you will need luck as well."),
    ),
)


def _prepare(settings: Settings, seats: Sequence[Seat]) -> bytes:
    _check_seats(seats)
    remove = settings.values.get(_REMOVE.name, _REMOVE.default)
    if remove not in [choice.value for choice in _REMOVE.choices]:
        raise BadSetup(f"Paradox can remove 0, 2, 4 or 6 cards, not {remove!r}.")
    return pack(Data(FLUX, PARADOXES, int(remove)))


def _load(data: bytes, seats: Sequence[Seat]) -> Kit[State]:
    _check_seats(seats)
    try:
        rules = ParadoxRules(unpack(data, Data), len(seats))
    except Malformed as error:
        raise BadSetup(f"These are not the cards of a game of paradox: {error}.") from None
    return Kit(
        rules,
        ParadoxPresenter(rules),
        bot=partial(bot, rules),
        safe_move=lambda view, stream: bot(rules, view, "easy", stream),
        measures=_measures,
        story=partial(story, rules),
    )


def _check_seats(seats: Sequence[Seat]) -> None:
    if not _MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise BadSetup(
            f"Paradox takes {_MIN_SEATS} to {MAX_SEATS} seats, not {len(seats)}. Bots can fill them."
        )
    if any(seat.kind not in ("human", "bot") for seat in seats):
        raise BadSetup("Only people and bots can play paradox.")


def _measures(state: State) -> Mapping[str, int]:
    return {"cards_left": state.cards_left, "extra_paradoxes": len(state.slots) - ROADS}


GAME = Game(
    name="paradox",
    title="Paradox",
    blurb="Mend time together, without a word, before the cards run out.",
    rules_version=1,
    prepare=_prepare,
    load=_load,
    options=(_REMOVE,),
    min_seats=_MIN_SEATS,
    chat=False,
    cups=(EXPEDITION,),
    brief=(
        "You win or lose together: clear every paradox before the cards run out.",
        "On your turn, lay one card on a paradox. It clears once it has the sum and cards that it asks for.",
        'Nobody may talk. A flag on a paradox says "I can help", and that is all.',
    ),
)
