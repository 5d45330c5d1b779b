"""Who may read the league, the history and replays, over real sockets."""

import asyncio
import shutil
import threading

import pytest

from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.table.records.replay import Replay
from lanrace.web import limits, reading
from lanrace.web.messages import ReplayRequest
from tests.web.sockets import LOOPBACK, serving
from tests.web.staged_club import STORED, MadeUpTable

READS = [("league", {}), ("history", {}), ("shelf", {"game": "carts"}), ("replay", {"number": 1})]


@pytest.fixture
async def club(tmp_path, monkeypatch):
    """A laptop with the history that release 0.1.0 left."""
    monkeypatch.setattr(limits, "READ_GAP_S", 0)
    monkeypatch.setenv("LANRACE_HOME", str(shutil.copytree(STORED / "home", tmp_path / "old")))
    with Home() as home:
        table = await opening.host(home, Player("Laptop"), Setup(timer_s=0), LOOPBACK)
        async with serving(table) as laptop:
            yield laptop


async def read(page, do, answer=None, /, **fields):
    await page.send(do, **fields)
    return await page.reply(answer or do)


async def test_guests_and_the_tv_may_read_but_not_the_door_or_someone_removed(club):
    red, tv = await club.seat("Red", speaks=2), await club.connect(url=club.tv_url, speaks=2)
    for page in (red, tv):
        games = (await read(page, "history", page=99))["games"]
        assert [each["id"] for each in games] == [each.id for each in club.table.club.history()] != []
        divisions = (await read(page, "league"))["divisions"]
        assert [each["game"] for each in divisions] == [each.game for each in club.table.club.league()] != []

    door = await club.connect(speaks=2)
    club.table.remove(club.people()["Red"].id)
    why = (await red.screen(lambda screen: screen["closed"]))["closed"]
    for do, fields in READS:
        assert "sit down first" in await door.refusal(do, **fields)
        assert await red.refusal(do, **fields) == why


async def test_the_door_lists_the_regulars_who_are_not_at_the_table(club):
    name, *others = [each.name for each in club.table.club.regulars() if each.name != "Laptop"]
    door = await club.connect(speaks=2)
    assert [each["name"] for each in (await door.reply("door"))["regulars"]] == [name, *others]
    await club.seat(name.upper())
    assert [each["name"] for each in (await door.reply("door"))["regulars"]] == others


async def test_a_replay_is_checked_once_while_the_table_goes_on_answering(club, monkeypatch):
    go_on, made = threading.Event(), []

    def slowly(record):
        assert go_on.wait(60)
        made.append(Replay(record))
        return made[-1]

    monkeypatch.setattr(reading, "Replay", slowly)
    pages = [await club.seat(name, speaks=2) for name in ("Red", "Blue")]
    for page in pages:
        await page.send("replay", number=1)
        await read(page, "ping", "pong")
    go_on.set()
    first, same = await asyncio.gather(*(page.reply("moment") for page in pages))
    (replay,) = made
    assert first == same and (first["moments"], first["result"]) == (len(replay.moments), None)

    last = await read(pages[0], "moment", moment=1 << 40, seat=99)
    assert (last["moment"], last["playing"]["seat"]) == (len(replay.moments) - 1, None)
    assert last["result"]["headline"] == replay.result.headline
    assert (await read(pages[0], "moment", moment=3, seat=0))["playing"]["seat"] == 0
    assert club.table.local.screen().playing is None


async def test_a_replay_draws_regulars_in_their_colours_and_offers_nothing_to_press():
    playing = (
        await reading.Reader(MadeUpTable(), reading.Replays(), None).answer(ReplayRequest(0, 30, 0))
    ).playing
    assert [(seat.name, seat.colour) for seat in playing.seats[:3]] == [
        ("Zoë", 1),
        ("Bob", 0),
        ("Sprocket", 2),
    ]
    assert (playing.seat, playing.scene.actions) == (0, ())


@pytest.mark.parametrize(
    ("do", "fields", "why"),
    [
        ("replay", {"number": None}, "No game has finished"),
        ("replay", {"number": 1 << 40}, str(1 << 40)),
        ("moment", {"moment": 0}, "Pick a game"),
        ("shelf", {"game": "darts"}, "darts"),
    ],
)
async def test_what_cannot_be_read_is_answered_with_the_cause(laptop, do, fields, why):
    reply = await read(await laptop.seat("Red"), do, "unread", **fields)
    assert reply["asked"] == do and why in reply["why"]
