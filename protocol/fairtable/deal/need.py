"""What the table waits for at a step, and from whom."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from fairtable import rules as r
from fairtable.deal import shared_deck
from fairtable.deal.parts import NO_SEAT
from fairtable.deal.position import Position
from fairtable.terms import Terms

Kind = Literal[
    "enrol",
    "seal",
    "key",
    "shuffle",
    "unblind",
    "cut",
    "unlock",
    "chance",
    "show",
    "commit",
    "reveal",
    "choose",
    "bid",
]


class Need(Struct, frozen=True):
    kind: Kind
    owed: tuple[tuple[int, int], ...]
    """Pairs of a peer and a seat, in the order in which their parts stand in the entry."""
    bots: tuple[int, ...] = ()
    """Seats whose bots' moves ride in the entry."""
    ask: r.Ask | None = None


def upkeep(position: Position[Any], terms: Terms) -> Need | None:
    """What must happen to seeds and decks before the game may go on."""
    present = position.present
    if new := [peer for peer in present if not position.members[peer].seed_hash]:
        return _from_peers("enrol", new)
    if sealers := {terms.seats[deck.seat].peer for deck in position.decks if deck.needs_seal}:
        return _from_peers("seal", [peer for peer in present if peer in sealers])
    shared = position.shared
    if shared is not None:
        if shared.shufflers:
            return _from_peers("shuffle", shared.shufflers[:1])
        if shared.blinds:
            return _from_peers("unblind", sorted(shared.blinds))
        if keyless := [peer for peer in present if peer not in shared.keys]:
            return _from_peers("key", keyless)
    if (shared is not None and shared.needs_cut) or any(deck.needs_cut for deck in position.decks):
        return _from_peers("cut", present)
    if shared is not None and (
        lockers := [peer for peer in present if shared_deck.locked_by(position, terms, shared, peer)]
    ):
        return _from_peers("unlock", lockers)
    return None


def for_ask(position: Position[Any], terms: Terms, ask: r.Ask) -> Need | None:
    """What it takes to answer the game, or None if the position holds the answer already."""
    if isinstance(ask, r.Chance):
        return _from_peers("chance", position.present, ask)
    if isinstance(ask, r.Open):
        showers = [peer for peer in position.present if to_show(position, terms, ask, peer)]
        return _from_peers("show", showers, ask) if showers else None
    if isinstance(ask, r.Choose):
        return _for_choice(position, terms, ask)
    if isinstance(ask, r.Snatch):
        return _for_race(position, terms, ask)
    return None


def to_show(position: Position[Any], terms: Terms, ask: r.Open, peer: int) -> list[int]:
    """The cards that only this peer can open."""
    return [
        card
        for card in ask.cards
        if (deck := position.deck_of(card))
        and deck.slots[card].face is None
        and terms.seats[deck.seat].peer == peer
    ]


def _for_choice(position: Position[Any], terms: Terms, ask: r.Choose) -> Need | None:
    people = _people(position, terms, ask.seats)
    bots = tuple([seat for seat in ask.seats if position.owner(terms, seat) is None])
    if position.sealed:
        return Need("reveal", people, bots, ask)
    if ask.sealed and people:
        return Need("commit", people, (), ask)
    return Need("choose", people, bots, ask) if ask.seats else None


def _for_race(position: Position[Any], terms: Terms, ask: r.Snatch) -> Need | None:
    race = position.race
    assert race is not None
    if position.sealed:
        return Need("reveal", _people(position, terms, position.sealed), (), ask)
    if any(bid.at_ms <= race.settled_ms for bid in race.bids.values()):
        return None
    open_seats = [s for s in ask.seats if s not in race.bids and race.floors.get(s, 0) < ask.limit_ms]
    bots = tuple([seat for seat in open_seats if position.owner(terms, seat) is None])
    return Need("bid", _people(position, terms, open_seats), bots, ask) if open_seats else None


def _people(position: Position[Any], terms: Terms, seats: Iterable[int]) -> tuple[tuple[int, int], ...]:
    return tuple([(peer, seat) for seat in seats if (peer := position.owner(terms, seat)) is not None])


def _from_peers(kind: Kind, peers: Iterable[int], ask: r.Ask | None = None) -> Need:
    return Need(kind, tuple([(peer, NO_SEAT) for peer in peers]), (), ask)
