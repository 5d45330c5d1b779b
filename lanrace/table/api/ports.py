"""What screens may ask of a table. Every call is made on the event loop."""

from collections.abc import Callable, Sequence
from typing import Protocol

from lanrace.games.presenting import Topic
from lanrace.table.api.screen import Nearby, Rival, Screen
from lanrace.table.api.settings import Ending


class Refused(Exception):
    """Something cannot be done. The message is one or two plain lines with the next thing to try."""


class NeedsCode(Refused):
    """The table is locked, and the code is missing or wrong."""


class WhichTable(Refused):
    """Several tables fit. The message lists them."""

    def __init__(self, tables: Sequence[Nearby]) -> None:
        listed = ", ".join(f"{table.name} ({table.address})" for table in tables)
        super().__init__(f"There are several tables nearby: {listed}.\nName one, or give its address.")
        self.tables = tuple(tables)


class Guest(Protocol):
    """One person's place at this peer: the player at the keyboard, a phone, or a TV."""

    @property
    def token(self) -> str:
        """An unguessable secret that finds this guest again, after a restart too."""

    def screen(self) -> Screen: ...

    def help(self) -> tuple[Topic, ...]:
        """The rules of the game being played, or else of the one picked."""

    def press(self, action: str, clock_ms: int = 0) -> None: ...

    def report_clock(self, race: int, clock_ms: int) -> None:
        """During a race, about every 50 ms, and in order with presses."""

    def say(self, text: str) -> None: ...

    def rest(self) -> None:
        """Let this peer's bot play the seat until the next press."""

    def skip(self) -> None:
        """Jump over the moves still to be shown."""

    def dismiss_result(self) -> None: ...

    def set_watching(self, watching: bool) -> None:
        """Give up, or ask for, a seat in the games to come."""

    def set_guided(self, guided: bool) -> None:
        """Coach this person until the end of their game."""

    def set_connected(self, connected: bool) -> None:
        """A phone dropped off, or came back."""

    def leave(self) -> None: ...


class Table(Protocol):
    """This peer's side of a table. Calls that cannot be honoured raise `Refused`."""

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Call `changed` whenever a screen may have changed. Returns the way to stop."""

    @property
    def local(self) -> Guest:
        """The person at this machine, who only watches if it takes no seat."""

    def seat_phone(self, name: str) -> Guest: ...

    def guest(self, token: str) -> Guest | None: ...

    def spectator(self) -> Guest:
        """A view with no seat that is listed nowhere, for a TV."""

    @property
    def phone_key(self) -> str:
        """The unguessable key of the phone link. It is the same after a resume."""

    def pick_game(self, name: str) -> None: ...

    def set_option(self, name: str, value: str, person: str | None = None) -> None:
        """For a `file` option, the value may be a path. A `seats` option may be set for one person."""

    def set_rivals(self, rivals: Sequence[Rival]) -> None: ...

    def set_timer(self, timer_s: int | None, person: str | None = None) -> None: ...

    def remove(self, person: str) -> None: ...

    def start(self) -> None: ...

    def pause(self, paused: bool, by: Guest | None = None) -> None:
        """In the name of `by`, or else of the person at this machine."""

    def stop_for_tonight(self) -> None:
        """Close the table on every peer, with every seat kept for `resume`."""

    def branch(self) -> None:
        """Go on without the missing: stop waiting for them after a resume, or else start a branch."""

    def record(self) -> bytes | None:
        """The record of the last finished game."""

    async def close(self, *, for_good: bool = False) -> None:
        """Tell the table that this peer is going. Unless `for_good`, it can `resume`."""


class OpenTable(Table, Protocol):
    """A table as the command that opened it sees it."""

    @property
    def listing(self) -> Nearby:
        """How this table shows to others. The address is empty when playing alone."""

    async def finished(self) -> Ending:
        """Wait until a game has ended and been checked, or until the table closes for this peer."""
