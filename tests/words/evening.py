"""An evening with a cup of all three games, for screens to be watched through. Everyone has a Greek name."""

import asyncio
import random

from lanrace.screens import commands as c
from lanrace.table.api.settings import Setup
from tests.table.party import is_asked, make_a_move, until

HOST, GUEST = "Άννα", "Βίων"
SETUP = Setup(cup="medley", values={"laps": "1"}, rivals={"bot": 1}, timer_s=0)
_LOOKS_A_GAME = 12


async def play_the_cup(party, table, guest, look):
    """`look` is awaited whenever the screens have something new. It is told if they are between games."""
    dice, players = random.Random(1), (table.local, guest)
    await look(between_games=True)
    while not guest.screen().lobby.cup.over:
        for each in players:
            each.do(c.SetGuided(True))
        await until(lambda: party.jump(100) or not table.local.screen().lobby.cannot_start)
        table.local.do(c.Start())
        await until(lambda: guest.screen().briefing)
        await look(between_games=False)
        guest.do(c.Ready())
        await until(lambda: guest.screen().playing and not guest.screen().result)
        await _play(party, players, dice, look)
        await until(lambda: party.jump(100) or guest.screen().result.awards or guest.screen().result.chart)
        await look(between_games=True)
        for each in (*players, table.spectator()):
            each.do(c.DismissResult())
    await look(between_games=True)


async def _play(party, players, dice, look):
    """Each presses something at random, to see previews and refusals, and then makes a sound move."""
    looks = 0
    while not players[1].screen().result:
        for each in filter(is_asked, players):
            if looks < _LOOKS_A_GAME and (actions := each.screen().playing.scene.actions):
                each.do(c.Press(dice.choice(actions).id))
                looks += 1
                await look(between_games=False)
            make_a_move(each)
        party.jump(200)
        await asyncio.sleep(0.005)
