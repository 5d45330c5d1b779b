"""ElGamal, Schnorr and Chaum-Pedersen on libsodium's prime-order subgroup of edwards25519."""

import hashlib
from collections.abc import Sequence
from functools import cache, lru_cache, reduce

from msgspec import Struct
from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from fairtable.encoding import digest, pack
from fairtable.terms import Bytes32

add = sodium.crypto_core_ed25519_add
subtract = sodium.crypto_core_ed25519_sub
times = sodium.crypto_scalarmult_ed25519_noclamp
times_base = sodium.crypto_scalarmult_ed25519_base_noclamp

BASE = times_base((1).to_bytes(32, "little"))

MIXED_ORDER_POINT = b"\x95" + b"\x99" * 31
"""`BASE` plus the point of order 2."""

Cipher = tuple[Bytes32, Bytes32]
"""(rG, M + rH) for a card M under the joint key H."""


class Proven(Struct, frozen=True, array_like=True):
    """xP for each of some points P, with one proof that its maker knows x and that xG is the maker's key."""

    points: tuple[Bytes32, ...]
    challenge: Bytes32
    response: Bytes32


def scalar(label: str, *values: object) -> bytes:
    wide = hashlib.sha512(pack(("fairtable/1/" + label, *values))).digest()
    return sodium.crypto_core_ed25519_scalar_reduce(wide)


@cache
def refuses_mixed_order() -> bool:
    """Every proof here relies on it. PyNaCl may be built on a libsodium that does not (CVE-2025-69277)."""
    try:
        times((1).to_bytes(32, "little"), MIXED_ORDER_POINT)
    except CryptoError:
        return True
    return False


def is_reduced(number: bytes) -> bool:
    """Adding the group's order to a response would give a second proof of the same thing."""
    return sodium.crypto_core_ed25519_scalar_reduce(number + bytes(32)) == number


@lru_cache(maxsize=1024)
def card_point(face: int) -> bytes:
    """Nobody knows the discrete logarithm of one card to another."""
    return sodium.crypto_core_ed25519_from_uniform(digest("face", face))


@lru_cache(maxsize=8)
def joint_key(*keys: bytes) -> bytes:
    """It is wanted for every card of a new deck."""
    return reduce(add, keys)


def reencrypt(cipher: Cipher, key: bytes, mask: bytes) -> Cipher:
    return add(cipher[0], times_base(mask)), add(cipher[1], times(mask, key))


def prove(secret: bytes, bases: Sequence[bytes], context: bytes) -> Proven:
    """Chaum-Pedersen by Fiat-Shamir, batched as in RFC 9497. On `BASE` it is a proof of possession."""
    key, points = times_base(secret), tuple([times(secret, base) for base in bases])
    statement = digest("statement", context, key, bases, points)
    nonce = scalar("nonce", secret, statement)
    challenge = scalar("challenge", statement, times_base(nonce), times(nonce, _combine(statement, bases)))
    product = sodium.crypto_core_ed25519_scalar_mul(challenge, secret)
    return Proven(points, challenge, sodium.crypto_core_ed25519_scalar_add(nonce, product))


def holds(proof: Proven, key: bytes, bases: Sequence[bytes], context: bytes) -> bool:
    if len(proof.points) != len(bases) or not is_reduced(proof.response):
        return False
    statement = digest("statement", context, key, bases, proof.points)
    try:  # libsodium refuses to multiply anything outside the subgroup, the identity included.
        base, point = _combine(statement, bases), _combine(statement, proof.points)
        on_generator = subtract(times_base(proof.response), times(proof.challenge, key))
        on_base = subtract(times(proof.response, base), times(proof.challenge, point))
    except CryptoError:
        return False
    return proof.challenge == scalar("challenge", statement, on_generator, on_base)


def _combine(statement: bytes, points: Sequence[bytes]) -> bytes:
    """A sum whose weights nobody can foresee, so that errors in the points cannot cancel."""
    weighted = (times(scalar("weight", statement, index), points[index]) for index in range(1, len(points)))
    return reduce(add, weighted, points[0])
