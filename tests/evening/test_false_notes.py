"""Single notes from a liar that could crash a laptop, spoil what it stores, or change a game under it."""

import asyncio

import pytest
from msgspec.structs import astuple, replace

from fairtable.agree import messages as m
from fairtable.encoding import pack
from fairtable.keys import Identity
from fairtable.room import notes as n
from tests.core.test_branches import with_fork
from tests.evening.evening import simulated
from tests.evening.guests import begin, gather, in_game, lobby, log, play_out, playing, scores, take_a_turn


def lies(laptop, **changes):
    """From now on it passes each named topic through a function before it signs. Gives its `publish`."""
    laptop.honest, gossip = False, laptop.node.room.gossip
    publish = gossip.publish
    gossip.publish = lambda topic, value: publish(topic, changes.get(topic.name.lower(), lambda v: v)(value))
    return publish


def forge(laptop, **changes):
    """It holds this lobby from now on, whatever the others do, and says that they all saw it made."""
    room, keeper = laptop.node.room, laptop.node.lobby_keeper
    laptop.honest, keeper.settle, keeper.edit = False, lambda now_ms: None, lambda *_, **__: None
    room.gossip.publish(n.Topic.LOBBY, replace(room.lobby, witnesses=(room.me, *room.present), **changes))
    laptop.shell.wake()


@simulated
async def test_a_lobby_with_a_person_for_a_rival_is_ignored(evening):
    liar, ann = await gather(evening, ["Liar", "Ann"])
    now = liar.node.room.lobby
    plan = (*astuple(now.plan)[:4], (("x", "human", "easy"),), *astuple(now.plan)[5:])
    liar.honest, gossip = False, liar.node.room.gossip
    note = n.sign_note(
        Identity(liar.disk.secret),
        evening.network.table_id,
        n.Topic.LOBBY,
        gossip.serial + 1,
        (now.opener, plan, *astuple(now)[2:]),
    )
    liar.shell.wire.send([(ann.key, b"\xc1" + pack(note))])
    await begin(evening, liar.me, [ann.me, liar.me])
    assert not lobby(ann.me).rivals


@simulated
async def test_a_short_ticket_goes_into_no_honest_peers_terms(evening):
    ann, ben, liar = await gather(evening, ["Ann", "Ben", "Liar"])
    lies(liar, card=lambda card: replace(card, ticket=b"x"))
    ann.me.start()
    await evening.until(lambda: ben.me.screen().briefing and liar.me.screen().briefing)
    ben.me.ready(), liar.me.ready()
    await evening.until(lambda: playing(ben.me), 31)
    ann.kill()
    assert (await ann.resume()).node.games.own.terms.peers == (ann.key, ben.key)


@simulated
async def test_a_game_that_the_organiser_did_not_call_is_not_watched_or_counted(evening):
    ann, liar = await gather(evening, ["Ann", "Liar"], {"rivals": {"bot": 1}})
    lies(liar)
    liar.node.members.set_ready(0)
    await asyncio.sleep(1.5)  # A peer that has only just been met is believed.
    liar.node.lobby_keeper.edit = lambda *_, **__: None
    liar.node.starting.start_now(liar.shell.now_ms())
    await asyncio.sleep(0.5)
    await play_out(evening, [liar.me])
    await asyncio.sleep(5)
    assert scores(liar.me) and not ann.node.games.held and not scores(ann.me)


@simulated
async def test_nobodys_head_start_changes_after_they_are_ready(evening):
    liar, ben = await gather(evening, ["Liar", "Ben"], {"values": {"lead": "0,3,0"}})
    publish, starting = lies(liar), liar.node.starting
    start_now, starting.start_now = starting.start_now, lambda now_ms: None
    liar.me.start()
    await evening.until(lambda: ben.me.screen().briefing)
    ben.me.ready()
    await asyncio.sleep(0.5)
    member_list, earlier = (
        liar.node.room.member_lists[liar.key],
        n.Member(6, bytes(16), "x", False, 0, 0, gone=True),
    )
    publish(n.Topic.MEMBERS, replace(member_list, members=(*member_list.members, earlier)))
    starting.start_now = start_now
    await asyncio.sleep(2)
    assert ben.me.screen().briefing.can_ready and not ben.disk.rows


@simulated
async def test_a_branch_from_a_made_up_step_crashes_nobody_and_is_not_followed(evening):
    ann, liar = await in_game(evening, ["Ann", "Liar"])
    true, old = ann.node.games.own, liar.node.games.own
    lineup = liar.node.branching._branch(old, (liar.key,), (bytes(32),))
    lineup = replace(lineup, terms=with_fork(lineup.terms, step=99, previous=bytes(32)))
    lies(
        liar,
        lineup=lambda _: lineup,
        card=lambda card: replace(card, game=lineup.terms.id, begun=True, plays=True),
    )
    late = await evening.join("Cy")
    await asyncio.sleep(20)
    assert ann.node.games.own is true and late.is_open and not scores(late.me)
    assert all(game.id == true.id or not game.match.step for game in late.node.games.held.values())


@pytest.mark.parametrize("echoes", [True, False])
@simulated
async def test_a_convicted_cheat_can_neither_start_a_branch_nor_hold_it_up(evening, echoes):
    ann, ben, cheat = await in_game(evening, ["Ann", "Ben", "Cheat"])
    game, match = ann.node.games.own, cheat.node.games.own.match
    cheat.honest = evening.watchdogs[game.id].nodes[match.me].honest = False
    match._relay.broadcast(
        m.sign(Identity(cheat.disk.secret), match._log.step.body("part", 1, -1, match.me, 0)).signed
    )
    await evening.until(lambda: cheat.key not in game.roster, 20)
    ben.kill()
    await evening.until(lambda: playing(ann.me).can_branch, 20)
    other = n.BranchOffer((), (), bytes(32))
    lies(
        cheat,
        card=lambda card: replace(
            card, game=game.id, plays=True, offer=ann.node.branching.offer if echoes else other
        ),
    )
    await asyncio.sleep(0.5)
    ann.me.branch()
    assert ann.node.games.own.terms.starters == (ann.key,)


@simulated
async def test_one_of_two_cannot_rewind_the_game_by_a_branch(evening):
    ann, cheat = await in_game(evening, ["Ann", "Cheat"])
    true, old = ann.node.games.own, cheat.node.games.own
    early = cheat.node.branching._branch(old, (cheat.key,), (bytes(32),))
    await evening.until(
        lambda: (
            [take_a_turn(each.me, each.me.screen(), evening.random) for each in (ann, cheat)]
            and old.match.step > 8
        )
    )
    lies(cheat, games=lambda games: replace(games, left=()))
    cheat.node.games.follow(
        early, cheat.shell.now_ms(), plays=True, late=False, inherited=old.match.inheritance()
    )
    await asyncio.sleep(20)
    assert ann.node.games.own is true and not cheat.me.screen().questions
    assert playing(ann.me).can_branch and "another game is being played by Cheat" in log(ann.me)
