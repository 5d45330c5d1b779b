"""A seat's own deck: secretly ordered by its owner, one salted commitment a card."""

from collections.abc import Sequence
from typing import Any

from fairtable.deal.position import OwnDeck, Position, Slot
from fairtable.stream import Stream
from fairtable.terms import Terms


def create(position: Position[Any], terms: Terms, seat: int, faces: Sequence[int]) -> tuple[int, ...]:
    handles = position.new_handles(len(faces))
    if handles:
        deck = OwnDeck(position.number_deck(), seat, sorted(faces), dict.fromkeys(handles, Slot()))
        _lay_out(deck, hidden=position.owner(terms, seat) is not None)
        position.decks.append(deck)
    return handles


def deal_again(position: Position[Any], terms: Terms, seat: int) -> None:
    """Forget how a seat's unopened cards lay. Each deck keeps its faces, and the beacon deals them anew."""
    for deck in position.decks:
        if deck.seat == seat:
            deck.number = position.number_deck()
            deck.needs_cut = True
            _lay_out(deck, hidden=position.owner(terms, seat) is not None)


def hand_back(position: Position[Any], seat: int, hand: Sequence[int]) -> None:
    """A returning player keeps the bot's hand, and seals the rest again."""
    for deck in [deck for deck in position.decks if deck.seat == seat]:
        pile = {card: slot for card, slot in deck.slots.items() if card not in hand}
        faces = [slot.face for slot in pile.values() if slot.face is not None]
        if not faces:
            continue
        for card, face in zip(pile, faces, strict=True):
            remove(position, deck, card, face)
        fresh = OwnDeck(position.number_deck(), seat, sorted(faces), pile)
        _lay_out(fresh, hidden=True)
        position.decks.append(fresh)


def unsealed(position: Position[Any], terms: Terms, peer: int) -> list[OwnDeck]:
    return [deck for deck in position.decks if deck.needs_seal and terms.seats[deck.seat].peer == peer]


def seal(deck: OwnDeck, marks: Sequence[bytes]) -> None:
    for slot, mark in zip(deck.slots.values(), marks, strict=True):
        slot.mark = mark
    deck.needs_seal = False


def cut(deck: OwnDeck, stream: Stream) -> None:
    deck.slots = dict(zip(deck.slots, stream.shuffled(list(deck.slots.values())), strict=True))
    deck.needs_cut = False


def remove(position: Position[Any], deck: OwnDeck, card: int, face: int) -> None:
    del deck.slots[card]
    deck.faces.remove(face)
    if not deck.slots:
        position.decks.remove(deck)


def _lay_out(deck: OwnDeck, *, hidden: bool) -> None:
    deck.needs_seal = hidden
    deck.slots = {
        card: Slot(index, face=None if hidden else deck.faces[index]) for index, card in enumerate(deck.slots)
    }
