"""Everyone has an avatar of their own, which every laptop agrees on and a regular keeps."""

import asyncio

from fairtable.room.notes import AVATARS
from tests.evening.evening import simulated
from tests.evening.guests import begin, gather, log, people, play_out, playing


def avatars(guest):
    return {name: person.avatar for name, person in people(guest).items()}


@simulated
async def test_a_crowd_that_chooses_nothing_all_differ(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"])
    for number in range(11):
        ann.phone(f"A{number}")
        ben.phone(f"B{number}")
    await asyncio.sleep(5)
    assert avatars(ann.me) == avatars(ben.me) and len(set(avatars(ann.me).values())) == 24


@simulated
async def test_a_taken_avatar_is_refused_and_a_bot_leaves_a_watchers_alone(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"rivals": {"bot": 1}})
    ann.phone("Wes", watching=True, avatar=AVATARS - 1)
    ann.me.set_avatar(20)
    await asyncio.sleep(1)
    for avatar in (20, AVATARS, 21):
        ben.me.set_avatar(avatar)
    assert "Ann has that avatar" in log(ben.me) and "no such avatar" in log(ben.me)
    await begin(evening, ann.me, [ann.me, ben.me])
    for guest in (ann.me, ben.me):
        assert [seat.avatar for seat in playing(guest).seats] == [20, 21, AVATARS - 2]


@simulated
async def test_a_regular_whose_avatar_is_taken_for_a_night_has_it_again_the_next(evening):
    async def night(*guests):
        laptop = await evening.host("Ann")
        players = [laptop.me, *(laptop.phone(name, avatar=avatar) for name, avatar in guests)]
        await begin(evening, laptop.me, players)
        await play_out(evening, players)
        seen = avatars(laptop.me)
        await laptop.table.close(for_good=True)
        return seen["Cy"]

    assert await night(("Cy", 25)) == 25
    assert await night(("Di", 25), ("Cy", None)) == 26
    assert await night(("Cy", None)) == 25
