"""The vectors for bots' cards, private dice and moves match the code, and follow from SPEC.md by hand."""

import json

from tests.core import move_vectors
from tests.core.test_vectors import below, decoded, h
from tests.core.test_vectors2 import FIELD, B, add, encoded

STORED = json.loads(move_vectors.PATH.read_text(encoding="utf-8"))
SEED, GAME, BEACON = (bytes.fromhex(STORED[name]) for name in ("seed", "game id", "beacon"))


def test_the_code_gives_the_stored_vectors():
    assert json.loads(move_vectors.as_json()) == STORED


def test_blank_cards_follow_from_the_spec():
    left = [1, 2, 3, 4]
    faces = [left.pop(below(h("blank card", BEACON, card))(len(left))) for card in range(4)]
    assert faces == STORED["blank cards 0 to 3 of faces 1, 2, 3, 4, turned up in order"]


def test_a_private_die_follows_from_the_spec():
    die = STORED["die of six sides, as deck 2"]
    _, sealed, salt = decoded(die["opening"])
    assert decoded(die["sealing"]) == ["sealing", [[h("card", GAME, 2, 0, sealed, salt)]]]
    left, draw = [1, 2, 3, 4, 5, 6], below(BEACON)
    sides = [left.pop(draw(len(left))) for _ in range(6)]
    assert sides[sealed - 1] == die["face after a cut by the beacon"]


def test_a_timers_move_of_bytes_follows_from_the_spec():
    parts, move = STORED["move of bytes by seat 0 at prompt 0"], ["¡Hola!".encode(), [], 0]
    salt = h("choice salt", SEED, GAME, 0, 0, move)
    assert decoded(parts["commit"]) == ["commit", h("choice", GAME, 0, 0, move, salt)]
    assert decoded(parts["choice, as made by a timer"]) == ["unchosen", True, ["choice", move, [], salt]]


def test_a_hidden_bots_luck_follows_from_the_spec():
    draw = below(h("hidden bot", SEED, GAME, 0, 1, None))
    stored = STORED["hidden bot of seat 1 at prompt 0, with a nil game: below(1000) thrice"]
    assert [draw(1000) for _ in range(3)] == stored


def test_the_point_of_mixed_order_follows_from_the_spec():
    assert encoded(add(B, (0, FIELD - 1))).hex() == STORED["point of mixed order"]
