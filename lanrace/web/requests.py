"""Turns a page's requests into calls on its guest. The table decides what each person may do."""

from typing import assert_never

from msgspec import UNSET

from lanrace.table.api.ports import Guest
from lanrace.web import messages as m


def carry_out(guest: Guest, request: m.ForSelf | m.ForTable) -> None:
    if isinstance(request, m.ForSelf):
        _for_self(guest, request)
    else:
        _for_table(guest, request)


def _for_self(guest: Guest, request: m.ForSelf) -> None:
    match request:
        case m.PressRequest(action, clock_ms, question):
            if question is UNSET or ((playing := guest.screen().playing) and playing.question == question):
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
        case m.ReopenRequest():
            guest.reopen_result()
        case m.ReadyRequest():
            guest.ready()
        case m.WatchRequest(on):
            guest.set_watching(on)
        case m.CoachRequest(on):
            guest.set_guided(on)
        case m.VoteRequest(game):
            guest.vote(game)
        case m.ColourRequest(colour):
            guest.set_colour(colour)
        case m.BriskRequest(on):
            guest.set_brisk(on)
        case m.LeaveRequest():
            guest.leave()
        case _:
            assert_never(request)


def _for_table(guest: Guest, request: m.ForTable) -> None:
    match request:
        case m.PauseRequest(on):
            guest.pause(on)
        case m.BranchRequest():
            guest.branch()
        case m.RetakeRequest():
            guest.retake()
        case m.EndRequest():
            guest.end_game()
        case m.StopRequest():
            guest.stop_for_tonight()
        case m.AnswerRequest(question, yes):
            guest.answer(question, yes)
        case m.RemoveRequest(person):
            guest.remove(person)
        case m.HandOnRequest(person):
            guest.hand_on(person)
        case m.PickRequest(game):
            guest.pick_game(game)
        case m.CupRequest(name):
            guest.pick_cup(name)
        case m.ChallengeRequest(game, name):
            guest.pick_challenge(game, name)
        case m.TrackRequest(track):
            guest.pick_track(track)
        case m.OptionRequest(name, value, person):
            guest.set_option(name, value, person)
        case m.RivalsRequest(rivals):
            guest.set_rivals(rivals)
        case m.TimerRequest(timer_s, person):
            guest.set_timer(timer_s, person)
        case m.StartRequest():
            guest.start()
        case m.StartNowRequest():
            guest.start_now()
        case m.CallOffRequest():
            guest.call_off()
        case _:
            assert_never(request)
