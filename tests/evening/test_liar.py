"""A laptop that lies in the room harms no honest player."""

import asyncio

import pytest
from msgspec.structs import replace

from fairtable.room import notes as n
from tests.evening.guests import begin
from tests.evening.liar import Mask, RoomLiar, WatchedEvening, carry_on, glance, search


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(it, marks=pytest.mark.slow) for it in range(3, 12))]
)
def test_a_searching_liar_does_no_harm(seed):
    assert search(seed)["games"]


async def three(evening):
    """Ann and Bob are honest, and Eve has yet to lie."""
    ann = await evening.host("Ann", {"timer_s": 5, "values": {"length": "long"}})
    liar = RoomLiar(evening, evening.laptop("Eve"))
    bob, eve = await evening.join("Bob"), await evening.join("Eve")
    await evening.until(lambda: all(len(each.node.room.attendance.queue) == 3 for each in (ann, bob, eve)))
    evening.agreed |= {ann, bob}
    return ann, bob, liar


def holding(liar, count, state):
    mask, eve = Mask(), n.Who(liar.laptop.key, 0)
    mask.changes[n.Topic.CARD].append(lambda it: replace(it, hold=n.Hold(count, state, it.game, eve)))
    return mask


async def mid_game(evening):
    ann, bob, liar = await three(evening)
    await begin(evening, ann.me, [ann.me, bob.me, liar.laptop.me])
    evening.network.delay_s.update({ann.key: (0.3, 0.3), bob.key: (0.3, 0.3)})
    liar.laptop.node.pausing.settle = lambda *_, **__: None
    return ann, bob, liar


def test_keeps_one_player_paused_while_the_others_wait_for_their_move():
    async def play(evening):
        ann, bob, liar = await mid_game(evening)
        for count in range(2, 300, 2):
            liar.wear({ann.key: holding(liar, count + 1, "go"), bob.key: holding(liar, count, "pause")})
            await asyncio.sleep(0.22)
        assert bob.me.screen().playing.pause and not ann.me.screen().playing.pause
        liar.wear({})
        await carry_on(evening, 60, lambda: bob.node.games.last_ended)
        assert len(bob.node.games.last_ended.roster) == 3

    WatchedEvening(0).run(play)


def test_stops_the_table_for_one_player_and_tells_the_others_to_go_on():
    async def play(evening):
        ann, bob, liar = await mid_game(evening)
        liar.wear({ann.key: holding(liar, 9, "go"), bob.key: holding(liar, 1, "stop")})
        await asyncio.sleep(10)
        assert all("Eve stopped the table" in each.shell.closed for each in (ann, bob))

    WatchedEvening(0).run(play)


def test_takes_the_lobby_and_sets_times_that_nobody_could_keep():
    async def play(evening):
        ann, bob, liar = await three(evening)
        eve, room = liar.laptop, liar.room
        plan, hurried = replace(room.lobby.plan, grace_ms=100), n.Personal(n.Who(bob.key, 0), timer_s=1)
        room.edit(replace(room.lobby, plan=plan, personal=(hurried,), organiser=n.Who(eve.key, 0)))
        await evening.until(lambda: eve.me.screen().lobby.yours)
        eve.me.start()
        briefing = await evening.until(lambda: bob.me.screen().briefing)
        assert "5 s" in " ".join(briefing.terms) and "3 s" in " ".join(briefing.terms), briefing.terms
        await asyncio.sleep(5)
        assert not bob.node.games.own
        await evening.until(lambda: [glance(evening, each) for each in (ann, bob)] and bob.node.games.own)
        terms = bob.node.games.own.terms
        assert (terms.grace_ms, {seat.answer_ms for seat in terms.seats}) == (3000, {25_000})

    WatchedEvening(0).run(play)


def test_removes_a_player_during_the_game():
    async def play(evening):
        ann, bob, liar = await three(evening)
        await begin(evening, ann.me, [ann.me, bob.me, liar.laptop.me])
        liar.room.edit(replace(liar.room.lobby, removed=(n.Who(bob.key, 0),)))
        game = bob.node.games.own
        await evening.until(
            lambda: [glance(evening, each) for each in evening.laptops.values()] and game.ended, 60
        )
        assert len(game.roster) == 3

    WatchedEvening(0).run(play)
