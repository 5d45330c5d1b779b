import asyncio

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairtable.encoding import pack
from fairtable.keys import Identity
from fairtable.net import errors
from fairtable.net.handshake import Met
from fairtable.net.messages import Banner
from lanrace.words.reasons import explained
from tests.net.wires import ACCEPTOR, DIALLER, LOCKS, SECRET, SETTINGS, TABLE_ID, shake

KINDS = pytest.mark.parametrize("kind", LOCKS)
SENDERS = st.sampled_from(["dialler", "acceptor"])
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.text(max_size=8)
    | st.binary(max_size=40),
    lambda values: st.lists(values, max_size=4),
    max_leaves=5,
)


@KINDS
async def test_each_side_learns_the_others_key_and_only_a_newcomer_is_sent_the_secret(kind):
    dialler, acceptor, _ = await shake(kind)
    assert dialler == Met(ACCEPTOR.key, 27460, TABLE_ID, SECRET if kind == "newcomer" else b"")
    assert acceptor == Met(DIALLER.key, 27461, TABLE_ID)


@KINDS
async def test_a_relay_with_its_own_certificate_convinces_neither_side(kind):
    dialler, acceptor, sent = await shake(kind, seen_certificate=b"the relay's certificate")
    assert not isinstance(dialler, Met)
    assert not isinstance(acceptor, Met)
    assert SECRET not in b"".join(sent["acceptor"])


@KINDS
@pytest.mark.parametrize("replayed", ["dialler", "acceptor"])
async def test_a_recording_of_one_side_does_not_convince_the_other(kind, replayed):
    *_, earlier = await shake(kind)
    dialler, acceptor, _ = await shake(
        kind, lambda sender, index, frame: earlier[sender][index] if sender == replayed else frame
    )
    assert not isinstance(acceptor if replayed == "dialler" else dialler, Met)


@KINDS
async def test_a_key_cannot_be_claimed_without_its_secret_half(kind):
    impostor = Identity(b"\x03" * 32)
    impostor.key = DIALLER.key
    _, acceptor, _ = await shake(kind, dialler=impostor)
    assert "false proof" in str(acceptor)


async def test_a_later_protocol_is_told_apart_though_its_greeting_cannot_be_read():
    later = {0: pack(Banner(SETTINGS.protocol + 1, SETTINGS.release, TABLE_ID)), 1: b"\xc1 some new greeting"}
    dialler, _, _ = await shake(
        "open", lambda sender, index, frame: later[index] if sender == "acceptor" else frame
    )
    assert isinstance(dialler, errors.OtherVersion)
    assert "Upgrade this machine" in explained(dialler)


@st.composite
def changes(draw):
    """A way to spoil a frame: other bytes, a flipped bit, a cut, a splice or one field replaced."""
    at, noise, value = draw(st.integers(0, 1000)), draw(st.binary(min_size=1, max_size=64)), draw(VALUES)

    def flip(frame):
        return (int.from_bytes(frame) ^ 1 << at % (8 * len(frame))).to_bytes(len(frame))

    def replace_field(frame):
        fields = msgpack.unpackb(frame)
        fields[at % len(fields)] = value
        return msgpack.packb(fields)

    return draw(
        st.sampled_from(
            [
                flip,
                replace_field,
                lambda frame: noise,
                lambda frame: frame[: at % len(frame)],
                lambda frame: frame[: at % len(frame)] + noise + frame[at % len(frame) :],
            ]
        )
    )


def check_spoiled(kind, victim, target, change):
    spoiled = []

    def tamper(sender, index, frame):
        if (sender, index) != (victim, target) or change(frame) == frame:
            return frame
        spoiled.append(frame)
        return change(frame)

    dialler, acceptor, _ = asyncio.run(shake(kind, tamper))
    linked = isinstance(dialler, Met) and isinstance(acceptor, Met)
    assert linked == (not spoiled)


@pytest.mark.parametrize("kind", ["open", "member"])
@settings(max_examples=300, deadline=None)
@given(SENDERS, st.integers(0, 3), changes())
def test_no_spoiled_frame_makes_a_link_or_a_crash(kind, victim, target, change):
    check_spoiled(kind, victim, target, change)


@settings(max_examples=50, deadline=None)
@given(SENDERS, st.integers(1, 3), changes())
def test_nor_does_one_in_the_exchange_of_a_code(victim, target, change):
    check_spoiled("newcomer", victim, target, change)


def test_the_secret_handed_to_a_newcomer_is_signed():
    check_spoiled("newcomer", "acceptor", 3, lambda frame: frame.replace(SECRET, bytes(32)))


@pytest.mark.parametrize("point", [bytes(32), b"\x01" + bytes(31), b"\xff" * 32, b"\x02" + bytes(31), b""])
async def test_a_spake_message_outside_the_group_is_refused(point):
    def tamper(sender, index, frame):
        return pack(("hello", bytes(32), b"A" + point)) if (sender, index) == ("dialler", 1) else frame

    _, acceptor, _ = await shake("newcomer", tamper)
    assert "SPAKE2" in str(acceptor)
