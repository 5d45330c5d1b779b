"""Protocol 1's shared deck, whose shuffles carry no proof.

The last shuffler could throw its input away and encrypt a deck that it knows. To stop that, each shuffler
also multiplies the cards by a secret *blind*, and the blinds come off together when all have shuffled. A
card that did not pass through every earlier shuffle then decrypts to rubbish, and voids the game.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import Any

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from fairtable.deal import group, shared_deck
from fairtable.deal.position import Position, SharedCard
from fairtable.deal.version1.layout import BlindedDeck
from fairtable.encoding import digest
from fairtable.stream import Stream


def start_over(position: Position[Any], *, needs_cut: bool) -> None:
    """Give the shared deck, which has just been made or dealt again, protocol 1's fields."""
    deck = position.shared_deck
    position.shared = BlindedDeck(deck.number, deck.faces, deck.cards, needs_cut=needs_cut)


def deal_again(position: Position[Any]) -> None:
    if position.shared is not None:
        shared_deck.deal_again(position, position.shared)
        start_over(position, needs_cut=True)


def add_keys(deck: BlindedDeck, keys: Mapping[int, bytes]) -> None:
    is_new = not deck.keys
    deck.shufflers = [*keys, *deck.keys]
    deck.keys.update(keys)
    if is_new:
        for card, face in zip(deck.cards.values(), deck.faces, strict=True):
            shared_deck.lock_openly(deck, card, group.card_point(face))


def loose(deck: BlindedDeck) -> list[SharedCard]:
    """The cards that a shuffle moves. They all have the same locks."""
    return [card for card in deck.cards.values() if deck.needs_cut or card.holder is None]


def shuffle(deck: BlindedDeck, ciphers: Sequence[group.Cipher], blind_mark: bytes) -> None:
    peer = deck.shufflers.pop(0)
    deck.blinds[peer] = blind_mark
    for card, cipher in zip(loose(deck), ciphers, strict=True):
        card.cipher = cipher
        if peer not in card.locks:
            card.locks.append(peer)


def unblind(deck: BlindedDeck, blinds: Iterable[bytes]) -> None:
    product = reduce(sodium.crypto_core_ed25519_scalar_mul, map(factor, blinds))
    inverse = sodium.crypto_core_ed25519_scalar_invert(product)
    for card in loose(deck):
        card.cipher = scale(card.cipher, inverse)
    deck.blinds = {}


def cut(deck: BlindedDeck, stream: Stream) -> None:
    cards = list(deck.cards.values())
    for card, cipher in zip(cards, stream.shuffled([card.cipher for card in cards]), strict=True):
        card.cipher = cipher
    deck.needs_cut = False


def mark(game: bytes, peer: int, blind: bytes) -> bytes:
    return digest("blind mark", game, peer, blind)


def factor(blind: bytes) -> bytes:
    return group.scalar("blind factor", blind)


def scale(cipher: group.Cipher, by: bytes) -> group.Cipher:
    """An encryption of a multiple of the card, under the same key.

    Every shuffled card passes through here before any other use. What is not a pair of the subgroup's
    points becomes rubbish that is, and so counts as any other false shuffle.
    """
    try:
        return group.times(by, cipher[0]), group.times(by, cipher[1])
    except CryptoError:
        return group.BASE, group.BASE


def spare_face(position: Position[Any]) -> int:
    """Stands in a view for a false card, until it is shown and voids the game."""
    return position.shared.faces[0] if position.shared and position.shared.faces else 0
