"""Who can change the lobby, and which lobby stands after a split."""

import asyncio
import itertools
import time

import pytest
from msgspec.structs import replace

from fairtable.node.lobby_keeper import LobbyKeeper
from fairtable.room import notes as n
from fairtable.room.ballot import mark_of
from fairtable.room.times import ANSWER_MS
from lanrace.screens.screen import Rival
from lanrace.table.api.ports import Refused
from lanrace.table.connect import opening
from tests.evening.evening import Evening, simulated
from tests.evening.guests import begin, gather, lobby, log, people, play_out, scores
from tests.evening.test_cups import cup, play_leg, table
from tests.evening.test_false_notes import forge, lies

PAST_A_DEADLOCK_S = 2 * ANSWER_MS / 1000


async def apart(evening, side):
    evening.split(side)
    await evening.until(lambda: sum(lobby(each.me).yours for each in evening.laptops.values()) == 2, 15)
    await asyncio.sleep(5)


async def heal(evening):
    evening.network.heal()
    await asyncio.sleep(3)


@pytest.mark.parametrize(("names", "lone"), [("ABC", "A"), ("ABC", "C"), ("AB", "A"), ("AB", "B")])
@pytest.mark.parametrize("plays", [False, True])
@simulated
async def test_a_cup_goes_on_whatever_a_laptop_did_while_it_was_cut_off(evening, names, lone, plays):
    laptops = await gather(evening, names, {"cup": "tour"})
    players, alone = [each.me for each in laptops], evening.laptop(lone).me
    await play_leg(evening, players)
    before = table(players[0])
    await apart(evening, [evening.laptop(lone)])
    alone.pick_game("team")
    alone.set_rivals([Rival("bot", "easy")])
    if plays:
        await play_leg(evening, [alone])
    await heal(evening)
    assert all(table(each) == before and not lobby(each).rivals for each in players)
    assert [name for name, each in zip(names, players, strict=True) if "larger side" in log(each)] == [lone]
    players.sort(key=lambda each: not lobby(each).yours)
    for _ in range(2):
        await play_leg(evening, players)
    assert cup(alone).over and scores(alone)[lone][2] == 3 + plays


@simulated
async def test_the_larger_side_is_the_one_with_more_people(evening):
    ann, ben, cy = await gather(evening, ["Ann", "Ben", "Cy"])
    cy.phone("Di"), cy.phone("Ed")
    await asyncio.sleep(1)
    await apart(evening, [cy])
    for timer_s in (10, 20, 30):
        ann.me.set_timer(timer_s)
    ann.me.remove(people(ann.me)["Di"].id)
    cy.me.set_timer(9)
    await heal(evening)
    assert {(lobby(each.me).timer_s, len(people(each.me))) for each in (ann, ben, cy)} == {(9, 5)}


@pytest.mark.parametrize("names", ["ABC", "ABCD"])
@simulated
async def test_a_split_heals_though_one_side_has_removed_a_laptop_of_the_other(evening, names):
    """Without B, whom it cannot hear, A's side takes itself to be the larger."""
    laptops = await gather(evening, names)
    a, b, c = laptops[:3]
    a.phone("Di"), b.phone("Ed"), b.phone("Flo")
    await asyncio.sleep(1)
    await apart(evening, [b, c])
    a.me.remove(people(a.me)["B"].id)
    b.me.set_timer(9)
    await asyncio.sleep(1)
    await heal(evening)
    await asyncio.sleep(15)
    assert {(lobby(each.me).timer_s, len(people(each.me))) for each in laptops} == {(9, len(names) + 3)}


@pytest.mark.parametrize("both_play", [False, True])
@simulated
async def test_the_smaller_side_does_not_use_up_a_leg(evening, both_play):
    ann, ben, cy = await gather(evening, ["Ann", "Ben", "Cy"], {"cup": "tour", "rivals": {"bot": 1}})
    await play_leg(evening, [ann.me, ben.me, cy.me])
    await apart(evening, [cy])
    for _ in range(2):
        await play_leg(evening, [cy.me])
    if both_play:
        await play_leg(evening, [ann.me, ben.me])
    before = table(ann.me)
    await heal(evening)
    assert table(cy.me) == table(ann.me) == before and scores(ann.me)["Cy"][2] == 3


@simulated
async def test_laptops_that_come_back_another_night_take_the_lobby_of_one_that_played_on(evening):
    ann, ben, cy = await gather(evening, ["Ann", "Ben", "Cy"], {"cup": "tour", "rivals": {"bot": 1}})
    await play_leg(evening, [ann.me, ben.me, cy.me])
    ann.kill(), ben.kill()
    await evening.until(lambda: lobby(cy.me).yours)
    await play_leg(evening, [cy.me])
    await ann.resume(), await ben.resume()
    await asyncio.sleep(3)
    assert [len(cup(each.me).played) for each in (ann, ben, cy)] == [2] * 3


