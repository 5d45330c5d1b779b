"""Handshakes in memory, with every frame open to tampering."""

import asyncio

from fairtable.encoding import Malformed
from fairtable.keys import Identity
from fairtable.net import handshake
from fairtable.net.errors import NetError
from fairtable.net.lock import Guesses, Lock
from fairtable.net.table import Advert, LinkSettings

SETTINGS = LinkSettings((0, 2, 0))
TABLE_ID = bytes(range(16))
CERTIFICATE = b"the acceptor's certificate"
ADVERT = Advert("Ann's table", "carts", 1, False)
CODE, SECRET = "Purple Otter", b"\x05" * 32
DIALLER, ACCEPTOR = Identity(b"\x01" * 32), Identity(b"\x02" * 32)
LOCKS = {
    "open": (None, None),
    "member": (Lock(CODE, SECRET), Lock(CODE, SECRET)),
    "newcomer": (Lock(CODE), Lock(CODE, SECRET)),
}


class End:
    host = "10.0.0.1"

    def __init__(self, certificate, deliver):
        self.certificate = certificate
        self.send = deliver
        self.inbox = asyncio.Queue()

    async def read(self):
        frame = await self.inbox.get()
        if frame is None:
            raise ConnectionResetError
        return frame


async def shake(
    kind, tamper=lambda sender, index, frame: frame, seen_certificate=CERTIFICATE, dialler=DIALLER
):
    """Returns each side's `Met` or expected error, then the frames that each sent."""
    sent = {"dialler": [], "acceptor": []}

    def carrier(sender, receiver):
        def deliver(frame):
            sent[sender].append(frame)
            ends[receiver].inbox.put_nowait(tamper(sender, len(sent[sender]) - 1, frame))

        return deliver

    ends = {
        "dialler": End(seen_certificate, carrier("dialler", "acceptor")),
        "acceptor": End(CERTIFICATE, carrier("acceptor", "dialler")),
    }

    async def dial():
        greeted = await handshake.hear(ends["dialler"], SETTINGS, b"")
        side = handshake.Side(dialler, SETTINGS, 27461, b"", LOCKS[kind][0])
        return await handshake.introduce(ends["dialler"], greeted, side)

    async def outcome(work, other):
        try:
            return await work
        except (Malformed, NetError, ConnectionResetError) as error:
            return error
        finally:
            ends[other].inbox.put_nowait(None)

    side = handshake.Side(ACCEPTOR, SETTINGS, 27460, TABLE_ID, LOCKS[kind][1])
    answering = handshake.answer(ends["acceptor"], side, ADVERT, Guesses())
    async with asyncio.timeout(60):
        met = await asyncio.gather(outcome(dial(), "acceptor"), outcome(answering, "dialler"))
    return *met, sent
