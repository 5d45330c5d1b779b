"""The standing links, one for each neighbour, and the rule for which connection becomes one.

Two peers may dial each other at once, or one may dial while the other holds a dead link. So that both keep
the same connection, the peer with the lower key decides:

1. A dialler that already has a link to the key it finds gives up.
2. The higher key sends `LinkWelcome` first, and from then on does as the lower says.
3. The lower refuses if its standing link is younger than this connection. Otherwise this one replaces it,
   and gets the next serial number in the lower's `LinkWelcome`.
4. The higher takes the connection, unless it holds one with a later serial from the same run of the lower.

Before all that, the acceptor turns away a dialler whose key a twin is using: see `twins`.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NoReturn, cast

from fairtable.allowance import Allowance
from fairtable.encoding import Malformed, pack, unpack
from fairtable.net import advice, limits
from fairtable.net.connection import Connection
from fairtable.net.errors import NetError, TurnedAway, Unreachable
from fairtable.net.handshake import expect
from fairtable.net.messages import (
    DATA,
    Contacts,
    DiallerRun,
    Heartbeat,
    LinkMessage,
    LinkWelcome,
    Probe,
    Refusal,
    Twin,
)
from fairtable.net.table import Listener
from fairtable.net.twins import Twins
from fairtable.reasons import because

log = logging.getLogger(__name__)

_CONTROL = cast(type[LinkMessage], Heartbeat | Contacts | Refusal | Probe | Twin)
_VERDICT = cast(type[LinkWelcome | Twin], LinkWelcome | Twin)


def short(key: bytes) -> str:
    return key[:4].hex()


@dataclass(frozen=True)
class Agreed:
    run: bytes
    """The other peer's."""
    decided: LinkWelcome


@dataclass
class Link:
    key: bytes
    connection: Connection
    serial: int
    """This peer's count of its links, at this one."""
    agreed: Agreed
    silent_ticks: int = 0
    allowance: Allowance = field(
        default_factory=lambda: Allowance(limits.FRAME_BURST, 1000 / limits.FRAMES_PER_S)
    )


@dataclass(frozen=True)
class Hooks:
    """What the mesh does about links."""

    heard: Callable[[Link, Contacts], None]
    lost: Callable[[bytes], None]
    rebuffed: Callable[[bytes, NetError], None]


