"""Protocol 3's vectors match the code, and follow from SPEC.md alone."""

import hashlib
import json

from tests.core import vectors3
from tests.core.test_vectors import below, decoded, h

STORED = json.loads(vectors3.PATH.read_text(encoding="utf-8"))
ROOT, SEEDS = bytes.fromhex(STORED["game id"]), [bytes.fromhex(seed) for seed in STORED["seeds"]]


def game_id(nonce, rest, occasion, forks=()):
    start = {"protocol": 3, "branch": None} | ({"forks": forks} if forks else {})
    return h("terms", [nonce, *rest, h("start", start), occasion])


def link(seed, index):
    value = h("chain", seed, ROOT)
    for _ in range(128 - index):
        value = hashlib.sha256(b"fairtable/1/chain" + value).digest()
    return value


def test_the_code_gives_the_stored_vectors():
    assert json.loads(vectors3.as_json()) == STORED


def test_the_ids_of_a_game_and_its_branches_follow_from_the_spec():
    nonce, *rest, start = decoded(STORED["terms"])
    assert (
        list(start) == ["protocol", "branch", "occasion"] and game_id(nonce, rest, start["occasion"]) == ROOT
    )
    nonce, *rest, start = decoded(STORED["terms of a branch of a branch"])
    occasion, forks = start["occasion"], start["forks"]
    ids = [game_id(nonce, rest, occasion, forks)]
    ids += [game_id(forks[depth][0], rest, occasion, forks[:depth]) for depth in (1, 0)]
    assert [each.hex() for each in ids] == STORED["its id, its parent's and its root"] and ids[-1] == ROOT


def test_a_branchs_seeds_dice_and_decks_follow_from_its_root():
    assert h("seed", ROOT, 0, SEEDS[0]).hex() == STORED["seed hash of peer 0, in each of them"]
    beacon = h("beacon", ROOT, 1, [link(seed, 1) for seed in SEEDS])
    assert beacon.hex() == STORED["beacon of roll 1"]
    assert h("draw", h("seat beacon", beacon, 1), 1).hex() == STORED["key of the first draw of seat 1"]

    seat, faces, marks = decoded(STORED["deck of faces 1, 2, 3 that seat 0 seals ahead"])
    pick = below(h("deck order", SEEDS[0], ROOT, [seat, 0]))
    order = [faces.pop(pick(left)) for left in (3, 2, 1)]
    salts = [h("card salt", SEEDS[0], ROOT, 1, index) for index in range(3)]
    assert marks == [h("card", ROOT, 1, index, order[index], salts[index]) for index in range(3)]


def test_a_fork_changes_the_position_as_the_spec_says():
    position = decoded(STORED["first position of a small game"])
    members, stand_ins, next_deck, absences, starters = 1, 3, 7, 15, 23
    position[members][1] = [False, b"", b"", 0, 1, 0, False]
    position[stand_ins], position[next_deck] = [1], 1024
    position[absences], position[starters] = {1: [0, None]}, [0]
    assert position == decoded(STORED["that position once peer 0 has branched"])
