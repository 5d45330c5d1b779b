"""Meshes on loopback, with a listener that writes down what it hears."""

import asyncio
import secrets

from fairtable.encoding import pack
from fairtable.keys import Identity
from fairtable.net import dialling, handshake
from fairtable.net.adapters import adapters
from fairtable.net.mesh import Mesh
from fairtable.net.messages import DiallerRun
from fairtable.net.table import LinkSettings

VERSION = (1, 2, 0)
LOOPBACK = LinkSettings(VERSION, interface="127.0.0.1", port=0, discovery=False)


def identities(count):
    """In the order of their keys."""
    return sorted((Identity(secrets.token_bytes(32)) for _ in range(count)), key=lambda one: one.key)


async def until(condition, limit_s=30):
    async with asyncio.timeout(limit_s):
        while not condition():
            await asyncio.sleep(0.005)


class Peer:
    def __init__(self, identity=None, settings=LOOPBACK):
        self.identity = identity or identities(1)[0]
        self.key = self.identity.key
        self.mesh = Mesh(self.identity, self, settings)
        self.up = set()
        self.changes = []
        self.frames = []
        self.rebuffs = []
        self.refusals = {}
        self.saved = None

    def admit(self, key):
        return self.refusals.get(key)

    def linked(self, key):
        assert key not in self.up
        self.up.add(key)
        self.changes.append(("linked", key))

    def unlinked(self, key):
        self.up.remove(key)
        self.changes.append(("unlinked", key))

    def received(self, key, frame):
        assert key in self.up
        self.frames.append((key, frame))

    def rebuffed(self, key, error):
        self.rebuffs.append((key, error))

    def contacts_changed(self):
        self.saved = self.mesh.ticket


def all_linked(*peers):
    return all(peer.up == {other.key for other in peers} - {peer.key} for peer in peers)


async def talk(one, other):
    """Fails unless frames pass both ways. Each is sent until it arrives, as a link may be changing."""
    for sender, receiver in ((one, other), (other, one)):
        frame = secrets.token_bytes(8)
        async with asyncio.timeout(30):
            while (sender.key, frame) not in receiver.frames:
                sender.mesh.send(receiver.key, frame)
                await asyncio.sleep(0.01)


async def shake_hands(peer, identity):
    """A bare connection to a peer, taken as far as both proofs.

    It claims the peer's own port, which the peer never dials.
    """
    address = peer.mesh.addresses[0]
    connection, greeted = await dialling.call(address, LOOPBACK, adapters("127.0.0.1"))
    await handshake.introduce(
        connection, greeted, handshake.Side(identity, LOOPBACK, address.port, b"", None)
    )
    connection.send(pack(DiallerRun(b"bare")))
    return connection
