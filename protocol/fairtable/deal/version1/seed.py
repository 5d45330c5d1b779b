"""What a seed gives in protocol 1: blinded shuffles, which the audit makes again."""

from collections.abc import Sequence
from typing import Any

from fairtable import rules as r
from fairtable.deal import group
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Position
from fairtable.deal.version1 import blinds, layout
from fairtable.deal.version2.seed import Version2Seed
from fairtable.reasons import Reason, because
from fairtable.stream import Stream

_DEPARTURES = {"seal": because("false deck"), "shuffle": because("false shuffle")}


class Version1Seed(Version2Seed):
    def face_in_view(self, position: Position[Any], card: int) -> int | None:
        return blinds.spare_face(position) if self._is_false(position, card) else self.face(position, card)

    def forced_move(self, position: Position[Any], hand: Sequence[int]) -> r.Move | None:
        """Show a card that the shared deck cannot hold, so that the game is void and seeds open."""
        return next((r.Move((), (card,)) for card in hand if self._is_false(position, card)), None)

    def departure(self, position: Position[Any], need: n.Need, part: p.Part) -> Reason | None:
        if need.kind in _DEPARTURES and part != self.part(position, need):
            return _DEPARTURES[need.kind]
        return super().departure(position, need, part)

    def _is_false(self, position: Position[Any], card: int) -> bool:
        return self._shared_point(position, card) is not None and self.face(position, card) is None

    def _shared_point(self, position: Position[Any], handle: int) -> bytes | None:
        if position.shared is None or layout.blinded(position).needs_cut:
            return None
        return super()._shared_point(position, handle)

    def _key_bases(self, position: Position[Any]) -> list[bytes]:
        return [group.BASE]

    def _shuffle(self, position: Position[Any], need: n.NextShuffle) -> p.Part:
        """The number of keys tells one round of shuffles from the next."""
        deck = layout.blinded(position)
        blind = self._derive("blind", deck.number, len(deck.keys))
        if isinstance(need, layout.Blinds):
            return layout.Unblind(blind)
        return layout.BlindShuffled(self._mixed(deck, blind), blinds.mark(self._game, self._peer, blind))

    def _mixed(self, deck: layout.BlindedDeck, blind: bytes) -> tuple[group.Cipher, ...]:
        key = self._derive("shuffle", deck.number, len(deck.keys))
        cards = Stream(key).shuffled(blinds.loose(deck))
        if not cards:
            return ()
        ciphers = [blinds.scale(card.cipher, blinds.factor(blind)) for card in cards]
        if self._peer not in cards[0].locks:
            secret = self._deck_key(deck)
            ciphers = [(first, group.add(second, group.times(secret, first))) for first, second in ciphers]
        joint = group.joint_key(*[deck.keys[peer] for peer in sorted({*cards[0].locks, self._peer})])
        return tuple(
            group.reencrypt(cipher, joint, group.scalar("mask", key, index))
            for index, cipher in enumerate(ciphers)
        )
