"""Ratings, head-to-head, records, regulars, handicaps and stars, worked out from known games."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from lanrace.games import find
from lanrace.games.story import Feat
from lanrace.league.past import PastSetup
from lanrace.screens.club import HeadToHead
from lanrace.store import Home
from lanrace.table.api.ports import Refused
from lanrace.table.records.club import HomeClub
from tests.league.made_up import division, id_of, keep, made_up, outcomes, table


def offers(home, game, names):
    found = HomeClub(home).offers(find(game), {id_of(name): name for name in names.split()})
    return {name: found[id_of(name)] for name in names.split() if id_of(name) in found}


def test_one_game_between_newcomers_is_rated_as_worked_by_hand(home, lanrace):
    """Weng and Lin's update moves mu from 25 by 2.635, and sigma from 8.333 to 8.066."""
    keep(home, "Ann Bob")
    assert lanrace("league --json").events() == [
        {"event": "rating", "name": name, "person": id_of(name), "game": "carts", "games": 1, **figures}
        for name, figures in (("Ann", {"wins": 1, "rating": 1116}), ("Bob", {"wins": 0, "rating": 905}))
    ]


def test_a_tie_is_rated_between_a_win_and_a_loss(home):
    keep(home, "Ann Bob", ranks=((0, 1),))
    keep(home, "Cy Dee")
    cy, ann, bob, dee = (rating for *_, rating in table(home))
    assert dee < ann == bob < cy and abs(ann - 1000) < 15


def test_an_empty_league_says_so(lanrace):
    assert "No results yet" in lanrace("league").out
    assert lanrace("league --json").out == ""


def test_each_game_has_its_own_ratings_and_a_team_wins_together(home):
    keep(home, "Ann Bob")
    keep(home, "Bob Ann", "throttle")
    keep(home, "Ann Bob", "paradox", won=True)
    keep(home, "Cy Dee easy", "paradox", won=False)
    assert table(home, "throttle") == [("Bob", 1, 1, 1116), ("Ann", 1, 0, 905)]
    ann, bob, cy, _ = table(home, "paradox")
    assert ann[1:] == bob[1:] and cy[:3] == ("Cy", 1, 0) and cy[3] < 1000 < ann[3]
    assert division(home, "paradox").head_to_head == ()


def test_bots_are_not_listed_and_a_harder_one_is_worth_more(home):
    for order in ("Ann easy Dee", "Bob hard Eve", "Cy medium Fay"):
        keep(home, order)
    assert [name for name, *_ in table(home)[:3]] == ["Bob", "Cy", "Ann"] and len(table(home)) == 6


def test_a_game_with_one_person_is_practice_and_moves_no_rating(home):
    for _ in range(10):
        keep(home, "Cy easy easy easy", feats=(Feat(0, "Lap", "Millpond", 4, "rounds"),))
    keep(home, "Cy Ann* hard")
    keep(home, "Cy hard", "paradox", won=True)
    for _ in range(3):
        keep(home, "Ann Bob", ranks=((0, 1),))
    assert ("Cy", 11, 11, 1000) in table(home) and table(home, "paradox") == [("Cy", 1, 1, 1000)]
    assert [record.name for record in division(home).records] == ["Cy"]
    assert offers(home, "carts", "Ann Bob Cy") == {}


def test_a_seat_that_does_not_count_is_nobodys_and_the_history_says_why(home):
    credits = {"Dee": "cheated", "Eve": "seed not opened"}
    keep(home, "Cy* Dee Eve Ann Bob", credits=credits, feats=(Feat(0, "Lap", "Millpond", 4, "rounds"),))
    assert table(home) == [("Ann", 1, 0, 1116), ("Bob", 1, 0, 905)] and division(home).records == ()
    assert outcomes(home) == [
        "a bot for Cy won, Dee (cheated) 2nd, Eve (unchecked) 3rd, Ann 4th, Bob 5th (5 seats)"
    ]


def test_games_are_in_their_own_order_whatever_the_clock_or_the_order_they_came_in(home, tmp_path):
    lines = ("Ann Bob", "Ann Cy Bob", "Bob Ann", "Cy Bob")
    games = [made_up(line, order) for order, line in enumerate(lines)]
    home.games.keep((replace(past, played_at_s=past.order), b"record") for past in games)
    with Home(tmp_path / "other") as other:
        other.games.keep((replace(past, played_at_s=9 - past.order), b"record") for past in games[::-1])
        assert (table(other), outcomes(other)) == (table(home), outcomes(home))
    assert outcomes(home)[0] == "Cy won, Bob 2nd (2 seats)"


def test_head_to_head_counts_who_was_ahead_and_a_level_finish_for_neither(home):
    for order in ("Ann Bob Cy", "Ann hard Bob", "Bob Ann", "Ann Cy"):
        keep(home, order)
    keep(home, "Bob Ann", ranks=((0, 1),))
    assert division(home).head_to_head == (
        HeadToHead("Ann", "Bob", 2, 1),
        HeadToHead("Ann", "Cy", 2, 0),
        HeadToHead("Bob", "Cy", 1, 0),
    )
    assert [row[:3] for row in table(home)] == [("Ann", 5, 4), ("Bob", 4, 2), ("Cy", 2, 0)]


