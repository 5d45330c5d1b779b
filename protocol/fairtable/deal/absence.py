"""What happens to a seat while its peer is away, and when it is handed back.

Nobody else can open the seat's cards, so its bot is dealt new ones from the same faces. A game that
`KeepsCards` has the sealed cards set aside meanwhile, and gives them back. In any other, the bot's cards
are sealed and dealt again. Either way only the returning player knows the hand.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import structs

from fairtable import rules as r
from fairtable.deal import own_deck, shared_deck
from fairtable.deal.position import Absence, Member, Position, Race
from fairtable.terms import Branch, Terms

Change = Callable[[Any], Sequence[r.Event]]


class Absences:
    def __init__(
        self, terms: Terms, rules: r.Rules[Any], position: Position[Any], record: Callable[[Change], object]
    ) -> None:
        """`record` makes a change to the game's state."""
        self._terms = terms
        self._rules = rules
        self._position = position
        self._record = record

    def leave(self, peer: int) -> None:
        """A peer that was back has had a say in the draws, so it pays even if bots still had its seats."""
        position = self._position
        if peer == position.keeper:
            self._change_keeper()
        seats = [seat for seat in self._terms.seats_of(peer) if seat not in position.stand_ins]
        for seat in self._terms.seats_of(peer):
            if isinstance(self._rules, r.KeepsCards):
                self._record(partial(self._rules.drop_out, seat=seat))
            if seat in seats:
                self._stand_in(seat)
        if position.shared is not None and peer in position.shared.keys:
            shared_deck.deal_again(position, position.shared)
            ask_again(position)
        for seat in seats:
            position.absences[seat].prompt = position.prompt

    def hand_back(self, opened: dict[int, int]) -> list[int]:
        """The seats that their players take back now. The faces of cards that go are noted in `opened`."""
        position = self._position
        seats = [seat for seat in waiting_seats(position, self._terms) if self._is_due(seat)]
        for seat in seats:
            take_seat(position, seat)
            kept = position.absences.pop(seat, Absence()).decks
            if kept is None or not isinstance(keeper := self._rules, r.KeepsCards):
                own_deck.deal_again(position, self._terms, seat)
                continue
            opened.update(own_deck.withdraw(position, seat))
            handles = own_deck.put_back(position, kept)
            self._record(partial(keeper.take_back, seat=seat, handles=handles))
        if seats and position.shared is not None:
            shared_deck.recall(position, position.shared, seats)
        return seats

    def begin_branch(self, branch: Branch, parent: bytes) -> None:
        """Only in protocol 2. Starters keep their decks, under the id of the game that sealed them."""
        position, old = self._position, self._position.members
        position.step = 0
        barred = {*branch.barred, *(peer for peer, member in enumerate(old) if member.barred)}
        position.members = [
            Member(peer in branch.starters, barred=peer in barred and peer not in branch.starters)
            for peer in range(len(self._terms.peers))
        ]
        for peer, member in enumerate(position.members):
            if not member.present:
                if old[peer].present:
                    self.leave(peer)
                self._forget_order(peer)
        position.sealed_in = {
            deck.number: position.sealed_in.get(deck.number, parent) for deck in position.sealed_decks()
        }
        position.sealed = {}
        if position.race is not None:
            position.race = Race(position.race.number, position.race.settled_ms)
        if position.shared is not None:
            shared_deck.deal_again(position, position.shared)

    def _change_keeper(self) -> None:
        """Only the old keeper could open the bots' cards and sealed moves, so they start again."""
        position = self._position
        position.keeper = position.present[0]
        for seat in range(len(self._terms.seats)):
            if position.owner(self._terms, seat) is None:
                drop_openings(position, self._rules, seat)
                own_deck.deal_again(position, self._terms, seat)

    def _stand_in(self, seat: int) -> None:
        position, rules = self._position, self._rules
        owed = drop_openings(position, rules, seat)
        decks = [structs.replace(deck, faces=[*deck.faces]) for deck in position.decks if deck.seat == seat]
        position.stand_ins.append(seat)
        own_deck.deal_again(position, self._terms, seat)
        position.absences[seat] = Absence(decks=decks if isinstance(rules, r.KeepsCards) else None)
        if isinstance(rules, r.KeepsCards):
            rules.set_aside(position.game, seat)
        elif owed:
            self._record(lambda state: rules.forfeit(state, seat))

    def _is_due(self, seat: int) -> bool:
        """A hand is never dealt again for the very question that its player walked away from."""
        position, rules = self._position, self._rules
        if isinstance(rules, r.KeepsCards):
            return rules.can_take_back(position.game)
        has_moved_on = position.prompt > position.absences.get(seat, Absence()).prompt
        return rules.at_rest(position.game) and (has_moved_on or not rules.hand(position.game, seat))

    def _forget_order(self, peer: int) -> None:
        """A peer that comes back to a branch has a new seed, so what was set aside for it is sealed anew."""
        for seat in self._terms.seats_of(peer):
            for deck in self._position.absences.get(seat, Absence()).decks or ():
                own_deck.lay_out_again(self._position, deck, hidden=True)


def drop_openings(position: Position[Any], rules: r.Rules[Any], seat: int) -> bool:
    """Forget what a leaving seat had sealed, and say whether it owed an opening."""
    owed = position.sealed.pop(seat, None) is not None
    if position.race is not None:
        position.race.floors.pop(seat, None)
        position.race.least_ms = 0
        owed |= position.race.bids.pop(seat, None) is not None
    ask = rules.ask(position.game)
    if isinstance(ask, r.Open):
        owed |= any((deck := position.deck_of(card)) and deck.seat == seat for card in ask.cards)
    return owed


def ask_again(position: Position[Any]) -> None:
    """Every hand has changed, so every choice must be made again."""
    if position.race is None:
        position.sealed = {}
        position.prompt += 1


def waiting_seats(position: Position[Any], terms: Terms) -> list[int]:
    """Stand-in seats whose peers are back. None changes hands while a sealed move waits to be opened."""
    if position.sealed:
        return []
    return [seat for seat in position.stand_ins if terms.seats[seat].peer in position.present]


def take_seat(position: Position[Any], seat: int) -> None:
    position.stand_ins.remove(seat)
    if position.race is not None:
        position.race.bids.pop(seat, None)
