"""The vectors match the code, and follow from SPEC.md alone by other libraries than the product's."""

import hashlib
import json

import msgpack
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.core import vectors

STORED = json.loads(vectors.PATH.read_text(encoding="utf-8"))
ORDER = 2**252 + 27742317777372353535851937790883648493
SEED, GAME = bytes.fromhex(STORED["seed"]), bytes.fromhex(STORED["game id"])


def labelled(label, *values):
    return msgpack.packb(["fairtable/1/" + label, *values])


def h(label, *values):
    return hashlib.sha256(labelled(label, *values)).digest()


def decoded(text):
    return msgpack.unpackb(bytes.fromhex(text), strict_map_key=False)


def below(key):
    block = hashlib.shake_256(key + bytes(8)).digest(256)
    words = (int.from_bytes(block[i : i + 4]) for i in range(0, 256, 4))
    return lambda bound: next(word % bound for word in words if word < 2**32 - 2**32 % bound)


def test_the_code_gives_the_stored_vectors():
    assert json.loads(vectors.as_json()) == STORED


def test_hashes_and_the_beacon_follow_from_the_spec():
    assert h("terms", decoded(STORED["terms"])) == GAME
    assert h("seed", GAME, 0, SEED).hex() == STORED["seed hash"]
    links = [h("chain", SEED, GAME)]
    for _ in range(128):
        links.insert(0, hashlib.sha256(b"fairtable/1/chain" + links[0]).digest())
    assert [links[index].hex() for index in (0, 1, 2, 128)] == STORED["links 0, 1, 2 and 128"]
    assert h("beacon", GAME, 1, [links[2]]).hex() == STORED["beacon of step 1"]
    assert h("state", bytes.fromhex(STORED["position"])).hex() == STORED["state hash"]
    part_id = bytes.fromhex(STORED["messages"]["part"]["id"])
    assert h("entry", 0, GAME, "play", None, [part_id], []).hex() == STORED["entry hash"]
    stream, draw = STORED["stream of the seed"], below(SEED)
    assert [draw(bound) for bound in stream["bounds"]] == stream["draws"]


def test_commitments_follow_from_the_spec():
    faces, draw = [1, 2, 3], below(h("deck order", SEED, GAME, 1))
    order = [faces.pop(draw(len(faces))) for _ in range(3)]
    marks = [
        h("card", GAME, 1, i, face, h("card salt", SEED, GAME, 1, i)).hex() for i, face in enumerate(order)
    ]
    assert marks == STORED["own deck 1 of faces 1, 2, 3"]["marks"]
    choice = STORED["choice of seat 0 at prompt 0"]
    move = decoded(choice["move"])
    assert h("choice", GAME, 0, 0, move, h("choice salt", SEED, GAME, 0, 0, move)).hex() == choice["mark"]
    secret = int.from_bytes(hashlib.sha512(labelled("deck key", SEED, GAME, 1)).digest(), "little") % ORDER
    assert secret.to_bytes(32, "little").hex() == STORED["shared deck 1 of faces 1, 2, 3"]["secret"]


def test_every_kind_of_message_is_signed_as_the_spec_says():
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(STORED["key"]))
    assert list(STORED["messages"]) == ["part", "vote", "promise", "propose", "complain", "beat"]
    for purpose, message in STORED["messages"].items():
        assert decoded(message["body"])[:4] == [purpose, GAME, 0, GAME]
        assert h("message", bytes.fromhex(message["body"])).hex() == message["id"]
        key.verify(bytes.fromhex(message["signature"]), bytes.fromhex(message["id"]))
