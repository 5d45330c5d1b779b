"""Here, away and gone, the organiser, and whose result it is."""

import asyncio

import pytest

from fairtable.terms import MAX_PEOPLE
from lanrace.screens.screen import Rival
from lanrace.table.api.ports import Refused
from lanrace.table.play.seat import COVER_PACE_MS
from lanrace.table.shell.sessions import TV_RESULT_MS
from tests.evening.evening import simulated
from tests.evening.guests import (
    begin,
    gather,
    in_game,
    lobby,
    log,
    people,
    play_out,
    playing,
    scores,
    seated,
    take_a_turn,
)

ONE_BOT = {"rivals": {"bot": 1}}


@simulated
async def test_a_phone_that_closes_in_the_lobby_is_not_dealt_in_and_keeps_its_name_and_score(evening):
    laptop = await evening.host("Laptop", seated=False)
    ann, *others = (laptop.phone(name) for name in ("Ann", "Ben", "Cat", "Dan"))
    await begin(evening, ann, [ann, *others])
    await play_out(evening, [ann, *others])
    earned, eve = scores(ann)["Ann"], laptop.phone("Eve")
    assert people(eve)["Eve"].role == "waiting"
    ann.set_connected(False)
    await evening.until(lambda: lobby(eve).organiser == "Ben" and not people(eve)["Ann"].present, 15)
    await begin(evening, others[0], [*others, eve])
    assert seated(eve) == ["Ben", "Cat", "Dan", "Eve"]
    await play_out(evening, [*others, eve])
    ann = laptop.wake("Ann")
    assert (people(ann)["Ann"].you, scores(ann)["Ann"], lobby(ann).organiser) == (True, earned, "Ben")


@simulated
async def test_the_role_moves_to_another_laptops_guest_and_every_screen_names_them(evening):
    first, second = await evening.host("One", ONE_BOT, seated=False), await evening.join("Two", seated=False)
    ann = first.phone("Ann")
    await asyncio.sleep(1)
    ben = second.phone("Ben")
    await evening.until(lambda: lobby(ben).organiser == "Ann" and lobby(first.me).yours)
    with pytest.raises(Refused, match="Ann is the organiser"):
        ben.start()
    ann.set_connected(False)
    screens = [first.me, first.table.spectator(), second.me, ben]
    await evening.until(lambda: {lobby(each).organiser for each in screens} == {"Ben"}, 15)
    assert "Ben is the organiser now" in log(first.me)
    await begin(evening, ben, [ben])


@simulated
async def test_the_role_moves_within_15_s_of_a_laptop_falling_silent(evening):
    ann, ben, cat = await gather(evening, ["Ann", "Ben", "Cat"])
    ann.me.set_option("length", "race")
    await asyncio.sleep(1)
    ann.kill(silently=True)
    await evening.until(lambda: lobby(ben.me).yours and lobby(cat.me).organiser == "Ben", 15)
    assert lobby(ben.me).values["length"] == "race"


@simulated
async def test_the_organiser_on_a_phone_hands_on_the_role_and_removes_people(evening):
    laptop = await evening.host("Laptop", seated=False)
    ann, pip = laptop.phone("Ann"), laptop.phone("Pip")
    ben, cat = await evening.join("Ben"), await evening.join("Cat")
    far = ben.phone("Far")
    await evening.until(lambda: len(people(ann)) == 5)
    for person, why in ((ann.person, "yourself"), (laptop.me.person, "serves your page")):
        with pytest.raises(Refused, match=why):
            ann.remove(person)
    for name in ("Pip", "Far", "Cat"):
        ann.remove(people(ann)[name].id)
    await evening.until(lambda: all("removed" in each.screen().closed for each in (pip, far, cat.me)))
    with pytest.raises(Refused, match="removed"):
        await cat.join()
    ann.hand_on(people(ann)["Ben"].id)
    await evening.until(lambda: lobby(ben.me).yours and not lobby(ann).yours and not lobby(laptop.me).yours)
    assert list(people(ben.me)) == ["Ann", "Ben"]


@simulated
async def test_nobody_is_removed_from_a_game_under_way(evening):
    ann, _ = await in_game(evening, ["Ann", "Ben"])
    with pytest.raises(Refused, match="under way"):
        ann.me.remove(people(ann.me)["Ben"].id)


@pytest.mark.parametrize(
    ("moves", "leaves", "theirs"), [(2, False, False), (9, False, True), (9, True, True)]
)
@simulated
async def test_a_result_is_a_persons_only_if_they_chose_most_moves(evening, moves, leaves, theirs):
    laptop = await evening.host("Laptop", {"values": {"length": "long"}})
    pip = laptop.phone("Pip")
    await begin(evening, laptop.me, [laptop.me, pip])
    for _ in range(moves):
        for guest in (laptop.me, pip):
            await evening.until(lambda guest=guest: take_a_turn(guest, guest.screen(), evening.random))
    pip.leave() if leaves else pip.rest()
    await play_out(evening, [laptop.me])
    assert (scores(laptop.me)["Pip"][0] > 0) == theirs


