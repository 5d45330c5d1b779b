"""What screens may ask of a table. Every call is made on the event loop."""

from collections.abc import Callable, Sequence
from typing import Protocol

from lanrace.games.presenting import Topic
from lanrace.screens.club import Club
from lanrace.screens.screen import Namesake, Nearby, Person, Rival, Screen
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


class Controls(Protocol):
    """What a person may ask of the whole table. A call that is not theirs to make raises `Refused`."""

    def pick_game(self, name: str) -> None:
        """This sets any cup aside."""

    def pick_cup(self, name: str) -> None:
        """Begin a cup afresh, or with no name go back to single games."""

    def pick_up_cup(self, cup: str) -> None:
        """Go on with one of `Lobby.unfinished_cups`, by its `id`."""

    def pick_challenge(self, game: str, name: str) -> None:
        """Set up one from `Club.ladders`. Only when playing alone."""

    def pick_track(self, track: str) -> None:
        """By its `id` in `Club.shelf`."""

    def set_option(self, name: str, value: str, person: str | None = None) -> None:
        """A `seats` option may be set for one person. At this machine, a `file` option may be a path."""

    def set_rivals(self, rivals: Sequence[Rival]) -> None: ...

    def set_timer(self, timer_s: int | None, person: str | None = None) -> None: ...

    def remove(self, person: str) -> None: ...

    def let_back(self, person: str) -> None:
        """Undo the removal of someone in `Lobby.removed`."""

    def hand_on(self, person: str) -> None:
        """Make someone else the organiser."""

    def start(self) -> None:
        """Open the briefing, and count as ready. While a ballot has votes in it, count them instead."""

    def start_now(self) -> None:
        """End the briefing. Whoever is not ready watches."""

    def call_off(self) -> None:
        """Go back from the briefing to the lobby."""

    def pause(self, paused: bool) -> None: ...

    def stop_for_tonight(self) -> None:
        """Close the table on every peer, with every seat kept for `resume`."""

    def branch(self) -> None:
        """Go on without the missing: stop waiting for them after a resume, or else start a branch."""

    def end_game(self) -> None:
        """Give up a game that nobody is playing, or that cannot go on."""

    def retake(self) -> None:
        """Ask those playing a branch for the seat that went to a bot."""

    def answer(self, question: str, yes: bool) -> None: ...


class Guest(Controls, Protocol):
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

    def screen(self) -> Screen: ...

    def help(self) -> tuple[Topic, ...]:
        """The rules of the game being played, or else of the one picked."""

    def press(self, action: str, clock_ms: int = 0) -> None: ...

    def report_clock(self, race: int, clock_ms: int) -> None:
        """During a race, about every 50 ms, and in order with presses."""

    def say(self, text: str) -> None: ...

    def ready(self) -> None:
        """Agree to the terms in the briefing."""

    def vote(self, game: str) -> None:
        """For one of the choices of `Lobby.cup.ballot`. It can be changed until the votes are counted."""

    def set_colour(self, colour: int) -> None: ...

    def set_brisk(self, brisk: bool) -> None:
        """Show moves faster, on all of this peer's screens."""

    def rest(self) -> None:
        """Let this peer's bot play the seat until the next press."""

    def skip(self) -> None:
        """Jump over the moves still to be shown."""

    def dismiss_result(self) -> None: ...

    def reopen_result(self) -> None:
        """Show the last game's result again."""

    def set_watching(self, watching: bool) -> None:
        """Give up, or ask for, a seat in the games to come."""

    def set_guided(self, guided: bool) -> None:
        """Coach this person until the end of their game."""

    def set_connected(self, connected: bool, *, briefed: bool = False) -> None:
        """A page dropped off, or came back. One that shows no briefings is ready while it is connected."""

    def leave(self) -> None: ...


class Knock(Protocol):
    """A browser's request to be let in. Subscribers are told when it is answered."""

    @property
    def answer(self) -> bool | None:
        """False too if nobody answers in two minutes."""

    def withdraw(self) -> None: ...


class Table(Controls, Protocol):
    """This peer's side of a table. Its controls act in the name of the person at this machine."""

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Call `changed` whenever a screen may have changed. Returns the way to stop."""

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
        briefed: bool = False,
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
    def has_removed(self) -> bool: ...

    def knock(self, name: str) -> Knock:
        """Ask the people at the table to let a browser in."""

    @property
    def away(self) -> tuple[Person, ...]:
        """Those whose seat and score a new screen may ask for."""

    def claim(self, person: str, *, briefed: bool = False) -> Guest:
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

    async def close(self, *, for_good: bool = False) -> None:
        """Tell the table that this peer is going. Unless `for_good`, it can `resume`."""


class OpenTable(Table, Protocol):
    """A table as the command that opened it sees it."""

    @property
    def listing(self) -> Nearby:
        """How this table shows to others. The address is empty when playing alone."""

    async def finished(self) -> Ending:
        """Wait until a game has ended and been checked, or until the table closes for this peer."""
