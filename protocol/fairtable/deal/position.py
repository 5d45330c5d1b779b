"""The public position: all that peers must agree on after a step. Its hash is the state hash."""

from collections.abc import Container
from typing import Generic, TypeVar

from msgspec import Struct

from fairtable.deal.move_count import MoveCount
from fairtable.rules import Move
from fairtable.terms import Terms

S = TypeVar("S")

EVERYONE = -1
"""The holder of a shared card that is being opened."""


class Member(Struct, array_like=True, gc=False):
    present: bool = True
    seed_hash: bytes = b""
    link: bytes = b""
    """The latest opened link of the peer's beacon chain."""
    link_index: int = 0
    drop_outs: int = 0
    since_step: int = -1
    """The step at which the peer last went away or came back."""
    barred: bool = False


class Slot(Struct, array_like=True, gc=False):
    index: int = 0
    mark: bytes = b""
    face: int | None = None
    """Set when everyone can read the card, as with a bot's that has been turned up."""

    @property
    def is_blank(self) -> bool:
        """It has no face yet, so nobody can know it."""
        return self.face is None and not self.mark


class OwnDeck(Struct, array_like=True):
    number: int
    seat: int
    faces: list[int]
    """What the unopened slots hold between them, sorted."""
    slots: dict[int, Slot]
    needs_seal: bool = False
    needs_cut: bool = False
    """Some handles are in a hand already, so the beacon must say which slot each one gets."""

    @property
    def is_die(self) -> bool:
        """A die has one slot, and its sides for `faces`. The cut puts those in a random order."""
        return len(self.faces) > len(self.slots)

    def face_under(self, sealed: int) -> int:
        """A die's seal picks one of the sides by its place, so no choice of seal favours any."""
        return self.faces[sealed - 1] if self.is_die else sealed


class SharedCard(Struct, array_like=True):
    cipher: tuple[bytes, bytes] = (b"", b"")
    locks: list[int] = []
    """The peers whose decryption shares have still to be taken off."""
    holder: int | None = None


class SharedDeck(Struct, array_like=True):
    number: int
    faces: list[int]
    cards: dict[int, SharedCard]
    keys: dict[int, bytes] = {}
    shufflers: list[int] = []


class Bid(Struct, array_like=True):
    """A grab that waits for its time: a person's is sealed, a bot's is not."""

    at_ms: int
    mark: bytes = b""
    move: Move | None = None


class Race(Struct, array_like=True):
    number: int
    settled_ms: int = 0
    floors: dict[int, int] = {}
    """For each seat, the time up to which it has said that it grabbed nothing."""
    bids: dict[int, Bid] = {}
    least_ms: int = 0
    """After a step that opened nothing, the time that "nothing" must reach, so nobody can stall a race."""

    def passed_ms(self, seat: int) -> int:
        """The seat's next grab must be later than this."""
        return max(self.settled_ms, self.floors.get(seat, 0))


class Dice(Struct, array_like=True):
    """A beacon that was drawn for the game. It goes on answering chances until someone chooses."""

    beacon: bytes
    draws: int = 0
    choosers: list[int] = []
    """The peers that have chosen something since, and so knew what it would give."""


class Absence(Struct, array_like=True):
    prompt: int = -1
    """The question that was open when the seat's player left."""
    decks: list[OwnDeck] | None = None
    """The player's own decks, still sealed, if the game keeps them."""


class Position(Struct, Generic[S], array_like=True):
    game: S
    members: list[Member]
    step: int = 0
    stand_ins: list[int] = []
    prompt: int = 0
    beacon: bytes = b""
    next_card: int = 0
    next_deck: int = 0
    decks: list[OwnDeck] = []
    shared: SharedDeck | None = None
    sealed: dict[int, bytes] = {}
    """Final commitments that are now to be opened, by seat."""
    race: Race | None = None
    void: bool = False
    dice: Dice | None = None
    mixing: list[int] = []
    """The shared cards that are being shuffled."""
    absences: dict[int, Absence] = {}
    """By stand-in seat."""
    sealed_in: dict[int, bytes] = {}
    """In a branch of protocol 2, the id of the earlier game that sealed a deck, by the deck's number."""
    move_counts: dict[int, MoveCount] = {}
    """By seat, since the game first began."""
    keeper: int | None = None
    """In a game that `HidesBots`, the present peer that reads the bots' cards and owes their moves."""
    rolls: int = 0
    """How many rolls have begun."""
    casters: list[int] = []
    """The peers whose shares make the latest roll. Empty once that is over."""
    seat_dice: dict[int, Dice] = {}
    seals: dict[int, int] = {}
    """By seat, how many decks have been sealed for it."""
    starters: list[int] = []
    """Those who start a branch, until they have enrolled in it."""

    @property
    def share_index(self) -> int:
        """Which link of its chain a peer gives now. Before protocol 3 no roll is counted, and steps were."""
        return self.rolls or self.step + 1

    @property
    def shared_deck(self) -> SharedDeck:
        if self.shared is None:
            raise LookupError("there is no shared deck")
        return self.shared

    @property
    def running_race(self) -> Race:
        if self.race is None:
            raise LookupError("there is no race")
        return self.race

    @property
    def present(self) -> tuple[int, ...]:
        return tuple([peer for peer, member in enumerate(self.members) if member.present])

    def owner(self, terms: Terms, seat: int) -> int | None:
        """The peer that answers for a seat now, or None for a bot."""
        return None if seat in self.stand_ins else terms.seats[seat].peer

    def reader(self, terms: Terms, seat: int) -> int | None:
        """The one peer that can read a seat's cards and so owes its parts, or None if every peer runs it."""
        owner = self.owner(terms, seat)
        return self.keeper if owner is None else owner

    def sealer(self, terms: Terms, deck: OwnDeck) -> int | None:
        """The peer whose seed opens a deck, which may be one that is set aside."""
        return self.reader(terms, deck.seat) if deck in self.decks else terms.seats[deck.seat].peer

    def only_stands_by(self, terms: Terms, peer: int) -> bool:
        """Whether bots play all of a peer's seats."""
        seats = terms.seats_of(peer)
        return bool(seats) and all(seat in self.stand_ins for seat in seats)

    def sealed_decks(self, besides: Container[int] = ()) -> list[OwnDeck]:
        """Those that only their owner can read, in play or set aside. `besides` has numbers to leave out."""
        kept = [deck for absence in self.absences.values() for deck in absence.decks or ()]
        decks = [deck for deck in (*self.decks, *kept) if deck.number not in besides]
        return [deck for deck in decks if any(slot.mark for slot in deck.slots.values())]

    def deck_of(self, card: int) -> OwnDeck | None:
        for deck in self.decks:
            if card in deck.slots:
                return deck
        return None

    def number_deck(self) -> int:
        self.next_deck += 1
        return self.next_deck

    def next_deck_number(self, seat: int) -> int:
        """The number of a deck that is sealed at this step before the game asks for it."""
        return self.next_deck + 1 + seat

    def new_handles(self, count: int) -> tuple[int, ...]:
        self.next_card += count
        return tuple(range(self.next_card - count, self.next_card))
