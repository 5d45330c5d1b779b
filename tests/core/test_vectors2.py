"""Protocol 2's vectors match the code, and follow from SPEC.md by plain arithmetic with no libsodium."""

import hashlib
import json
import math
from functools import reduce

from tests.core import vectors2
from tests.core.test_vectors import ORDER, decoded, h, labelled

STORED = json.loads(vectors2.PATH.read_text(encoding="utf-8"))
GAME, SEED = bytes.fromhex(STORED["game id"]), bytes.fromhex(STORED["seeds"][0])
SHARED = STORED["shared deck 1 of faces 1, 2, 3"]

FIELD = 2**255 - 19
D = -121665 * pow(121666, -1, FIELD)


def point(data):
    number = int.from_bytes(data, "little")
    y = number % 2**255
    square = (y * y - 1) * pow(D * y * y + 1, -1, FIELD) % FIELD
    x = pow(square, (FIELD + 3) // 8, FIELD)
    x = x if x * x % FIELD == square else x * pow(2, (FIELD - 1) // 4, FIELD) % FIELD
    return (x if x % 2 == number >> 255 else FIELD - x), y


def encoded(it):
    return (it[1] + (it[0] % 2 << 255)).to_bytes(32, "little")


def add(one, other):
    (a, b), (c, d) = one, other
    k = D * a * b * c * d
    return (a * d + b * c) * pow(1 + k, -1, FIELD) % FIELD, (b * d + a * c) * pow(1 - k, -1, FIELD) % FIELD


def times(number, it):
    total = 0, 1
    for bit in bin(number % ORDER)[2:]:
        total = add(add(total, total), it) if bit == "1" else add(total, total)
    return total


def total(*terms):
    return reduce(add, (times(number, it) for number, it in terms))


def number(data):
    return int.from_bytes(data, "little")


def s(label, *values):
    return number(hashlib.sha512(labelled(label, *values)).digest()) % ORDER


B = point((4 * pow(5, -1, FIELD) % FIELD).to_bytes(32, "little"))


def test_the_code_gives_the_stored_vectors():
    assert json.loads(vectors2.as_json()) == STORED


def test_ids_and_draws_follow_from_the_spec():
    *rest, start = decoded(STORED["terms"])
    assert start == {"protocol": 2, "branch": None} and h("terms", [*rest, h("start", start)]) == GAME
    beacon = bytes.fromhex(STORED["beacon of step 1"])
    assert [h("draw", beacon, count).hex() for count in (1, 2)] == STORED["keys of its draws 1 and 2"]
    assert h("state", bytes.fromhex(STORED["position"])).hex() == STORED["state hash"]

    nonce, *rest, start = decoded(STORED["branch terms"])
    assert h("terms", [nonce, *rest, h("start", start)]).hex() == STORED["branch id"]
    parent_nonce, parent_start, _, _ = start["branch"][4]
    assert h("terms", [parent_nonce, *rest, parent_start]) == GAME


def test_a_deck_that_is_sealed_ahead_follows_from_the_spec():
    seat, faces, marks = decoded(STORED["parts of peer 0 at that position"]["sealing choice"])[-1]
    deck = decoded(STORED["position"])[7] + 1 + seat
    found = [
        face
        for i, mark in enumerate(marks)
        for face in faces
        if h("card", GAME, deck, i, face, h("card salt", SEED, GAME, deck, i)) == mark
    ]
    assert sorted(found) == faces == [1, 2, 3]


def test_the_shuffle_proof_holds_by_the_equations_of_the_spec():
    key = decoded(SHARED["key of peer 0"])[1][0][0]
    before = [[bytes.fromhex(half) for half in cipher] for cipher in SHARED["before the shuffle"]]
    _, after, (commitments, chain, challenge, totals, links, places) = decoded(SHARED["shuffle of peer 0"])
    start, *bases = (point(bytes.fromhex(each)) for each in SHARED["generators 0 to 3"])
    statement = h("shuffle statement", [h("proof", GAME, 1, 0), key, before, after], commitments)
    u = [s("shuffle weight", statement, i) for i in range(3)]
    c, (s1, s2, s3, s4), places = number(challenge), map(number, totals), [*map(number, places)]
    ring = [start, *map(point, chain)]

    def answered(points):
        return zip(places, points, strict=True)

    def claimed(points):
        return [(-c * weight, point(each)) for weight, each in zip(u, points, strict=True)]

    t = [
        total((s1, B), *[(-c, point(each)) for each in commitments], *[(c, base) for base in bases]),
        total((s2, B), (-c, ring[-1]), (c * math.prod(u), start)),
        total((s3, B), *answered(bases), *claimed(commitments)),
        total((-s4, B), *answered(point(it[0]) for it in after), *claimed(it[0] for it in before)),
        total((-s4, point(key)), *answered(point(it[1]) for it in after), *claimed(it[1] for it in before)),
        *(total((number(links[i]), B), (places[i], ring[i]), (-c, ring[i + 1])) for i in range(3)),
    ]
    assert s("shuffle challenge", statement, chain, [*map(encoded, t)]) == c


def test_a_joining_peers_locks_follow_from_the_spec():
    secret = s("deck key", bytes.fromhex(STORED["seeds"][1]), GAME, 1)
    _, shuffled, _ = decoded(SHARED["shuffle of peer 0"])
    locked = [[first, encoded(add(point(second), times(secret, point(first))))] for first, second in shuffled]
    assert [[half.hex() for half in cipher] for cipher in locked] == SHARED["with its locks"]
