"""Who is let in, and who they are taken to be, over real sockets at a real table."""

import json
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from lanrace.screens import commands as c
from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.table.play.playback import Playback
from lanrace.web import limits
from tests.web import brisk
from tests.web.sockets import LOOPBACK, play, serving, until

CODE = "blue heron"


class Browser:
    """Keeps what the page keeps in its storage."""

    def __init__(self):
        self.token, self.admission, self.passes = "", "", []

    async def open(self, laptop, url=None):
        """Returns the first reply that says where it stands."""
        kept = {"admission": self.admission, "passes": self.passes}
        self.page = await laptop.connect(self.token, url, sealed=True, speaks=2, **kept)
        return await self.hear("door", "welcome")

    async def hear(self, *kinds, wanted=lambda _: True):
        def is_wanted(reply):
            self.token = reply.get("token", self.token)
            self.admission = reply.get("admission", self.admission)
            self.passes += {reply.get("person_pass")} - {None, "", *self.passes}
            return reply["is"] in kinds and wanted(reply)

        return await self.page.until(is_wanted)

    async def ask(self, name, **fields):
        await self.page.send("sit", name=name, ask=True, **fields)
        return await self.hear("show", "namesakes", "notice")

    async def sit(self, laptop, name, **fields):
        """Returns the person whom it has become with no question."""
        await self.open(laptop)
        return you(await self.ask(name, **fields))

    async def leave(self):
        await self.page.send("leave")
        await self.hear("show", wanted=lambda reply: reply["screen"]["closed"])
        self.token = ""


def you(reply):
    assert not reply["screen"]["waiting"]
    return next(person for person in reply["screen"]["lobby"]["people"] if person["you"])


@asynccontextmanager
async def night(*, code=None, seated=True, resume=False, **setup):
    with Home() as home:
        player, network = Player("Laptop", seated=seated), replace(LOOPBACK, code=code)
        if resume:
            table = await opening.resume(home, player, None, LOOPBACK)
        else:
            table = await opening.host(home, player, Setup(timer_s=0, **setup), network)
        async with serving(table) as laptop:
            yield laptop


async def answer(laptop, yes):
    local = laptop.table.local
    await until(lambda: local.screen().questions)
    (question,) = local.screen().questions
    local.do(c.Answer(question.id, yes))
    return question.text


@pytest.fixture
async def sam(monkeypatch):
    """The browser of a Sam who played on an earlier night."""
    monkeypatch.setattr(Playback, "add", brisk.adding_faster(1_000_000))
    async with night(game="paradox", seated=False, players=1, rivals={"bot": 2}) as laptop:
        browser = Browser()
        browser.id = (await browser.sit(laptop, "Sam"))["id"]
        await browser.page.send("ready")
        await play(browser.page)
    browser.token = ""
    return browser


async def test_a_regulars_name_is_asked_about_in_any_browser_but_their_own(sam):
    async with night() as laptop:
        other = Browser()
        assert [each["id"] for each in (await other.open(laptop))["regulars"]] == [sam.id]
        (asked,) = (await other.ask("ＳＡＭ"))["people"]
        assert (asked["id"], asked["name"], asked["state"]) == (sam.id, "Sam", "regular")
        assert set(laptop.people()) == {"Laptop"}
        second = you(await other.ask("Sam", person=""))

        door = await sam.open(laptop)
        assert ([each["id"] for each in door["own"]], door["regulars"]) == ([sam.id], [])
        assert you(await sam.ask("sam"))["id"] == sam.id != second["id"]
        assert len(laptop.people()) == 3, "The two Sams have different labels."
    async with night() as laptop:
        assert (await Browser().sit(laptop, "Sam", person=sam.id))["id"] == sam.id
    async with night() as laptop:
        await laptop.seat("Sam")
        assert laptop.people()["Sam"].id == sam.id, "A program that does not ask is not asked."
    async with night() as laptop:
        sam.token = ""
        assert (await sam.sit(laptop, "Kit"))["id"] != sam.id, "A browser can be lent to someone else."


async def test_someone_who_left_comes_back_unasked_in_their_browser_and_with_a_yes_in_another():
    async with night() as laptop:
        own, other = Browser(), Browser()
        ann = (await own.sit(laptop, "Ann"))["id"]
        await own.leave()
        assert (await own.sit(laptop, "Ann"))["id"] == ann
        await own.leave()

        other.passes = [own.passes[0][:-1] + "x"]
        assert (await other.open(laptop))["own"] == []
        assert [(each["id"], each["state"]) for each in (await other.ask("Ann"))["people"]] == [(ann, "left")]
        assert (await other.ask("Ann", person=ann))["screen"]["waiting"]
        assert own.passes[0] not in other.passes
        await answer(laptop, yes=True)
        assert you(await other.hear("show", wanted=lambda reply: not reply["screen"]["waiting"]))["id"] == ann
        assert own.passes[0] in other.passes


@pytest.mark.parametrize("name", ["", " ", "\u3164", "\u2800"])
async def test_a_blank_name_neither_sits_nor_knocks(name):
    for code in (None, CODE):
        async with night(code=code) as laptop:
            await (browser := Browser()).open(laptop)
            assert (await browser.ask(name))["text"] == "Type a name first."
            assert not laptop.table.local.screen().questions


READINGS = [{"do": do} for do in ("league", "history", "ladders", "record", "invitation", "help")]