class Links:
    def __init__(self, own_key: bytes, twins: Twins, listener: Listener, hooks: Hooks) -> None:
        self.serial = 0
        self._own_key = own_key
        self._listener = listener
        self._hooks = hooks
        self._twins = twins
        self._links: dict[bytes, Link] = {}

    def get(self, key: bytes) -> Link | None:
        link = self._links.get(key)
        return link if link is not None and link.connection.why_closed is None else None

    def standing(self) -> list[Link]:
        return [link for link in self._links.values() if link.connection.why_closed is None]

    async def agree(self, connection: Connection, key: bytes, accepted_at_serial: int | None) -> Agreed:
        """Settle with the other side that this connection is the link. Call `adopt` at once afterwards.

        `accepted_at_serial` is `serial` when the connection was accepted, or None if this peer dialled.
        """
        if accepted_at_serial is not None:
            run = (await expect(connection, DiallerRun)).run
            async with self._twins.one_at_a_time(key, run):
                await self._turn_away_a_twin(connection, key, run)
                return await self._welcome(connection, key, accepted_at_serial)
        if self.get(key):
            _refuse_duplicate(connection)
        connection.send(pack(DiallerRun(self._twins.run)))
        return await self._welcome(connection, key, None)

    async def _welcome(self, connection: Connection, key: bytes, accepted_at_serial: int | None) -> Agreed:
        self._admit(connection, key)
        deciding = self._own_key < key
        if not deciding:
            connection.send(pack(LinkWelcome(self._twins.run, 0)))
        theirs = await expect(connection, _VERDICT)
        if isinstance(theirs, Twin):
            raise self._twins.error_for(theirs)
        if key == self._own_key:
            _refuse_duplicate(connection)
        self._admit(connection, key)
        old = self.get(key)
        if not deciding:
            if old and old.agreed.run == theirs.run and old.agreed.decided.serial > theirs.serial:
                _refuse_duplicate(connection)
            return Agreed(theirs.run, theirs)
        if old and (accepted_at_serial is None or old.serial > accepted_at_serial):
            _refuse_duplicate(connection)
        ours = LinkWelcome(self._twins.run, self.serial + 1)
        connection.send(pack(ours))
        return Agreed(theirs.run, ours)

    def adopt(self, connection: Connection, key: bytes, agreed: Agreed) -> None:
        if old := self._links.get(key):
            old.connection.abort("replaced by a newer link")
            self._closed(old)
        self.serial += 1
        link = self._links[key] = Link(key, connection, self.serial, agreed)
        log.info("linked to %s at %s", short(key), connection.host)
        connection.trust()
        _tell(self._listener.linked, key)
        connection.stream(partial(self._received, link), partial(self._closed, link))

    def tick(self) -> None:
        for link in self.standing():
            link.silent_ticks = 0 if link.connection.heard else link.silent_ticks + 1
            link.connection.heard = False
            if link.silent_ticks >= limits.SILENT_TICKS:
                link.connection.abort("it fell silent")
            else:
                link.connection.send(pack(Heartbeat()))

    def release(self) -> list[Connection]:
        """Close every link, with no word to the listener."""
        connections = [link.connection for link in self._links.values()]
        self._links.clear()
        for connection in connections:
            connection.close("leaving")
        return connections

    async def _turn_away_a_twin(self, connection: Connection, key: bytes, run: bytes) -> None:
        twin = None
        if key == self._own_key:
            if run == self._twins.run:  # This peer has dialled itself.
                _refuse_duplicate(connection)
            twin = self._twins.claim(run)
        elif (old := self.get(key)) and old.agreed.run != run:
            twin = await self._twins.ask(old.connection, run)
        if twin:
            connection.send(pack(twin))
            raise Unreachable(because("key in use"))

    def _admit(self, connection: Connection, key: bytes) -> None:
        reason = self._listener.admit(key)
        if reason is None and key not in self._links and len(self._links) >= limits.MAX_LINKS:
            reason = advice.TOO_MANY_LINKS
        if reason is not None:
            connection.send(pack(Refusal("unwelcome", advice.refusal_code(reason))))
            raise Unreachable(because("turned away", code=reason))

    def _received(self, link: Link, frame: bytes) -> None:
        is_data = frame.startswith(DATA)
        if not link.allowance.take(limits.now_ms(), 1 if is_data else limits.CONTROL_FRAME_COST):
            raise Malformed("too many frames")
        if is_data:
            _tell(self._listener.received, link.key, frame[1:])
            return
        if len(frame) > limits.MAX_CONTROL_FRAME_BYTES:
            raise Malformed("too long a control frame")
        message = unpack(frame, _CONTROL)
        if isinstance(message, Contacts):
            self._hooks.heard(link, message)
        elif isinstance(message, Probe):
            link.connection.send(pack(self._twins.claim(message.run)))
        elif isinstance(message, Twin):
            self._twins.answered(link.connection, message)
        elif isinstance(message, Refusal):
            link.connection.close("dropped by the other side")
            if isinstance(error := advice.refused(message), TurnedAway):
                self._hooks.rebuffed(link.key, error)

    def _closed(self, link: Link) -> None:
        if self._links.get(link.key) is link:
            del self._links[link.key]
            log.info("lost the link to %s: %s", short(link.key), link.connection.why_closed)
            self._hooks.lost(link.key)
            _tell(self._listener.unlinked, link.key)


def _refuse_duplicate(connection: Connection) -> NoReturn:
    refusal = Refusal("duplicate", "")
    connection.send(pack(refusal))
    raise advice.refused(refusal)


def _tell(callback: Callable[..., None], *arguments: bytes) -> None:
    """A fault in the listener is reported like any other on the loop, and is not blamed on the link."""
    try:
        callback(*arguments)
    except Exception as error:
        asyncio.get_running_loop().call_exception_handler(
            {"message": "a listener failed", "exception": error}
        )
