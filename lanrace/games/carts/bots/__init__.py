"""Bots decide from their own seat's view, in whole numbers, so every machine gets the same move."""

from fairtable.rules import Move, View
from fairtable.stream import Stream
from lanrace.games.carts.bots import drafting
from lanrace.games.carts.bots.aimless import RANDOM_MOVES
from lanrace.games.carts.bots.easy import Easy
from lanrace.games.carts.bots.hard import Hard
from lanrace.games.carts.bots.medium import Medium
from lanrace.games.carts.bots.safe import safe_move
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Race


class Bots:
    def __init__(self, rules: CartRules) -> None:
        self._rules = rules

    def move(self, view: View[Race], level: str, stream: Stream) -> Move:
        road = self._rules.road(view.state)
        if level == "random":
            return RANDOM_MOVES[view.state.phase](road, view, stream)
        if view.state.phase == "pick":
            return Move((drafting.pick(road, view.state.market, level, stream),))
        if level == "hard":
            return Hard(self._rules, view, stream).move()
        return (Easy if level == "easy" else Medium)(road, view).move()

    def safe_move(self, view: View[Race], stream: Stream) -> Move:
        if view.state.phase == "pick":
            return self.move(view, "medium", stream)
        return safe_move(self._rules.road(view.state), view)
