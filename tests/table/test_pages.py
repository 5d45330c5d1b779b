"""The pages at real tables: they offer what the core permits, and what they offer works."""

import pytest

from lanrace.games import find
from lanrace.screens import commands as c
from lanrace.screens.directory import OpenPage
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Setup
from tests.pages_walk import every_page, offered_by
from tests.table.party import is_asked, make_a_move, names, until
from tests.table.test_alone import played

LADDER = find("carts").challenges


def page(table, guest=None, *address):
    return OpenPage(address).page((guest or table.local).screen(), table.club)


def section(shown, section_id):
    return next((each for each in shown.sections if each.id == section_id), None)


def press(guest, action):
    for command in action.do:
        guest.do(command)


def commands(table, guest):
    pages = every_page(guest.screen(), table.club).values()
    return {command for shown, _ in pages for action in offered_by(shown) for command in action.do}


async def bot_plays(party, table):
    await until(lambda: is_asked(table.local))
    table.local.rest()
    return await until(
        lambda: party.jump(2000) or ((found := table.local.screen().result) and found.ok and found)
    )


async def stars_earned(party, table, guest):
    await until(lambda: guest.ready() or (is_asked(guest) and not guest.screen().result))
    return sum(star.earned for star in (await played(party, table, guest)).stars)


async def test_each_person_is_offered_what_the_core_permits_them(party):
    table = await party.host("Ann")
    pip, wes = table.seat_phone("Pip"), table.seat_phone("Wes", watching=True)
    kinds = {guest: set(map(type, commands(table, guest))) for guest in (table.local, pip, wes)}
    own = {c.SetAvatar, c.SetGuided, c.SetBrisk, c.SetWatching}
    assert kinds[wes] == own and kinds[pip] == own | {c.SetColour, c.StopForTonight}
    assert kinds[table.local] > {c.Start, c.Remove, c.HandOn, c.Rename, c.SetTimer, c.StopForTonight}
    assert not commands(table, table.spectator())
    for command in (c.StopForTonight(), c.Start(), c.Rename("Pip", "Wes")):
        with pytest.raises(Refused):
            wes.do(command)
    assert page(table, wes, "regulars") is None
    table.hand_on(pip.person)
    removable = {each.person for each in commands(table, pip) if isinstance(each, c.Remove)}
    assert removable == {wes.person}


@pytest.mark.parametrize("game", ["carts", "throttle", "paradox"])
async def test_the_core_takes_every_setting_that_the_lobby_offers(party, game):
    table = await party.host("Ann", Setup(game))
    table.seat_phone("Pip")

    def settings():
        return {row.id: row for row in section(page(table, None, "settings"), "settings").rows}

    for name, row in settings().items():
        for number in range(len(row.choices)):
            choices = settings()[name].choices
            if number < len(choices) and not choices[number].entry:
                press(table.local, choices[number])
                assert settings()[name].value == choices[number].label


async def test_the_lobby_lists_only_the_settings_that_were_changed(party):
    table = await party.host("Ann", Setup("carts"))

    def listed():
        return [row.id for row in section(page(table), "next").rows if row.id.startswith(("option", "timer"))]

    assert listed() == []
    table.local.do(c.SetOption("sky", "on"))
    table.local.do(c.SetTimer(60))
    assert listed() == ["option sky", "timer"]
    table.local.do(c.SetOption("sky", "off"))
    assert listed() == ["timer"]


async def test_someone_removed_is_listed_and_let_back(party):
    table = await party.host("Ann")
    person = table.seat_phone("Pip").person
    table.remove(person)
    [row] = section(page(table), "removed").rows
    press(table.local, row.action)
    assert row.label == "Let Pip back" and section(page(table), "removed") is None
    assert not table.local.screen().lobby.removed


async def test_a_cup_is_set_aside_and_picked_up_and_its_podium_follows_no_later_game(party):
    table = await party.solo(Setup(cup="grand-prix", rivals={"bot": 1}, players=1, values={"laps": "1"}))
    await bot_plays(party, table)
    table.local.dismiss_result()
    single = next(row for row in section(page(table), "next").rows if row.id == "cup").choices[-1]
    assert "pick it up again" in single.confirm.text
    press(table.local, single)
    [row] = section(page(table), "unfinished").rows
    assert (row.label, row.value) == ("Grand Prix", "Game 2 of 4")
    press(table.local, row.action)
    for _ in range(3):
        table.local.dismiss_result()
        table.start()
        await bot_plays(party, table)
    assert [each.label for each in page(table).actions] == ["To the podium"]
    press(table.local, page(table, None, "podium").actions[0])
    table.start()
    result = await bot_plays(party, table)
    assert [each.label for each in page(table).actions] == ["Play on"]
    assert section(page(table), "outcome").title == result.headline and section(page(table), "cup") is None


async def test_a_lost_leg_says_why_and_is_marked_in_the_standings(party):
    table = await party.solo(Setup("paradox", cup="expedition", players=1))

    def play_badly():
        make_a_move(table.local, "random")
        party.jump(2000)
        return (result := table.local.screen().result) and result.ok and result

    while (result := await until(play_badly)).won:
        table.local.dismiss_result()
        table.start()
    legs, shown = len(table.local.screen().lobby.cup.played), page(table)
    assert result.reason and [row.label for row in section(shown, "outcome").rows] == [result.reason]
    assert section(shown, "cup").columns[-2] == f"{legs}✗" and f"({legs}, lost)" in section(shown, "cup").note


async def test_someone_alone_on_a_phone_climbs_the_ladder_with_their_own_stars(party):
    table = await party.host("Ann", seated=False)
    pip = table.seat_phone("Pip")
    first, second = section(page(table, pip, "challenges"), "ladder").rows[:2]
    assert first.picture.earned == 0 and second.action is None
    press(pip, first.action)
    while not (earned := await stars_earned(party, table, pip)):
        assert page(table, pip).actions[0].label == "Play on"
        press(pip, first.action)
    first, second = section(page(table, pip, "challenges"), "ladder").rows[:2]
    assert first.picture.earned == earned and second.action
    press(pip, page(table, pip).actions[0])
    assert pip.screen().lobby.challenge == LADDER[1].title
    pip.leave()
    assert section(page(table, table.seat_phone("Quin"), "challenges"), "ladder").rows[0].picture.earned == 0


async def test_a_laptop_with_no_seat_is_offered_one(party):
    table = await party.host("Ann", seated=False)
    [sit] = page(table).actions
    press(table.local, sit)
    assert names(table.local) == ["Ann"] and sit not in page(table).actions


async def test_challenges_are_not_offered_in_company(party):
    table = await party.host("Ann")
    table.seat_phone("Pip")
    assert names(table.local) == ["Ann", "Pip"] and page(table, None, "challenges") is None
    with pytest.raises(Refused, match="playing alone"):
        table.pick_challenge("carts", LADDER[0].name)
