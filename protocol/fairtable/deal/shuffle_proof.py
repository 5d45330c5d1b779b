"""Proves that one list of ElGamal ciphertexts is a re-encryption of another, in a secret order.

This is Terelius and Wikström's proof, as set out in Haenni, Locher, Koenig and Dubuis, "Pseudo-Code
Algorithms for Verifiable Re-Encryption Mix-Nets" (2017): GenShuffle, GenProof and CheckProof. The group is
written additively, and the proof carries its challenge, from which a checker works out the commitments t.

| here       | there | here          | there      |
|------------|-------|---------------|------------|
| `order`    | psi   | `commitments` | c_i        |
| `masks`    | r'_i  | `chain`       | c^_i       |
| `weights`  | u_i   | `totals`      | s_1 to s_4 |
| `permuted` | u'_i  | `links`       | s^_i       |
| `bases`    | h_i   | `places`      | s'_i       |
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce

from msgspec import Struct
from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from fairtable.deal.group import Cipher, add, is_reduced, reencrypt, scalar, subtract, times, times_base
from fairtable.encoding import digest
from fairtable.stream import Stream
from fairtable.terms import Bytes32

_plus = sodium.crypto_core_ed25519_scalar_add
_product = sodium.crypto_core_ed25519_scalar_mul


class ShuffleProof(Struct, frozen=True, array_like=True):
    commitments: tuple[Bytes32, ...]
    chain: tuple[Bytes32, ...]
    challenge: Bytes32
    totals: tuple[Bytes32, Bytes32, Bytes32, Bytes32]
    links: tuple[Bytes32, ...]
    places: tuple[Bytes32, ...]


class Mix(Struct, frozen=True, array_like=True):
    """What a proof is about."""

    context: bytes
    """Names the game, the deck and the shuffler."""
    key: bytes
    before: Sequence[Cipher]
    after: Sequence[Cipher]


def shuffle(
    context: bytes, key: bytes, before: Sequence[Cipher], secret: bytes
) -> tuple[tuple[Cipher, ...], ShuffleProof]:
    secret = digest("shuffle", secret, context, key, before)
    order = Stream(secret).shuffled(range(len(before)))
    masks = _scalars("mask", secret, len(before))
    after = tuple([reencrypt(before[source], key, masks[source]) for source in order])
    return after, prove(Mix(context, key, before, after), order, masks, secret)


def prove(mix: Mix, order: Sequence[int], masks: Sequence[bytes], secret: bytes) -> ShuffleProof:
    """`after[i]` is `before[order[i]]`, encrypted again with `masks[order[i]]`. There is at least one."""
    count = len(order)
    start, bases = _generator(0), _bases(count)
    secret = digest("shuffle nonces", secret, mix)
    hiders, chain_hiders = _scalars("hider", secret, count), _scalars("chain hider", secret, count)

    commitments = [times_base(hider) for hider in hiders]
    for base, source in zip(bases, order, strict=True):
        commitments[source] = add(commitments[source], base)
    statement = digest("shuffle statement", mix, commitments)
    weights = _scalars("shuffle weight", statement, count)
    permuted = [weights[source] for source in order]

    chain, chain_hider = [start], bytes(32)
    for hider, weight in zip(chain_hiders, permuted, strict=True):
        chain.append(add(times_base(hider), times(weight, chain[-1])))
        chain_hider = _plus(_product(chain_hider, weight), hider)

    nonces = _scalars("total nonce", secret, 4)
    link_nonces, place_nonces = _scalars("link nonce", secret, count), _scalars("place nonce", secret, count)
    announced = _image(mix, chain, nonces, link_nonces, place_nonces)
    challenge = scalar("shuffle challenge", statement, chain[1:], announced)

    def respond(some_nonces: Sequence[bytes], secrets: Sequence[bytes]) -> tuple[bytes, ...]:
        return tuple([_plus(n, _product(challenge, s)) for n, s in zip(some_nonces, secrets, strict=True)])

    s1, s2, s3, s4 = respond(
        nonces, (reduce(_plus, hiders), chain_hider, _dot(hiders, weights), _dot(masks, weights))
    )
    links, places = respond(link_nonces, chain_hiders), respond(place_nonces, permuted)
    return ShuffleProof(tuple(commitments), tuple(chain[1:]), challenge, (s1, s2, s3, s4), links, places)


def holds(mix: Mix, proof: ShuffleProof) -> bool:
    """Each point of the shuffler's is multiplied by itself, which libsodium refuses outside the subgroup."""
    count = len(mix.before)
    lists = mix.after, proof.commitments, proof.chain, proof.links, proof.places
    if not count or any(len(items) != count for items in lists):
        return False
    if not all(map(is_reduced, (*proof.totals, *proof.links, *proof.places))):
        return False
    statement = digest("shuffle statement", mix, proof.commitments)
    weights = _scalars("shuffle weight", statement, count)
    start = _generator(0)
    try:
        claimed = [
            subtract(reduce(add, proof.commitments), _sum_of_bases(count)),
            subtract(proof.chain[-1], times(reduce(_product, weights), start)),
            _weighted(weights, proof.commitments),
            _weighted(weights, (first for first, _ in mix.before)),
            _weighted(weights, (second for _, second in mix.before)),
            *proof.chain,
        ]
        answered = _image(mix, [start, *proof.chain], proof.totals, proof.links, proof.places)
        announced = [subtract(a, times(proof.challenge, c)) for a, c in zip(answered, claimed, strict=True)]
    except CryptoError:
        return False
    return proof.challenge == scalar("shuffle challenge", statement, proof.chain, announced)


def _image(
    mix: Mix, chain: Sequence[bytes], totals: Sequence[bytes], links: Sequence[bytes], places: Sequence[bytes]
) -> list[bytes]:
    """The map whose preimage the shuffler knows. Of its nonces, it gives t_1 to t_4 and each t^_i."""
    return [
        times_base(totals[0]),
        times_base(totals[1]),
        add(times_base(totals[2]), _weighted(places, _bases(len(places)))),
        subtract(_weighted(places, (first for first, _ in mix.after)), times_base(totals[3])),
        subtract(_weighted(places, (second for _, second in mix.after)), times(totals[3], mix.key)),
        *(
            add(times_base(link), times(place, previous))
            for link, place, previous in zip(links, places, chain[:-1], strict=True)
        ),
    ]


@lru_cache(maxsize=1024)
def _generator(index: int) -> bytes:
    """Nobody knows the discrete logarithm of one to another, or to the group's own generator."""
    return sodium.crypto_core_ed25519_from_uniform(digest("shuffle generator", index))


def _bases(count: int) -> list[bytes]:
    return [_generator(index + 1) for index in range(count)]


@lru_cache(maxsize=8)
def _sum_of_bases(count: int) -> bytes:
    return reduce(add, _bases(count))


def _scalars(label: str, source: bytes, count: int) -> list[bytes]:
    return [scalar(label, source, index) for index in range(count)]


def _weighted(weights: Sequence[bytes], points: Iterable[bytes]) -> bytes:
    return reduce(add, map(times, weights, points))


def _dot(these: Sequence[bytes], those: Sequence[bytes]) -> bytes:
    return reduce(_plus, map(_product, these, those))
