"""Real games in large print, played as a screen reader plays: by the roles and names of the controls."""

import asyncio
import random
import re
from contextlib import suppress

import pytest
from playwright.async_api import expect

from lanrace.screens.screen import Rival
from tests.web.novice import pick
from tests.web.phone import PATIENCE_S, Phone
from tests.web.sockets import until
from tests.web.test_door import night

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
expect.set_options(timeout=PATIENCE_S * 1000)

QUESTIONS = 2


async def activate(page, label, place="bar"):
    """A screen reader clicks without a pointer. A control that has only just appeared takes no click."""
    name = re.compile(f"^{re.escape(label)}($|{',' if place == 'bar' else ' '})")
    control = page.get_by_role("button", name=name, disabled=False)
    fresh = control.and_(page.locator(":not([data-unseen]):not([aria-pressed=true])"))
    await fresh.first.dispatch_event("click")


def asked(phone):
    """Two questions in a row can offer the same actions."""
    return phone.playing and phone.playing["question"], phone.actions


async def answer(phone, action, question):
    """The page sends no press just after its question has changed, so a player clicks again."""
    sent = len(phone.sent)

    def is_pressed():
        return any(request["do"] == "press" for request in phone.sent[sent:])

    async with asyncio.timeout(PATIENCE_S):
        while not is_pressed():
            with suppress(TimeoutError):
                async with asyncio.timeout(2):
                    await activate(phone.page, action["label"], action["place"])
                    await until(is_pressed)
    await until(lambda: asked(phone) != question)


@pytest.mark.parametrize(("game", "passage"), [("carts", "Standings"), ("paradox", "Paradoxes")])
async def test_a_game_is_played_by_names_alone(chromium, game, passage):
    async with night(seated=False) as laptop:
        await play_by_ear(chromium, laptop, game, passage)


async def play_by_ear(chromium, laptop, game, passage):
    phone, dice, answered = await Phone.open(chromium, laptop.url), random.Random(1), set()
    page = phone.page
    await page.get_by_role("combobox", name="Your name").fill("Ann")
    await activate(page, "Take a seat")
    await until(lambda: phone.token)
    guest = laptop.table.guest(phone.token)
    guest.pick_game(game)
    guest.set_rivals((Rival("bot", "easy"),))
    guest.start()
    guest.ready()
    await activate(page, "Large print")
    while len(answered) <= QUESTIONS and not phone.result:
        await until(lambda: phone.result or pick(phone.screen, dice))
        if action := pick(phone.screen, dice):
            question, offered, prompt = asked(phone), phone.actions, phone.playing["scene"]["prompt"]
            answered.add(phone.playing["question"])
            await expect(page.locator("[aria-live]").first).to_have_text(prompt)
            await expect(page.get_by_role("heading", name=passage)).to_be_visible()
            (chosen,) = (each for each in offered if each["id"] == action)
            await answer(phone, chosen, question)
    assert await page.get_by_role("log").text_content() and phone.errors == []
    await page.context.close()
