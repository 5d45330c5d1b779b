"""Protocol 2's checks."""

from typing import Any, ClassVar

from fairtable.deal.parts import MAX_PART_BYTES, Version2Part
from fairtable.deal.position import Position
from fairtable.deal.referee import Referee
from fairtable.deal.version2 import layout
from fairtable.encoding import pack


class Version2Referee(Referee):
    max_peer_part_bytes = MAX_PART_BYTES
    can_hide_bots = False
    says_who_chose = False
    _part_type: ClassVar[Any] = Version2Part
    _layout: ClassVar[Any] = layout.Version2Position

    def freeze(self, position: Position[Any]) -> bytes:
        return pack(layout.narrow(position))

    def thaw(self, frozen: bytes) -> Position[Any]:
        return layout.widen(self._decode(frozen))
