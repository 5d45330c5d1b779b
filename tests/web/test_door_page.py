"""The door in a phone-sized Chromium, at a real table on loopback."""

import pytest
from playwright.async_api import expect

from lanrace.screens import commands as c
from lanrace.screens.avatars import AVATARS
from lanrace.screens.screen import Namesake
from lanrace.web import messages as m
from tests.web.phone import PATIENCE_S, TV, Phone
from tests.web.sockets import until
from tests.web.stage import DOOR, Stage
from tests.web.staged import NAMES
from tests.web.test_door import CODE, answer, night

pytestmark = pytest.mark.asyncio(loop_scope="module")
expect.set_options(timeout=PATIENCE_S * 1000)

SAMS = (Namesake("a", "Sam", "regular", 1), Namesake("b", "Sam 2", "left", 2))
DOORS = {
    "locked": [m.DoorReply("", 24, shut="locked")],
    "knocking": [m.DoorReply("", 24, shut="locked", knocking=True)],
    "guarded": [m.DoorReply("", 24, shut="guarded")],
    "removed": [m.DoorReply("", 24, shut="removed")],
    "away": [DOOR, m.NamesakesReply(NAMES[0], (Namesake("a", NAMES[0], "away"),))],
    "two": [DOOR, m.NamesakesReply("Sam", SAMS)],
}


async def type_name(phone, name, button):
    await phone.page.get_by_label("Your name").fill(name)
    await phone.tap_button(button)


@pytest.mark.slow
async def test_an_avatar_picked_at_the_door_is_kept_until_another_is_picked_in_the_menu(chromium):
    async with night() as laptop:
        phone = await Phone.open(chromium, laptop.url)
        taken = laptop.people()["Laptop"].avatar
        await expect(phone.page.get_by_role("radio")).to_have_count(len(AVATARS) - 1)
        await expect(phone.page.get_by_role("radio", name=AVATARS[taken].name, exact=True)).to_have_count(0)
        await phone.page.get_by_role("radio", name="rocket").tap()
        await type_name(phone, "Ann", "Take a seat")
        await expect(phone.page.locator("[data-section=people] [data-avatar='27']")).to_be_visible()
        for label in ("Menu", "Your avatar", "crown"):
            await phone.tap_button(label)
        await until(lambda: AVATARS[laptop.people()["Ann"].avatar].name == "crown")
        await phone.page.context.close()


async def test_each_state_of_the_door_fits_the_smallest_phone(chromium):
    stage = await Stage.open(chromium, "320x568")
    for name, replies in DOORS.items():
        await stage.tell(*replies)
        assert (name, await stage.layout_faults(), stage.errors) == (name, [], [])
    await stage.page.context.close()


@pytest.mark.parametrize(
    ("people", "question", "label", "person"),
    [
        (SAMS[:1], "Are you the Sam who played before?", "Yes, that is me", "a"),
        (SAMS[:1], "Are you the Sam who played before?", "No, I am someone else", ""),
        (SAMS[1:], "Sam 2 left the table. Is that you?", "Yes, that is me", "b"),
        (SAMS, "Which Sam are you?", "Sam 2", "b"),
    ],
)
async def test_the_answer_about_a_namesake_keeps_the_rest_of_the_request(
    stage, people, question, label, person
):
    await stage.tell(DOOR, m.WelcomeReply("token", (), 200), DOOR)
    await stage.wait(1000)
    await stage.page.get_by_label("Your name").fill("Sam")
    await stage.tap("Just watch")
    await stage.tell(m.NamesakesReply("Sam", people))
    await expect(stage.page.get_by_role("heading", name=question)).to_be_visible()
    await stage.wait(1000)
    await stage.tap(label)
    first = {"do": "sit", "ask": True, "name": "Sam", "guided": False, "watching": True}
    assert await stage.requests() == [first, first | {"person": person}]


@pytest.mark.slow
async def test_a_locked_table_by_code_and_by_knock_and_a_removal(chromium):
    async with night(code=CODE) as laptop:
        ann, bob = [await Phone.open(chromium, laptop.url) for _ in range(2)]
        await ann.page.get_by_label("code").fill("wrong")
        await ann.tap_button("Come in")
        await expect(ann.page.get_by_text("not this table's code")).to_be_visible()
        await ann.page.get_by_label("code").fill(CODE)
        await ann.tap_button("Come in")
        await expect(ann.page.get_by_text("Laptop's table")).to_be_visible()
        await ann.page.reload()
        await ann.sit("Ann")

        await type_name(bob, "Bob", "Ask to come in")
        await ann.tap_button("Yes")
        await bob.until(lambda: bob.screen)
        tv = await Phone.open(chromium, laptop.tv_url, TV, touch=False)
        await tv.page.get_by_label("code").fill("wrong")
        await tv.page.keyboard.press("Enter")
        await expect(tv.page.get_by_text("not this table's code")).to_be_visible()
        await answer(laptop, yes=True)
        await tv.page.get_by_label("QR code").wait_for()
        await tv.page.reload()
        await tv.page.get_by_label("QR code").wait_for()

        laptop.table.local.do(c.Remove(bobs_id := laptop.people()["Bob"].id))
        await bob.tap_button("Join again")
        await expect(bob.page.get_by_text("You were removed")).to_be_visible()
        await expect(bob.page.get_by_label("Your name")).to_have_count(0)
        laptop.table.local.do(c.LetBack(bobs_id))
        await type_name(bob, "Bob", "Take a seat")
        await until(lambda: "Bob" in laptop.people())
        assert laptop.people()["Bob"].id == bobs_id
        for each in (ann, bob, tv):
            assert each.errors == []
            await each.page.context.close()
