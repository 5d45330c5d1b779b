"""Pages at a real table on loopback: mending the league from a phone, leaving, and who is sent what."""

import shutil
import threading

import pytest
from playwright.async_api import expect

from lanrace.store.kept_league import KeptLeague
from lanrace.web import own_browser, serve_own_browser
from tests.web.phone import PATIENCE_S, Phone
from tests.web.staged_club import STORED
from tests.web.test_door import night

pytestmark = pytest.mark.asyncio(loop_scope="module")
expect.set_options(timeout=PATIENCE_S * 1000)


async def tap(phone, *labels):
    for label in labels:
        await phone.tap_button(label)


@pytest.mark.slow
async def test_rename_strike_out_and_undo_show_at_once_and_are_kept(chromium, tmp_path, monkeypatch):
    monkeypatch.setenv("LANRACE_HOME", str(shutil.copytree(STORED / "home", tmp_path / "old")))
    async with night(seated=False) as laptop:
        club, phone = laptop.table.club, await Phone.open(chromium, laptop.url)
        games, sheet = club.history(), phone.page.get_by_role("dialog")
        await phone.sit("Ann")
        await tap(phone, "League", "People", "Zoë", "Rename")
        await phone.page.keyboard.press("ControlOrMeta+a")
        await phone.page.keyboard.type("<b>Zed</b>\n")
        await expect(sheet.get_by_role("button", name="<b>Zed</b>")).to_be_visible()

        await tap(phone, "Close", "History")
        await sheet.locator(".page-cards button").first.tap()
        await tap(phone, "Strike it out", "Yes, strike it out")
        await expect(sheet.locator(".page-cards button")).to_have_count(len(games) - 1)
        assert [each.id for each in club.history()] == [each.id for each in games[1:]]

        await tap(phone, "Undo a change", club.notes()[0].words, "Back")
        await expect(sheet.locator(".page-cards button")).to_have_count(len(games))
        assert "<b>Zed</b>" in {each.name for each in club.people()}
        assert phone.errors == []
        await phone.page.context.close()


@pytest.mark.parametrize("seated", [True, False])
async def test_whoever_leaves_a_table_for_one_can_sit_down_again(chromium, monkeypatch, seated):
    """They are the laptop's own person in its browser, or else on a phone."""
    monkeypatch.setattr(own_browser, "open_in_browser", lambda _: None)
    monkeypatch.setattr(own_browser, "OWN_PORT", 0)
    async with night(seated=seated) as laptop:
        own = await serve_own_browser(laptop.table, lambda: laptop.phones)
        phone = await Phone.open(chromium, own.own_url if seated else laptop.url)
        if not seated:
            await phone.sit("Ann")
        await tap(phone, "Menu", "Leave the table", "Leave")
        await expect(phone.page.get_by_role("dialog")).to_have_count(0)
        await tap(phone, "Take a seat")
        await expect(phone.page.locator("footer")).to_contain_text("needs 2 seats")
        assert [each.role for each in laptop.people().values()] == ["playing"]
        await phone.page.context.close()
        await own.close()


async def test_pages_are_sent_only_to_those_who_may_see_them(tmp_path, monkeypatch):
    async def page_at(socket, *address):
        await socket.send("pages", addresses=[address])
        return (await socket.until(lambda reply: reply.get("address") == list(address)))["page"]

    monkeypatch.setenv("LANRACE_HOME", str(shutil.copytree(STORED / "home", tmp_path / "old")))
    async with night() as laptop:
        guest, door = await laptop.seat("Red"), await laptop.connect()
        assert await page_at(guest, "history")
        assert await page_at(guest, "regulars") is None
        assert await page_at(guest, "no such", "page") is None
        assert "sit down first" in await door.refusal("pages", addresses=[["history"]])
        laptop.table.remove(laptop.people()["Red"].id)
        await guest.screen(lambda screen: screen["closed"])
        assert await guest.refusal("pages", addresses=[["league"]])


async def test_a_long_historys_league_is_waited_for_and_then_shows(chromium, tmp_path, monkeypatch):
    go_on, read = threading.Event(), KeptLeague.read
    monkeypatch.setenv("LANRACE_HOME", str(shutil.copytree(STORED / "home", tmp_path / "old")))
    monkeypatch.setattr(KeptLeague, "is_short", False)
    monkeypatch.setattr(KeptLeague, "read", lambda kept: go_on.wait(30) and read(kept))
    async with night(seated=False) as laptop:
        phone = await Phone.open(chromium, laptop.url)
        await phone.sit("Ann")
        await tap(phone, "League")
        await expect(phone.page.get_by_role("dialog")).to_contain_text("One moment")
        go_on.set()
        await expect(phone.page.get_by_role("dialog")).to_contain_text("Zoë")
        assert phone.errors == []
        await phone.page.context.close()
