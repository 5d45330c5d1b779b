import pytest
from msgspec.structs import replace

from fairtable.rules import Move
from lanrace.games.paradox.rules import LAY
from lanrace.games.story import Award, Story
from tests.game_logs import bots_log, frame_of
from tests.paradox.positions import NUMBER, Game, position

CLOCK, WIRES, BOOKING = "Slow Clock", "Crossed Wires", "Double Booking"
SAVED = "The card that saved the team"


def logged(hands, *lays, pile=4, flags=None):
    """A game in which only the first three paradoxes are left."""
    game, log = position(*hands), []
    del game.state.pile[pile:]
    game.clear(*range(3, 9))
    for card, title in lays:
        game.state.flags = flags or game.state.flags
        log.append(frame_of(game, (), len(hands)))
        events = game.play(Move((LAY, NUMBER[title]), (game.handle(card),)), settle=False)
        log.append(frame_of(game, events, len(hands)))
        game.state.pile, pile_left = [], game.state.pile
        game.settle()
        game.state.pile = pile_left
    return game.kit.story, log


def bobs_game(ann_keeps="y1", **more):
    """Ann begins two paradoxes, and Bob clears all three."""
    hands = (f"r2 r1 y3 {ann_keeps}", "b8 b4 y-9 y5")
    lays = ("r2", BOOKING), ("b8", BOOKING), ("r1", WIRES), ("b4", WIRES), ("y3", CLOCK), ("y-9", CLOCK)
    return logged(hands, *lays, **more)


def titles(story):
    return {award.title: award for award in story.awards}


def test_a_known_game_has_its_chart_and_its_awards():
    tell, log = bobs_game()
    story = tell(log)
    assert [(trace.seat, trace.label, trace.values) for trace in story.chart.traces] == [
        (0, "", (0, 0, 0, 0, 0, 0)),
        (1, "", (0, 1, 1, 2, 2, 3)),
        (None, "Still to clear", (3, 2, 2, 1, 1, 0)),
    ]
    assert story.awards == (
        Award(SAVED, 1, "cleared Slow Clock with yellow -9, the only card in any hand that could"),
        Award("Bullseye", 1, "hit exactly 10 on Double Booking, from 8 away"),
        Award("Paradox breaker", 1, "cleared 3 paradoxes"),
        Award("Best set-up", 0, "laid the card before a team-mate's clearing one, 3 times"),
    )


def test_a_card_did_not_save_the_team_if_another_in_hand_would_have_done():
    tell, log = bobs_game(ann_keeps="b-7")
    assert titles(tell(log))[SAVED].why.startswith("cleared Double Booking with blue +8")


def test_the_last_card_of_a_close_call_saved_the_team():
    tell, log = bobs_game(ann_keeps="b-7", pile=0)
    assert (
        titles(tell(log))[SAVED].why == "cleared Slow Clock with yellow -9, to win with only 2 cards to spare"
    )


def test_a_team_with_many_cards_to_spare_needed_no_saving():
    tell, log = bobs_game(pile=20)
    assert tell(log).awards[0].title == "Just the card"


def test_no_card_saved_a_team_that_lost():
    tell, log = logged(("r2", "b8"), ("r2", BOOKING), ("b8", BOOKING), pile=0)
    assert log[-1].state.phase == "over"
    assert list(titles(tell(log))) == ["Bullseye"]


@pytest.mark.parametrize("hands", [{}, {0: {}, 1: {}}])
def test_with_hands_missing_nothing_is_claimed_of_them(hands):
    tell, log = bobs_game(flags=[(), (NUMBER[CLOCK], NUMBER[WIRES])])
    awards = titles(tell([replace(frame, hands=hands) for frame in log]))
    assert SAVED not in awards
    assert awards["True to the flag"] == Award(
        "True to the flag", 1, "cleared 2 paradoxes after flagging them"
    )


def test_a_stand_in_earns_its_seat_nothing():
    tell, log = bobs_game()
    assert {award.seat for award in tell([replace(frame, stand_ins=(1,)) for frame in log]).awards} == {0}


def test_a_count_is_never_short_of_the_cards_that_a_stand_in_laid():
    tell, log = bobs_game()
    story = tell([replace(frame, stand_ins=(1,) * (n < 4)) for n, frame in enumerate(log)])
    assert list(titles(story)) == [SAVED, "Best set-up"]


def test_a_log_from_the_middle_says_so_and_counts_nothing():
    tell, log = bobs_game()
    story = tell(log[3:])
    assert story.chart.title == "Paradoxes cleared, from card 2 on"
    assert list(titles(story)) == [SAVED, "Bullseye"]
    assert tell([]) == tell(log[:1]) == Story()


@pytest.mark.parametrize("twist", ["none", "volcano", "sunny"])
def test_any_tail_of_a_real_game_has_a_chart_that_ends_as_the_game_did(twist):
    kit = Game(3, twist=twist).kit
    log = bots_log(kit, ["easy", "random", "hard"])
    end = log[-1].state
    for start in range(0, len(log), 9):
        chart = kit.story(log[start:]).chart
        assert [trace.values[-1] for trace in chart.traces] == [*end.clears, end.to_clear]
