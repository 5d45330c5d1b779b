"""Doodle's rules and what its screens are given, dealt on trust."""

from collections import Counter

import pytest

from fairtable.rules import Illegal, Move
from lanrace.games.doodle import state as s
from lanrace.games.doodle.themes import THEMES, name_of
from lanrace.games.presenting import Around, drafted_move
from tests.conformance.setups import Setup, bots, deal, walk
from tests.game_logs import frame_of

DOT = b"\0\1\2\3"


def dealt_until(phase, seats=4, **values):
    kit = Setup("doodle", ["easy"] * seats, values).kit()
    playout, decide = deal(kit, 0), bots(kit, 0)
    while playout.state.phase != phase:
        playout.step(decide)
    return kit, playout


def guessing(kit, playout, is_right):
    """Guesses that are right wherever `is_right(guesser, artist)`, and otherwise one thing along."""

    def decide(view):
        if view.state.phase != "guess":
            return Move(DOT) if view.state.phase == "draw" else Move()
        things = {seat: playout.faces[player.card] for seat, player in enumerate(view.state.players)}
        given, size = kit.rules.to_guess(view.state, view.seat), len(view.state.board)
        return Move(
            tuple(things[n] if is_right(view.seat, n) else things[n] % size + 1 for n in given),
            tuple(view.hand),
        )

    return decide


def points(playout):
    return [player.points for player in playout.state.players]


def test_there_are_twenty_themes_of_twelve_named_things_and_none_comes_twice():
    things = [thing for theme in THEMES for thing in theme]
    assert len(THEMES) >= 20 and {len(theme) for theme in THEMES} == {12}
    assert len(set(things)) == len({name_of(thing) for thing in things}) == len(things)


def test_no_picture_is_newer_than_emoji_11():
    """These are the parts of its last blocks that had been filled by then."""
    known = [
        (0x1F910, 0x1F93E),
        (0x1F940, 0x1F970),
        (0x1F97C, 0x1F9A2),
        (0x1F9B0, 0x1F9B9),
        (0x1F9C0, 0x1F9C2),
        (0x1F9D0, 0x1F9FF),
    ]
    late = [thing for theme in THEMES for thing in theme if thing > 0x1F6F9 or 0x1F6D3 <= thing <= 0x1F6DF]
    assert late and all(any(first <= thing <= last for first, last in known) for thing in late)


@pytest.mark.parametrize(("seats", "things", "guesses"), [(3, 8, 2), (6, 8, 5), (7, 12, 6), (12, 12, 6)])
def test_every_drawing_goes_to_as_many_others(seats, things, guesses):
    kit, playout = dealt_until("guess", seats)
    given = [kit.rules.to_guess(playout.state, seat) for seat in range(seats)]
    assert len(set(playout.state.board)) == things
    assert Counter(artist for each in given for artist in each) == dict.fromkeys(range(seats), guesses)
    assert all(seat not in each and len(set(each)) == guesses for seat, each in enumerate(given))


def test_a_right_guess_scores_for_guesser_and_artist_and_earns_awards():
    kit, playout = dealt_until("theme")
    decide = guessing(kit, playout, lambda guesser, artist: artist == 0 or (guesser, artist) == (1, 2))
    log = [frame_of(playout, events, 4) for events in walk(kit, decide, playout)]
    assert points(playout) == [9, 6, 6, 3] and len(set(playout.state.themes)) == 3
    assert [1, 2] in kit.level(playout.state) and kit.rules.outcome(playout.state).places[::3] == (0, 3)
    story = kit.story(log)
    awards = {award.title: award.seat for award in story.awards}
    assert (awards["Master painter"], awards["Art detective"], awards["Mind reader"]) == (0, 1, 1)
    assert [each.drawing for each in story.gallery] == [DOT] * 12


def test_no_screen_has_the_answer_or_its_points_until_the_wrong_guesses_are_told():
    kit, playout = dealt_until("guess", rounds="1")
    decide, around, told = (
        guessing(kit, playout, lambda guesser, artist: guesser % 2),
        Around(tuple("ABCD")),
        [],
    )
    for events in walk(kit, decide, playout):
        told += events
        board = kit.presenter.scene(playout.view(None), around, ()).board
        if isinstance(told[-1], s.Answer):
            break
        assert (board.sheets[0].thing, board.sheets[0].right, board.points) == (None, (), (0, 0, 0, 0))
    assert [type(event) for event in told] == [s.Shown, s.WrongGuess, s.Answer]
    assert board.sheets[0].thing == told[-1].thing - 1 and sum(board.points) == 2 * len(told[-1].right)


@pytest.mark.parametrize("phase", ["theme", "draw", "guess"])
def test_a_drawing_whose_laptop_has_gone_scores_for_nobody(phase):
    kit, playout = dealt_until(phase, rounds="1")
    kit.rules.drop_out(playout.state, 2)
    kit.rules.set_aside(playout.state, 2)
    told = [
        event
        for events in walk(kit, guessing(kit, playout, lambda guesser, artist: artist == 2), playout)
        for event in events
    ]
    assert points(playout) == [0] * 4
    assert {event.seat for event in told if isinstance(event, s.Shown)} == {0, 1, 3}


def test_the_guesses_made_so_far_are_sent_when_time_runs_out():
    kit, playout = dealt_until("guess")
    view, around, draft = playout.view(0), Around(tuple("ABCD"), asked=True), ()
    assert drafted_move(kit.presenter, view, around, draft) is None
    for action in ("thing 4", "sheet 2", "thing 0", "send"):
        draft = (pressed := kit.presenter.press(view, around, draft, action, 0)).draft
    assert pressed.refusal == "Guess every drawing first."
    assert drafted_move(kit.presenter, view, around, draft) == Move((5, 0, 1), tuple(view.hand))


def test_guesses_must_open_the_guessers_own_thing():
    _kit, playout = dealt_until("guess")
    with pytest.raises(Illegal, match="own thing opens"):
        playout.turn_over(0, Move((1, 1, 1)))
