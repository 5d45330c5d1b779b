"""The shared deck: Barnett-Smart mental poker.

Every present peer adds a key and then shuffles. A card is dealt by taking off every lock but that of its
holder's peer. A peer that comes back adds its lock to the undealt cards, and all shuffle those again.

Shuffles carry no proof, so the last shuffler could throw its input away and encrypt a deck that it knows.
To stop that, each shuffler also multiplies the cards by a secret *blind*, and the blinds come off together
when all have shuffled. A card that did not pass through every earlier shuffle then decrypts to rubbish.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from fairtable.deal import group
from fairtable.deal.position import EVERYONE, Position, SharedCard, SharedDeck
from fairtable.stream import Stream
from fairtable.terms import Terms


def create(position: Position[Any], faces: Sequence[int]) -> tuple[int, ...]:
    handles = position.new_handles(len(faces))
    position.shared = SharedDeck(position.number_deck(), sorted(faces), {h: SharedCard() for h in handles})
    return handles


def deal_again(position: Position[Any]) -> None:
    """Start over with all unopened cards. Each handle keeps its holder, and gets a new face."""
    old = position.shared
    if old is not None:
        cards = {handle: SharedCard(holder=card.holder) for handle, card in old.cards.items()}
        position.shared = SharedDeck(position.number_deck(), old.faces, cards, needs_cut=True)


def add_keys(deck: SharedDeck, keys: Mapping[int, bytes]) -> None:
    if not deck.keys:
        joint = group.joint_key(list(keys.values()))
        for card, face in zip(deck.cards.values(), deck.faces, strict=True):
            card.cipher = group.BASE, group.add(group.card_point(face), joint)
            card.locks = list(keys)
    deck.shufflers = [*keys, *deck.keys]
    deck.keys.update(keys)


def loose(deck: SharedDeck) -> list[SharedCard]:
    """The cards that a shuffle moves. They all have the same locks."""
    return [card for card in deck.cards.values() if deck.needs_cut or card.holder is None]


def shuffle(deck: SharedDeck, ciphers: Sequence[group.Cipher], blind_mark: bytes) -> None:
    peer = deck.shufflers.pop(0)
    deck.blinds[peer] = blind_mark
    for card, cipher in zip(loose(deck), ciphers, strict=True):
        card.cipher = cipher
        if peer not in card.locks:
            card.locks.append(peer)


def blind_factor(blind: bytes) -> bytes:
    return group.scalar("blind factor", blind)


def unblind(deck: SharedDeck, blinds: Iterable[bytes]) -> None:
    factor = group.inverse_of_product([blind_factor(blind) for blind in blinds])
    for card in loose(deck):
        card.cipher = group.scale(card.cipher, factor)
    deck.blinds = {}


def cut(deck: SharedDeck, stream: Stream) -> None:
    cards = list(deck.cards.values())
    for card, cipher in zip(cards, stream.shuffled([card.cipher for card in cards]), strict=True):
        card.cipher = cipher
    deck.needs_cut = False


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
    """None for what the deck cannot still hold, which only a false shuffle brings about."""
    for face in deck.faces:
        if group.card_point(face) == point:
            return face
    return None


def spare_face(position: Position[Any]) -> int:
    """Stands in a view for a false card, until it is shown and voids the game."""
    return position.shared.faces[0] if position.shared and position.shared.faces else 0
