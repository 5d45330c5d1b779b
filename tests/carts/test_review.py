from functools import cache

import pytest
from msgspec.structs import replace

from fairtable.stream import Stream
from lanrace.games.carts.review import MOST_LESSONS
from lanrace.games.presenting import Around
from tests.carts.rig import cart, kit_for, seats_for
from tests.carts.test_story import LoggedRig
from tests.game_logs import bots_log

LEVELS = ("random", "medium", "easy")


@cache
def careless_race():
    kit = kit_for(seats_for("easy", "medium", "easy"))
    log = bots_log(kit, LEVELS)
    return kit, log, kit.review(log, 0)


def review_of(own, plan, rival="1", **changes):
    rig = LoggedRig(own, cart(2, "1 2 3 4 4"), **changes)
    rig.drive(plan, rival)
    return rig.kit.review(rig.frames, 0)


def test_a_skid_that_could_be_seen_coming():
    (lesson,) = review_of(cart(16, "4 4 1 2", gear=2, boiler=1), "4 4", bends={20: 3})
    assert (lesson.when, lesson.played) == (
        "Round 1, 4 spaces from the bend with limit 3",
        "gear 2 with 4 + 4",
    )
    assert lesson.why.startswith(
        "Speed 8 would cost 5 embers at the bend with limit 3, and you had 1 to pay with. "
        "That is a skid. The better plan is safe."
    )


def test_a_finish_that_was_in_reach():
    (lesson,) = review_of(cart(52, "4 4", gear=2, boiler=0), "1 1", bends={20: 3})
    assert (lesson.when, lesson.better) == ("Round 1, 8 spaces from the finish", "gear 2 with 4 + 4")
    assert lesson.why.startswith("Speed 8 would have taken you over the finish.")


def test_a_crawl_on_the_straight():
    (lesson,) = review_of(cart(10, "4 4 4 4", gear=3), "1")
    assert lesson.better == "gear 4 with 4 + 4 + 4 + 4"
    assert lesson.why.startswith("The better plan goes 15 spaces further")


def test_the_best_plan_needs_no_lesson():
    assert review_of(cart(10, "4 4 4 4", gear=3), "4 4 4 4") == ()


def test_the_flip_and_a_rivals_plan_make_no_difference():
    def gamble(deck, rival):
        return review_of(cart(18, "jolt 4", boiler=0, deck=deck), "jolt", rival, bends={20: 2})

    lucky = gamble("1 4 4 4 4 4 4 4", "1")
    assert "a skid" in lucky[0].why
    assert lucky == gamble("4 4 4 4 4 4 4 1", "4 4")


def stoke_review(own, plan, **changes):
    rig = LoggedRig(own, cart(2), **changes)
    skidded = rig.drive(plan, acts="stoke").skid
    return skidded, [each for each in rig.kit.review(rig.frames, 0) if "stoke" in each.played]


def test_a_reckless_stoke_is_a_mistake_however_it_fell():
    def gamble(deck):
        return stoke_review(cart(17, "3", boiler=1, deck=deck), "3", bends={20: 4})

    (skidded, [lesson]), lucky = gamble("4 4 4 4 1 4 4 4"), gamble("1 4 4 4 4 4 4 4")
    assert (skidded, lesson.played, lesson.better) == (True, "a stoke at speed 3", "ending your turn")
    assert lesson.why.startswith("A stoke there skids 88 times in 100.")
    assert lucky == (False, [lesson])


def test_a_fair_stoke_is_told_only_if_it_skidded_and_then_as_bad_luck():
    def gamble(deck):
        return stoke_review(cart(52, "4", boiler=1, deck=deck), "4", bends={56: 7})

    skidded, [lesson] = gamble("4 " + "3 " * 11)
    assert skidded and lesson.why.endswith("It was a fair risk, and it went badly.")
    assert gamble("3 " * 11 + "4") == (False, [])


def test_a_careless_race_gives_the_worst_few_in_the_order_of_play():
    rounds = [int(lesson.when.split()[1].strip(",")) for lesson in careless_race()[2]]
    assert len(rounds) == MOST_LESSONS and rounds == sorted(rounds)


class Blinkered:
    """A frame that fails if any hand but seat 0's is looked at."""

    def __init__(self, frame):
        self.state, self.events, self.stand_ins, self._frame = frame.state, frame.events, (), frame
        self.unchosen = ()

    def view(self, seat):
        assert seat == 0
        return self._frame.view(seat)


def test_no_other_hand_is_looked_at():
    kit, log, lessons = careless_race()
    assert kit.review([Blinkered(frame) for frame in log], 0) == lessons


def test_a_lesson_owes_nothing_to_later_frames_or_to_the_order_of_a_deck():
    kit, log, lessons = careless_race()
    lessons = tuple(lesson for lesson in lessons if lesson.played.startswith("gear"))
    number = int(lessons[0].when.split()[1].strip(","))
    at = next(
        at for at, frame in enumerate(log) if (frame.state.round, frame.state.phase) == (number, "plan")
    )
    state = log[at].state
    carts = [replace(each, deck=Stream(b"cut").shuffled(each.deck)) for each in state.carts]
    then = replace(log[at], state=replace(state, carts=carts))
    assert kit.review([then, replace(log[at + 1], hands={})], 0) == lessons[:1]


@pytest.mark.parametrize(
    "changes", [{"hands": {}}, {"hands": {0: {}}}, {"stand_ins": (0,)}, {"unchosen": (0,)}]
)
def test_nothing_is_said_of_a_missing_hand_or_of_what_a_bot_or_a_timer_chose(changes):
    kit, log, _ = careless_race()
    assert kit.review([replace(frame, **changes) for frame in log], 0) == ()


def drawn_lesson(kit, frames, lesson):
    around = Around(("Ann", "Ben", "Cy"), ())
    scenes = (kit.lesson_scene(frame.view(0), around, lesson.position) for frame in reversed(frames))
    return next(filter(None, scenes)).board


def test_a_lesson_is_drawn_from_where_the_cart_stood():
    rig = LoggedRig(cart(52, "4 4", gear=2, boiler=0), cart(2, "1 2 3 4 4"), bends={20: 3})
    rig.drive("1 1", "1")
    board = drawn_lesson(rig.kit, rig.frames, *rig.kit.review(rig.frames, 0))
    assert [(r.kind, r.label, r.from_pos, r.nearest, r.farthest) for r in board.routes] == [
        ("played", "Played: 2", 52, 54, 54),
        ("better", "Better: 8", 52, 60, 60),
    ]


def test_every_lesson_of_a_race_finds_its_round_and_the_hand_that_it_was_played_from():
    kit, log, lessons = careless_race()
    assert lessons
    for lesson in lessons:
        board = drawn_lesson(kit, log, lesson)
        assert lesson.when.startswith(f"Round {board.round}, ") and board.own.hand
        assert {route.from_pos for route in board.routes} == {board.carts[0].pos}
