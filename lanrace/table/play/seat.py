"""One seat played at this peer: its timer, its race clock, and the bot that covers for its player."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from msgspec.structs import replace

from fairtable.effects import Prompt
from fairtable.node.inputs import ChooseMove, Input, RaceClockAt
from fairtable.node.snapshot import Snapshot
from fairtable.room.notes import Rest
from fairtable.room.times import SHOW_MS
from fairtable.rules import USUAL_TIMER_S, Illegal, Move, Snatch
from fairtable.stream import Stream
from lanrace.games.presenting import AnswersAhead, Draft, drafted_move, move_words
from lanrace.table.play.inputs import around_with_input
from lanrace.table.play.shown_game import ShownGame
from lanrace.words import _, sentences

T = TypeVar("T")

MISSES_TO_REST = 2
SCREEN_LAG_MS = 2000
"""How far a screen's race clock may fall behind this peer's before this peer's counts instead."""
COVER_PACE_MS = 5000
"""A bot that took over unasked waits this long for each choice, unless other people set the pace."""


class NodeDriver(Protocol):
    @property
    def snapshot(self) -> Snapshot: ...

    def do(self, wish: Input) -> None:
        """Hand the node one input now. What it refuses is raised."""

    def off_loop(self, work: Callable[[], T], done: Callable[[T], None]) -> None: ...


@dataclass
class _Asked:
    """One question, from when the screen first showed it. Times are on the game's clock."""

    number: int
    since_ms: int
    thinking: bool = False
    grab: Move | None = None
    """The covering bot's, kept back until its time, so that a player who returns finds a clean round."""