@simulated
async def test_a_cup_that_was_set_aside_is_listed_and_picked_up_on_another_night(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"cup": "tour", "rivals": {"bot": 1}})
    await play_leg(evening, [ann.me, ben.me])
    before = table(ann.me)
    ann.me.pick_cup("trek")
    ann.me.set_rivals([])
    await asyncio.sleep(0.5)
    for laptop in (ann, ben):
        await laptop.table.close()
    assert [each.cup for each in opening.unfinished(ben.disk)] == ["Tour, game 2 of 3"]
    await ann.resume(), await ben.resume()
    await asyncio.sleep(2)
    (listed,) = lobby(ben.me).unfinished_cups
    assert (listed.title, listed.progress, listed.leader) == ("Tour", "Game 2 of 3", before[0][0])
    ann.me.pick_up_cup(listed.id)
    await evening.until(lambda: table(ben.me) == before and lobby(ben.me).rivals)
    for _ in range(2):
        await play_leg(evening, [ann.me, ben.me])
    assert cup(ben.me).over and not lobby(ben.me).unfinished_cups


@pytest.mark.parametrize("names", [["Ann", "Ben", "Eve"], ["Ann", "Eve"]])
@pytest.mark.parametrize("lie", ["removes", "organises", "drops the cup"])
@simulated
async def test_only_the_organiser_on_the_screens_can_change_the_lobby(evening, names, lie):
    ann, *_, eve = await gather(evening, names, {"cup": "tour"})
    victim, own = eve.node.room.attendance.queue[-2:]
    before = lobby(ann.me)
    changes = {
        "removes": {"removed": (n.Removal(victim.person, victim.who, victim.name),)},
        "organises": {"organiser": own.person},
        "drops the cup": {"cup": None},
    }
    forge(eve, edits=n.MAX_COUNT, **changes[lie])
    await asyncio.sleep(PAST_A_DEADLOCK_S)
    now = lobby(ann.me)
    assert (now.organiser, now.cup.name, now.removed, ann.is_open) == (before.organiser, "tour", (), True)


@simulated
async def test_a_new_organiser_is_announced_before_their_first_change(evening):
    ann, ben, eve = await gather(evening, ["Ann", "Ben", "Eve"])
    victim, seen = eve.node.room.attendance.queue[1], []
    forge(
        eve,
        removed=(n.Removal(victim.person, victim.who, victim.name),),
        organiser=eve.node.room.attendance.queue[2].person,
    )
    ann.table.subscribe(lambda: seen.append((lobby(ann.me).organiser, "Ben" in people(ann.me))))
    ann.me.hand_on(people(ann.me)["Eve"].id)
    await evening.until(lambda: not ben.is_open)
    assert seen.index(("Eve", True)) < seen.index(("Eve", False))
    assert log(ann.me).index("Eve is the organiser") < log(ann.me).index("Ben was removed")


@pytest.mark.parametrize("lie", ["uncalls a leg", "brings points", "registers another"])
@simulated
async def test_not_even_the_organiser_can_rewrite_a_cup_or_a_person(evening, lie):
    eve, ann = await gather(evening, ["Eve", "Ann"], {"cup": "tour"})
    await play_leg(evening, [eve.me, ann.me])
    before, true = (scores(ann.me), table(ann.me)), eve.node.room.lobby
    own, other = true.register
    leg = n.LegResult(bytes(32), "tiny", (n.Entrant(own.person, "Eve", 6, True),))
    changes = {
        "uncalls a leg": {"called": ()},
        "brings points": {"earlier": n.Earlier((n.Total(own.person, "Eve", 99),), true.cup, (leg,))},
        "registers another": {"register": (own, replace(other, who=n.Who(eve.key, 5)))},
    }
    forge(eve, edits=true.edits + 1, **changes[lie])
    await asyncio.sleep(PAST_A_DEADLOCK_S)
    assert (scores(ann.me), table(ann.me)) == before
    assert (ann.node.room.lobby.register, ann.node.room.lobby.earlier) == (true.register, true.earlier)


@pytest.mark.parametrize("liar", ["Ann", "Eve"])
@simulated
async def test_nobody_sees_a_vote_while_their_own_can_still_be_cast(evening, liar):
    laptops = dict(
        zip(
            ["Ann", "Ben", "Eve"],
            await gather(evening, ["Ann", "Ben", "Eve"], {"cup": "medley"}),
            strict=True,
        )
    )
    cheat, ben = laptops[liar], laptops["Ben"]
    ben.me.vote("team")
    await asyncio.sleep(1)
    true = cheat.node.room.lobby
    forge(cheat, ballots=cheat.node.cups.close_ballot(true).ballots, edits=true.edits + 1)
    await asyncio.sleep(1)
    has_seen = bool(cheat.node.room.cards[ben.key].votes.opened)
    forge(cheat, ballots=(), edits=true.edits + 2)
    await asyncio.sleep(PAST_A_DEADLOCK_S)
    assert has_seen == (liar == "Ann") == (cup(ben.me).ballot is None)


