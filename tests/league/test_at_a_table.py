"""What a real table enters in the league of each of its laptops."""

import asyncio
import threading

import pytest

from lanrace.games import find
from lanrace.league.totals import Totals
from lanrace.screens.club import NotYet
from lanrace.screens.commands import Merge, Strike
from lanrace.screens.directory import OpenPage
from lanrace.store import StoreError, kept_league
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Setup
from lanrace.table.records.club import HomeClub
from lanrace.web.messages import HistoryRequest
from lanrace.web.reading import Reader, Replays
from tests.league.made_up import id_of, keep
from tests.table.party import is_asked, make_a_move, result, until


async def test_both_laptops_rate_the_guests_and_not_the_seat_that_a_bot_played(party):
    setup = Setup(values={"track": "market-dash"}, players=3, timer_s=0)
    first = await party.host("Ann", setup)
    second = await party.join("Bob", first)
    guest = second.seat_phone("Cy")
    await until(lambda: all(map(is_asked, (first.local, second.local, guest))))
    second.local.rest()

    def play():
        make_a_move(first.local)
        make_a_move(guest)
        party.jump(500)
        return first.local.screen().result

    await until(play)
    for name, table in (("Ann", first), ("Bob", second)):
        await result(table.local)
        await until(lambda name=name: HomeClub(party.home(name)).league())
    [ours], [theirs] = (HomeClub(party.home(name)).league() for name in ("Ann", "Bob"))
    assert ours == theirs and {rating.name for rating in ours.ratings} == {"Ann", "Cy"}
    assert [record.title for record in ours.records] == ["Lap", "Race"]


@pytest.fixture
def long_history(monkeypatch):
    """Gives the threads on which games have been added up."""
    threads, plus = set(), Totals.plus
    monkeypatch.setattr(kept_league, "SHORT_HISTORY", 2)
    monkeypatch.setattr(Totals, "plus", lambda *args: threads.add(threading.current_thread()) or plus(*args))
    return threads


async def test_a_long_history_is_never_worked_out_on_the_loop_and_no_page_is_out_of_date(party, long_history):
    for _ in range(4):
        keep(home := party.home("Ann"), "Ann Bob")
    table = await party.host("Ann", Setup(players=3))
    table.seat_phone("Bob")
    told = asyncio.Event()
    table.subscribe(told.set)

    async def names_on_the_league_page():
        source = OpenPage(("league",))
        while (page := source.page(table.local.screen(), table.club)).sections[0].id == "waiting":
            told.clear()
            await told.wait()
        return [row.label for row in page.sections[0].rows]

    assert await names_on_the_league_page() == ["Ann", "Bob"]
    await until(lambda: [each.name for each in table.local.screen().lobby.people if each.offer] == ["Bob"])
    keep(home, "Ann Cy")
    assert await names_on_the_league_page() == ["Ann", "Cy", "Bob"]
    table.local.do(Merge("Cy", "Bob"))
    assert await names_on_the_league_page() == ["Ann", "Bob"]
    table.local.do(Strike(1))
    reply = await Reader(table, Replays(), None).answer(HistoryRequest(0))
    assert [game.id for game in reply.games] == [5, 4, 3, 2]
    assert long_history and threading.current_thread() not in long_history


def test_a_long_history_that_cannot_be_read_is_refused_and_not_tried_for_ever(
    home, long_history, monkeypatch
):
    def fail(*_):
        raise StoreError("The disk has gone.")

    for _ in range(4):
        keep(home, "Ann Bob")
    monkeypatch.setattr(home.games, "entries", fail)
    club = HomeClub(home, lambda work, done: done(work()))
    with pytest.raises(NotYet):
        club.league()
    with pytest.raises(Refused, match="The disk has gone"):
        club.league()
    assert club.offers(find("carts"), {id_of("Ann"): "Ann"}) == {} and club.latest.revision == 1
