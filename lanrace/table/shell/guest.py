"""The `Guest` port: one person's screen, and the way in for their commands."""

from collections.abc import Callable

from fairtable.node import inputs as i
from fairtable.room.notes import Plan
from lanrace.games import playable
from lanrace.games.contract import BadSetup
from lanrace.games.presenting import Topic
from lanrace.screens.commands import Command, OwnCommand, PlanCommand, ShelfCommand, TableCommand
from lanrace.screens.screen import Screen
from lanrace.table.api.ports import Refused
from lanrace.table.lobby import plans
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.shell.club_commands import decide_on_track, mend_league, save_track
from lanrace.table.shell.loop import Shell
from lanrace.table.shell.own_commands import do_for_self
from lanrace.table.shell.plan_commands import change_plan
from lanrace.table.shell.screens import screen_of
from lanrace.table.shell.table_commands import run_table


class ShellGuest:
    def __init__(self, shell: Shell, visitor: Visitor) -> None:
        self._shell, self._visitor = shell, visitor

    @property
    def token(self) -> str:
        return self._visitor.token

    @property
    def person(self) -> str:
        attendee = self._shell.snapshot.table.person(self._visitor.number)
        return attendee.person.hex() if attendee else ""

    @property
    def person_pass(self) -> str:
        return self.person and self._shell.door.pass_for(self.person)

    @property
    def appearance(self) -> object:
        return self._shell.shared_changes, self._visitor.half_made

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        told: object = None  # The first news always goes through, as it may be of a change just before this.

        def look() -> None:
            nonlocal told
            if told != (told := self.appearance):
                changed()

        return self._shell.subscribe(look)

    def screen(self) -> Screen:
        return screen_of(self._shell, self._visitor)

    def help(self) -> tuple[Topic, ...]:
        session, table = self._shell.sessions.on_screen(self._visitor), self._shell.snapshot.table
        if session and table.briefing_until_ms is None:
            return session.kit.presenter.help()
        plan = table.plan
        if plan is None or plan.game not in playable():
            return ()
        try:
            return plans.rehearse(plan).presenter.help()
        except BadSetup:
            return plans.rehearse(Plan(plan.game, playable()[plan.game].rules_version)).presenter.help()

    def do(self, command: Command) -> None:
        shell, visitor = self._shell, self._visitor
        if isinstance(command, OwnCommand):
            if self._may_act:
                do_for_self(shell, visitor, command)
            return
        if visitor.closed:
            raise Refused(visitor.closed)
        with shell.refusing():
            if isinstance(command, PlanCommand):
                change_plan(shell, visitor.number, command)
            elif isinstance(command, TableCommand):
                run_table(shell, visitor.number, command)
            elif isinstance(command, ShelfCommand):
                decide_on_track(shell, visitor, command)
            else:
                mend_league(shell, visitor, command)

    def save_track(self, game: str, text: str) -> str:
        if self._visitor.closed:
            raise Refused(self._visitor.closed)
        with self._shell.refusing():
            return save_track(self._shell, self._visitor, game, text)

    def set_connected(self, connected: bool) -> None:
        if self._may_act:
            self._visitor.connected = connected
            self._shell.do(i.SetConnected(self._visitor.number, connected))
            self._shell.settle()

    @property
    def _may_act(self) -> bool:
        shell, visitor = self._shell, self._visitor
        return not (shell.closed or visitor.closed or visitor is shell.visitors.television)
