"""Evenings that were saved before a game's package changed."""

import pytest

from fairtable.record import read_terms
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Setup
from lanrace.table.connect import opening
from tests.table.party import is_asked, log, result, until
from tests.versions.packages import guide_files, second_rules

HIGHEST = Setup("highest", {"tricks": "5"}, rivals={"bot": 1}, timer_s=0)


async def play(table):
    """The terms of the game."""
    await until(lambda: is_asked(table.local))
    table.local.rest()
    assert (await result(table.local)).ok
    terms = read_terms(table.record())
    table.local.dismiss_result()
    await until(lambda: not table.local.screen().lobby.cannot_start)
    return terms


async def test_an_unfinished_game_keeps_its_rules_and_the_next_has_the_new_ones(party, install):
    install(guide_files())
    table = await party.host("Ann", HIGHEST)
    table.start()
    await until(lambda: is_asked(table.local))
    await party.kill(table)

    install(second_rules())
    table = await party.resume("Ann")
    first = await play(table)
    table.start()
    second = await play(table)
    assert (first.rules_version, second.rules_version, second.data) == (1, 2, first.data)


async def test_an_unfinished_game_waits_for_its_package_to_come_back(party, install):
    install(guide_files())
    table = await party.host("Ann", HIGHEST)
    table.start()
    await until(lambda: is_asked(table.local))
    await party.kill(table)

    install({}, entry="")
    assert [each.game for each in opening.unfinished(party.home("Ann"))] == ["highest"]
    with pytest.raises(Refused, match="no game called 'highest'"):
        await party.resume("Ann")
    install({})
    assert (await play(await party.resume("Ann"))).game == "highest"


async def test_an_evening_goes_on_without_a_plugin_that_has_broken(party, install):
    install(guide_files())
    table = await party.host("Ann", HIGHEST)
    assert "highest" in [game.name for game in table.local.screen().lobby.games]
    table.start()
    await play(table)
    await table.close()

    install({"lanrace_highest/__init__.py": "def"})
    table = await party.resume("Ann")
    assert "Skipped the game 'highest'" in log(table.local)
    assert "highest" in table.local.screen().lobby.cannot_start
    table.pick_game("carts")
    table.start()
    await until(lambda: is_asked(table.local))
    assert table.local.screen().playing.game == "carts"
