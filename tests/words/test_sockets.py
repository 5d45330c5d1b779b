"""Whatever a phone and a TV are sent through an evening is in their own language."""

import asyncio
import json

from lanrace.web import visits
from tests.pages_walk import every_page
from tests.web.sockets import serving, until
from tests.words.evening import GUEST, HOST, SETUP, play_the_cup
from tests.words.made_up import LANGUAGE, english_in, translated

MISTAKES = [
    ("start", {}),
    ("colour", {"colour": 0}),
    ("vote", {"game": "χ"}),
    ("strike", {"number": 99}),
    ("replay", {"number": 99}),
    ("answer", {"question": "00", "yes": True}),
    ("pause", {"on": True}),
]
READINGS = [
    ("help", {}),
    ("league", {}),
    ("history", {}),
    ("ladders", {}),
    ("shelf", {"game": "carts"}),
    ("replay", {"number": None, "moment": 3}),
]
IDS = {
    "token",
    "admission",
    "person_pass",
    "person",
    "id",
    "action",
    "keys",
    "values",
    "do",
    "opens",
    "address",
    "source",
    "check",
}
"""Fields that are for programs. So is any text that is one word in small letters."""


def texts(value, field=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from texts(inner, name) if name not in IDS else ()
    elif isinstance(value, list):
        for inner in value:
            yield from texts(inner, field)
    elif isinstance(value, str) and (" " in value or value.istitle()):
        yield field, value


async def listen(page):
    while True:
        await page.receive()


async def test_a_phone_and_a_tv_are_sent_no_english(made_up, party, monkeypatch):
    monkeypatch.setattr(visits, "MESSAGE_BURST", 10_000)  # No person opens pages this quickly.
    table = await party.host(HOST, SETUP)
    async with serving(table) as laptop, asyncio.TaskGroup() as group:
        phone = await laptop.seat(GUEST, language=f"zz,{LANGUAGE}-YY")
        tv = await laptop.connect(url=laptop.tv_url, language=LANGUAGE)
        english = await laptop.connect(url=laptop.tv_url)
        guest, listeners = (
            table.guest(phone.token),
            [group.create_task(listen(p)) for p in (phone, tv, english)],
        )

        opened = set()

        async def ask(do, **fields):
            """The pong shows that the request has been heard."""
            heard = len(phone.texts)
            await phone.send(do, **fields)
            await phone.send("ping")
            await until(lambda: any('"pong"' in text for text in phone.texts[heard:]))

        async def look(*, between_games):
            await asyncio.sleep(0.04)
            for do, fields in READINGS if between_games else ():
                await ask(do, **fields)
            for address in every_page(guest.screen(), table.club).keys() - opened if between_games else ():
                opened.add(address)
                await ask("pages", addresses=[address])

        await play_the_cup(party, table, guest, look)
        for do, fields in MISTAKES:
            await ask(do, **fields)
        for listener in listeners:
            listener.cancel()
    replies = [json.loads(text) for page in (phone, tv) for text in page.texts]
    whole = [reply for reply in replies if reply["is"] not in ("words", "change")]
    sent = set(texts([*whole, *phone.screens, *tv.screens]))
    english_left = sorted(f"{field}: {text}" for field, text in sent if english_in(text))
    assert not english_left, "\n".join(english_left)
    assert translated("Snatching") in {text for _, text in sent}
    assert translated("There is no game under way.") in {text for _, text in sent}
    assert "Final standings" in "".join(english.texts)
