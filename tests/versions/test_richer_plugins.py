"""The games of hidden dice and typed answers, installed by pip and played at a terminal and in Chromium."""

import asyncio
import re
import shutil
import subprocess
import sys

import pytest

from tests.cli.test_install import OFFLINE
from tests.conformance.conftest import PLUGINS

pytestmark = pytest.mark.slow


@pytest.fixture
def installed(request, tmp_path, monkeypatch):
    source, site = (
        shutil.copytree(PLUGINS / f"lanrace-{request.param}", tmp_path / "source"),
        tmp_path / "site",
    )
    subprocess.run([sys.executable, "-m", "pip", "install", *OFFLINE, "--target", site, source], check=True)
    monkeypatch.setenv("PYTHONPATH", str(site))


async def sit_down(evening, *setup):
    await evening.host(*setup, "--players", "2", "--timer", "0")
    phone = await evening.guest("Phone")
    evening.join_at_a_terminal()
    await asyncio.gather(phone.get_ready(), evening.get_the_terminal_ready())
    return phone


@pytest.mark.parametrize("installed", ["bluff"], indirect=True)
async def test_each_sees_only_their_own_dice_until_a_bid_is_doubted(installed, evening):
    async def doubt_or_bid():
        while "Fair:" not in (
            text := await evening.terminal_shows(lambda now: "Bid or" in now or "Fair:" in now)
        ):
            evening.type("d" if "Doubt it" in text else "1")
            await evening.terminal_shows(lambda now, text=text: now != text)

    phone = await sit_down(evening, "bluff")
    theirs = re.search(r"Your dice: (\d \d)", await evening.terminal_shows(lambda text: "Your dice" in text))[
        1
    ]
    [ours] = await phone.until(lambda: phone.playing and phone.playing["scene"]["preview"])
    await asyncio.gather(phone.play_to_the_end(), doubt_or_bid())
    opened = next(line["text"] for line in phone.screen["log"] if line["text"].startswith("The dice were"))
    assert re.findall(r"\d", opened) == sorted(re.findall(r"\d", ours + theirs))
    await evening.download_and_verify(phone)
    assert phone.errors == []


@pytest.mark.parametrize("installed", ["same"], indirect=True)
async def test_typed_answers_survive_a_reload_stay_text_and_rank_teams(installed, evening):
    phone = await sit_down(evening, "same", "--bots", "2")
    field = phone.page.locator("input.answer")
    for question, typed in (("hot drink", "<b>tea</b> 茶"), ("yellow fruit", "banana"), ("a pet", "dog")):
        await evening.terminal_shows(lambda text, question=question: question in text)
        evening.type("m/? menu keys\r")
        await phone.until(lambda question=question: question in phone.playing["scene"]["prompt"])
        await field.fill(typed)
        await phone.page.reload()
        assert await field.input_value() == typed
        assert await phone.layout_faults() == []
        assert not any("menu keys" in line["text"] for line in phone.screen["log"]) or question != "hot drink"
        while question in phone.playing["scene"]["prompt"] and phone.actions:
            await phone.tap("send")
    await evening.download_and_verify(phone)
    said = {line["text"] for line in phone.screen["log"]}
    assert {"Phone said “<b>tea</b> 茶”.", "Terminal said “m/? menu keys”."} <= said
    teams = {(place["words"].split(" · ")[0], place["place"]) for place in phone.result["places"]}
    assert sorted(team for team, _place in teams) == ["Team Fox", "Team Owl"]
    assert "team" in phone.result["headline"].lower()
    assert phone.errors == []
