"""One result for each game, the same on every laptop, whoever was there to see it."""

import asyncio
import itertools

import pytest

from fairtable.deal import parts
from fairtable.deal.seed import Seed
from fairtable.encoding import digest, pack
from fairtable.node.records import RECORD, Piece
from fairtable.parting import Parting
from fairtable.result import standing_results
from fairtable.room.notes import Earlier
from fairtable.room.standings import legs_of
from fairtable.room.standings import scores as scores_of
from fairtable.room.times import ANSWER_MS
from tests.evening.evening import simulated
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
from tests.evening.inventing import invent_game
from tests.evening.recount import league_of
from tests.evening.test_cups import AUTO, cup, play_leg, table
from tests.evening.test_false_notes import lies

LONG_TOUR = {"cup": "tour", "values": {"length": "long"}}


async def play_moves(evening, laptops, moves):
    for _ in range(moves):
        for laptop in laptops:
            await evening.until(lambda it=laptop: take_a_turn(it.me, it.me.screen(), evening.random))


def games_in_league(laptop, name):
    return sum(row.games for each in laptop.table.club.league() for row in each.ratings if row.name == name)


def one_answer(laptops):
    answers = [(scores(each.me), cup(each.me) and table(each.me), league_of(each)) for each in laptops]
    return all(each == answers[0] for each in answers)


@pytest.mark.parametrize(("moves", "counts"), [(10, True), (3, False)])
@pytest.mark.parametrize("games_late", [0, 2])
@simulated
async def test_a_laptop_that_was_killed_gets_the_same_result_as_the_rest(evening, games_late, moves, counts):
    ann, ben, cy = laptops = await in_game(evening, ["Ann", "Ben", "Cy"], **LONG_TOUR)
    await play_moves(evening, laptops, moves)
    cy.kill()
    await play_out(evening, [ann.me, ben.me])
    assert scores(ann.me)["Cy"] == (0, 0, 0) and ("Cy", 0, (None,)) in table(ann.me)
    for _ in range(games_late):
        await play_leg(evening, [ann.me, ben.me])
    await cy.resume()
    await evening.until(lambda: cy.seen("verdict") and one_answer(laptops))
    points, _, games = scores(ben.me)["Cy"]
    assert (points > 0, games, games_in_league(ann, "Cy")) == (counts, counts, counts)
    assert next(row[1] for row in table(ben.me) if row[0] == "Cy") == points
    assert len(cy.table.club.history()) == 1 + games_late and not any(
        lobby(each.me).warnings for each in laptops
    )
    await evening.until(lambda: not cy.disk.rows)


@simulated
async def test_a_laptop_that_gave_a_game_up_while_cut_off_still_gets_its_points(evening):
    ann, ben, cy = laptops = await in_game(evening, ["Ann", "Ben", "Cy"])
    await play_moves(evening, laptops, 10)
    evening.split([cy])
    await play_out(evening, [ann.me, ben.me])
    await evening.until(lambda: playing(cy.me).can_end, 30)
    cy.me.end_game()
    await evening.until(lambda: not cy.disk.rows)
    evening.network.heal()
    await evening.until(lambda: scores(ann.me)["Cy"][2] == 1 and one_answer(laptops))


@simulated
async def test_a_script_that_is_two_games_late_gets_its_result_and_stops(evening):
    ann, ben, cy = await in_game(evening, ["Ann", "Ben", "Cy"])
    cy.kill()
    result = await play_out(evening, [ann.me, ben.me])
    await play_leg(evening, [ann.me, ben.me])
    await cy.resume(**AUTO)
    assert (await asyncio.wait_for(cy.table.finished(), 10)).ok
    assert cy.seen("verdict")[0]["ending"] == result.ending


@simulated
async def test_a_script_that_finds_nobody_says_why_it_stops_and_keeps_its_game(evening):
    ann, ben, cy = await in_game(evening, ["Ann", "Ben", "Cy"])
    cy.kill()
    await play_out(evening, [ann.me, ben.me])
    for laptop in (ann, ben):
        await laptop.table.close()
    await cy.resume(**AUTO)
    ending = await asyncio.wait_for(cy.table.finished(), ANSWER_MS / 1000 + 5)
    await cy.shell.wait_closed()
    assert not ending.ok and "Nobody else from that game" in ending.lines[0] and cy.disk.rows


@simulated
async def test_a_laptop_whose_guest_sat_out_or_came_later_has_the_same_league(evening):
    ann, ben, cy = await gather(evening, ["Ann", "Ben", "Cy"])
    cy.me.set_watching(True)
    await asyncio.sleep(0.5)
    for _ in range(2):
        await play_leg(evening, [ann.me, ben.me])
    late = await evening.join("Di")
    await evening.until(lambda: one_answer([ann, ben, cy, late]))
    assert games_in_league(late, "Ann") == 2


@simulated
async def test_a_win_by_a_leavers_bot_is_marked_as_the_bots_on_every_laptop(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"values": {"length": "long"}})
    for number in itertools.count():
        hal = ben.phone(name := f"Hal{number}")
        await asyncio.sleep(0.5)
        ann.me.dismiss_result(), ben.me.dismiss_result()
        await begin(evening, ann.me, [ann.me, ben.me, hal])
        hal.leave()
        if (await play_out(evening, [ann.me, ben.me])).places[0].name == name:
            break
    for laptop in (ann, ben):
        result = laptop.me.screen().result
        assert result.headline.startswith(f"A bot wins for {name}") and result.places[0].mark.startswith(
            "bot"
        )
        assert "bot" in laptop.table.club.history()[0].outcome and scores(laptop.me)[name] == (0, 0, 0)


