"""The moments of paradox. They follow from the public state alone."""

from collections.abc import Iterator, Sequence

from fairtable.rules import Event
from lanrace.games.paradox import state as s
from lanrace.games.presenting import Cue

MOVE_MS = 700
ENDING_MS = 3600
_CLEAR_MS = 1600
_NEW_ZONE_MS = 2600
_WARNING_MS = 1400
_WARNED_AT_CARDS = (15, 10, 5)


def cues(state: s.State, events: Sequence[Event]) -> Iterator[Cue]:
    """A `jump` has the road cards passed before it and after it, and the time zone entered, or else 0."""
    for event in events:
        match event:
            case s.Lay():
                yield Cue("lay", event.seat, (event.paradox,), MOVE_MS)
            case s.Burn():
                yield Cue("burn", event.seat, duration_ms=MOVE_MS)
            case s.Clear():
                yield Cue("clear", state.last[0] if state.last else None, (event.paradox,), _CLEAR_MS)
            case s.Drive():
                zone = zone_entered(state)
                figures = (_jumped_from(state), event.car, zone)
                yield Cue("jump", None, figures, _NEW_ZONE_MS if zone else _CLEAR_MS)
    if turned := tuple(event.paradox for event in events if isinstance(event, s.Reveal)):
        yield Cue("turn-up", None, turned, MOVE_MS)
    spent = any(isinstance(event, s.Lay | s.Burn) for event in events)
    if state.phase == "over":
        yield Cue("won" if state.car == s.ROADS else "lost", duration_ms=ENDING_MS)
    elif spent and state.cards_left in _WARNED_AT_CARDS:
        yield Cue("pile-low", None, (state.cards_left,), _WARNING_MS)


def zone_entered(state: s.State) -> int:
    """The time zone that the car's latest jump took it into, or 0 if it reached no new one."""
    zone = state.car // s.ZONE_ROADS
    return zone if state.car < s.ROADS and zone != _jumped_from(state) // s.ZONE_ROADS else 0


def _jumped_from(state: s.State) -> int:
    """The car stood before the paradox that has just been cleared."""
    return next(slot.road for slot in state.slots if state.last and slot.paradox == state.last[1])
