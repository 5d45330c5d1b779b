"""A table that calls a joiner, on loopback. Asking to be called needs multicast: see tests/lan."""

import asyncio
import dataclasses

import pytest

from fairtable.net import calls_out, errors, limits
from fairtable.net.connection import CALL
from lanrace.words.reasons import explained
from tests.net.peers import LOOPBACK, all_linked, talk, until
from tests.said import raises_saying


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(calls_out, "_CALL_AGAIN_S", 0.02)


async def waiting(joiner, code=None):
    """The join that is under way, and the address on the joiner's screen."""
    shown = []
    joining = asyncio.create_task(joiner.mesh.join_when_called(code, shown.extend))
    await until(lambda: shown)
    return joining, shown[0]


@pytest.mark.parametrize("code", [None, "purple otter"])
async def test_a_machine_that_is_dialled_joins_the_whole_table(peer, code):
    ann, bob, cy = peer(), peer(), peer()
    await ann.mesh.open(code)
    await bob.mesh.join(ann.mesh.addresses, code)
    joining, address = await waiting(cy, code)
    ann.mesh.dial(f" {address} ")
    assert [dial.address for dial in ann.mesh.status.dials] == [address]
    assert await joining == ann.key
    await until(lambda: all_linked(ann, bob, cy) and not ann.mesh.status.dials)
    await talk(cy, ann)
    assert (cy.mesh.table_id, cy.mesh.ticket.secret) == (ann.mesh.table_id, ann.mesh.ticket.secret)


@pytest.mark.parametrize(
    ("lock", "code", "error"),
    [
        ("purple otter", None, errors.CodeNeeded),
        ("purple otter", "purple badger", errors.WrongCode),
        (None, "purple otter", errors.NotLocked),
    ],
)
async def test_a_call_opens_no_lock_and_the_table_calls_again(peer, lock, code, error):
    ann, bob = peer(), peer()
    await ann.mesh.open(lock)
    joining, address = await waiting(bob, code)
    ann.mesh.dial(str(address))
    with pytest.raises(error):
        await joining
    assert ann.changes == bob.changes == []
    again = peer(settings=dataclasses.replace(LOOPBACK, port=address.port))
    await again.mesh.join_when_called(lock, lambda addresses: None)
    await talk(ann, again)


async def test_a_stranger_cannot_get_into_a_locked_table_by_calling_it(peer, monkeypatch):
    monkeypatch.setattr(limits, "KEEP_CALLING_S", 0.2)
    ann, stranger = peer(), peer()
    await ann.mesh.open("purple otter")
    await stranger.mesh.open()
    stranger.mesh.table_id = ann.mesh.table_id
    stranger.mesh.dial(str(ann.mesh.addresses[0]))
    await until(lambda: stranger.mesh.status.dials[0].failure)
    assert "Nobody joined from 127.0.0.1" in explained(stranger.mesh.status.dials[0].failure)
    assert ann.changes == stranger.changes == []


async def test_a_member_that_knows_no_address_can_be_dialled_back_in(peer):
    ann, bob = peer(), peer()
    await ann.mesh.open("purple otter")
    await bob.mesh.reopen(ann.mesh.ticket)
    ann.mesh.dial(str(bob.mesh.addresses[0]))
    await talk(ann, bob)


async def test_a_waiting_machine_outlasts_callers_that_talk_nonsense(peer):
    ann, bob = peer(), peer()
    await ann.mesh.open()
    joining, address = await waiting(bob)
    for nonsense in (b"GET / HTTP/1.1\r\n\r\n", CALL + b"\0\0not TLS at all"):
        reader, writer = await asyncio.open_connection(*address)
        for piece in (nonsense[:3], nonsense[3:]):
            writer.write(piece)
            await writer.drain()
        await asyncio.gather(reader.read(), return_exceptions=True)
        writer.transport.abort()
    ann.mesh.dial(str(address))
    assert await joining == ann.key


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "not an address"),
        ("203.0.113.7", "not an address on this network"),
        ("example.org", "not an address on this network"),
        ("127.0.0.1:22", "not an address on this network"),
        ("{own}", "is this machine"),
    ],
)
async def test_what_cannot_be_dialled_is_refused_at_once(peer, typed, why):
    ann = peer()
    await ann.mesh.open()
    with raises_saying(errors.BadAddress, why):
        ann.mesh.dial(typed.format(own=ann.mesh.addresses[0]))
    assert ann.mesh.status.dials == ()


async def test_only_so_many_addresses_are_dialled_at_once(peer, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TYPED_DIALS", 1)
    ann, *others = peer(), peer(), peer()
    for one in (ann, *others):
        await one.mesh.open()
    first, second = (str(other.mesh.addresses[0]) for other in others)
    ann.mesh.dial(first), ann.mesh.dial(first)
    with raises_saying(errors.BadAddress, "being dialled already"):
        ann.mesh.dial(second)
