"""A kill at any moment loses nothing, and a game that cannot go on holds nobody up."""

import asyncio

import pytest

from fairtable.audit import audit
from lanrace.table.connect import opening
from tests.evening.evening import Evening, simulated
from tests.evening.guests import (
    begin,
    gather,
    in_game,
    lobby,
    log,
    people,
    play_out,
    playing,
    scores,
    take_a_turn,
)


@simulated
async def test_the_only_laptop_killed_between_games_comes_back_to_the_same_evening(evening):
    laptop = await evening.host("Ann")
    pip = laptop.phone("Pip")
    laptop.table.keep_phone_port(7483)
    await begin(evening, laptop.me, [laptop.me, pip])
    await play_out(evening, [laptop.me, pip])
    laptop.me.set_timer(9, people(pip)["Pip"].id)
    before, key = lobby(pip), laptop.table.phone_key
    laptop.kill()
    assert [(each.names, each.in_game, each.phones) for each in opening.unfinished(laptop.disk)] == [
        (("Ann", "Pip"), False, True)
    ]
    await laptop.resume()
    after = lobby(laptop.wake("Pip"))
    assert (after.people, after.scores, after.table) == (before.people, before.scores, before.table)
    assert (laptop.table.phone_key, laptop.table.phone_port, laptop.disk.rows) == (key, 7483, {})


@simulated
async def test_a_paused_game_is_still_paused_after_a_kill(evening):
    laptop = await evening.host("Ann", {"timer_s": 5})
    pip = laptop.phone("Pip")
    await begin(evening, laptop.me, [laptop.me, pip])
    pip.pause(True)
    laptop.kill()
    await laptop.resume()
    await asyncio.sleep(120)
    assert playing(laptop.me).pause == "Pip paused the table." and "Time ran out" not in log(laptop.me)


@simulated
async def test_after_a_stop_all_gather_until_the_last_is_back(evening):
    ann, ben, cat = laptops = await in_game(evening, ["Ann", "Ben", "Cat"])
    ben.me.stop_for_tonight()
    await evening.until(lambda: not any(laptop.is_open for laptop in laptops))
    await cat.resume(), await ben.resume()
    await asyncio.sleep(60)
    assert playing(ben.me).pause.startswith("Waiting for Ann to")
    await ann.resume()
    assert [place.drop_outs for place in (await play_out(evening, [each.me for each in laptops])).places] == [
        0
    ] * 3


@pytest.mark.parametrize("games_since", [0, 1])
@simulated
async def test_a_game_that_the_others_finished_gives_way_to_the_lobby_and_counts_once(evening, games_since):
    ann, ben, cat = await in_game(evening, ["Ann", "Ben", "Cat"])
    cat.kill()
    await play_out(evening, [ann.me, ben.me])
    for _ in range(games_since):
        await begin(evening, ann.me, [ann.me, ben.me])
        await play_out(evening, [ann.me, ben.me])
    await cat.resume()
    await asyncio.sleep(5)
    assert (lobby(ann.me).cannot_start, cat.disk.rows, scores(cat.me)) == ("", {}, scores(ann.me))
    assert (scores(cat.me)["Ann"][2], scores(cat.me)["Cat"][0]) == (1 + games_since, 0)
    await begin(evening, ann.me, [ann.me, ben.me, cat.me])


@simulated
async def test_a_game_that_the_others_left_gives_way_to_the_lobby(evening):
    ann, ben = await in_game(evening, ["Ann", "Ben"])
    ben.kill()
    await evening.until(lambda: playing(ann.me).can_end)
    ann.me.end_game()
    await asyncio.sleep(3)
    await ben.resume()
    await evening.until(lambda: "given up" in log(ben.me), 5)
    await evening.until(lambda: not lobby(ann.me).cannot_start, 1)
    await begin(evening, ann.me, [ann.me, ben.me])
    assert len(ben.disk.rows) == 1


async def killed_as_the_game_ends(evening, half_writes):
    """Whether the kill came before the game was released."""
    ann, ben = await gather(evening, ["Ann", "Ben"])
    await begin(evening, ann.me, [ann.me, ben.me])
    for _ in range(2):
        await evening.until(lambda: take_a_turn(ann.me, ann.me.screen(), evening.random))
        await evening.until(lambda: playing(ben.me).question is not None)
        take_a_turn(ben.me, ben.me.screen(), evening.random)
    ben.disk.fails_in = half_writes
    await asyncio.sleep(1)
    if ben.is_open:
        return False
    await asyncio.sleep(10)
    await ben.resume()
    await asyncio.sleep(8)
    for laptop in (ann, ben):
        ((record, _),) = laptop.disk.records.values()
        verdict = audit(record, ann.shell.sessions.last_ended.shown.kit.rules)
        assert (verdict.ok, verdict.complete, laptop.disk.rows) == (True, True, {})
        assert [games for _, _, games in scores(laptop.me).values()] == [1, 1]
    assert ann.me.screen().result.verdict.startswith("Fair") and len(ann.seen("verdict")) == 1
    return True


def test_settling_carries_on_after_a_kill_at_each_last_write_and_then_the_journal_goes():
    half_writes = 0
    while Evening(0).run(lambda evening, n=half_writes: killed_as_the_game_ends(evening, n)):
        half_writes += 1
    assert half_writes > 10
