"""A game dealt by a trusted dealer, with no cryptography and no log: for `sim` and for testing rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from fairtable import rules as r
from fairtable.stream import Stream

S = TypeVar("S")
Decide = Callable[[r.View[S]], r.Move]

_DONE = r.Done()


class Playout(Generic[S]):
    def __init__(self, rules: r.Rules[S], stream: Stream) -> None:
        self.rules = rules
        self.state = rules.start()
        self.faces: list[int] = []
        """The face of every card made so far, by handle."""
        self.decisions = 0
        self._stream = stream
        self._check_hand = getattr(rules, "check_hand", None)
        self.rolled = r.Rolled(stream)
        self._race = -1
        self._clock_ms = 0
        self._grabs: dict[int, r.Move] = {}

    def view(self, seat: int | None) -> r.View[S]:
        if seat is None:
            return r.View(self.state, None, {})
        faces, hand = self.faces, {}
        for card in self.rules.hand(self.state, seat):
            hand[card] = faces[card]
        return r.View(self.state, seat, hand)

    def step(self, decide: Decide[S]) -> Sequence[r.Event] | None:
        """Answer one ask and return its events, or None if the game is over."""
        return next(self.steps(decide), None)

    def steps(self, decide: Decide[S]) -> Iterator[Sequence[r.Event]]:
        """Play on to the end, giving the events of each answer."""
        while (ask := self.rules.ask(self.state)) is not None:
            yield self.rules.apply(self.state, self.answer(ask, decide))

    def finish(self, decide: Decide[S]) -> None:
        for _ in self.steps(decide):
            pass

    def answer(self, ask: r.Ask, decide: Decide[S]) -> r.Answer:
        if type(ask) is r.Choose:  # Much quicker than `isinstance` on a Struct.
            return r.Chosen({seat: self.choose(seat, decide) for seat in ask.seats})
        if type(ask) is r.Chance:
            return self.rolled
        if type(ask) is r.Seal:
            return r.Hidden(tuple([self._hide(faces) for _, faces in ask.decks]))
        if type(ask) is r.Open:
            return r.Opened(self.faces_of(ask.cards))
        if type(ask) is r.Shuffle:
            return r.Hidden((self._hide(ask.faces),))
        if type(ask) is r.Roll:
            return r.Hidden(tuple([self._roll(count, ask.sides) for _, count in ask.dice]))
        if type(ask) is r.Snatch:
            return self._snatch(ask, decide)
        return _DONE

    def choose(self, seat: int, decide: Decide[S]) -> r.Play:
        self.decisions += 1
        return self.turn_over(seat, decide(self.view(seat)))

    def turn_over(self, seat: int, move: r.Move) -> r.Play:
        """Open a move's cards and check it. Raises `Illegal`."""
        cards = move.cards
        faces: tuple[int, ...] = ()
        if cards:
            hand = self.rules.hand(self.state, seat)
            for card in cards:
                if card not in hand or cards.count(card) > 1:
                    r.check_held(cards, hand)  # It raises, and is too slow to call for every move.
                faces += (self.faces[card],)
        if type(action := move.action) is tuple and len(action) <= r.MAX_ACTION_NUMBERS:
            play = r.Play(action, cards, faces)
        else:
            ask = self.rules.ask(self.state)
            assert isinstance(ask, r.Choose | r.Snatch)
            r.check_size(move, ask)
            play = move.played(faces)
        self.rules.check(self.state, seat, play)
        if self._check_hand is not None:
            self._check_hand(self.view(seat), play)
        return play

    def faces_of(self, cards: Sequence[int]) -> tuple[int, ...]:
        faces: tuple[int, ...] = ()
        for card in cards:
            faces += (self.faces[card],)
        return faces

    def _hide(self, faces: Sequence[int]) -> tuple[int, ...]:
        first = len(self.faces)
        self.faces += self._stream.shuffled(faces)
        return tuple(range(first, len(self.faces)))

    def _roll(self, count: int, sides: int) -> tuple[int, ...]:
        return self._hide([1 + self._stream.below(sides) for _ in range(count)])

    def _snatch(self, ask: r.Snatch, decide: Decide[S]) -> r.Snatched:
        if ask.race != self._race:
            self._race, self._clock_ms, self._grabs = ask.race, 0, {}
        for seat in ask.seats:
            if seat not in self._grabs:
                self.decisions += 1
                self._grabs[seat] = decide(self.view(seat))
        times: Mapping[int, int] = {s: ask.clamp(self._grabs[s].at_ms, self._clock_ms) for s in ask.seats}
        self._clock_ms = min(times.values(), default=ask.limit_ms)
        due = [seat for seat in ask.seats if times[seat] == self._clock_ms]
        return r.Snatched(self._clock_ms, {seat: self.turn_over(seat, self._grabs.pop(seat)) for seat in due})
