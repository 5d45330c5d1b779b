"""Which games a medley has, and who sits in each."""

import shutil
from pathlib import Path

from lanrace.table.api.settings import Setup
from tests.table.party import make_a_move, playing, until

STORED = Path(__file__).parents[1] / "stored" / "medley-from-0.2.0"
"""Ann, Bo and Cy have played the race of a medley, and are to vote on the second game."""


def lobby(guest):
    return guest.screen().lobby


def on_ballot(guest):
    ballot = lobby(guest).cup.ballot
    return {choice.game for choice in ballot.choices} if ballot else set()


async def vote(guests, game):
    await until(lambda: game in on_ballot(guests[0]))
    for guest in guests:
        guest.vote(game)
    await until(lambda: lobby(guests[0]).game == game and not on_ballot(guests[0]))


async def with_two_bots(party):
    values = {"rounds": "1", "track": "market-dash", "laps": "1"}
    table = await party.host("Ann", Setup(cup="full-medley", values=values, rivals={"bot": 2}, level="easy"))
    return table, [table.local, table.seat_phone("Bo"), table.seat_phone("Cy")]


async def play(party, guests, game):
    """Gives the names of its seats."""
    await vote(guests, game)
    legs = len(lobby(guests[0]).cup.played)
    guests[0].start()
    seats = (await until(lambda: playing(guests[0]))).seats

    def is_played():
        for guest in guests:
            make_a_move(guest)
        party.jump(500)
        return len(lobby(guests[0]).cup.played) > legs

    await until(is_played)
    for guest in guests:
        guest.dismiss_result()
    return {seat.name for seat in seats}


async def test_bots_sit_out_doodle_and_are_back_for_the_next_game(party):
    table, guests = await with_two_bots(party)
    assert await play(party, guests, "doodle") == {"Ann", "Bo", "Cy"}
    await vote(guests, "carts")
    assert len(lobby(table.local).rivals) == 2


async def test_a_medley_that_is_picked_up_after_doodle_has_its_bots(party):
    table, guests = await with_two_bots(party)
    for game in ("carts", "doodle"):
        await play(party, guests, game)
    table.pick_game("doodle")
    [cup] = lobby(table.local).unfinished_cups
    table.pick_up_cup(cup.id)
    await vote(guests, "throttle")
    assert len(lobby(table.local).rivals) == 2


async def test_a_medley_of_release_0_2_0_goes_on_with_the_games_that_it_had(party):
    shutil.copytree(STORED, party.folder / "Ann")
    table = await party.resume("Ann")
    for person in table.away:
        table.claim(person.id).set_connected(True)
        [question] = await until(lambda: table.local.screen().questions)
        table.local.answer(question.id, True)
    await until(lambda: [person.role for person in lobby(table.local).people] == ["playing"] * 3)
    assert lobby(table.local).cup.progress == "Game 2 of 3"
    assert on_ballot(table.local) == {"throttle", "paradox"}
