"""The moments of throttle. Until the race is over, a right car is cued just as a wrong one is."""

from collections.abc import Iterator, Sequence

from fairtable.rules import Event, View
from lanrace.games.presenting import Cue
from lanrace.games.throttle import model as m
from lanrace.games.throttle.board import TRACE_CARD_MS
from lanrace.games.throttle.rules import Throttle

VERDICT_MS = 2600
_GRAB_MS = 600


def cues(rules: Throttle, view: View[m.State], events: Sequence[Event]) -> Iterator[Cue]:
    """The cards appear by each screen's own clock, so `countdown` says how many milliseconds that takes."""
    for event in events:
        match event:
            case m.Lineup():
                yield Cue("countdown", event.roller, (rules.reveal_ms(view.seat),))
            case m.Snatch():
                yield Cue("snatch", event.seat, duration_ms=_GRAB_MS)
            case m.Beaten() | m.FalseStart() | m.Penalty() | m.Check(seat=None):
                yield Cue("miss", event.seat, duration_ms=_GRAB_MS)
            case m.Check():
                kind = "win-card" if rules.champion(view.state) is None else "win"
                yield Cue(kind, event.seat, duration_ms=VERDICT_MS)
    if view.state.phase == "tracing":
        cards = len(view.state.circuit)
        yield Cue("drive", figures=(cards,), duration_ms=TRACE_CARD_MS * cards)
