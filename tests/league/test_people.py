"""Who is who, and the notes with which a household keeps its league true."""

import sqlite3
from contextlib import closing

import pytest

from lanrace.games import find
from lanrace.games.story import Feat
from lanrace.screens import commands as c
from lanrace.screens.club import PastPlayer, Regular
from lanrace.store import Home
from lanrace.table.records.club import HomeClub
from tests.league.made_up import division, id_of, keep, outcomes, sit_down, table


@pytest.fixture
def club(home):
    return HomeClub(home)


def listed(lanrace):
    return {each["label"]: each["games"] for each in lanrace("people --json").events("person")}


def shown(lanrace):
    return [lanrace(line).out for line in ("people --json", "history --json", "league")]


def test_a_regular_keeps_their_colour_and_the_latest_comes_first(home, club):
    sit_down(home, "Ann", "ann", 4)
    sit_down(home, "Bob", "Bob", 1)
    sit_down(home, "Ann", "Ann")
    assert club.regulars() == (Regular("Ann", 4, id_of("Ann"), "Ann"), Regular("Bob", 1, id_of("Bob"), "Bob"))


def test_the_households_name_for_someone_wins_over_what_they_type(home, club):
    sit_down(home, "Anne", "Anne")
    club.mend(c.Rename("anne", "Ann"))
    assert sit_down(home, "Anne", "Annie").name == "Ann"
    club.mend(c.Undo())
    assert club.regular(id_of("Anne")).name == "Annie"


def test_a_name_at_this_machine_is_the_same_person_next_time(home, club, tmp_path):
    assert club.own.remembered("Ann") is None
    ann, bob = club.own.called("Ann"), club.own.called("Bob")
    assert ann.id != bob.id and HomeClub(home).own.called("ANN") == ann
    assert club.own.remembered("Ann").id.hex() == ann.id
    with Home(tmp_path / "other") as other:
        assert HomeClub(other).own.called("Ann").id != ann.id
    club.mend(c.Merge("Bob", "Ann"))
    assert club.own.called("Bob") == ann


def test_a_regulars_name_is_that_regular_and_this_machines_own_comes_first(home, club):
    keep(home, "Sam Bob")
    assert club.own.called("bob").id == id_of("Bob")
    own = club.own.choose("Sam", "")
    assert (own.name, own.label) == ("Sam", "Sam 2") and club.own.called("Sam") == own
    club.mend(c.Rename(own.id, "Samuel"))
    assert club.own.called("Sam").id == club.own.called("Samuel").id == own.id


def test_two_people_of_one_name_are_told_apart_everywhere(home, lanrace):
    keep(home, "Sam Ann")
    keep(home, "sam#2 Sam", feats=(Feat(0, "Lap", "Quarry", 4, "rounds"),))
    assert listed(lanrace) == {"Ann": 1, "Sam": 2, "sam 2": 1}
    assert {row[0] for row in table(home)} == {"Ann", "Sam", "sam 2"}
    assert (outcomes(home)[0], division(home).records[0].name) == ("sam 2 won, Sam 2nd (2 seats)", "sam 2")
    assert f"sam 2 is {id_of('sam#2')[:8]}" in lanrace("people rename Sam Samuel").complaint(1)
    assert lanrace("people rename", "Sam 2", "Samantha").status == 0
    assert listed(lanrace) == {"Ann": 1, "Sam": 2, "Samantha": 1}


def test_a_number_that_is_part_of_someones_name_is_not_given_to_a_namesake(home, club):
    for person, name in (("a", "Sam"), ("b", "Sam 2"), ("c", "Sam")):
        sit_down(home, person, name)
    assert [each.label for each in club.people()] == ["Sam", "Sam 2", "Sam 3"]


def test_a_misspelt_name_is_mended_as_if_it_had_never_been_typed(home, lanrace, tmp_path):
    challenge = find("carts").challenges[0].name
    with Home(tmp_path / "spelt right") as other:
        for each, ann in ((home, "Anne"), (other, "Ann")):
            keep(each, "Ann Bob")
            keep(each, f"Bob {ann}", feats=(Feat(1, "Lap", "Quarry", 4, "rounds"),))
            keep(each, f"{ann} easy", challenge=challenge, stars=2)
        assert "Merged Anne into Ann" in lanrace("people merge Anne", id_of("Ann")).out
        ours, theirs = HomeClub(home), HomeClub(other)
        assert (ours.league(), ours.people()) == (theirs.league(), theirs.people())
        assert ours.ladders(id_of("Anne")) == theirs.ladders(id_of("Ann"))
        assert ours.ladders(id_of("Ann"))[0].rungs[0].stars == 2


