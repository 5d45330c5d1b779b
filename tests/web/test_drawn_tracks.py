"""Who may put a drawn track on the shelf, and what an editor can ask of the laptop."""

import asyncio
import json
import threading
import time
from itertools import pairwise

import pytest
from msgspec.structs import replace

from lanrace.games.carts.editing import drawn
from lanrace.games.carts.track import MAX_BENDS, MAX_NAME_CHARS, Bend
from lanrace.games.carts.track_file import read_track, track_text
from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.web import track_editor
from lanrace.web.limits import MAX_MESSAGE_BYTES
from tests.carts.strokes import GOOD
from tests.web.sockets import LOOPBACK, serving, until

BOX = replace(drawn(GOOD["box"]), name="Box")


@pytest.fixture
async def laptop(tmp_path, monkeypatch):
    monkeypatch.setattr("lanrace.web.limits.READ_GAP_S", 0)
    with Home(tmp_path) as home:
        table = await opening.host(home, Player("Laptop", seated=False), Setup(timer_s=0), LOOPBACK)
        async with serving(table) as laptop:
            laptop.shelf = tmp_path / "tracks"
            yield laptop


async def shelve(page, track):
    await page.send("shelve", text=track if isinstance(track, str) else track_text(track))
    return await page.until(lambda reply: reply["is"] in ("shelved", "unfit", "notice"))


def waiting(laptop):
    return laptop.table.local.screen().drawn_tracks


async def test_a_guests_track_stays_only_if_the_organiser_keeps_it(laptop):
    organiser, guest, other = [await laptop.seat(name) for name in ("Ann", "Ben", "Cy")]
    for name in ("Box", "Spare"):
        assert (await shelve(guest, replace(BOX, name=name)))["track"] == ""
    box, spare = waiting(laptop)
    await organiser.screen(lambda screen: [each["by"] for each in screen["drawn_tracks"]] == ["Ben"] * 2)
    assert "Only the organiser" in await guest.refusal("keep-track", number=box.number)
    assert "Only the organiser" in await other.refusal("drop-track", number=box.number)
    assert not laptop.shelf.exists() and not any(screen["drawn_tracks"] for screen in other.screens)

    await organiser.send("drop-track", number=spare.number)
    await organiser.send("keep-track", number=box.number, race=True)
    await guest.screen(lambda screen: screen["lobby"]["track"]["name"] == "Box")
    assert [path.name for path in laptop.shelf.iterdir()] == ["box.toml"] and not waiting(laptop)
    assert read_track("box.toml", (laptop.shelf / "box.toml").read_text("utf-8")) == BOX


async def test_a_track_never_replaces_another_or_leaves_the_folder(laptop):
    laptop.shelf.mkdir()
    (laptop.shelf / "box.toml").write_text("# Half written", "utf-8")
    organiser = await laptop.seat("Ann")
    tracks = BOX, replace(BOX, laps=3), BOX, replace(BOX, name="../../x"), replace(BOX, name="CON")
    ids = [(await shelve(organiser, track))["track"] for track in tracks]
    assert len(set(ids)) == 4 and ids[0] == ids[2] and len(list(laptop.shelf.iterdir())) == 5
    assert (laptop.shelf / "box.toml").read_text("utf-8") == "# Half written"
    assert set(ids) == {
        each.id for each in laptop.table.club.shelf("carts") if each.source == "yours" and each.card
    }


async def test_a_track_cannot_be_swapped_after_the_organiser_has_seen_it(laptop):
    organiser, guest = await laptop.seat("Ann"), await laptop.seat("Ben")
    await shelve(guest, BOX)
    [seen] = waiting(laptop)
    await shelve(guest, replace(BOX, laps=30))
    assert "no longer waiting" in await organiser.refusal("keep-track", number=seen.number)
    assert len(waiting(laptop)) == 1 and not laptop.shelf.exists()


async def test_what_is_too_much_or_no_track_is_refused(laptop):
    _, guest = await laptop.seat("Ann"), await laptop.seat("Ben")
    replies = [await shelve(guest, replace(BOX, name=name)) for name in "ABCD"]
    assert [reply["is"] for reply in replies[:3]] == ["shelved"] * 3 and "Too many" in replies[3]["why"]
    assert "cannot be read" in (await shelve(guest, "name = 3"))["why"]
    assert "only look on" in (await shelve(await laptop.connect(url=laptop.tv_url), BOX))["text"]
    assert "sit down first" in (await shelve(await laptop.connect(), BOX))["text"]


async def test_a_flood_of_trials_runs_one_at_a_time_off_the_loop(laptop, monkeypatch):
    pages, runs, go_on = [await laptop.seat(name) for name in ("Ann", "Ben")], [], threading.Event()

    def slow_trial(track, trial=track_editor.trial):
        began = time.monotonic()
        runs.append(None)
        go_on.wait(60)
        tried = trial(track)
        runs[-1] = began, time.monotonic()
        return tried

    monkeypatch.setattr(track_editor, "trial", slow_trial)
    for page in pages:
        for _ in range(30):
            await page.send("trial", text=track_text(BOX))
        await page.send("ping")
        await page.reply("pong")
    await until(lambda: runs)
    assert runs == [None]
    go_on.set()
    await asyncio.gather(*(page.reply("trial") for page in pages))
    for page in pages:
        await page.send("draft", text=track_text(BOX))
        await page.reply("draft")
    assert 2 <= len(runs) <= 4
    assert all(later[0] - end > 0.5 * (end - began) for (began, end), later in pairwise(runs))


def test_the_largest_draft_fits_in_a_message():
    name = "🏁" * MAX_NAME_CHARS
    bends = tuple(Bend(83 + 3 * n, 9, name) for n in range(MAX_BENDS))
    track = replace(BOX, name=name, length=120, bends=bends, shape=((1999, 1999),) * 80)
    request = {
        "do": "draft",
        "text": track_text(track),
        "edit": {"edit": "name-bend", "bend": 11, "name": name},
    }
    assert len(json.dumps(request, ensure_ascii=False).encode()) < MAX_MESSAGE_BYTES - 400
