"""What screens are given, and that the chalk mark tells the truth."""

from collections import Counter
from itertools import permutations

import pytest
from msgspec.structs import replace

from fairtable.rules import Move
from fairtable.stream import Stream
from lanrace.games.carts import events as e
from lanrace.games.carts.box import SKIES
from lanrace.games.carts.forecast import flip_odds, pace_counts
from lanrace.games.carts.hand import clearable, move_with
from lanrace.games.carts.state import DONE
from lanrace.games.carts.track_file import BUILT_IN
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around, move_words
from tests.carts.rig import NAMES, Rig, cart, kit_for, seats_for, veteran

BEHIND = cart(-3)
ASKED = Around(NAMES, asked=True)


class Player:
    """Presses things on seat 0's screen."""

    def __init__(self, presenter, view, around=ASKED):
        self.presenter, self.view, self.around = presenter, view, around
        self.draft, self.move = (), None

    @property
    def scene(self):
        return self.presenter.scene(self.view, self.around, self.draft)

    def press(self, *actions):
        """Returns the last refusal."""
        for action in actions:
            pressed = self.presenter.press(self.view, self.around, self.draft, action, 0)
            self.draft, self.move = pressed.draft, pressed.move
            if pressed.standing is not None:
                self.around = replace(self.around, standing=pressed.standing)
        return pressed.refusal

    def lift(self, *names):
        for name in names:
            hand = self.scene.board.own.hand
            refusal = self.press(next(card.action for card in hand if card.name == name and not card.lifted))
        return refusal

    def costs(self):
        moves = (each for each in self.scene.actions if each.id != "simple")
        return {each.id: each.cost for each in moves if each.place == "bar" and each.enabled}


def player(rig, **around):
    return Player(rig.presenter, rig.view(), replace(ASKED, **around))


@pytest.mark.parametrize("seed", range(9))
def test_the_chalk_mark_agrees_with_the_engine_whenever_the_cart_is_not_blocked(seed):
    switch = "on" if seed % 2 else "off"
    kit = kit_for(seats_for("random", "random"), track=BUILT_IN[seed % 3], workshop=switch, sky=switch)
    stream = Stream(b"chalk %d" % seed)
    playout = Playout(kit.rules, stream)
    marks, checked = {}, 0

    def decide(view):
        if view.state.phase == "act":
            return move_with(view, DONE, clearable(view))
        move = kit.bot(view, "random", stream)
        if view.state.phase == "plan":
            marks[view.seat] = kit.presenter.scene(view, Around(NAMES, sent=move), ()).board
        return move

    for events in iter(lambda: playout.step(decide), None):
        for turn in (event for event in events if isinstance(event, e.Turn) and not event.choked):
            board, (leg,) = marks[turn.seat], turn.moves
            if leg.to == board.carts[turn.seat].pos + leg.spaces:
                check_chalk(board, turn)
                checked += 1
    assert checked > 10


def check_chalk(board, turn):
    mark, own = board.chalk, board.own
    assert mark.complete
    assert mark.slowest <= turn.speed <= mark.fastest
    assert turn.moves[0].to - turn.speed == mark.nearest - mark.slowest == mark.farthest - mark.fastest
    assert mark.skid_percent != (0 if turn.skid else 100)
    assert turn.cooled == own.cooling
    if not turn.skid:
        assert sum(toll.least for toll in mark.tolls) <= turn.paid <= sum(toll.most for toll in mark.tolls)
    if not turn.flips:
        assert (mark.slowest, mark.skid_percent) == (mark.fastest, 100 * turn.skid)
        assert turn.boiler == own.boiler + own.cooling - own.spending


def test_the_chance_of_a_skid_is_the_share_of_deck_orders_that_skid():
    def rigged(deck):
        return Rig(cart(16, "jolt jolt", gear=2, boiler=1, deck=" ".join(deck)), BEHIND, bends={20: 4})

    orders = list(permutations(["1", "2", "4", "4", "dash"]))
    skids = sum(rigged(order).drive("jolt jolt").skid for order in orders)
    screen = player(rigged(orders[0]))
    screen.lift("Jolt", "Jolt")
    mark = screen.scene.board.chalk
    assert (mark.skid_percent, mark.label) == (100 * skids / len(orders), "3-8 skid 50%")
    assert screen.scene.preview[-1] == "50% chance of a skid: you have 1 ember for bends."


def test_flips_beyond_the_deck_come_from_the_discard_pile():
    odds = flip_odds(pace_counts([4]), pace_counts([1, 1, 3]), 3)
    assert Counter(dict(odds)) == Counter({4 + 1 + 1: 1, 4 + 1 + 3: 2})