@simulated
async def test_at_a_table_of_two_a_guest_can_neither_close_a_ballot_nor_reopen_it(evening):
    ann, eve = await gather(evening, ["Ann", "Eve"], {"cup": "medley"})
    ann.me.vote("team")
    await asyncio.sleep(1)
    true = eve.node.room.lobby
    forge(eve, ballots=eve.node.cups.close_ballot(true).ballots, edits=n.MAX_COUNT)
    await asyncio.sleep(PAST_A_DEADLOCK_S)
    assert cup(ann.me).ballot and not eve.node.room.cards[ann.key].votes.opened
    ann.me.start()
    await asyncio.sleep(1)
    forge(eve, ballots=(), edits=n.MAX_COUNT)
    await asyncio.sleep(PAST_A_DEADLOCK_S)
    assert cup(ann.me).ballot is None


@pytest.mark.parametrize("lie", ["hides a vote", "adds a vote"])
@simulated
async def test_every_laptop_counts_a_ballot_for_itself(evening, lie):
    eve, ann, ben = await gather(evening, ["Eve", "Ann", "Ben"], {"cup": "medley"})
    loser = lobby(ann.me).game
    winner, leg = ({"tiny", "team"} - {loser}).pop(), eve.node.room.plan.cup.next_leg
    ann.me.vote(winner)
    await asyncio.sleep(1)
    (ballot,) = eve.node.cups.close_ballot(eve.node.room.lobby).ballots
    false = n.Vote(n.Who(ben.key, 0), loser, bytes(32))
    if lie == "adds a vote":
        sealed = n.SealedVote(false.who, mark_of(leg, false), bytes(64))
        ballot = replace(ballot, sealed=(*ballot.sealed, sealed), opened=(false,))
    forge(eve, ballots=(replace(ballot, overdue=True),), edits=9)
    await asyncio.sleep(2)
    assert {cup(each.me).next_up for each in (ann, ben)} == {f"{winner.title()}. Votes: {winner.title()} 1."}


@pytest.mark.parametrize("trick", ["another person", "another rank"])
@simulated
async def test_nobody_gets_a_handicap_that_the_briefing_did_not_show(evening, trick):
    eve, ben = await gather(evening, ["Eve", "Ben"], {"values": {"lead": "0,0,3"}})
    lies(eve)
    members, starting, other = eve.node.members, eve.node.starting, bytes(16)
    eve.node.lobby_keeper.edit(
        replace(eve.node.room.lobby, personal=(n.Personal(other, None, {"lead": "3"}),))
    )
    start_now, starting.start_now = starting.start_now, lambda now_ms: None
    await asyncio.sleep(0.5)
    eve.me.start()
    await evening.until(lambda: ben.me.screen().briefing)
    assert "Lead" not in " ".join(ben.me.screen().briefing.terms)
    ben.me.ready()
    await asyncio.sleep(0.5)
    person, played = (other, False) if trick == "another person" else (bytes([1]) * 16, True)
    members._seat(
        5,
        replace(members.listed[0], number=5, person=person, arrival=9, turn=9, came_to_play=played),
    )
    members._news.clear()
    members.set_ready(5)
    starting.start_now = start_now
    await asyncio.sleep(2)
    assert (
        not ben.disk.rows
        and ben.me.screen().briefing.can_ready
        and "Lead" in " ".join(ben.me.screen().briefing.terms)
    )


@simulated
async def test_the_briefing_shows_the_handicap_of_someone_who_is_waiting_for_a_seat(evening):
    ann = await evening.host("Ann")
    guests = [ann.phone(name) for name in "BCDE"]
    ann.me.set_option("lead", "2", people(ann.me)["E"].id)
    ann.me.start()
    assert "For E, if they get a seat. Lead: 2 s." in guests[0].screen().briefing.terms