@simulated
async def test_a_cheat_whom_the_seeds_convict_earns_nothing(evening):
    ann, ben, eve = laptops = await gather(evening, ["Ann", "Ben", "Eve"], {"cup": "tour"})
    lies(eve)
    marks = Seed.marks

    def stacked(seed, number, faces):
        if seed._peer != 2:
            return marks(seed, number, faces)
        salts = (seed._salt(seed._game, number, index) for index in range(len(faces)))
        return tuple(
            parts.card_mark(seed._game, number, *each)
            for each in zip(range(5), (5, 5, 4, 4, 3), salts, strict=True)
        )

    evening.patch.setattr(Seed, "marks", stacked)
    await begin(evening, ann.me, [each.me for each in laptops])
    await evening.until(
        lambda: [take_a_turn(it.me, it.me.screen(), evening.random) for it in laptops] and scores(ben.me)
    )
    await asyncio.sleep(1)
    assert {place.name: place.check for place in ann.me.screen().result.places}["Eve"] == "cheated"
    assert scores(ann.me)["Eve"] == (0, 0, 0) and ("Eve", 0, (None,)) in table(ben.me)
    assert (games_in_league(ann, "Eve"), games_in_league(ann, "Ben")) == (0, 1)


@simulated
async def test_keeping_a_seed_back_earns_nothing(evening):
    ann, ben, eve = await gather(evening, ["Ann", "Ben", "Eve"])
    may_open = Parting.own_seed_may_open
    evening.patch.setattr(
        Parting, "own_seed_may_open", lambda parting: parting._me != 2 and may_open(parting)
    )
    await play_leg(evening, [ann.me, ben.me, eve.me])
    assert [scores(ann.me)[name][2] for name in ("Ann", "Ben", "Eve")] == [1, 1, 0]


@simulated
async def test_a_removed_laptops_guests_keep_their_points_tonight_and_in_the_cup(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"cup": "tour"})
    await play_leg(evening, [ann.me, ben.me, ben.phone("Cy")])
    before = scores(ann.me), table(ann.me)
    ann.me.remove(people(ann.me)["Ben"].id)
    await evening.until(lambda: list(people(ann.me)) == ["Ann"])
    assert (scores(ann.me), table(ann.me)) == before and len(before[0]) == 3


@pytest.mark.parametrize("drops_its_link", [False, True])
@simulated
async def test_a_guest_cannot_win_a_cup_by_legs_that_it_played_by_itself(evening, drops_its_link):
    ann, ben, eve = await gather(evening, ["Ann", "Ben", "Eve"], {"cup": "trek"})
    await asyncio.sleep(1)
    lies(eve)
    own, roots = eve.node.room.attendance.queue[-1].person, ()
    for number in range(3):
        roots += (invent_game(eve, digest("leg", number), [own], eve.node.room.lobby.cup, roots).root,)
    if drops_its_link:
        evening.split([eve])
        await asyncio.sleep(7)
        evening.network.heal()
    await asyncio.sleep(10)
    assert not cup(ann.me).played and not cup(ben.me).played and not lobby(ann.me).cannot_start
    assert list(scores(ben.me)) == ["Eve"] * drops_its_link


@pytest.mark.parametrize("drops_its_link", [False, True])
@simulated
async def test_an_invented_game_changes_nobody_elses_points(evening, drops_its_link):
    ann, ben, eve = await gather(evening, ["Ann", "Ben", "Eve"])
    await play_leg(evening, [ann.me, ben.me, eve.me])
    before = scores(ann.me)["Ben"], league_of(ann)
    lies(eve)
    invent_game(eve, digest("game"), [each.person for each in eve.node.room.attendance.queue[:2]])
    if drops_its_link:
        evening.split([eve])
        await asyncio.sleep(7)
        evening.network.heal()
    await asyncio.sleep(10)
    assert (scores(ann.me)["Ben"], league_of(ann)) == before


@simulated
async def test_a_neighbour_that_sends_a_false_record_or_none_only_delays_the_true_one(evening):
    ann, eve = await gather(evening, ["Ann", "Eve"])
    for _ in range(2):
        await play_leg(evening, [ann.me, eve.me])
    lies(eve)
    answers = iter([True, False])

    def spoil(sender, receiver, frame):
        if sender != eve.key or not frame.startswith(RECORD):
            return [frame]
        junk = (
            RECORD + pack(Piece(game, 0, b"fairtable record 3\njunk", None)) for game in eve.node.room.results
        )
        return list(junk) if next(answers, False) else []

    evening.network.tamper = spoil
    evening.network.meshes = dict(reversed(evening.network.meshes.items()))
    late = await evening.join("Cy")
    await evening.until(lambda: scores(late.me) == scores(ann.me), 15)
    assert "bug" not in log(late.me)


@simulated
async def test_the_same_results_give_the_same_scores_and_cup_in_any_order(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"cup": "tour", "rivals": {"bot": 1}})
    await play_leg(evening, [ann.me, ben.me])
    evening.split([ann])
    await asyncio.sleep(10)
    for laptop in (ann, ben):
        await play_leg(evening, [laptop.me])
    results, definition = {**ann.node.room.results, **ben.node.room.results}.values(), ann.node.room.lobby.cup
    answers = {
        (tuple(scores_of(counted, Earlier())), legs_of(definition, counted, None, Earlier()))
        for counted in map(standing_results, itertools.permutations(results))
    }
    ((_, legs),) = answers
    assert (len(results), len(legs)) == (3, 2)
