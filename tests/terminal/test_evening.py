"""From the home screen to a table with company, on loopback."""

import dataclasses
import re
import subprocess
import sys

import pytest

from lanrace.screens.screen import Nearby
from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.terminal.run import run_home, run_join, run_table
from tests.terminal.camera import scanned
from tests.terminal.driver import SIZES, terminal
from tests.terminal.racing import alone
from tests.terminal.staging import StagedPhones


@pytest.fixture
def second_laptop(environment, tmp_path):
    with Home(tmp_path / "ben") as home:
        yield dataclasses.replace(environment, home=home)


async def until_listed(term, name):
    """Their line among the people, which starts with an avatar."""
    found = await term.until(lambda: re.search(f"││ +(\\S+ +{name})", term.text))
    return found[1]


async def test_a_newcomer_is_racing_after_a_name_and_can_carry_on_later(environment):
    async with terminal(run_home(environment)) as term:
        await term.until("► L  Learn to play")
        await term.press("enter")
        await term.until("What should the others call you?")
        await term.press("\u3164", "enter")
        await term.until("A name needs at least one visible character.")
        await term.press("enter", "  Zoë x", "backspace", "enter")
        await term.until("Press G for gear 2")
        hand = term.lines[14]
    assert environment.home.preference("name") == "Zoë"
    async with terminal(run_home(environment)) as term:
        await term.until("► C  Carry on")
        await term.press("enter")
        await term.until("Pick 1 card")
        assert term.lines[14] == hand and term.shows("Zoë")


async def test_the_lobby_sets_up_a_game_by_mouse(environment):
    environment.home.remember("name", "Ana")
    async with terminal(run_home(environment), 40, 24) as term:
        for words in (
            "Play alone",
            "Track",
            "Kilnhill Twists",
            "Race here",
            "Settings",
            "Sky and road",
            "Veterans",
            "none",
            "Bots",
        ):
            await term.click(words, last=words == "none")
        await term.press("down", "down", "enter")
        await term.click("Their level")
        await term.click("hard")
        await term.press("escape")
        await term.click("S Start")
        await term.until("Pick 1 card")
        assert term.shows("Lap 1/2") and term.text.count("[bot]") == 2 and "[vet" not in term.text


async def test_a_track_is_made_from_a_word_and_given_laps_in_the_lobby(home):
    async with alone(home, players=None) as term:
        await term.click("Track")
        await term.click("From a word")
        await term.until("Type any word")
        await term.press("Otter", "enter")
        await term.until("Made from the word otter.")
        await term.press("e")
        await term.click("Laps")
        await term.press("down", "down", "down", "enter")
        await term.until(lambda: term.table.local.screen().lobby.values["laps"] == "3")


async def test_a_track_file_that_is_not_there_is_named_until_a_track_is_picked(home):
    async with alone(home, players=None) as term:
        await term.click("Track")
        await term.click("From a file")
        await term.until("Type the file's path")
        await term.press("\x1b[200~'no such.toml'\x1b[201~", "enter")
        await term.until("There is no track or file called 'no such.toml'")
        await term.pick("Long Common")
        assert term.shows("Track Long Common") and not term.shows("no such.toml")


async def test_tables_come_and_go_on_the_home_screen(environment, monkeypatch):
    lookouts = []

    class Lookout(opening.Lookout):
        def __init__(self, network, changed):
            super().__init__(network, changed)
            self.changed = changed
            lookouts.append(self)

    monkeypatch.setattr(opening, "Lookout", Lookout)
    environment.home.remember("name", "Ana")
    async with terminal(run_home(environment)) as term:
        await term.until("Discovery is off")
        lookouts[0].tables = [
            Nearby(f"Table {n}", "carts", f"127.0.0.1:{n}", 2, False, n == 1) for n in range(1, 31)
        ]
        lookouts[0].changed()
        await term.until(lambda: re.search("► 1  Table 1 +carts, playing", term.text))
        assert term.shows("Quit")
        await term.press("down", "down")
        del lookouts[0].tables[:2]
        lookouts[0].changed()
        await term.until("► 1  Table 3 ")


async def test_two_people_meet_at_a_locked_table(environment, second_laptop):
    environment.home.remember("name", "Ana")
    second_laptop.home.remember("name", "Ben")
    async with terminal(run_home(environment)) as ana, terminal(run_home(second_laptop), 40, 24) as ben:
        await ana.click("Open a table")
        await ana.click("Lock it")
        await ana.until("Make up a few words")
        await ana.press("Blue Fox", "enter")
        address = (await ana.until(lambda: re.search(r"(127\.0\.0\.1:\d+) +locked", ana.text)))[1]

        await ben.click("J  Join by address")
        for question, typed in (
            ("Type the address", address),
            ("is locked", "red"),
            ("not the code", "bluefox"),
        ):
            await ben.until(question)
            await ben.press(typed, "enter")
        await ben.until("Waiting for Ana to start")

        await ben.press("/", "hi <b>", "enter")
        await ana.until("Ben: hi <b>")
        await ana.press("/")
        await ana.click("Hurry up!")
        await ben.until("Ana: Hurry up!")

        await ana.click(await until_listed(ana, "Ben"))
        await ana.press("left", "escape")
        await ben.until("timer off")
        await ana.press("s")
        await ben.until("Timer for Ben: none.")
        await ana.until("○ Ben")
        while ben.shows("Enter Ready"):  # A briefing ignores keys for a moment.
            await ben.press("enter")
        await ana.until(lambda: re.search(r"Pick 1 card.* \d+s", ana.text))
        await ben.until("Pick 1 card")
        assert not re.search(r"\d+s $", ben.text, re.M)

        await ana.press("1", "space")
        await ana.until("Waiting for Ben to plan")
        assert re.search("Ben .*planning…", ana.text)
        await ben.press("escape", "s", "y")
        await ana.until("Ben stopped the table for tonight")
        await ana.press("enter")
        await ana.until("Carry on")


async def test_the_opener_removes_someone(environment, second_laptop):
    table = await opening.host(environment.home, Player("Ana"), Setup(), environment.network)
    joining = run_join(second_laptop, Player("Ben"), table.listing.address)
    async with terminal(run_table(environment, table)) as ana, terminal(joining) as ben:
        await ana.click(ben_listed := await until_listed(ana, "Ben"))
        await ana.click("Remove from the table")
        await ana.press("y")
        assert "removed" in await ben.ended()
        await ana.until(lambda: not ana.shows(ben_listed))


@pytest.mark.parametrize("size", SIZES)
async def test_the_phones_key_shows_a_whole_qr_code_and_then_advice(environment, size):
    phones = StagedPhones()

    async def serve(table):
        return phones

    table = await opening.solo(environment.home, Player("Ana"), Setup())
    async with terminal(
        run_table(dataclasses.replace(environment, serve_phones=serve), table), *size
    ) as term:
        await term.press("p")
        await term.until("Phones: none yet")
        for invitation in phones.invitations:
            assert scanned(term) == [invitation.url]
            await term.press("a")
        phones.advice = ("A firewall may be in the way.",)
        phones.changed()
        await term.until("No phone yet?" if size[0] == 40 else phones.advice[0])
        await term.press("i")
        assert term.shows(phones.advice[0])
        await term.press("escape", "escape")
        assert term.shows(phones.warning)
    assert phones.closed


def test_with_no_terminal_there_is_a_plain_message():
    command = [sys.executable, "-m", "lanrace", "solo", "--name", "Ana"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs a terminal" in done.stderr and len(done.stderr.splitlines()) == 2
