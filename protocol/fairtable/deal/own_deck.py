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
        lay_out(deck, hidden=position.owner(terms, seat) is not None)
        position.decks.append(deck)
    return handles


def deal_again(position: Position[Any], terms: Terms, seat: int) -> None:
    """Forget how a seat's unopened cards lay. Each deck keeps its faces, and the beacon deals them anew."""
    for deck in position.decks:
        if deck.seat == seat:
            lay_out_again(position, deck, hidden=position.owner(terms, seat) is not None)


def lay_out_again(position: Position[Any], deck: OwnDeck, *, hidden: bool) -> None:
    deck.number = position.number_deck()
    deck.needs_cut = True
    lay_out(deck, hidden=hidden)


def withdraw(position: Position[Any], seat: int) -> dict[int, int]:
    """Remove the decks of a seat's bot, and return the faces of their cards."""
    slots = [pair for deck in position.decks if deck.seat == seat for pair in deck.slots.items()]
    position.decks = [deck for deck in position.decks if deck.seat != seat]
    return {card: slot.face for card, slot in slots if slot.face is not None}


def put_back(position: Position[Any], decks: Sequence[OwnDeck]) -> dict[int, int]:
    """Their old handles may have been opened by a bot, so each card gets a new one, which is returned."""
    handles: dict[int, int] = {}
    for deck in decks:
        handles.update(zip(deck.slots, position.new_handles(len(deck.slots)), strict=True))
        deck.slots = {handles[card]: slot for card, slot in deck.slots.items()}
        position.decks.append(deck)
    return handles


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


def lay_out(deck: OwnDeck, *, hidden: bool) -> None:
    deck.needs_seal = hidden
    deck.slots = {
        card: Slot(index, face=None if hidden else deck.faces[index]) for index, card in enumerate(deck.slots)
    }