class LocalSeat:
    def __init__(self, game: ShownGame, driver: NodeDriver, seat: int, pace_ms: int | None) -> None:
        """With a `pace_ms` a bot makes every choice."""
        self.seat = seat
        self.resting: Rest | None = None if pace_ms is None else "auto"
        self.signal: tuple[int, ...] = ()
        self._game, self._driver = game, driver
        presenter = game.kit.presenter
        self._answerer = presenter if isinstance(presenter, AnswersAhead) else None
        self._pace_ms = pace_ms or 0
        self._longest_ms = max(game.snapshot.terms.seats[seat].answer_ms - SHOW_MS, 0)
        self._misses = 0
        self._asked: _Asked | None = None
        self._tried: tuple[int, Draft | None] | None = None
        """The question, and the standing choice, that it last tried to answer ahead."""
        self._reported = (-1, 0)
        self._offline = False

    @property
    def due_ms(self) -> int | None:
        """When this seat next acts by itself."""
        prompt, asked = self._game.asking(self.seat), self._asked
        if prompt is None or asked is None or asked.thinking or self._out_of_time:
            return None
        if asked.grab and isinstance(prompt.ask, Snatch):
            return self._game.clock_ms - self._game.race_ms + min(asked.grab.at_ms, prompt.ask.limit_ms)
        if self.resting:
            slow = self._took_over and not self._others_play and not isinstance(prompt.ask, Snatch)
            return asked.since_ms + (COVER_PACE_MS if slow else self._pace_ms)
        if isinstance(prompt.ask, Snatch) or not (self._longest_ms or self._offline):
            return None
        longest_ms = self._longest_ms or USUAL_TIMER_S * 1000
        return asked.since_ms + longest_ms * prompt.ask.timer_s // USUAL_TIMER_S

    def follow_its_player(self) -> None:
        """Notice that they have left, dropped off or come back."""
        visitor = self._game.visitor_at(self.seat)
        offline = visitor is not None and not visitor.connected
        if visitor is None:
            self.resting = "left"
        elif (self.resting == "offline" and not offline) or (self.resting == "left" and visitor.number):
            self.wake()
        if offline != self._offline and self._asked and not self._longest_ms:
            self._asked.since_ms = self._game.clock_ms  # With timers off, one runs only while they are away.
        self._offline = offline

    def advance(self) -> None:
        game = self._game
        self._answer_ahead()
        if (prompt := game.asking(self.seat)) is None:
            return None
        if self._asked is None or self._asked.number != prompt.number:
            self._asked = _Asked(prompt.number, game.clock_ms)
            if (
                move := game.kit.presenter.automatic(game.view(self.seat), game.around(self.seat))
            ) is not None:
                return self._choose(move, by_person=None)
        due_ms = self.due_ms
        if due_ms is None or game.clock_ms < due_ms:
            self.report_clock(game.race_ms if self._asked.grab else 0)
        elif self._asked.grab:
            self._cover(self._asked.grab, self._asked)
        elif self.resting:
            self._think(prompt, self._asked)
        else:
            self._time_out()
        return None

    def play(self, move: Move) -> None:
        """The player's own move. Raises `Illegal`."""
        self._choose(move, by_person=True)
        self._misses = 0

    def race_clock(self, screen_ms: int) -> int:
        """A screen's time, held within what this peer's own clock allows."""
        race, shown_ms = self._game.race, self._game.race_ms
        if race is None:
            return 0
        reported_ms = self._reported[1] if self._reported[0] == race.race else 0
        return min(max(min(screen_ms, shown_ms), shown_ms - SCREEN_LAG_MS, reported_ms), race.limit_ms)

    def report_clock(self, screen_ms: int) -> None:
        race, clock_ms = self._game.race, self.race_clock(screen_ms)
        is_bots = self.resting and not (self._asked and self._asked.grab)
        if (
            race is None
            or is_bots
            or self._reported == (race.race, clock_ms)
            or not self._game.asking(self.seat)
        ):
            return
        self._reported = race.race, clock_ms
        is_there = self.resting == "auto" or not (self.resting or self._offline)
        self._driver.do(RaceClockAt(self.seat, clock_ms, is_there))
        if clock_ms == race.limit_ms and (self._longest_ms or self._offline):
            self._miss()

    def rest(self, why: Rest) -> None:
        if not self.resting or (why == "left" and self.resting != "auto"):
            self.resting = why

    def wake(self) -> bool:
        """Give the seat back to its player. True if the bot had it."""
        self._misses = 0
        if self.resting in (None, "auto"):
            return False
        self.resting = self._asked = None
        return True

    @property
    def _out_of_time(self) -> bool:
        race = self._game.race
        return race is not None and self._reported == (race.race, race.limit_ms)

    @property
    def _took_over(self) -> bool:
        return self.resting in ("idle", "offline")

    @property
    def _is_paced(self) -> bool:
        return bool(self._pace_ms) or (self._took_over and not self._others_play)

    @property
    def _others_play(self) -> bool:
        game = self._game
        driven = {self.seat, *game.marks.resting, *(game.frame.stand_ins if game.frame else ())}
        return any(
            seat.peer is not None and n not in driven for n, seat in enumerate(game.snapshot.terms.seats)
        )

    def _answer_ahead(self) -> None:
        """A standing choice answers before the screens have caught up, and so does a bot with no pace."""
        game, latest = self._game, self._game.latest
        if self.resting and (game.playback.caught_up or self._is_paced):
            return
        if not (self._answerer and latest and (prompt := game.coming()) and self.seat in prompt.waiting):
            return
        attempt = prompt.number, None if self.resting else game.standing.get(self.seat, ())
        if attempt == self._tried:
            return
        self._tried, view = attempt, latest.view(self.seat)
        around = game.around(self.seat, latest)
        if move := self._answerer.standing_answer(view, replace(around, standing=attempt[1] or ())):
            self._choose(move, by_person=True if attempt[1] and not self._offline else None)
        elif self.resting:
            self._asked = _Asked(prompt.number, game.clock_ms)
            self._think(prompt, self._asked)

    def _choose(self, move: Move, *, by_person: bool | None) -> None:
        prompt = self._game.snapshot.prompt
        if prompt and prompt.waiting == (self.seat,):
            self._game.lead.answered_last(self._game.now_ms)
        self._driver.do(ChooseMove(self.seat, move, by_person))
        self._asked = None

    def _time_out(self) -> None:
        """A whole choice that lacks only its last press is sent as the player's own."""
        game, view, visitor = self._game, self._game.view(self.seat), self._game.visitor_at(self.seat)
        draft = visitor.draft if visitor else ()
        if move := drafted_move(game.kit.presenter, view, around_with_input(game, self.seat), draft):
            words = move_words(game.kit.presenter, view, move)
            self.play(move)
            self._tell(sentences(_("Time ran out, so your choice was sent."), words))
            return
        move = game.kit.safe_move(view, Stream(os.urandom(32)))
        words = move_words(game.kit.presenter, view, move)
        self._choose(move, by_person=False)
        self._tell(sentences(_("Time ran out, so a safe move was made."), words))
        self._miss()

    def _miss(self) -> None:
        self._misses += 1
        if self._misses >= MISSES_TO_REST and not self.resting:
            self.resting = "offline" if self._offline else "idle"
            self._tell(_("A bot is playing for you until you take your seat back."))

    def _tell(self, text: str) -> None:
        if visitor := self._game.visitor_at(self.seat):
            self._game.visitors.tell(visitor, text, "game", "bad", notice=True)

    def _think(self, prompt: Prompt, asked: _Asked) -> None:
        game, is_race = self._game, isinstance(prompt.ask, Snatch)
        frame, level = game.frame if is_race else game.latest, game.snapshot.terms.seats[self.seat].level
        assert frame
        view = frame.view(self.seat)

        def thought(move: Move) -> None:
            asked.thinking = False
            now = game.asking(self.seat) if is_race else game.snapshot.prompt
            if (
                self._asked is asked
                and now
                and now.number == asked.number
                and (is_race or (game.latest is frame and self.seat in now.waiting and game.snapshot.live))
            ):
                if is_race and self.resting != "auto" and (self._took_over or self._others_play):
                    asked.grab = move
                else:
                    self._cover(move, asked)

        asked.thinking = True
        self._driver.off_loop(lambda: game.kit.bot(view, level, Stream(os.urandom(32))), thought)

    def _cover(self, move: Move, asked: _Asked) -> None:
        try:
            self._choose(move, by_person=self.resting == "auto")
        except Illegal:
            if self._game.race is None:
                raise
            # Think again if its car has gone since. If not, it said before a restart that time was up.
            asked.thinking, asked.grab = asked.grab is None, None
