"""What a seed gives in protocol 2, where a deck's order followed from its number and was never checked."""

from typing import Any

from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Position
from fairtable.deal.seed import Seed


class Version2Seed(Seed):
    def _order_key(self, seat: int, number: int, seals_before: int) -> object:
        return number

    def _has_other_order(self, position: Position[Any], need: n.Need, part: p.Part) -> bool:
        return False
