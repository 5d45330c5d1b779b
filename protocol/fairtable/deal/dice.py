"""The dice: how shares become a beacon, and which chances a beacon may answer.

1. Nobody chooses anything while they can foresee a draw that then stands.
2. Nobody can have a foreseen draw made again. So a roll is numbered apart from the steps and outlives away
   and back entries, and each seat has dice that only its own peer's choices spend.
3. A peer that holds back its share can still pick between the beacon with it and the one without. To do so
   it must drop out, and from then on it gives its share before those who have dropped out less.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import structs

from fairtable import rules as r
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Dice, Position
from fairtable.deal.referee import Referee
from fairtable.stream import Stream

MAX_DRAWS = 64
"""How many chances one beacon answers, so that a game of nothing but chances still takes steps."""


class Rolls:
    """Used for one entry, like its `Dealer`."""

    def __init__(self, referee: Referee, position: Position[Any]) -> None:
        self._referee = referee
        self._terms = referee.terms
        self._position = position
        self._is_just_cast = False

    def arrange(self, need: n.Need | None) -> n.Need | None:
        """Asks the roll's casters, in their turn, for the shares that a step takes.

        A roll lapses if the table waits for anything else, as that could be chosen with the roll in view.
        """
        position = self._position
        if not isinstance(need, n.CutShares | n.ChanceShares | n.Reveals):
            if not isinstance(need, n.Enrolments):
                position.casters = []
            return need
        if not set(position.casters).intersection(position.present):
            position.rolls, position.casters = position.rolls + 1, list(position.present)
        casters = [peer for peer in position.casters if position.members[peer].present]
        if early := self._early(casters):
            return n.EarlyShares(n.from_peers(early))
        seats = tuple([(peer, seat) for peer, seat in need.owed if seat != p.NO_SEAT])
        rest = [peer for peer in casters if peer not in dict(seats)]
        return structs.replace(need, owed=seats + n.from_peers(rest))

    def excuse(self, peer: int) -> None:
        """A peer that goes before giving its share has no more say in the roll, even if it comes back."""
        position = self._position
        if peer in position.casters and not self._has_shared(peer):
            position.casters.remove(peer)

    def take_shares(self, links: Mapping[int, bytes]) -> None:
        position = self._position
        for peer, link in links.items():
            position.members[peer].link, position.members[peer].link_index = link, position.share_index

    def finish(self, links: Mapping[int, bytes]) -> None:
        """Takes the last shares, and makes the beacon."""
        position = self._position
        self.take_shares(links)
        shares = [position.members[peer].link for peer in position.casters]
        position.beacon, position.casters = p.beacon(self._referee.game, position.rolls, shares), []

    def cast(self) -> None:
        """The beacon becomes the table's dice, and those of each person's seat that has none left."""
        position = self._position
        position.dice, self._is_just_cast = Dice(position.beacon), True
        for seat, each in enumerate(self._terms.seats):
            if each.peer is not None and not _has_draws(position.seat_dice.get(seat)):
                position.seat_dice[seat] = Dice(p.seat_beacon(position.beacon, seat))

    def note_choosers(self, peers: Iterable[int]) -> None:
        position, choosers = self._position, set(peers)
        if dice := position.dice:
            dice.choosers = sorted(choosers.union(dice.choosers))
        seats = self._terms.seats
        position.seat_dice = {s: it for s, it in position.seat_dice.items() if seats[s].peer not in choosers}

    def may_draw(self, ask: r.Chance) -> bool:
        """A chance for the whole table is answered only at once, so that it is never known a step ahead."""
        dice = self._dice_for(ask)
        is_in_time = ask.seat is not None or self._is_just_cast
        return dice is not None and _has_draws(dice) and not dice.choosers and is_in_time

    def draw(self, ask: r.Chance) -> Stream:
        dice = self._dice_for(ask)
        assert dice is not None
        dice.draws += 1
        return Stream(p.draw_key(dice.beacon, dice.draws))

    def _dice_for(self, ask: r.Chance) -> Dice | None:
        position = self._position
        if ask.seat is None or position.owner(self._terms, ask.seat) is None:
            return position.dice
        return position.seat_dice.get(ask.seat)

    def _early(self, casters: list[int]) -> list[int]:
        """Of those still to share, the ones with the most drop-outs, unless no caster has fewer."""
        drop_outs = {peer: self._position.members[peer].drop_outs for peer in casters}
        waiting = [peer for peer in casters if not self._has_shared(peer)]
        most = max((drop_outs[peer] for peer in waiting), default=0)
        return [peer for peer in waiting if drop_outs[peer] == most > min(drop_outs.values())]

    def _has_shared(self, peer: int) -> bool:
        return self._position.members[peer].link_index == self._position.rolls


def _has_draws(dice: Dice | None) -> bool:
    return dice is not None and dice.draws < MAX_DRAWS
