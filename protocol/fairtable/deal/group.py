"""ElGamal, Schnorr and Chaum-Pedersen on libsodium's prime-order subgroup of edwards25519."""

import hashlib
from functools import lru_cache, reduce

from msgspec import Struct
from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from fairtable.encoding import digest, pack
from fairtable.terms import Bytes32

add = sodium.crypto_core_ed25519_add
subtract = sodium.crypto_core_ed25519_sub
times = sodium.crypto_scalarmult_ed25519_noclamp
times_base = sodium.crypto_scalarmult_ed25519_base_noclamp
is_point = sodium.crypto_core_ed25519_is_valid_point

BASE = times_base((1).to_bytes(32, "little"))

Cipher = tuple[Bytes32, Bytes32]
"""(rG, M + rH) for a card M under the joint key H."""


class Proven(Struct, frozen=True, array_like=True):
    """A point xP, with a proof that its maker knows x and that xG is the maker's key."""

    point: Bytes32
    challenge: Bytes32
    response: Bytes32


def scalar(label: str, *values: object) -> bytes:
    wide = hashlib.sha512(pack(("fairtable/1/" + label, *values))).digest()
    return sodium.crypto_core_ed25519_scalar_reduce(wide)


@lru_cache(maxsize=1024)
def card_point(face: int) -> bytes:
    """Nobody knows the discrete logarithm of one card to another."""
    return sodium.crypto_core_ed25519_from_uniform(digest("face", face))


def joint_key(keys: list[bytes]) -> bytes:
    return reduce(add, keys)


def scale(cipher: Cipher, factor: bytes) -> Cipher:
    """An encryption of `factor` times the card, under the same key."""
    return times(factor, cipher[0]), times(factor, cipher[1])


def inverse_of_product(factors: list[bytes]) -> bytes:
    return sodium.crypto_core_ed25519_scalar_invert(reduce(sodium.crypto_core_ed25519_scalar_mul, factors))


def reencrypt(cipher: Cipher, key: bytes, mask: bytes) -> Cipher:
    return add(cipher[0], times_base(mask)), add(cipher[1], times(mask, key))


def prove(secret: bytes, base: bytes, context: bytes) -> Proven:
    """Chaum-Pedersen by Fiat-Shamir. With `BASE` it is Schnorr's proof of possession."""
    point = times(secret, base)
    nonce = scalar("nonce", secret, context, base)
    challenge = scalar(
        "challenge", context, times_base(secret), base, point, times_base(nonce), times(nonce, base)
    )
    product = sodium.crypto_core_ed25519_scalar_mul(challenge, secret)
    return Proven(point, challenge, sodium.crypto_core_ed25519_scalar_add(nonce, product))


def holds(proof: Proven, key: bytes, base: bytes, context: bytes) -> bool:
    try:  # libsodium refuses to multiply anything outside the subgroup, the identity included.
        on_generator = subtract(times_base(proof.response), times(proof.challenge, key))
        on_base = subtract(times(proof.response, base), times(proof.challenge, proof.point))
    except CryptoError:
        return False
    return proof.challenge == scalar("challenge", context, key, base, proof.point, on_generator, on_base)
