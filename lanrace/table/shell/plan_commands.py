"""Carries out the commands that change the next game."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from fairtable.node import inputs as i
from fairtable.node.outputs import CannotDo
from fairtable.room.notes import Personal, Plan, RivalSeat
from lanrace.games import find, find_cup
from lanrace.games.contract import Settings
from lanrace.games.cups import Cup
from lanrace.screens import commands as c
from lanrace.screens.screen import Rival
from lanrace.table.lobby import plans, series
from lanrace.table.lobby.cup_progress import leg_of
from lanrace.table.lobby.options import with_option
from lanrace.table.records.shelf import shelved
from lanrace.table.shell.loop import Shell
from lanrace.table.shell.table_commands import listed_person
from lanrace.words import _


def change_plan(shell: Shell, number: int, command: c.PlanCommand) -> None:
    table = shell.snapshot.table
    if (plan := table.plan) is None or not table.rights(number).may("change plan"):
        raise CannotDo(table.rights(number).cannot_change_plan)
    changed = _changed(shell, number, plan, command)
    if (
        isinstance(changed, Plan)
        and plan.cup
        and table.lobby
        and isinstance(command, c.SetOption | c.SetTimer)
    ):
        # The cup's next game may seat fewer rivals than its later ones, which must not lose them.
        changed = replace(changed, rivals=table.lobby.plan.rivals)
    shell.do(i.SetPlan(number, changed) if isinstance(changed, Plan) else i.SetPersonal(number, changed))


def _changed(shell: Shell, number: int, plan: Plan, command: c.PlanCommand) -> Plan | Personal:
    match command:
        case c.PickGame(name):
            plan, game = _single(shell, plan), find(name)
            if (name, game.rules_version, game.max_seats) == (plan.game, plan.rules_version, plan.max_seats):
                return plan
            plan = plans.with_game(plan, name, shell.visitors.earlier_settings.get(name, Settings()))
            return (
                _with_solo_rivals(shell, plan, game.solo_rivals)
                if game.offers_bots
                else plans.with_rivals(plan, ())
            )
        case c.PickCup(name):
            plan = _single(shell, plan)
            if not name:
                return plan
            plan = series.with_cup(_with_earlier_settings(shell, plan, cup := find_cup(name)), cup)
            return _with_solo_rivals(shell, plan, cup.solo_rivals)
        case c.PickUpCup():
            return _with_unfinished_cup(shell, _single(shell, plan), command.cup)
        case c.PickChallenge():
            if len(shell.snapshot.table.attendance.queue) > 1:
                raise CannotDo(_("Challenges are for playing alone."))
            return series.with_challenge(_single(shell, plan), command.game, command.name)
        case c.PickTrack(track):
            return _with_settings(plan, shelved(shell.home, find(plan.game), track))
        case c.SetOption(name, value, person):
            files = Settings({}, plan.files)
            settings = with_option(find(plan.game), files, name, value, may_read=number == 0)
            if person is None:
                return _with_settings(plan, settings)
            if plan.challenge:
                raise CannotDo(_("A challenge is the same for everyone."))
            attendee = listed_person(shell.snapshot.table, person)
            if all((option.name, option.kind) != (name, "seats") for option in find(plan.game).options):
                raise CannotDo(_("That option is the same for everyone."))
            value = settings.values[name].split(",")[0]
            return Personal(attendee.person, attendee.timer_s, {**attendee.values, name: value})
        case c.SetRivals(rivals):
            return plans.with_rivals(plan, rivals)
        case c.SetTimer(timer_s, person):
            timer_s = None if timer_s is None else plans.checked_timer(timer_s)
            if person is None:
                return replace(plan, timer_s=timer_s or 0)
            attendee = listed_person(shell.snapshot.table, person)
            return Personal(attendee.person, timer_s, attendee.values)
        case _:
            assert_never(command)


def _single(shell: Shell, plan: Plan) -> Plan:
    """The plan with no cup or challenge. What was chosen for its game is kept, in case it is picked again."""
    earlier = shell.visitors.earlier_settings
    if series.challenge_of(plan):
        plan = plans.with_game(plan, plan.game, earlier.get(plan.game, Settings()))
        plan = _with_solo_rivals(shell, plan, find(plan.game).solo_rivals)
    earlier.update(series.settings_by_game(plan))
    return series.single(plan)


def _with_unfinished_cup(shell: Shell, plan: Plan, cup: str) -> Plan:
    """The cup goes on with the rivals of its last leg that could seat any."""
    table = shell.snapshot.table
    if not (so_far := next((each for each in table.cups if each.definition.id.hex() == cup), None)):
        raise CannotDo(_("That cup was not played at this table."))
    rules = find_cup(so_far.definition.name)
    plan = series.with_cup(_with_earlier_settings(shell, plan, rules), rules, so_far)
    roots = [leg.root for leg in so_far.legs if find(leg.game_name).offers_bots]
    if last := next((each for each in table.results if each.root in roots[-1:]), None):
        rivals = (RivalSeat(seat.name, seat.kind, seat.level) for seat in last.seats if not seat.person)
        plan = replace(plan, rivals=tuple(rivals))
    return plan


def _with_earlier_settings(shell: Shell, plan: Plan, cup: Cup) -> Plan:
    """The plan with what the people here last chose for the cup's games."""
    earlier = shell.visitors.earlier_settings
    chosen = [earlier[game] for game in cup.games if game in earlier]
    values = {option: value for each in chosen for option, value in each.values.items()}
    files = {file: text for each in chosen for file, text in each.files.items()}
    return replace(plan, values=values, files=files)


def _with_solo_rivals(shell: Shell, plan: Plan, rivals: Sequence[tuple[str, str]]) -> Plan:
    return plan if shell.wire.mesh else plans.with_rivals(plan, [Rival(*rival) for rival in rivals])


def _with_settings(plan: Plan, settings: Settings) -> Plan:
    leg = leg_of(plan, ())
    if leg and leg.values.keys() & settings.values.keys():
        raise CannotDo(_("The cup sets that itself. Pick a single game to choose it."))
    return plans.with_settings(plan, settings)
