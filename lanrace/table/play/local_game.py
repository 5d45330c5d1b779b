"""One game as it is played at this peer: its seats, its bots and the presses of its people."""

from collections.abc import Mapping
from typing import Protocol

from msgspec.structs import replace

from fairtable.node.inputs import BotsMoved
from fairtable.room.notes import Marks
from fairtable.rules import Illegal, Move
from fairtable.stream import Stream
from lanrace.games.presenting import Draft, Scene
from lanrace.table.api.settings import Player
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.play.seat import LocalSeat, NodeDriver
from lanrace.table.play.shown_game import ShownGame
from lanrace.words import _


class Habits(Protocol):
    """The standing choice that each person starts a game with."""

    def recall(self, game: str, person: bytes) -> Draft: ...

    def keep(self, game: str, person: bytes, habit: Draft) -> None: ...


class LocalGame:
    def __init__(self, shown: ShownGame, driver: NodeDriver, player: Player, habits: Habits) -> None:
        self.shown = shown
        self._driver, self._habits = driver, habits
        self._bots_think = False
        self.seats = {
            seat: LocalSeat(
                shown, driver, seat, round(player.pace_s * 1000) if player.auto and not number else None
            )
            for number, seat in shown.held.seats.items()
        }
        game, people = shown.held.terms.game, shown.held.fixture.occasion.people
        self._people = {seat: each.person for seat in self.seats if (each := people[seat])}
        shown.standing = {seat: habits.recall(game, person) for seat, person in self._people.items()}
        shown.audience = [None, *(seat for seat, local in self.seats.items() if local.resting != "auto")]
        shown.hurries = player.auto and len(shown.audience) == 1

    @property
    def marks(self) -> Marks:
        resting = {seat: local.resting for seat, local in self.seats.items() if local.resting}
        signals = {seat: local.signal for seat, local in self.seats.items() if local.signal}
        return Marks(self.shown.held.id, resting, signals)

    @property
    def due_ms(self) -> int | None:
        """When `advance` next has something to do."""
        shown = self.shown
        dues = [] if shown.still else [local.due_ms for local in self.seats.values()]
        times = [due_ms - shown.clock_ms + shown.now_ms for due_ms in dues if due_ms is not None]
        return min([*times, *filter(None, [shown.due_ms])], default=None)

    def seat_of(self, visitor: Visitor) -> LocalSeat | None:
        seat = self.shown.seat_of(visitor)
        return None if seat is None else self.seats[seat]

    def scene(self, visitor: Visitor) -> Scene:
        """While a bot covers for someone, their screen says so and asks nothing of them."""
        shown, local, seat = self.shown, self.seat_of(visitor), self.shown.seat_of(visitor)
        scene = shown.kit.presenter.scene(shown.view(seat), shown.around(seat), visitor.draft)
        if local and local.resting and not scene.finished:
            return replace(scene, prompt=_("A bot is playing for you."), preview=(), coach="", coach_touch="")
        return scene

    def advance(self) -> None:
        """Show what is due, and let seats and bots act on it."""
        shown = self.shown
        shown.show_what_is_due()
        shown.notice_silence()
        for local in self.seats.values() if shown.held.live else ():
            local.follow_its_player()
            if not shown.still:
                local.advance()
        self._run_bots()

    def press(self, visitor: Visitor, action: str, clock_ms: int) -> None:
        """The first press of someone whose bot is playing only takes the seat back."""
        shown, local, seat = self.shown, self.seat_of(visitor), self.shown.seat_of(visitor)
        visitor.refusal = ""
        if local and local.wake():
            visitor.draft = ()
            return
        clock_ms = local.race_clock(clock_ms) if local else 0
        pressed = shown.kit.presenter.press(
            shown.view(seat), shown.around(seat), visitor.draft, action, clock_ms
        )
        if local and pressed.signal is not None:
            local.signal = pressed.signal
        if local and pressed.standing is not None:
            shown.standing[local.seat] = pressed.standing
        if local and pressed.habit is not None and local.seat in self._people:
            self._habits.keep(shown.held.terms.game, self._people[local.seat], pressed.habit)
        try:
            if local and pressed.move and shown.still:
                raise Illegal("The table is paused.")
            if local and pressed.move:
                local.play(pressed.move)
        except Illegal as error:
            visitor.refusal = str(error)
        else:
            visitor.draft, visitor.draft_lasts, visitor.refusal = (
                pressed.draft,
                pressed.lasting,
                pressed.refusal,
            )

    def _run_bots(self) -> None:
        held, kit = self.shown.held, self.shown.kit
        if self._bots_think or (task := held.match.bot_task) is None:
            return
        self._bots_think = True

        def think() -> dict[int, Move]:
            return {job.seat: kit.bot(job.view, job.level, Stream(job.key)) for job in task.jobs}

        def thought(moves: Mapping[int, Move]) -> None:
            self._bots_think = False
            self._driver.do(BotsMoved(held.id, task.token, moves))

        self._driver.off_loop(think, thought)