@simulated
async def test_someone_removed_stays_out_until_the_organiser_lets_them_back(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"])
    cy = ann.phone("Cy")
    await begin(evening, ann.me, [ann.me, ben.me, cy])
    await play_out(evening, [ann.me, ben.me, cy])
    person_pass, before = cy.person_pass, scores(ann.me)
    for name in ("Cy", "Ben"):
        ann.me.remove(people(ann.me)[name].id)
    await evening.until(lambda: not ben.is_open)
    for way in ({"person": ""}, {"person": lobby(ann.me).removed[0].id}, {"person_pass": person_pass}):
        with pytest.raises(Refused, match="removed"):
            ann.phone("cy", **way)
    for each in lobby(ann.me).removed:
        ann.me.let_back(each.id)
    ann.phone("Anything", person_pass=person_pass)
    await ben.join()
    await evening.until(lambda: set(people(ben.me)) == {"Ann", "Ben", "Cy"} and scores(ben.me) == before)


@pytest.mark.parametrize("seed", range(8))
def test_two_laptops_that_each_take_the_open_role_at_once_agree_on_one(seed):
    async def play(evening):
        first = await evening.host("One", seated=False)
        wes, second = first.phone("Wes", watching=True), await evening.join("Two", seated=False)
        await asyncio.sleep(4)
        wes.set_watching(False), second.me.set_watching(False)
        wes.set_timer(9)
        await asyncio.sleep(10)
        assert first.node.room.lobby == second.node.room.lobby

    Evening(seed).run(play)


@pytest.mark.parametrize("lie", ["brings points", "registers another"])
@simulated
async def test_a_laptop_that_was_cut_off_cannot_come_back_with_another_past(evening, lie):
    ann, eve = await gather(evening, ["Ann", "Eve"])
    eve.phone("Ghost")
    await asyncio.sleep(1)
    true = ann.node.room.lobby
    first, *others = true.register
    changes = {
        "brings points": {"earlier": n.Earlier((n.Total(others[0].person, "Eve", 99),))},
        "registers another": {"register": (replace(first, who=n.Who(eve.key, 5)), *others)},
    }
    await apart(evening, [eve])
    forge(eve, edits=n.MAX_COUNT, **changes[lie])
    await heal(evening)
    await asyncio.sleep(PAST_A_DEADLOCK_S)
    assert ann.node.room.lobby == true


@simulated
async def test_peers_whom_an_organiser_told_different_things_come_to_agree(evening):
    eve, ann, ben = await gather(evening, ["Eve", "Ann", "Ben"])
    for laptop in (ann, ben):
        laptop.node.lobby_keeper._hold(replace(eve.node.room.lobby, called=(laptop.key,)))
        laptop.shell.wake()
    await asyncio.sleep(30)
    assert ann.node.room.lobby == ben.node.room.lobby == eve.node.room.lobby


@simulated
async def test_games_played_apart_count_when_their_laptop_joins_afresh_over_a_slow_link(evening):
    """Its clock has gone back, so its new notes lose to its old ones until it hears of those."""
    ann, ben = await gather(evening, ["Ann", "Ben"], {"rivals": {"bot": 1}})
    await apart(evening, [ben])
    await play_leg(evening, [ben.me])
    await ben.table.close(for_good=True)
    evening.patch.setattr(time, "time_ns", lambda: 0)
    evening.network.heal()
    evening.network.delay_s[ann.key] = (1, 1)
    await ben.join()
    await asyncio.sleep(20)
    assert scores(ann.me) == scores(ben.me) and scores(ann.me)["Ben"][2] == 1


@simulated
async def test_an_organiser_whose_notes_are_slow_closes_a_ballot_without_hanging(evening):
    """The others keep the open ballot for so long that Ann gives way to them, and then closes it again."""
    laptops = await gather(evening, ["Ann", "Ben", "Cy"], {"cup": "medley"})
    ann, edit, edits = laptops[0], LobbyKeeper.edit, itertools.count()

    def edit_a_few_times(*given, **more):
        assert next(edits) < 50
        edit(*given, **more)

    evening.patch.setattr(LobbyKeeper, "edit", edit_a_few_times)
    evening.network.delay_s[ann.key] = (4, 4)
    for each in laptops:
        each.me.vote("team")
    await asyncio.sleep(10)
    await heal(evening)
    await evening.until(lambda: all(not cup(each.me).ballot for each in laptops))
    assert {lobby(each.me).game for each in laptops} == {"team"}


@pytest.mark.parametrize("max_seats", [1, 12])
@simulated
async def test_picking_the_game_again_gives_a_plan_its_true_number_of_seats(evening, max_seats):
    eve, ann = await gather(evening, ["Eve", "Ann"])
    true = eve.node.room.lobby
    plan, heir = replace(true.plan, max_seats=max_seats), bytes.fromhex(people(eve.me)["Ann"].id)
    eve.node.lobby_keeper.edit(replace(true, plan=plan, organiser=heir))
    await evening.until(lambda: lobby(ann.me).yours and ann.node.room.plan.max_seats == max_seats)
    await asyncio.sleep(1)
    ann.me.pick_game("tiny")
    assert ann.node.room.plan == true.plan
