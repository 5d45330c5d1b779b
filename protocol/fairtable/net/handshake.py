"""How two peers learn who is at the other end of a TLS connection.

    dialler                     acceptor
    Banner      ->
                      <-        Banner, Greeting    versions first; enough to list the table
    LinkHello   ->
                      <-        Challenge           locked tables only
    Claim       ->
                      <-        Proof
    Proof       ->

The *channel* is a hash of the certificate and of the first four frames, nonces included. Confirmations and
proofs cover it, so they are of no use on any other connection, and a relay in the middle is found out.
Nothing here touches a socket or a timer. Bad bytes raise `Malformed`.
"""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from typing import Protocol, TypeVar, cast

from fairtable.encoding import Malformed, digest, pack, unpack
from fairtable.keys import Identity, is_signed
from fairtable.net import advice, errors
from fairtable.net.lock import SECRET_BYTES, Exchange, Guesses, Lock, confirmation
from fairtable.net.messages import (
    NONCE_BYTES,
    TABLE_ID_BYTES,
    Banner,
    Challenge,
    Claim,
    Greeting,
    LinkHello,
    LinkMessage,
    Proof,
    Refusal,
)
from fairtable.net.table import Advert, LinkSettings
from fairtable.reasons import because

M = TypeVar("M", bound=LinkMessage)

DIALLER, ACCEPTOR = "dialler", "acceptor"
PROOF_LABEL = "link/proof"


class FramePipe(Protocol):
    certificate: bytes
    """The acceptor's, in DER."""
    host: str

    def send(self, body: bytes) -> None: ...

    async def read(self) -> bytes: ...


@dataclass(frozen=True)
class Side:
    """What this peer brings to a handshake."""

    identity: Identity
    settings: LinkSettings
    port: int
    table_id: bytes
    lock: Lock | None


@dataclass(frozen=True)
class Greeted:
    """What a dialler has said and heard before it says who it is."""

    ours: Banner
    theirs: Banner
    greeting: Greeting | None
    """None if it is of another protocol version, and could not be read."""

    @property
    def mismatch(self) -> errors.OtherVersion | None:
        return advice.other_version(self.ours, self.theirs)


@dataclass(frozen=True)
class Met:
    """A peer that has proved its key."""

    key: bytes
    port: int
    table_id: bytes
    secret: bytes = field(default=b"", repr=False)


async def hear(wire: FramePipe, settings: LinkSettings, table_id: bytes) -> Greeted:
    """The dialler's first half. An empty `table_id` takes any table."""
    ours = Banner(settings.protocol, settings.release, table_id)
    wire.send(pack(ours))
    theirs = unpack(await wire.read(), Banner)
    if len(theirs.table_id) != TABLE_ID_BYTES:
        raise Malformed("a banner with no table")
    if table_id not in (b"", theirs.table_id):
        raise errors.Unreachable(because("another table", host=wire.host))
    try:
        return Greeted(ours, theirs, unpack(await wire.read(), Greeting))
    except (Malformed, ConnectionError):
        if theirs.protocol == ours.protocol:
            raise
        return Greeted(ours, theirs, None)


async def introduce(wire: FramePipe, greeted: Greeted, side: Side) -> Met:
    """The dialler's second half."""
    if mismatch := greeted.mismatch:
        raise mismatch
    assert greeted.greeting
    lock = side.lock
    if greeted.greeting.advert is None and lock is None:
        raise errors.CodeNeeded(advice.CODE_NEEDED)
    if greeted.greeting.advert is not None and lock is not None:
        raise errors.NotLocked(advice.NOT_LOCKED)
    exchange = (
        Exchange(lock.code, _hash(wire.certificate), dialler=True) if lock and not lock.secret else None
    )
    hello = LinkHello(secrets.token_bytes(NONCE_BYTES), exchange.message if exchange else b"")
    wire.send(pack(hello))
    channel = channel_of(wire.certificate, greeted.ours, greeted.theirs, greeted.greeting, hello)
    confirmed = await _unlock(wire, lock, exchange, channel) if lock else b""
    own_key = side.identity.key
    wire.send(pack(Claim(own_key, confirmed)))
    proof = await expect(wire, Proof)
    _check(proof, statement(ACCEPTOR, channel, own_key, proof.key, proof.port, proof.secret))
    if len(proof.secret) != (SECRET_BYTES if exchange else 0):
        raise Malformed("a table secret of the wrong length")
    signature = side.identity.sign(PROOF_LABEL, statement(DIALLER, channel, own_key, proof.key, side.port))
    wire.send(pack(Proof(own_key, side.port, signature, b"")))
    return Met(proof.key, proof.port, greeted.theirs.table_id, proof.secret)


