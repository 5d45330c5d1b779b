"""Sockets and plain HTTP requests carry the same messages, and changes add up to whole screens."""

import asyncio
import json
from unittest import mock

import aiohttp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanrace.screens.commands import Press, Say
from lanrace.terminal.joined_table import JoinedTable
from lanrace.web import edits, limits
from lanrace.web.changes import change
from lanrace.web.edits import EditWriter
from lanrace.web.visits import REPLACED
from tests.web.sockets import Polled, asked, changed, edited, until

either_way = pytest.mark.parametrize("polled", [False, True], ids=["socket", "polled"])
JSON = st.recursive(
    st.sampled_from([None, 2, 3, "a", "b"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["drop", "length", "0"]), inner)
    ),
    max_leaves=12,
)


@given(JSON, JSON)
def test_a_change_turns_the_old_into_the_new(old, new):
    assert changed(old, json.loads(json.dumps(change(old, new)))) == new


@given(st.lists(JSON, min_size=1, max_size=4), st.lists(st.integers(0, 3)), st.integers(1, 4))
def test_each_edit_turns_the_old_into_the_new_however_few_the_slots(shapes, order, slots):
    writer, kept, old = EditWriter(), {}, shapes[0]
    with mock.patch.object(edits, "SLOTS", slots):
        for new in (shapes[index % len(shapes)] for index in order):
            assert edited(old, json.loads(json.dumps(writer.edit(old, new))), kept) == new
            old = new
    assert all(slot < slots for _field, slot in kept)


def test_an_edit_sends_a_new_line_as_what_differs_from_the_last():
    log = [{"number": n, "text": f"Line {n}", "kind": "game"} for n in range(81)]
    assert EditWriter().edit(log[:80], log[1:]) == ["(<1Db(b^c=0$", "Line 80"]


def test_a_card_that_comes_again_is_not_spelt_out_again():
    jolt, dash = ({"hand": [{"name": name, "words": f"A {name}."}]} for name in ("jolt", "dash"))
    writer = EditWriter()
    assert writer.edit(jolt, dash)[1:] == ["dash", "A dash."]
    writer.edit(dash, jolt)
    assert writer.edit(jolt, dash) == ["(a(a#0"]


def test_the_size_of_an_edit_does_not_tell_how_close_a_guess_is():
    def size(guess):
        writer, old = EditWriter(), {"secret": "lighthouse", "chat": []}
        writer.edit(old | {"secret": ""}, old)
        return len(json.dumps(writer.edit(old, old | {"chat": [guess]})))

    assert size("lighthouse") == size("lighthorse") == size("qwxzvbnmkj")


async def test_a_lifted_card_is_an_edit_to_its_own_screen_and_builds_no_other(laptop):
    red, blue = await laptop.seat("Red", edits=True), await laptop.seat("Blue", edits=True)
    await laptop.start(red, blue)
    await asyncio.gather(red.screen(asked), blue.screen(asked))
    own, other = (laptop.table.guest(page.token) for page in (red, blue))
    before = own.appearance, other.appearance
    own.do(Press("card:0"))
    assert (own.appearance == before[0], other.appearance == before[1]) == (False, True)
    await red.screen(lambda screen: screen["playing"]["scene"]["board"]["own"]["hand"][0]["lifted"])
    assert isinstance(json.loads(red.texts[-1]), list)


async def test_the_laptop_redraws_its_own_screen_for_chat_and_not_for_a_guests_lifted_card(laptop):
    red, blue = await laptop.seat("Red"), await laptop.seat("Blue")
    await laptop.start(red, blue)
    await asyncio.gather(red.screen(asked), blue.screen(asked))
    guest, local, display = laptop.table.guest(red.token), laptop.table.local, mock.MagicMock()
    JoinedTable(display, laptop.table, None)

    async def work_for(command):
        display.reset_mock()
        with mock.patch.object(local, "screen", wraps=local.screen) as building:
            guest.do(command)
            await asyncio.sleep(0)
        return building.called, display.redraw.called

    assert await work_for(Say("Mind the bend")) == (True, True)
    assert await work_for(Press("card:0")) == (False, False)
    assert await work_for(Say("Too late")) == (True, True)


def test_a_log_that_slides_costs_only_its_new_lines():
    assert change(list(range(80)), list(range(2, 82))) == {"drop": 2, "length": 80, "78": [80], "79": [81]}


@either_way
@pytest.mark.parametrize("hello", [{}, {"speaks": 2}])
async def test_every_page_is_sent_changes_during_play(laptop, polled, hello):
    red = await laptop.seat("Red", polled=polled, **hello)
    await laptop.start(red)
    await red.screen(asked)
    await red.send("press", action="card:0")
    await red.screen(lambda screen: screen["playing"]["scene"]["board"]["own"]["hand"][0]["lifted"])
    assert json.loads(red.texts[-1])["is"] == "change"


@either_way
@pytest.mark.parametrize("sealed", [False, True], ids=["plain", "sealed"])
async def test_a_message_of_exactly_the_limit_is_taken(laptop, polled, sealed):
    red = await laptop.seat("Red", polled=polled, sealed=sealed)
    await red.socket.send_str('{"do": "say", "text": "hi"}'.ljust(limits.MAX_MESSAGE_BYTES))
    await red.screen(lambda screen: any(line["text"] == "Red: hi" for line in screen["log"]))


async def test_one_byte_more_is_refused(laptop):
    text = '{"do": "ping"}'.ljust(limits.MAX_MESSAGE_BYTES + 1)
    red, blue = await laptop.seat("Red"), await laptop.seat("Blue", polled=True)
    await red.socket.send_str(text)
    assert await red.closed() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    with pytest.raises(aiohttp.ClientResponseError, match="413"):
        await blue.socket.send_str(text)


async def test_polling_needs_the_key_the_origin_and_a_channel_that_is_open(laptop):
    for url, origin in (
        (f"{laptop.origin}/join/wrong", laptop.origin),
        (laptop.url, "http://other.example"),
        (laptop.url, None),
    ):
        with pytest.raises(aiohttp.ClientResponseError, match="403"):
            await Polled.open(laptop.session, url, origin)
    with pytest.raises(aiohttp.ClientResponseError, match="410"):
        await Polled(laptop.session, f"{laptop.url}/poll/guess", laptop.origin).post("/replies")


async def test_a_polling_page_is_told_that_its_seat_was_opened_elsewhere(laptop):
    red = await laptop.seat("Red", polled=True)
    waiting = asyncio.create_task(red.reply("nothing"))
    await laptop.connect(red.token)
    with pytest.raises(EOFError):
        await waiting
    assert red.socket.close_code == REPLACED


async def test_a_page_that_stops_polling_is_let_go(laptop, monkeypatch):
    red = await laptop.seat("Red", polled=True)
    monkeypatch.setattr(limits, "SILENCE_S", 0.01)
    await red.socket.post("/replies")
    await until(lambda: laptop.phones.connected == 0)
