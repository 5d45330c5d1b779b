"""What the table puts on a phone's or a TV's screen as time passes, on a clock that the test moves."""

from lanrace.table.api.settings import Setup
from lanrace.table.play.seat import COVER_PACE_MS
from lanrace.table.shell.sessions import TV_RESULT_MS
from tests.table.conftest import party
from tests.table.party import is_asked, log, playing, until, whole_result

__all__ = ["party"]


async def seated(party, *names, **setup):
    table = await party.host("Laptop", Setup(**{"timer_s": 0} | setup), seated=False)
    guests = [table.seat_phone(name) for name in names]
    guests[0].start()
    await until(lambda: all(map(is_asked, guests)))
    return table, *guests


def seat_of(guest):
    return guest._shell.sessions.current.seat_of(guest._visitor)


async def miss_until_a_bot_covers(party, guest):
    while not playing(guest).resting:
        await until(lambda: is_asked(guest) and playing(guest).timer_ms)
        question = playing(guest).question
        party.jump(60_000)
        await until(lambda question=question: playing(guest).question != question)


async def test_time_outs_are_notices_and_the_covering_bot_leaves_time_to_step_in(party):
    _, ann = await seated(party, "Ann", rivals={"bot": 1}, timer_s=60)
    await miss_until_a_bot_covers(party, ann)
    notices = [line.text for line in ann.screen().log if line.notice]
    assert notices[0].startswith("Time ran out, so a safe move was made. You played")
    assert "A bot is playing for you until you take your seat back." in notices
    seat = seat_of(ann)
    await until(lambda: seat.due_ms)
    assert seat.due_ms - seat._asked.since_ms == COVER_PACE_MS >= 5000


async def test_a_seat_taken_back_from_the_bot_has_a_clean_round(party):
    _, ann, _ = await seated(party, "Ann", "Ben", game="throttle")
    ann.rest()
    await until(lambda: seat_of(ann)._asked.grab)
    for _ in ("while the bot has picked", "once the seat is back"):
        board = playing(ann).scene.board
        assert [car.name for car in board.cars if car.reaching or car.holder is not None] == []
        assert board.route == ()
        if playing(ann).resting:
            ann.press("")
    assert playing(ann).scene.prompt.startswith("Trace")
    assert not playing(ann).resting and all(action.enabled for action in playing(ann).scene.actions)


async def pass_until_the_bot_wins(party, *guests):
    def passed():
        party.jump(1000)
        for guest in guests:
            if playing(guest).question is not None:
                guest.press("pass", playing(guest).race_ms)
        return all(guest.screen().result for guest in guests)

    await until(passed)
    return await whole_result(guests[0])


async def test_level_seats_score_alike_and_the_result_gives_way_but_can_be_seen_again(party):
    table, ann, ben = await seated(party, "Ann", "Ben", game="throttle", rivals={"bot": 1}, level="hard")
    tv = table.spectator()
    ended = await pass_until_the_bot_wins(party, ann, ben)
    assert [place.place for place in ended.places] == [1, 2, 2]
    points = await until(lambda: {row.name: row.points for row in ann.screen().lobby.scores})
    assert points["Ann"] == points["Ben"]

    assert tv.screen().result
    party.jump(TV_RESULT_MS)
    await until(lambda: tv.screen().result is tv.screen().playing is None)

    bens = await whole_result(ben)
    ben.dismiss_result()
    assert ben.screen().result is None and ben.screen().lobby.has_result
    ben.reopen_result()
    assert ben.screen().result == bens and table.record()

    assert "passes" in log(ben)
    ann.pick_game("carts")
    ann.start()
    await until(lambda: playing(ben) and playing(ben).game == "carts")
    assert "passes" not in log(ben) and ben.screen().result is None


async def test_a_tv_is_given_the_game_s_cues_in_order_and_each_remark_with_its_speaker(party):
    table, ann = await seated(party, "Ann", game="carts", rivals={"bot": 1})
    tv = table.spectator()
    ann.rest()
    cues = await until(lambda: party.jump(500) or (len(playing(tv).cues) > 3 and playing(tv).cues))
    assert [cue.number for cue in cues] == list(range(cues[0].number, cues[0].number + len(cues)))
    ann.say("Nice!")
    said = await until(lambda: next((line for line in tv.screen().log if line.kind == "chat"), None))
    assert (said.remark, said.avatar) == ("Nice!", ann.screen().lobby.you.avatar)
