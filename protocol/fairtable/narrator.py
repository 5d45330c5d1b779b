"""Turns final entries into news for screens, with the hands that given seeds can read."""

from collections.abc import Iterator, Mapping
from typing import Any

from fairtable import effects as e
from fairtable import rules as r
from fairtable.agree.log import Log
from fairtable.agree.step import Result
from fairtable.deal.position import Position
from fairtable.deal.seed import Seed


class Narrator:
    def __init__(self, log: Log, seeds: Mapping[int, Seed], *, bots_too: bool = False) -> None:
        """With `bots_too` it tells everything, for a replay. Otherwise it tells a branch from its fork on."""
        self._log = log
        self._terms = log.referee.terms
        self._rules = log.referee.rules
        self._seeds = seeds
        self._bots_too = bots_too
        self._seats = [
            number
            for number, seat in enumerate(self._terms.seats)
            if seat.peer in seeds or (bots_too and seat.peer is None)
        ]
        self._first_step = 0 if bots_too else log.own_from
        self._has_begun = False
        self._last: e.Frame | None = None
        self._untold: list[r.Event] = []
        self._unchosen: list[int] = []

    def tell(self, result: Result) -> Iterator[e.News]:
        """Call this with each result as it is appended to the log."""
        position, entry = result.dealer.position, result.entry
        if position.step <= self._first_step:
            return
        if entry.kind == "play" and self._log.fingerprint and not self._has_begun:
            self._has_begun = True
            yield e.Began(self._log.fingerprint)
        yield e.Stepped(position.step - 1, result.vote.state)
        if entry.peer is not None and entry.kind != "bar":
            yield e.CameBack(entry.peer) if result.reason is None else e.WentAway(entry.peer, result.reason)
        if self._has_begun:
            yield from self._frames(result)
        self._untold += self._log.step.events
        if result.dealer.need is None:
            yield e.Ended(outcome(self._rules, position), result.vote.state, drop_outs(self._log))

    def _frames(self, result: Result) -> Iterator[e.Frame]:
        """While a hand is being dealt again it cannot be shown, so its events wait for the next frame."""
        dealer = result.dealer
        position = dealer.position
        if dealer.shots:
            self._unchosen += (turn.seat for turn in dealer.turns if not turn.by_person)
        for state, events in dealer.shots or [(position.game, ())]:
            self._untold += events
            hands = self._hands(position, state, dealer.opened)
            if hands is None:
                continue
            frame = e.Frame(
                state,
                tuple(self._untold),
                hands,
                tuple(position.stand_ins),
                tuple(self._unchosen),
                self._turned_up(position, dealer.opened),
            )
            if (
                dealer.shots
                or self._last is None
                or frame != e.Frame(self._last.state, (), self._last.hands, self._last.stand_ins)
            ):
                self._last, self._untold, self._unchosen = frame, [], []
                yield frame

    def _turned_up(self, position: Position[Any], opened: Mapping[int, int]) -> dict[int, dict[int, int]]:
        last = self._last
        if not self._bots_too or last is None:
            return {}
        hands = {
            seat: self._hand(position, last.state, seat, opened)
            for seat in self._seats
            if seat not in last.hands
        }
        return {seat: hand for seat, hand in hands.items() if hand is not None}

    def _hands(
        self, position: Position[Any], state: Any, opened: Mapping[int, int]
    ) -> dict[int, dict[int, int]] | None:
        """A bot's hand that cannot be read is left out, as it may stay so for long."""
        hands: dict[int, dict[int, int]] = {}
        for seat in self._seats:
            is_bots = position.owner(self._terms, seat) is None
            if is_bots and not self._bots_too:
                continue
            if (hand := self._hand(position, state, seat, opened)) is not None:
                hands[seat] = hand
            elif not is_bots:
                return None
        return hands

    def _hand(
        self, position: Position[Any], state: Any, seat: int, opened: Mapping[int, int]
    ) -> dict[int, int] | None:
        """None unless every card of it can be read."""
        cards = self._rules.hand(state, seat)
        faces = {card: opened[card] if card in opened else self._face(position, seat, card) for card in cards}
        hand = {card: face for card, face in faces.items() if face is not None}
        return hand if len(hand) == len(cards) else None

    def _face(self, position: Position[Any], seat: int, card: int) -> int | None:
        peer = position.reader(self._terms, seat)
        if peer is None or peer not in self._seeds:
            return self._log.referee.face_in_view(position, card)
        return self._seeds[peer].face_in_view(position, card)


def outcome(rules: r.Rules[Any], position: Position[Any]) -> r.Outcome | None:
    return None if position.void else rules.outcome(position.game)


def drop_outs(log: Log) -> tuple[int, ...]:
    members = log.step.position.members
    return tuple(0 if seat.peer is None else members[seat.peer].drop_outs for seat in log.referee.terms.seats)
