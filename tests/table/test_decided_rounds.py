"""A round of throttle ends for every screen soon after it is decided, with nobody pressing anything."""

from lanrace.games.throttle.mazes import CARS
from lanrace.games.throttle.setup import RUN_ON_MS
from lanrace.table.api.settings import Setup
from lanrace.table.play.seat import MISSES_TO_REST, SCREEN_LAG_MS
from tests.table.party import is_asked, log, playing, result, until


async def test_the_winners_machine_drops_the_flag_and_nobody_is_thought_idle(party):
    ann = await party.host("Ann", Setup("throttle", players=2))
    ben = await party.join("Ben", ann)
    for number in range(1, MISSES_TO_REST + 2):
        await until(
            lambda n=number: all(is_asked(t.local) and playing(t.local).race == n for t in (ann, ben))
        )
        assert not any(seat.mark for seat in playing(ann.local).seats)
        shown = ben._shell.sessions.current.shown
        party.jump(5000)
        ben.local.press(CARS[shown.kit.rules.leaders(shown.frame.state)[-1]], shown.race_ms)
        party.jump(RUN_ON_MS + SCREEN_LAG_MS)
        await until(lambda n=number: log(ann.local).count("The flag falls") == n, most_s=10)
    assert (await result(ann.local)).ok
    assert "ran out of time" not in log(ann.local)
