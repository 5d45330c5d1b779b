"""The browser offers what the pages' data offers and nothing else, as the terminal is held to."""

import json
from collections import Counter
from functools import cache

import msgspec
import pytest
from msgspec.structs import replace

from lanrace.screens import settings
from lanrace.screens.commands import Leave, SetOption
from lanrace.screens.pages import Action, Row
from lanrace.web import messages as m
from tests.pages_walk import every_page, offered_by
from tests.web.staged_club import MadeUpClub, moments

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.timeout(600)]

WALKED = (
    "carts briefing",
    "unfinished cup",
    "cup standings",
    "cup ballot",
    "podium",
    "challenge",
    "challenge result",
    "guest's lobby",
    "cup result",
    "paradox briefing",
    "paused",
)
STARTS = ((), ("ways-on",), ("menu",))
TYPED = "Pelican"
OFFERS = """[...(document.querySelector(".sheet") ?? document.querySelector("main"))
  .querySelectorAll("[data-offer]")].filter((control) => !control.closest(".underneath"))"""
DRAWN = f"{OFFERS}.map((control) => control.outerHTML)"
PRESS = f"""(number) => {{
  const control = {OFFERS}[number], list = control.closest("select");
  if (list) Object.assign(list, {{value: control.value}}).onchange({{target: list}});
  else control.onclick();
  const form = document.querySelector("form.agreeing");
  if (form?.typed) form.typed.value = "{TYPED}";
  form?.requestSubmit();
  return document.querySelector("[data-sheet=invite], [data-sheet=rules]")?.dataset.sheet;
}}"""
CLOSE_ALL = """() => {
  const escape = {key: "Escape", bubbles: true};
  for (let n = 0; n < 6; n++) document.body.dispatchEvent(new KeyboardEvent("keydown", escape));
}"""


def meaning(action):
    """The commands that an action sends, and the address that it opens."""
    commands = list(action.do)
    if entry := action.entry:
        commands[-1] = replace(commands[-1], **{entry.field: getattr(commands[-1], entry.field) + TYPED})
    if action.opens == ("leave",):
        return (msgspec.json.encode(Leave()),), ()
    return tuple(map(msgspec.json.encode, commands)), action.opens


class Walker:
    def __init__(self, stage, moment):
        self.stage, self.moment = stage, moment

    async def go(self, start, way):
        await self.stage.page.evaluate(CLOSE_ALL)
        if start == ("menu",):
            await self.stage.page.get_by_label("Menu", exact=True).evaluate("(button) => button.onclick()")
        await self.stage.finish_reading()
        for number in way:
            await self.press(number)

    async def place(self):
        """Most presses leave the page as it is, and the way to it need not be walked again."""
        return self.stage.following, await self.stage.page.evaluate(DRAWN)

    async def press(self, number):
        stage = self.stage
        before, stage.reads = Counter(stage.following), []
        own_sheet = await stage.page.evaluate(PRESS, number)
        await stage.finish_reading()
        commands = [m.read_request(json.dumps(each)) for each in await stage.requests()]
        opened = [*(Counter(stage.following) - before), *filter(None, map(_address_of, stage.reads))]
        if Leave() in commands:
            await stage.enter(self.moment.screen, self.moment.topics)
        return tuple(map(msgspec.json.encode, commands)), (own_sheet,) if own_sheet else next(
            iter(opened), ()
        )


def _address_of(read):
    if isinstance(read, m.ReplayRequest | m.RecordRequest):
        return (read.__struct_config__.tag, *(() if read.number is None else (str(read.number),)))
    return None


@cache
def pages_of(name):
    found = every_page(moments()[name].screen, MadeUpClub(), STARTS)
    return {address: page for address, (page, _) in found.items()}


def of_kind(name, kind):
    return {address: page for address, page in pages_of(name).items() if address[:1] == kind}


def kinds_to_walk(name):
    """Those whose pages no earlier moment has had just so, and those on the way to them."""
    earlier, pages = WALKED[: WALKED.index(name)], pages_of(name)
    kinds = {address[:1] for address in pages}
    wanted = {kind for kind in kinds if all(of_kind(name, kind) != of_kind(each, kind) for each in earlier)}
    for _ in kinds:
        wanted |= {
            address[:1]
            for address, page in pages.items()
            if any(action.opens and action.opens[:1] in wanted for action in offered_by(page))
        }
    return wanted


@pytest.mark.slow
@pytest.mark.parametrize("name", WALKED)
async def test_every_control_of_every_page_does_what_the_data_says(stage, name):
    """Of the pages whose addresses start alike, such as each past game's, one is walked."""
    moment, pages, wanted = moments()[name], pages_of(name), kinds_to_walk(name)
    await stage.enter(moment.screen, moment.topics)
    walker = Walker(stage, moment)
    due = {start[:1]: (start, start, ()) for start in STARTS if start in pages}
    walked = set()
    while kinds := sorted((due.keys() & wanted) - walked):
        walked.add(kinds[0])
        address, start, way = due[kinds[0]]
        await walker.go(start, way)
        following, controls = await walker.place()
        done = []
        for number in range(len(controls)):
            if await walker.place() != (following, controls):
                await walker.go(start, way)
            done.append(await walker.press(number))
            if (opened := done[-1][1]) in pages:
                due.setdefault(opened[:1], (opened, start, (*way, number)))
        assert (address, sorted(done)) == (address, sorted(map(meaning, offered_by(pages[address]))))
    assert walked and walked == wanted


async def test_a_new_lobby_setting_needs_no_code_in_the_browser(stage, monkeypatch):
    choices = Action("calm", chosen=True), Action("stormy", (SetOption("weather", "stormy"),))
    weather, usual = Row("Weather", "weather", "calm", choices=choices), settings.table_settings
    monkeypatch.setattr(settings, "table_settings", lambda screen: [*usual(screen), weather])
    await stage.begin(moments()["lobby"].screen, "Settings")
    await stage.page.get_by_label("Weather").select_option(label="stormy")
    assert {"do": "option", "name": "weather", "value": "stormy", "person": None} in await stage.requests()
