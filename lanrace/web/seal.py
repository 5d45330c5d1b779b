"""Seals a page's connection against whoever listens to the Wi-Fi. `static/seal.js` is the page's side.

Each side makes an X25519 key pair for the one connection. The page's public key is in the address that it
connects to, and the laptop's comes back first, so sealing costs no round trip.

A message is XChaCha20-Poly1305 under the shared secret. Its nonce is a label for its direction, and then the
number of messages sent that way before it. So each direction has a key of its own, which is derived as in
libsodium's box, and a message opens only once and only in its turn.

Nothing proves whose key is whose. That would be of no use, as whoever can alter traffic can replace the page.
"""

import os

from nacl import bindings
from nacl.exceptions import CryptoError
from nacl.secret import Aead

KEY_BYTES = 32
TAG_BYTES = Aead.MACBYTES
PADDING_BYTES = 64
"""Messages are padded with spaces to a multiple of this, so that their sizes say little."""


class Direction:
    """The messages that go one way."""

    def __init__(self, shared: bytes, label: bytes) -> None:
        self._cipher, self._label = Aead(shared), label
        self._count = 0

    def seal(self, message: bytes) -> bytes:
        padded = message + b" " * (-len(message) % PADDING_BYTES)
        sealed = self._cipher.encrypt(padded, nonce=self._nonce).ciphertext
        self._count += 1
        return sealed

    def unseal(self, sealed: bytes) -> bytes | None:
        """None, with nothing changed, unless this is the other side's next message."""
        if len(sealed) < TAG_BYTES:
            return None
        try:
            message = self._cipher.decrypt(sealed, nonce=self._nonce)
        except CryptoError:
            return None
        self._count += 1
        return message

    @property
    def _nonce(self) -> bytes:
        return self._label + self._count.to_bytes(8, "little")


class Seal:
    def __init__(self, secret: bytes, their_key: bytes) -> None:
        """Raises `ValueError` if `their_key` is no usable public key."""
        if len(their_key) != KEY_BYTES:
            raise ValueError(f"A key has {KEY_BYTES} bytes.")
        try:
            shared = bindings.crypto_scalarmult(secret, their_key)
        except CryptoError as error:
            raise ValueError("That key is of low order.") from error
        self.public_key = bindings.crypto_scalarmult_base(secret)
        self.requests = Direction(shared, b"lanrace requests")
        self.replies = Direction(shared, b"lanrace replies ")
        self.collects = Direction(shared, b"lanrace collects")
        """Empty messages, by which a polling page proves that the replies are its own to collect."""

    @classmethod
    def answering(cls, offered_hex: str) -> "Seal":
        return cls(os.urandom(KEY_BYTES), bytes.fromhex(offered_hex))
