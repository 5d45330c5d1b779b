"""Commands at a real table: late presses, a covering bot, leaving, and mending the league."""

import asyncio
import typing

import msgspec
import pytest

from lanrace.screens import commands as c
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Setup
from lanrace.table.play.seat import LocalSeat
from tests.table.party import is_asked, make_a_move, playing, result, until


async def finish(party, *guests):
    def is_over():
        party.jump(500)
        for guest in guests:
            make_a_move(guest)
        return guests[0].screen().result

    await until(is_over)
    await result(guests[0])


def test_every_command_is_in_the_union():
    defined = {each for each in vars(c).values() if isinstance(each, type) and issubclass(each, c.Tagged)}
    assert defined - {c.Tagged} == set(typing.get_args(c.Command))
    assert msgspec.json.decode(b'{"do": "let-back", "person": "ab"}', type=c.Command) == c.LetBack("ab")


async def test_a_snatch_that_arrives_in_a_later_round_counts_for_nothing(party, monkeypatch):
    me = (await party.solo(Setup("throttle", players=1))).local
    first = await until(lambda: is_asked(me) and playing(me))
    rules = me._shell.sessions.current.kit.rules
    earliest_ms = rules.reveal_ms(0) + rules.data.reaction_ms
    late = c.Press(first.scene.actions[0].id, earliest_ms, first.question, first.race)
    make_a_move(me)
    await until(lambda: party.jump(500) or (playing(me).race not in (None, first.race) and is_asked(me)))
    party.jump(earliest_ms)
    played = []
    monkeypatch.setattr(LocalSeat, "play", lambda seat, move: played.append(move))
    me.do(late)
    assert not played
    me.do(msgspec.structs.replace(late, race=playing(me).race))
    assert len(played) == 1


@pytest.mark.parametrize("game", ["carts", "throttle", "paradox"])
async def test_while_a_bot_covers_the_screen_says_so_and_asks_nothing_until_any_press(party, game):
    table = await party.solo(Setup(game, timer_s=30))
    me, pip = table.local, table.seat_phone("Pip")
    me.do(c.SetGuided(True))
    me.do(c.Start())
    asked = await until(lambda: (is_asked(me) and playing(me)) or make_a_move(pip))
    me.do(c.Rest())
    covered = playing(me)
    assert (covered.resting, covered.question, covered.timer_ms) == (True, None, None)
    assert (covered.scene.prompt, covered.scene.actions, covered.scene.coach) == (
        "A bot is playing for you.",
        (),
        "",
    )
    me.do(c.Press("", question=asked.question + 9))
    assert not playing(me).resting and playing(me).scene.actions


async def test_whoever_leaves_a_solo_table_can_sit_again_unless_they_were_removed(party):
    table = await party.solo(Setup())
    me, pip, rex = table.local, table.seat_phone("Pip"), table.seat_phone("Rex")
    person_pass, person = pip.person_pass, pip.person
    pip.do(c.Leave())
    me.do(c.Remove(rex.person))
    assert (pip.screen().can_sit_again, rex.screen().can_sit_again) == (True, False)
    assert table.seat_phone("Pip", person_pass=person_pass).person == person
    me.do(c.Leave())
    assert (me.screen().closed, me.screen().lobby.you.role) == ("", "watching")
    me.do(c.SetWatching(False))
    assert me.screen().lobby.you.role == "playing"


async def test_only_the_organiser_or_the_laptops_own_person_mends_that_laptops_league(party):
    ann, ben = await party.game(["Ann", "Ben"], game="throttle")
    await finish(party, ann.local, ben.local)
    await result(ben.local)
    pip, organiser = ann.seat_phone("Pip"), ann.seat_phone("Olga")
    ann.local.do(c.HandOn(organiser.person))
    await until(lambda: party.jump(500) or organiser.screen().lobby.yours)

    def names(table):
        return {each.name for each in table.club.people()}

    (game,) = ann.club.history()
    for command in (
        c.Rename("Ben", "Bo"),
        c.Merge("Ben", "Ann"),
        c.Give(game.id, 1, "Ann"),
        c.Strike(game.id),
        c.Undo(),
    ):
        for guest in (pip, ann.spectator()):
            with pytest.raises(Refused, match="Only the organiser"):
                guest.do(command)
    organiser.do(c.Rename("Ben", "Bo"))
    ben.local.do(c.Strike(ben.club.history()[0].id))
    assert ("Bo" in names(ann), "Bo" in names(ben)) == (True, False)
    assert (len(ann.club.history()), len(ben.club.history())) == (1, 0)
    ann.local.do(c.Undo())
    assert "Ben" in names(ann)


async def test_subscribers_are_told_when_a_screen_differs_and_only_then(party):
    table, told = await party.solo(Setup()), []
    before = table._shell.snapshot.table
    await asyncio.sleep(0)
    table.subscribe(lambda: told.append(table.local.screen()))
    party.jump(5000)
    table.local.do(c.SetBrisk(False))
    await asyncio.sleep(0)
    assert not told and table._shell.snapshot.table is before
    for command in (c.SetBrisk(True), c.SetGuided(True), c.SetTimer(60), c.Say("Hi"), c.SetColour(2)):
        told.clear()
        table.local.do(command)
        assert await until(lambda: told, 5) == [table.local.screen()]
    assert before.plan.timer_s != 60
