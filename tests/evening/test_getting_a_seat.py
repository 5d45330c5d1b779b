"""Readers and newcomers get time for the rules, and whoever is left out of a game is told why."""

import asyncio

import pytest

from fairtable.room.times import ANSWER_MS, AWAY_MS, READING_MS
from lanrace.table.api.ports import Refused
from lanrace.table.records.club import HomeClub
from tests.evening.evening import simulated
from tests.evening.guests import begin, gather, lobby, log, people, play_out, playing, seated

ANSWER_S, READING_S = ANSWER_MS / 1000, READING_MS / 1000
NEXT = "Watch it, and you are in line for the next."


async def briefing_with_a_reader(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"rivals": {"bot": 1}, "values": {"length": "long"}})
    reader = ben.phone("Cy")
    await evening.until(lambda: "Cy" in people(ann.me))
    ann.me.start()
    await evening.until(lambda: reader.screen().briefing)
    ben.me.ready()
    reader.set_reading(True)
    return ann, reader


@simulated
async def test_a_reader_at_another_laptop_is_waited_for_and_has_time_to_press_ready(evening):
    ann, reader = await briefing_with_a_reader(evening)
    await asyncio.sleep(2 * ANSWER_S)
    briefing = ann.me.screen().briefing
    assert [each.name for each in briefing.people if each.reading] == ["Cy"]
    assert ANSWER_MS < briefing.left_ms < READING_MS - ANSWER_MS
    reader.set_reading(False)
    await asyncio.sleep(5)
    assert reader.screen().briefing.can_ready
    reader.ready()
    await evening.until(lambda: playing(reader))
    assert "Cy" in seated(reader) and not playing(reader).left_out


@pytest.mark.parametrize(
    ("drops_off", "why"),
    [
        (False, "You had not pressed Ready when this game began."),
        (True, "Your screen was away when this game began."),
    ],
)
@simulated
async def test_the_wait_for_a_reader_ends_and_they_are_told_why_they_watch(evening, drops_off, why):
    ann, reader = await briefing_with_a_reader(evening)
    reader.set_connected(not drops_off)
    await evening.until(lambda: playing(reader), AWAY_MS / 1000 + 2 if drops_off else READING_S + 2)
    await evening.until(lambda: playing(ann.me), 1)
    assert "Cy" not in seated(ann.me)
    assert playing(reader).left_out == f"{why} {NEXT}"
    assert [line.text for line in reader.screen().log if line.notice] == [f"{why} {NEXT}"]
    assert not playing(ann.me).left_out


@simulated
async def test_someone_who_finds_every_seat_taken_or_comes_late_is_told_and_a_watcher_is_not(evening):
    ann = await evening.host("Ann", {"values": {"length": "long"}})
    phones = [ann.phone(f"Guest {n}") for n in range(ann.node.room.plan.max_seats)]
    watcher = ann.phone("Wes", watching=True)
    await begin(evening, ann.me, [ann.me, *phones[:-1]])
    assert playing(phones[-1]).left_out == f"Every seat in this game is taken. {NEXT}"
    assert playing(ann.phone("Late")).left_out == f"This game has started. {NEXT}"
    assert playing(watcher).left_out == playing(ann.table.spectator()).left_out == ""


@pytest.mark.parametrize("from_the_lobby", [True, False])
@simulated
async def test_a_newcomer_who_starts_a_game_is_briefed_once_for_each_kind(evening, from_the_lobby):
    evening.everyone_knows_the_rules = False
    me = (await evening.host("Ann", {"rivals": {"bot": 1}, "players": None if from_the_lobby else 1})).me
    if from_the_lobby:
        me.start()
    await asyncio.sleep(2 * ANSWER_S)
    assert me.screen().briefing.rules and me.screen().briefing.can_ready
    me.ready()
    await play_out(evening, [me])
    me.dismiss_result()
    me.set_timer(60)
    me.start()
    assert not me.screen().briefing
    await play_out(evening, [me])
    me.dismiss_result()
    me.pick_game("team")
    me.start()
    assert me.screen().briefing.can_ready


@simulated
async def test_a_laptop_with_no_seat_is_no_person_until_it_takes_one(evening):
    laptop = await evening.host("vm", seated=False)
    assert (lobby(laptop.me).people, lobby(laptop.me).organiser, laptop.table.listing.people) == ((), "", 0)
    assert not laptop.table.club.regulars()
    wes = laptop.phone("Wes", watching=True)
    other = await evening.join("Spare", seated=False)
    await evening.until(lambda: "Wes" in people(other.me))
    await asyncio.sleep(1)
    for guest in (wes, laptop.me, other.me):
        assert (list(people(guest)), lobby(guest).organiser) == (["Wes"], "Wes")
        assert "Spare" not in log(guest)
    assert not {laptop.me.person, other.me.person} & set(wes.screen().can_hand_on_to)
    with pytest.raises(Refused):
        wes.hand_on(other.me.person)
    wes.set_watching(False)
    await asyncio.sleep(1)
    other.me.set_watching(False)
    await evening.until(lambda: "Spare came to the table." in log(wes))
    await begin(evening, wes, [wes, other.me])
    await play_out(evening, [wes, other.me])
    assert {each.name for each in other.table.club.regulars()} == {"Spare", "Wes"}


@simulated
async def test_the_owner_of_a_laptop_with_no_seat_is_themselves_on_a_phone(evening):
    ann = evening.laptop("Ann")
    regular = HomeClub(ann.disk).own.called("Ann")
    await evening.host("Ann", seated=False)
    phone = ann.phone("Ann")
    assert (phone.person, list(people(phone)), lobby(phone).organiser) == (regular.id, ["Ann"], "Ann")


@simulated
async def test_chat_is_kept_through_a_resume_and_no_line_comes_twice(evening):
    def chat(guest):
        return [line.text for line in guest.screen().log if line.kind == "chat"]

    ann, ben = await gather(evening, ["Ann", "Ben"])
    said = []
    for guest, name, text in [
        (ann.phone("Pip"), "Pip", "Hello"),
        *[(ben.me, "Ben", f"{n}") for n in range(12)],
    ]:
        guest.say(text)
        said.append(f"{name}: {text}")
        await asyncio.sleep(1)
    ann.kill()
    ben.me.say("Where did you go?")
    await ann.resume()
    await evening.until(lambda: "Where did you go?" in log(ann.me))
    assert chat(ann.me) == chat(ann.wake("Pip")) == [*said, "Ben: Where did you go?"]
