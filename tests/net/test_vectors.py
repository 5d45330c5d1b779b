"""The published vectors, against the code and against a reading of LINKS.md that shares none of it."""

import functools
import hashlib
import hmac
import io
import json
import secrets
from pathlib import Path

import msgpack
import pytest
import spake2
from nacl.signing import SigningKey

from fairtable.net.lock import spoken
from tests.net.wires import shake

VECTORS = json.loads((Path(__file__).parents[2] / "protocol/vectors/links.json").read_text("utf-8"))
KINDS = pytest.mark.parametrize("kind", VECTORS["handshakes"])


def digest(label, *values):
    return hashlib.sha256(msgpack.packb(["fairtable/1/" + label, *values])).digest()


def given(name):
    return bytes.fromhex(VECTORS["given"][name])


def fix_chance(monkeypatch):
    """The acceptor draws its nonce first."""
    nonces = iter([given("acceptor_nonce"), given("dialler_nonce")])
    monkeypatch.setattr(secrets, "token_bytes", lambda size: next(nonces))
    for name, side in (("SPAKE2_A", "dialler"), ("SPAKE2_B", "acceptor")):
        entropy = io.BytesIO(given(f"{side}_spake_entropy"))
        monkeypatch.setattr(spake2, name, functools.partial(getattr(spake2, name), entropy_f=entropy.read))


@KINDS
async def test_the_handshake_sends_the_published_frames(kind, monkeypatch):
    fix_chance(monkeypatch)
    *_, sent = await shake(kind)
    for side, frames in sent.items():
        assert [frame.hex() for frame in frames] == VECTORS["handshakes"][kind][f"{side}_frames"]


@KINDS
def test_the_published_frames_follow_from_the_specification(kind):
    vector = VECTORS["handshakes"][kind]
    said = {
        side: {
            message[0]: message
            for message in (msgpack.unpackb(bytes.fromhex(f)) for f in vector[f"{side}_frames"])
        }
        for side in ("dialler", "acceptor")
    }
    dialler, acceptor = said.values()
    opening = dialler["fairtable"], acceptor["fairtable"], acceptor["greeting"], dialler["hello"]
    channel = digest("link/channel", hashlib.sha256(given("certificate")).digest(), *opening)
    assert channel.hex() == vector["channel"]
    for side, messages in said.items():
        _, _, port, signature, secret = messages["proof"]
        statement = msgpack.packb([side, channel, dialler["proof"][1], acceptor["proof"][1], port, secret])
        assert statement.hex() == vector[f"{side}_statement"]
        assert (
            SigningKey(given(f"{side}_secret_key")).sign(digest("link/proof", statement)).signature
            == signature
        )
    if kind != "open":
        key = bytes.fromhex(vector["lock_key"])
        for side, message in (("dialler", dialler["claim"]), ("acceptor", acceptor["challenge"])):
            assert message[2] == hmac.digest(key, digest("link/confirm", side, channel), "sha256")


def test_codes():
    assert {typed: spoken(typed).hex() for typed in VECTORS["codes"]} == VECTORS["codes"]
