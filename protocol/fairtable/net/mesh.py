"""The links of one peer at one table: it listens, dials, redials and tells others where everyone is."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import Sequence

from fairtable.encoding import Malformed, pack
from fairtable.keys import KEY_BYTES, Identity
from fairtable.net import advice, dialling, handshake, limits
from fairtable.net.addresses import Address, is_here, is_plausible, is_within, reachable_hosts
from fairtable.net.book import REBUFFED_WAIT_S, Book, BookEntry
from fairtable.net.connection import Connection
from fairtable.net.errors import CannotListen, CodeNeeded, Duplicate, NetError, OtherVersion, TurnedAway
from fairtable.net.links import Hooks, Link, Links, short
from fairtable.net.listening import USUAL_PORTS, ListeningPort
from fairtable.net.lock import SECRET_BYTES, Guesses, Lock
from fairtable.net.messages import DATA, TABLE_ID_BYTES, Contacts, Refusal
from fairtable.net.network_watch import NetworkWatch
from fairtable.net.table import Advert, Contact, LinkSettings, Listener, Ticket
from fairtable.net.tasks import Tasks

log = logging.getLogger(__name__)

_GOSSIP_DELAY_S = 0.05
_ASK_EVERY_S = 3.0


class Mesh:
    """Make one, await one of `open`, `join` and `reopen`, and in the end `close`.

    Failures are `NetError`s.
    """

    def __init__(self, identity: Identity, listener: Listener, settings: LinkSettings) -> None:
        self.table_id = b""
        self._identity = identity
        self._listener = listener
        self._settings = settings
        self._confined = settings.interface is not None
        self._lock: Lock | None = None
        self._advert = Advert()
        self._guesses = Guesses()
        self._listening = ListeningPort(self._knocked)
        self._links = Links(identity.key, listener, Hooks(self._heard, self._lost, self._rebuffed))
        self._book = Book(identity.key)
        self._network = NetworkWatch(settings, self._sighted)
        self._tasks = Tasks()
        self._dialling: set[Address] = set()
        self._redial_soon = asyncio.Event()
        self._gossip_soon = asyncio.Event()

    async def open(self, code: str | None = None) -> None:
        """Open a new table, locked if there is a code."""
        self._lock = None if code is None else Lock(code, secrets.token_bytes(SECRET_BYTES))
        await self._listen()
        self.table_id = secrets.token_bytes(TABLE_ID_BYTES)
        await self._start()

    async def join(
        self, addresses: Sequence[Address], code: str | None = None, table_id: bytes | None = None
    ) -> bytes:
        """Dial the addresses side by side, and return the key of the first peer linked. The rest follow.

        `table_id` and `ticket` are good by the first `linked`, which comes before this returns.
        After a failure the mesh can `join` again, with another code say.
        """
        self._lock = None if code is None else Lock(code)
        await self._listen()
        try:
            key = await dialling.first_to_answer(
                addresses, self._settings, self._network.own, table_id or b"", self._introduce
            )
        except BaseException:
            self._listening.close()
            raise
        self._tasks.start(self._start())
        return key

    async def reopen(self, ticket: Ticket) -> None:
        """Come back to a table. Returns once listening, and looks for the others for as long as it takes."""
        if ticket.code is not None and len(ticket.secret) != SECRET_BYTES:
            raise CodeNeeded("The saved key to that locked table is damaged.\nJoin it again with its code.")
        self._lock = None if ticket.code is None else Lock(ticket.code, ticket.secret)
        await self._listen(ticket.port)
        self.table_id = ticket.table_id
        for contact in ticket.contacts:
            self._book.note(contact.key, contact.addresses, (), met=True)
        await self._start()

    @property
    def ticket(self) -> Ticket:
        code, secret = (self._lock.code, self._lock.secret) if self._lock else (None, b"")
        return Ticket(self.table_id, code, self._listening.port, self._book.contacts(), secret)

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where this peer listens, the one to read out first."""
        hosts = reachable_hosts(self._network.own)[: limits.MAX_ADDRESSES]
        return tuple(Address(host, self._listening.port) for host in hosts)

    @property
    def neighbours(self) -> tuple[bytes, ...]:
        return tuple(link.key for link in self._links.standing())

    @property
    def warning(self) -> str | None:
        """Advice, if the table cannot be advertised and others must join by address."""
        return self._network.warning

    def send(self, key: bytes, frame: bytes) -> None:
        """Queue up to `MAX_FRAME_BYTES` for a neighbour, in order. With no link to it, the frame is lost."""
        if len(frame) > limits.MAX_FRAME_BYTES:
            raise ValueError(f"a frame of {len(frame)} bytes is over the limit of {limits.MAX_FRAME_BYTES}")
        if link := self._links.get(key):
            link.connection.send(DATA + frame)

    def set_advert(self, advert: Advert) -> None:
        self._advert = advert.tidied()

    def drop(self, key: bytes, reason: str | None = None) -> None:
        """Flush and close a peer's link, and stop dialling it. To keep it out, `admit` must refuse it too."""
        self._book.entries.pop(key, None)
        self._gossip_soon.set()
        if link := self._links.get(key):
            if reason is not None:
                link.connection.send(pack(Refusal("unwelcome", advice.reason(reason))))
            link.connection.close("dropped")

    async def close(self) -> None:
        """Flush what was sent, for a second at most, and stop. The listener hears nothing more."""
        self._listening.close()
        closing = self._links.release()
        await self._tasks.stop()
        await asyncio.gather(self._network.close(), *(connection.gone.wait() for connection in closing))

    # Starting, and keeping up with the machine.

    async def _listen(self, earlier_port: int | None = None) -> None:
        self._network.look()
        usual = [earlier_port, *USUAL_PORTS, 0] if earlier_port else [*USUAL_PORTS, 0]
        host = self._network.own[0].host if self._confined else "0.0.0.0"
        await self._listening.open(host, usual if self._settings.port is None else [self._settings.port])

    async def _start(self) -> None:
        self._tasks.start(self._keep_alive())
        self._tasks.start(self._keep_dialling())
        self._tasks.start(self._keep_gossiping())
        await self._network.renew_mdns(self.table_id, self._listening.port)
        self._tasks.start(self._keep_watch())

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(limits.TICK_S)
            self._links.tick()

    async def _keep_watch(self) -> None:
        asked_s = time.monotonic()
        while True:
            slept, moved = self._network.slept(), await self._network.moved()
            if slept or moved:
                await self._start_afresh(slept)
            if time.monotonic() - asked_s > _ASK_EVERY_S and self._missing():
                asked_s = time.monotonic()
                self._network.ask()
            await asyncio.sleep(limits.TICK_S)

    async def _start_afresh(self, slept: bool) -> None:
        own = self._network.own
        for link in self._links.standing():
            if slept or not is_here(link.connection.own_host, own):
                link.connection.abort("this machine slept" if slept else "this machine's address changed")
        if self._confined and own and own[0].host != self._listening.host:
            try:
                await self._listening.open(own[0].host, [self._listening.port, *USUAL_PORTS, 0])
            except CannotListen as error:
                log.warning("cannot listen at the new address: %s", error)
        for key in self._book.entries:
            self._book.hurry(key)
        self._redial_soon.set()
        self._gossip_soon.set()
        await self._network.renew_mdns(self.table_id, self._listening.port)

    # Making links.

    def _side(self) -> handshake.Side:
        return handshake.Side(
            self._identity, self._settings.version, self._listening.port, self.table_id, self._lock
        )

    def _knocked(self, connection: Connection) -> None:
        if not self.table_id or (self._confined and not is_within(connection.host, self._network.own)):
            connection.abort("not expected")
        else:
            self._tasks.start(self._answer(connection, self._links.serial))

    async def _answer(self, connection: Connection, accepted_at_serial: int) -> None:
        try:
            async with asyncio.timeout(limits.HANDSHAKE_S):
                await connection.secure()
                met = await handshake.answer(connection, self._side(), self._advert, self._guesses)
                decided = await self._links.agree(connection, met.key, accepted_at_serial)
        except (NetError, Malformed, OSError) as error:
            # A reset is how everyone who only lists tables ends.
            if not isinstance(error, ConnectionResetError | Duplicate):
                log.debug("no link from %s: %r", connection.host, error)
            connection.close("no handshake")
            return
        self._listening.passed(connection)
        self._met(met.key, Address(connection.host, met.port))
        self._links.adopt(connection, met.key, decided)

    async def _introduce(self, address: Address, connection: Connection, greeted: handshake.Greeted) -> bytes:
        try:
            async with asyncio.timeout(limits.HANDSHAKE_S):
                met = await handshake.introduce(connection, greeted, self._side())
                decided = await self._links.agree(connection, met.key, None)
        except BaseException as error:
            connection.close("no handshake")
            if isinstance(error, Malformed | OSError):
                raise advice.unreachable(address, error, self._network.own) from error
            raise
        if not self.table_id:
            self.table_id = met.table_id
            self._lock = self._lock and Lock(self._lock.code, met.secret)
            if self._advert == Advert() and greeted.greeting and greeted.greeting.advert:
                self.set_advert(greeted.greeting.advert)
        self._met(met.key, address)
        self._links.adopt(connection, met.key, decided)
        return met.key

    def _met(self, key: bytes, address: Address) -> None:
        self._book.note(key, [address], self.neighbours, met=True)
        self._book.entries[key].complaint = ""
        self._gossip_soon.set()

    # Redialling.

    def _missing(self) -> dict[bytes, BookEntry]:
        return {key: entry for key, entry in self._book.entries.items() if not self._links.get(key)}

    async def _keep_dialling(self) -> None:
        while True:
            self._redial_soon.clear()
            missing = self._missing()
            for key, entry in missing.items():
                if entry.due_s <= time.monotonic():
                    entry.back_off()
                    for address in entry.addresses if self._listener.admit(key) is None else ():
                        self._dial(address, key)
            wait_s = min(entry.due_s for entry in missing.values()) - time.monotonic() if missing else None
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait_s):
                    await self._redial_soon.wait()

    def _dial(self, address: Address, key: bytes | None) -> None:
        is_self = address.port == self._listening.port and any(
            address.host == a.host for a in self._network.own
        )
        # However many false hints are being tried, there is room for the place where a peer was last met.
        entry = self._book.entries.get(key or b"")
        has_room = len(self._dialling) < limits.MAX_DIALS or (
            entry and entry.met and address == entry.addresses[0]
        )
        if has_room and not is_self and address not in self._dialling:
            self._dialling.add(address)
            self._tasks.start(self._try(address, key))

    async def _try(self, address: Address, key: bytes | None) -> None:
        try:
            connection, greeted = await dialling.call(
                address, self._settings, self._network.own, self.table_id
            )
            await self._introduce(address, connection, greeted)
        except Duplicate:
            pass
        except NetError as error:
            log.debug("no link to %s: %r", address, error.__cause__ or error)
            if key is not None and isinstance(error, TurnedAway | OtherVersion) and not self._links.get(key):
                self._rebuffed(key, error)
        finally:
            self._dialling.discard(address)

    def _lost(self, key: bytes) -> None:
        if (entry := self._book.entries.get(key)) and not entry.complaint:
            self._book.hurry(key)
        self._redial_soon.set()

    def _rebuffed(self, key: bytes, error: NetError) -> None:
        if entry := self._book.entries.get(key):
            entry.due_s = time.monotonic() + REBUFFED_WAIT_S
            if entry.complaint != str(error):
                entry.complaint = str(error)
                log.info("rebuffed by %s: %r", short(key), error)
                self._listener.rebuffed(key, error)

    def _sighted(self, address: Address, table: str) -> None:
        """A peer that is linked is reached by its other addresses too, so those are not dialled again."""
        known = (
            entry for key, entry in self._book.entries.items() if self._links.get(key) or entry.complaint
        )
        if table == self.table_id.hex() and not any(address in entry.addresses for entry in known):
            self._dial(address, None)

    # Gossip.

    async def _keep_gossiping(self) -> None:
        saved = None
        while True:
            await self._gossip_soon.wait()
            await asyncio.sleep(_GOSSIP_DELAY_S)
            self._gossip_soon.clear()
            linked = [contact for contact in self._book.contacts() if self._links.get(contact.key)]
            message = pack(Contacts((Contact(self._identity.key, self.addresses), *linked)))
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
                if is_plausible(address, own, confined=self._confined, from_here=from_here)
            ]
            if self._book.note(contact.key, plausible, linked, met=False):
                self._book.hurry(contact.key)
                self._redial_soon.set()
                self._gossip_soon.set()
