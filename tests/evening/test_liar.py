"""A laptop that lies in the room harms no honest player."""

import asyncio

import pytest
from msgspec.structs import replace

from fairtable.node.records import Records
from fairtable.room import notes as n
from fairtable.room import room
from fairtable.room.people import Attendance
from fairtable.room.standings import legs_of
from tests.core.simulator import Broken
from tests.evening.guests import begin
from tests.evening.liar import LIES, Mask, RoomLiar, WatchedEvening, carry_on, glance, search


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


def holding(liar, number, state, *, lifted=False):
    mask, node = Mask(), liar.laptop.node
    hold = node.pausing._signed(
        n.Hold(state, node.games.own.id, n.Who(liar.laptop.key, 0), number, lifted=lifted)
    )
    mask.changes[n.Topic.CARD].append(lambda it: replace(it, holds=(hold,)))
    return mask


async def mid_game(evening):
    ann, bob, liar = await three(evening)
    await begin(evening, ann.me, [ann.me, bob.me, liar.laptop.me])
    evening.network.delay_s.update({ann.key: (0.3, 0.3), bob.key: (0.3, 0.3)})
    liar.laptop.node.pausing.settle = lambda *_, **__: None
    return ann, bob, liar


def test_cannot_keep_one_player_paused_while_the_others_wait_for_their_move():
    async def play(evening):
        ann, bob, liar = await mid_game(evening)
        for count in range(1, 150):
            lifted, paused = holding(liar, count, "pause", lifted=True), holding(liar, count, "pause")
            liar.wear({ann.key: lifted, bob.key: paused})
            await asyncio.sleep(0.22)
        assert not bob.me.screen().playing.pause and not ann.me.screen().playing.pause
        liar.wear({})
        await carry_on(evening, 60, lambda: bob.node.games.last_ended)
        assert len(bob.node.games.last_ended.roster) == 3

    WatchedEvening(0).run(play)


def test_stops_the_table_for_one_player_and_tells_the_others_to_go_on():
    async def play(evening):
        ann, bob, liar = await mid_game(evening)
        liar.wear({ann.key: Mask(), bob.key: holding(liar, 1, "stop")})
        await asyncio.sleep(10)
        assert all("Eve stopped the table" in each.shell.closed for each in (ann, bob))

    WatchedEvening(0).run(play)


def test_is_made_the_organiser_and_sets_times_that_nobody_could_keep():
    async def play(evening):
        ann, bob, liar = await three(evening)
        eve = liar.laptop
        ann.me.hand_on(eve.me.person)
        await evening.until(lambda: eve.me.screen().lobby.yours)
        plan, hurried = (
            replace(liar.room.lobby.plan, grace_ms=100),
            n.Personal(bytes.fromhex(bob.me.person), timer_s=1),
        )
        eve.node.lobby_keeper.edit(replace(liar.room.lobby, plan=plan, personal=(hurried,)))
        await asyncio.sleep(1)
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
        ann.me.hand_on(liar.laptop.me.person)
        await asyncio.sleep(1)
        removal = n.Removal(bytes.fromhex(bob.me.person), n.Who(bob.key, 0), "Bob")
        liar.laptop.node.lobby_keeper.edit(replace(liar.room.lobby, removed=(removal,)))
        game = bob.node.games.own
        await evening.until(
            lambda: [glance(evening, each) for each in evening.laptops.values()] and game.ended, 60
        )
        assert len(game.roster) == 3

    WatchedEvening(0).run(play)


def believes_any_one_peer(patch):
    patch.setattr(
        Records,
        "_believe",
        lambda it: it._room.believe(r for g in it._room.game_lists.values() for r in g.started),
    )


def doubts_nothing(patch):
    patch.setattr(Attendance, "doubts", lambda attendance, result: False)


def counts_legs_that_nobody_called(patch):
    patch.setattr(room, "legs_of", lambda cup, results, called, earlier: legs_of(cup, results, None, earlier))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (believes_any_one_peer, "points that no game gave"),
        (doubts_nothing, "points that no game gave"),
        (counts_legs_that_nobody_called, "never called"),
    ],
)
def test_each_check_on_points_finds_a_planted_bug(monkeypatch, plant, complaint):
    plant(monkeypatch)
    monkeypatch.setitem(LIES, RoomLiar.invent_results, 20)
    with pytest.raises(Broken, match=complaint):
        for seed in range(100):
            search(seed)


def test_cannot_close_one_player_alone_with_a_stop_that_only_the_other_has_had():
    async def play(evening):
        ann, bob, liar = await mid_game(evening)
        ann.node.pausing._stops[liar.laptop.key, True] = n.Hold(
            "stop", bytes(32), n.Who(liar.laptop.key, 0), 3
        )
        liar.wear({ann.key: Mask(), bob.key: holding(liar, 1, "stop")})
        await asyncio.sleep(10)
        assert all("Eve stopped the table" in each.shell.closed for each in (ann, bob))

    WatchedEvening(0).run(play)
