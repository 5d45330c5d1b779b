"""Carries out what a person does for themselves. A command that fails is answered on their screen."""

from typing import assert_never

from fairtable.node import inputs as i
from fairtable.node.outputs import CannotDo
from lanrace.screens import commands as c
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.present.announcements import chat_is_on
from lanrace.table.shell.loop import Shell
from lanrace.words import _
from lanrace.words.reasons import explained


def do_for_self(shell: Shell, visitor: Visitor, command: c.OwnCommand) -> None:
    shell.set_time()
    try:
        _carry_out(shell, visitor, command)
    except CannotDo as error:
        shell.visitors.tell(visitor, explained(error), notice=True)
    if isinstance(command, c.ReportClock):  # A clock changes no screen by itself.
        shell.wake()
    else:
        shell.settle()


def _carry_out(shell: Shell, visitor: Visitor, command: c.OwnCommand) -> None:
    snapshot, number = shell.snapshot, visitor.number
    session, current = shell.sessions.on_screen(visitor), shell.sessions.current
    seat = current.seat_of(visitor) if current else None
    match command:
        case c.Press():
            if session:
                session.press(visitor, command)
        case c.SaveInput():
            if session:
                session.save_input(visitor, command)
        case c.ReportClock():
            if current:
                current.report_clock(visitor, command)
        case c.Rest():
            if seat:
                seat.rest("break")
        case c.Skip():
            if session and session.shown.can_skip(visitor):
                session.shown.skip()
        case c.DismissResult():
            if session and session.game.ended:
                visitor.dismissed = session.game.id
                if snapshot.table.rights(number).may("organise"):
                    shell.visitors.television.dismissed = session.game.id
                if session.shown.seat_of(visitor) is not None:
                    visitor.guided = False
                    shell.do(i.Ready(number, again=True))
        case c.ReopenResult():
            if not snapshot.live:
                visitor.dismissed = b""
        case c.Say(text):
            if not chat_is_on(snapshot):
                raise CannotDo(_("This game is played in silence, so chat is off."))
            shell.do(i.Say(number, text))
        case c.Ready():
            if snapshot.table.briefing_until_ms is not None:
                shell.do(i.Ready(number))
        case c.SetReading(on):
            shell.do(i.SetReading(number, on))
        case c.Vote(game):
            shell.do(i.CastVote(number, game))
        case c.SetWatching(on):
            shell.do(i.WantSeat(number, not on))
        case c.SetGuided(on):
            visitor.guided = on
        case c.SetColour(colour):
            shell.do(i.SetColour(number, colour))
        case c.SetAvatar(avatar):
            shell.do(i.SetAvatar(number, avatar))
        case c.SetBrisk(on):
            shell.visitors.brisk = on
        case c.Leave():
            if seat:
                seat.rest("left")
            shell.do(i.GetUp(number))
        case _:
            assert_never(command)
