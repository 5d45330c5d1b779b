"""The laptop's side of a sealed channel, and what a listener on the Wi-Fi can do with what they saw."""

import base64

import aiohttp
import pytest

from lanrace.web import reading
from lanrace.web.seal import Seal
from tests.web.sockets import Polled, offer

SAY = b'{"do": "say", "text": "%b"}'


def chat(screen):
    return [line["text"] for line in screen["log"] if line["kind"] == "chat"]


def test_each_connection_and_direction_has_its_own_key_and_sizes_are_rounded():
    page_key = offer()[1].removeprefix("?seal=")
    seals = [Seal.answering(page_key) for _ in range(2)]
    ways = [way for seal in seals for way in (seal.requests, seal.replies, seal.collects)]
    sealed = [way.seal(text) for way in ways for text in (b"red +1", b"red +1", b"purple -12")]
    assert (len(set(sealed)), len(set(map(len, sealed)))) == (len(sealed), 1)


@pytest.mark.parametrize("key", ["", "xyz", "09", "09" * 33, "00" * 32, "01" + "00" * 31])
async def test_an_unusable_key_is_refused_and_never_answered_in_plain(laptop, key):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="400"):
        await laptop.session.ws_connect(f"{laptop.url}/socket?seal={key}", origin=laptop.origin)
    with pytest.raises(aiohttp.ClientResponseError, match="400"):
        await Polled(laptop.session, f"{laptop.url}/poll", laptop.origin).post(f"?seal={key}")


@pytest.mark.parametrize("fault", ["replayed", "reordered", "reflected", "plain"])
async def test_a_sealed_socket_takes_only_the_pages_next_message(laptop, fault):
    red = await laptop.seat("Red", sealed=True)
    socket, seal = red.socket.socket, red.socket.seal
    first, _, third = (seal.requests.seal(SAY % text) for text in (b"one", b"two", b"three"))
    await socket.send_bytes(first)
    await red.screen(chat)
    if fault == "plain":
        await socket.send_str((SAY % b"plain").decode())
    else:
        reflected = seal.replies.seal(SAY % b"back")
        await socket.send_bytes({"replayed": first, "reordered": third, "reflected": reflected}[fault])
    async for _ in socket:
        pass
    assert socket.close_code == aiohttp.WSCloseCode.POLICY_VIOLATION
    assert [line.text for line in laptop.table.local.screen().log if line.kind == "chat"] == ["Red: one"]


async def test_a_polling_channels_name_lets_nobody_read_act_or_disturb(laptop):
    red = await laptop.seat("Red", sealed=True, polled=True)
    seen_collect = red.socket.last_proof
    await red.socket.post(body=(seen_post := red.socket.seal.requests.seal(SAY % b"one")))
    listener = Polled(laptop.session, red.socket.url, laptop.origin)
    for path in ("", "/replies"):
        for body in (b"", SAY % b"plain", seen_post, seen_collect):
            with pytest.raises(aiohttp.ClientResponseError, match="403"):
                await listener.post(path, body)
    await red.send("say", text="two")
    assert chat(await red.screen(lambda screen: len(chat(screen)) > 1)) == ["Red: one", "Red: two"]


async def test_a_record_comes_in_parts_which_are_all_of_one_game(laptop, monkeypatch):
    monkeypatch.setattr(reading, "RECORD_PART_BYTES", 4)
    red = await laptop.seat("Red", sealed=True)
    await red.send("record")
    assert "No game" in (await red.reply("unread"))["why"]
    records, got = iter([b"the first game", b"a later game"]), b""
    monkeypatch.setattr(laptop.table, "record", lambda: next(records))
    while len(got) < len(b"the first game"):
        await red.send("record", offset=len(got))
        got += base64.b64decode((await red.reply("record"))["part"])
    assert got == b"the first game"
