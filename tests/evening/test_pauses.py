"""No pause, seat or game waits for ever on someone who is not here."""

import asyncio

import pytest

from fairtable.node.pausing import MOST_PAUSES, MOST_STOPS
from fairtable.room.notes import Who
from lanrace.table.api.ports import Refused
from tests.evening.evening import simulated
from tests.evening.guests import begin, gather, in_game, lobby, log, play_out, playing, scores, seated

LONG = {"values": {"length": "long"}}


async def two_guests_play(evening):
    """And two more arrive, one at another laptop."""
    laptop = await evening.host("Laptop", LONG, seated=False)
    ann, ben = laptop.phone("Ann"), laptop.phone("Ben")
    await begin(evening, ann, [ann, ben])
    cat, dan = laptop.phone("Cat"), (await evening.join("Dan")).me
    await evening.until(lambda: playing(cat) and playing(dan))
    return ann, ben, cat, dan


@simulated
async def test_a_pause_lifts_when_its_maker_leaves(evening):
    ann, ben, _, dan = await two_guests_play(evening)
    ben.pause(True)
    await evening.until(lambda: playing(dan).pause == "Ben paused the table.")
    assert not playing(dan).can_unpause and playing(ann).can_unpause
    ben.leave()
    await evening.until(lambda: not playing(dan).pause and not playing(ann).pause, 1)


@simulated
async def test_anyone_here_can_lift_the_pause_of_someone_who_is_away(evening):
    ann, ben, cat, dan = await two_guests_play(evening)
    ben.pause(True)
    await asyncio.sleep(1)
    for wish in (lambda: dan.pause(False), lambda: cat.pause(True), dan.stop_for_tonight, dan.end_game):
        with pytest.raises(Refused):
            wish()
    ben.set_connected(False)
    await evening.until(lambda: playing(dan).can_unpause and playing(cat).can_unpause, 30)
    dan.pause(False)
    await evening.until(lambda: not playing(ann).pause)


@simulated
async def test_scripts_do_not_wait_for_ever_on_a_pause_that_nobody_can_lift(evening):
    ann = await evening.host("Ann", {**LONG, "players": 3})
    ben, _ = [await evening.join(name, auto=True, briefed=False) for name in ("Ben", "Cat")]
    await evening.until(lambda: playing(ann.me))
    ann.me.pause(True)
    await asyncio.sleep(1)
    ann.kill(silently=True)
    await evening.until(lambda: ben.seen("verdict"), 60)


@simulated
async def test_when_every_player_leaves_those_who_queue_play_next(evening):
    ann, ben, cat, dan = await two_guests_play(evening)
    ann.pause(True)
    ben.leave(), ann.leave()
    await evening.until(lambda: not (lobby(cat).cannot_start or playing(cat) or playing(dan)), 6)
    await begin(evening, cat, [cat, dan])
    assert (seated(dan), scores(dan)) == (["Cat", "Dan"], {})


@simulated
async def test_when_the_players_laptops_close_those_who_watched_play_next(evening):
    players = await in_game(evening, ["Ann", "Ben"])
    cat, dan = await evening.join("Cat"), await evening.join("Dan")
    await evening.until(lambda: playing(cat.me) and playing(dan.me))
    for laptop in players:
        await laptop.table.close()
    await evening.until(lambda: not (playing(cat.me) or playing(dan.me)), 5)
    await begin(evening, cat.me, [cat.me, dan.me])


@simulated
async def test_the_organiser_ends_a_game_that_no_person_is_playing(evening):
    ann, ben, cat, dan = await two_guests_play(evening)
    ann.hand_on(next(person.id for person in lobby(ann).people if person.name == "Dan"))
    ann.pause(True)
    ann.set_connected(False)
    await asyncio.sleep(10)
    assert not playing(dan).can_end
    ben.set_connected(False)
    await evening.until(lambda: playing(dan).can_end)
    assert not playing(cat).can_end
    dan.end_game()
    await evening.until(lambda: not (lobby(dan).cannot_start or playing(dan)), 6)
    assert "given up" in log(cat)


@simulated
async def test_no_organiser_can_end_the_game_of_someone_who_is_playing(evening):
    eve, ben, cat = await in_game(evening, ["Eve", "Ben", "Cat"])
    eve.node.following.end(eve.node.games.own, eve.shell.now_ms(), for_all=True)
    await play_out(evening, [ben.me, cat.me])


@simulated
async def test_a_watcher_cannot_hold_the_table(evening):
    ann, _ = await in_game(evening, ["Ann", "Ben"])
    eve = await evening.join("Eve")
    await evening.until(lambda: playing(eve.me))
    eve.node.pausing.ask_for("pause", Who(eve.key, 0))
    await asyncio.sleep(1)
    assert not playing(ann.me).pause


@simulated
async def test_no_laptop_can_pause_a_game_for_ever(evening):
    ann, ben, eve = await in_game(evening, ["Ann", "Ben", "Eve"])
    for _ in range(MOST_PAUSES):
        eve.me.pause(True)
        await evening.until(lambda: playing(ann.me).pause)
        ann.me.pause(False)
        await evening.until(lambda: not playing(eve.me).pause)
    assert not playing(eve.me).can_pause and playing(ben.me).can_pause
    for key in (eve.key, ben.key):  # With altered software, in its own name and in another's.
        eve.node.pausing.ask_for("pause", Who(key, 0))
        await asyncio.sleep(1)
        assert not playing(ann.me).pause and not playing(ben.me).pause
    eve.kill()
    await play_out(evening, [ann.me, ben.me])


@simulated
async def test_no_laptop_can_stop_a_table_for_ever(evening):
    ann, eve = await gather(evening, ["Ann", "Eve"])
    for _ in range(MOST_STOPS):
        eve.me.stop_for_tonight()
        await evening.until(lambda: not ann.is_open)
        await ann.resume(), await eve.resume()
        await asyncio.sleep(1)
    with pytest.raises(Refused, match="too often"):
        eve.me.stop_for_tonight()
    eve.node.pausing.ask_for("stop", Who(eve.key, 0))
    await asyncio.sleep(5)
    assert ann.is_open and not eve.is_open


@simulated
async def test_a_stop_as_a_game_starts_costs_nobody_their_seat(evening):
    laptops = ann, *others = await gather(evening, ["Ann", "Ben", "Cy"])
    evening.network.delay_s.update({each.key: (0.2, 0.2) for each in others})
    ann.me.start()
    game = await evening.until(lambda: [each.me.ready() for each in others] and ann.node.games.own)
    assert game.stage == "briefing"
    ann.me.stop_for_tonight()
    await evening.until(lambda: not any(each.is_open for each in laptops))
    for each in laptops:
        await each.resume()
    assert ann.node.games.own.id == game.id
