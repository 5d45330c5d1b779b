"""The `Controls` port: one person's wishes for the whole table, put into the node's terms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from fairtable.node import inputs as i
from fairtable.node.outputs import CannotDo
from fairtable.room.notes import Personal, Plan
from fairtable.room.people import Sitter
from lanrace.games import find, playable
from lanrace.games.contract import BadSetup, Settings
from lanrace.table.api.ports import Refused
from lanrace.table.api.screen import Rival
from lanrace.table.lobby import plans
from lanrace.table.lobby.options import with_option
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.present.lobby_view import person_id
from lanrace.table.shell.loop import Shell


class PersonControls:
    def __init__(self, shell: Shell, visitor: Visitor) -> None:
        self._shell, self._node, self._visitor = shell, shell.node, visitor

    def pick_game(self, name: str) -> None:
        with self._wish():
            plan, earlier = self._plan(), self._shell.visitors.earlier_settings
            if (name, find(name).rules_version) != (plan.game, plan.rules_version):
                earlier[plan.game] = Settings(plan.values, plan.files)
                alone = self._shell.wire.mesh is None
                self._set_plan(plans.with_game(plan, name, earlier.get(name, Settings()), alone=alone))

    def set_option(self, name: str, value: str, person: str | None = None) -> None:
        with self._wish():
            plan, may_read = self._plan(), self._visitor.number == 0
            settings = with_option(
                find(plan.game), Settings(plan.values, plan.files), name, value, may_read=may_read
            )
            if person is None:
                plan = replace(plan, values=settings.values, files=settings.files)
                plans.rehearse(replace(plan, rivals=()))
                self._set_plan(plan)
            else:
                sitter = self._sitter(person)
                values = {**sitter.values, name: plans.checked_own_value(plan, name, settings.values[name])}
                self._shell.do(
                    i.SetPersonal(self._visitor.number, Personal(sitter.who, sitter.timer_s, values))
                )

    def set_rivals(self, rivals: Sequence[Rival]) -> None:
        with self._wish():
            self._set_plan(plans.with_rivals(self._plan(), rivals))

    def set_timer(self, timer_s: int | None, person: str | None = None) -> None:
        with self._wish():
            plan, checked_s = self._plan(), None if timer_s is None else plans.checked_timer(timer_s)
            if person is None:
                self._set_plan(replace(plan, timer_s=checked_s or 0))
            else:
                sitter = self._sitter(person)
                self._shell.do(
                    i.SetPersonal(self._visitor.number, Personal(sitter.who, checked_s, sitter.values))
                )

    def remove(self, person: str) -> None:
        with self._wish():
            self._shell.do(i.Remove(self._visitor.number, self._sitter(person).who))

    def hand_on(self, person: str) -> None:
        with self._wish():
            self._shell.do(i.HandOn(self._visitor.number, self._sitter(person).who))

    def start(self) -> None:
        plan = self._node.starting.plan
        if plan and plan.game in playable() and find(plan.game).rules_version != plan.rules_version:
            self.pick_game(plan.game)  # The plan was made before an upgrade.
        self._order("start")

    def start_now(self) -> None:
        self._order("start now")

    def call_off(self) -> None:
        self._order("call off")

    def pause(self, paused: bool) -> None:
        self._order("pause" if paused else "lift")

    def stop_for_tonight(self) -> None:
        self._order("stop")

    def branch(self) -> None:
        self._order("branch")

    def end_game(self) -> None:
        self._order("end")

    def retake(self) -> None:
        self._order("retake")

    def answer(self, question: str, yes: bool) -> None:
        with self._wish():
            asked = {
                request.id.hex(): request.id for request in self._node.requests.open_to(self._visitor.number)
            }
            self._shell.do(i.Decide(self._visitor.number, asked.get(question, b""), yes))

    @contextmanager
    def _wish(self) -> Iterator[None]:
        if why := self._shell.views.closed or self._visitor.closed:
            raise Refused(why)
        try:
            yield
        except (CannotDo, BadSetup) as error:
            raise Refused(str(error)) from None
        self._shell.settle()

    def _order(self, deed: i.Deed) -> None:
        with self._wish():
            self._shell.do(i.Order(self._visitor.number, deed))

    def _plan(self) -> Plan:
        plan = self._node.starting.plan
        if (why := self._node.may.change_plan(self._visitor.number)) or plan is None:
            raise CannotDo(why)
        return plan

    def _set_plan(self, plan: Plan) -> None:
        self._shell.do(i.SetPlan(self._visitor.number, plan))

    def _sitter(self, person: str) -> Sitter:
        for sitter in self._node.room.company.listed:
            if person_id(sitter.who) == person:
                return sitter
        raise CannotDo("That person is no longer at the table.")
