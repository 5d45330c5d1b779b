"""Protocol 1's dealer: a beacon for each chance, blinded shuffles, and the bot's hand for a returner."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fairtable import rules as r
from fairtable.deal import absence, own_deck, shared_deck
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.dealer import Parts, by_peer
from fairtable.deal.position import Member, OwnDeck, Position, Race
from fairtable.deal.referee import public_face
from fairtable.deal.version1 import blinds, layout
from fairtable.deal.version2.dealer import Version2Dealer, Version2Rolls
from fairtable.stream import Stream
from fairtable.terms import Terms


class _Void(Exception):
    """A card showed that the shared deck cannot hold. Opened seeds will say who put it there."""


def begin_branch(position: Position[Any], terms: Terms) -> None:
    position.members = [Member() for _ in terms.peers]
    position.step, position.stand_ins, position.sealed = 0, [], {}
    if position.race is not None:
        position.race = Race(position.race.number, position.race.settled_ms)
    for seat in range(len(terms.seats)):
        own_deck.deal_again(position, terms, seat)
    blinds.deal_again(position)


class Version1Rolls(Version2Rolls):
    def may_draw(self, ask: r.Chance) -> bool:
        return False

    def draw(self, ask: r.Chance) -> Stream:
        return Stream(self._position.beacon)


class Version1Dealer(Version2Dealer):
    _rolls_type = Version1Rolls

    def _finish(self, change: Callable[[], None]) -> None:
        try:
            super()._finish(change)
        except _Void:
            self.position.void = True
            self.position.step += 1

    def _mix(self, parts: Parts) -> None:
        deck = layout.blinded(self.position)
        if keys := by_peer(parts, p.Key):
            blinds.add_keys(deck, {peer: part.key.points[0] for peer, part in keys.items()})
        for shuffled in by_peer(parts, layout.BlindShuffled).values():
            blinds.shuffle(deck, shuffled.ciphers, shuffled.blind_mark)
        if opened := by_peer(parts, layout.Unblind):
            blinds.unblind(deck, [part.blind for part in opened.values()])

    def _unlock(self, parts: Mapping[int, p.Unlocking]) -> None:
        deck = self.position.shared_deck
        for peer, part in parts.items():
            cards = shared_deck.locked_by(self.position, self._terms, deck, peer)
            for card, share in zip(cards, part.shares.points, strict=True):
                shared_deck.unlock(card, peer, share)
                if not card.locks and shared_deck.face_of(deck, card.cipher[1]) is None:
                    raise _Void

    def _leave(self, peer: int) -> None:
        position = self.position
        for seat in self._terms.seats_of(peer):
            if seat not in position.stand_ins:
                self._stand_in(seat)
        if position.shared is not None:
            blinds.deal_again(position)
            absence.ask_again(position)

    def _stand_in(self, seat: int) -> None:
        owed = absence.drop_openings(self.position, self._rules, seat)
        self.position.stand_ins.append(seat)
        own_deck.deal_again(self.position, self._terms, seat)
        if owed:
            self._record(lambda state: self._rules.forfeit(state, seat))

    def _hand_back(self) -> bool:
        position = self.position
        seats = absence.waiting_seats(position, self._terms)
        if not seats or not self._rules.at_rest(position.game):
            return False
        for seat in seats:
            absence.take_seat(position, seat)
            _seal_all_but(position, seat, self._rules.hand(position.game, seat))
        return True

    def _cut(self, stream: Stream) -> None:
        super()._cut(stream)
        if self.position.shared is not None and (deck := layout.blinded(self.position)).needs_cut:
            blinds.cut(deck, stream)

    def _upkeep(self) -> n.Upkeep | None:
        at = self.position, self._terms
        return n.for_own_decks(*at) or self._for_shuffles() or n.for_dealing(*at)

    def _for_shuffles(self) -> n.Upkeep | None:
        if self.position.shared is None:
            return None
        deck, present = layout.blinded(self.position), self.position.present
        if deck.shufflers:
            return n.NextShuffle(n.from_peers(deck.shufflers[:1]))
        if deck.blinds:
            return layout.Blinds(n.from_peers(sorted(deck.blinds)))
        if keyless := [peer for peer in present if peer not in deck.keys]:
            return n.Keys(n.from_peers(keyless))
        return n.CutShares(n.from_peers(present)) if deck.needs_cut else None

    def _serve(self, ask: r.Ask) -> n.Need | None:
        need = super()._serve(ask)
        if isinstance(need, n.Reveals):
            seats = tuple([(peer, seat) for peer, seat in need.owed if seat != p.NO_SEAT])
            return n.Reveals(seats, need.bots, need.ask, draws_beacon=False)
        return need

    def _new_shared_deck(self, faces: Sequence[int]) -> tuple[int, ...]:
        handles = super()._new_shared_deck(faces)
        blinds.start_over(self.position, needs_cut=False)
        return handles

    def _read(self, card: int) -> int:
        face = public_face(self.position, card)
        return layout.FALSE_FACE if face is None else face

    def _take_shared(self, card: int, face: int) -> None:
        if self.position.shared is None or face not in self.position.shared.faces:
            raise _Void
        super()._take_shared(card, face)


def _seal_all_but(position: Position[Any], seat: int, hand: Sequence[int]) -> None:
    """A returning player keeps the bot's hand, and seals the rest again."""
    for deck in [deck for deck in position.decks if deck.seat == seat]:
        pile = {card: slot for card, slot in deck.slots.items() if card not in hand}
        faces = [slot.face for slot in pile.values() if slot.face is not None]
        if not faces:
            continue
        for card, face in zip(pile, faces, strict=True):
            own_deck.remove(position, deck, card, face)
        fresh = OwnDeck(position.number_deck(), seat, sorted(faces), pile)
        own_deck.lay_out(fresh, hidden=True)
        position.decks.append(fresh)
