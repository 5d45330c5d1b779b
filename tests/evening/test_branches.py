"""Going on without the missing, and coming back afterwards."""

import asyncio

import pytest
from msgspec.structs import replace

from fairtable.narrator import Narrator
from fairtable.room.notes import BranchOffer, GameList, HeldRecord, Topic
from fairtable.room.times import ANSWER_MS, START_MS
from tests.evening.evening import Evening, simulated
from tests.evening.guests import begin, gather, in_game, lobby, log, play_out, playing, scores


async def split_game(evening, **setup):
    laptops = await in_game(evening, "ABCD", **setup)
    evening.split(laptops[:2])
    await evening.until(lambda: all(playing(laptop.me).can_branch for laptop in laptops), 25)
    return laptops, laptops[0].node.games.own


def own(laptop):
    return laptop.node.games.own


async def follow_the_branch(evening, laptop, yes=True):
    (question,) = await evening.until(lambda: laptop.me.screen().questions)
    assert "went on without you" in question.text
    laptop.me.answer(question.id, yes)
    await evening.until(lambda: ("in a branch of their own" in log(laptop.me)) == yes)


@simulated
async def test_a_laptop_follows_no_branch_unasked_and_is_not_scored_in_it(evening):
    ann, eve = await in_game(evening, ["Ann", "Eve"])
    old = own(ann)
    evening.split([eve])
    await evening.until(lambda: playing(eve.me).can_branch, 25)
    eve.me.branch()
    evening.network.heal()
    await follow_the_branch(evening, ann, yes=False)
    await asyncio.sleep(20)
    assert own(ann) is old and not ann.me.screen().questions and playing(ann.me).can_retake
    await play_out(evening, [eve.me])
    await evening.until(lambda: scores(ann.me) == {"Eve": (1, 1, 1), "Ann": (0, 0, 0)})


@pytest.mark.parametrize("grace_s", [1, 2, 20])
@simulated
async def test_a_branch_takes_all_who_choose_it_whatever_the_grace(evening, grace_s):
    (a, b, c, d), old = await split_game(evening, grace_s=grace_s)
    b.me.branch()
    await asyncio.sleep(0.5)
    assert own(a) is old and own(b).id == old.id
    a.me.branch()
    await asyncio.sleep(1)
    assert own(a).id == own(b).id != old.id and own(a).terms.starters == (a.key, b.key)
    assert list(a.disk.rows) == [own(a).id]
    evening.network.heal()
    for laptop in (c, d):
        await follow_the_branch(evening, laptop)
    await play_out(evening, [a.me, b.me], [c.me, d.me])
    assert "table split" not in log(a.me) and not c.disk.rows
    assert scores(c.me) == scores(a.me) and scores(a.me)["C"] == (0, 0, 0)


@simulated
async def test_a_branch_that_stands_still_before_its_hands_can_be_read_offers_ways_on(evening):
    (a, b, _, _), old = await split_game(evening)
    evening.patch.setattr(Narrator, "_hands", lambda *_: None)
    b.me.branch()
    a.me.branch()
    await evening.until(lambda: own(a) is not old and own(a).match.fingerprint)
    b.kill()
    await evening.until(lambda: playing(a.me) and playing(a.me).can_branch, 25)
    assert playing(a.me).can_end and "Cannot reach B" in playing(a.me).pause


@simulated
async def test_the_seed_that_a_branch_inherits_does_not_open_in_the_old_game(evening):
    (a, b, c, _), old = await split_game(evening)
    left_behind = own(c)
    b.me.branch()
    a.me.branch()
    await evening.until(lambda: own(a) is not old and own(a).match.fingerprint)
    evening.network.heal()
    await follow_the_branch(evening, c)
    await asyncio.sleep(10)
    assert old.stage == "released" and old.match.me not in old.match._parting.seeds
    assert old.match.me not in left_behind.match._parting.seeds


@simulated
async def test_whoever_comes_back_after_a_branch_retakes_their_seat_if_those_playing_agree(evening):
    ann, ben = await in_game(evening, ["Ann", "Ben"])
    ben.kill()
    await evening.until(lambda: playing(ann.me).can_branch)
    ann.me.branch()
    await ben.resume()
    await follow_the_branch(evening, ben)
    for yes in (False, True):
        (question,) = await evening.until(lambda: ann.me.screen().questions)
        assert "Ben came back" in question.text and playing(ben.me).seat is None
        ann.me.answer(question.id, yes)
        if not yes:
            await evening.until(lambda: playing(ben.me).can_retake)
            ben.me.retake()
    await evening.until(lambda: ann.seen("back"))
    await play_out(evening, [ann.me, ben.me])
    assert scores(ann.me)["Ben"][0] > 0 and not ben.disk.rows


