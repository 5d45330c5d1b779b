"""What a record gives, and which of two copies of a game a machine keeps."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from fairtable import record as records
from fairtable.keys import Identity
from fairtable.result import occasion_by_names
from fairtable.terms import Cup
from lanrace.games import find
from lanrace.league.past import PastSetup
from lanrace.store import Home
from lanrace.table.records.club import HomeClub
from lanrace.table.records.past_words import setup_words
from lanrace.table.records.reading import read_record

RECORD = (Path(__file__).parents[1] / "stored" / "release-0.2.0" / "carts.lanrace").read_bytes()
TERMS = records.read_terms(RECORD)
OCCASION = occasion_by_names(TERMS, b"kitchen", 7)


def part_of(record, entries=None, seeds=()):
    """The record that a machine had before the rest came."""
    items = [item for _, item in records.items(record)]
    finals = [item.final for item in items if isinstance(item, records.Entered)][:entries]
    opened = {
        item.peer: item.seed for item in items if isinstance(item, records.Unsealed) and item.peer in seeds
    }
    return records.write(Identity(bytes(32)), records.read_terms(record), finals, (), opened)


@pytest.fixture(scope="module")
def copies():
    """Each better than the one before."""
    stages = (part_of(RECORD, 8), part_of(RECORD, 12), part_of(RECORD, seeds=[0]), RECORD)
    return [(record, read_record(record, OCCASION)) for record in stages]


def test_a_better_copy_replaces_a_kept_one_and_a_worse_one_does_not(home, copies):
    club = HomeClub(home)
    for number, (record, reading) in enumerate(copies):
        club.keep_played(record, reading, {})
        with Home() as second:
            for worse in copies[:number]:
                HomeClub(second).keep_played(*worse, {})
        assert home.games.record_of(TERMS.id) == record
        assert home.games.results_at(b"kitchen") == ([reading.result] if reading.result else [])
        [card] = club.history()
        assert (card.outcome.startswith("Unfinished"), "unchecked" in card.outcome) == (
            number < 2,
            number == 2,
        )
    assert (home.games.last_order(), home.games.results_at(b"hall"), home.games.record_of(b"another")) == (
        7,
        [],
        None,
    )


def test_the_setup_is_worded_from_the_occasion():
    options = {"laps": "1", "workshop": "on", "handicap": "none,none"}
    occasion = replace(OCCASION, options=options, cup=Cup("grand-prix", bytes(32)))
    assert (
        setup_words("carts", read_record(part_of(RECORD, 8), occasion).past.setup)
        == "Grand Prix, Millpond Loop, Laps 1, Workshop"
    )
    assert read_record(part_of(RECORD, 8)).past.setup == PastSetup()


def test_a_game_that_only_claims_to_be_a_challenge_earns_no_star():
    reading = read_record(RECORD, replace(OCCASION, challenge=find("carts").challenges[0].name))
    assert (reading.stars, reading.past.challenge, reading.past.stars) == ((), "", 0)