def test_a_plan_is_made_with_the_dial_and_the_cards():
    rig = Rig(cart(10, "4 3 jolt"), BEHIND, bends={20: 6})
    screen = player(rig)
    assert screen.press("gear-up", "gear-up") == ""
    assert screen.lift("4", "3") == ""
    assert screen.press("go") == "Gear 3 takes 3 cards: pick 1 more."
    screen.lift("Jolt")
    scene = screen.scene
    assert scene.preview == ("Speed 8-11. Pay 1 ember to set off. Limit 6 costs 0-5 embers.",)
    assert [(space.pos, space.chalk) for space in scene.board.road if space.chalk][-5:] == [
        (17, "path"),
        *((pos, "maybe") for pos in range(18, 22)),
    ]
    assert [(notch.cost, notch.reachable) for notch in scene.board.own.dial] == [
        (0, True),
        (0, True),
        (1, True),
        (0, False),
    ]
    assert (scene.board.next_bend.distance, screen.costs()) == (10, {"go": "1-6 embers"})
    screen.press("go")
    assert rig.names(rig.playout.turn_over(0, screen.move).faces) == ["3", "4", "jolt"]


def test_shifting_down_puts_back_the_cards_lifted_last():
    screen = player(Rig(cart(10, "4 3", gear=2), BEHIND))
    screen.lift("4", "3")
    screen.press("gear-down")
    assert [card.name for card in screen.scene.board.own.hand if card.lifted] == ["4"]


def test_a_refusal_says_why_and_keeps_the_half_made_plan():
    screen = player(Rig(cart(10, "4 ember", boiler=0), BEHIND))
    screen.lift("4")
    assert "ember has no speed" in screen.lift("Ember")
    assert "Shift up, or put one back" in screen.lift("1")
    assert "boiler is empty" in screen.press("gear:3")
    assert "by two at most" in screen.press("gear:4")
    assert screen.press("card:99") == screen.press("stoke") == "That does nothing now."
    assert screen.scene.board.chalk.label == "4"


def test_the_dial_starts_on_a_gear_that_the_hand_can_fill():
    screen = player(Rig(cart(10, "ember " * 4, gear=4), BEHIND))
    assert screen.scene.prompt == "Pick 3 cards to drive with."
    assert "cannot play that many" in screen.press("gear-up")


def test_a_sent_plan_stays_on_show_and_is_final():
    rig = Rig(cart(10, "4"), BEHIND)
    screen = player(rig, asked=False, sent=rig.plan_move(rig.view(), "4"), waiting=(1,))
    assert (screen.scene.prompt, screen.scene.board.chalk.nearest) == ("Waiting for Bo to plan.", 14)
    assert ([each.id for each in screen.scene.actions], screen.press("card:0")) == (
        ["free-only", "simple"],
        "Your choice is sent, and final.",
    )


def test_each_choice_of_a_turn_shows_what_it_adds_to_the_cost():
    rig = Rig(cart(17, "4", boiler=5), cart(22, "coast"), bends={20: 3, 23: 2})
    rig.plan("4", "coast")
    rig.until(0)
    screen = player(rig)
    assert screen.scene.preview == ("You owe 1 ember for bends already.",)
    assert screen.costs() == {
        "stoke": "2-4 embers, skid 75%",
        "extra": "1 ember",
        "wake": "2 embers",
        "done": "",
    }


def test_cooling_is_done_for_the_player_who_can_cool_fewer_with_one_press():
    rig = Rig(cart(10, "ember ember", boiler=0), BEHIND)
    rig.plan("1")
    screen = player(rig)
    cooling = []
    for _ in range(4):
        cooling.append((screen.scene.board.own.cooling, "stoke" in screen.costs()))
        screen.press("cool")
    assert cooling == [(2, True), (1, True), (0, False), (2, True)]
    screen.press("done")
    rig.step(lambda view: screen.move)
    assert rig.turn(0).cooled == 1


def test_discarding_refuses_what_cannot_go():
    rig = Rig(cart(10, "coast jolt"), BEHIND)
    rig.drive("1")
    screen = player(rig)
    assert "jolt cannot be discarded" in screen.lift("Jolt")
    screen.lift("Coast")
    assert screen.scene.actions[0].label == "Discard 1 and draw"
    screen.press("go")
    assert rig.names(rig.playout.turn_over(0, screen.move).faces) == ["coast"]


