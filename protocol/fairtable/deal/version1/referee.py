"""Protocol 1's checks, which let a false shuffle pass until its seed opens."""

from typing import Any

from fairtable import rules as r
from fairtable.deal import group, shared_deck
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Position, SharedDeck
from fairtable.deal.referee import expect, public_face, require
from fairtable.deal.version1 import blinds, layout
from fairtable.deal.version2.referee import Version2Referee
from fairtable.encoding import pack
from fairtable.reasons import because


class Version1Referee(Version2Referee):
    max_shuffle_bytes = p.MAX_PART_BYTES
    takes_parts_ahead = False
    _part_type = layout.Version1Part
    _layout = layout.Version1Position

    def freeze(self, position: Position[Any]) -> bytes:
        return pack(layout.narrow(position))

    def thaw(self, frozen: bytes) -> Position[Any]:
        return layout.widen(self._decode(frozen))

    def face_in_view(self, position: Position[Any], card: int) -> int | None:
        face, deck = public_face(position, card), position.shared
        is_open = deck is not None and deck.keys and card in deck.cards and not deck.cards[card].locks
        return blinds.spare_face(position) if face is None and is_open else face

    def _check_play(self, position: Position[Any], seat: int, play: r.Play) -> None:
        if layout.FALSE_FACE not in play.faces:
            super()._check_play(position, seat, play)

    def _key_bases(self, position: Position[Any], peer: int) -> list[bytes]:
        return [group.BASE]

    def _check_shuffle(self, position: Position[Any], need: n.NextShuffle, peer: int, part: p.Part) -> None:
        deck = layout.blinded(position)
        if isinstance(need, layout.Blinds):
            mark = blinds.mark(self.game, peer, expect(part, layout.Unblind).blind)
            require(mark == deck.blinds[peer], because("other blind opened"))
        else:
            ciphers = expect(part, layout.BlindShuffled).ciphers
            require(len(ciphers) == len(blinds.loose(deck)), because("cards swapped in shuffle"))

    def _face_of(self, deck: SharedDeck, point: bytes) -> int:
        face = shared_deck.face_of(deck, point)
        return layout.FALSE_FACE if face is None else face
