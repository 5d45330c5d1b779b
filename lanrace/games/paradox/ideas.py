"""What each part of a paradox's picture means, taught when a team first meets it."""

from collections.abc import Iterator

from lanrace.games.paradox.cards import Paradox
from lanrace.games.paradox.seen import Seen
from lanrace.words import Text, _

_SUMS = {
    "=": _("= means that the cards must add up to exactly that number."),
    ">": _("> means that the cards must add up to more than that number."),
    "<": _("< means that the cards must add up to less than that number."),
    ">=": _("≥ means that the cards must add up to that number or more."),
    "<=": _("≤ means that the cards must add up to that number or less."),
}
_KINDS = {
    "even": _("2 4 6 means even cards only."),
    "odd": _("1 3 5 means odd cards only."),
    "positive": _("+ + + means plus cards only."),
    "negative": _("− − − means minus cards only."),
}


def new_idea(seen: Seen) -> Text:
    """One that no cleared paradox had: of the paradox aimed at, or else a different one each turn."""
    paradoxes = seen.rules.data.paradoxes
    known = {idea for slot in seen.state.slots if slot.cleared for idea in _ideas(paradoxes[slot.paradox])}
    slots = [seen.aim] if seen.aim else seen.open
    met = dict.fromkeys(idea for slot in slots for idea in _ideas(paradoxes[slot.paradox]))
    new = [idea for idea in met if idea not in known]
    return new[sum(seen.state.lays) % len(new)] if new else ""


def _ideas(paradox: Paradox) -> Iterator[Text]:
    if paradox.compare:
        yield _SUMS[paradox.compare]
    if paradox.least > 1:
        yield _("Each dashed space needs a card.")
    if paradox.colours:
        yield _("A space with a shape needs a card of that colour.")
    if paradox.different:
        yield _("Shapes with ≠ between them mean no colour twice.")
    yield from (_KINDS[kind] for kind in (paradox.parity, paradox.sign) if kind)
