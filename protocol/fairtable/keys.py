"""A peer is an Ed25519 key."""

from nacl.bindings import crypto_sign, crypto_sign_open, crypto_sign_seed_keypair
from nacl.exceptions import CryptoError

from fairtable.encoding import digest

KEY_BYTES = 32
SIGNATURE_BYTES = 64


class Identity:
    """A signing key, made from 32 secret bytes."""

    def __init__(self, secret: bytes) -> None:
        self.key, self._private = crypto_sign_seed_keypair(secret)

    def sign(self, label: str, data: bytes) -> bytes:
        """The label keeps a signature made for one use from passing for another."""
        return self.sign_digest(digest(label, data))

    def sign_digest(self, hashed: bytes) -> bytes:
        """For a caller that has `digest(label, data)` already."""
        return crypto_sign(hashed, self._private)[:SIGNATURE_BYTES]


def is_signed(key: bytes, label: str, data: bytes, signature: bytes) -> bool:
    return is_digest_signed(key, digest(label, data), signature)


def is_digest_signed(key: bytes, hashed: bytes, signature: bytes) -> bool:
    if len(key) != KEY_BYTES or len(signature) != SIGNATURE_BYTES:
        return False
    try:
        crypto_sign_open(signature + hashed, key)
    except CryptoError:
        return False
    return True
