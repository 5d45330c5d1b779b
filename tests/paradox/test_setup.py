import msgpack
import pytest

from fairtable.encoding import pack
from fairtable.terms import Seat
from lanrace.games.contract import BadSetup, Settings
from lanrace.games.paradox import GAME
from lanrace.games.paradox.data import Data
from lanrace.games.paradox.decks import FLUX, PARADOXES

SEATS = [Seat("Ann", "bot")] * 2
DATA = GAME.prepare(Settings(), SEATS)


def changed(path, value):
    data = part = msgpack.unpackb(DATA)
    for index in path[:-1]:
        part = part[index]
    part[path[-1]] = value
    return msgpack.packb(data)


@pytest.mark.parametrize("remove", ["1", "8", "-2", "", "two"])
def test_only_the_four_levels_can_be_picked(remove):
    with pytest.raises(BadSetup, match="0, 2, 4 or 6"):
        GAME.prepare(Settings({"remove": remove}), SEATS)


@pytest.mark.parametrize("seats", [SEATS[:1], SEATS * 4, [*SEATS, Seat("Vet", "veteran")]])
def test_seats_that_cannot_play_are_refused(seats):
    with pytest.raises(BadSetup):
        GAME.prepare(Settings(), seats)
    with pytest.raises(BadSetup):
        GAME.load(DATA, seats)


def test_a_game_is_played_with_the_cards_in_its_data():
    assert GAME.load(changed((1, 0, 2), -4), SEATS).rules.data.paradoxes[0].target == -4


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ((0,), [[0, 1]] * 9),
        ((0,), [[0, 1]] * 2000),
        ((0, 0), [3, 1]),
        ((0, 0), [0, 0]),
        ((0, 0), [0, 1 << 60]),
        ((1,), []),
        ((1, 0, 0), "\x1b[2J"),
        ((1, 0, 0), "x" * 500),
        ((1, 0, 1), "!="),
        ((1, 0, 3), 0),
        ((1, 0, 6), [0, 0]),
        ((1, 0, 7), True),
        ((2,), 50),
        ((2,), -1),
        ((3,), "earthquake"),
        ((4,), [3]),
        ((4,), [0] * 7),
    ],
)
def test_hostile_data_is_refused(path, value):
    with pytest.raises(BadSetup, match="not the cards"):
        GAME.load(changed(path, value), SEATS)


@pytest.mark.parametrize(
    "data", [Data(FLUX[:36], PARADOXES, 7), Data(FLUX, PARADOXES[:9], 0, "twins")], ids=["flux", "paradoxes"]
)
def test_too_few_cards_are_refused(data):
    with pytest.raises(BadSetup, match="too few"):
        GAME.load(pack(data), SEATS * 3)


def test_data_as_release_0_1_0_stored_it_is_the_standard_game():
    stored = msgpack.packb(msgpack.unpackb(DATA)[:3])
    assert GAME.load(stored, SEATS).rules.data == Data(FLUX, PARADOXES, 0)


@pytest.mark.parametrize(("option", "value"), [("twist", "earthquake"), ("hints", "full,lots")])
def test_an_unknown_choice_is_named(option, value):
    with pytest.raises(BadSetup, match=f"--{option} cannot be '{value.split(',')[-1]}'. Choose from none, "):
        GAME.prepare(Settings({option: value}), SEATS)


@pytest.mark.parametrize("data", [b"", b"\xc1", DATA[:-1], DATA + b"\0"])
def test_broken_data_is_refused(data):
    with pytest.raises(BadSetup):
        GAME.load(data, SEATS)
