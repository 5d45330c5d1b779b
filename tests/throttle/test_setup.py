from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fairtable.encoding import pack
from fairtable.terms import MAX_DATA_BYTES, Seat
from lanrace.games.contract import BadSetup, Settings
from lanrace.games.throttle import GAME
from lanrace.games.throttle.mazes import Maze, read_deck
from tests.throttle.staging import make_kit, seats

STRAIGHT = "E" * 10
DATA = make_kit(deck="red").rules.data


def with_tracks(*tracks, left="RWGPBY"):
    maze = Maze(left, "RWGPBY", (*tracks, *[STRAIGHT] * (6 - len(tracks))))
    return replace(DATA, mazes=(maze, *DATA.mazes[1:]))


@pytest.mark.parametrize("colour", ["yellow", "red"])
def test_a_deck_is_sixteen_different_cards_that_change_the_lead_both_ways_up(colour):
    deck = read_deck(colour)
    assert len({maze.tracks for card in deck for maze in (card, card.upside_down())}) == 2 * len(deck) == 32
    for maze in deck:
        turned = maze.upside_down()
        turned.check()
        assert turned.upside_down() == maze
        assert all(maze.leads_to(car) != car == turned.leads_to(maze.leads_to(car)) for car in range(6))


def test_every_red_card_crosses_and_doubles_back_far_more_than_any_yellow_one():
    for measure in (lambda maze: len(maze.crossings()), lambda maze: "".join(maze.tracks).count("W")):
        assert min(map(measure, read_deck("red"))) > 2 * max(map(measure, read_deck("yellow")))


def test_the_data_carries_the_cards_themselves():
    data = with_tracks()
    assert len(pack(DATA)) < MAX_DATA_BYTES
    assert GAME.load(pack(data), seats(3)).rules.data.mazes[0].tracks == (STRAIGHT,) * 6


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (with_tracks(left="RRGPBY"), "every car once"),
        (with_tracks("EEE"), "a car of its own"),
        (with_tracks("EEEEEEEEESSE"), "a car of its own"),
        (with_tracks("ENESEEEEEEEE"), "leaves the card"),
        (with_tracks("EEWEEEEEEEEE"), "run along"),
        (with_tracks("ESENEEEEEEEE", "EENESEEEEEEE"), "turns on a crossing"),
        (with_tracks("E\x1b[2J"), "regex"),
        (with_tracks("EW" * 5000), "length"),
        (replace(DATA, mazes=DATA.mazes[:2]), "length"),
        (replace(DATA, prizes_to_win=8), "<= 7"),
        (replace(DATA, run_on_ms=0), ">= 1"),
        (replace(DATA, cards=0), ">= 3"),
        (replace(DATA, card_ms=1 << 40), "<= 60000"),
        (replace(DATA, head_starts_s=(0, 0)), "number of seats"),
        (replace(DATA, head_starts_s=(0, 0, -1)), ">= 0"),
        (replace(DATA, deck="on-red blink"), "enum"),
        ("mazes", "array"),
    ],
)
def test_hostile_data_is_refused(data, cause):
    with pytest.raises(BadSetup, match=cause):
        GAME.load(pack(data), seats(3))


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.integers(0, len(pack(DATA)) - 1), st.integers(0, 255))
def test_data_with_a_changed_byte_is_refused_or_still_joins_the_cars_one_to_one(at, byte):
    data = bytearray(pack(DATA))
    data[at] = byte
    with suppress(BadSetup):
        for maze in GAME.load(bytes(data), seats(3)).rules.data.mazes:
            assert sorted(maze.leads_to(car) for car in range(6)) == list(range(6))


@pytest.mark.parametrize(
    "values",
    [
        {"deck": "blue"},
        {"cards": "2"},
        {"cards": "8"},
        {"head-start": "0,11"},
        {"head-start": "-1"},
        {"first-to": "4"},
        {"grow": "yes"},
    ],
)
def test_a_bad_option_is_named_with_its_choices(values):
    with pytest.raises(BadSetup, match=f"--{next(iter(values))} cannot be .* Choose from"):
        GAME.prepare(Settings(values), seats(2))


def test_options_are_read_as_people_type_them():
    data = make_kit(3, deck=" Red", head_start=", 3 ,,1").rules.data
    assert (data.deck, data.head_starts_s) == ("red", (0, 3, 0))


@pytest.mark.parametrize("table", [seats(1), [*seats(1), Seat("Old hand", "veteran")]])
def test_a_table_that_cannot_play_is_refused(table):
    with pytest.raises(BadSetup):
        GAME.prepare(Settings(), table)
