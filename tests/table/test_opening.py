"""What a player types to find a table, and what was saved of one."""

from pathlib import Path

import pytest

from fairtable.net import discovery
from fairtable.net.addresses import DEFAULT_PORT, Address
from fairtable.net.errors import Unreachable
from fairtable.net.table import Advert, Found
from lanrace.table.api.ports import Refused, WhichTable
from lanrace.table.api.settings import Network
from lanrace.table.connect.discovery import locate
from lanrace.table.records.saving import read_evening

TITLES = ("Ann's table", "Joann's table", "Zoë's table")
SAVED = Path(__file__).with_name("saved-format-1.bin").read_bytes()


@pytest.fixture
def nearby(monkeypatch):
    tables = [Found(t.encode(), Advert(t), False, (Address("127.0.0.1", n),)) for n, t in enumerate(TITLES)]

    async def find_tables(*_):
        return tables

    async def ask(*_):
        raise Unreachable

    monkeypatch.setattr(discovery, "find_tables", find_tables)
    monkeypatch.setattr(discovery, "ask", ask)
    return tables


@pytest.mark.parametrize(
    ("typed", "title"),
    [(" ANN’S  table ", TITLES[0]), ("ann", TITLES[0]), ("joann", TITLES[1]), ("zoe\u0308", TITLES[2])],
)
async def test_a_name_finds_its_table_however_it_is_typed(nearby, typed, title):
    assert (await locate(typed, Network()))[1] == title.encode()


async def test_an_address_needs_no_search(nearby):
    assert await locate(" 127.0.0.1 ", Network()) == ([Address("127.0.0.1", DEFAULT_PORT)], None)


async def test_with_no_name_it_is_the_only_table_or_else_a_list(nearby):
    with pytest.raises(WhichTable) as several:
        await locate(None, Network())
    assert tuple(table.name for table in several.value.tables) == TITLES
    with pytest.raises(Refused, match="Nearby: Ann's table"):
        await locate("Ben", Network())
    del nearby[1:]
    assert (await locate(None, Network()))[1] == TITLES[0].encode()
    nearby.clear()
    with pytest.raises(Refused, match="lanrace doctor"):
        await locate(None, Network())


async def test_with_a_code_the_name_on_the_openers_screen_finds_a_locked_table(nearby):
    nearby.append(Found(b"locked", Advert("Locked table 72F6"), True, (Address("127.0.0.1", 9),)))
    with_code = Network(code="red fox")
    for typed in ("Ben's table", "ben", "locked table 72f6"):
        assert (await locate(typed, with_code))[1] == b"locked"
    assert (await locate("ann", with_code))[1] == TITLES[0].encode()
    with pytest.raises(Refused, match="No table called"):
        await locate("Locked table 0000", with_code)
    with pytest.raises(Refused, match="hides its name, and needs --code"):
        await locate("Ben's table", Network())


async def test_when_multicast_is_blocked_the_refusal_says_so(monkeypatch):
    async def find_tables(settings, wait_s, wanted, warn):
        warn("Multicast is blocked.\nJoin by address.")
        return ()

    monkeypatch.setattr(discovery, "find_tables", find_tables)
    with pytest.raises(Refused, match=r"nearby\.\nMulticast is blocked\.\nJoin by address\.$"):
        await locate(None, Network())


def test_a_table_saved_in_the_first_format_still_opens():
    saved = read_evening(SAVED)
    assert [seat.name for seat in saved.memory.games[0].lineup.terms.seats] == ["Ann", "Ben", "Sprocket"]
    assert (saved.names[0], saved.ticket.table_id) == ("Ann", saved.table_id)


@pytest.mark.parametrize(
    ("data", "why"),
    [(b"\4" + SAVED[1:], "newer"), (SAVED[:99], "damaged"), (b"", "damaged")],
    ids=["newer", "cut", "empty"],
)
def test_a_saved_table_that_cannot_be_read_says_why(data, why):
    with pytest.raises(Refused, match=why):
        read_evening(data)
