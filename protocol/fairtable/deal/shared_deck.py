"""The shared deck: Barnett-Smart mental poker, with a proof for every shuffle.

Every present peer adds a key and then shuffles. A card is dealt by taking off every lock but that of its
holder's peer. When a seat is handed back, its bot's cards rejoin the undealt ones, its peer adds a lock to
them, and all shuffle those again.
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
    """The peers that owe a key. One that joins a deck in play waits until it has a seat back."""
    return [
        peer
        for peer in position.present
        if peer not in deck.keys and not (deck.keys and position.only_stands_by(terms, peer))
    ]


def to_lock(position: Position[Any], deck: SharedDeck) -> list[int]:
    """The cards that a peer which joins a deck in play puts its lock on."""
    if not deck.keys:
        return []
    return position.mixing or [handle for handle, card in deck.cards.items() if card.holder is None]


def key_bases(position: Position[Any], deck: SharedDeck) -> list[bytes]:
    """Times a peer's secret, the first is its key and the others are its locks."""
    return [group.BASE, *(deck.cards[handle].cipher[0] for handle in to_lock(position, deck))]


def add_keys(position: Position[Any], deck: SharedDeck, points: Mapping[int, Sequence[bytes]]) -> None:
    """A lock that is added in the open hides nothing until its owner has shuffled."""
    is_new, handles = not deck.keys, to_lock(position, deck)
    for peer, (key, *locks) in points.items():
        deck.keys[peer] = key
        for handle, lock in zip(handles, locks, strict=True):
            card = deck.cards[handle]
            card.cipher = card.cipher[0], group.add(card.cipher[1], lock)
            card.locks.append(peer)
    if is_new:
        handles = list(deck.cards)
        for card, face in zip(deck.cards.values(), deck.faces, strict=True):
            lock_openly(deck, card, group.card_point(face))
    _begin_mixing(position, deck, handles)


def recall(position: Position[Any], deck: SharedDeck, seats: Sequence[int]) -> None:
    """The cards that bots held in these seats, which have no locks, are shuffled with the undealt ones."""
    held = [card for card in deck.cards.values() if card.holder in seats]
    for card in held:
        lock_openly(deck, card, card.cipher[1])
    if held:
        _begin_mixing(position, deck, [h for h, card in deck.cards.items() if card.holder in (None, *seats)])


def lock_openly(deck: SharedDeck, card: SharedCard, point: bytes) -> None:
    card.cipher = group.BASE, group.add(point, joint_key(deck))
    card.locks = list(deck.keys)


def joint_key(deck: SharedDeck) -> bytes:
    return group.joint_key(list(deck.keys.values()))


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
        and (card.holder == EVERYONE or position.owner(terms, card.holder) != peer)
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
