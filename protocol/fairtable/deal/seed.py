"""One peer's secret for one game, and everything that derives from it, each under its own label."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from fairtable import rules as r
from fairtable.deal import group, own_deck, shared_deck, shuffle_proof
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import OwnDeck, Position, SharedDeck, Slot
from fairtable.deal.referee import public_face
from fairtable.encoding import digest
from fairtable.reasons import Reason, because
from fairtable.stream import Stream
from fairtable.terms import Terms

_STRIDE = 128
"""One link in this many is kept, so that the chain takes little memory."""


class Seed:
    def __init__(self, terms: Terms, peer: int, secret: bytes) -> None:
        self._terms = terms
        self._game = terms.dealing_id
        self._peer = peer
        self.secret = secret
        self._faces: dict[tuple[int, int, bytes], int] = {}
        self._points: dict[tuple[bytes, bytes], bytes] = {}
        self._stride: tuple[int, list[bytes]] = -1, []
        """The links that descend from one that is kept."""
        self._shuffled = lru_cache(maxsize=1)(shuffle_proof.shuffle)
        """A shuffle that was sent ahead is wanted again at its step."""

    def part(self, position: Position[Any], need: n.Need) -> p.Part:
        """This peer's part for a step that takes no decision."""
        match need:
            case n.Enrolments():
                return p.Enrol(p.seed_hash(self._game, self._peer, self.secret), self.link(0))
            case n.Seals():
                return p.Sealing(tuple(self._seal_decks(position)))
            case n.CutShares() | n.ChanceShares() | n.EarlyShares() | n.Reveals():
                return p.Share(self.link(position.share_index))
            case n.Keys():
                return p.Key(self._prove(position.shared_deck, self._key_bases(position)))
            case n.NextShuffle():
                return self._shuffle(position, need)
            case n.DecryptionShares():
                cards = shared_deck.locked_by(position, self._terms, position.shared_deck, self._peer)
                return p.Unlocking(self._prove(position.shared_deck, [card.cipher[0] for card in cards]))
            case n.Showings(ask=ask):
                handles = n.to_show(position, self._terms, ask.cards, self._peer)
                return p.Showing(self.openings(position, handles))
        raise ValueError(f"a {need.kind} step takes a decision")

    def choice(self, position: Position[Any], seat: int, move: r.Move) -> p.Choice:
        return p.Choice(
            move, self.openings(position, move.cards), self.choice_salt(position.prompt, seat, move)
        )

    def choice_salt(self, prompt: int, seat: int, move: r.Move) -> bytes:
        return self._derive("choice salt", prompt, seat, move)

    def sealed(self, position: Position[Any], need: n.Need, seat: int, move: r.Move) -> p.Commit | p.Grab:
        salt = self.choice_salt(position.prompt, seat, move)
        mark = p.choice_mark(self._game, position.prompt, seat, move, salt)
        return p.Grab(move.at_ms, mark) if isinstance(need, n.Bids) else p.Commit(mark)

    def bot_stream(self, position: Position[Any], seat: int) -> Stream:
        """The luck of a bot that this peer keeps."""
        return Stream(self._derive("hidden bot", position.prompt, seat, position.game))

    def forced_move(self, position: Position[Any], hand: Sequence[int]) -> r.Move | None:
        """A move that the protocol itself demands of this hand. Only protocol 1 has any."""
        return None

    def marks(self, number: int, faces: Sequence[int]) -> tuple[bytes, ...]:
        """Seals these faces in this order."""
        return tuple(
            p.card_mark(self._game, number, index, face, self._salt(self._game, number, index))
            for index, face in enumerate(faces)
        )

    def next_deck(self, position: Position[Any], seat: int, faces: tuple[int, ...]) -> p.NextDeck:
        """Seals a deck of these sorted faces before the game asks for it."""
        number = position.next_deck_number(seat)
        key = self._order_key(seat, number, position.seals.get(seat, 0))
        return p.NextDeck(seat, faces, self.marks(number, self._order(key, faces)))

    def openings(self, position: Position[Any], cards: Sequence[int]) -> tuple[p.Opening, ...]:
        return tuple([self._opening(position, card) for card in cards])

    def face(self, position: Position[Any], card: int) -> int | None:
        """None while the card is being dealt again, or if it is not this peer's to read."""
        if deck := position.deck_of(card):
            if not deck.slots[card].mark or deck.needs_cut:
                return public_face(position, card)
            if position.reader(self._terms, deck.seat) != self._peer:
                return None
            sealed = self.sealed_face(position, deck, deck.slots[card])
            return None if sealed is None else deck.face_under(sealed)
        point = self._shared_point(position, card)
        return None if point is None else shared_deck.face_of(position.shared_deck, point)

    def face_in_view(self, position: Position[Any], card: int) -> int | None:
        return self.face(position, card)

    def faces(self, position: Position[Any], cards: Sequence[int]) -> dict[int, int]:
        """Those of the cards that it can read."""
        return {card: face for card in cards if (face := self.face(position, card)) is not None}

    def sealed_face(self, position: Position[Any], deck: OwnDeck, slot: Slot) -> int | None:
        """Found by trying each face that the deck holds against the mark. None if the seal is false."""
        key = deck.number, slot.index, slot.mark
        if key not in self._faces:
            game = position.sealed_in.get(deck.number, self._game)
            salt = self._salt(game, deck.number, slot.index)
            for face in dict.fromkeys(deck.faces):
                if p.card_mark(game, deck.number, slot.index, face, salt) == slot.mark:
                    self._faces[key] = face
                    break
        return self._faces.get(key)

    def departure(self, position: Position[Any], need: n.Need, part: p.Part) -> Reason | None:
        """How a legal part differs from what this seed gives."""
        if isinstance(need, n.Keys) and part != self.part(position, need):
            return because("false key")
        return because("false deck") if self._has_other_order(position, need, part) else None

    def link(self, index: int) -> bytes:
        """Link 0 is the chain's public tip, and link k is the share for roll k."""
        kept = -(-index // _STRIDE)
        if self._stride[0] != kept:
            links = [self._kept_links[kept]]
            while len(links) < _STRIDE:
                links.append(p.descend(links[-1], 1))
            self._stride = kept, links
        return self._stride[1][kept * _STRIDE - index]

    @cached_property
    def _kept_links(self) -> list[bytes]:
        links = [self._derive("chain")]
        for _ in range(-(-self._terms.max_steps // _STRIDE)):
            links.append(p.descend(links[-1], _STRIDE))
        return links[::-1]

    def _derive(self, label: str, *values: object) -> bytes:
        return digest(label, self.secret, self._game, *values)

    def _seal_decks(self, position: Position[Any]) -> Iterator[tuple[bytes, ...]]:
        """A die is sealed like the top card of a deck of its sides."""
        seals = Counter(position.seals)
        for deck in own_deck.unsealed(position, self._terms, self._peer):
            key = self._order_key(deck.seat, deck.number, seals[deck.seat])
            yield self.marks(deck.number, self._order(key, deck.faces)[: len(deck.slots)])
            seals[deck.seat] += 1

    def _order_key(self, seat: int, number: int, seals_before: int) -> object:
        """A deck's number is no part of it, as a peer can raise that by branching."""
        return seat, seals_before

    def _order(self, key: object, faces: Sequence[int]) -> list[int]:
        return Stream(self._derive("deck order", key)).shuffled(faces)

    def _has_other_order(self, position: Position[Any], need: n.Need, part: p.Part) -> bool:
        """A peer that is alone can foresee the dice, so it could stack a deck if the order were its own."""
        if (deck := p.next_deck_in(part)) is not None:
            return deck != self.next_deck(position, deck.seat, deck.faces)
        return isinstance(need, n.Seals) and part != self.part(position, need)

    def _salt(self, game: bytes, number: int, index: int) -> bytes:
        return digest("card salt", self.secret, game, number, index)

    def _opening(self, position: Position[Any], card: int) -> p.Opening:
        if deck := position.deck_of(card):
            slot = deck.slots[card]
            if slot.face is not None:
                return None
            face = self.sealed_face(position, deck, slot)
            if face is None:
                raise r.Illegal(because("own card unreadable"))
            game = position.sealed_in.get(deck.number, self._game)
            return p.Salted(face, self._salt(game, deck.number, slot.index))
        locked = position.shared_deck.cards[card]
        return p.Unlocked(self._prove(position.shared_deck, locked.cipher[:1])) if locked.locks else None

    def _shared_point(self, position: Position[Any], handle: int) -> bytes | None:
        """What a shared card decrypts to, once no other peer's lock is on it."""
        deck = position.shared
        if deck is None or not deck.keys or handle not in deck.cards or handle in position.mixing:
            return None
        card = deck.cards[handle]
        if not card.locks:
            return card.cipher[1]
        if card.locks != [self._peer]:
            return None
        if card.cipher not in self._points:
            share = group.times(self._deck_key(deck), card.cipher[0])
            self._points[card.cipher] = group.subtract(card.cipher[1], share)
        return self._points[card.cipher]

    def _deck_key(self, deck: SharedDeck) -> bytes:
        return group.scalar("deck key", self.secret, self._game, deck.number)

    def _key_bases(self, position: Position[Any]) -> list[bytes]:
        return shared_deck.key_bases(position, position.shared_deck, self._peer)

    def _prove(self, deck: SharedDeck, bases: Sequence[bytes]) -> group.Proven:
        return group.prove(self._deck_key(deck), bases, p.proof_context(self._game, deck.number, self._peer))

    def _shuffle(self, position: Position[Any], need: n.NextShuffle) -> p.Part:
        deck = position.shared_deck
        context = p.proof_context(self._game, deck.number, self._peer)
        before = shared_deck.being_mixed(position, deck)
        return p.Shuffled(*self._shuffled(context, shared_deck.joint_key(deck), before, self.secret))
