"""Doodle at real tables in one process: drafts, timers, what each screen is given, and the gallery."""

import base64
import shutil

import pytest

from lanrace.games.doodle.help import TOPICS
from lanrace.screens.directory import OpenPage
from lanrace.screens.result_page import ending_page
from lanrace.table.api.settings import Setup
from lanrace.table.records.replay import Replay
from lanrace.words import as_json
from tests.pages_walk import offered_by
from tests.table.party import is_asked, playing, result, until

CAT, DOT = TOPICS[0].picture.drawing, b"\0\1\2\3"


@pytest.fixture
async def three(party):
    table = await party.host("Ann", Setup("doodle", {"rounds": "1"}, players=3))
    guests = [table.local, table.seat_phone("Bo"), table.seat_phone("Cy")]
    await until(lambda: all(map(is_asked, guests)))
    return table, *guests


def board(guest):
    return playing(guest).scene.board


async def guess_everything(*guests):
    await until(lambda: all(board(guest).stage == "guess" for guest in guests))
    for guest in guests:
        for action in ("thing 0", "thing 1", "send"):
            guest.press(action)


async def test_a_half_made_drawing_comes_back_to_its_artist_alone_and_is_sent_at_sixty_seconds(party, three):
    table, ann, bo, cy = three
    assert 50_000 < playing(bo).timer_ms <= 60_000
    bo.save_input(playing(bo).question, drawing=CAT)
    bo.save_input(playing(bo).question + 1, drawing=DOT)
    cy.press("done", drawing=CAT[::-1])
    assert playing(bo).entered.drawing == CAT and playing(cy).refusal == "That is not a drawing."
    assert all(base64.b64encode(CAT) not in as_json(each.screen()) for each in (ann, cy, table.spectator()))
    assert board(table.spectator()).secret is None
    party.jump(60_000)
    await until(lambda: board(ann).stage == "guess")
    assert sorted(sheet.drawing for sheet in board(ann).sheets) == [b"", CAT]


async def test_the_tv_counts_down_while_anyone_is_drawing(party, three):
    table, ann, bo, _cy = three
    party.jump(20_000)
    ann.press("done", drawing=DOT)
    bo.rest()
    await until(lambda: not is_asked(ann))
    assert playing(ann).timer_ms is None
    assert 30_000 < playing(table.spectator()).timer_ms <= 40_000


async def test_a_guess_changes_no_other_screen(three):
    table, ann, bo, cy = three
    for guest in (ann, bo, cy):
        guest.press("done", drawing=DOT)
    await until(lambda: board(bo).stage == "guess")
    before = [playing(each).scene for each in (ann, cy, table.spectator())]
    bo.press("thing 3")
    assert board(bo).sheets[0].thing == 3
    assert [playing(each).scene for each in (ann, cy, table.spectator())] == before


async def test_the_result_history_and_replay_have_the_gallery_and_the_league_the_game(party, three):
    table, ann, bo, cy = three
    for guest, drawing in ((ann, CAT), (bo, DOT), (cy, DOT)):
        guest.press("done", drawing=drawing)
    await guess_everything(ann, bo, cy)
    assert (await result(ann)).ok

    def gallery_from(address):
        page = OpenPage(address).page(bo.screen(), table.club)
        [opener] = [action for action in offered_by(page) if action.label == "Gallery"]
        return OpenPage(opener.opens).page(bo.screen(), table.club).sections[0].picture

    gallery = gallery_from(())
    assert {gallery.names[each.seat]: each.drawing for each in gallery.exhibits} == {
        "Ann": CAT,
        "Bo": DOT,
        "Cy": DOT,
    }
    shutil.rmtree(party.home("Ann").folder / "cache")
    assert gallery_from(("game", "1")) == gallery
    replay = Replay(table.record())
    assert ending_page(replay.result, replay.playing(0).seats, None).sections[-1].picture == gallery
    assert [(each.game, len(each.ratings)) for each in table.club.league()] == [("doodle", 3)]


async def test_the_lobby_offers_no_bots_and_the_medley_has_doodle_once_three_people_sit(party):
    table = await party.host("Ann", Setup(rivals={"bot": 2}))
    table.pick_game("doodle")
    lobby = table.local.screen().lobby
    assert (lobby.rivals, lobby.rival_kinds) == ((), {}) and "needs 3 players" in lobby.cannot_start
    for name in ("Bo", "Cy"):
        table.seat_phone(name)
    table.pick_cup("medley")
    await until(lambda: (cup := table.local.screen().lobby.cup) and "doodle" in repr(cup.ballot))


async def test_a_half_made_drawing_outlasts_going_on_without_a_laptop(party):
    here = await party.host("Ann", Setup("doodle", {"rounds": "1"}, players=3, timer_s=0, grace_s=3))
    ann, bo, there = here.local, here.seat_phone("Bo"), await party.join("Cy", here)
    await until(lambda: all(map(is_asked, (ann, bo, there.local))))
    bo.save_input(playing(bo).question, drawing=CAT)
    await party.kill(there)
    await until(lambda: party.jump(1000) or playing(ann).can_branch)
    ann.branch()
    await until(lambda: party.jump(500) or (not playing(bo).pause and playing(bo).entered))
    assert playing(bo).entered.drawing == CAT
    bo.press("done")
    ann.press("done", drawing=DOT)
    await until(lambda: board(ann).stage == "guess")
    assert [sheet.drawing for sheet in board(ann).sheets] == [CAT]
    await guess_everything(ann, bo)
    assert (await result(ann)).ok
