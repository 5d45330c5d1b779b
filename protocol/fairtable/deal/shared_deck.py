"""The shared deck: Barnett-Smart mental poker, with a proof for every shuffle.

Every present peer adds a key and then shuffles. A card is dealt by taking off every lock but that of its
holder's peer. When a seat is handed back, its bot's cards rejoin the undealt ones, every peer adds a lock
to those that lack one of its own, and all shuffle them again.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from fairtable.deal import group
from fairtable.deal.position import EVERYONE, Position, SharedCard, SharedDeck
from fairtable.terms import Terms


def create(position: Position[Any], faces: Sequence[int]) -> tuple[int, ...]:
    handles = position.new_handles(len(faces))
    position.shared = SharedDeck(position.number_deck(), sorted(faces), {h: SharedCard() for h in handles})
    return handles


def deal_again(position: Position[Any], old: SharedDeck) -> None:
    """Start over with all unopened cards. Each handle keeps its holder, and gets a new face."""
    cards = {handle: SharedCard(holder=card.holder) for handle, card in old.cards.items()}
    position.shared, position.mixing = SharedDeck(position.number_deck(), old.faces, cards), []


def keyless(position: Position[Any], terms: Terms, deck: SharedDeck) -> list[int]:
    """The peers that owe a key, or more locks. One that joins a deck in play waits for a seat back."""

    def owes(peer: int) -> bool:
        if peer in deck.keys:
            return bool(position.mixing and to_lock(position, deck, peer))
        return not (deck.keys and position.only_stands_by(terms, peer))

    return [peer for peer in position.present if owes(peer)]


def to_mix(position: Position[Any], deck: SharedDeck) -> list[int]:
    """The cards that are shuffled once keys have been added to a deck in play."""
    if not deck.keys:
        return []
    return position.mixing or [handle for handle, card in deck.cards.items() if card.holder is None]


def to_lock(position: Position[Any], deck: SharedDeck, peer: int) -> list[int]:
    return [handle for handle in to_mix(position, deck) if peer not in deck.cards[handle].locks]


def key_bases(position: Position[Any], deck: SharedDeck, peer: int) -> list[bytes]:
    """Times a peer's secret, the first is its key and the others are its locks."""
    return [group.BASE, *(deck.cards[handle].cipher[0] for handle in to_lock(position, deck, peer))]


def add_keys(position: Position[Any], deck: SharedDeck, points: Mapping[int, Sequence[bytes]]) -> None:
    """A lock that is added in the open hides nothing until its owner has shuffled."""
    is_new, handles = not deck.keys, to_mix(position, deck)
    lacking = {peer: to_lock(position, deck, peer) for peer in points}
    for peer, (key, *locks) in points.items():
        deck.keys[peer] = key
        for handle, lock in zip(lacking[peer], locks, strict=True):
            card = deck.cards[handle]
            card.cipher = card.cipher[0], group.add(card.cipher[1], lock)
            card.locks.append(peer)
    if is_new:
        handles = list(deck.cards)
        for card, face in zip(deck.cards.values(), deck.faces, strict=True):
            lock_openly(deck, card, group.card_point(face))
    _begin_mixing(position, deck, handles)


def recall(position: Position[Any], deck: SharedDeck, seats: Sequence[int]) -> None:
    """The cards that bots held in these seats are shuffled with the undealt ones.

    Those that have only a keeper's lock get the others at a key step.
    """
    held = [card for card in deck.cards.values() if card.holder in seats]
    for card in held:
        if not card.locks:
            lock_openly(deck, card, card.cipher[1])
    if held:
        _begin_mixing(position, deck, [h for h, card in deck.cards.items() if card.holder in (None, *seats)])


def lock_openly(deck: SharedDeck, card: SharedCard, point: bytes) -> None:
    card.cipher = group.BASE, group.add(point, joint_key(deck))
    card.locks = list(deck.keys)


def joint_key(deck: SharedDeck) -> bytes:
    return group.joint_key(*deck.keys.values())


def being_mixed(position: Position[Any], deck: SharedDeck) -> tuple[group.Cipher, ...]:
    return tuple([deck.cards[handle].cipher for handle in position.mixing])


def shuffle(position: Position[Any], deck: SharedDeck, ciphers: Sequence[group.Cipher]) -> None:
    for handle, cipher in zip(position.mixing, ciphers, strict=True):
        deck.cards[handle].cipher = cipher
    del deck.shufflers[0]
    if not deck.shufflers:
        position.mixing = []


def locked_by(position: Position[Any], terms: Terms, deck: SharedDeck, peer: int) -> list[SharedCard]:
    """The dealt cards that wait for this peer's decryption share."""
    return [
        card
        for card in deck.cards.values()
        if card.holder is not None
        and peer in card.locks
        and (card.holder == EVERYONE or position.reader(terms, card.holder) != peer)
    ]


def unlock(card: SharedCard, peer: int, share: bytes) -> None:
    card.cipher = card.cipher[0], group.subtract(card.cipher[1], share)
    card.locks.remove(peer)


def face_of(deck: SharedDeck, point: bytes) -> int | None:
    """None unless the point is a card that the deck still holds."""
    for face in deck.faces:
        if group.card_point(face) == point:
            return face
    return None


def _begin_mixing(position: Position[Any], deck: SharedDeck, handles: list[int]) -> None:
    position.mixing, deck.shufflers = handles, list(deck.keys) if handles else []
