"""Builds a peer and its links for each way of sitting down."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from fairtable.keys import Identity
from fairtable.net import errors
from fairtable.net.table import Advert
from fairtable.room.notes import MAX_TITLE_CHARS, Lobby, Who
from fairtable.room.room import Memory
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.games.contract import BadSetup
from lanrace.store import Home, StoreError
from lanrace.table.api.ports import NeedsCode, Refused
from lanrace.table.api.settings import Network, Player, Setup
from lanrace.table.connect import discovery
from lanrace.table.door import STARTED
from lanrace.table.lobby import plans
from lanrace.table.peer import Peer
from lanrace.table.people import new_token
from lanrace.table.saved import Saved, SavedPerson, read_saved
from lanrace.table.table import PeerTable
from lanrace.table.wire import Wire

LOBBY_WAIT_S = 10
LISTING_WAIT_S = 3
_WAIT_OR_WATCH = "Look on with `lanrace watch`, or join without --auto to wait for the next game."


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (errors.CodeNeeded, errors.WrongCode) as error:
        raise NeedsCode(str(error)) from None
    except (BadSetup, StoreError, errors.NetError) as error:
        raise Refused(str(error)) from None


def _newcomer(table_id: bytes, player: Player, memory: Memory, *, seated: bool) -> Saved:
    person = SavedPerson(0, _name(player), new_token(), seated, player.guided)
    return Saved(table_id, memory, (person,), new_token())


def _name(player: Player) -> str:
    return plain(player.name, MAX_NAME_CHARS) or "Player"


def _wire(identity: Identity, network: Network | None) -> Wire:
    wire = Wire()
    if network:
        from fairtable.net.mesh import Mesh  # Playing alone does not pay for TLS and mDNS.

        wire.mesh = Mesh(identity, wire, discovery.settings_for(network))
    return wire


async def _seated(peer: Peer) -> PeerTable:
    if peer.closed:
        await peer.wait_closed()
        raise Refused(peer.closed)
    return PeerTable(peer)


async def _or_hang_up(wire: Wire, linking: Awaitable[object]) -> None:
    assert wire.mesh
    try:
        await linking
    except BaseException:
        await wire.mesh.close()
        raise


async def open_table(home: Home, player: Player, setup: Setup, network: Network | None) -> PeerTable:
    with _refusing():
        plan = plans.first_plan(setup, alone=network is None)
        if player.auto and not plan.start_at:
            plan = replace(plan, start_at=plans.fewest_people(plan))
        identity = Identity(home.secret)
        wire = _wire(identity, network)
        lobby = Lobby(plain(f"{_name(player)}'s table", MAX_TITLE_CHARS), plan)
        if wire.mesh and network:
            wire.mesh.set_advert(Advert(lobby.title, plan.game, 1))
            await _or_hang_up(wire, wire.mesh.open(network.code))
    table_id = wire.mesh.table_id if wire.mesh else os.urandom(16)
    saved = _newcomer(table_id, player, Memory(lobby, identity.key), seated=player.seated)
    return await _seated(Peer(home, identity, player, wire, saved))


async def resume(home: Home, player: Player, number: int | None, network: Network) -> PeerTable:
    with _refusing():
        saved = read_saved(home.resume(number).data)
        if saved.memory.fixture:
            plans.kit_for(saved.memory.fixture.terms)
            home.load(saved.memory.fixture.terms.id)
        identity = Identity(home.secret)
        wire = _wire(identity, network if saved.ticket else None)
        if wire.mesh and saved.ticket:
            await _or_hang_up(wire, wire.mesh.reopen(saved.ticket))
    return await _seated(Peer(home, identity, player, wire, saved))


async def join(home: Home, player: Player, where: str | None, network: Network, *, seated: bool) -> PeerTable:
    with _refusing():
        addresses, table_id = await discovery.locate(where, network)
        identity = Identity(home.secret)
        wire = _wire(identity, network)
        assert wire.mesh
        await _or_hang_up(wire, wire.mesh.join(addresses, network.code, table_id))
    table_id = wire.mesh.table_id
    saved = _saved_seat(home, table_id) or _newcomer(table_id, player, Memory(), seated=seated)
    peer = Peer(home, identity, player, wire, saved)
    table = await _seated(peer)
    try:
        await _find_a_place(peer, table)
    except BaseException:
        await table.close()
        raise
    return table


def _saved_seat(home: Home, table_id: bytes) -> Saved | None:
    """Joining a table where this player has a seat resumes it. If the store is damaged, they can watch."""
    with suppress(StoreError, Refused):
        for each in home.saved_tables():
            if (each.player, each.table_id) == (home.player, table_id):
                saved = read_saved(each.data)
                if saved.memory.fixture:
                    home.load(saved.memory.fixture.terms.id)
                return saved
    return None


async def _find_a_place(peer: Peer, table: PeerTable) -> None:
    room, local = peer.room, peer.people.local
    me = Who(room.me, 0)
    await _until(table, lambda: bool(peer.closed or room.lobby), LOBBY_WAIT_S)
    await _until(table, lambda: bool(peer.closed or not room.lobby or room.sitter(me)), LISTING_WAIT_S)
    if peer.closed or not room.lobby:
        raise Refused(peer.closed or "The table let this machine in, but sent no lobby.\nTry again.")
    if not local.wants_seat or room.following.plays:
        return
    under_way = room.following.live or any(c.stage == "playing" and c.plays for c in room.cards.values())
    seated = [sitter.who for sitter in room.next_up()]
    if peer.player.auto and under_way:
        raise Refused(f"That game has already started.\n{_WAIT_OR_WATCH}")
    if peer.player.auto and me not in seated and len(seated) == room.lobby.plan.max_seats:
        raise Refused(f"That table is full: every seat is taken.\n{_WAIT_OR_WATCH}")
    if under_way:
        peer.people.tell(local, STARTED)


async def _until(table: PeerTable, holds: Callable[[], bool], most_s: float) -> None:
    changed = asyncio.Event()
    stop = table.subscribe(changed.set)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(most_s):
                while not holds():
                    await changed.wait()
                    changed.clear()
    finally:
        stop()