def test_a_step_with_nothing_to_choose_is_skipped():
    def automatic(rig):
        return rig.presenter.automatic(rig.view(), ASKED)

    choked = Rig(cart(10, "ember " * 7), BEHIND)
    assert automatic(choked) == choked.plan_move(choked.view(), "choked")
    rig = Rig(cart(10, "1" + " jolt" * 6, boiler=0, deck="ember 1"), BEHIND)
    assert automatic(rig) is None
    rig.plan("1")
    assert (rig.race.mover, automatic(rig)) == (0, Move((DONE,)))
    rig.until(None)
    assert automatic(rig) == Move((DONE,))
    stoker = Rig(cart(10), BEHIND)
    stoker.plan()
    assert automatic(stoker) is None


def test_a_cart_over_the_line_cools_for_its_last_bend_unasked():
    rig = Rig(cart(55, "dash ember", boiler=0), BEHIND, bends={56: 4})
    rig.plan("dash")
    rig.step(lambda view: rig.presenter.automatic(view, ASKED))
    assert (player(rig).scene.finished, rig.log[-1]) == (True, "Ann won the race!")


def test_the_draft_shows_what_a_card_does_before_it_is_taken():
    kit = kit_for(seats_for("easy", "veteran-easy"), workshop="on")
    playout = Playout(kit.rules, Stream(b""))
    while playout.state.phase != "pick":
        playout.step(None)
    screen = Player(kit.presenter, playout.view(0))
    assert screen.press("go") == "Choose a card of the market first."
    screen.press("pick:2")
    card = screen.scene.board.market[2]
    assert (card.lifted, card.key, screen.scene.preview) == (True, "3", (f"{card.name}: {card.words}",))
    screen.press("go")
    assert screen.move == Move((2,))


def test_the_board_shows_what_is_left_to_draw_and_a_watcher_no_cards():
    rig = Rig(cart(70, deck="4 jolt 4"), veteran(12), bends={20: 3}, tokens={20: "wide"}, laps=2)
    board = player(rig).scene.board
    assert [(pile.card.name, pile.count) for pile in board.own.deck] == [("4", 2), ("Jolt", 1)]
    assert [(racer.place, racer.lap) for racer in board.carts] == [(1, 2), (2, 1)]
    assert [(space.pos, space.inside) for space in board.road if space.inside is not None] == [
        (70, 0),
        (72, 1),
    ]
    assert [(space.pos, space.bend.limit) for space in board.road if space.bend] == [(80, 4)]
    assert rig.presenter.scene(rig.view(None), Around(NAMES), ()).board.own is None


def test_each_movement_is_a_frame_of_its_own_and_a_skid_comes_after_the_move():
    rig = Rig(cart(18, "4 4 4", gear=3, boiler=0), veteran(30), bends={20: 2})
    rig.step(lambda view: rig.plan_move(view, "4 4 4"))
    motions = []
    while rig.race.phase != "discard":
        rig.step(lambda view: Move((DONE,)))
        motion = player(rig).scene.board.motion
        if motion and motion not in motions:
            motions.append(motion)
    assert [(m.number, m.by, m.from_pos, m.to_pos) for m in motions] == [
        (1, "veteran", 30, 40),
        (2, "cards", 18, 30),
        (3, "skid", 30, 19),
    ]


def test_the_coach_speaks_only_in_a_guided_race_and_of_what_matters_most():
    rig = Rig(cart(19, "4", boiler=0), BEHIND, bends={20: 2})
    assert player(rig).scene.coach == ""
    screen = player(rig, guided=True)
    assert "to play two cards" in screen.scene.coach
    screen.lift("4")
    assert "skid" in screen.scene.coach


def test_help_covers_the_options_in_play():
    def headings(**values):
        return {topic.heading for topic in kit_for(seats_for("easy", "easy"), **values).presenter.help()}

    assert headings(workshop="on", sky="on") - headings() == {"The Workshop", "Sky and road"}


def test_the_coach_speaks_of_keys_only_to_a_keyboard():
    rig = Rig(cart(0), BEHIND)
    scene = Player(rig.presenter, rig.view(), Around(NAMES, asked=True, guided=True)).scene
    assert "Press G" in scene.coach and "Tap" not in scene.coach
    assert "Tap gear 2" in scene.coach_touch and "Press G" not in scene.coach_touch


def test_the_coach_warns_of_a_gear_in_which_every_plan_skids_before_a_card_is_lifted():
    rig = Rig(cart(8, "1 2 3 4 4 4 4", gear=3, boiler=0), BEHIND, bends={10: 3})
    screen = Player(rig.presenter, rig.view(), Around(NAMES, asked=True, guided=True))
    assert "In gear 3 you will skid" in screen.scene.coach
    screen.press("gear:2")
    assert "skid" not in screen.scene.coach
    screen.lift("4", "4")
    assert "You will skid" in screen.scene.coach and screen.scene.actions[0].risky


