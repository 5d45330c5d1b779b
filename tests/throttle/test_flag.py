"""A round goes on only while its result can change."""

from msgspec.structs import astuple

from fairtable.encoding import pack
from fairtable.rules import Move, Snatch
from fairtable.stream import Stream
from lanrace.games.throttle import GAME
from lanrace.games.throttle import model as m
from lanrace.games.throttle.mazes import CARS
from tests.throttle.staging import Round, seats


def automatic(game, seat):
    return game.presenter.automatic(game.view(seat), game.around())


def test_the_flag_falls_a_moment_after_the_winning_car_is_taken():
    game = Round()
    game.grab(5000, {1: game.winner})
    flag = Move((m.PASS,), at_ms=6500)
    assert [automatic(game, seat) for seat in (0, 1, 2, None)] == [None, flag, None, None]
    assert game.kit.bot(game.view(1), "easy", Stream(b"")) == flag
    assert game.grab(6499, {0: game.winner}) == [m.Beaten(0, game.winner, 1, 1499)]
    assert game.grab(6500, {1: "pass", 2: game.losers[0]}) == [m.Flag()]
    assert game.presenter.tell(game.view(0), game.around(), [m.Flag()]).hold_ms == 2400
    assert (game.finish().seat, game.state.drivers[2].car) == (1, None)


def test_a_wrong_car_ends_nothing():
    game = Round()
    game.grab(5000, {1: game.losers[0]})
    assert automatic(game, 1) is None
    assert game.win(0, 23_000).seat == 0


def test_the_flag_is_never_later_than_the_limit():
    game = Round()
    game.grab(23_000, {1: game.winner})
    assert automatic(game, 1).at_ms == 24_000


def test_a_winner_who_stalls_or_leaves_keeps_the_card_and_holds_nobody_up():
    stalled, left = Round(), Round()
    for game in (stalled, left):
        game.grab(5000, {1: game.winner})
    assert stalled.grab(7000, {0: "pass"}) == left.rules.forfeit(left.state, 1) == [m.Flag()]
    assert stalled.finish().seat == left.finish().seat == 1


def test_until_the_flag_no_screen_can_tell_a_right_car_from_a_wrong_one():
    right, wrong = Round(head_start="0,5"), Round(head_start="0,5")
    car = right.winner
    wrong.state.die = (wrong.state.die + 1) % len(CARS)
    seen = []
    for game in (right, wrong):
        events = game.grab(6000, {1: car})
        beats = [game.presenter.tell(game.view(seat), game.around(), events) for seat in (0, 1, None)]
        limit_ms = game.rules.ask(game.state).limit_ms
        scenes = [game.scene(seat) for seat in (0, 1, None)]
        seen.append((beats, limit_ms, [(each.prompt, each.actions, each.board.racers) for each in scenes]))
    assert seen[0] == seen[1]


def test_a_game_of_the_first_release_plays_on_as_it_did():
    game = Round()
    first = m.FirstData(*astuple(game.rules.data)[: len(m.FirstData.__struct_fields__)])
    game.rules = GAME.load(pack(first), seats(3)).rules
    game.grab(5000, {1: game.winner})
    assert game.rules.ask(game.state) == Snatch((0, 2), 1, 24_000)
    assert game.grab(9000, {0: game.losers[0]}) == [m.Snatch(0, game.losers[0], 6000)]
