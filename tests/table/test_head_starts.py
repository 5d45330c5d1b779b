"""An option that each seat has stays with the person, whichever seat they get."""

import pytest

from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Setup
from tests.table.party import names, playing, until


def person(table, name):
    return next(each.id for each in table.local.screen().lobby.people if each.name == name)


async def head_starts(table):
    now = await until(lambda: playing(table.local))
    return {
        seat.name: racer.head_start_s for seat, racer in zip(now.seats, now.scene.board.racers, strict=True)
    }


async def test_a_head_start_follows_its_person_when_those_before_them_get_up(party):
    ann = await party.host("Ann", Setup("throttle", {"head-start": "0,1,2"}, {"bot": 1}))
    ben = await party.join("Ben", ann)
    await until(lambda: "Ben" in names(ann.local))
    cat = await party.join("Cat", ann)
    await until(lambda: "Cat" in names(ann.local))
    ann.seat_phone("Dan")
    await until(lambda: "Dan" in names(ann.local))
    ann.set_option("head-start", "5", person(ann, "Dan"))
    with pytest.raises(Refused, match="cannot be '99'"):
        ann.set_option("head-start", "99", person(ann, "Dan"))
    await until(lambda: cat.local.screen().lobby.values["head-start"] == "0,1,2,5,0")

    await ben.close()
    await until(lambda: "Ben" not in names(ann.local) and "Ben" not in names(cat.local))
    ann.start()
    assert await head_starts(cat) == {"Ann": 0, "Cat": 2, "Dan": 5, "Sprocket": 0}


async def test_someone_who_leaves_and_comes_back_keeps_their_head_start_and_timer(party):
    ann = await party.host("Ann", Setup("throttle", {"head-start": "0,3"}, {"bot": 1}))
    ben = await party.join("Ben", ann)
    await until(lambda: "Ben" in names(ann.local))
    ann.set_timer(0, person(ann, "Ben"))
    await ben.close()
    await until(lambda: names(ann.local) == ["Ann"])
    assert ann.local.screen().lobby.values["head-start"] == "0,0"
    await party.join("Cat", ann)
    await until(lambda: "Cat" in names(ann.local))
    await party.join("Ben", ann)
    await until(lambda: "Ben" in names(ann.local))
    lobby = ann.local.screen().lobby
    assert [each.timer_s for each in lobby.people] == [None, 0, None]
    assert lobby.values["head-start"] == "0,3,0,0"


async def test_a_list_goes_on_to_the_bots(party):
    table = await party.solo(Setup("throttle", {"head-start": "3,0,1"}, {"bot": 2}, players=1))
    assert await head_starts(table) == {"Ann": 3, "Sprocket": 0, "Gasket": 1}
