"""What screens may ask of a table. Every call is made on the event loop.

`Table` and `Guest` are protocols so that the home screen can name them without loading a node.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from lanrace.games.presenting import Topic
from lanrace.screens.club import Club
from lanrace.screens.commands import Command
from lanrace.screens.screen import Namesake, Nearby, Person, Screen
from lanrace.table.api.settings import Ending
from lanrace.words import _


class Refused(Exception):
    """Something cannot be done. The message is one or two plain lines with the next thing to try."""


class NeedsCode(Refused):
    """The table is locked, and the code is missing or wrong."""


class WhichTable(Refused):
    """Several tables fit. The message lists them."""

    def __init__(self, tables: Sequence[Nearby]) -> None:
        nearby = ", ".join(f"{table.name} ({table.address})" for table in tables)
        super().__init__(
            _("There are several tables nearby: {tables}.\nName one, or give its address.", tables=nearby)
        )
        self.tables = tuple(tables)


class Guest(Protocol):
    """One person's place at this peer: the player at the keyboard, a phone, or a TV."""

    @property
    def token(self) -> str:
        """An unguessable secret that finds this guest again, after a restart too."""

    @property
    def person(self) -> str:
        """Their id. It is empty for a TV, and until a claim is confirmed."""

    @property
    def person_pass(self) -> str:
        """A secret for a browser to keep, by which this machine knows its person on any night."""

    @property
    def appearance(self) -> object:
        """Quick to get. While it stays equal, the screen has not changed, its clocks aside."""

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Call `changed` whenever this one screen may have changed. Returns the way to stop."""

    def screen(self) -> Screen: ...

    def help(self) -> tuple[Topic, ...]:
        """The rules of the game being played, or else of the one picked."""

    def do(self, command: Command) -> None:
        """Raises `Refused` if the command is not theirs to give, unless it is an `OwnCommand`."""

    def save_track(self, game: str, text: str) -> str:
        """Put a track file on the shelf and return its `id`, or else return nothing and let it wait."""

    def set_connected(self, connected: bool) -> None:
        """A page dropped off, or came back."""


@dataclass
class Knock:
    """A browser's request to be let in. Subscribers are told when it is answered."""

    withdraw: Callable[[], None]
    answer: bool | None = None
    """False too if nobody answers in two minutes."""


class Table(Protocol):
    """This peer's side of a table."""

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Call `changed` whenever any screen may have changed. Returns the way to stop."""

    @property
    def local(self) -> Guest:
        """The person at this machine, who only watches if it takes no seat."""

    @property
    def club(self) -> Club: ...

    def namesakes(self, name: str) -> tuple[Namesake, ...]:
        """Whom to ask about before seating someone of this name, in any look-alike spelling.

        Nobody who is here is among them. Raises `Refused` for a blank name.
        """

    def person_of_pass(self, person_pass: str) -> Namesake | None: ...

    def seat_phone(
        self,
        name: str,
        *,
        person: str | None = None,
        person_pass: str = "",
        watching: bool = False,
        avatar: int | None = None,
    ) -> Guest:
        """`person` is the id that they say is theirs, or empty for someone new. A true pass comes first.

        With neither, a regular's name is that regular, unless they have been at this table already.
        Being someone who has is a `claim`, unless the pass shows it and they were served here.
        """

    @property
    def locked(self) -> bool: ...

    def is_code(self, code: str) -> bool:
        """Whether it opens this locked table. The caller must limit guesses."""

    @property
    def removed(self) -> tuple[Namesake, ...]: ...

    def knock(self, name: str) -> Knock:
        """Ask the people at the table to let a browser in."""

    @property
    def away(self) -> tuple[Person, ...]:
        """The people whose seat and score a new screen may ask for."""

    def claim(self, person: str) -> Guest:
        """Ask to be one of them. The screen says `waiting` until someone confirms, or `closed` on a no."""

    def guest(self, token: str) -> Guest | None: ...

    def spectator(self) -> Guest:
        """A view with no seat that is listed nowhere, for a TV."""

    @property
    def phone_key(self) -> str:
        """The unguessable key of the phone link. It is the same after a resume."""

    @property
    def phone_port(self) -> int | None:
        """Where phones were served before a resume."""

    def keep_phone_port(self, port: int) -> None:
        """Store where phones are served now."""

    def dial(self, address: str) -> None:
        """Call a laptop that waits at `ADDRESS[:PORT]`, for a few minutes. The lobby says how it goes."""

    def record(self) -> bytes | None:
        """The record of the last finished game."""

    @property
    def listing(self) -> Nearby:
        """How this table shows to others. The address is empty when playing alone."""

    async def finished(self) -> Ending:
        """Wait until a game has ended and been checked, or until the table closes for this peer."""

    async def close(self, *, for_good: bool = False) -> None:
        """Tell the table that this peer is going. Unless `for_good`, it can `resume`."""