@simulated
async def test_a_branch_that_is_called_off_gives_the_old_game_back(evening):
    (a, b, c, d), old = await split_game(evening)
    b.me.branch()
    await asyncio.sleep(0.5)
    b.kill(silently=True)
    a.me.branch()
    assert own(a) is not old
    await asyncio.sleep(START_MS / 1000 + 1)
    assert own(a) is old and playing(a.me).can_branch
    evening.network.heal()
    await play_out(evening, [a.me, c.me, d.me])


async def one_laptop_branches(evening, half_writes):
    ann, ben = await in_game(evening, ["Ann", "Ben"])
    root = own(ann).id
    ben.kill()
    await evening.until(lambda: playing(ann.me).can_branch)
    ann.disk.fails_in = half_writes
    ann.me.branch()
    await asyncio.sleep(1)
    if ann.is_open:
        return False
    await ann.resume()
    assert own(ann).root == root and (await evening.until(lambda: playing(ann.me)))
    return True


def test_a_kill_at_any_write_of_a_branch_leaves_the_old_game_or_the_branch():
    half_writes = 0
    while Evening(0).run(lambda evening, n=half_writes: one_laptop_branches(evening, n)):
        half_writes += 1
    assert half_writes >= 6


@simulated
async def test_a_branch_goes_ahead_without_a_player_who_does_not_choose_it(evening):
    (a, b, _, _), old = await split_game(evening)
    b.me.branch()
    await asyncio.sleep(ANSWER_MS / 1000 + 1)
    assert own(b).terms.starters == (b.key,) and own(a) is old


@simulated
async def test_a_peer_that_offers_another_position_only_delays_a_branch_without_it(evening):
    (a, b, _, _), old = await split_game(evening)
    card = b.node._card
    b.node._card = lambda now_ms: replace(
        card(now_ms), offer=a.node.branching.offer and replace(a.node.branching.offer, terms_id=bytes(32))
    )
    a.me.branch()
    await asyncio.sleep(2 * ANSWER_MS / 1000 - 1)
    assert own(a) is old
    await evening.until(lambda: own(a).terms.starters == (a.key,))


@pytest.mark.parametrize("honest_player_branches", [False, True])
@simulated
async def test_one_of_two_gets_no_shared_branch_by_going_quiet(evening, honest_player_branches):
    ann, eve = await in_game(evening, ["Ann", "Eve"])
    old, card = own(eve), eve.node._card
    evening.network.tamper = lambda sender, _, frame: [frame] * (sender != eve.key or frame[:1] == b"\xc1")
    keys, tickets = old.terms.peers, (ann.node.games.ticket, eve.node.games.ticket)
    offer = BranchOffer(keys, tickets, eve.node.branching._branch(old, keys, tickets).terms.id)
    eve.node._card = lambda now_ms: replace(card(now_ms), offer=offer)
    await evening.until(lambda: playing(ann.me).can_branch)
    if honest_player_branches:
        ann.me.branch()
    await asyncio.sleep(2 * ANSWER_MS / 1000)
    assert own(ann).terms.starters == (keys[:1] if honest_player_branches else keys)


@simulated
async def test_one_players_false_result_ends_no_game_that_the_rest_can_play(evening):
    *honest, eve = await in_game(evening, "ABCE")
    game = own(eve).id
    eve.node.room.gossip.publish(
        Topic.GAMES, GameList((game,), (HeldRecord(game, game, game, (), ()),), (game,))
    )
    await asyncio.sleep(1)
    for laptop in (*honest, eve):
        laptop.kill()
    for laptop in honest:
        await laptop.resume()
        await asyncio.sleep(5)
    await play_out(evening, [laptop.me for laptop in honest])


@simulated
async def test_two_games_begun_during_a_split_are_noticed_and_both_counted(evening):
    a, b, c, d = laptops = await gather(evening, "ABCD", {"values": {"length": "long"}})
    evening.split([a, b])
    await asyncio.sleep(10)
    for first, second in ((a, b), (c, d)):
        await begin(evening, first.me, [first.me, second.me])
    evening.network.heal()
    await evening.until(lambda: all("table split" in "".join(lobby(each.me).warnings) for each in laptops))
    for first, second in ((a, b), (c, d)):
        await play_out(evening, [first.me, second.me])
    await evening.until(lambda: scores(a.me) == scores(d.me))
    assert [games for _, _, games in scores(a.me).values()] == [1] * 4
