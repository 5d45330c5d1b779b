"""A review's lesson opens its position in the terminal's replay."""

import pytest

from tests.table.party import race_carelessly
from tests.terminal.racing import alone


@pytest.mark.slow
async def test_a_lesson_opens_its_position_with_both_plans_on_the_road(home):
    async with alone(home, track="market-dash") as term:
        lesson = (await race_carelessly(term.table.local))[0]
        await term.until("Fair:")
        await term.click("Show lesson 1")
        await term.until(f"round {lesson.position.place[0]}")
        assert term.shows("Replay") and term.shows(f"Played: {lesson.played}") and term.shows("Boiler")
        assert term.text.count("Played: ") == 2 and term.text.count("Better: ") == 1 + bool(
            lesson.position.better
        )
        print(term.text)
        await term.press("right")
        assert not term.shows("Played: ")
        await term.press("left")
        assert term.shows(lesson.when)
