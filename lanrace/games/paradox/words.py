"""Cards, paradoxes and their needs, in words."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from lanrace.games.paradox.board import FIGURE
from lanrace.games.paradox.cards import COLOURS, Bar, Flux, Needs, Paradox
from lanrace.words import Text, _, _n, _p, either, from_data, joined, listed

ZONES = (_("Long Ago"), _("Yesterday"), _("Tomorrow"))
COLOUR_NAMES = (_p("a flux card", "red"), _p("a flux card", "blue"), _p("a flux card", "yellow"))

_LETTERS = "ABCDEFGHJKLNPQRSUVWYZ"
"""Without those that look like digits, and those whose keys do something else."""
_ONE_CARD = (_p("one flux card", "a red"), _p("one flux card", "a blue"), _p("one flux card", "a yellow"))
_ALL_OF_A_KIND = {
    ("even",): _("all even"),
    ("odd",): _("all odd"),
    ("positive",): _("all positive"),
    ("negative",): _("all negative"),
    ("even", "positive"): _("all even and positive"),
    ("even", "negative"): _("all even and negative"),
    ("odd", "positive"): _("all odd and positive"),
    ("odd", "negative"): _("all odd and negative"),
}


class Ask(NamedTuple):
    """One of the things that a paradox asks for."""

    words: Text
    colour: str = ""
    """The key of the colour that it calls for, if any."""


def letter(number: int) -> str:
    lap, place = divmod(number, len(_LETTERS))
    return _LETTERS[place] + (str(lap + 1) if lap else "")


@cache
def card_words(card: Flux) -> Text:
    return _p(
        "a flux card", "{colour} {value}", colour=COLOUR_NAMES[card.colour], value=format(card.value, "+d")
    )


@lru_cache(maxsize=256)
def named(number: int, title: str) -> Text:
    """A paradox by its letter's number and its title's key."""
    return _("{letter} ({title})", letter=letter(number), title=from_data(title))


def kinds(paradox: Paradox) -> tuple[str, ...]:
    return tuple(kind for kind in (paradox.parity, paradox.sign) if kind)


@lru_cache(maxsize=256)
def paradox_words(paradox: Paradox) -> Text:
    return joined(", ", (ask.words for ask in asks(paradox)))


def paradox_sentence(name: Text, paradox: Paradox) -> Text:
    return _("{paradox}: {asks}.", paradox=name, asks=paradox_words(paradox))


@lru_cache(maxsize=256)
def asks(paradox: Paradox) -> tuple[Ask, ...]:
    parts = []
    if paradox.compare:
        parts.append(Ask(_sum(paradox.compare, paradox.target)))
    if paradox.least > 1:
        parts.append(Ask(_n("at least {count} card", "at least {count} cards", paradox.least)))
    if kinds(paradox):
        parts.append(Ask(_ALL_OF_A_KIND[kinds(paradox)]))
    if len(paradox.colours) == len(COLOURS):
        parts.append(Ask(_("every colour")))
    else:
        parts += (Ask(_ONE_CARD[colour], COLOURS[colour]) for colour in paradox.colours)
    if paradox.different:
        parts.append(Ask(_("no colour twice")))
    return tuple(parts) or (Ask(_("any card")),)


@cache
def sum_around_figure(compare: str) -> Text:
    return _sum(compare, FIGURE) if compare else ""


def _sum(compare: str, target: int | str) -> Text:
    return {
        "=": _("sum exactly {target}", target=target),
        ">": _("sum more than {target}", target=target),
        "<": _("sum less than {target}", target=target),
        ">=": _("sum {target} or more", target=target),
        "<=": _("sum {target} or less", target=target),
    }[compare]


@lru_cache(maxsize=1024)
def needs_words(needs: Needs) -> Text:
    """Such as `+7 or more in at least 2 cards, with a red`."""
    amount = _amount(needs)
    if needs.colours:
        colours = _colours(needs.colours)
        return _("{amount}, with {colours}", amount=amount, colours=colours) if amount else colours
    if not needs.taken:
        return amount
    barred = either(COLOUR_NAMES[colour] for colour in sorted(needs.taken))
    if needs.paradox.different:
        return joined(", ", (amount, _("not {colours}", colours=barred)))
    return joined(", ", (amount, _("not {colours} next", colours=barred)))


def _amount(needs: Needs) -> Text:
    """The sum and the number of cards that are still to come, but for cards that its colours imply."""
    cards, gap = needs.cards, f"{needs.gap:+d}" if needs.gap else "0"
    if needs.paradox.compare == "=":
        amount, cards = _("exactly {gap}", gap=gap), cards if needs.gap else max(2, cards)
    elif needs.short:
        amount = _("{gap} or more", gap=gap) if needs.gap > 0 else _("{gap} or less", gap=gap)
    else:
        return _n("{count} card", "{count} cards", cards) if cards > len(needs.colours) else ""
    if cards <= max(1, len(needs.colours)):
        return amount
    return _n("{amount} in at least {count} card", "{amount} in at least {count} cards", cards, amount=amount)


def _colours(colours: Sequence[int]) -> Text:
    return _("every colour") if len(colours) == len(COLOURS) else listed(_ONE_CARD[c] for c in colours)


def bar_label(bar: Bar, card: Flux) -> Text:
    """Why a paradox will not take a card, for the paradox's own panel."""
    match bar:
        case "even":
            return _("takes only even cards")
        case "odd":
            return _("takes only odd cards")
        case "positive":
            return _("takes only positive cards")
        case "negative":
            return _("takes only negative cards")
        case "colour twice":
            return _("has {card} already", card=_ONE_CARD[card.colour])
        case "colour on top":
            return _("has {card} on top", card=_ONE_CARD[card.colour])
        case "resting":
            return _("rests for this turn")


def bar_sentence(bar: Bar, card: Flux, paradox: Text) -> Text:
    match bar:
        case "even":
            return _("{paradox} takes only even cards.", paradox=paradox)
        case "odd":
            return _("{paradox} takes only odd cards.", paradox=paradox)
        case "positive":
            return _("{paradox} takes only positive cards.", paradox=paradox)
        case "negative":
            return _("{paradox} takes only negative cards.", paradox=paradox)
        case "colour twice":
            return _("{paradox} has {card} already.", paradox=paradox, card=_ONE_CARD[card.colour])
        case "colour on top":
            return _("{paradox} has {card} on top.", paradox=paradox, card=_ONE_CARD[card.colour])
        case "resting":
            return _("{paradox} rests for this turn.", paradox=paradox)
