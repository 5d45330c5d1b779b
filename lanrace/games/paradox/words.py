"""Cards, paradoxes and their needs, in words."""

from collections.abc import Sequence

from lanrace.games.paradox.cards import COLOURS, Flux, Needs, Paradox
from lanrace.games.wording import count, listed

ZONES = ("Long Ago", "Yesterday", "Tomorrow")

_LETTERS = "ABCDEFGHJKLNPQRSUVWYZ"
"""Without those that look like digits, and those whose keys do something else."""
_SUMS = {
    "=": "exactly {}",
    ">": "more than {}",
    "<": "less than {}",
    ">=": "{} or more",
    "<=": "{} or less",
}


def letter(number: int) -> str:
    lap, place = divmod(number, len(_LETTERS))
    return _LETTERS[place] + (str(lap + 1) if lap else "")


def card_words(card: Flux) -> str:
    return f"{COLOURS[card.colour]} {card.value:+d}"


def kinds(paradox: Paradox) -> list[str]:
    return [kind for kind in (paradox.parity, paradox.sign) if kind]


def paradox_words(paradox: Paradox) -> str:
    return ", ".join(asks(paradox)) + "."


def asks(paradox: Paradox) -> tuple[str, ...]:
    """The phrases of a sentence that says all that a paradox asks for."""
    parts = []
    if paradox.compare:
        parts.append("sum " + _SUMS[paradox.compare].format(paradox.target))
    if paradox.least > 1:
        parts.append(f"at least {paradox.least} cards")
    if kinds(paradox):
        parts.append("all " + listed(kinds(paradox)))
    if paradox.colours:
        parts.append(("with " if parts else "") + _colours(paradox.colours))
    if paradox.different:
        parts.append("no colour twice")
    first, *others = parts or ["any card"]
    return (first.capitalize(), *others)


def needs_words(needs: Needs) -> str:
    """Such as `+7 or more in at least 2 cards, with a red`."""
    amount, cards = "", needs.cards
    if needs.paradox.compare == "=":
        amount, cards = (f"exactly {needs.gap:+d}", cards) if needs.gap else ("exactly 0", max(2, cards))
    elif needs.short:
        amount = f"{needs.gap:+d} or {'more' if needs.gap > 0 else 'less'}"
    parts = []
    if amount:
        several = cards > max(1, len(needs.colours))
        parts.append(f"{amount} in at least {cards} cards" if several else amount)
    elif cards > len(needs.colours):
        parts.append(count(cards, "card"))
    if needs.colours:
        parts.append(("with " if parts else "") + _colours(needs.colours))
    elif needs.taken:
        barred = " or ".join(COLOURS[colour] for colour in sorted(needs.taken))
        parts.append(f"not {barred}" if needs.paradox.different else f"not {barred} next")
    return ", ".join(parts)


def _colours(colours: Sequence[int]) -> str:
    return "every colour" if len(colours) == len(COLOURS) else listed([f"a {COLOURS[c]}" for c in colours])
