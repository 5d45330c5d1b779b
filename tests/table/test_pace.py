"""The table runs ahead of its screens, which can be brisk, and which say who has gone silent."""

from lanrace.games.carts.presenter.staging import LIGHTS_MS, MOVE_MS
from lanrace.table.api.settings import Setup
from lanrace.table.play.lead import LEAST_MS, MOST_MS, Lead
from lanrace.table.shell.loop import Shell
from tests.table.party import is_asked, make_a_move, playing, until

STEP_MS = 50


async def two_at_one_laptop(party, monkeypatch):
    """At the first plan, with animation, and a clock that moves only by `party.jump`."""
    table = await party.solo(Setup(rivals={}, timer_s=0))
    guests = [table.local, table.seat_phone("Bo")]
    table.start()
    await until(lambda: all(map(is_asked, guests)))
    stopped_ms = table._shell.now_ms()
    monkeypatch.setattr(Shell, "now_ms", lambda _: stopped_ms + party._ahead_ms)
    party.animated = True
    return table._shell.sessions.current.shown, guests


def set_off(guest, *presses):
    for action in (*presses, "card:2", "go"):
        guest.press(action)


def until_asked(party, guest):
    """How long it takes."""
    for waited_ms in range(0, 20_000, STEP_MS):
        if is_asked(guest):
            return waited_ms
        party.jump(STEP_MS)
    raise AssertionError("never asked")


async def test_standing_answers_leave_before_their_moves_are_shown_but_only_just(party, monkeypatch):
    shown, (ann, bo) = await two_at_one_laptop(party, monkeypatch)
    set_off(ann, "free-only")
    set_off(bo, "free-only")
    card = next(card for card in playing(ann).scene.board.own.hand if card.usable)
    ann.press(card.action)
    assert playing(ann).scene.preview == (f"You will discard {card.name}.",)
    while shown.latest.state.round == 1:
        assert not (is_asked(ann) or is_asked(bo))
        party.jump(STEP_MS)
    assert playing(ann).scene.board.round == 1
    assert 0 < shown.playback.left_ms(shown.now_ms) <= LEAST_MS + 1000
    until_asked(party, ann)
    assert (playing(ann).scene.board.round, playing(ann).scene.board.step) == (2, "plan")
    assert "You discarded" in "".join(line.text for line in ann.screen().log)


async def test_switching_off_while_others_move_brings_the_question_back(party, monkeypatch):
    _, (ann, bo) = await two_at_one_laptop(party, monkeypatch)
    set_off(ann, "free-only")
    set_off(bo, "free-only")
    ann.press("free-only")
    until_asked(party, ann)
    assert (playing(ann).scene.board.round, playing(ann).scene.board.step) == (1, "move")


async def test_a_covering_bot_answers_before_playback_has_caught_up(party, monkeypatch):
    shown, (ann, bo) = await two_at_one_laptop(party, monkeypatch)
    set_off(ann)
    set_off(bo)
    ann.rest()
    bo.rest()
    first = shown.snapshot.prompt.number
    party.jump(shown.playback.due_ms - shown.now_ms)
    party.jump(shown.playback.left_ms(shown.now_ms) - LEAST_MS)
    await until(lambda: shown.snapshot.prompt.number != first, most_s=20)
    assert not shown.playback.caught_up


async def test_brisk_playback_halves_the_holds_and_the_animation(party, monkeypatch):
    _, (ann, bo) = await two_at_one_laptop(party, monkeypatch)
    bo.set_brisk(True)
    set_off(ann)
    set_off(bo)
    leader = next(
        guest for guest in (ann, bo) if playing(guest).seat == playing(ann).scene.board.standings[0]
    )
    assert until_asked(party, leader) == (LIGHTS_MS + MOVE_MS) // 2  # The lights, and one cart moves.
    assert playing(ann).scene.board.motion.duration_ms == 200


def test_the_lead_grows_at_once_with_a_slow_network_and_shrinks_by_degrees():
    lead, leads = Lead(), []
    for took_ms in (200, 5000, 0, 0):
        lead.answered_last(0)
        lead.frame_came(took_ms)
        lead.frame_came(60_000)
        leads.append(lead.ms)
    assert leads == [1000, MOST_MS, 850, 525]


async def silenced(party, names):
    ann, *_, last = await party.game(names)
    make_a_move(ann.local)
    await party.kill(last)
    party.jump(2100)
    return ann


async def test_a_silent_laptop_is_named_with_the_time_until_a_bot_takes_over(party):
    ann = await silenced(party, ["Ann", "Bo", "Cy"])
    words = "Waiting for Cy, whose laptop has gone silent. A bot takes over"
    await until(lambda: playing(ann.local).awaited == words)
    assert 0 < playing(ann.local).awaited_ms <= 18_000


async def test_with_too_few_left_the_countdown_is_to_a_pause_and_ends_with_it(party):
    ann = await silenced(party, ["Ann", "Bo"])
    await until(lambda: playing(ann.local).awaited.endswith("The table pauses"))
    for _ in range(4):
        party.jump(5000)
    now = playing(ann.local)
    assert ("Cannot reach Bo" in now.pause, now.awaited, now.awaited_ms) == (True, "", None)
