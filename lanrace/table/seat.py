"""One seat played at this peer: its timer, its race clock, and the bot that covers for its player."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fairtable.effects import Prompt
from fairtable.room.lobby import SHOW_MS
from fairtable.room.notes import Rest
from fairtable.rules import Illegal, Move, Snatch
from fairtable.stream import Stream
from lanrace.table.api.settings import USUAL_TIMER_S
from lanrace.table.people import Visitor

if TYPE_CHECKING:
    from lanrace.table.sitting import Sitting

MISSES_TO_REST = 2
SCREEN_LAG_MS = 2000
"""How far a screen's race clock may fall behind this peer's before this peer's counts instead."""


@dataclass
class _Turn:
    """One question, from when the screen first showed it. Times are on the sitting's clock."""

    number: int
    since_ms: int
    thinking: bool = False


class LocalSeat:
    def __init__(self, sitting: "Sitting", seat: int, visitor: Visitor | None, pace_ms: int | None) -> None:
        """With a `pace_ms` a bot makes every choice. With no visitor, its player has left."""
        self.seat = seat
        self.visitor = visitor
        self.resting: Rest | None = "auto" if pace_ms is not None else None if visitor else "break"
        self.signal: tuple[int, ...] = ()
        self._sitting = sitting
        self._pace_ms = pace_ms or 0
        self._longest_ms = max(sitting.terms.seats[seat].answer_ms - SHOW_MS, 0)
        self._misses = 0
        self._turn: _Turn | None = None
        self._reported = (-1, 0)

    @property
    def due_ms(self) -> int | None:
        """When this seat next acts by itself."""
        prompt, turn = self._sitting.asking(self.seat), self._turn
        if prompt is None or turn is None or turn.thinking or self._out_of_time:
            return None
        if self.resting:
            return turn.since_ms + self._pace_ms
        if isinstance(prompt.ask, Snatch) or not (self._longest_ms or self._offline):
            return None
        longest_ms = self._longest_ms or USUAL_TIMER_S * 1000
        return turn.since_ms + longest_ms * prompt.ask.timer_s // USUAL_TIMER_S

    def advance(self) -> None:
        sitting = self._sitting
        if (prompt := sitting.asking(self.seat)) is None:
            return
        if self._turn is None or self._turn.number != prompt.number:
            self._turn = _Turn(prompt.number, sitting.clock_ms)
            move = sitting.kit.presenter.automatic(sitting.view(self.seat), sitting.around(self.seat))
            if move is not None:
                self._choose(move)
                return
        due_ms = self.due_ms
        if due_ms is None or sitting.clock_ms < due_ms:
            self.report_clock(0)
        elif self.resting:
            self._think(prompt, self._turn)
        else:
            self._time_out()

    def play(self, move: Move) -> None:
        """The player's own move. Raises `Illegal`."""
        self._choose(move)
        self._misses = 0

    def race_clock(self, screen_ms: int) -> int:
        """A screen's time, held within what this peer's own clock allows."""
        race, shown_ms = self._sitting.race, self._sitting.race_ms
        if race is None:
            return 0
        reported_ms = self._reported[1] if self._reported[0] == race.race else 0
        return min(max(min(screen_ms, shown_ms), shown_ms - SCREEN_LAG_MS, reported_ms), race.limit_ms)

    def report_clock(self, screen_ms: int) -> None:
        sitting, clock_ms = self._sitting, self.race_clock(screen_ms)
        race = sitting.race
        if race is None or self.resting or self._out_of_time or not sitting.asking(self.seat):
            return
        sitting.match.report_clock(self.seat, clock_ms, sitting.now_ms)
        self._reported = race.race, clock_ms
        if clock_ms == race.limit_ms and (self._longest_ms or self._offline):
            self._miss()

    def rest(self, why: Rest) -> None:
        if not self.resting:
            self.resting = why
            self._sitting.marks_changed()

    def wake(self) -> bool:
        """Give the seat back to its player. True if the bot had it."""
        self._misses = 0
        if self.resting in (None, "auto"):
            return False
        self.resting = self._turn = None
        self._sitting.marks_changed()
        return True

    def connection_changed(self) -> None:
        if self.resting == "offline" and not self._offline:
            self.wake()
        if self._turn and not self._longest_ms:  # With timers off, one runs only while the phone is away.
            self._turn.since_ms = self._sitting.clock_ms

    @property
    def _out_of_time(self) -> bool:
        race = self._sitting.race
        return race is not None and self._reported == (race.race, race.limit_ms)

    @property
    def _offline(self) -> bool:
        return self.visitor is not None and self.visitor.offline_since_ms is not None

    def _choose(self, move: Move) -> None:
        self._sitting.choose(self.seat, move)
        self._turn = None

    def _time_out(self) -> None:
        sitting = self._sitting
        self._choose(sitting.kit.safe_move(sitting.view(self.seat), Stream(os.urandom(32))))
        if self.visitor:
            sitting.people.tell(self.visitor, "Time ran out, so a safe move was played for you.", sound="bad")
        self._miss()

    def _miss(self) -> None:
        self._misses += 1
        if self._misses >= MISSES_TO_REST:
            self.rest("offline" if self._offline else "idle")

    def _think(self, prompt: Prompt, turn: _Turn) -> None:
        sitting = self._sitting
        frame = sitting.shown
        view, level = sitting.view(self.seat), sitting.terms.seats[self.seat].level

        def thought(move: Move) -> None:
            turn.thinking = False
            asked = sitting.asking(self.seat)
            unchanged = sitting.shown is frame or isinstance(prompt.ask, Snatch)
            if self._turn is turn and asked and asked.number == turn.number and unchanged:
                try:
                    self._choose(move)
                except Illegal:
                    if not isinstance(prompt.ask, Snatch):
                        raise
                    turn.thinking = True  # This seat said that its time was up before a restart.

        turn.thinking = True
        sitting.off_loop(lambda: sitting.kit.bot(view, level, Stream(os.urandom(32))), thought)
