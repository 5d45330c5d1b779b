"""What a guest can do and is told, over real sockets at a real table that no terminal touches."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.table.play.playback import Playback
from lanrace.table.records.replay import Replay
from tests.web import brisk
from tests.web.hidden_cards import check_carts_secrets, check_paradox_secrets
from tests.web.sockets import LOOPBACK, asked, play, serving

WAYS = [{}, {"speaks": 2, "polled": True}, {"speaks": 3, "sealed": True}]
"""As a plain program, as a page of 0.2.0 with no WebSocket, and as today's."""


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(Playback, "add", brisk.adding_faster(1_000_000))


@asynccontextmanager
async def table_of(**setup):
    with Home() as home:
        table = await opening.host(
            home, Player("Laptop", seated=False), Setup(**{"timer_s": 0} | setup), LOOPBACK
        )
        async with serving(table) as laptop:
            yield laptop


def person(screen, name):
    return next(each for each in screen["lobby"]["people"] if each["name"] == name)


async def finish(page):
    return await page.screen(lambda screen: screen["result"] and screen["result"]["ok"] is not None)


@pytest.mark.parametrize(
    ("game", "check"), [("carts", check_carts_secrets), ("paradox", check_paradox_secrets)]
)
async def test_no_page_is_sent_another_seats_hidden_card_by_any_way(game, check):
    async with table_of(game=game, players=3) as laptop:
        tv = await laptop.connect(url=laptop.tv_url, speaks=2, polled=True)
        pages = [await laptop.seat(f"Phone {n}", **way) for n, way in enumerate(WAYS)]
        await asyncio.gather(*map(play, pages), finish(tv))
        replay = Replay(laptop.table.record())
    for page in (*pages, tv):
        check(replay, [screen for screen in page.screens if screen["playing"] and not screen["result"]])
        assert not any(other.token in text for other in pages if other is not page for text in page.texts)


async def test_a_press_meant_for_an_earlier_question_is_dropped():
    async with table_of(rivals={"bot": 1}) as laptop:
        red = await laptop.seat("Red", speaks=2)
        await red.send("start")
        question = (await red.screen(asked))["playing"]["question"]
        for card, seen in ((0, question + 1), (1, None), (2, question)):
            await red.send("press", action=f"card:{card}", question=seen)
        hand = await red.screen(
            lambda screen: any(a["selected"] and "card" in a["id"] for a in actions(screen))
        )
    assert [a["id"] for a in actions(hand) if a["selected"] and "card" in a["id"]] == ["card:2"]


def actions(screen):
    return screen["playing"]["scene"]["actions"]


async def test_head_starts_go_to_the_phones_in_order_and_the_organiser_sets_each():
    async with table_of(game="throttle", values={"head-start": "0,3"}, rivals={"bot": 1}) as laptop:
        red, blue = await laptop.seat("Red"), await laptop.seat("Blue")
        lobby = await blue.screen()
        assert [person(lobby, name)["values"]["head-start"] for name in ("Red", "Blue")] == ["0", "3"]
        await red.send("option", name="head-start", value="0", person=person(lobby, "Blue")["id"])
        await red.send("option", name="head-start", value="1", person=person(lobby, "Red")["id"])
        await red.send("start")
        await blue.get_ready()
        board = (await blue.screen(asked))["playing"]["scene"]["board"]
    assert [racer["head_start_s"] for racer in board["racers"]] == [1, 0, 0]


@pytest.mark.slow
async def test_a_seat_can_be_claimed_only_while_its_person_is_away_and_only_with_a_yes():
    async with table_of() as laptop:
        red, blue = await laptop.seat("Red", speaks=2), await laptop.seat("Blue", speaks=2)
        listed = person(await blue.screen(), "Blue")
        blues_id = listed["id"]
        other = await laptop.connect(speaks=2)
        assert (await other.reply("door"))["away"] == []
        assert "not away" in await other.refusal("claim", person=blues_id)

        await blue.socket.close()
        door = await other.reply("door", lambda door: door["away"])
        assert door["away"] == [{"id": blues_id, "name": "Blue", "avatar": listed["avatar"]}]
        for yes in (False, True):
            other = await laptop.connect(speaks=2)
            await other.send("claim", person=blues_id)
            assert (await other.screen())["waiting"]
            (question,) = (await red.screen(lambda screen: screen["questions"]))["questions"]
            await other.send("answer", question=question["id"], yes=True)
            await other.reply("notice")
            await red.send("answer", question=question["id"], yes=yes)
            screen = await other.screen(lambda screen: screen["closed"] or not screen["waiting"])
            assert bool(screen["closed"]) != yes
            await red.screen(lambda screen: not screen["questions"])
        assert person(screen, "Blue")["you"]
        assert (await (await laptop.connect(blue.token)).receive())["is"] == "door"


async def test_the_organiser_calls_off_starts_without_the_unready_and_removes_from_a_phone():
    async with table_of(rivals={"bot": 1}) as laptop:
        red, blue = await laptop.seat("Red", speaks=2), await laptop.seat("Blue", speaks=2)
        await red.send("start")
        assert (await blue.screen(lambda screen: screen["briefing"]))["briefing"]["can_ready"]
        assert await blue.refusal("start-now")
        await red.send("call-off")
        await blue.screen(lambda screen: not screen["briefing"])
        await red.send("start")
        await red.send("start-now")
        screen = await blue.screen(lambda screen: screen["playing"])
        assert screen["playing"]["seat"] is None
        await red.send("remove", person=person(screen, "Blue")["id"])
        await blue.screen(lambda screen: screen["closed"])
