"""Standings and awards, worked out from known results."""

import pytest

from fairtable.room.notes import CupSoFar, Entrant, LegResult
from fairtable.terms import Cup
from lanrace.games import find_cup
from lanrace.table.lobby.cup_progress import Progress
from lanrace.table.lobby.series import games_on_offer
from lanrace.table.present.cup_awards import awards_of


def progress(cup, results):
    """A result is the initials in finishing order, small where a bot played, or whether the team won."""

    def leg(result):
        if isinstance(result, bool):
            return LegResult(bytes(32), "", (Entrant(None, "A", 1 + result, result),), result)
        entrants = (
            Entrant(None, name, len(result) - n, n == 0)
            if name.isupper()
            else Entrant(None, name.upper(), None, False)
            for n, name in enumerate(result)
        )
        return LegResult(bytes(32), "", tuple(entrants), cup_legs=3)

    return Progress(find_cup(cup), CupSoFar(Cup(cup, bytes(32), 0), tuple(map(leg, results))))


def awards(cup, results):
    return [
        (each.title, each.name, each.why) for each in awards_of(progress(cup, results), lambda row: row.name)
    ]


def test_level_points_go_to_the_later_game_and_the_last_of_a_medley_counts_double():
    rows = progress("medley", ["ABC", "ACB", "BCA"]).rows()
    assert [(row.name, row.points) for row in rows] == [("B", 9), ("A", 8), ("C", 7)]
    assert [row.name for row in progress("grand-prix", ["AB", "AB", "BA", "BA"]).rows()] == ["B", "A"]


def test_each_award_says_what_happened():
    assert awards("grand-prix", ["ABCD", "ABCD", "CBDA", "DBCA"]) == [
        ("Most wins", "A", "won 2 of the 4 games"),
        ("Best comeback", "C", "rose from 3rd after game 1 to 2nd"),
        ("Steadiest", "B", "never came lower than 2nd"),
        ("Strong finish", "D", "took the most points in the last game"),
    ]


def test_a_latecomer_is_not_called_steady_and_a_clean_sweep_is_unbeaten():
    titles = {title: name for title, name, _ in awards("grand-prix", ["AB", "AB", "ACB", "ACB"])}
    assert titles["Unbeaten"] == "A" and "Steadiest" not in titles


def test_finishing_behind_a_seat_that_earned_nothing_is_still_finishing_behind():
    found = awards("grand-prix", ["ABC", "bAC", "ABC", "ABC"])
    assert ("Steadiest", "A", "never came lower than 2nd") in found


def test_a_team_s_awards_follow_its_lives():
    legs = find_cup("expedition").legs
    assert awards("expedition", [True] * legs) == [("Flawless", "The team", "lost no life")]
    assert [why for _, _, why in awards("expedition", [True, False, False, True, True, False])] == [
        f"reached leg 4 of {legs}",
        "won 2 legs in a row",
        "won leg 2 at try 3",
    ]


def test_legs_that_a_lobby_lists_after_the_end_do_not_count():
    assert [row.points for row in progress("medley", ["AB"] * 9).rows()] == [8, 4]


def test_sitting_a_game_out_makes_nobody_a_comeback():
    for results in (["ABc", "ABC"], ["ABC", "AC"], ["ABC", "AbC"], ["ABc", "CAB", "CAB"]):
        assert "Best comeback" not in [title for title, _, _ in awards("grand-prix", results)]


def points_of_people(cup, *legs):
    """A leg is the initials in finishing order, and those who waited for a seat."""

    def leg(order, waiting):
        entrants = (Entrant(name.encode(), name, len(order) - n, n == 0) for n, name in enumerate(order))
        return LegResult(bytes(32), "", tuple(entrants), None, 3, tuple(name.encode() for name in waiting))

    so_far = CupSoFar(Cup(cup, bytes(32), 0), tuple(leg(*each) for each in legs))
    return [(row.name, row.counted) for row in Progress(find_cup(cup), so_far).rows()]


def test_waiting_for_a_seat_neither_wins_nor_loses_a_cup():
    assert points_of_people("full-medley", ("ABCDE", ""), ("BCD", "AE"), ("BCD", "AE")) == [
        ("A", [5, 3, 6]),
        ("B", [4, 3, 6]),
        ("C", [3, 2, 4]),
        ("D", [2, 1, 2]),
        ("E", [1, 1, 2]),
    ]


def test_nothing_is_made_up_for_someone_who_came_late_or_chose_to_watch():
    rows = dict(points_of_people("grand-prix", ("ABC", ""), ("DBC", "")))
    assert (rows["A"], rows["D"]) == ([3, None], [None, 3])


@pytest.mark.parametrize(
    ("cup", "people", "bots", "wanted", "unwanted"),
    [
        ("medley", 6, 0, {"carts", "throttle", "paradox"}, set()),
        ("medley", 7, 0, {"carts"}, {"paradox"}),
        ("medley", 4, 3, {"carts"}, {"paradox", "doodle"}),
        ("medley", 20, 0, {"carts"}, {"paradox"}),
        ("medley", 1, 0, {"carts", "throttle", "paradox"}, {"doodle"}),
        ("full-medley", 12, 0, {"carts", "throttle", "paradox"}, set()),
        ("full-medley", 2, 2, {"carts", "throttle", "paradox"}, {"doodle"}),
    ],
)
def test_a_medley_offers_the_games_that_suit_the_table(cup, people, bots, wanted, unwanted):
    offered = {game.name for game in games_on_offer(find_cup(cup), people, bots)}
    assert wanted <= offered and not offered & unwanted
