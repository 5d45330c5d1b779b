"""A record holds no looks, and a replay from the history or a file has no table to ask."""

from msgspec.structs import replace

from lanrace.screens.avatars import AVATARS
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.table.records.replay import Replay
from lanrace.terminal.run import run_replay
from tests.terminal.driver import terminal
from tests.terminal.test_looks import showing


async def finished(home, setup):
    """The last screen and the record of a game that a bot plays for Ana."""
    table = await opening.solo(home, Player("Ana", auto=True), setup)
    await table.finished()
    screen, record = table.local.screen(), table.record()
    await table.close()
    return screen, record


async def test_a_replay_at_the_table_keeps_each_players_avatar(environment):
    setup = Setup(values={"track": "market-dash", "laps": "1"}, players=1)
    screen, record = await finished(environment.home, setup)
    seats = tuple(replace(card, avatar=len(AVATARS) - 1 - n) for n, card in enumerate(screen.playing.seats))
    async with showing(environment, replace(screen, playing=replace(screen.playing, seats=seats))) as term:
        term.table.record = lambda: record
        await term.click("Replay")
        await term.until("Replay ·")
        assert term.shows(f"{AVATARS[-1 - screen.playing.seat].emoji} Ana")


async def test_a_replay_of_a_file_names_the_artists_in_its_gallery(environment):
    _, record = await finished(environment.home, Setup("doodle", players=1))
    replay = Replay(record)
    async with terminal(run_replay(environment, replay), 120, 40) as term:
        await term.press("end")
        await term.click("Gallery")
        first = replay.result.gallery[0]
        assert term.shows(first.title[:10]) and term.shows(replay.playing(0).seats[first.seat].name)