async def answer(wire: FramePipe, side: Side, advert: Advert, guesses: Guesses) -> Met:
    """The acceptor's whole part."""
    theirs = unpack(await wire.read(), Banner)
    ours = Banner(side.settings.protocol, side.settings.release, side.table_id)
    greeting = Greeting(secrets.token_bytes(NONCE_BYTES), None if side.lock else advert)
    wire.send(pack(ours))
    wire.send(pack(greeting))
    if theirs.table_id not in (b"", side.table_id):
        raise errors.Unreachable(because("seeks another table"))
    if mismatch := advice.other_version(ours, theirs):
        raise mismatch
    hello = unpack(await wire.read(), LinkHello)
    channel = channel_of(wire.certificate, theirs, ours, greeting, hello)
    if side.lock:
        claim = await _challenge(wire, side.lock, hello, channel, guesses)
    else:
        claim = unpack(await wire.read(), Claim)
        if hello.spake or claim.confirmation:
            raise Malformed("a code for an open table")
    own_key = side.identity.key
    secret = side.lock.secret if side.lock and hello.spake else b""
    signed = statement(ACCEPTOR, channel, claim.key, own_key, side.port, secret)
    wire.send(pack(Proof(own_key, side.port, side.identity.sign(PROOF_LABEL, signed), secret)))
    proof = unpack(await wire.read(), Proof)
    if proof.key != claim.key or proof.secret:
        raise Malformed("a proof that does not match its claim")
    _check(proof, statement(DIALLER, channel, claim.key, own_key, proof.port))
    return Met(proof.key, proof.port, side.table_id)


async def expect(wire: FramePipe, kind: type[M]) -> M:
    """The next message, unless it is a refusal."""
    message = unpack(await wire.read(), cast(type[LinkMessage], kind | Refusal))
    if isinstance(message, Refusal):
        raise advice.refused(message)
    return cast(M, message)


def channel_of(
    certificate: bytes, dialler: Banner, acceptor: Banner, greeting: Greeting, hello: LinkHello
) -> bytes:
    return digest("link/channel", _hash(certificate), dialler, acceptor, greeting, hello)


def statement(
    role: str, channel: bytes, dialler_key: bytes, acceptor_key: bytes, port: int, secret: bytes = b""
) -> bytes:
    """What a proof signs."""
    return pack((role, channel, dialler_key, acceptor_key, port, secret))


async def _unlock(wire: FramePipe, lock: Lock, exchange: Exchange | None, channel: bytes) -> bytes:
    challenge = await expect(wire, Challenge)
    if exchange is None and challenge.spake:
        raise Malformed("a SPAKE2 message that nobody asked for")
    key = exchange.finish(challenge.spake) if exchange else lock.secret
    if not hmac.compare_digest(challenge.confirmation, confirmation(key, ACCEPTOR, channel)):
        raise errors.WrongCode(advice.WRONG_CODE)
    return confirmation(key, DIALLER, channel)


async def _challenge(
    wire: FramePipe, lock: Lock, hello: LinkHello, channel: bytes, guesses: Guesses
) -> Claim:
    key, spake = lock.secret, b""
    if hello.spake:
        if not guesses.take(wire.host):
            wire.send(pack(Refusal("guesses", "")))
            raise errors.TooManyGuesses(advice.TOO_MANY_GUESSES)
        exchange = Exchange(lock.code, _hash(wire.certificate), dialler=False)
        key, spake = exchange.finish(hello.spake), exchange.message
    wire.send(pack(Challenge(spake, confirmation(key, ACCEPTOR, channel))))
    claim = unpack(await wire.read(), Claim)
    if not hmac.compare_digest(claim.confirmation, confirmation(key, DIALLER, channel)):
        wire.send(pack(Refusal("code", "")))
        raise errors.WrongCode(advice.WRONG_CODE)
    if hello.spake:
        guesses.give_back(wire.host)
    return claim


def _check(proof: Proof, signed: bytes) -> None:
    if not is_signed(proof.key, PROOF_LABEL, signed, proof.signature):
        raise Malformed("a false proof of its key")


def _hash(certificate: bytes) -> bytes:
    return hashlib.sha256(certificate).digest()
