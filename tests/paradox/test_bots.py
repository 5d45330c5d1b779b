import pytest

from benchmarks.paradox_balance import Bench
from fairtable.encoding import digest
from fairtable.rules import Move
from fairtable.stream import Stream
from lanrace.games import find
from lanrace.games.contract import LEVELS, Settings
from lanrace.games.paradox import GAME
from lanrace.games.paradox.rules import BURN, LAY, TURN_UP
from lanrace.games.paradox.setup import TWIST
from lanrace.games.paradox.state import ROADS
from lanrace.sim import BotGame, line_up
from tests.paradox.positions import NUMBER, Game, position

PLAYED = {
    "none": "70b3a877",
    "sunny": "d2c70946",
    "frost": "b330f825",
    "volcano": "a28e81e8",
    "fog": "c48fbab4",
    "rainbow": "88fbb963",
    "narrow": "e3946f0a",
    "hop": "a4000442",
    "twins": "e63ff860",
}
"""By twist, the start of a hash of three games between bots."""


def choice(game, level, seat=0):
    return game.kit.bot(game.view(seat), level, Stream(b""))


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_completes_an_exact_sum(level):
    game = position("r2 r6 b8 y-2 y3", "b4", paradoxes=("Double Booking",))
    game.state.seat = 1
    game.lay("b4", "Double Booking")
    assert choice(game, level) == Move((LAY, NUMBER["Double Booking"]), (game.handle("r6"),))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_with_nowhere_to_lay_turns_up_or_else_burns(level):
    game = position("r1 r3", paradoxes=("Double Booking",))
    assert choice(game, level) == Move((TURN_UP,))
    game.clear(*range(3, 9))
    assert choice(game, level).action == (BURN,)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_flags_only_what_it_can_clear(level):
    game = position("r1", "r-9 b8 b6", paradoxes=("Slow Clock", "The Lost Century", "Double Booking"))
    game.state.phase = "flags"
    assert choice(game, level, seat=1) == Move((NUMBER["Slow Clock"],))


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_clears_the_only_paradox_though_it_is_flagged(level):
    game = position("r-3 b-1", "y-9", paradoxes=("Slow Clock",))
    game.state.flags[1] = (NUMBER["Slow Clock"],)
    assert choice(game, level).cards == (game.handle("r-3"),)


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("flagged", [0, 1])
def test_a_bot_leaves_a_flagged_paradox_to_the_flagger(level, flagged):
    twins = ("Second Breakfast", "Unsent Letter")
    game = position("r5 r-5", "y1", paradoxes=twins)
    game.state.flags[1] = (NUMBER[twins[flagged]],)
    assert choice(game, level).action == (LAY, NUMBER[twins[1 - flagged]])


def test_the_safe_move_is_the_easy_bots():
    for seed in range(5):
        game = Game(seed=seed)
        seat = game.state.seat
        assert game.kit.safe_move(game.view(seat), Stream(b"")) == choice(game, "easy", seat)


def test_reading_flags_wins_more_games():
    bench = Bench(games=60, seed=0)
    read, blind = (
        sum(end.car == ROADS for _, end in bench.play(["medium"] * 4, {"twist": twist}))
        for twist in ("none", "fog")
    )
    assert read >= blind + 6
    assert bench.flags_up < bench.flags_possible / 3


def test_hard_bots_mostly_win_and_random_play_does_not():
    def wins(level):
        games = [Game(seats=4, seed=seed) for seed in range(15)]
        for game in games:
            while game.bots_step(level) is not None:
                pass
        return sum(game.rules.outcome(game.state).won for game in games)

    assert wins("hard") >= 9
    assert wins("random") <= 1


@pytest.mark.parametrize("twist", [choice.value for choice in TWIST.choices])
def test_the_bots_choose_as_they_did_under_these_rules(twist):
    """Records are checked against these bots. To change them, keep the old rules and raise the version."""
    seats = line_up(GAME, ["easy", "medium", "hard"])
    data = GAME.prepare(Settings({"twist": twist}), seats)
    first, latest = (
        [[list(events) for events in BotGame(rules.load(data, seats), seats, 0, n)] for n in range(3)]
        for rules in (find("paradox", 1), GAME)
    )
    assert digest("games", 1, first).hex()[:8] == PLAYED[twist]
    assert all(whole[: len(cut)] == cut for whole, cut in zip(first, latest, strict=True))
