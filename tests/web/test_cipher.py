"""The page's own X25519 and ChaCha20-Poly1305, against the RFCs' vectors and against `cryptography`."""

import random

import pytest
import pytest_asyncio
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from tests.web.stage import Stage

pytestmark = pytest.mark.asyncio(loop_scope="module")

CALL = """async ([name, calls]) => {
  const cipher = await import("/static/cipher.js");
  const bytes = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const hex = (bytes) => bytes && Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const argument = (given) => (typeof given === "string" ? bytes(given) : given);
  return calls.map((given) => hex(cipher[name](...given.map(argument))));
}"""
NINE = (9).to_bytes(32, "little")
P = 2**255 - 19
SUNSCREEN = (
    b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
    b"sunscreen would be it."
)
hexed = bytes.fromhex


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def call(chromium):
    """Runs one of the script's functions on each list of arguments."""
    page = (await Stage.open(chromium)).page

    async def call(name, *calls):
        given = [[each.hex() if isinstance(each, bytes) else each for each in call] for call in calls]
        return [None if each is None else hexed(each) for each in await page.evaluate(CALL, [name, given])]

    return call


async def test_x25519_gives_the_vectors_of_rfc_7748(call):
    alice = hexed("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
    bobs_key = hexed("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f")
    vectors = {
        (
            hexed("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4"),
            hexed("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c"),
        ): "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
        (
            hexed("4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d"),
            hexed("e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493"),
        ): "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
        (NINE, NINE): "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079",
        (alice, NINE): "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a",
        (alice, bobs_key): "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
    }
    assert [each.hex() for each in await call("x25519", *vectors)] == list(vectors.values())


async def test_x25519_agrees_with_the_library_on_random_and_unreduced_points(call):
    dice = random.Random(7748)
    edges = [number.to_bytes(32, "little") for number in (2, P - 2, P + 2, 2**255 - 1, 2**256 - 1)]
    pairs = [(dice.randbytes(32), point) for point in (*edges, *(dice.randbytes(32) for _ in range(200)))]
    assert await call("x25519", *pairs) == [
        X25519PrivateKey.from_private_bytes(secret).exchange(X25519PublicKey.from_public_bytes(point))
        for secret, point in pairs
    ]


async def test_chacha20_poly1305_gives_the_vectors_of_rfc_8439(call):
    (block,) = await call("chacha20", (bytes(range(32)), 1, hexed("000000090000004a00000000"), bytes(64)))
    assert block == hexed(
        "10f1e7e4d13b5915500fdd1fa32071c4c7d1f4c733c068030422aa9ac3d46c4e"
        "d2826446079faa0914c2d705d98b02a2b5129cd1de164eb9cbd083e8a2503c4e"
    )
    key, nonce = bytes(range(0x80, 0xA0)), hexed("070000004041424344454647")
    (sealed,) = await call("encrypt", (key, nonce, SUNSCREEN, hexed("50515253c0c1c2c3c4c5c6c7")))
    assert sealed == hexed(
        "d31a8d34648e60db7b86afbc53ef7ec2a4aded51296e08fea9e2b5a736ee62d63dbea45e8ca9671282fafb69da92728b"
        "1a71de0a9e060b2905d6a5b67ecd3b3692ddbd7f2d778b8c9803aee328091b58fab324e4fad675945585808b4831d7bc"
        "3ff4def08e4b7a9de576d26586cec64b6116"
        "1ae10b594f09e26a7e902ecbd0600691"
    )


async def test_chacha20_poly1305_agrees_with_the_library_at_every_length_round_a_block(call):
    dice = random.Random(8439)
    texts = [dice.randbytes(length) for length in (*range(200), 20_000)]
    cases = [(dice.randbytes(32), dice.randbytes(12), text, dice.randbytes(len(text) % 37)) for text in texts]
    sealed = [
        (key, nonce, ChaCha20Poly1305(key).encrypt(nonce, text, more), more)
        for key, nonce, text, more in cases
    ]
    assert await call("encrypt", *cases) == [case[2] for case in sealed]
    assert await call("decrypt", *sealed) == texts


async def test_a_message_with_any_bit_changed_or_any_end_cut_off_does_not_open(call):
    key, nonce = bytes(range(32)), bytes(12)
    sealed = ChaCha20Poly1305(key).encrypt(nonce, b"a card and a token", None)
    number = int.from_bytes(sealed)
    spoilt = [(number ^ 1 << bit).to_bytes(len(sealed)) for bit in range(8 * len(sealed))]
    spoilt += [sealed[:length] for length in range(len(sealed))]
    assert set(await call("decrypt", *((key, nonce, each) for each in spoilt))) == {None}
