"""What the table waits for at a step, and from whom. `kind` is the step's name in SPEC.md."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import Struct

from fairtable import rules as r
from fairtable.deal import shared_deck
from fairtable.deal.parts import NO_SEAT
from fairtable.deal.position import Position, Race
from fairtable.terms import Terms

Owed = tuple[tuple[int, int], ...]
"""Pairs of a peer and a seat, in the order in which their parts stand in the entry."""


class _WithoutBots(Struct, frozen=True):
    owed: Owed
    bots: ClassVar[tuple[int, ...]] = ()


class _WithBots(Struct, frozen=True):
    owed: Owed
    bots: tuple[int, ...]
    """Seats whose bots' moves ride in the entry."""


class Enrolments(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "enrol"


class Seals(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "seal"


class Keys(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "key"


class NextShuffle(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "shuffle"


class DecryptionShares(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "unlock"


class CutShares(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "cut"


class ChanceShares(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "chance"
    ask: r.Chance


class EarlyShares(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "early"


class Showings(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "show"
    ask: r.Open


class Commitments(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "commit"
    ask: r.Choose


class Choices(_WithBots, frozen=True):
    kind: ClassVar[str] = "choose"
    ask: r.Choose


class Reveals(_WithBots, frozen=True):
    kind: ClassVar[str] = "reveal"
    ask: r.Choose
    draws_beacon: bool = True
    """Every present peer gives a share: with its seats' moves, or by itself if it has none to open."""


class Bids(_WithBots, frozen=True):
    kind: ClassVar[str] = "bid"
    ask: r.Snatch
    race: Race


class GrabReveals(_WithoutBots, frozen=True):
    kind: ClassVar[str] = "reveal"
    ask: r.Snatch
    race: Race


Upkeep = Enrolments | Seals | Keys | NextShuffle | DecryptionShares | CutShares
RaceNeed = Bids | GrabReveals
Turns = Choices | Reveals | Bids
"""The steps at which a part says who chose it. A commit does not, as that could give away a hand."""
Question = Commitments | Choices | Reveals | RaceNeed
"""The steps at which a prompt is open."""
Need = Upkeep | ChanceShares | EarlyShares | Showings | Question


def for_own_decks(position: Position[Any], terms: Terms) -> Enrolments | Seals | None:
    present, members = position.present, position.members
    if new := [peer for peer in present if peer in position.starters or not members[peer].seed_hash]:
        return Enrolments(from_peers(new))
    if sealers := {position.reader(terms, deck.seat) for deck in position.decks if deck.needs_seal}:
        return Seals(from_peers(peer for peer in present if peer in sealers))
    return None


def for_shuffles(position: Position[Any], terms: Terms) -> Keys | NextShuffle | None:
    deck = position.shared
    if deck is None:
        return None
    if keyless := shared_deck.keyless(position, terms, deck):
        return Keys(from_peers(keyless))
    return NextShuffle(from_peers(deck.shufflers[:1])) if deck.shufflers else None


def for_dealing(position: Position[Any], terms: Terms) -> CutShares | DecryptionShares | None:
    shared = position.shared
    for deck in position.decks:
        if deck.needs_cut:
            return CutShares(from_peers(position.present))
    if shared is not None and (
        lockers := [it for it in position.present if shared_deck.locked_by(position, terms, shared, it)]
    ):
        return DecryptionShares(from_peers(lockers))
    return None


def for_choice(position: Position[Any], terms: Terms, ask: r.Choose) -> Need | None:
    people = _people(position, terms, ask.seats)
    bots = tuple([seat for seat in ask.seats if position.reader(terms, seat) is None])
    if position.sealed:
        revealing = {peer for peer, _ in people}
        return Reveals(people + from_peers(p for p in position.present if p not in revealing), bots, ask)
    if ask.sealed and people:
        return Commitments(people, ask)
    return Choices(people, bots, ask) if ask.seats else None


def for_race(position: Position[Any], terms: Terms, ask: r.Snatch, race: Race) -> RaceNeed | None:
    if position.sealed:
        return GrabReveals(_people(position, terms, position.sealed), ask, race)
    if any(bid.at_ms <= race.settled_ms for bid in race.bids.values()):
        return None
    open_seats = [s for s in ask.seats if s not in race.bids and race.floors.get(s, 0) < ask.limit_ms]
    bots = tuple([seat for seat in open_seats if position.reader(terms, seat) is None])
    return Bids(_people(position, terms, open_seats), bots, ask, race) if open_seats else None


def to_show(position: Position[Any], terms: Terms, cards: Iterable[int], peer: int) -> list[int]:
    """Those of the cards that only this peer can open."""
    return [
        card
        for card in cards
        if (deck := position.deck_of(card))
        and deck.slots[card].mark
        and position.reader(terms, deck.seat) == peer
    ]


def from_peers(peers: Iterable[int]) -> Owed:
    return tuple([(peer, NO_SEAT) for peer in peers])


def _people(position: Position[Any], terms: Terms, seats: Iterable[int]) -> Owed:
    """The seats whose moves come as parts: people's, and hidden bots'."""
    return tuple([(peer, seat) for seat in seats if (peer := position.reader(terms, seat)) is not None])
