"""The rules of throttle.

A circuit of maze cards is turned over and a die names a car. On each card the leader's track ends at the
next leader, and whoever snatches the last of them wins a card. Three cards win the game.
With more seats than cars, a snatched car stays on offer, and the quickest to snatch the right one wins.

Every time is on a screen's own clock, which starts with the round's countdown. The seat with the longest
head start sees the cards when that ends, and the others later. The round closes at one time for all.

Grabs are settled only once every clock has passed them, so by then no slow link or late start can beat them.
The holder of the winning car is then asked once more, and its machine answers with a time a moment later.
That drops the flag. Near misses are settled before it, and a screen shows a right car just as a wrong one.
"""

from collections.abc import Sequence

from fairtable import rules as r
from fairtable.stream import Stream
from lanrace.games.throttle import model as m
from lanrace.games.throttle.mazes import CARS, Maze
from lanrace.words import _

PENALTY_ROUNDS = 20
"""After these a wrong car is free again, or seats that are often wrong would never finish."""
MOST_MISSES = len(CARS)
"""A seat can be beaten to five cars. One more miss counts as a pass, so nobody can spin a round out."""


class Throttle:
    state_type = m.State

    def __init__(self, data: m.Data) -> None:
        self.data = data
        self.shares_cars = len(data.head_starts_s) > len(CARS)
        self._mazes = [(maze, maze.upside_down()) for maze in data.mazes]

    def mazes(self, state: m.State) -> list[Maze]:
        """The circuit's cards, the way up that they lie."""
        return [self._mazes[laid.card][laid.upside_down] for laid in state.circuit]

    def leaders(self, state: m.State) -> list[int]:
        cars = [state.die]
        for maze in self.mazes(state):
            cars.append(maze.leads_to(cars[-1]))
        return cars

    def reveal_ms(self, seat: int | None) -> int:
        """When a seat's cards appear. Onlookers see them last, as a player may be looking on too."""
        head_starts_s = self.data.head_starts_s
        own_s = min(head_starts_s) if seat is None else head_starts_s[seat]
        return self.data.countdown_ms + 1000 * (max(head_starts_s) - own_s)

    def is_false_start(self, seat: int | None, at_ms: int) -> bool:
        return at_ms < self.reveal_ms(seat) + self.data.reaction_ms

    def limit_ms(self, state: m.State) -> int:
        return self.reveal_ms(None) + self.data.card_ms * len(state.circuit)

    def circuit_cards(self, round_number: int) -> int:
        """How many cards a round has, if the pile allows."""
        return min(self.data.cards + self.data.grow * (round_number - 1), m.CIRCUITS[-1])

    def has_penalty(self, state: m.State) -> bool:
        return self.data.penalty and state.round <= PENALTY_ROUNDS

    def taker(self, state: m.State, car: int) -> int | None:
        """The seat that has taken a car out of the others' reach."""
        return None if self.shares_cars else holder(state, car)

    def champion(self, state: m.State) -> int | None:
        held = (len(driver.prizes) for driver in state.drivers)
        return next((seat for seat, prizes in enumerate(held) if prizes >= self.data.prizes_to_win), None)

    def flag_move(self, state: m.State, seat: int | None) -> r.Move | None:
        """The answer that closes the round, if it is this seat's to give."""
        if seat is None or seat != self._flag_bearer(state):
            return None
        grab, run_on_ms = state.drivers[seat].grab, self.data.run_on_ms
        assert grab and run_on_ms
        return r.Move((m.PASS,), at_ms=min(grab.at_ms + run_on_ms, self.limit_ms(state)))

    def _flag_bearer(self, state: m.State) -> int | None:
        if state.phase != "race" or not state.now_ms or self.data.run_on_ms is None:
            return None
        return holder(state, self.leaders(state)[-1])

    def start(self) -> m.State:
        return m.State([m.Driver() for _ in self.data.head_starts_s], [list(range(m.DECK_SIZE))])

    def ask(self, state: m.State) -> r.Ask | None:
        if state.phase == "race":
            bearer = self._flag_bearer(state)
            seats = looking(state) if bearer is None else tuple(sorted((*looking(state), bearer)))
            return r.Snatch(seats, state.round, self.limit_ms(state))
        if state.phase == "tracing":
            return r.Next()
        return r.Chance() if self.champion(state) is None else None

    def check(self, state: m.State, seat: int, play: r.Play) -> None:
        if play.cards or len(play.action) != 1 or not 0 <= play.action[0] <= m.PASS:
            raise r.Illegal(_("Snatch one of the six cars, or pass."))

    def apply(self, state: m.State, answer: r.Answer) -> Sequence[r.Event]:
        if isinstance(answer, r.Snatched):
            return self._settle(state, answer)
        if not isinstance(answer, r.Rolled):
            return self._check_cars(state)
        if state.phase == "lot":
            state.phase, state.roller = "ready", answer.stream.below(len(state.drivers))
            return [m.Lot(state.roller)]
        return [self._line_up(state, answer.stream)]

    def hand(self, state: m.State, seat: int) -> Sequence[int]:
        return ()

    def forfeit(self, state: m.State, seat: int) -> Sequence[r.Event]:
        if seat == self._flag_bearer(state):
            return _drop_flag(state)
        if state.phase != "race" or seat not in looking(state):
            return []
        state.drivers[seat].status = "passed"
        _stop_when_done(state)
        return [m.Pass(seat)]

    def at_rest(self, state: m.State) -> bool:
        return state.phase not in ("race", "tracing")

    def outcome(self, state: m.State) -> r.Outcome:
        """Of seats with equally many cards, the first to have had that many is ahead."""
        ranks = [_rank(driver) for driver in state.drivers]
        return r.Outcome(tuple(sorted(range(len(ranks)), key=ranks.__getitem__)))

    def _line_up(self, state: m.State, stream: Stream) -> r.Event:
        if state.round:
            state.roller = (state.roller + 1) % len(state.drivers)
        state.circuit = []
        while state.pile and len(state.circuit) < self.circuit_cards(state.round + 1):
            state.circuit.append(m.Laid(stream.take(state.pile[0]), bool(stream.below(2))))
            if not state.pile[0]:
                del state.pile[0]
        state.die = stream.below(len(CARS))
        state.phase, state.round, state.now_ms = "race", state.round + 1, 0
        for driver in state.drivers:
            driver.status, driver.grab, driver.misses = "looking", None, 0
        return m.Lineup(state.round, state.roller, CARS[state.die], tuple(state.circuit))

    def _settle(self, state: m.State, answer: r.Snatched) -> list[r.Event]:
        """A dead heat goes to the roller, or to the next seat round from there."""
        state.now_ms = answer.at_ms
        if self._is_flagged(state, answer):
            return _drop_flag(state)
        events: list[r.Event] = []
        if answer.at_ms >= self.limit_ms(state):
            for seat in looking(state):
                state.drivers[seat].status = "late"
                events.append(m.Pass(seat, out_of_time=True))
        else:
            for seat in sorted(answer.plays, key=lambda seat: (seat - state.roller) % len(state.drivers)):
                events += self._reach(state, seat, answer.plays[seat].action[0])
        _stop_when_done(state)
        return events

    def _is_flagged(self, state: m.State, answer: r.Snatched) -> bool:
        """Any grab at or after the flag's time drops it too, so that its bearer cannot hold a round up."""
        bearer = self._flag_bearer(state)
        flag = self.flag_move(state, bearer)
        return flag is not None and (bearer in answer.plays or answer.at_ms >= flag.at_ms)

    def _reach(self, state: m.State, seat: int, car: int) -> list[r.Event]:
        driver = state.drivers[seat]
        if self.is_false_start(seat, state.now_ms):
            return _miss(state, seat, m.FalseStart(seat))
        if car == m.PASS:
            driver.status = "passed"
            return [m.Pass(seat)]
        rival = self.taker(state, car)
        driver.grab = m.Grab(car, state.now_ms)
        if rival is not None and (earlier := state.drivers[rival].grab):
            return _miss(state, seat, m.Beaten(seat, CARS[car], rival, state.now_ms - earlier.at_ms))
        driver.status = "snatched"
        return [m.Snatch(seat, CARS[car], state.now_ms - self.reveal_ms(seat))]

    def _check_cars(self, state: m.State) -> list[r.Event]:
        """The circuit stays in the state to be looked at, though its cards have left the table.

        The deck is too small for the prizes of a longer game or a bigger table, so those only stand for
        cards, which stay in play.
        """
        keeps_cards = self.data.prizes_to_win == m.USUAL_PRIZES and not self.shares_cars
        leaders = self.leaders(state)
        cards = [laid.card for laid in state.circuit]
        seat = holder(state, leaders[-1])
        if seat is not None and (grab := state.drivers[seat].grab):
            driver, time_ms = state.drivers[seat], grab.at_ms - self.reveal_ms(seat)
            driver.prizes.append(cards.pop() if keeps_cards else cards[-1])
            driver.last_won, driver.best_ms = state.round, min(time_ms, driver.best_ms or time_ms)
        events: list[r.Event] = [m.Check(state.round, tuple(CARS[car] for car in leaders), seat)]
        for loser, driver in enumerate(state.drivers):
            car = driver.car
            if self.has_penalty(state) and driver.prizes and car is not None and car != leaders[-1]:
                cards += [driver.prizes.pop()] * keeps_cards
                driver.last_won = state.round
                events.append(m.Penalty(loser, CARS[car]))
        state.pile.append(cards)
        state.phase = "checked"
        return events


