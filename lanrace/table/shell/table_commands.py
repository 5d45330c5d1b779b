"""Puts the commands that run a table into the node's terms. The node decides who may give them."""

from typing import assert_never

from fairtable.node import inputs as i
from fairtable.node.outputs import CannotDo
from fairtable.node.snapshot import TableSnapshot
from fairtable.room.people import Attendee
from lanrace.games import find, playable
from lanrace.screens import commands as c
from lanrace.table.lobby import plans
from lanrace.table.present.lobby_view import FOLLOW_BRANCH
from lanrace.table.shell.loop import Shell
from lanrace.words import _


def run_table(shell: Shell, number: int, command: c.TableCommand) -> None:
    if isinstance(command, c.Start):
        _renew_an_old_plan(shell, number)
    shell.do(_input_for(shell, number, command))


def listed_person(table: TableSnapshot, person: str) -> Attendee:
    for attendee in table.attendance.listed:
        if attendee.person.hex() == person:
            return attendee
    raise CannotDo(_("That person is no longer at the table."))


def knows_the_rules(shell: Shell, number: int) -> bool:
    """Whether this person has played the next game before, at this table or with this laptop."""
    table = shell.snapshot.table
    if not (table.plan and (attendee := table.person(number))):
        return False
    tonight = (result for result in table.results if result.game_name == table.plan.game)
    has_played = any(seat.person == attendee.person for result in tonight for seat in result.seats)
    return has_played or shell.club.has_played(attendee.person, table.plan.game)


def _input_for(shell: Shell, number: int, command: c.TableCommand) -> i.Input:
    table = shell.snapshot.table
    match command:
        case c.Start():
            return i.Order(number, "start", is_ready=knows_the_rules(shell, number))
        case c.StartNow():
            return i.Order(number, "start now")
        case c.CallOff():
            return i.Order(number, "call off")
        case c.Pause(on):
            return i.Order(number, "pause" if on else "lift")
        case c.StopForTonight():
            return i.Order(number, "stop")
        case c.Branch():
            return i.Order(number, "branch")
        case c.EndGame():
            return i.Order(number, "end")
        case c.Retake():
            return i.Order(number, "retake")
        case c.Answer(question, yes):
            if question == FOLLOW_BRANCH:
                return i.Order(number, "retake" if yes else "stay")
            asked = {request.id.hex(): request.id for request in table.rights(number).requests}
            return i.Decide(number, asked.get(question, b""), yes)
        case c.Remove(person):
            return i.Remove(number, listed_person(table, person).person)
        case c.HandOn(person):
            return i.HandOn(number, listed_person(table, person).person)
        case c.LetBack(person):
            for each in table.lobby.removed if table.lobby else ():
                if each.person.hex() == person:
                    return i.LetBack(number, each.person)
            raise CannotDo(_("That person is not being kept out."))
        case _:
            assert_never(command)


def _renew_an_old_plan(shell: Shell, number: int) -> None:
    """A plan that was made before an upgrade is played by today's rules."""
    plan = shell.snapshot.table.plan
    if plan and plan.game in playable() and find(plan.game).rules_version != plan.rules_version:
        shell.do(i.SetPlan(number, plans.with_game(plan, plan.game)))
        shell.settle()
