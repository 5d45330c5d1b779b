"""Bots that trace the cards as an eye does: long tracks take longer, and each crossing is a risk.

Deck and circuit length therefore set a bot's time and its mistakes through the geometry alone.
"""

from dataclasses import dataclass

from fairtable.rules import Move, View
from fairtable.stream import Stream
from lanrace.games.throttle.mazes import CARS, LETTERS, Maze
from lanrace.games.throttle.model import PASS, State
from lanrace.games.throttle.rules import Throttle


@dataclass(frozen=True)
class Eye:
    glance_ms: int
    """To find a car: on each card, and in the middle of the table."""
    step_ms: int
    crossing_ms: int
    slips_per_mille: int
    """The chance at each crossing, and at each change of card, of carrying on along another track."""


EYES = {
    "easy": Eye(1000, 125, 190, 22),
    "medium": Eye(700, 80, 130, 12),
    "hard": Eye(450, 45, 85, 5),
}
LOSES_PLACE_ONE_IN = 8
"""Any eye sometimes has to start a card again."""


def choose(rules: Throttle, view: View[State], level: str, stream: Stream) -> Move:
    state = view.state
    if flag := rules.flag_move(state, view.seat):
        return flag
    start_ms = max(rules.reveal_ms(view.seat) + rules.data.reaction_ms, state.now_ms + 1)
    limit_ms = rules.limit_ms(state)
    if level == "random":
        return Move((stream.below(PASS + 1),), at_ms=start_ms + stream.below(max(1, limit_ms - start_ms)))
    eye = EYES.get(level, EYES["medium"])
    car, time_ms = state.die, eye.glance_ms
    for maze in rules.mazes(state):
        car, card_ms = _trace(maze, car, eye, stream)
        time_ms += card_ms * (1 + (stream.below(LOSES_PLACE_ONE_IN) == 0))
    form_percent = 50 + stream.below(46) + stream.below(46)
    time_ms = time_ms * form_percent // 100
    if rules.taker(state, car) is not None:
        car, time_ms = PASS, eye.glance_ms
    elif view.seat is not None and state.drivers[view.seat].misses:
        time_ms //= 2  # A second look at familiar cards.
    if start_ms + time_ms >= limit_ms:
        return wait_out(rules, view, stream)
    return Move((car,), at_ms=start_ms + time_ms)


def wait_out(rules: Throttle, view: View[State], stream: Stream) -> Move:
    return Move((PASS,), at_ms=rules.limit_ms(view.state))


def _trace(maze: Maze, car: int, eye: Eye, stream: Stream) -> tuple[int, int]:
    """The car that the eye arrives at, and how long it takes."""
    lane = maze.lane_of(car)
    crossings = maze.crossings()
    met = sum(cell in crossings for cell in maze.cells(lane))
    time_ms = eye.glance_ms + eye.step_ms * len(maze.tracks[lane]) + eye.crossing_ms * met
    if any(stream.below(1000) < eye.slips_per_mille for _ in range(met + 1)):
        lane = stream.pick([other for other in range(len(CARS)) if other != lane])
    return LETTERS.index(maze.right[maze.exit_lane(lane)]), time_ms
