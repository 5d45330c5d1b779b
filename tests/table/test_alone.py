"""Challenges, the shelf, a game's story and remembered settings, on a table of one peer."""

import pytest

from lanrace.games import find
from lanrace.screens.screen import Rival
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Setup
from tests.table.party import is_asked, make_a_move, until

FIRST = find("carts").challenges[0]


async def played(party, table, guest=None):
    guest = guest or table.local

    def play():
        make_a_move(guest)
        party.jump(500)
        return (result := guest.screen().result) and result.review is not None and result

    return await until(play)


async def test_a_challenge_ends_with_its_stars_its_story_and_a_review(party):
    table = await party.solo(Setup("carts", challenge=FIRST.name, players=1))
    result = await played(party, table)
    earned = [result.places[0].seat == 0 if star.goal == "Win" else star.earned for star in result.stars]
    assert [(star.goal, star.earned) for star in result.stars] == list(
        zip((goal.words for goal in FIRST.goals), earned, strict=True)
    )
    assert table.club.ladders()[0].rungs[0].stars == sum(earned)
    assert {trace.seat: trace.values[-1] for trace in result.chart.traces} == {
        p.seat: p.place for p in result.places
    }
    assert table.spectator().screen().result.review is None


async def test_a_bot_earns_no_star_for_its_person(party):
    table = await party.solo(Setup("carts", challenge=FIRST.name, players=1))
    await until(lambda: is_asked(table.local))
    table.local.rest()
    await until(lambda: party.jump(500) or ((result := table.local.screen().result) and result.ok))
    result = table.local.screen().result
    assert [star.earned for star in result.stars] == [False] * 3


async def test_a_challenge_takes_no_help_and_any_change_ends_it(party):
    table = await party.solo(Setup())
    table.pick_challenge("carts", FIRST.name)
    lobby = table.local.screen().lobby
    assert (lobby.challenge, lobby.rivals) == (FIRST.title, tuple(Rival(*rival) for rival in FIRST.rivals))
    with pytest.raises(Refused, match="same for everyone"):
        table.set_option("handicap", "lots", lobby.people[0].id)
    for change in (lambda: table.set_rivals([Rival("bot", "hard")]), lambda: table.pick_track("millpond")):
        table.pick_challenge("carts", FIRST.name)
        change()
        assert not table.local.screen().lobby.challenge


async def test_what_was_chosen_before_a_challenge_comes_back_after_it(party):
    table = await party.solo(Setup(track="kilnhill"))
    before = table.local.screen().lobby
    table.pick_challenge("carts", FIRST.name)
    table.pick_game("carts")
    after = table.local.screen().lobby
    assert (after.values, after.rivals) == (before.values, before.rivals)


async def test_a_cup_hides_what_it_sets_and_gives_the_earlier_choice_back(party):
    table = await party.solo(Setup(track="kilnhill"))
    table.pick_cup("grand-prix")
    lobby = table.local.screen().lobby
    assert "track" not in [option.name for option in lobby.options] and lobby.cup.next_up.startswith(
        lobby.track.name
    )
    with pytest.raises(Refused, match="cup sets that"):
        table.pick_track("millpond")
    table.pick_cup("")
    assert table.local.screen().lobby.track.name == "Kilnhill Twists"


async def test_the_next_table_opens_with_the_settings_last_played(party):
    table = await party.solo(Setup("throttle", rivals={"bot": 3}, level="hard", players=1))
    await until(lambda: table.local.screen().playing)
    await table.close(for_good=True)
    lobby = (await party.solo(Setup(remembered=True))).local.screen().lobby
    assert (lobby.game, lobby.rivals, lobby.rival_level) == ("throttle", (Rival("bot", "hard"),) * 3, "easy")