@pytest.mark.parametrize("elsewhere", [False, True])
@simulated
async def test_an_away_persons_place_goes_to_a_new_screen_once_someone_confirms(evening, elsewhere):
    first, second = await gather(evening, ["One", "Two"])
    ann = first.phone("Ann")
    await asyncio.sleep(1)
    await begin(evening, first.me, [first.me, second.me, ann])
    await play_out(evening, [first.me, second.me, ann])
    table, earned = (second if elsewhere else first).table, scores(ann)["Ann"]
    with pytest.raises(Refused, match="not away"):
        table.claim(people(ann)["Ann"].id)
    ann.set_connected(False)
    (person,) = await evening.until(lambda: table.away)
    for yes in (False, True):
        new = table.claim(person.id)
        assert new.screen().waiting and not new.screen().questions
        (question,) = await evening.until(lambda: first.me.screen().questions)
        first.me.answer(question.id, yes)
        await evening.until(lambda new=new: not new.screen().waiting)
        assert bool(new.screen().closed) != yes
    await evening.until(lambda: "moved" in ann.screen().closed)
    assert (list(people(first.me)), people(new)["Ann"].you) == (["One", "Two", "Ann"], True)
    assert (scores(new)["Ann"], table.guest(new.token).screen().closed) == (earned, "")


@simulated
async def test_a_new_screen_takes_over_the_seat_in_a_game(evening):
    laptop = await evening.host("Laptop", {"values": {"length": "long"}})
    ann = laptop.phone("Ann")
    await begin(evening, laptop.me, [laptop.me, ann])
    ann.set_connected(False)
    (person,) = await evening.until(lambda: laptop.table.away)
    new = laptop.table.claim(person.id)
    assert playing(new) is None
    laptop.me.answer(laptop.me.screen().questions[0].id, True)
    assert playing(new).seat == 1
    await play_out(evening, [laptop.me, new])


@simulated
async def test_a_bot_that_took_over_leaves_time_to_step_back_in(evening):
    laptop = await evening.host("Ann", {"values": {"length": "long"}, "timer_s": 5, **ONE_BOT})
    await begin(evening, laptop.me, [laptop.me])
    await evening.until(lambda: playing(laptop.me).resting, 30)
    notices = [line.text for line in laptop.me.screen().log if line.notice]
    assert ["Time ran out" in text for text in notices] == [True, True, False]
    phase = playing(laptop.me).scene.board
    await asyncio.sleep(2 * COVER_PACE_MS / 1000)
    assert playing(laptop.me).scene.board - phase in (1, 2)


@simulated
async def test_a_covering_bot_does_not_grab_before_its_time(evening):
    ann, _ = await in_game(evening, ["Ann", "Ben"], values={"length": "race"})
    ann.me.rest()
    await asyncio.sleep(0.04)
    ann.me.press("")
    assert ann.node.games.own.match.sent(0) is None and playing(ann.me).scene.actions


@simulated
async def test_those_who_waited_get_the_next_seats(evening):
    laptop = await evening.host("A")
    guests = {"A": laptop.me} | {name: laptop.phone(name) for name in "BCDEF"}
    for names in ("ABCD", "EFAB", "CDAB"):
        players = [guests[name] for name in names]
        await begin(evening, laptop.me, players)
        assert seated(laptop.me) == list(names)
        await play_out(evening, players)


@simulated
async def test_people_take_seats_before_rivals_and_equal_names_are_told_apart(evening):
    laptop = await evening.host("Ann")
    guests = [laptop.me, laptop.phone("ann"), laptop.phone("Ann")]
    laptop.me.set_rivals([Rival("bot", "easy")] * 3)
    await begin(evening, laptop.me, guests)
    assert seated(laptop.me) == ["Ann", "ann 2", "Ann 3", "Sprocket"]


@simulated
async def test_a_list_of_head_starts_is_for_those_who_came_to_play(evening):
    laptop = await evening.host("Laptop", {"values": {"lead": "0,3"}}, seated=False)
    laptop.phone("Ann"), laptop.phone("Ben")
    assert [people(laptop.me)[name].values for name in ("Ann", "Ben")] == [{"lead": "0"}, {"lead": "3"}]


@simulated
async def test_the_65th_person_is_refused_in_words(evening):
    laptops = await gather(evening, "ABCDE")
    for number in range(MAX_PEOPLE - len(laptops)):
        laptops[number % len(laptops)].phone(f"Guest {number}")
    await evening.until(lambda: all(len(people(laptop.me)) == MAX_PEOPLE for laptop in laptops))
    with pytest.raises(Refused, match="has 64 people"):
        laptops[-1].phone("One more")
    with pytest.raises(Refused, match="has 64 people"):
        await evening.join("F")


@simulated
async def test_a_result_can_be_seen_again_and_the_next_game_has_a_fresh_log(evening):
    laptop = await evening.host("Ann", ONE_BOT)
    television = laptop.table.spectator()
    await begin(evening, laptop.me, [laptop.me])
    result = await play_out(evening, [laptop.me], [television])
    await evening.until(lambda: not television.screen().result, TV_RESULT_MS / 1000 + 5)
    laptop.me.dismiss_result()
    assert lobby(laptop.me).has_result and not laptop.me.screen().result
    laptop.me.reopen_result()
    assert laptop.me.screen().result == result and "Phase" in log(laptop.me)
    await begin(evening, laptop.me, [laptop.me])
    assert "Phase" not in log(laptop.me)
