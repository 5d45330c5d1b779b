"""Who a guest is: names are only labels, and nobody becomes someone else unasked."""

import asyncio

import pytest
from msgspec.structs import replace

from fairtable.keys import Identity
from fairtable.room import notes as n
from fairtable.room.people import CONSENT_LABEL, consent_text
from lanrace.table.api.ports import Refused
from tests.evening.evening import simulated
from tests.evening.guests import begin, gather, in_game, people, play_out, playing, scores, seated
from tests.evening.test_cups import AUTO, play_leg
from tests.evening.test_false_notes import lies


def asked(laptop, name):
    return [(each.name, each.state) for each in laptop.table.namesakes(name)]


def league(laptop):
    return {row.name: row.games for each in laptop.table.club.league() for row in each.ratings}


async def next_night(evening, laptop):
    await laptop.table.close(for_good=True)
    evening.network.table_id = evening.random.randbytes(16)
    return await evening.host(laptop.name)


async def confirm(evening, guest, screen, yes=True):
    (question,) = await evening.until(lambda: screen.screen().questions)
    screen.answer(question.id, yes)
    await evening.until(lambda: not guest.screen().waiting)
    return guest


@simulated
async def test_a_regulars_name_is_asked_about_and_two_sams_are_two_people(evening):
    ann = await evening.host("Ann")
    await play_leg(evening, [ann.me, first := ann.phone("Sam")])
    sam = first.person
    await next_night(evening, ann)
    assert asked(ann, "sam") == [("Sam", "regular")] and not asked(ann, "Sammy")
    players = [ann.me, ann.phone("Sam", person=""), ann.phone("Sam", person=sam)]
    await play_leg(evening, players)
    assert seated(ann.me) == ["Ann", "Sam", "Sam 2"] and players[2].person == sam != players[1].person
    assert sorted(league(ann).values()) == [1, 2, 2] and len(league(ann)) == 3
    assert {each.name for each in ann.table.club.regulars()} == {"Ann", "Sam"}
    assert {seat.name for seat in ann.node.games.last_ended.terms.seats} == {"Ann", "Sam"}


@simulated
async def test_the_same_browser_is_never_asked_tonight_or_later(evening):
    ann = await evening.host("Ann")
    await play_leg(evening, [ann.me, sam := ann.phone("Sam")])
    person, person_pass, before = sam.person, sam.person_pass, scores(sam)
    sam.leave()
    again = ann.phone("Sam", person_pass=person_pass)
    assert (again.person, again.screen().waiting, scores(again)) == (person, "", before)
    await next_night(evening, ann)
    assert ann.table.person_of_pass(person_pass).name == "Sam"
    assert ann.phone("Sam", person="", person_pass=person_pass).person == person
    assert ann.table.person_of_pass(f"{ann.me.person}.{person_pass.partition('.')[2]}") is None


@pytest.mark.parametrize("state", ["away", "left"])
@pytest.mark.parametrize("elsewhere", [False, True])
@simulated
async def test_the_name_of_someone_who_is_not_here_gives_their_points_only_when_confirmed(
    evening, state, elsewhere
):
    ann, ben = await gather(evening, ["Ann", "Ben"])
    await play_leg(evening, [ann.me, ben.me, sam := ann.phone("Sam")])
    door, person, before = ben if elsewhere else ann, sam.person, scores(sam)
    sam.leave() if state == "left" else sam.set_connected(False)
    await evening.until(lambda: asked(door, "SAM") == [("Sam", state)])
    stranger = door.phone("Sam")
    assert stranger.person != person and people(stranger)["Sam 2"].you
    stranger.leave()
    assert sorted(asked(door, "Sam 2")) == [("Sam 2", "left")]
    assert people(door.phone("Sam 2", person=""))["Sam 3"].you
    assert (await confirm(evening, door.phone("Sam", person=person), ann.me, False)).screen().closed
    back = await confirm(evening, door.phone("Sam", person=person), ann.me)
    await asyncio.sleep(0.5)
    assert people(back)["Sam"].you and people(ann.me)["Sam"].present and scores(back) == before


@pytest.mark.parametrize("old_laptop", ["the same", "present", "gone"])
@simulated
async def test_someone_gets_their_place_back_with_no_other_screen_to_ask(evening, old_laptop):
    first = await evening.host("One", {"rivals": {"bot": 1}}, seated=False, has_screen=False)
    second = await evening.join("Two", seated=False, has_screen=False)
    await play_leg(evening, [hal := first.phone("Hal")])
    door, before = first if old_laptop == "the same" else second, scores(hal)
    first.kill() if old_laptop == "gone" else hal.set_connected(False)
    await evening.until(lambda: asked(door, "Hal") == [("Hal", "away")])
    back = door.table.claim(door.table.namesakes("Hal")[0].id)
    await evening.until(lambda: not back.screen().waiting)
    assert people(back)["Hal"].you and scores(back) == before
    if old_laptop == "gone":
        await first.resume()
    await asyncio.sleep(3)
    assert [name for name in people(first.me) if "Hal" in name] == ["Hal"] and people(first.me)["Hal"].present


