"""A game dealt by a trusted dealer, with no cryptography and no log: for `sim` and for testing rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from fairtable import rules as r
from fairtable.stream import Stream

S = TypeVar("S")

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
        self._rolled = r.Rolled(stream)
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

    def step(self, decide: Callable[[r.View[S]], r.Move]) -> Sequence[r.Event] | None:
        """Answer one ask and return its events, or None if the game is over."""
        return next(self.steps(decide), None)

    def steps(
        self, decide: Callable[[r.View[S]], r.Move], quiet: bool = False
    ) -> Iterator[Sequence[r.Event]]:
        """Play on to the end, giving the events of each answer.

        If `quiet`, nobody reads them, so rules that have a `quick_apply` may take short cuts.
        """
        rules, state = self.rules, self.state
        quick_apply = getattr(rules, "quick_apply", None) if quiet else None
        apply = quick_apply(self._rolled, self._faces_of) if quick_apply else rules.apply
        answer: r.Answer
        while (ask := rules.ask(state)) is not None:
            if type(ask) is r.Choose:  # Much quicker than `isinstance` on a Struct.
                self.decisions += len(ask.seats)
                plays = {}
                for seat in ask.seats:
                    plays[seat] = self.turn_over(seat, decide(self.view(seat)))
                answer = r.Chosen(plays)
            elif type(ask) is r.Chance:
                answer = self._rolled
            elif type(ask) is r.Open:
                answer = r.Opened(self._faces_of(ask.cards))
            elif type(ask) is r.Seal:
                answer = r.Hidden(tuple([self._hide(faces) for _, faces in ask.decks]))
            elif type(ask) is r.Shuffle:
                answer = r.Hidden((self._hide(ask.faces),))
            elif type(ask) is r.Roll:
                answer = r.Hidden(tuple([self._roll(count, ask.sides) for _, count in ask.dice]))
            elif type(ask) is r.Snatch:
                answer = self._snatch(ask, decide)
            else:
                answer = _DONE
            yield apply(state, answer)

    def turn_over(self, seat: int, move: r.Move) -> r.Play:
        """Open a move's cards and check it. Raises `Illegal`."""
        action = move.action
        if isinstance(action, bytes) or len(action) > r.MAX_ACTION_NUMBERS:
            ask = self.rules.ask(self.state)
            assert isinstance(ask, r.Choose | r.Snatch)
            r.check_size(move, ask)
        if cards := move.cards:
            r.check_held(cards, self.rules.hand(self.state, seat))
            play = move.played(self._faces_of(cards))
        else:
            play = move.played()
        self.rules.check(self.state, seat, play)
        if self._check_hand is not None:
            self._check_hand(self.view(seat), play)
        return play

    def _faces_of(self, cards: Sequence[int]) -> tuple[int, ...]:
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

    def _snatch(self, ask: r.Snatch, decide: Callable[[r.View[S]], r.Move]) -> r.Snatched:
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
