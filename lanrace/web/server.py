"""The listening server, and what the laptop's own screen says about it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

import segno
from aiohttp import web

from fairtable.net import sockets
from fairtable.net.adapters import Adapter, adapters, hosts_to_show, is_here, may_connect, require_adapters
from fairtable.net.addresses import PORTS_TRIED, Address, opens_in_a_browser
from fairtable.net.errors import BadAddress, CannotListen
from lanrace.table.api.phones import Invitation, phone_url
from lanrace.table.api.ports import Refused, Table
from lanrace.table.present import firewall
from lanrace.web.awake import Awake
from lanrace.web.gate import Gate
from lanrace.web.routes import application, tv_code
from lanrace.web.visits import Visits
from lanrace.words import _, sentences
from lanrace.words.reasons import explained

PATIENCE_S = 20
"""How long to wait for a first phone before offering advice."""
LOOK_AROUND_S = 5
LOOK_FOR_NETWORK_S = 1
KEEP_ALIVE_S = 10
_NOWHERE = ("127.0.0.1",)

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # A browser that tries HTTPS first must not scribble on the terminal.


class Server:
    """Implements `Phones`."""

    def __init__(self, table: Table, interface: str | None, own_token: str = "") -> None:
        self._table = table
        self._interface = interface
        self._subscribers: list[Callable[[], None]] = []
        self._own: tuple[Adapter, ...] = ()
        self._hosts: tuple[str, ...] = ()
        self._lobby_addresses: tuple[str, ...] = ()
        self._visited = False
        self._own_token = own_token
        self._impatient = False

    async def open(self, port: int) -> None:
        try:
            self._settle_on(require_adapters(self._interface))
        except BadAddress as error:
            raise Refused(explained(error)) from error
        self._visits = Visits(self._table, self._changed, self._phones_invitation, self._own_token)
        app = application(self._visits)
        self._runner = web.AppRunner(
            app, access_log=None, logger=log, keepalive_timeout=KEEP_ALIVE_S, shutdown_timeout=1
        )
        await self._runner.setup()
        try:
            self._listeners = await self._listen(port)
        except Refused:
            await self._visits.close()
            await self._runner.cleanup()
            raise
        self.port: int = self._listeners[0].sockets[0].getsockname()[1]
        self._awake = Awake(self._changed)
        self._looking = asyncio.create_task(self._look_around())
        self._unsubscribe = self._table.local.subscribe(self._follow_lobby)

    @property
    def invitations(self) -> tuple[Invitation, ...]:
        return tuple(invitation_at(Address(host, self.port), self._table.phone_key) for host in self._hosts)

    @property
    def own_url(self) -> str:
        return ""

    @property
    def offline(self) -> bool:
        return self._interface is None and self._hosts == _NOWHERE

    @property
    def connected(self) -> int:
        return len(self._visits.open)

    @property
    def advice(self) -> tuple[str, ...]:
        if self.offline or (is_here(self._hosts[0], ()) and not self._visited):
            return (
                _("This machine is on no network that a phone can reach. Connect it to the phones' Wi-Fi."),
            )
        if self._visited or not self._impatient:
            return ()
        others = ", ".join(self._hosts[1:])
        return (
            _("No phone has connected yet. Is the phone on the same Wi-Fi, and not on mobile data or a VPN?"),
            _("Guest Wi-Fi keeps devices apart: use the main network or a phone's hotspot."),
            _("On Android, the browser needs the permission Nearby devices."),
            sentences(_("A firewall may be in the way of TCP port {port}.", port=self.port), firewall.cure()),
            *([_("Or try this machine's other addresses: {others}.", others=others)] if others else []),
        )

    @property
    def warning(self) -> str:
        sleep = _("It is being kept awake.") if self._awake.held else _("Do not let it sleep.")
        return sentences(_("Phones play through this machine, so keep it on with its lid open."), sleep)

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        self._subscribers.append(changed)
        return partial(self._subscribers.remove, changed)

    async def close(self) -> None:
        if self._looking.cancelling():
            return
        self._looking.cancel()
        self._unsubscribe()
        for listener in self._listeners:
            listener.close()
        await self._visits.close()
        await self._runner.cleanup()
        await self._awake.release()

    def _phones_invitation(self) -> Invitation:
        return self.invitations[0]

    def _settle_on(self, own: tuple[Adapter, ...]) -> None:
        self._own = own
        self._hosts = tuple(filter(opens_in_a_browser, hosts_to_show(own))) or _NOWHERE
        if self._interface and not opens_in_a_browser(own[0].host):
            raise BadAddress(
                _(
                    "No browser can open {host}, as it is link-local.\nGive --interface another address.",
                    host=own[0].host,
                )
            )

    async def _listen(self, port: int) -> list[asyncio.Server]:
        assert self._runner.server is not None
        gate = partial(Gate, self._runner.server, lambda host: may_connect(host, self._own, confined=False))
        try:
            listeners = sockets.listen(
                self._own[0] if self._interface else None, range(port, port + PORTS_TRIED)
            )
        except CannotListen as error:
            raise Refused(
                _(
                    "Phones cannot be served on ports {port} to {last}: {cause}.\nClose other copies "
                    "of lanrace, then try again.",
                    port=port,
                    last=port + PORTS_TRIED - 1,
                    cause=explained(error.cause),
                )
            ) from error
        return [await asyncio.get_running_loop().create_server(gate, sock=sock) for sock in listeners]

    def _follow_lobby(self) -> None:
        """A page fetches the QR code again when the lobby's addresses change, so it must not lag behind."""
        if self._interface is None:
            addresses = self._table.local.screen().lobby.addresses
            if addresses != self._lobby_addresses:
                self._lobby_addresses = addresses
                with suppress(OSError):
                    self._settle_on(adapters())
                self._changed()

    async def _look_around(self) -> None:
        """Notice a new address, and a long wait for the first phone."""
        loop = asyncio.get_running_loop()
        patient_until_s = loop.time() + PATIENCE_S
        while True:
            await asyncio.sleep(LOOK_FOR_NETWORK_S if self.offline else LOOK_AROUND_S)
            before = self._hosts, self._impatient
            if self._interface is None:
                with suppress(OSError):
                    self._settle_on(await asyncio.to_thread(adapters))
            if self.offline:
                patient_until_s = loop.time() + PATIENCE_S
            self._impatient = loop.time() >= patient_until_s
            if (self._hosts, self._impatient) != before:
                self._changed()

    def _changed(self) -> None:
        self._visited = self._visited or self.connected > 0
        for changed in tuple(self._subscribers):
            changed()


@lru_cache(maxsize=16)
def invitation_at(address: Address, phone_key: str) -> Invitation:
    url = phone_url(address, phone_key)
    qr = tuple(tuple(map(bool, row)) for row in segno.make_qr(url, error="l").matrix)
    return Invitation(url, f"http://{address}/tv/{tv_code(phone_key)}", qr)
