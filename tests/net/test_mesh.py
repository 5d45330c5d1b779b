import asyncio
import contextlib
import dataclasses
import logging
import socket
import ssl
import time

import msgspec
import pytest

from fairtable.encoding import pack
from fairtable.net import dialling, errors, limits, sockets
from fairtable.net.adapters import adapters
from fairtable.net.addresses import Address
from fairtable.net.certificate import dialling_context
from fairtable.net.discovery import ask
from fairtable.net.handshake import expect
from fairtable.net.messages import DATA, Contacts, LinkWelcome, Refusal
from fairtable.net.table import Advert, Contact, Ticket
from fairtable.reasons import why_of
from tests.net.peers import LOOPBACK, all_linked, identities, shake_hands, talk, until
from tests.said import raises_saying


async def table(peer, size, code=None):
    peers = [peer() for _ in range(size)]
    await peers[0].mesh.open(code)
    await asyncio.gather(*(one.mesh.join(peers[0].mesh.addresses, code) for one in peers[1:]))
    await until(lambda: all_linked(*peers))
    return peers


@contextlib.contextmanager
def deaf_port():
    """Takes connections and says nothing."""
    with socket.create_server(("127.0.0.1", 0)) as sock:
        yield Address(*sock.getsockname())


@pytest.mark.parametrize("code", [None, "purple otter"])
async def test_six_who_know_only_the_opener_all_link(peer, code):
    peers = await table(peer, 6, code)
    await peers[0].mesh.close()
    await until(lambda: all_linked(*peers[1:]))
    await talk(peers[1], peers[5])
    late = peer()
    assert await late.mesh.join(peers[3].mesh.addresses, code) == peers[3].key
    await until(lambda: all_linked(late, *peers[1:]))
    assert late.mesh.table_id == peers[0].mesh.table_id


async def test_frames_of_every_size_arrive_whole_and_in_order_even_just_before_closing(peer):
    ann, bob = await table(peer, 2)
    frames = [bytes([n]) * size for n, size in enumerate([0, 1, 16384, limits.MAX_FRAME_BYTES, 5] * 3)]
    for frame in frames[:5]:
        ann.mesh.send(bob.key, frame)
    ann.mesh.send(bob.key, *frames[5:])
    with pytest.raises(ValueError, match="over the limit"):
        ann.mesh.send(bob.key, bytes(limits.MAX_FRAME_BYTES + 1))
    await until(lambda: len(bob.frames) == len(frames))
    ann.mesh.send(bob.key, b"goodbye")
    await ann.mesh.close()
    await until(lambda: not bob.up)
    assert [frame for _, frame in bob.frames] == [*frames, b"goodbye"]


@pytest.mark.parametrize("opener_is_lower", [True, False])
async def test_a_large_frame_sent_on_linking_is_the_first_to_arrive(peer, opener_is_lower):
    ann, bob = map(peer, identities(2)[:: 1 if opener_is_lower else -1])
    for one in (ann, bob):
        one.linked = lambda key, one=one: (one.up.add(key), one.mesh.send(key, bytes(500_000)))
    await ann.mesh.open()
    await bob.mesh.join(ann.mesh.addresses)
    await until(lambda: ann.frames and bob.frames)
    assert (ann.frames, bob.frames) == ([(bob.key, bytes(500_000))], [(ann.key, bytes(500_000))])


