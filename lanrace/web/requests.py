"""What a phone may do: act for its own guest, pause a game it plays in, and run a lobby that is its own."""

from lanrace.table.api.ports import Guest, Refused, Table
from lanrace.table.api.screen import Lobby
from lanrace.web import messages as m


def carry_out(table: Table, guest: Guest, request: m.ForSelf | m.ForGame | m.ForLobby) -> None:
    if isinstance(request, m.ForSelf):
        _for_self(guest, request)
    elif isinstance(request, m.ForGame):
        _for_game(table, guest, request)
    else:
        _for_lobby(table, guest.screen().lobby, request)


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


def _for_game(table: Table, guest: Guest, request: m.ForGame) -> None:
    playing = guest.screen().playing
    if playing is None or playing.seat is None:
        raise Refused("Only someone who is playing can do that.")
    if isinstance(request, m.PauseRequest):
        table.pause(request.on, guest)
    elif playing.can_branch:
        table.branch()


def _for_lobby(table: Table, lobby: Lobby, request: m.ForLobby) -> None:
    if not lobby.yours:
        raise Refused("Someone else sets up the games at this table.")
    match request:
        case m.PickRequest(game):
            table.pick_game(game)
        case m.OptionRequest(name, value):
            _check_not_a_path(lobby, name, value)
            table.set_option(name, value)
        case m.RivalsRequest(rivals):
            table.set_rivals(rivals)
        case m.TimerRequest(timer_s):
            table.set_timer(timer_s)
        case m.StartRequest():
            table.start()


def _check_not_a_path(lobby: Lobby, name: str, value: str) -> None:
    for option in lobby.options:
        if option.name == name and option.kind == "file" and all(c.value != value for c in option.choices):
            raise Refused("A file can only be picked on the laptop.")
