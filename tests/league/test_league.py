"""Ratings, head-to-head, records, regulars, handicaps and stars, worked out from known games."""

import os
import sqlite3
from contextlib import closing

import pytest

from lanrace.games import find
from lanrace.games.story import Feat
from lanrace.store import Entrant, Home, LeagueEntry, PastGame, PastSeat
from lanrace.store.bests import personal_bests
from lanrace.table.api.club import HeadToHead, Regular
from lanrace.table.api.ports import Refused
from lanrace.table.records import ratings
from lanrace.table.records.club import HomeClub

BOTS = ("easy", "medium", "hard")


def keep(home, order, game="carts", *, won=None, covered=(), colours=None, words="", root=None, **entry):
    """`order` has names, or the levels of bots, best first. Returns the game's id."""
    names, game_id = order.split(), os.urandom(32)
    seats = tuple(
        PastSeat(name, "bot") if name in BOTS else PastSeat(name, "human", True, words) for name in names
    )
    entrants = tuple(
        Entrant(level=name)
        if name in BOTS
        else Entrant(name not in covered, colour=(colours or {}).get(name))
        for name in names
    )
    places = tuple(range(len(names))) if won is None else ()
    league = LeagueEntry((root or game_id).hex(), entrants, **{"feats": (), **entry})
    past = PastGame(game, game_id.hex(), seats, places, won, "", {"rounds": 20}, entry=league)
    home.keep_record(game_id, b"record", past)
    return game_id


def division(home, game="carts"):
    return next(each for each in HomeClub(home).league() if each.game == game)


def table(home, game="carts"):
    return [(each.name, each.games, each.wins, each.rating) for each in division(home, game).ratings]


def test_one_game_between_newcomers_is_rated_as_worked_by_hand(home, lanrace):
    """Weng and Lin's update moves mu from 25 by 2.635, and sigma from 8.333 to 8.066."""
    keep(home, "Ann Bob")
    assert lanrace("league --json").events() == [
        {"event": "rating", "name": "Ann", "game": "carts", "games": 1, "wins": 1, "rating": 1116},
        {"event": "rating", "name": "Bob", "game": "carts", "games": 1, "wins": 0, "rating": 905},
    ]


def test_only_new_games_are_rated_and_a_damaged_cache_changes_nothing(home, monkeypatch):
    rated, rate = [], ratings._rate
    monkeypatch.setattr(ratings, "_rate", lambda contest: rated.append(contest) or rate(contest))
    for order in ("Ann Bob", "Bob Ann hard", "Ann Cy"):
        keep(home, order)
        whole = table(home)
    assert len(rated) == 3
    [cached] = home.folder.glob("cache/*")
    data = cached.read_bytes()
    for damaged in (b"", data[:-9], data[:40] + bytes([data[40] ^ 1]) + data[41:]):
        cached.write_bytes(damaged)
        assert table(home) == whole
    assert len(rated) == 12


def test_an_empty_league_says_so(lanrace):
    assert "No results yet" in lanrace("league").out
    assert lanrace("league --json").out == ""


def test_each_game_has_its_own_ratings_and_a_team_wins_together(home):
    keep(home, "Ann Bob")
    keep(home, "Bob Ann", "throttle")
    keep(home, "Ann Bob", "paradox", won=True)
    keep(home, "Cy easy", "paradox", won=False)
    assert table(home, "throttle") == [("Bob", 1, 1, 1116), ("Ann", 1, 0, 905)]
    ann, bob, cy = table(home, "paradox")
    assert ann[1:] == bob[1:] and cy[:3] == ("Cy", 1, 0) and cy[3] < 1000 < ann[3]
    assert division(home, "paradox").head_to_head == ()


def test_bots_are_not_listed_and_a_harder_one_is_worth_more(home):
    for order in ("Ann easy", "Bob hard", "Cy medium"):
        keep(home, order)
    assert [name for name, *_ in table(home)] == ["Bob", "Cy", "Ann"]


