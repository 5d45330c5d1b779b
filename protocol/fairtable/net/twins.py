"""Twins are two running peers with one key, as after a data folder is copied. A table takes only the first.

A peer that restarts has the same key too, but its old link no longer answers. So a peer that is dialled with
a key that it already has a link to, from another run, asks that link. A twin that answers signs its answer,
and the dialler can see that it is no lie of the peer between them.
"""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Callable

from fairtable.encoding import Malformed, pack
from fairtable.keys import Identity, is_signed
from fairtable.net import advice, limits
from fairtable.net.connection import Connection
from fairtable.net.errors import SharedKey
from fairtable.net.messages import RUN_BYTES, Probe, Twin

_LABEL = "link/twin"


class Twins:
    def __init__(self, identity: Identity) -> None:
        self.run = secrets.token_bytes(RUN_BYTES)
        """Tells this running peer from any other with its key."""
        self.sitting = b""
        self._identity = identity
        self._asked: dict[asyncio.Future[Twin], tuple[Connection, bytes]] = {}
        self._arriving: list[tuple[bytes, bytes]] = []

    def claim(self, against: bytes) -> Twin:
        """This peer's word to another run that the key is in use."""
        signature = self._identity.sign(_LABEL, pack((self.run, against, self.sitting)))
        return Twin(self.run, against, self.sitting, signature)

    def error_for(self, twin: Twin) -> SharedKey | Malformed:
        statement = pack((twin.run, self.run, twin.sitting))
        if twin.run == self.run or not is_signed(self._identity.key, _LABEL, statement, twin.signature):
            return Malformed("a false claim to this peer's key")
        return SharedKey(advice.SHARED_KEY, twin.sitting)

    @contextlib.asynccontextmanager
    async def one_at_a_time(self, key: bytes, run: bytes) -> AsyncIterator[None]:
        """Of twins that dial at once, the second waits until the first has a link to be asked on."""
        await _briefly_until(lambda: all(other == run for same, other in self._arriving if same == key))
        self._arriving.append((key, run))
        try:
            yield
        finally:
            self._arriving.remove((key, run))

    async def ask(self, link: Connection, run: bytes) -> Twin | None:
        """The claim against a dialler's run by whoever is on a standing link, unless that link is dead."""
        answer: asyncio.Future[Twin] = asyncio.get_running_loop().create_future()
        self._asked[answer] = link, run
        link.send(pack(Probe(run)))
        try:
            await _briefly_until(lambda: answer.done() or link.why_closed is not None)
        finally:
            del self._asked[answer]
        return answer.result() if answer.done() else None

    def answered(self, link: Connection, twin: Twin) -> None:
        for answer, asked in self._asked.items():
            if asked == (link, twin.against) and not answer.done():
                answer.set_result(twin)


async def _briefly_until(holds: Callable[[], bool]) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(limits.PROBE_S):
            while not holds():
                await asyncio.sleep(limits.LOOK_AGAIN_S)
