"""The terminal's table screens show no English in another language."""

from lanrace.terminal.environment import Environment
from lanrace.terminal.glyphs import wrap
from lanrace.terminal.pages.navigator import Navigator
from lanrace.terminal.run import run_table
from tests.pages_walk import every_page
from tests.table.party import LOOPBACK
from tests.terminal.driver import terminal
from tests.words.evening import GUEST, HOST, SETUP, play_the_cup
from tests.words.made_up import english_in, is_cut_name, translated


async def test_the_terminal_shows_no_english(made_up, party, monkeypatch):
    navigators, make = [], Navigator.__init__
    monkeypatch.setattr(
        Navigator, "__init__", lambda self, *more: navigators.append(self) or make(self, *more)
    )
    monkeypatch.setenv("SSH_CONNECTION", "")  # The bell, in place of the machine's speakers.
    table = await party.host(HOST, SETUP)
    guest, shown, opened = table.seat_phone(GUEST), set(), set()

    async def note():
        await term.send("\x0c")
        shown.update(line.strip() for line in term.lines)

    async def look(*, between_games):
        await note()
        pages = every_page(table.local.screen(), table.club) if between_games else {}
        for address in pages:
            if address and (kind := (address[0], len(address))) not in opened:
                opened.add(kind)
                navigators[-1].open(address)
                await note()
                await term.press("escape")

    async with terminal(run_table(Environment(party.home(HOST), LOOPBACK), table), 120, 40) as term:
        await play_the_cup(party, table, guest, look)
    english_left = sorted(line for line in shown if not all(map(is_cut_name, english_in(line))))
    assert not english_left, "\n".join(english_left)
    assert {("league", 1), ("game", 2), ("menu", 1)} <= opened
    assert any(translated("Space Pass") in line for line in shown)


def test_french_keeps_its_question_mark_with_the_word_before():
    assert wrap("Tu viens\u00a0?", 8) == ("Tu", "viens ?")
