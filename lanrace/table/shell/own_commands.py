"""Carries out what a person does for themselves. A command that fails is answered on their screen."""

from typing import assert_never

from msgspec import UNSET

from fairtable.node import inputs as i
from fairtable.node.outputs import CannotDo
from lanrace.screens import commands as c
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.present.announcements import chat_is_on
from lanrace.table.shell.loop import Shell


def do_for_self(shell: Shell, visitor: Visitor, command: c.OwnCommand) -> None:
    shell.set_time()
    try:
        _carry_out(shell, visitor, command)
    except CannotDo as error:
        shell.visitors.tell(visitor, str(error), notice=True)
    if isinstance(command, c.ReportClock):  # A clock changes no screen by itself.
        shell.wake()
    else:
        shell.settle()


def _carry_out(shell: Shell, visitor: Visitor, command: c.OwnCommand) -> None:
    node, views, number = shell.node, shell.views, visitor.number
    report, current = views.on_screen(visitor), views.current
    seat = current.local.seat_of(visitor) if current else None
    match command:
        case c.Press(action, clock_ms, question):
            playing = None if question is UNSET else views.screen(visitor, shell.now_ms()).playing
            if report and (question is UNSET or (playing and playing.question == question)):
                report.local.press(visitor, action, clock_ms)
        case c.ReportClock(race, clock_ms):
            shown = current.shown if current else None
            if seat and shown and shown.race and shown.race.race == race and not shown.still:
                seat.report_clock(clock_ms)
        case c.Rest():
            if seat:
                seat.rest("break")
        case c.Skip():
            if report and views.can_skip(report, visitor):
                report.shown.skip()
        case c.DismissResult():
            if report and report.held.ended:
                visitor.dismissed = report.held.id
                if not node.may.organise(number):
                    shell.visitors.television.dismissed = report.held.id
                if report.shown.seat_of(visitor) is not None:
                    visitor.guided = False
                    shell.do(i.Ready(number, again=True))
        case c.ReopenResult():
            if not node.games.live:
                visitor.dismissed = b""
        case c.Say(text):
            if not chat_is_on(node):
                raise CannotDo("This game is played in silence, so chat is off.")
            shell.do(i.Say(number, text))
        case c.Ready():
            if node.starting.briefing_until_ms is not None:
                shell.do(i.Ready(number))
        case c.Vote(game):
            shell.do(i.CastVote(number, game))
        case c.SetWatching(on):
            shell.do(i.WantSeat(number, not on))
        case c.SetGuided(on):
            visitor.guided = on
        case c.SetColour(colour):
            shell.do(i.SetColour(number, colour))
        case c.SetBrisk(on):
            shell.visitors.brisk = on
        case c.Leave():
            if seat:
                seat.rest("left")
            shell.do(i.GetUp(number))
        case _:
            assert_never(command)
