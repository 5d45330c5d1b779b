"""Turns a page's requests into calls on its guest. The table decides what each person may do."""

from lanrace.table.api.ports import Guest
from lanrace.web import messages as m


def carry_out(guest: Guest, request: m.ForSelf | m.ForGame | m.ForLobby) -> None:
    if isinstance(request, m.ForSelf):
        _for_self(guest, request)
    else:
        _for_table(guest, request)


def _for_self(guest: Guest, request: m.ForSelf) -> None:
    match request:
        case m.PressRequest(action, clock_ms):
            guest.press(action, clock_ms)
        case m.ClockRequest(race, clock_ms):
            guest.report_clock(race, clock_ms)
        case m.SayRequest(text):
            guest.say(text)
        case m.RestRequest():
            guest.rest()
        case m.SkipRequest():
            guest.skip()
        case m.DismissRequest():
            guest.dismiss_result()
        case m.WatchRequest(on):
            guest.set_watching(on)
        case m.CoachRequest(on):
            guest.set_guided(on)
        case m.LeaveRequest():
            guest.leave()


def _for_table(guest: Guest, request: m.ForGame | m.ForLobby) -> None:
    match request:
        case m.PauseRequest(on):
            guest.pause(on)
        case m.BranchRequest():
            guest.branch()
        case m.PickRequest(game):
            guest.pick_game(game)
        case m.OptionRequest(name, value):
            guest.set_option(name, value)
        case m.RivalsRequest(rivals):
            guest.set_rivals(rivals)
        case m.TimerRequest(timer_s):
            guest.set_timer(timer_s)
        case m.StartRequest():
            guest.start()
