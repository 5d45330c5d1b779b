"""Builds a shell and its links for each way of sitting down."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fairtable.keys import Identity
from fairtable.net import errors
from fairtable.net.table import Advert, Ticket
from fairtable.node.outputs import CannotDo
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.games import find, skipped
from lanrace.games.contract import BadSetup
from lanrace.store import Home, StoreError
from lanrace.table.api.ports import NeedsCode, Refused
from lanrace.table.api.settings import Network, Player, Setup
from lanrace.table.api.titles import advertised_title
from lanrace.table.connect import discovery
from lanrace.table.lobby import plans
from lanrace.table.lobby.first_plan import first_plan
from lanrace.table.lobby.visitors import SavedVisitor, new_token
from lanrace.table.present.announcements import STARTED
from lanrace.table.records import saving
from lanrace.table.records.copied_folder import forget_copy, sitting_of
from lanrace.table.records.evening import Evening
from lanrace.table.records.remembered import recall
from lanrace.table.records.shelf import shelved
from lanrace.table.shell.loop import Shell
from lanrace.table.shell.table import ShellTable
from lanrace.table.shell.wire import Wire
from lanrace.words import _, joined
from lanrace.words.reasons import explained

if TYPE_CHECKING:
    from fairtable.net.mesh import Mesh

LOBBY_WAIT_S = 10
LISTING_WAIT_S = 3
_CARRIED_ON = _(
    "Another laptop is carrying that game on, from a copy of this data folder.\n"
    "Join its table to play as well."
)
_IN_THE_WAY = _(
    "Another laptop is at that table with a copy of this one's data folder.\n"
    "Close lanrace there, and resume again."
)
_WAIT_OR_WATCH = _("Look on with `lanrace watch`, or join without --auto to wait for the next game.")


async def open_table(home: Home, player: Player, setup: Setup, network: Network | None) -> ShellTable:
    with _refusing():
        alone = network is None
        plan = first_plan(
            setup, alone=alone, remembered=recall(home, alone=alone) if setup.remembered else None
        )
        if setup.track:
            plan = plans.with_settings(plan, shelved(home, find(plan.game), setup.track))
        if player.auto and not plan.start_at:
            plan = replace(plan, start_at=plans.fewest_people(plan))
        if player.briefed and not home.league.is_short:  # Only the league knows who needs no briefing.
            await asyncio.to_thread(home.league.read)
        opener = plain(player.name, MAX_NAME_CHARS) or "Player"
        async with _wire(home, network) as wire:
            if wire.mesh and network:
                wire.mesh.set_advert(Advert(advertised_title(opener), plan.game, 1))
                await wire.mesh.open(network.code)
            evening = _new_evening(wire.mesh.table_id if wire.mesh else os.urandom(16), player)
            if wire.mesh:
                wire.mesh.set_sitting(sitting_of(evening))
            shell = Shell(home, player, wire, evening, opening=(opener, plan))
    return await _seated(shell)


async def resume(home: Home, player: Player, number: int | None, network: Network) -> ShellTable:
    with _refusing():
        evening = saving.read_evening(home.resume(number).data, Identity(home.secret).key)
        async with _wire(home, network if evening.ticket else None) as wire:
            if wire.mesh and evening.ticket:
                await _reopen(home, wire.mesh, evening, evening.ticket)
            saving.tidy(home, spare=evening)
            shell = Shell(home, player, wire, evening, resumes=True)
    return await _seated(shell)


async def _reopen(home: Home, mesh: "Mesh", evening: Evening, ticket: Ticket) -> None:
    mesh.set_sitting(sitting_of(evening))
    try:
        await mesh.reopen(ticket)
    except errors.SharedKey as twin:
        raise Refused(_CARRIED_ON if forget_copy(home, twin.sitting) else _IN_THE_WAY) from None


async def join(home: Home, player: Player, where: str | None, network: Network) -> ShellTable:
    with _refusing():
        addresses, table_id = await discovery.locate(where, network)
    return await _enter(home, player, network, lambda mesh: mesh.join(addresses, network.code, table_id))


async def be_dialled(
    home: Home, player: Player, network: Network, waiting: Callable[[tuple[str, ...]], None]
) -> ShellTable:
    def wait(mesh: "Mesh") -> Awaitable[bytes]:
        return mesh.join_when_called(network.code, lambda addresses: waiting(tuple(map(str, addresses))))

    return await _enter(home, player, network, wait)


async def _enter(
    home: Home, player: Player, network: Network, link: "Callable[[Mesh], Awaitable[bytes]]"
) -> ShellTable:
    async def sit_down() -> Shell:
        async with _wire(home, network) as wire:
            assert wire.mesh
            await link(wire.mesh)
            evening = _saved_evening(home, wire.mesh.table_id) or _new_evening(wire.mesh.table_id, player)
            wire.mesh.set_sitting(sitting_of(evening))
            return Shell(home, player, wire, evening, resumes=evening.in_game)

    with _refusing():
        try:
            shell = await sit_down()
        except errors.SharedKey as twin:
            forget_copy(home, twin.sitting)
            home.take_new_key()
            shell = await sit_down()
    table = await _seated(shell)
    try:
        await _find_a_place(shell, table)
    except BaseException:
        await table.close()
        raise
    return table


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (errors.CodeNeeded, errors.WrongCode) as error:
        raise NeedsCode(explained(error)) from None
    except (BadSetup, CannotDo, StoreError, errors.NetError) as error:
        raise Refused(explained(error)) from None


@asynccontextmanager
async def _wire(home: Home, network: Network | None) -> AsyncIterator[Wire]:
    """It hangs up if sitting down fails."""
    wire = Wire()
    if network:
        from fairtable.net.mesh import Mesh  # Playing alone does not pay for TLS and mDNS.

        wire.mesh = Mesh(Identity(home.secret), wire, discovery.settings_for(network))
    try:
        yield wire
    except BaseException:
        if wire.mesh:
            await wire.mesh.close()
        raise


def _new_evening(table_id: bytes, player: Player) -> Evening:
    return Evening(table_id, (SavedVisitor(0, new_token(), player.guided),), new_token())


def _saved_evening(home: Home, table_id: bytes) -> Evening | None:
    """Joining a table where this player has been resumes it. If the store is damaged, they can watch."""
    with suppress(StoreError, Refused):
        for each in home.saved_tables():
            if (each.player, each.table_id) == (home.player, table_id):
                evening = saving.read_evening(each.data, Identity(home.secret).key)
                for game_id in evening.game_ids:
                    home.load(game_id)
                return evening
    return None


async def _seated(shell: Shell) -> ShellTable:
    if shell.closed:
        await shell.wait_closed()
        raise Refused(shell.closed)
    for sentence in () if shell.player.auto else skipped():
        shell.visitors.tell(shell.visitors.local, sentence, "alarm")
    return ShellTable(shell)


async def _find_a_place(shell: Shell, table: ShellTable) -> None:
    def has_a_place() -> bool:
        return bool(shell.closed or (shell.snapshot.table.person(0) and shell.snapshot.table.present))

    await _until(table, has_a_place, LOBBY_WAIT_S)
    await _until(table, lambda: bool(shell.closed) or shell.snapshot.table.has_heard_everyone, LISTING_WAIT_S)
    snapshot, now = shell.snapshot, shell.snapshot.table
    if shell.closed or not now.plan or (me := now.person(0)) is None:
        raise Refused(shell.closed or _("The table let this machine in, but sent no lobby.\nTry again."))
    has_a_game = any(game.stage == "shelved" for game in snapshot.games.values())
    if not me.member.wants_seat or has_a_game or snapshot.own or snapshot.last_ended:
        return
    if shell.player.auto and now.others_have_begun and not now.plan.running_cup:
        raise Refused(joined("\n", [_("That game has already started."), _WAIT_OR_WATCH]))
    if shell.player.auto and me not in now.next_up:
        raise Refused(joined("\n", [_("That table is full: every seat is taken."), _WAIT_OR_WATCH]))
    if shell.player.auto and me in now.lacking.get(now.plan.game, ()):
        raise Refused(explained(now.cannot_start))
    if now.others_have_begun:
        shell.visitors.tell(shell.visitors.local, STARTED)


async def _until(table: ShellTable, holds: Callable[[], bool], most_s: float) -> None:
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
