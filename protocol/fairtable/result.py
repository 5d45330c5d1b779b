"""A game's result: one pure function of its signed record. Anyone can work it out without having played.

A seat counts if its person chose more than half of its moves, its machine was not caught cheating, and
its machine's seed has opened. Nothing else decides whether a result is a person's.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from fairtable.encoding import digest
from fairtable.terms import MAX_VALUE_CHARS, PERSON_ID_BYTES, Occasion, SeatedPerson, Terms
from fairtable.text import MAX_NAME_CHARS, plain

if TYPE_CHECKING:
    from fairtable.audit import Verdict

Credit = Literal["counts", "rival", "cheated", "left out", "bot played", "seed not opened"]
"""Whether a seat's result is its person's, or else why not. A branch went on without those `left out`."""


class SeatResult(Struct, frozen=True):
    name: str
    """As it was typed, with no number for a namesake."""
    kind: str
    level: str
    person: bytes | None
    credit: Credit
    carried: str = ""
    """What it takes into the next leg of a cup."""
    machine: bytes | None = None
    """The key of the peer that served its person."""

    @property
    def counts(self) -> bool:
        return self.credit == "counts"


class Result(Struct, frozen=True, dict=True):
    game: bytes
    root: bytes
    """The id of the game that it first was. A game and its branches share one, and count once."""
    game_name: str
    ending: bytes
    occasion: Occasion
    seats: tuple[SeatResult, ...]
    ranks: tuple[tuple[int, ...], ...] = ()
    """Groups of seats that finished level, the best first. Empty in a co-operative game."""
    won: bool | None = None
    """Whether a co-operative game was won."""
    measures: dict[str, int] = {}
    signers: int = 1
    """How many machines signed the ending."""
    opened: tuple[int, ...] = ()
    """The peers whose seeds the record holds."""
    convicted: tuple[int, ...] = ()
    """The peers whom it shows to have cheated."""

    @cached_property
    def places(self) -> dict[int, int]:
        """By seat, from 1, best first. Level seats share a place, and those left out of a branch get none."""
        places: dict[int, int] = {}
        for group in self.ranks:
            ranked = (seat for seat in group if self.seats[seat].credit != "left out")
            places |= dict.fromkeys(ranked, len(places) + 1)
        return places

    def is_win(self, seat: int) -> bool:
        return bool(self.won) or self.places.get(seat) == 1

    def points(self, seat: int) -> int:
        """A point, and one for each seat behind. A shared win earns as the middle place does."""
        if places := self.places:
            return len(places) + 1 - places[seat] if seat in places else 0
        return len(self.seats) // 2 + 1 if self.won else 1

    @property
    def standing(self) -> tuple[int, bool, int, bytes]:
        """Of two endings of one game, or two plays of one leg, the one for which this is greater stands."""
        return self.signers, self.game == self.root, sum(seat.counts for seat in self.seats), self.ending

    def improves_on(self, other: "Result") -> bool:
        """Whether a record with this result should replace one of the same game with the other."""
        if self.ending != other.ending:
            return self.standing > other.standing
        ours, theirs = ({*each.opened, *(~peer for peer in each.convicted)} for each in (self, other))
        return ours > theirs


def standing_results(results: Iterable[Result]) -> list[Result]:
    """One for each game and its branches, the earliest first, whatever order they came in."""
    by_root = {result.root: result for result in sorted(results, key=lambda result: result.standing)}
    return sorted(by_root.values(), key=lambda result: (result.occasion.order, result.root))


def person_of_name(name: str) -> bytes:
    """Before protocol 3 a person was a name, in any case. Every machine gives that name the same id."""
    return digest("person of name", plain(name, MAX_NAME_CHARS).casefold())[:PERSON_ID_BYTES]


def occasion_by_names(terms: Terms, table: bytes = b"", order: int = 0) -> Occasion:
    """For terms from before protocol 3, which name no occasion."""
    people = (None if seat.peer is None else SeatedPerson(person_of_name(seat.name)) for seat in terms.seats)
    return Occasion(table, terms.nonce, order, tuple(people))


def result_of(
    verdict: "Verdict",
    level: Sequence[Sequence[int]],
    measures: Mapping[str, int],
    carried: Sequence[str],
    occasion: Occasion | None = None,
) -> Result | None:
    """None unless a sound record shows an outcome. `occasion` is only for terms that name none."""
    terms, outcome = verdict.terms, verdict.outcome
    if outcome is None or verdict.ending is None or not verdict.sound:
        return None
    occasion = terms.occasion or occasion or occasion_by_names(terms)
    seats = tuple(
        SeatResult(
            plain(seat.name, MAX_NAME_CHARS),
            seat.kind,
            seat.level,
            seated.person if seated else None,
            _credit(verdict, number),
            plain(carried[number], MAX_VALUE_CHARS) if number < len(carried) else "",
            None if seat.peer is None else terms.peers[seat.peer],
        )
        for number, (seat, seated) in enumerate(zip(terms.seats, occasion.people, strict=True))
    )
    groups = (next((group for group in level if seat in group), (seat,)) for seat in outcome.places)
    ranks = dict.fromkeys(tuple(seat for seat in outcome.places if seat in group) for group in groups)
    peers = {number: seat.peer for number, seat in enumerate(terms.seats) if seat.peer is not None}
    return Result(
        terms.id,
        terms.root,
        terms.game,
        verdict.ending,
        occasion,
        seats,
        tuple(ranks),
        outcome.won,
        dict(measures),
        len({peer for number, peer in peers.items() if number not in verdict.unsigned}),
        tuple(peer for peer, seed in enumerate(verdict.seeds) if seed),
        tuple(sorted({peer for number, peer in peers.items() if seats[number].credit == "cheated"})),
    )


def _credit(verdict: "Verdict", seat: int) -> Credit:
    terms, check = verdict.terms, verdict.checks[seat]
    if terms.seats[seat].peer is None:
        return "rival"
    if check == "cheated":
        return "cheated"
    if seat in verdict.left_out:
        return "left out"
    chosen, covered = verdict.moves[seat]
    is_theirs = chosen > covered or not covered
    if is_theirs and check == "checked":
        return "counts"
    return "seed not opened" if is_theirs else "bot played"
