"""A seat's own deck: secretly ordered by its owner, one salted commitment a card.

A bot's deck that no keeper seals is blank. A card of it gets a face from the beacon only when that is needed.
"""

from collections.abc import Container, Iterable, Sequence
from typing import Any

from fairtable.deal.parts import blank_card_key
from fairtable.deal.position import OwnDeck, Position, Slot
from fairtable.stream import Stream
from fairtable.terms import Terms


def create(position: Position[Any], terms: Terms, seat: int, faces: Sequence[int]) -> tuple[int, ...]:
    handles = position.new_handles(len(faces))
    if handles:
        deck = OwnDeck(position.number_deck(), seat, sorted(faces), dict.fromkeys(handles, Slot()))
        _lay_out_for_reader(position, terms, deck)
        position.decks.append(deck)
    return handles


def create_dice(position: Position[Any], terms: Terms, seat: int, count: int, sides: int) -> tuple[int, ...]:
    handles = position.new_handles(count)
    for handle in handles:
        die = OwnDeck(position.number_deck(), seat, list(range(1, sides + 1)), {handle: Slot()})
        _lay_out_for_reader(position, terms, die)
        die.needs_cut = die.needs_seal
        position.decks.append(die)
    return handles


def discard_dice(position: Position[Any], seat: int, hand: Container[int]) -> None:
    position.decks = [
        deck
        for deck in position.decks
        if deck.seat != seat or not deck.is_die or any(card in hand for card in deck.slots)
    ]


def blank_among(position: Position[Any], cards: Iterable[int]) -> list[tuple[OwnDeck, int]]:
    return [(deck, card) for card in cards if (deck := position.deck_of(card)) and deck.slots[card].is_blank]


def turn_up(position: Position[Any], cards: Iterable[int]) -> None:
    """Each blank one gets, from the latest beacon, one of the faces that its deck has not given out."""
    for deck, card in blank_among(position, cards):
        left = list(deck.faces)
        for slot in deck.slots.values():
            if slot.face is not None:
                left.remove(slot.face)
        deck.slots[card].face = Stream(blank_card_key(position.beacon, card)).pick(left)


def deal_again(position: Position[Any], terms: Terms, seat: int) -> None:
    """Forget how a seat's unopened cards lay. Each deck keeps its faces, and the beacon deals them anew."""
    for deck in position.decks:
        if deck.seat == seat:
            deck.number, deck.needs_cut = position.number_deck(), True
            _lay_out_for_reader(position, terms, deck)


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
    return [deck for deck in position.decks if deck.needs_seal and position.reader(terms, deck.seat) == peer]


def seal(position: Position[Any], deck: OwnDeck, marks: Sequence[bytes]) -> None:
    position.seals[deck.seat] = position.seals.get(deck.seat, 0) + 1
    for slot, mark in zip(deck.slots.values(), marks, strict=True):
        slot.mark = mark
    deck.needs_seal = False


def cut(deck: OwnDeck, stream: Stream) -> None:
    if deck.is_die:
        deck.faces = stream.shuffled(deck.faces)
    else:
        deck.slots = dict(zip(deck.slots, stream.shuffled(list(deck.slots.values())), strict=True))
    deck.needs_cut = False


def remove(position: Position[Any], deck: OwnDeck, card: int, face: int) -> None:
    del deck.slots[card]
    deck.faces.remove(face)
    if not deck.slots:
        position.decks.remove(deck)


def lay_out(deck: OwnDeck, *, hidden: bool) -> None:
    deck.needs_seal = hidden
    deck.slots = {card: Slot(index) for index, card in enumerate(deck.slots)}


def _lay_out_for_reader(position: Position[Any], terms: Terms, deck: OwnDeck) -> None:
    """A blank deck has nothing to cut. Before protocol 3 a bot's deck lay face up."""
    lay_out(deck, hidden=position.reader(terms, deck.seat) is not None)
    if terms.protocol < 3 and not deck.needs_seal:
        for slot in deck.slots.values():
            slot.face = deck.faces[slot.index]
    elif not deck.needs_seal:
        deck.needs_cut = False
