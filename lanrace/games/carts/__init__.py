"""The cart race. `rules` and `turn` hold the rules, `box` the cards, and `board` what screens draw."""

from lanrace.games.carts.game import GAME

__all__ = ["GAME"]