def test_the_coach_warns_of_a_stoke_that_is_sure_to_skid():
    rig = Rig(cart(8, "3", boiler=1), BEHIND, bends={10: 3})
    rig.plan("3")
    scene = Player(rig.presenter, rig.view(), Around(NAMES, asked=True, guided=True)).scene
    assert scene.coach.startswith("Stoke would make you skid")
    assert [action.id for action in scene.actions if action.risky] == ["stoke"]


def blocked_with_pluck(**more):
    rig = Rig(cart(0, "4", **more), cart(3), cart(3, spot=1))
    rig.plan("4")
    rig.until(0)
    return rig


def test_an_extra_space_that_gains_nothing_is_marked_and_refused():
    screen = player(blocked_with_pluck())
    [extra] = [action for action in screen.scene.actions if action.id == "extra"]
    assert (extra.enabled, extra.cost) == (False, "no gain")
    assert "gain nothing" in screen.press("extra")


def test_a_mishap_is_a_notice_only_to_its_own_seat():
    rig = blocked_with_pluck()
    mine, theirs = (rig.presenter.tell(rig.view(seat), ASKED, rig.of(e.Drive)) for seat in (0, 1))
    assert (mine.notices, theirs.notices) == (("You stopped 1 short: both spots were taken there.",), ())
    rig = Rig(cart(8, "4", boiler=0), BEHIND, bends={10: 2})
    rig.drive("4")
    assert rig.presenter.tell(rig.view(), ASKED, rig.of(e.Toll)).notices[0].startswith("You skidded")


def test_a_move_played_for_someone_is_put_in_words():
    rig = Rig(cart(0, "3 4"), BEHIND)
    move = rig.plan_move(rig.view(), "3 4")
    assert move_words(rig.presenter, rig.view(), move) == "You played 3 + 4 in gear 2."


def test_a_cups_draft_shows_kept_upgrades_and_everyone_sees_a_handicap():
    leg = {"race": "2", "weather": SKIES[0].name, "kept": "Anchor,Sail", "workshop": "on", "sky": "on"}
    kit = kit_for(seats_for("easy", "easy"), handicap="none,little", laps="1", **leg)
    playout = Playout(kit.rules, Stream(b""))
    told = kit.presenter.tell(playout.view(None), Around(NAMES), playout.step(None)).lines
    playout.step(None)
    scene = Player(kit.presenter, playout.view(playout.state.queue[0])).scene
    assert (scene.prompt, scene.board.picks) == ("Take an upgrade to keep for the whole cup.", 2)
    ann, bo = scene.board.carts
    assert [(each.kept, each.upgrades[0].name) for each in (ann, bo)] == [(1, "Anchor"), (1, "Sail")]
    assert (ann.handicap, told[-1]) == ("", f"Bo got a handicap: {bo.handicap}.")
    assert bo.handicap.endswith("1 place up the grid")


@pytest.mark.parametrize(
    ("boiler", "bends", "price", "said"),
    [
        (3, None, "1 ember", "Stoke takes you 1-4 further for 1 ember."),
        (6, {12: 2}, "1-4 embers", "Stoke takes you 1-4 further for 1-4 embers."),
        (1, {12: 2}, "1 ember, skid 75%", "Stoke would make you skid 75 times in 100"),
    ],
)
def test_the_coach_gives_a_stoke_the_price_and_risk_that_its_button_does(boiler, bends, price, said):
    rig = Rig(cart(10, boiler=boiler), BEHIND, bends=bends)
    rig.plan("1")
    screen = player(rig, guided=True)
    assert (screen.costs()["stoke"], screen.scene.coach[: len(said)]) == (price, said)


def test_a_timer_sends_only_a_whole_choice_that_the_player_made():
    rig = Rig(cart(10, "4 3", gear=2), BEHIND)

    def drafted(screen):
        return rig.presenter.drafted_move(screen.view, screen.around, screen.draft)

    screen = player(rig)
    assert drafted(screen) is None
    screen.lift("4")
    assert drafted(screen) is None
    screen.lift("3")
    assert drafted(screen) == rig.plan_move(rig.view(), "3 4")
    rig.drive("1")
    screen = player(rig)
    assert drafted(screen) is None
    screen.lift("4")
    assert drafted(screen) == move_with(rig.view(), DONE, [4])
