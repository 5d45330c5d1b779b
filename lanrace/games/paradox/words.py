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
    return (", ".join(parts) or "any card").capitalize() + "."


def needs_words(needs: Needs) -> str:
    """Such as `+7 or more in 2+ cards, with a red`."""
    amount, cards = "", needs.cards
    if needs.paradox.compare == "=":
        amount, cards = (f"exactly {needs.gap:+d}", cards) if needs.gap else ("exactly 0", max(2, cards))
    elif needs.short:
        amount = f"{needs.gap:+d} or {'more' if needs.gap > 0 else 'less'}"
    parts = []
    if amount:
        parts.append(f"{amount} in {cards}+ cards" if cards > max(1, len(needs.colours)) else amount)
    elif cards > len(needs.colours):
        parts.append(count(cards, "card"))
    if needs.colours:
        parts.append(("with " if parts else "") + _colours(needs.colours))
    elif needs.taken:
        parts.append("not " + " or ".join(COLOURS[colour] for colour in sorted(needs.taken)))
    return ", ".join(parts)


def _colours(colours: Sequence[int]) -> str:
    return "every colour" if len(colours) == len(COLOURS) else listed([f"a {COLOURS[c]}" for c in colours])
