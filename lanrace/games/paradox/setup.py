"""The options, and the way from them to a game that is ready to play."""

from collections.abc import Mapping, Sequence
from functools import partial

from fairtable.encoding import Malformed, pack
from fairtable.terms import Seat
from lanrace.games.contract import BadSetup, Choice, Kit, Option, Settings
from lanrace.games.paradox.bots import RulesWithBots, bot
from lanrace.games.paradox.cards import TwistName
from lanrace.games.paradox.data import MAX_SEATS, Data, read_data
from lanrace.games.paradox.expedition import REMOVED, TO_SUIT_THE_TEAM
from lanrace.games.paradox.presenter import ParadoxPresenter
from lanrace.games.paradox.rules import ParadoxRules
from lanrace.games.paradox.state import State
from lanrace.games.paradox.story import story
from lanrace.games.paradox.telling import ending
from lanrace.games.paradox.twists import TWISTS
from lanrace.words import _, _p

MIN_SEATS = 2

REMOVE = Option(
    "remove",
    _("Cards removed"),
    _("How many flux cards are put away unseen, to make the game harder."),
    default="0",
    choices=(
        Choice("0", _p("cards removed", "None"), _("The standard game, with all 54 flux cards.")),
        Choice("2", _("Two"), _("Tricky: little room for waste.")),
        Choice("4", _("Four"), _("Tough: every flag counts.")),
        Choice("6", _("Six"), _("Fiendish: you will need luck as well.")),
    ),
)
TWIST = Option(
    "twist",
    _("Twist"),
    _("One change to the rules or the cards, from the expedition."),
    default="none",
    choices=tuple(Choice(name, twist.label, twist.rule) for name, twist in TWISTS.items()),
)
HINTS = Option(
    "hints",
    _("Hints"),
    _("Help for a young player, worked out from their own cards and the table."),
    default="none",
    choices=(
        Choice("none", _p("hints", "None")),
        Choice("stars", _("Stars"), _("Cards that clear a paradox get a star. Flags go up by themselves.")),
        Choice(
            "full",
            _("Every step"),
            _("The best card gets a star and aims itself. Flags go up by themselves."),
        ),
    ),
    kind="seats",
)


def prepare(settings: Settings, seats: Sequence[Seat]) -> bytes:
    _check_seats(seats)
    name, twist = list(TWISTS.items())[_chosen(TWIST, settings.values.get(TWIST.name, ""))]
    remove = _removed(settings.values.get(REMOVE.name, REMOVE.default), name, len(seats))
    hints = [_chosen(HINTS, text) for text in settings.values.get(HINTS.name, "").split(",")]
    return pack(Data(twist.flux, twist.paradoxes, remove, name, tuple(hints[: len(seats)])))


def load(data: bytes, seats: Sequence[Seat], *, gives_up: bool = True) -> Kit[State]:
    _check_seats(seats)
    try:
        rules = RulesWithBots(read_data(data), len(seats), gives_up=gives_up)
    except Malformed as error:
        raise BadSetup(
            _("These are not the cards of a game of paradox: {fault}.", fault=str(error))
        ) from None
    to_deal = len(rules.data.flux) - rules.data.remove
    if to_deal < len(seats) * rules.data.hand_cards or rules.spares(rules.start()) < 0:
        raise BadSetup(_("These are not the cards of a game of paradox: there are too few to set it up."))
    return Kit(
        rules,
        ParadoxPresenter(rules),
        bot=rules.hidden_bot,
        safe_move=lambda view, stream: bot(rules, view, "easy", stream),
        measures=partial(_measures, rules),
        story=partial(story, rules),
        ending=partial(ending, rules.data),
    )


def _removed(value: str, twist: TwistName, seats: int) -> int:
    if value == TO_SUIT_THE_TEAM and twist in REMOVED:
        return REMOVED[twist][seats - MIN_SEATS]
    if value not in [choice.value for choice in REMOVE.choices]:
        raise BadSetup(_("Paradox can remove 0, 2, 4 or 6 cards, not {value}.", value=repr(value)))
    return int(value)


def _chosen(option: Option, text: str) -> int:
    """Its place among the choices."""
    value = text.strip().lower() or option.default
    values = [choice.value for choice in option.choices]
    if value not in values:
        raise BadSetup(
            _(
                "--{option} cannot be {value}. Choose from {choices}.",
                option=option.name,
                value=repr(text[:20]),
                choices=", ".join(values),
            )
        )
    return values.index(value)


def _check_seats(seats: Sequence[Seat]) -> None:
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise BadSetup(
            _(
                "Paradox takes {least} to {most} seats, not {count}. Bots can fill them.",
                least=MIN_SEATS,
                most=MAX_SEATS,
                count=len(seats),
            )
        )
    if any(seat.kind not in ("human", "bot") for seat in seats):
        raise BadSetup(_("Only people and bots can play paradox."))


def _measures(rules: ParadoxRules, state: State) -> Mapping[str, int]:
    return {"cards_left": state.cards_left, "extra_paradoxes": len(state.slots) - len(rules.start().slots)}
