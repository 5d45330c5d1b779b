"""A bot that thinks for long holds up neither heartbeats nor screens."""

import threading

from lanrace.games.carts.bots import Bots
from tests.table.party import log, make_a_move, until


async def test_heartbeats_and_screens_go_on_while_bots_think(party, monkeypatch):
    thinking, may_finish, move = threading.Event(), threading.Event(), Bots.move

    def ponder(*arguments):
        if threading.current_thread() is not threading.main_thread():  # There the test chooses for people.
            thinking.set()
            may_finish.wait(90)
            thinking.clear()
        return move(*arguments)

    monkeypatch.setattr(Bots, "move", ponder)
    try:
        ann, ben = await party.game(["Ann", "Ben"], rivals={"bot": 1})
        await until(lambda: thinking.is_set() or make_a_move(ann.local) or make_a_move(ben.local))
        heard = ben._shell._node.games.current.match._watch.beats
        first = (await until(lambda: heard.get(0))).body.ballot
        ann.local.say("Still here")
        await until(lambda: heard[0].body.ballot >= first + 2 and "Still here" in log(ben.local))
        assert thinking.is_set()
    finally:
        may_finish.set()