def looking(state: m.State) -> tuple[int, ...]:
    return tuple(seat for seat, driver in enumerate(state.drivers) if driver.status == "looking")


def holder(state: m.State, car: int) -> int | None:
    """The first seat to have snatched a car."""
    return next((seat for seat, _at_ms in reached_for(state, car) if state.drivers[seat].car == car), None)


def reached_for(state: m.State, car: int) -> list[tuple[int, int]]:
    """The seats whose last grab was at a car, each with its time, the quickest first."""
    grabs = [(seat, driver.grab) for seat, driver in enumerate(state.drivers)]
    times = [(seat, grab.at_ms) for seat, grab in grabs if grab and grab.car == car]
    return sorted(times, key=lambda each: (each[1], (each[0] - state.roller) % len(state.drivers)))


def runner_up(state: m.State, car: int) -> tuple[int, int] | None:
    """The next seat to go for a car after its holder, and how many milliseconds later."""
    first, times = holder(state, car), dict(reached_for(state, car))
    if first is None:
        return None
    return next(((seat, at_ms - times[first]) for seat, at_ms in times.items() if seat != first), None)


def level(state: m.State) -> tuple[tuple[int, ...], ...]:
    groups: dict[tuple[int, int], tuple[int, ...]] = {}
    for seat, driver in enumerate(state.drivers):
        groups[_rank(driver)] = (*groups.get(_rank(driver), ()), seat)
    return tuple(seats for seats in groups.values() if len(seats) > 1)


def _rank(driver: m.Driver) -> tuple[int, int]:
    return -len(driver.prizes), driver.last_won if driver.prizes else 0


def _drop_flag(state: m.State) -> list[r.Event]:
    state.phase = "tracing"
    return [m.Flag()]


def _stop_when_done(state: m.State) -> None:
    if not looking(state):
        state.phase = "tracing"


def _miss(state: m.State, seat: int, event: r.Event) -> list[r.Event]:
    driver = state.drivers[seat]
    driver.misses += 1
    if driver.misses < MOST_MISSES:
        return [event]
    driver.status = "passed"
    return [event, m.Pass(seat)]
