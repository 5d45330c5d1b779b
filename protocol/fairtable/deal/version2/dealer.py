"""Protocol 2's dealer: shares are numbered by step, and all seats draw from the same dice."""

from collections.abc import Mapping

from fairtable import rules as r
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.dealer import Dealer
from fairtable.deal.dice import MAX_DRAWS, Rolls
from fairtable.deal.position import Dice


class Version2Rolls(Rolls):
    def arrange(self, need: n.Need | None) -> n.Need | None:
        return need

    def finish(self, links: Mapping[int, bytes]) -> None:
        position = self._position
        self.take_shares(links)
        position.beacon = p.beacon(self._referee.game, position.step, [links[peer] for peer in sorted(links)])

    def cast(self) -> None:
        self._position.dice = Dice(self._position.beacon)

    def may_draw(self, ask: r.Chance) -> bool:
        dice = self._position.dice
        if dice is None or dice.draws >= MAX_DRAWS:
            return False
        owner = None if ask.seat is None else self._position.owner(self._terms, ask.seat)
        return not dice.choosers if owner is None else owner not in dice.choosers

    def _dice_for(self, ask: r.Chance) -> Dice | None:
        return self._position.dice


class Version2Dealer(Dealer):
    _rolls_type = Version2Rolls
