"""The `Controls` port: one person's wishes for the whole table, put into the node's terms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from fairtable.node import inputs as i
from fairtable.node.outputs import CannotDo
from fairtable.room.notes import Personal, Plan, RivalSeat
from fairtable.room.people import Sitter
from lanrace.games import find, find_cup, playable
from lanrace.games.contract import BadSetup, Settings
from lanrace.games.cups import Cup
from lanrace.screens.screen import Rival
from lanrace.table.api.ports import Refused
from lanrace.table.lobby import plans, series
from lanrace.table.lobby.cup_progress import leg_of
from lanrace.table.lobby.options import with_option
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.present.lobby_view import FOLLOW_BRANCH
from lanrace.table.records.shelf import shelved
from lanrace.table.shell.loop import Shell


class PersonControls:
    def __init__(self, shell: Shell, visitor: Visitor) -> None:
        self._shell, self._node, self._visitor = shell, shell.node, visitor

    def pick_game(self, name: str) -> None:
        with self._wish():
            plan, game = self._single_plan(), find(name)
            if (name, game.rules_version) != (plan.game, plan.rules_version):
                plan = plans.with_game(
                    plan, name, self._shell.visitors.earlier_settings.get(name, Settings())
                )
                plan = self._with_solo_rivals(plan, game.solo_rivals)
            self._set_plan(plan)

    def pick_cup(self, name: str) -> None:
        with self._wish():
            plan = self._single_plan()
            if name:
                plan = series.with_cup(self._with_settings_of(plan, cup := find_cup(name)), cup)
                plan = self._with_solo_rivals(plan, cup.solo_rivals)
            self._set_plan(plan)

    def pick_up_cup(self, cup: str) -> None:
        """With the rivals of its last leg."""
        with self._wish():
            plan, room = self._single_plan(), self._node.room
            if not (so_far := next((each for each in room.cups if each.definition.id.hex() == cup), None)):
                raise CannotDo("That cup was not played at this table.")
            rules = find_cup(so_far.definition.name)
            plan = series.with_cup(self._with_settings_of(plan, rules), rules, so_far)
            if last := next((each for each in room.counted if each.root == so_far.roots[-1]), None):
                rivals = (
                    RivalSeat(seat.name, seat.kind, seat.level) for seat in last.seats if not seat.person
                )
                plan = series.next_leg(replace(plan, rivals=tuple(rivals)))
            self._set_plan(plan)

    def pick_challenge(self, game: str, name: str) -> None:
        with self._wish():
            if self._shell.wire.mesh:
                raise CannotDo("Challenges are for playing alone.")
            self._set_plan(series.with_challenge(self._single_plan(), game, name))

    def pick_track(self, track: str) -> None:
        with self._wish():
            plan = self._plan()
            self._set_settings(plan, shelved(self._shell.home, find(plan.game), track))

    def set_option(self, name: str, value: str, person: str | None = None) -> None:
        with self._wish():
            plan, may_read = self._plan(), self._visitor.number == 0
            settings = with_option(find(plan.game), Settings({}, plan.files), name, value, may_read=may_read)
            if person is None:
                self._set_settings(plan, settings)
            elif plan.challenge:
                raise CannotDo("A challenge is the same for everyone.")
            else:
                sitter = self._sitter(person)
                values = {**sitter.values, name: plans.checked_own_value(plan, name, settings.values[name])}
                self._shell.do(
                    i.SetPersonal(self._visitor.number, Personal(sitter.person, sitter.timer_s, values))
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
                    i.SetPersonal(self._visitor.number, Personal(sitter.person, checked_s, sitter.values))
                )

    def remove(self, person: str) -> None:
        with self._wish():
            self._shell.do(i.Remove(self._visitor.number, self._sitter(person).person))

    def let_back(self, person: str) -> None:
        with self._wish():
            removed = self._node.room.lobby.removed if self._node.room.lobby else ()
            if not (found := next((each.person for each in removed if each.person.hex() == person), None)):
                raise CannotDo("That person is not being kept out.")
            self._shell.do(i.LetBack(self._visitor.number, found))

    def hand_on(self, person: str) -> None:
        with self._wish():
            self._shell.do(i.HandOn(self._visitor.number, self._sitter(person).person))

    def start(self) -> None:
        plan = self._node.starting.plan
        if plan and plan.game in playable() and find(plan.game).rules_version != plan.rules_version:
            with self._wish():  # The plan was made before an upgrade.
                self._set_plan(plans.with_game(plan, plan.game, Settings(plan.values, plan.files)))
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
        if question == FOLLOW_BRANCH:
            return self._order("retake" if yes else "stay")
        with self._wish():
            asked = {
                request.id.hex(): request.id for request in self._node.requests.open_to(self._visitor.number)
            }
            self._shell.do(i.Decide(self._visitor.number, asked.get(question, b""), yes))
        return None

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

    def _single_plan(self) -> Plan:
        """With no cup or challenge. What was chosen for its game is kept, in case it is picked again."""
        plan, earlier = self._plan(), self._shell.visitors.earlier_settings
        if series.challenge_of(plan):
            plan = plans.with_game(plan, plan.game, earlier.get(plan.game, Settings()))
            plan = self._with_solo_rivals(plan, find(plan.game).solo_rivals)
        earlier.update(series.settings_by_game(plan))
        return series.single(plan)

    def _with_settings_of(self, plan: Plan, cup: Cup) -> Plan:
        """What the people here last chose for its games."""
        earlier = self._shell.visitors.earlier_settings
        chosen = [earlier[game] for game in cup.games if game in earlier]
        values = {option: value for each in chosen for option, value in each.values.items()}
        return replace(
            plan, values=values, files={file: text for each in chosen for file, text in each.files.items()}
        )

    def _with_solo_rivals(self, plan: Plan, rivals: Sequence[tuple[str, str]]) -> Plan:
        return plan if self._shell.wire.mesh else plans.with_rivals(plan, [Rival(*rival) for rival in rivals])

    def _set_settings(self, plan: Plan, settings: Settings) -> None:
        leg = leg_of(plan, ())
        if leg and leg.values.keys() & settings.values.keys():
            raise CannotDo("The cup sets that itself. Pick a single game to choose it.")
        self._set_plan(plans.with_settings(plan, settings))

    def _set_plan(self, plan: Plan) -> None:
        self._shell.do(i.SetPlan(self._visitor.number, plan))

    def _sitter(self, person: str) -> Sitter:
        for sitter in self._node.room.company.listed:
            if sitter.person.hex() == person:
                return sitter
        raise CannotDo("That person is no longer at the table.")
