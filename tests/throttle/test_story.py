import pytest
from msgspec.structs import replace

from lanrace.games.story import Award, Story
from lanrace.games.throttle import GAME
from tests.throttle.staging import Round


def comeback():
    """Ben takes two cards, nobody the third, and then Ada takes three. She sees the cards 2 s early."""
    game = Round(head_start="2")
    for seat, at_ms in ((1, 9000), (1, 12_000)):
        game.win(seat, at_ms)
        game.roll()
    game.grab(6000, {0: game.losers[0]})
    game.finish()
    for at_ms, margin_ms in ((8000, 900), (10_000, 40), (11_000, 300)):
        game.roll()
        game.grab(at_ms, {0: game.winner})
        game.grab(at_ms + margin_ms, {2: game.winner})
        game.finish()
    return game


def test_the_chart_counts_cards_after_each_round():
    game = comeback()
    chart = game.kit.story(game.log).chart
    assert (chart.title, chart.places) == ("Cards by round", False)
    assert [trace.values for trace in chart.traces] == [(0, 0, 0, 1, 2, 3), (1, 2, 2, 2, 2, 2), (0,) * 6]


def test_awards_and_records_count_winning_cars_from_each_seats_own_start():
    game = comeback()
    story = game.kit.story(game.log)
    assert story.awards == (
        Award("Quickest snatch", 1, "took the winning car in 4.00 s in round 1"),
        Award("Best comeback", 0, "was 2 cards behind after round 3, and won"),
        Award("Photo finish", 0, "won round 5 by 0.04 s"),
        Award("On a roll", 0, "won 3 rounds in a row"),
    )
    assert [(feat.seat, feat.value, feat.unit) for feat in story.feats] == [(0, 5000, "ms"), (1, 4000, "ms")]
    assert set(map(GAME.feat_words, story.feats)) == {("Snatch", "Yellow deck, 3 cards")}


def test_a_stand_in_earns_nothing_by_its_snatches():
    game = comeback()
    story = game.kit.story([replace(frame, stand_ins=(0,)) for frame in game.log])
    assert [(award.title, award.seat) for award in story.awards] == [
        ("Quickest snatch", 1),
        ("Eagle eye", 1),
    ]
    assert [feat.seat for feat in story.feats] == [1]


def test_a_branch_is_told_from_its_own_start_and_has_no_award_or_record():
    game = comeback()
    story = game.kit.story([frame for frame in game.log if frame.state.round >= 5])
    assert (story.chart.title, story.chart.traces[0].values) == ("Cards by round, from round 5", (2, 3))
    assert (story.awards, story.feats) == ((), ())
    assert game.kit.story([]) == game.kit.story(game.log[:2]) == Story()


def test_the_quickest_snatch_does_not_pass_from_a_stand_in_to_someone_slower():
    game = comeback()
    story = game.kit.story([replace(frame, stand_ins=(1,) * (frame.state.round == 1)) for frame in game.log])
    assert [award.title for award in story.awards] == ["Best comeback", "Photo finish", "On a roll"]


@pytest.mark.parametrize(
    ("times_ms", "record_ms"),
    [
        ([600], None),
        ([600, 600, 600], None),
        ([600, 9000, 8000], 8000),
        ([2000, 9000, 8000], 8000),
        ([2000, 600, 8000], 8000),
        ([2000, -2000, 2100, 8000], 8000),
        ([3000, 5500, 8000], 3000),
        ([3000, -7000, 3500], 3000),
        ([-600, 4000], 4000),
    ],
)
def test_a_guess_sets_no_record(times_ms, record_ms):
    """A time below zero is that of a wrong car."""
    game = Round()
    for time_ms in times_ms:
        if game.state.phase != "race":
            game.roll()
        car = game.winner if time_ms > 0 else game.losers[0]
        game.grab(game.rules.reveal_ms(0) + abs(time_ms), {0: car})
        game.finish()
    assert [feat.value for feat in game.kit.story(game.log).feats] == ([record_ms] if record_ms else [])
