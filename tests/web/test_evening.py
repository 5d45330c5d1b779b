"""A whole evening in Chromium, by touch alone, at a laptop that nobody touches."""

import asyncio

import pytest
from playwright.async_api import expect

from lanrace import games
from tests.web.phone import PATIENCE_S
from tests.web.test_games import SMALL_TV, snatch_every_round, winning_car

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]
expect.set_options(timeout=PATIENCE_S * 1000)

CALM = {"reduced_motion": "reduce"}
SPRINT = """format = 1
name = "Sprint"
length = 30
laps = 1
bends = [{at = 12, limit = 6}]
"""


async def say(phone, text, listener):
    await phone.tap_button("Log and chat")
    await phone.page.get_by_role("dialog").get_by_label("Say something").fill(text)
    await phone.page.get_by_role("dialog").get_by_role("button", name="Send").tap()
    await phone.tap_button("Close")
    await expect(listener.page.locator(".notice", has_text=text)).to_be_visible()


async def start(organiser, game, *others):
    await organiser.tap_button(games.find(game).title)
    await organiser.until(lambda: organiser.screen["lobby"]["game"] == game)
    await organiser.tap_button("Start")
    for phone in others:
        await phone.until(
            lambda phone=phone: phone.screen["briefing"] or (phone.playing and not phone.result)
        )
        await expect(phone.page.locator(f".example.{game}")).to_be_attached()
        await phone.get_ready()
    await organiser.get_ready()
    for phone in (organiser, *others):
        await phone.until(lambda phone=phone: phone.playing and phone.playing["game"] == game)


async def back_to_the_table(*phones):
    for phone in phones:
        await phone.until(lambda phone=phone: phone.result["ok"] is not None)
        await expect(phone.page.locator("[data-section=fairness]")).to_contain_text(
            phones[0].result["ending"]
        )
        assert phone.result["ok"]
    for phone in phones:
        await phone.tap_button("Play on")
        await phone.page.locator(".lobby").wait_for()


def scores(phone):
    return {row["name"]: row for row in phone.screen["lobby"]["scores"]}


async def test_three_games_a_latecomer_a_lock_a_new_browser_and_chat(evening):
    (track := evening.folder / "sprint.toml").write_text(SPRINT)
    await evening.host("carts", "--timer", "0", "--track", track)
    ann, ben = await evening.guest("Ann", **CALM), await evening.guest("Ben", **CALM)
    tv = await evening.open(evening.tv_url, SMALL_TV, touch=False, **CALM)
    await expect(tv.page.locator("[data-section=people]")).to_contain_text("Ben")

    await start(ann, "carts", ben)
    await ben.tap_button("New to this game? Get a coach for your first go.")
    await expect(ben.page.locator(".coach")).to_contain_text("Tap")
    await say(ann, "Good luck", ben)
    cy = await evening.guest("Cy", **CALM)
    await expect(cy.page.locator(".actions p")).to_have_text(cy.playing["left_out"])

    await ben.tap(await ben.next_action())
    hand = ben.board["own"]["hand"]
    await ben.lock()
    await ann.tap(await ann.next_action())
    await ben.unlock()
    assert [card["name"] for card in ben.board["own"]["hand"]] == [card["name"] for card in hand]
    await asyncio.gather(ann.play_to_the_end(), ben.play_to_the_end())
    await cy.until(lambda: cy.result)
    await say(cy, "Well raced", ann)
    await back_to_the_table(ann, ben, cy)
    await expect(tv.page.locator(".lobby [data-section=scores]")).to_contain_text("Ann")
    await ben.tap_button("Last result")
    await expect(ben.page.get_by_role("button", name="Save the record")).to_be_visible()
    await ben.tap_button("Play on")

    await ann.tap_button("Throttle")
    await ann.page.locator("[data-section=people]").get_by_role("button", name="Cy").tap()
    await ann.page.get_by_role("dialog").get_by_label("Head start").select_option(label="1 s")
    await ann.tap_button("Close")
    await expect(ben.page.locator("[data-section=people] li", has_text="Cy")).to_contain_text("1 s")
    await start(ann, "throttle", ben, cy)
    assert not any("speed" in line["text"] for line in ann.screen["log"])
    passing = (snatch_every_round(phone, lambda _: None) for phone in (ann, cy))
    await asyncio.gather(snatch_every_round(ben, winning_car), *passing)
    await back_to_the_table(ann, ben, cy)

    before = scores(ann)["Ben"]
    await ben.lock()
    moved = await evening.open(evening.url, **CALM)
    await moved.tap_button("I am Ben")
    await expect(moved.page.get_by_text("confirm")).to_be_visible()
    await ann.tap_button("Yes")
    await moved.until(lambda: not moved.screen["waiting"] and moved.person("Ben")["you"])
    assert scores(moved)["Ben"] == before and (before["games"], before["wins"] > 0) == (2, True)

    await ann.page.locator("[data-section=people]").get_by_role("button", name="Cy").tap()
    await ann.tap_button("Make them the organiser")
    await cy.tap_button("Settings")
    await cy.page.get_by_label("Bots").select_option(label="3")
    await cy.tap_button("Close")
    await cy.until(lambda: len(cy.screen["lobby"]["rivals"]) == 3)
    await start(cy, "paradox", ann, moved)
    await asyncio.gather(*(phone.play_to_the_end() for phone in (ann, moved, cy)))
    await back_to_the_table(ann, moved, cy)
    assert {name: row["games"] for name, row in scores(cy).items()} == {"Ann": 3, "Ben": 3, "Cy": 2}
    assert [error for phone in (ann, cy, moved, tv) for error in phone.errors] == []
