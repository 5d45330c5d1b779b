"""The race's moments: which cues an event gives, and how long the screens hold it.

| kind        | seat | figures                            |
|-------------|------|------------------------------------|
| `lights`    |      |                                    |
| `reveal`    |      | the round                          |
| `move`      | yes  | spaces gained, gear                |
| `stoke`     | yes  | the number flipped, the new speed  |
| `wake`      | yes  | spaces gained                      |
| `overtake`  | yes  | the new place, the seat now behind |
| `toll`      | yes  | embers paid                        |
| `near-miss` | yes  | speed, limit                       |
| `skid`      | yes  | speed, limit                       |
| `choke`     | yes  |                                    |
| `cool`      | yes  | embers                             |
| `last-lap`  | yes  | the number of laps                 |
| `finish`    | yes  | place                              |
| `win`       | yes  |                                    |

A near miss is a bend that took the boiler's last ember. In a race of one lap, `last-lap` comes as the first
cart leaves the last bend. Every cue follows from public state, so it is the same for every screen.
"""

from fairtable.rules import Event
from lanrace.games.carts import events as e
from lanrace.games.carts.presenter.drawing import MOTION_MS
from lanrace.games.carts.road import Road, running_order
from lanrace.games.carts.state import Cart, Race
from lanrace.games.presenting import Beat, Cue

GLANCE_MS = 350
MOVE_MS = MOTION_MS + 100
LOOK_MS = 900
LIGHTS_MS = 1600
WIN_MS = 1800
CAPTION_MS = 1600
"""A caption outlasts its hold, so that it can be read while the race goes on."""
PODIUM = 3
UNHURRIED_CARTS = 6
LEAST_HOLD_PERCENT = 65
"""What is left of a hold with twice that many carts."""


def closing_line(road: Road) -> int:
    """The `pos` from which the end is in sight: the last lap, or in a race of one lap the last bend."""
    return road.finish - road.length or road.lines[-1].pos


class Stager:
    """For the state just after the events."""

    def __init__(self, race: Race, road: Road) -> None:
        self._race, self._road = race, road

    def beat(self, event: Event) -> Beat:
        """Only its hold and cues are set."""
        match event:
            case e.Lots():
                return Beat(hold_ms=LOOK_MS)
            case e.Pick():
                return self._in_turn(MOVE_MS)
            case e.Reveal(1):
                cues = Cue("reveal", None, (1,), LOOK_MS), Cue("lights", None, (), LIGHTS_MS)
                return Beat(hold_ms=LIGHTS_MS, cues=cues)
            case e.Reveal(number):
                return Beat(hold_ms=MOVE_MS + 200, cues=(Cue("reveal", None, (number,), LOOK_MS),))
            case e.Drive():
                return self._drive(event)
            case e.Cool(seat, embers) if embers:
                return Beat(cues=(Cue("cool", seat, (embers,), LOOK_MS),))
            case e.Toll():
                return self._toll(event)
            case e.Turn() if event.choked or event.stalled:
                return self._in_turn(LOOK_MS, Cue("choke", event.seat, (), CAPTION_MS))
            case e.Turn() | e.VeteranTurn() if self._begins_the_end(self._race.carts[event.seat]):
                laps = self._road.finish // self._road.length
                return Beat(hold_ms=LOOK_MS, cues=(Cue("last-lap", event.seat, (laps,), CAPTION_MS),))
            case e.Finish(seat, 1):
                return Beat(hold_ms=WIN_MS, cues=(Cue("win", seat, (), WIN_MS + CAPTION_MS),))
            case e.Finish(seat, place):
                return self._in_turn(LOOK_MS, Cue("finish", seat, (place,), CAPTION_MS))
        return Beat()

    def is_news(self, event: Event) -> bool:
        """Whether a watcher would remark on it. A move or a toll is news only if it makes a moment."""
        match event:
            case e.Drive():
                cart = self._race.carts[event.seat]
                overtake = self._overtake(cart, event.gained)
                is_at_the_front = overtake is not None and overtake.figures[0] <= PODIUM
                return is_at_the_front or event.by == "stoke" or self._begins_the_end(cart)
            case e.Toll():
                return any(cue.kind != "toll" for cue in self._toll(event).cues)
        return not isinstance(event, e.Cool | e.Discard)

    def _in_turn(self, hold_ms: int, *cues: Cue) -> Beat:
        """Something that happens to cart after cart. In a crowd, each begins before the last has ended."""
        crowd = max(len(self._race.carts) - UNHURRIED_CARTS, 0)
        percent = 100 - (100 - LEAST_HOLD_PERCENT) * crowd // UNHURRIED_CARTS
        return Beat(hold_ms=hold_ms * percent // 100, cues=cues)

    def _drive(self, event: e.Drive) -> Beat:
        cart = self._race.carts[event.seat]
        cues = [Cue("move", cart.seat, (event.gained, 0 if cart.veteran else cart.gear), MOTION_MS)]
        if event.by == "stoke":
            cues.append(Cue("stoke", cart.seat, (event.spaces, cart.run.speed), LOOK_MS))
        elif event.by == "wake":
            cues.append(Cue("wake", cart.seat, (event.gained,), LOOK_MS))
        if overtake := self._overtake(cart, event.gained):
            cues.append(overtake)
        return self._in_turn(MOVE_MS + 200 * (event.by == "stoke"), *cues)

    def _overtake(self, cart: Cart, gained: int) -> Cue | None:
        """A cart that is about to skid back has passed nobody."""
        run = cart.run
        if not run.ended and self._road.tolls(run.began, cart.pos, run.speed - run.bend) > cart.boiler:
            return None
        order = running_order(self._race)
        if not gained or cart.seat not in order[:-1]:
            return None
        index = order.index(cart.seat)
        behind = self._race.carts[order[index + 1]]
        if behind.pos < cart.pos - gained or not behind.run.ended:
            return None
        return Cue("overtake", cart.seat, (len(self._race.finished) + index + 1, behind.seat), CAPTION_MS)

    def _toll(self, event: e.Toll) -> Beat:
        cart = self._race.carts[event.seat]
        figures = cart.run.speed, event.limit
        if event.paid < event.cost:
            return self._in_turn(LOOK_MS + MOTION_MS, Cue("skid", cart.seat, figures, CAPTION_MS))
        paid = Cue("toll", cart.seat, (event.paid,), LOOK_MS)
        if (
            cart.boiler
            or cart.run.status
            or self._road.tolls(event.pos, cart.pos, figures[0] - cart.run.bend)
        ):
            return self._in_turn(GLANCE_MS, paid)
        return self._in_turn(MOVE_MS, paid, Cue("near-miss", cart.seat, figures, CAPTION_MS))

    def _begins_the_end(self, cart: Cart) -> bool:
        road = self._road
        line = closing_line(road)
        others = (other.pos for other in self._race.carts if other is not cart)
        return cart.run.began < line <= cart.pos < road.finish and all(pos < line for pos in others)
