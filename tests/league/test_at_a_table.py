"""What a real table enters in the league of each of its laptops."""

from lanrace.table.api.settings import Setup
from lanrace.table.records.club import HomeClub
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
