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


async def test_a_watcher_gets_a_time_of_their_own_that_nobody_else_sees(party):
    party.animated = True
    ann = await party.host("Ann", Setup("throttle", players=2))
    wes, zoe = (ann.seat_phone(name, watching=True) for name in ("Wes", "Zoe"))
    ben = await party.join("Ben", ann)
    await until(lambda: all(is_asked(table.local) for table in (ann, ben)) or party.jump(200))
    shown = ann._shell.sessions.current.shown
    winner = CARS[shown.kit.rules.leaders(shown.frame.state)[-1]]
    party.jump(5000)
    wes.press(winner, 4500)
    assert playing(wes).scene.prompt == f"You went for {winner} in 1.50 s."
    assert playing(zoe).scene.prompt == "Where does the die's car lead?"
    assert all(car.holder is None for car in playing(ann.local).scene.board.cars)
    ben.local.press(winner, ben._shell.sessions.current.shown.race_ms)
    party.jump(RUN_ON_MS + SCREEN_LAG_MS)
    await until(lambda: playing(wes).scene.preview or party.jump(200), most_s=10)
    assert playing(wes).scene.preview == ("Right, in 1.50 s: quicker than every player!",)
    assert "Ben wins a card" in log(ann.local)
    assert playing(zoe).scene.preview == ()
