"""The links of one peer at one table: it listens, dials, redials and tells others where everyone is."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable, Sequence

from fairtable.encoding import Malformed, pack
from fairtable.keys import KEY_BYTES, Identity
from fairtable.net import advice, dialling, handshake, limits
from fairtable.net.adapters import hosts_to_show, is_here, is_offline, is_plausible, may_connect, reachable
from fairtable.net.addresses import Address
from fairtable.net.book import Book
from fairtable.net.calls_in import CallsIn
from fairtable.net.calls_out import CallsOut
from fairtable.net.connection import Connection
from fairtable.net.errors import CannotListen, CodeNeeded, Duplicate, NetError, OtherVersion, Unreachable
from fairtable.net.incompatible_peers import IncompatiblePeers
from fairtable.net.links import Agreed, Hooks, Link, Links
from fairtable.net.listening import USUAL_PORTS, ListeningPort
from fairtable.net.lock import SECRET_BYTES, Guesses, Lock
from fairtable.net.messages import DATA, TABLE_ID_BYTES, Contacts, Refusal
from fairtable.net.network_watch import NetworkWatch
from fairtable.net.redialling import Redialler
from fairtable.net.table import (
    Advert,
    Contact,
    IncompatiblePeer,
    LinkSettings,
    LinkStatus,
    Listener,
    Sighting,
    Ticket,
)
from fairtable.net.tasks import Tasks
from fairtable.net.twins import Twins
from fairtable.reasons import Reason, because

log = logging.getLogger(__name__)

_GOSSIP_DELAY_S = 0.05
_ASK_EVERY_S = 3.0


class Mesh:
    """Make one, await one of `open`, `join`, `join_when_called` and `reopen`, and in the end `close`.

    Failures are `NetError`s.
    """

    def __init__(self, identity: Identity, listener: Listener, settings: LinkSettings) -> None:
        self.table_id = b""
        self.status_changed: Callable[[], None] = lambda: None
        """Set this to be told, on the event loop, when `status` may have changed."""
        self._identity = identity
        self._listener = listener
        self._settings = settings
        self._lock: Lock | None = None
        self._advert = Advert()
        self._guesses = Guesses()
        self._reached = False
        """Another machine has connected to this one, on this network."""
        network = self._network = NetworkWatch(
            settings, self._sighted, lambda d: self._calls_out.questioned(d)
        )
        listening = self._listening = ListeningPort(
            lambda host: may_connect(host, network.own, confined=settings.confined), self._take
        )
        hooks = Hooks(
            self._heard, lambda key: self._redial.lost(key), lambda *why: self._redial.rebuffed(*why)
        )
        self._twins = Twins(identity)
        self._links = Links(identity.key, self._twins, listener, hooks)
        self._book = Book(identity.key)
        self._redial: Redialler = Redialler(
            self._book, self._links, listener, network, listening, self._link_to
        )
        self._calls_in = CallsIn(settings, listening)
        self._calls_out: CallsOut = CallsOut(settings, network, listening, self._answer, self._changed)
        self._incompatible_peers = IncompatiblePeers(self._changed)
        self._tasks = Tasks()
        self._gossip_soon = asyncio.Event()

    async def open(self, code: str | None = None) -> None:
        """Open a new table, locked if there is a code."""
        self._lock = None if code is None else Lock(code, secrets.token_bytes(SECRET_BYTES))
        await self._listen()
        self.table_id = secrets.token_bytes(TABLE_ID_BYTES)
        await self._start()
        self._tasks.start(self._keep_beaconing())

    async def join(
        self, addresses: Sequence[Address], code: str | None = None, table_id: bytes | None = None
    ) -> bytes:
        """Dial the addresses side by side, and return the key of the first peer linked. The rest follow.

        `table_id` and `ticket` are good by the first `linked`, which comes before this returns.
        After a failure the mesh can `join` again, with another code say.
        """
        async with self._joining(code):
            return await dialling.first_to_answer(
                addresses, self._settings, self._network.own, table_id or b"", self._calls_in, self._introduce
            )

    async def join_when_called(
        self, code: str | None, waiting: Callable[[tuple[Address, ...]], None]
    ) -> bytes:
        """As `join`, for the first table to `dial` this machine. `waiting` is told where, at each change."""
        async with self._joining(code):
            waiting(self.status.addresses)
            while True:
                if (connection := await self._calls_in.from_anyone(limits.TICK_S)) is not None:
                    with contextlib.suppress(Unreachable, Malformed, OSError):
                        return await self._take_call(connection)
                elif await self._network.moved():
                    await self._follow_interface()
                    waiting(self.status.addresses)

    async def reopen(self, ticket: Ticket) -> None:
        """Come back to a table. It looks for the others for as long as it takes.

        This returns within a second, or raises `SharedKey` if by then a twin is known to be there.
        """
        if ticket.code is not None and len(ticket.secret) != SECRET_BYTES:
            raise CodeNeeded(because("damaged table key"))
        self._lock = None if ticket.code is None else Lock(ticket.code, ticket.secret)
        await self._listen(ticket.port)
        self.table_id = ticket.table_id
        for contact in ticket.contacts:
            self._book.note(contact.key, contact.addresses, (), met=True)
        await self._start()
        self._tasks.start(self._keep_beaconing())
        await self._redial.first_round()

    def set_sitting(self, sitting: bytes) -> None:
        """Up to 32 bytes that name what this peer has saved of the table. A twin is shown them."""
        self._twins.sitting = sitting

    @property
    def ticket(self) -> Ticket:
        code, secret = (self._lock.code, self._lock.secret) if self._lock else (None, b"")
        return Ticket(self.table_id, code, self._listening.port, self._book.contacts(), secret)

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where this peer listens, the one to read out first. On no network that is loopback."""
        hosts = hosts_to_show(self._network.own)[: limits.MAX_ADDRESSES]
        return tuple(Address(host, self._listening.port) for host in hosts)

    @property
    def neighbours(self) -> tuple[bytes, ...]:
        return tuple(link.key for link in self._links.standing())

    @property
    def warning(self) -> Reason | None:
        return self.status.warning

    @property
    def status(self) -> LinkStatus:
        offline = is_offline(self._network.own) and not (self._settings.confined and self._network.own)
        return LinkStatus(
            () if offline else self.addresses,
            self._network.warning,
            self._calls_out.linked_on_request and not self._reached,
            self._incompatible_peers.listed(),
            tuple(self._calls_out.dials.values()),
        )

    def dial(self, text: str) -> None:
        """Call a typed address on this network for a few minutes, until it joins. See `status` for news."""
        self._calls_out.dial(text)

    def send(self, key: bytes, *frames: bytes) -> None:
        """Queue frames for a neighbour, in order and in one write. With no link to it, they are lost."""
        if (size := max(map(len, frames))) > limits.MAX_FRAME_BYTES:
            raise ValueError(f"a frame of {size} bytes is over the limit of {limits.MAX_FRAME_BYTES}")
        if link := self._links.get(key):
            link.connection.send(*map(DATA.__add__, frames))

    def set_advert(self, advert: Advert) -> None:
        self._advert = advert.tidied()

    def drop(self, key: bytes, reason: str | None = None) -> None:
        """Flush and close a peer's link, and stop dialling it. To keep it out, `admit` must refuse it too."""
        self._book.entries.pop(key, None)
        self._gossip_soon.set()
        if link := self._links.get(key):
            if reason is not None:
                link.connection.send(pack(Refusal("unwelcome", advice.refusal_code(reason))))
            link.connection.close("dropped")

    async def close(self) -> None:
        """Flush what was sent, for a second at most, and stop. The listener hears nothing more."""
        self._listening.close()
        closing = self._links.release()
        self.status_changed = lambda: None
        await asyncio.gather(self._tasks.stop(), self._redial.tasks.stop(), self._calls_out.close())
        self._incompatible_peers.close()
        await asyncio.gather(self._network.close(), *(connection.gone.wait() for connection in closing))

    # Starting, and keeping up with the machine.

    @contextlib.asynccontextmanager
    async def _joining(self, code: str | None) -> AsyncIterator[None]:
        self._lock = None if code is None else Lock(code)
        await self._listen()
        try:
            yield
        except BaseException:
            self._listening.close()
            raise
        self._tasks.start(self._start())

    async def _listen(self, earlier_port: int | None = None) -> None:
        self._network.look()
        usual = [earlier_port, *USUAL_PORTS, 0] if earlier_port else [*USUAL_PORTS, 0]
        only = self._network.own[0] if self._settings.confined else None
        await self._listening.open(only, usual if self._settings.port is None else [self._settings.port])

    async def _start(self) -> None:
        self._tasks.start(self._keep_alive())
        self._tasks.start(self._redial.run())
        self._tasks.start(self._keep_gossiping())
        await self._network.renew_mdns(self.table_id, self._listening.port)
        self._tasks.start(self._keep_watch())

    def _changed(self) -> None:
        self.status_changed()

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(limits.TICK_S)
            self._links.tick()

    async def _keep_beaconing(self) -> None:
        while True:
            await asyncio.sleep(limits.BEACON_EVERY_S)
            if not self._reached:
                self._network.beacon()

    async def _keep_watch(self) -> None:
        asked_s, warning = time.monotonic(), None
        while True:
            slept, moved = self._network.slept(), await self._network.moved()
            if slept or moved:
                await self._start_afresh(slept)
            if time.monotonic() - asked_s > _ASK_EVERY_S and self._redial.missing():
                asked_s = time.monotonic()
                self._network.ask()
            if moved or warning != self._network.warning:
                warning = self._network.warning
                self._changed()
            await asyncio.sleep(limits.TICK_S)

    async def _start_afresh(self, slept: bool) -> None:
        for link in self._links.standing():
            if slept or not is_here(link.connection.own_host, self._network.own):
                link.connection.abort("this machine slept" if slept else "this machine's address changed")
        self._reached = self._calls_out.linked_on_request = False  # Firewalls have rules for each network.
        await self._follow_interface()
        for key in self._book.entries:
            self._book.hurry(key)
        self._redial.soon.set()
        self._gossip_soon.set()
        await self._network.renew_mdns(self.table_id, self._listening.port)

    async def _follow_interface(self) -> None:
        own = self._network.own
        if self._settings.confined and own and own[0] != self._listening.only:
            try:
                await self._listening.open(own[0], [self._listening.port, *USUAL_PORTS, 0])
            except CannotListen as error:
                log.warning("cannot listen at the new address: %s", error)

    def _sighted(self, sighting: Sighting) -> None:
        if sighting.table == self.table_id.hex():
            self._redial.sighted(sighting)

    # Making links.

    def _side(self) -> handshake.Side:
        return handshake.Side(self._identity, self._settings, self._listening.port, self.table_id, self._lock)

    def _take(self, connection: Connection) -> bool:
        if not self.table_id:
            return self._calls_in.take(connection)
        if not self._reached and not is_here(connection.host, self._network.own):
            self._reached = True
            self._changed()
        self._tasks.start(self._meet_stranger(connection))
        return True

    async def _meet_stranger(self, connection: Connection) -> None:
        try:
            await (self._take_call(connection) if connection.caller else self._answer(connection))
        except (NetError, Malformed, OSError) as error:
            # A reset is how everyone who only lists tables ends.
            if not isinstance(error, ConnectionResetError | Duplicate):
                log.debug("no link from %s: %r", connection.host, error)

    async def _answer(self, connection: Connection) -> None:
        accepted_at_serial = self._links.serial
        try:
            async with asyncio.timeout(limits.HANDSHAKE_S):
                await connection.secure()
                met = await handshake.answer(connection, self._side(), self._advert, self._guesses)
                agreed = await self._links.agree(connection, met.key, accepted_at_serial)
        except BaseException as error:
            self._give_up(connection, error)
            raise
        self._adopt(connection, met.key, Address(connection.host, met.port), agreed)

    async def _link_to(self, address: Address) -> bytes:
        connection, greeted = await dialling.call(address, self._settings, self._network.own, self.table_id)
        return await self._introduce(address, connection, greeted)

    async def _take_call(self, connection: Connection) -> bytes:
        assert connection.caller
        greeted = await dialling.greet(connection, self._settings, self.table_id)
        return await self._introduce(connection.caller, connection, greeted)

    async def _introduce(self, address: Address, connection: Connection, greeted: handshake.Greeted) -> bytes:
        try:
            async with asyncio.timeout(limits.HANDSHAKE_S):
                met = await handshake.introduce(connection, greeted, self._side())
                agreed = await self._links.agree(connection, met.key, None)
        except BaseException as error:
            self._give_up(connection, error)
            if isinstance(error, Malformed | OSError):
                raise advice.unreachable(address, error, self._network.own) from error
            raise
        if not self.table_id:
            self.table_id = met.table_id
            self._lock = self._lock and Lock(self._lock.code, met.secret)
            if self._advert == Advert() and greeted.greeting and greeted.greeting.advert:
                self.set_advert(greeted.greeting.advert)
        # A caller may name any port, but that in its proof is signed.
        where = Address(connection.host, met.port) if connection.caller else address.without_zone()
        self._adopt(connection, met.key, where, agreed)
        return met.key

    def _give_up(self, connection: Connection, error: BaseException) -> None:
        connection.close("no handshake")
        if isinstance(error, OtherVersion):
            older = error.protocol < self._settings.protocol
            self._incompatible_peers.note(
                IncompatiblePeer(connection.host, advice.release_name(error.release), older)
            )

    def _adopt(self, connection: Connection, key: bytes, address: Address, agreed: Agreed) -> None:
        self._listening.passed(connection)
        self._incompatible_peers.forget(address.host)
        self._book.note(key, [address], self.neighbours, met=True)
        self._book.entries[key].complaint = ""
        self._gossip_soon.set()
        self._links.adopt(connection, key, agreed)

    # Gossip.

    async def _keep_gossiping(self) -> None:
        saved = None
        while True:
            await self._gossip_soon.wait()
            await asyncio.sleep(_GOSSIP_DELAY_S)
            self._gossip_soon.clear()
            linked = [contact for contact in self._book.contacts() if self._links.get(contact.key)]
            own = [Address(adapter.host, self._listening.port) for adapter in reachable(self._network.own)]
            message = pack(
                Contacts((Contact(self._identity.key, tuple(own[: limits.MAX_ADDRESSES])), *linked))
            )
            for link in self._links.standing():
                link.connection.send(message)
            if saved != self.ticket:
                saved = self.ticket
                self._listener.contacts_changed()

    def _heard(self, link: Link, message: Contacts) -> None:
        own, linked = self._network.own, self.neighbours
        from_here = is_here(link.connection.host, own)
        for contact in message.contacts:
            if len(contact.key) != KEY_BYTES or (contact.key != link.key and contact.key in linked):
                continue
            plausible = [
                address
                for address in contact.addresses[: limits.MAX_ADDRESSES]
                if is_plausible(address, own, confined=self._settings.confined, from_here=from_here)
            ]
            if self._book.note(contact.key, plausible, linked, met=False):
                self._book.hurry(contact.key)
                self._redial.soon.set()
                self._gossip_soon.set()