def test_two_people_who_shared_a_name_are_parted_by_giving_results_away(home, lanrace):
    keep(home, "Sam Ann")
    keep(home, "Ann Sam")
    assert "Sam 2" in lanrace("people add Sam").out
    assert lanrace("history give 2", id_of("Sam")[:8], "Sam 2").status == 0
    assert listed(lanrace) == {"Ann": 2, "Sam": 1, "Sam 2": 1}
    assert HomeClub(home).history()[0].players[0] == PastPlayer(0, "Ann", id_of("Ann"))
    assert outcomes(home) == ["Ann won, Sam 2 2nd (2 seats)", "Sam won, Ann 2nd (2 seats)"]


def test_someone_left_with_two_seats_in_a_game_has_the_better_one(home, lanrace):
    keep(home, "Ann Bob Anne")
    lanrace("people merge Anne Ann")
    assert table(home) == [("Ann", 1, 1, 1116), ("Bob", 1, 0, 905)]


def test_a_struck_out_game_and_its_branches_leave_everything_but_the_tables_own_scores(home, club, lanrace):
    keep(home, "Ann Bob")
    before = shown(lanrace)
    first = keep(home, "Bob Ann", feats=(Feat(0, "Lap", "Quarry", 4, "rounds"),))
    keep(home, "Bob Ann", root=first.root, order=first.order)
    assert "Struck out game" in lanrace("history delete 2").out
    assert shown(lanrace) == before and len(home.games.results_at(b"table")) == 3


def test_each_change_can_be_undone_in_any_order(home, lanrace):
    for line in ("Ann Bob", "Anne Cy", "Cy Bob"):
        keep(home, line)
    before = shown(lanrace)
    for line in (
        "people rename Bob Rob",
        "people merge Anne Ann",
        "history give 1 Rob Cy",
        "history delete 3",
    ):
        assert lanrace(line).status == 0
    changes = lanrace("undo --list --json").events("change")
    assert [each["words"] for each in changes] == [
        "Struck out game 3",
        "Gave Bob's result in game 1 to Cy",
        "Merged Anne into Ann",
        "Renamed Bob to Rob",
    ]
    assert lanrace("undo", changes[2]["id"][:8]).out == "Undone: Merged Anne into Ann.\n"
    assert listed(lanrace) == {"Ann": 1, "Anne": 1, "Cy": 2, "Rob": 0}
    assert [lanrace("undo").status for _ in range(4)] == [0, 0, 0, 1]
    assert shown(lanrace) == before


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (("people", "rename", "Zed", "Ann"), 'Nobody has the name or id "Zed"'),
        (("people", "rename", "Ann", "\u3164"), "cannot be blank"),
        (("people", "rename", "Ann", "A" * 25), "24 characters at most"),
        (("people", "merge", "Ann", "ANN"), "both Ann already"),
        (("history", "give", "1", "Cy", "Bob"), "Cy had no seat in game 1"),
        (("history", "give", "1", "Ann", "Ann"), "Ann's already"),
        (("history", "delete", "9" * 30), "There is no game 999"),
        (("undo", "abcdef12"), "no change abcdef12"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(home, lanrace, words, told):
    keep(home, "Ann Bob")
    keep(home, "Cy Bob")
    assert told in lanrace("", *words).complaint(1)
    assert lanrace("undo --list --json").out == ""


@pytest.mark.parametrize(("rows", "names"), [("people", {"Ann", "Rob"}), ("notes", {"Ann", "Bob"})])
def test_a_damaged_person_or_note_is_named_and_costs_only_itself(home, lanrace, rows, names):
    keep(home, "Ann Bob")
    lanrace("people rename Bob Rob")
    with closing(sqlite3.connect(home.folder / "lanrace.db")) as sql, sql:
        sql.execute(f"UPDATE {rows} SET data = x'00' WHERE id = 1")
    ran = lanrace("league --json")
    assert {each["name"] for each in ran.events()} == names and f"league's {rows} is damaged" in ran.err
