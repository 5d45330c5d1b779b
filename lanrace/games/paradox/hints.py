"""The handicap. Like a bot, it reads one seat's own hand, the table and the flags, and nothing else."""

from fairtable.rules import View
from fairtable.stream import Stream
from lanrace.games.paradox import bots
from lanrace.games.paradox.data import ADVICE, NO_HINTS
from lanrace.games.paradox.rules import ParadoxRules
from lanrace.games.paradox.state import State


def stars(rules: ParadoxRules, view: View[State]) -> dict[int, int]:
    """On a seat's turn, the handles of its starred cards, each with the paradox that it should go on."""
    level = rules.data.hints_of(view.seat)
    if level == NO_HINTS or not (lays := bots.options(rules, view)):
        return {}
    if level == ADVICE:
        move = bots.bot(rules, view, "hard", Stream(b""))
        return {move.cards[0]: move.action[1]}
    return {lay.handle: lay.paradox for lay in reversed(lays) if lay.clears}


def best_place(rules: ParadoxRules, view: View[State], handle: int) -> int | None:
    """The paradox that a card would help most, if it fits any."""
    lays = [lay for lay in bots.options(rules, view) if lay.handle == handle]
    return max(lays, key=lambda lay: lay.gain).paradox if lays else None
