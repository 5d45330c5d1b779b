"""One stay at a table, from the command that opens it to the last words, with a screen or without."""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from pathlib import Path

import click

from fairtable.names import is_blank
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.cli import signals
from lanrace.cli.browser_only import until_left
from lanrace.cli.flags import wants_ascii
from lanrace.cli.lobby_news import report_lobby
from lanrace.cli.output import complain, emit, say
from lanrace.store import Home
from lanrace.table.api.phones import Phones
from lanrace.table.api.ports import Refused, Table
from lanrace.table.api.settings import JsonEvent, Network, Player, Setup
from lanrace.table.connect import opening
from lanrace.terminal.environment import Environment

Opener = Callable[[Home, Player], Awaitable[Table]]
Screens = Callable[[Environment, Player], Awaitable[str]]


@dataclass
class TableRunner:
    """The fields are the command's flags. Each public method runs the command and returns its exit status."""

    name: str | None = None
    record: Path | None = None
    auto: bool = False
    pace: float = 0
    as_json: bool = False
    code: str | None = None
    port: int | None = None
    no_discovery: bool = False
    interface: str | None = None
    phones: bool = False
    no_seat: bool = False
    browser: bool = False
    dial: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.browser and self.auto:
            raise click.UsageError("--auto has no screen, so it cannot go with --browser.")
        self.phones |= self.no_seat
        self._network = Network(self.port, self.interface, not self.no_discovery, self.code)
        self._events = sys.stdout
        self._hosting = False
        self._served: Phones | None = None

    def home_screen(self, skip: bool) -> int:
        """With `skip`, the player goes straight to a table, and sees the home screen on leaving it."""
        from lanrace.terminal.run import has_terminal, require_terminal, run_home

        if self.browser and not has_terminal():
            self.phones = True
            return self._run(lambda home, player: opening.straight_in(home, player, self._network))
        require_terminal("Scripts can use `lanrace solo --auto`.")
        with Home() as home:
            return signals.run(self._on_screen(home, lambda environment: run_home(environment, skip)))

    def solo(self, setup: Setup) -> int:
        return self._run(lambda home, player: opening.solo(home, player, setup))

    def host(self, setup: Setup) -> int:
        self._hosting = True
        return self._run(lambda home, player: opening.host(home, player, setup, self._network))

    def join(self, where: str | None, *, watch: bool = False, dialled: bool = False) -> int:
        async def screens(environment: Environment, player: Player) -> str:
            from lanrace.terminal.run import run_join

            return await run_join(
                environment, player, where, watch=watch, phones=self.phones, dialled=dialled
            )

        if dialled:
            return self._run(
                lambda home, player: opening.be_dialled(home, player, self._network, self._waiting), screens
            )
        enter = opening.watch if watch else opening.join
        return self._run(lambda home, player: enter(home, player, where, self._network), screens)

    def resume(self, which: int | None) -> int:
        spoilt: list[str] = []
        with Home() as home:
            wanted = [each for each in opening.unfinished(home, spoilt.append) if which in (None, each.id)]
        if wanted and which is None:
            complain("\n".join(spoilt))
        self.phones |= bool(wanted) and wanted[0].phones
        self.name = self.name or _machine_name()  # A resumed seat keeps its name, so there is nothing to ask.
        return self._run(lambda home, player: opening.resume(home, player, which, self._network))

    def _run(self, opener: Opener, screens: Screens | None = None) -> int:
        async def at_table(environment: Environment, player: Player) -> str:
            from lanrace.terminal.run import run_table

            return await run_table(environment, *await self._open(opener, environment.home, player))

        async def named(environment: Environment) -> str:
            from lanrace.terminal.run import ask_name

            name = self.name or await ask_name(environment)
            return await (screens or at_table)(environment, self._player(name)) if name else ""

        with Home() as home:
            if self.browser and not _can_draw(self.as_json):
                return signals.run(self._in_browser(home, opener))
            if self.auto or (self.as_json and self.no_seat):
                return signals.run(self._without_screen(home, opener))
            if self.as_json and sys.stdout.isatty():
                raise click.UsageError(
                    "--json and the screen cannot share a terminal. Add --auto, or redirect the events."
                )
            with contextlib.redirect_stdout(sys.stderr if self.as_json else sys.stdout):
                return signals.run(self._on_screen(home, named))

    async def _on_screen(self, home: Home, screens: Callable[[Environment], Awaitable[str]]) -> int:
        from lanrace.terminal.run import require_terminal

        require_terminal()
        environment = Environment(home, self._network, self._serve_phones, wants_ascii())
        farewell = await screens(
            replace(environment, browser=self.browser, serve_browser=self._serve_browser)
        )
        with contextlib.suppress(OSError):  # The terminal may be gone.
            say(*farewell.splitlines())
        return 0

    async def _without_screen(self, home: Home, opener: Opener) -> int:
        player = replace(self._player(self._unasked_name(home)), has_screen=False)
        table, phones = await self._open(opener, home, player)
        try:
            report_lobby(table, lambda: self._announce(table, phones))
            if not self.auto:
                raise Refused(await _closed(table))
            ending = await table.finished()
        finally:
            await _close(table, phones)
        if not ending.ok:
            complain("\n".join(ending.lines))
        elif not self.as_json:
            say(*ending.lines)
        return 0 if ending.ok else 1

    async def _in_browser(self, home: Home, opener: Opener) -> int:
        table, phones = await self._open(opener, home, self._player(self._unasked_name(home)))
        servers = [phones] if phones else []
        try:
            servers.append(await self._serve_browser(table))
            complain(f"Your seat is in the browser, at {servers[-1].own_url}")
            complain(await until_left(table, servers))
        finally:
            await _close(table, *servers)
        return 0

    def _unasked_name(self, home: Home) -> str:
        name = self.name or home.preference("name")
        return _machine_name() if is_blank(name) else name

    async def _open(self, opener: Opener, home: Home, player: Player) -> tuple[Table, Phones | None]:
        table, phones = await opener(home, player), None
        try:
            if self.phones:
                phones = await self._serve_phones(table)
            for address in self.dial:
                table.dial(address)
            self._announce(table, phones)
        except BaseException:
            await _close(table, phones)
            raise
        return table, phones

    def _announce(self, table: Table, phones: Phones | None) -> None:
        if not (self._hosting or phones):
            return
        listing = table.listing
        event: JsonEvent = {
            "event": "table",
            "name": listing.name,
            "game": listing.game,
            "address": listing.address,
        }
        if phones:
            event |= {"url": phones.invitations[0].url, "tv_url": phones.invitations[0].tv_url}
        if self.as_json:
            self._emit(event)
        elif self.auto:
            say(f"{listing.name} is open at {listing.address}.")
            if phones:
                say(f"Phones: {event['url']}", f"TV: {event['tv_url']}")

    def _waiting(self, addresses: tuple[str, ...]) -> None:
        if self.as_json:
            self._emit({"event": "waiting", "addresses": addresses})
        else:
            complain(opening.waiting_words(addresses))

    def _player(self, name: str) -> Player:
        player = Player(
            name,
            seated=not self.no_seat,
            auto=self.auto,
            pace_s=self.pace,
            briefed=not self.auto,
            record_path=self.record,
        )
        return replace(player, on_event=self._emit) if self.as_json else player

    def _emit(self, event: JsonEvent) -> None:
        """Called from inside the table, which must be left in good order when nobody reads any more."""
        try:
            emit(event, self._events)
        except OSError as error:
            if not isinstance(error, BrokenPipeError):
                complain(f"Cannot write the events: {error.strerror}.\nCarry on with `lanrace resume`.")
            signals.reader_left(self._events)

    async def _serve_phones(self, table: Table) -> Phones:
        from lanrace.web import serve

        self._served = await serve(table, self.interface)
        return self._served

    async def _serve_browser(self, table: Table) -> Phones:
        from lanrace.web import serve_own_browser

        return await serve_own_browser(table, lambda: self._served)


def _can_draw(as_json: bool) -> bool:
    from lanrace.terminal.run import has_terminal

    with contextlib.redirect_stdout(sys.stderr if as_json else sys.stdout):
        return has_terminal()


def _machine_name() -> str:
    return plain(socket.gethostname().partition(".")[0], MAX_NAME_CHARS) or "Player"


async def _closed(table: Table) -> str:
    """Wait until the table closes for this peer, and say why it did."""
    changed = asyncio.Event()
    table.local.subscribe(changed.set)
    while not (why := table.local.screen().closed):
        await changed.wait()
        changed.clear()
    return why


async def _close(table: Table, *servers: Phones | None) -> None:
    try:
        await table.close()
    finally:
        for server in filter(None, servers):
            await server.close()