@simulated
async def test_the_person_at_a_dead_laptop_plays_on_from_a_phone_and_comes_back(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"])
    await play_leg(evening, [ann.me, ben.me])
    person = ben.me.person
    ben.kill()
    await evening.until(lambda: asked(ann, "Ben") == [("Ben", "away")])
    phone = await confirm(evening, ann.phone("Ben", person=person), ann.me)
    await play_leg(evening, [ann.me, phone])
    phone.leave()
    await ben.resume()
    await confirm(evening, ben.me, ann.me)
    await evening.until(lambda: ben.me.person == person)
    assert list(people(ben.me)) == ["Ann", "Ben"] and scores(ben.me)["Ben"][2] == 2


@pytest.mark.parametrize("proof", ["none", "its own", "a made-up peer's"])
@simulated
async def test_no_laptop_can_take_over_a_sleeping_phones_person(evening, proof):
    ann, ben, eve = await gather(evening, ["Ann", "Ben", "Eve"], {"values": {"length": "long"}})
    cy = ann.phone("Cy")
    await asyncio.sleep(1)
    await begin(evening, ann.me, [ann.me, ben.me, eve.me, cy])
    person, place = bytes.fromhex(cy.person), n.Who(eve.key, 0)
    signer = Identity(eve.disk.secret if proof == "its own" else bytes(32))
    consent = n.Consent(
        1, signer.key, signer.sign(CONSENT_LABEL, consent_text(evening.network.table_id, person, place, 1))
    )
    lies(eve)
    members = eve.node.members
    members._list(
        replace(members.listed[0], person=person, arrival=0, consent=None if proof == "none" else consent)
    )
    cy.set_connected(False)
    await asyncio.sleep(7)
    back = ann.wake("Cy")
    await asyncio.sleep(1)
    assert (back.person, playing(back).seat, people(ben.me)["Cy"].id) == (person.hex(), 3, person.hex())
    await play_out(evening, [ann.me, ben.me, eve.me, back])


@pytest.mark.parametrize("name", ["", " ", "\u3164", "\u2800", "\ufe0f", "\u200d\u3164 "])
@simulated
async def test_a_name_that_shows_nothing_is_refused(evening, name):
    ann = await evening.host("Ann")
    with pytest.raises(Refused, match="Type a name"):
        ann.phone(name, person="")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("B\u200dob", "Bob 2"),
        ("Ｂｏｂ", "Bob 2"),
        ("\u0412ob", "Bob 2"),
        ("sprocket", "sprocket 2"),
        ("Spr\u043ecket", "Sprocket 2"),
    ],
)
@simulated
async def test_a_name_that_looks_like_anothers_is_told_apart_on_every_screen(evening, typed, shown):
    bob, ann = await gather(evening, ["Bob", "Ann"], {"rivals": {"bot": 1}})
    guest = ann.phone(typed, person="")
    await evening.until(lambda: shown in people(bob.me))
    await begin(evening, bob.me, [bob.me, ann.me, guest])
    assert seated(bob.me) == ["Bob", "Ann", shown, "Sprocket"]


@simulated
async def test_two_laptops_with_one_persons_id_both_play(evening):
    ann = await evening.host("Ann", {"players": 2}, **AUTO)
    copy = evening.laptop("Copy")
    copy.disk.preferences, copy.name = dict(ann.disk.preferences), "Ann"
    copy.disk.people.take_in(*ann.disk.people.read())
    await copy.join(**AUTO)
    assert (await asyncio.wait_for(copy.table.finished(), 20)).ok
    assert (await asyncio.wait_for(ann.table.finished(), 20)).ok
    assert copy.node.members.listed[0].person == ann.node.members.listed[0].person
    assert {name: games for name, (_, _, games) in scores(ann.me).items()} == {"Ann": 1, "Ann 2": 1}


@pytest.mark.parametrize("yes", [True, False, None])
@simulated
async def test_anyone_at_the_table_can_answer_a_knock(evening, yes):
    ann, ben = await in_game(evening, ["Ann", "Ben"])
    knock = ann.table.knock("Cy")
    (question,) = await evening.until(lambda: ben.me.screen().questions)
    assert knock.answer is None and "Cy" in question.text
    if yes is not None:
        ben.me.answer(question.id, yes)
    await evening.until(lambda: knock.answer is not None and not ann.me.screen().questions, 130)
    assert knock.answer == bool(yes)


@simulated
async def test_a_knock_that_is_refused_or_withdrawn_is_not_kept(evening):
    ann, knocks = await evening.host("Ann"), []
    with pytest.raises(Refused, match="Too many"):
        for _ in range(20):
            knocks.append(ann.table.knock("Cy"))
    assert len(ann.me.screen().questions) == len(knocks)
    for knock in knocks:
        knock.withdraw()
    assert not ann.me.screen().questions and not ann.shell.visitors.knocks
