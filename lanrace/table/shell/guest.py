"""The `Guest` port: what one person does for themselves. A wish that fails is answered on their screen."""

from collections.abc import Iterator
from contextlib import contextmanager

from fairtable.node import inputs as i
from fairtable.node.outputs import CannotDo
from fairtable.room.notes import Who
from lanrace.games import playable
from lanrace.games.contract import BadSetup
from lanrace.games.presenting import Topic
from lanrace.screens.screen import Screen
from lanrace.table.lobby import plans
from lanrace.table.play.seat import LocalSeat
from lanrace.table.present.announcements import chat_is_on
from lanrace.table.shell.controls import PersonControls


class ShellGuest(PersonControls):
    @property
    def token(self) -> str:
        return self._visitor.token

    @property
    def person(self) -> str:
        sitter = self._node.room.company.people.get(Who(self._node.room.me, self._visitor.number))
        return sitter.person.hex() if sitter else ""

    @property
    def person_pass(self) -> str:
        return self.person and self._shell.door.pass_for(self.person)

    def screen(self) -> Screen:
        return self._shell.views.screen(self._visitor, self._shell.now_ms())

    def help(self) -> tuple[Topic, ...]:
        report, plan = self._shell.views.on_screen(self._visitor), self._node.starting.plan
        if report and self._node.starting.briefing_until_ms is None:
            return report.shown.kit.presenter.help()
        if plan is None or plan.game not in playable():
            return ()
        try:
            return plans.rehearse(plan).presenter.help()
        except BadSetup:
            return plans.rehearse(plans.usual_plan(playable()[plan.game])).presenter.help()

    def press(self, action: str, clock_ms: int = 0) -> None:
        if self._may_act and (report := self._shell.views.on_screen(self._visitor)):
            with self._acting():
                report.local.press(self._visitor, action, clock_ms)

    def report_clock(self, race: int, clock_ms: int) -> None:
        report, local = self._shell.views.current, self._seat
        if (
            report
            and local
            and report.shown.race
            and report.shown.race.race == race
            and not report.shown.still
        ):
            self._shell.set_time()
            local.report_clock(clock_ms)
            self._shell.wake()

    def say(self, text: str) -> None:
        if self._may_act:
            with self._acting():
                if not chat_is_on(self._node):
                    raise CannotDo("This game is played in silence, so chat is off.")
                self._shell.do(i.Say(self._visitor.number, text))

    def ready(self) -> None:
        if self._node.starting.briefing_until_ms is not None:
            self._do(i.Ready(self._visitor.number))

    def vote(self, game: str) -> None:
        self._do(i.CastVote(self._visitor.number, game))

    def set_colour(self, colour: int) -> None:
        self._do(i.SetColour(self._visitor.number, colour))

    def rest(self) -> None:
        if local := self._seat:
            with self._acting():
                local.rest("break")

    def skip(self) -> None:
        views = self._shell.views
        if (
            self._may_act
            and (report := views.on_screen(self._visitor))
            and views.can_skip(report, self._visitor)
        ):
            with self._acting():
                report.shown.skip()

    def dismiss_result(self) -> None:
        """A player who does so is ready to play again on the same terms."""
        visitor, report = self._visitor, self._shell.views.on_screen(self._visitor)
        if self._may_act and report and report.held.ended:
            visitor.dismissed, played = report.held.id, report.shown.seat_of(visitor) is not None
            visitor.guided &= not played
            if not self._node.may.organise(visitor.number):
                self._shell.visitors.television.dismissed = report.held.id
            self._do(*([i.Ready(visitor.number, again=True)] if played else []))

    def reopen_result(self) -> None:
        if self._may_act and not self._node.games.live:
            self._visitor.dismissed = b""
            self._do()

    def set_watching(self, watching: bool) -> None:
        self._do(i.WantSeat(self._visitor.number, not watching))

    def set_guided(self, guided: bool) -> None:
        if self._may_act:
            self._visitor.guided = guided
            self._do()

    def set_brisk(self, brisk: bool) -> None:
        if self._may_act:
            self._shell.visitors.brisk = brisk
            self._do()

    def set_connected(self, connected: bool, *, briefed: bool = False) -> None:
        if self._may_act:
            self._visitor.connected = connected
            self._do(i.SetConnected(self._visitor.number, connected, briefed))

    def leave(self) -> None:
        """The person at the keyboard only gives up their seat. Their machine leaves when the table closes."""
        if local := self._seat:
            local.rest("left")
        self._do(i.GetUp(self._visitor.number))

    @property
    def _may_act(self) -> bool:
        shell, visitor = self._shell, self._visitor
        return not (shell.views.closed or visitor.closed or visitor is shell.visitors.television)

    @property
    def _seat(self) -> LocalSeat | None:
        report = self._shell.views.current
        return report.local.seat_of(self._visitor) if report and self._may_act else None

    @contextmanager
    def _acting(self) -> Iterator[None]:
        self._shell.set_time()
        try:
            yield
        except CannotDo as error:
            self._shell.visitors.tell(self._visitor, str(error), notice=True)
        self._shell.settle()

    def _do(self, *wishes: i.Input) -> None:
        if self._may_act:
            with self._acting():
                self._shell.do(*wishes)