async def test_joining_does_not_wait_for_addresses_that_lead_nowhere(peer, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_S", 1000)
    ann, bob = peer(), peer()
    await ann.mesh.open()
    with deaf_port() as deaf:
        await asyncio.wait_for(bob.mesh.join([deaf, *ann.mesh.addresses]), 30)
    await talk(ann, bob)


async def test_a_closed_port_and_another_table_are_explained(peer, monkeypatch):
    monkeypatch.setattr(dialling, "_PATIENCE_S", 0)
    ann, bob = peer(), peer()
    await ann.mesh.open()
    with raises_saying(errors.Unreachable, "Another table"):
        await bob.mesh.join(ann.mesh.addresses, table_id=bytes(16))
    await ann.mesh.close()
    with raises_saying(errors.Unreachable, f"No table is open at {ann.mesh.addresses[0]}"):
        await bob.mesh.join(ann.mesh.addresses)


async def test_another_kind_of_server_is_not_taken_for_a_table(peer, monkeypatch):
    monkeypatch.setattr(dialling, "_PATIENCE_S", 0)

    def serve(reader, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        with raises_saying(errors.Unreachable, "did not answer as a table"):
            await peer().mesh.join([Address(*server.sockets[0].getsockname())])


async def test_an_advert_is_tidied_and_a_joiner_passes_it_on(peer):
    ann, bob = peer(), peer()
    await ann.mesh.open()
    ann.mesh.set_advert(Advert("\x1bAnn\u202e " + "🏁" * 500, "carts", 3, True))
    await bob.mesh.join(ann.mesh.addresses)
    found = await ask(bob.mesh.addresses, LOOPBACK)
    assert found.advert == Advert("Ann " + "🏁" * 44, "carts", 3, True)
    assert (found.table_id, found.locked, found.mismatch) == (ann.mesh.table_id, False, None)


@pytest.mark.parametrize("opener_is_lower", [True, False])
async def test_a_refusal_that_the_joiner_does_not_know_is_not_shown(peer, opener_is_lower):
    ann, bob = map(peer, identities(2)[:: 1 if opener_is_lower else -1])
    await ann.mesh.open()
    ann.refusals[bob.key] = "The table is \x07full.\n" + "🏁" * 2000
    with raises_saying(errors.TurnedAway, r"^The table turned this machine away\.$"):
        await bob.mesh.join(ann.mesh.addresses)
    assert ann.changes == bob.changes == []


async def test_a_dropped_peer_hears_why_and_is_kept_out(peer):
    ann, bob, cy = await table(peer, 3)
    ann.refusals[bob.key] = "removed"
    ann.mesh.send(bob.key, b"last words")
    ann.mesh.drop(bob.key, "removed")
    assert bob.key in ann.up, "the listener must not be called from inside `drop`"
    await until(lambda: ann.key not in bob.up and bob.key not in ann.up)
    assert bob.frames == [(ann.key, b"last words")]
    assert [(key, why_of(error).facts) for key, error in bob.rebuffs] == [(ann.key, {"code": "removed"})]
    await talk(ann, cy)
    assert ann.mesh.neighbours == (cy.key,)


@pytest.mark.parametrize("code", [None, "purple otter"])
async def test_a_saved_ticket_finds_the_table_from_a_new_port(peer, code):
    ann, bob, cy = await table(peer, 3, code)
    await until(lambda: bob.saved and len(bob.saved.contacts) == 2)
    ticket = msgspec.msgpack.decode(pack(bob.saved), type=Ticket)
    await asyncio.gather(bob.mesh.close(), ann.mesh.close())
    bob = peer(bob.identity)
    await bob.mesh.reopen(ticket)
    await until(lambda: all_linked(bob, cy))
    await talk(bob, cy)


async def test_a_peer_that_comes_back_upgraded_is_told_who_is_behind(peer):
    ann, bob = await table(peer, 2)
    await bob.mesh.close()
    again = peer(bob.identity, dataclasses.replace(LOOPBACK, protocol=LOOPBACK.protocol + 1))
    await again.mesh.reopen(bob.mesh.ticket)
    await until(lambda: again.rebuffs)
    assert [(key, type(error)) for key, error in again.rebuffs] == [(ann.key, errors.OtherVersion)]


async def test_peers_that_dial_each_other_at_once_keep_one_link(peer):
    for _ in range(10):
        ann, bob = await table(peer, 2)
        for one, other in ((ann, bob), (bob, ann)):
            one.mesh._links.get(other.key).connection.abort("cut")
        for one, other in ((ann, bob), (bob, ann)):
            one.mesh._redial.dial(other.mesh.addresses[0], other.key)
        await until(lambda a=ann, b=bob: not a.mesh._redial.dialling | b.mesh._redial.dialling)
        await talk(ann, bob)
        assert [change for change, _ in ann.changes] == ["linked", "unlinked", "linked"]
        assert [change for change, _ in bob.changes] == ["linked", "unlinked", "linked"]


async def test_welcomes_that_arrive_out_of_order_leave_the_later_link_standing(peer):
    lower, higher = identities(2)
    ann = peer(higher)
    await ann.mesh.open()
    first, second = await shake_hands(ann, lower), await shake_hands(ann, lower)
    await expect(first, LinkWelcome), await expect(second, LinkWelcome)
    second.send(pack(LinkWelcome(b"bare", 2)))
    await until(lambda: ann.up)
    first.send(pack(LinkWelcome(b"bare", 1)))
    with pytest.raises(errors.Unreachable):
        await expect(first, LinkWelcome)
    second.send(DATA + b"still here")
    await until(lambda: ann.frames)
    assert ann.changes == [("linked", lower.key)]
    first.abort("done"), second.abort("done")


async def bare_link(ann, identity):
    """A link with nothing behind it: it sends no pings and reads no frames."""
    connection = await shake_hands(ann, identity)
    connection.send(pack(LinkWelcome(b"bare", 99)))
    await until(lambda: identity.key in ann.up)
    return connection


@pytest.mark.parametrize("opener_is_lower", [True, False])
async def test_a_new_link_replaces_a_half_open_one(peer, monkeypatch, opener_is_lower):
    monkeypatch.setattr(limits, "SILENT_TICKS", 1000)
    monkeypatch.setattr(limits, "PROBE_S", 0.05)
    ann, bob = map(peer, identities(2)[:: 1 if opener_is_lower else -1])
    await ann.mesh.open()
    stale = await bare_link(ann, bob.identity)
    await bob.mesh.join(ann.mesh.addresses)
    await talk(ann, bob)
    assert [change for change, _ in ann.changes] == ["linked", "unlinked", "linked"]
    stale.abort("done")


async def test_a_silent_link_is_dropped_and_an_idle_one_is_not(peer, monkeypatch):
    monkeypatch.setattr(limits, "TICK_S", 0.02)
    ann, bob = await table(peer, 2)
    (mute,) = identities(1)
    connection = await bare_link(ann, mute)
    await until(lambda: mute.key not in ann.up)
    assert bob.changes == [("linked", ann.key)]
    connection.abort("done")


async def test_after_a_sleep_links_are_made_afresh(peer, monkeypatch):
    monkeypatch.setattr(limits, "TICK_S", 0.02)
    ann, bob = await table(peer, 2)
    await until(lambda: ann.mesh._network._seen_s and bob.mesh._network._seen_s)
    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() + 3600)
    await until(lambda: ("unlinked", bob.key) in ann.changes)
    await talk(ann, bob)


@pytest.mark.parametrize(
    "frames",
    [
        [DATA + bytes(limits.MAX_FRAME_BYTES + 1)],
        [b""],
        [b"\x91\xa4what"],
        [b"\x91" * 10_000],
        [pack(Refusal("unwelcome", "x" * limits.MAX_CONTROL_FRAME_BYTES))],
        [DATA] * 1000,
        [pack(Contacts(()))] * 5,
    ],
    ids=["too long", "empty", "unknown", "nested", "long control", "flood", "gossip flood"],
)
async def test_a_peer_past_a_limit_loses_its_link_and_the_rest_go_on(peer, monkeypatch, frames):
    monkeypatch.setattr(limits, "SILENT_TICKS", 1000)
    ann, bob = await table(peer, 2)
    monkeypatch.setattr(limits, "FRAME_BURST", 500)
    monkeypatch.setattr(limits, "FRAMES_PER_S", 1)
    (rude,) = identities(1)
    connection = await bare_link(ann, rude)
    for frame in frames:
        connection.send(frame)
    await until(lambda: rude.key not in ann.up)
    assert len(ann.frames) <= 600
    assert ann.rebuffs == []
    await talk(ann, bob)
    connection.abort("done")


async def test_a_peer_that_does_not_read_is_cut_off(peer):
    (ann,) = await table(peer, 1)
    (deaf,) = identities(1)
    connection = await bare_link(ann, deaf)
    sent_bytes = 0
    while ann.mesh.neighbours:
        ann.mesh.send(deaf.key, bytes(limits.MAX_FRAME_BYTES))
        sent_bytes += limits.MAX_FRAME_BYTES
        assert sent_bytes < 3 * limits.MAX_UNSENT_BYTES
    assert sent_bytes >= limits.MAX_UNSENT_BYTES
    connection.abort("done")


async def test_idle_strangers_are_limited_and_then_timed_out(peer, monkeypatch):
    ann, bob = await table(peer, 2)
    strangers = [await asyncio.open_connection(*ann.mesh.addresses[0]) for _ in range(40)]
    await until(lambda: sum(reader.at_eof() for reader, _ in strangers) == 40 - limits.MAX_STRANGERS_PER_HOST)
    await talk(ann, bob)
    for _, writer in strangers:
        writer.close()
    await until(lambda: all(stranger.gone.is_set() for stranger in ann.mesh._listening._strangers))
    monkeypatch.setattr(limits, "HANDSHAKE_S", 0.05)
    reader, writer = await asyncio.open_connection(*ann.mesh.addresses[0])
    assert await asyncio.wait_for(reader.read(), 10) == b""
    writer.close()


async def test_connections_that_come_too_fast_are_refused(peer, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTION_BURST", 3)
    monkeypatch.setattr(limits, "CONNECTIONS_PER_HOST_PER_S", 0.001)
    monkeypatch.setattr(dialling, "_PATIENCE_S", 0)
    (ann,) = await table(peer, 1)
    for _ in range(3):
        await ask(ann.mesh.addresses, LOOPBACK)
    with pytest.raises(errors.Unreachable):
        await ask(ann.mesh.addresses, LOOPBACK)


@pytest.mark.parametrize(
    ("tls", "data"),
    [(False, b"GET / HTTP/1.1\r\n\r\n"), (True, (limits.MAX_HANDSHAKE_FRAME_BYTES + 1).to_bytes(4))],
)
async def test_a_stranger_that_talks_nonsense_is_shut_out_at_once(peer, monkeypatch, tls, data):
    monkeypatch.setattr(limits, "HANDSHAKE_S", 1000)
    ann, bob = await table(peer, 2)
    reader, writer = await asyncio.open_connection(
        *ann.mesh.addresses[0], ssl=dialling_context() if tls else None
    )
    writer.write(data)
    await asyncio.wait_for(reader.read(), 30)
    writer.transport.abort()
    await talk(ann, bob)


async def test_older_tls_is_refused(peer):
    (ann,) = await table(peer, 1)
    older = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    older.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises(ssl.SSLError, match="PROTOCOL_VERSION"):
        await asyncio.open_connection(*ann.mesh.addresses[0], ssl=older)


async def test_a_peer_is_redialled_even_with_no_room_for_hearsay(peer, monkeypatch):
    ann, bob = await table(peer, 2)
    monkeypatch.setattr(limits, "MAX_DIALS", 0)
    ann.mesh._links.get(bob.key).connection.abort("cut")
    await talk(ann, bob)


async def test_when_the_door_is_crowded_the_oldest_stranger_makes_way(peer, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STRANGERS", 3)
    (ann,) = await table(peer, 1)
    strangers = [await asyncio.open_connection(*ann.mesh.addresses[0]) for _ in range(3)]
    await peer().mesh.join(ann.mesh.addresses)
    await until(strangers[0][0].at_eof)
    assert not strangers[2][0].at_eof()
    for _, writer in strangers:
        writer.close()


async def test_a_table_has_a_most_links(peer, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINKS", 1)
    ann, _ = await table(peer, 2)
    with raises_saying(errors.TurnedAway, "as many machines as it can link"):
        await peer().mesh.join(ann.mesh.addresses)


async def test_gossip_is_bounded_and_cannot_lead_outside_the_interface(peer, monkeypatch):
    ann, bob = await table(peer, 2)
    monkeypatch.setattr(ann.mesh._redial, "dial", lambda *_: None)
    (gossip,) = identities(1)
    connection = await bare_link(ann, gossip)
    inside = Address("127.0.0.1", bob.mesh.addresses[0].port)
    outside = (Address("192.168.1.9", 27460), Address("127.0.0.1", 22), Address("localhost", 27460))
    for batch in range(5):
        contacts = [Contact(bytes([batch, n]) * 16, (*outside, inside)) for n in range(30)]
        connection.send(pack(Contacts(tuple(contacts))))
    connection.send(DATA)
    await until(lambda: ann.frames)
    known = dict(map(msgspec.structs.astuple, ann.mesh.ticket.contacts))
    assert len(known) == limits.MAX_CONTACTS
    assert bob.key in known
    assert {addresses for key, addresses in known.items() if key != gossip.key} == {(inside,)}
    connection.abort("done")


async def test_a_taken_port_is_passed_over_unless_it_was_asked_for(peer):
    with deaf_port() as taken:
        with sockets.listen(adapters("127.0.0.1")[0], [taken.port, 0])[0] as sock:
            assert sock.getsockname()[1] != taken.port
        with raises_saying(errors.CannotListen, f"Port {taken.port} cannot be opened"):
            await peer(settings=dataclasses.replace(LOOPBACK, port=taken.port)).mesh.open()


async def test_an_interface_that_is_not_there_lists_those_that_are(peer):
    with raises_saying(errors.BadAddress, r'no address "wifi9"\.\nUse one of: .*127\.0\.0\.1'):
        await peer(settings=dataclasses.replace(LOOPBACK, interface="wifi9")).mesh.open()


async def test_the_log_holds_no_secret(peer, caplog):
    caplog.set_level(logging.DEBUG, "fairtable.net")
    ann, _ = await table(peer, 2, "purple otter")
    with pytest.raises(errors.WrongCode):
        await peer().mesh.join(ann.mesh.addresses, "purple utter")
    secret = ann.mesh.ticket.secret
    written = caplog.text + repr(ann.mesh.ticket)
    assert "linked to" in written
    assert not any(word in written for word in ("purple", secret.hex(), repr(secret)))
