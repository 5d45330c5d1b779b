"""Tracks made from a word."""

import hashlib
import math
from itertools import combinations

import pytest

from fairtable.encoding import pack
from lanrace.games.carts import GAME
from lanrace.games.carts.generator import generated
from lanrace.games.carts.shape import lay_out
from lanrace.games.contract import BadSetup, Settings
from lanrace.sim import BotGame, line_up

WORDS = [f"word {number}" for number in range(500)]


def turned(points, first, last):
    degrees = (points[last % len(points)].heading - points[first].heading) % 360
    return min(degrees, 360 - degrees)


def test_a_word_gives_the_same_track_on_every_machine_and_in_every_release():
    otter = generated("otter")
    assert (otter.name, otter.length, otter.laps) == ("Otter Park", 53, 2)
    every = pack([generated(word) for word in WORDS[:100]])
    assert hashlib.sha256(every).hexdigest()[:16] == "686ccf711d593fea"


def test_case_spacing_and_the_spelling_of_accents_do_not_matter():
    assert generated("  ZOE\u0308's \t day ") == generated("zoë's day") != generated("zoe's day")


@pytest.mark.parametrize("word", ["7", "ß" * 20, "ǆ", "猫", "🐙", "<b>", "a\x1b[2J"])
def test_any_word_makes_a_track_that_strangers_accept(word):
    seats = line_up(GAME, ["easy", "easy"])
    kit = GAME.load(GAME.prepare(Settings({"track": f"seed:{word}"}), seats), seats)
    assert kit.rules.data.track == generated(word)


@pytest.mark.parametrize("word", ["", " \u200b", "x" * 21])
def test_a_word_has_1_to_20_characters(word):
    with pytest.raises(BadSetup, match="a word of 1 to 20 characters"):
        generated(word)


@pytest.mark.parametrize("words", [WORDS[:40], pytest.param(WORDS[40:], marks=pytest.mark.slow)])
def test_each_is_a_loop_clear_of_itself_with_its_bends_on_its_corners(words):
    tracks = [generated(word) for word in words]
    assert len({track.shape for track in tracks}) == len(words)
    for track in tracks:
        assert list(track.faults()) == []
        assert min(bend.limit for bend in track.bends) <= 4
        circuit = lay_out(track)
        points = circuit.points
        for (n, a), (m, b) in combinations(enumerate(points), 2):
            if 3 <= m - n <= track.length - 3:
                assert math.dist((a.x, a.y), (b.x, b.y)) > 2 * circuit.pitch
        for bend in track.bends:
            assert turned(points, bend.at - 3, bend.at + 2) >= (90 if bend.limit <= 3 else 30)
        for space in range(track.length):
            if all(abs(space + 0.5 - bend.at) > 4 for bend in track.bends):
                assert turned(points, space - 1, space + 1) < 10


@pytest.mark.parametrize("word", WORDS[:4])
def test_four_medium_bots_finish_in_5_to_20_rounds(word):
    seats = line_up(GAME, ["medium"] * 4)
    race = BotGame(GAME.load(GAME.prepare(Settings({"track": f"seed:{word}"}), seats), seats), seats, 0, 0)
    for _ in race:
        pass
    assert len(race.playout.state.finished) == 4 and 5 <= race.playout.state.round <= 20