def test_a_seat_that_a_bot_played_is_nobodys(home):
    keep(home, "Cy Ann Bob", covered=["Cy"], feats=(Feat(0, "Lap", "Millpond", 4, "rounds"),))
    assert table(home) == [("Ann", 1, 0, 1116), ("Bob", 1, 0, 905)]
    assert division(home).records == () and Regular("Cy") not in HomeClub(home).regulars()


def test_head_to_head_counts_who_was_ahead_and_a_level_finish_for_neither(home):
    for order in ("Ann Bob Cy", "Ann hard Bob", "Bob Ann", "Ann Cy"):
        keep(home, order)
    keep(home, "Bob Ann", level=((0, 1),))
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


def test_a_game_counts_once_across_branches_and_copies(home):
    root = keep(home, "Ann Bob")
    keep(home, "Bob Ann", root=root)
    with Home() as second:
        second.keep_record(root, b"record", home.history()[-1])
    assert len(home.history()) == 3
    assert table(home) == [("Ann", 1, 1, 1116), ("Bob", 1, 0, 905)]


def test_a_regular_keeps_their_record_and_colour_in_any_case(home):
    club = HomeClub(home)
    keep(home, "ann Bob", colours={"ann": 4, "Bob": 1})
    assert club.colour_of("ANN") == 4
    keep(home, "Bob", colours={"Bob": 2})
    keep(home, "Ann Cy")
    assert club.regulars() == (Regular("Ann", 4), Regular("Cy"), Regular("Bob", 2))
    assert table(home)[0][:3] == ("Ann", 2, 2) and club.colour_of("Dee") is None


def test_a_handicap_is_offered_once_a_gap_is_known_and_grows_with_it(home):
    club, carts, offered = HomeClub(home), find("carts"), []
    for _ in range(12):
        keep(home, "Ann Bob")
        offers = club.offers(carts, ["Ann", "Bob", "Cy"])
        assert set(offers) <= {"Bob"}
        offered.append(offers["Bob"].value if offers else None)
    assert list(dict.fromkeys(offered)) == [None, "some", "lots"] and offered[2]
    assert club.offers(carts, ["Bob", "Cy"]) == club.offers(find("throttle"), ["Ann", "Bob"]) == {}


def test_a_newcomer_to_a_team_is_offered_help(home):
    for _ in range(3):
        keep(home, "Ann hard", "paradox", won=True)
    assert list(HomeClub(home).offers(find("paradox"), ["Ann", "Bob"])) == ["Bob"]


def test_a_ladder_keeps_the_best_stars_and_opens_rung_by_rung(home):
    first, second, *_ = find("carts").challenges
    for stars in (2, 1):
        keep(home, "Ann easy", challenge=first.name, stars=stars)
    keep(home, "Ann easy", challenge=second.name, stars=0)
    with Home() as other:
        rungs, others = (HomeClub(each).ladders()[0].rungs for each in (home, other))
    assert [(rung.stars, rung.open) for rung in rungs[:3]] == [(2, True), (0, True), (0, False)]
    assert not any(rung.stars for rung in others)


def test_a_personal_best_is_the_players_own_rounds(home):
    keep(home, "Ann easy", feats=(Feat(0, "Race", "Quarry", 12, "rounds"),))
    keep(home, "Bob easy", words="11 rounds, no skids")
    assert [(best.name, best.rounds) for best in personal_bests(home.history())] == [("Ann", 12), ("Bob", 11)]


def test_a_damaged_entry_keeps_only_its_game_out_of_the_league(home, lanrace, lanrace_home):
    keep(home, "Cy Ann")
    keep(home, "Ann Bob")
    with closing(sqlite3.connect(lanrace_home / "lanrace.db")) as sql, sql:
        sql.execute("UPDATE league SET entry = x'00' WHERE id = 1")
    ran = lanrace("league --json")
    assert [event["rating"] for event in ran.events()] == [1116, 905] and "Game 1 is left out" in ran.err
    assert [card.outcome for card in HomeClub(home).history()] == [
        "Ann won, Bob 2nd (2 seats)",
        "Cy won, Ann 2nd (2 seats)",
    ]
    with pytest.raises(Refused, match="no game 3"):
        HomeClub(home).record(3)
