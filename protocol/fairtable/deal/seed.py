"""One peer's secret for one game, and everything that derives from it, each under its own label."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, cast

from fairtable import rules as r
from fairtable.deal import group, own_deck, shared_deck
from fairtable.deal import parts as p
from fairtable.deal.dealer import public_face
from fairtable.deal.need import Need, to_show
from fairtable.deal.position import OwnDeck, Position, SharedDeck
from fairtable.encoding import digest
from fairtable.stream import Stream
from fairtable.terms import Terms

_STRIDE = 128
"""One link in this many is kept, so that the chain takes little memory."""


class Seed:
    def __init__(self, terms: Terms, peer: int, secret: bytes) -> None:
        self._terms = terms
        self._game = terms.id
        self._peer = peer
        self.secret = secret
        self._orders: dict[int, list[int]] = {}
        self._points: dict[tuple[bytes, bytes], bytes] = {}

    def part(self, position: Position[Any], need: Need) -> p.Part:
        """This peer's part for a step that takes no decision."""
        shared = cast(SharedDeck, position.shared)
        match need.kind:
            case "enrol":
                return p.Enrol(p.seed_hash(self._game, self._peer, self.secret), self.link(0))
            case "seal":
                decks = own_deck.unsealed(position, self._terms, self._peer)
                return p.Sealing(tuple(self._marks(deck) for deck in decks))
            case "cut" | "chance":
                return p.Share(self.link(position.step + 1))
            case "key":
                return p.Key(self._prove(shared, [group.BASE]))
            case "shuffle":
                return p.Shuffled(
                    self._shuffle(shared), p.blind_mark(self._game, self._peer, self._blind(shared))
                )
            case "unblind":
                return p.Unblind(self._blind(shared))
            case "unlock":
                cards = shared_deck.locked_by(position, self._terms, shared, self._peer)
                return p.Unlocking(self._prove(shared, [card.cipher[0] for card in cards]))
            case "show":
                handles = to_show(position, self._terms, cast(r.Open, need.ask), self._peer)
                return p.Showing(self.openings(position, handles))
        raise ValueError(f"a {need.kind} step takes a decision")

    def choice(self, position: Position[Any], seat: int, move: r.Move) -> p.Choice:
        return p.Choice(
            move, self.openings(position, move.cards), self.choice_salt(position.prompt, seat, move)
        )

    def choice_salt(self, prompt: int, seat: int, move: r.Move) -> bytes:
        return self._derive("choice salt", prompt, seat, move)

    def openings(self, position: Position[Any], cards: Sequence[int]) -> tuple[p.Opening, ...]:
        return tuple([self._opening(position, card) for card in cards])

    def face(self, position: Position[Any], card: int) -> int | None:
        """None while the card is being dealt again, or if it is not this peer's to read."""
        if deck := position.deck_of(card):
            if deck.slots[card].face is not None or deck.needs_seal or deck.needs_cut:
                return public_face(position, card)
            mine = self._terms.seats[deck.seat].peer == self._peer
            return self._order(deck)[deck.slots[card].index] if mine else None
        point = self.shared_point(position, card)
        return None if point is None else shared_deck.face_of(cast(SharedDeck, position.shared), point)

    def shared_point(self, position: Position[Any], handle: int) -> bytes | None:
        """What a shared card decrypts to, once no other peer's lock is on it."""
        deck = position.shared
        if deck is None or not deck.keys or deck.needs_cut or handle not in deck.cards:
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

    def link(self, index: int) -> bytes:
        """Link 0 is the chain's public tip, and link k + 1 is the share for step k."""
        kept = -(-index // _STRIDE)
        return p.descend(self._kept_links[kept], kept * _STRIDE - index)

    @cached_property
    def _kept_links(self) -> list[bytes]:
        links = [self._derive("chain")]
        for _ in range(-(-self._terms.max_steps // _STRIDE)):
            links.append(p.descend(links[-1], _STRIDE))
        return links[::-1]

    def _derive(self, label: str, *values: object) -> bytes:
        return digest(label, self.secret, self._game, *values)

    def _order(self, deck: OwnDeck) -> list[int]:
        return self._orders[deck.number]

    def note_decks(self, position: Position[Any]) -> None:
        """Call this on every position: a deck's order derives from its faces as they were at its seal."""
        for deck in own_deck.unsealed(position, self._terms, self._peer):
            self._orders[deck.number] = Stream(self._derive("deck order", deck.number)).shuffled(deck.faces)

    def _marks(self, deck: OwnDeck) -> tuple[bytes, ...]:
        return tuple(
            p.card_mark(self._game, deck.number, index, face, self._derive("card salt", deck.number, index))
            for index, face in enumerate(self._order(deck))
        )

    def _opening(self, position: Position[Any], card: int) -> p.Opening:
        if deck := position.deck_of(card):
            slot = deck.slots[card]
            if slot.face is not None:
                return None
            return p.Salted(self._order(deck)[slot.index], self._derive("card salt", deck.number, slot.index))
        shared = cast(SharedDeck, position.shared)
        locked = shared.cards[card]
        return p.Unlocked(self._prove(shared, locked.cipher[:1])) if locked.locks else None

    def _deck_key(self, deck: SharedDeck) -> bytes:
        return group.scalar("deck key", self.secret, self._game, deck.number)

    def _prove(self, deck: SharedDeck, bases: Sequence[bytes]) -> group.Proven:
        return group.prove(self._deck_key(deck), bases, p.proof_context(self._game, deck.number, self._peer))

    def _blind(self, deck: SharedDeck) -> bytes:
        """The number of keys tells one round of shuffles from the next."""
        return self._derive("blind", deck.number, len(deck.keys))

    def _shuffle(self, deck: SharedDeck) -> tuple[group.Cipher, ...]:
        key = self._derive("shuffle", deck.number, len(deck.keys))
        cards = Stream(key).shuffled(shared_deck.loose(deck))
        if not cards:
            return ()
        factor = shared_deck.blind_factor(self._blind(deck))
        ciphers = [group.scale(card.cipher, factor) for card in cards]
        if self._peer not in cards[0].locks:
            secret = self._deck_key(deck)
            ciphers = [(first, group.add(second, group.times(secret, first))) for first, second in ciphers]
        joint = group.joint_key([deck.keys[peer] for peer in sorted({*cards[0].locks, self._peer})])
        return tuple(
            group.reencrypt(cipher, joint, group.scalar("mask", key, index))
            for index, cipher in enumerate(ciphers)
        )