def test_a_record_is_a_persons_and_stays_with_whoever_set_it_first(home, lanrace):
    def laps(where, *rounds):
        return tuple(Feat(seat, "Lap", where, value, "rounds") for seat, value in enumerate(rounds))

    keep(home, "hard Ann Bob", feats=laps("Quarry", 3, 7, 6))
    keep(home, "Ann Cy", feats=laps("Quarry", 6, 9))
    keep(home, "Ann Cy", feats=laps("Millpond", 8, 8))
    records = [(each.where, each.name, each.words) for each in division(home).records]
    assert records == [("Millpond", "Ann", "8 rounds"), ("Quarry", "Bob", "6 rounds")]
    assert "Quarry Lap 6 rounds Bob" in " ".join(lanrace("league").out.split())
    keep(home, "Ann Bob", "throttle", feats=(Feat(1, "Snatch", "Red deck", 6057, "ms"),))
    assert division(home, "throttle").records[0].words == "6.06 s"


def test_two_tracks_of_one_name_have_their_own_records_and_bests(home, lanrace):
    for line, course, rounds in (("Ann Bob", "aaaa11", 9), ("Ann Cy", "bbbb22", 3)):
        keep(
            home,
            line,
            setup=PastSetup((("track", "ring.toml"),)),
            own_rounds=rounds,
            feats=(Feat(0, "race", "Ring", rounds, "rounds", course),),
        )
    records = [(each.where, each.words) for each in division(home).records]
    assert records == [("Ring #aaaa", "9 rounds"), ("Ring #bbbb", "3 rounds")]
    bests = [(each["setup"], each["rounds"]) for each in lanrace("history --json").events("best")]
    assert bests[:2] == [("ring.toml #aaaa", 9), ("ring.toml #bbbb", 3)]


def test_of_a_game_and_its_branches_the_one_that_most_machines_signed_counts(home):
    first = keep(home, "Bob Ann")
    keep(home, "Ann Bob", root=first.root, order=first.order, signers=2)
    assert len(outcomes(home)) == 2
    assert table(home) == [("Ann", 1, 1, 1116), ("Bob", 1, 0, 905)]


def test_a_handicap_is_offered_once_a_gap_is_known_and_grows_with_it(home):
    offered = []
    for _ in range(12):
        keep(home, "Ann Bob")
        found = offers(home, "carts", "Ann Bob Cy")
        assert set(found) <= {"Bob"}
        offered.append(found["Bob"].value if found else None)
    assert list(dict.fromkeys(offered)) == [None, "some", "lots"] and offered[2]
    assert offers(home, "carts", "Bob Cy") == offers(home, "throttle", "Ann Bob") == {}


def test_a_newcomer_to_a_team_is_offered_help(home):
    for _ in range(3):
        keep(home, "Ann hard", "paradox", won=True)
    assert list(offers(home, "paradox", "Ann Bob")) == ["Bob"]


def test_a_ladder_keeps_a_persons_best_stars_and_opens_rung_by_rung(home):
    first, second, *_ = find("carts").challenges
    for stars in (2, 1):
        keep(home, "Ann easy", challenge=first.name, stars=stars)
    keep(home, "Ann easy", challenge=second.name, stars=0)
    keep(home, "Bob* easy", challenge=first.name, stars=3)
    rungs, others = (HomeClub(home).ladders(id_of(name))[0].rungs for name in ("Ann", "Bob"))
    assert [(rung.stars, rung.open) for rung in rungs[:3]] == [(2, True), (0, True), (0, False)]
    assert not any(rung.stars for rung in others)


def test_a_personal_best_is_the_players_own_rounds(home, lanrace):
    keep(home, "Ann easy", own_rounds=12)
    keep(home, "Bob easy", rounds=11)
    assert [(best["name"], best["rounds"]) for best in lanrace("history --json").events("best")] == [
        ("Ann", 12),
        ("Bob", 11),
    ]


def test_a_damaged_entry_keeps_only_its_game_out_of_the_league(home, lanrace, lanrace_home):
    keep(home, "Cy Ann")
    keep(home, "Ann Bob")
    with closing(sqlite3.connect(lanrace_home / "lanrace.db")) as sql, sql:
        sql.execute("UPDATE league SET entry = x'00' WHERE id = 1")
    ran = lanrace("league --json")
    assert [event["rating"] for event in ran.events()] == [
        1116,
        905,
    ] and "Game 1 in the history is damaged" in ran.err
    assert outcomes(home) == ["Ann won, Bob 2nd (2 seats)"]
    with pytest.raises(Refused, match="no game 3"):
        HomeClub(home).record(3)
