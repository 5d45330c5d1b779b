"""What counts as a person's own choice, what is remembered, and what a covered screen says."""

import pytest

from lanrace.screens import commands as c
from lanrace.table.api.settings import Setup
from lanrace.table.records.own_person import add_person
from tests.table.party import is_asked, log, make_a_move, playing, result, until, whole_result

SHORT_RACE = Setup(rivals={"veteran": 1}, timer_s=30, values={"track": "market-dash"})


async def begun(party, setup, *names):
    table = await party.host("Ann", setup)
    guests = [table.local, *map(table.seat_phone, names)]
    table.local.do(c.Start())
    await until(lambda: all(map(is_asked, guests)))
    return table, *guests


def free_only(guest):
    return next(action.selected for action in playing(guest).scene.actions if action.id == "free-only")


def lift_the_slowest(guest):
    hand = playing(guest).scene.board.own.hand
    guest.press(hand[0].action)
    return hand[0].name


async def test_a_timer_plays_the_lifted_cards_and_that_is_no_missed_turn(party):
    _, ann = await begun(party, SHORT_RACE)
    ann.press("free-only")
    for round in (1, 2, 3):
        await until(lambda round=round: is_asked(ann) and playing(ann).scene.board.round == round)
        card = lift_the_slowest(ann)
        party.jump(30_000)
        assert (
            log(ann)
            .splitlines()
            .count(f"Time ran out, so your choice was sent. You played {card} in gear 1.")
        )
    assert "safe move" not in log(ann) and not playing(ann).resting


async def test_the_review_judges_lifted_cards_that_a_timer_sent_and_not_a_safe_move(party, monkeypatch):
    judged = []
    monkeypatch.setattr(
        "lanrace.games.carts.review._weigh", lambda _, made: judged.append(made) or (made, (), 0)
    )
    _, ann = await begun(party, SHORT_RACE)
    ann.press("free-only")
    party.jump(30_000)
    await until(lambda: is_asked(ann) and playing(ann).scene.board.round == 2)
    ann.press("gear:1")
    lift_the_slowest(ann)
    party.jump(30_000)

    def drive():
        make_a_move(ann)
        return ann.screen().result

    await until(drive)
    await whole_result(ann)
    assert min(made.view.state.round for made in judged) == 2


async def test_free_only_is_remembered_for_the_person_on_a_later_night(party):
    async def night():
        return await begun(party, Setup(rivals={}), "Pip")

    add_person(party.home("Ann"), "Pip")
    table, ann, pip = await night()
    pip.press("free-only")
    await party.kill(table)
    table, ann, pip = await night()
    assert (free_only(ann), free_only(pip)) == (False, True)
    pip.press("free-only")
    await party.kill(table)
    assert not free_only((await night())[2])


@pytest.mark.parametrize("game", ["carts", "paradox", "throttle"])
async def test_while_a_bot_covers_the_screen_says_so_and_asks_for_nothing(party, game):
    table, ann = await begun(party, Setup(game, rivals={"bot": 1}, level="easy"))
    said = set()

    def listen():
        if (now := playing(ann)) and now.resting and not now.scene.finished:
            said.add((now.scene.prompt, now.scene.coach, now.scene.preview))

    table.subscribe(listen)
    ann.do(c.SetGuided(True))
    ann.rest()
    await result(ann)
    assert said == {("A bot is playing for you.", "", ())}


async def test_the_result_of_paradox_says_why_it_ended(party):
    _, ann = await begun(party, Setup("paradox", rivals={"bot": 1}, level="easy"))
    ann.rest()
    ended = await result(ann)
    lost = ("The flux has run out with", "The paradoxes need at least", "The cards that are left cannot")
    assert ended.reason.startswith("Time is mended, with" if ended.won else lost)