async def test_at_a_locked_table_an_address_alone_gives_nothing(sam):
    async with night(code=CODE) as laptop:
        await (ann := Browser()).open(laptop)
        await ann.page.send("code", code=CODE)
        anns_id = you(await ann.ask("Annabel"))["id"]
        await ann.page.socket.socket.close()
        for url in (laptop.url, laptop.tv_url):
            for way in ({}, {"polled": True}, {"sealed": True, "speaks": 2, "passes": sam.passes}):
                page = await laptop.connect(url=url, admission="0" * 36, **way)
                assert (await page.receive())["shut"] == "locked"
                for request in (*READINGS, {"do": "replay", "number": 1}, {"do": "claim", "person": anns_id}):
                    await page.send(**request)
                    await page.reply("notice")
                assert {json.loads(text)["is"] for text in page.texts} == {"door", "notice"}
                assert not any(name in text for text in page.texts for name in ("Laptop", "Sam", "Annabel"))
            assert (await laptop.get(f"{url}/qr.svg")).status == 403
        assert (await laptop.get(f"{laptop.url}/record")).status == 403


async def test_the_code_lets_a_browser_and_a_tv_in_through_reloads_and_a_resume():
    phone, tv = Browser(), Browser()
    async with night(code=CODE, players=1, rivals={"bot": 1}) as laptop:
        for browser, url in ((phone, laptop.url), (tv, laptop.tv_url)):
            await browser.open(laptop, url)
            assert "not this table's code" in await browser.page.refusal("code", code="é" * 500)
            await browser.page.send("code", code=CODE.upper())
            await browser.hear("keep")
        await until(lambda: not laptop.table.local.screen().questions)
    async with night(resume=True) as laptop:
        assert (await phone.open(laptop))["table"] == "Laptop's table"
        assert (await tv.open(laptop, laptop.tv_url))["is"] == "welcome"
        assert (await tv.open(laptop))["shut"] == "locked", "A TV's admission opens no seat."
    async with night(code=CODE) as laptop:
        assert (await phone.open(laptop))["shut"] == "locked", "An admission is for one table."


async def test_guesses_at_the_code_are_rationed_across_connections():
    async with night(code=CODE) as laptop:
        refusals = [await (await laptop.connect()).refusal("code", code=f"guess {n}") for n in range(20)]
    assert sum("not this table's code" in text for text in refusals) < 2 * limits.CODE_GUESS_BURST
    assert any("too many wrong codes" in text for text in refusals)


async def test_a_knock_is_answered_by_someone_at_the_table_and_goes_with_its_page():
    async with night(code=CODE) as laptop:
        page = await laptop.connect()
        await page.send("sit", name="Ann")
        assert "Ann" in await answer(laptop, yes=False)
        assert (await page.reply("notice"))["text"] == "Nobody let you in."
        await page.send("sit", name="Ann")
        await answer(laptop, yes=True)
        assert you(await page.reply("show"))["name"] == "Ann"

        tv = await laptop.connect(url=laptop.tv_url)
        assert "TV" in await answer(laptop, yes=True)
        await tv.screen()

        impatient = await laptop.connect(url=laptop.tv_url)
        await until(lambda: laptop.table.local.screen().questions)
        await impatient.socket.close()
        await until(lambda: not laptop.table.local.screen().questions)


@pytest.mark.parametrize("code", [None, CODE], ids=["open", "locked"])
async def test_someone_removed_stays_out_until_the_organiser_lets_them_back(code):
    async with night(code=code) as laptop:
        ann, bob, second_tab, tv = Browser(), Browser(), Browser(), Browser()
        for browser in (ann, bob, second_tab, tv):
            await browser.open(laptop, laptop.tv_url if browser is tv else None)
            await browser.page.send("code", code=CODE)
            await browser.hear("keep")
        await ann.ask("Ann")
        bobs_id, local = you(await bob.ask("Bob"))["id"], laptop.table.local
        local.do(c.Remove(bobs_id))
        await bob.hear("show", wanted=lambda reply: reply["screen"]["closed"])
        seen = len(bob.page.texts)
        local.do(c.SetColour(5))
        await ann.hear("show", wanted=lambda reply: reply["screen"]["lobby"]["people"][0]["colour"] == 5)
        await bob.page.send("ping")
        assert ((await bob.page.receive())["is"], len(bob.page.texts)) == ("pong", seen + 1)

        assert (await bob.open(laptop))["shut"] == "removed"
        assert "removed" in (await bob.ask("Rob"))["text"]
        await second_tab.hear("door", wanted=lambda door: door["shut"] == "guarded")
        cleared = Browser()
        cleared.admission = bob.admission
        assert (await cleared.open(laptop))["shut"] == "guarded"
        assert "lets nobody in" in await cleared.page.refusal("code", code=CODE)
        assert "removed" in (await cleared.ask("Bob"))["text"]
        await cleared.page.send("sit", name="Rob")
        await until(lambda: local.screen().questions)
        await ann.page.send("answer", question=local.screen().questions[0].id, yes=True)
        await ann.hear("notice")
        await answer(laptop, yes=False)
        await cleared.hear("notice")
        assert set(laptop.people()) == {"Laptop", "Ann"}

        assert (await tv.open(laptop, laptop.tv_url))["is"] == "welcome"
        await ann.leave()
        assert (await ann.sit(laptop, "Ann"))["name"] == "Ann"

        local.do(c.LetBack(bobs_id))
        await bob.hear("door", wanted=lambda door: not door["shut"])
        assert you(await bob.ask("Bob"))["id"] == bobs_id
