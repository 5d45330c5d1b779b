"""What a node shows of itself. A snapshot never changes, and is all that the code above a node may read."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

from fairtable import effects as fx
from fairtable.agree.watch import Silence
from fairtable.node.inputs import Deed
from fairtable.node.outputs import Failed, Lost
from fairtable.node.stages import LIVE, Stage
from fairtable.reasons import Why
from fairtable.result import Result
from fairtable.room.notes import CupSoFar, Hold, Lineup, LobbyNote, Marks, Plan, Request, Total, Who
from fairtable.room.people import Attendance, Attendee
from fairtable.rules import Move
from fairtable.terms import Terms

Right = Deed | Literal["organise", "change plan"]

NOBODY = -1
"""The number of a screen that is no person's, such as a TV."""


class Rights(Struct, frozen=True):
    """What one of this peer's people may do now."""

    allowed: frozenset[Right] = frozenset()
    removable: frozenset[bytes] = frozenset()
    """The ids of the people whom they may remove."""
    may_hand_on_to: frozenset[bytes] = frozenset()
    """The ids of the people whom they may make the organiser."""
    requests: tuple[Request, ...] = ()
    """The requests that they may answer."""
    cannot_change_plan: Why = ""
    """Why "change plan" is not allowed."""

    def may(self, right: Right) -> bool:
        return right in self.allowed


class OpenBallot(Struct, frozen=True):
    """The vote for a cup's next game."""

    cup: CupSoFar
    voters: tuple[Attendee, ...]
    voted: tuple[Who, ...]
    choices: Mapping[int, str]
    """The game that each of this peer's people has voted for, by their number."""


class Standstill(Struct, frozen=True):
    """The peers for whose sake the game under way stands still. Each field holds their keys."""

    resuming: tuple[bytes, ...] = ()
    """After a restart, these have yet to come back."""
    missing: tuple[bytes, ...] = ()
    """These cannot be heard, and the rest are too few to go on."""
    want_to_branch: tuple[bytes, ...] = ()
    undecided: tuple[bytes, ...] | None = None
    """Once this peer has offered to branch, these have yet to choose."""


class Closure(Struct, frozen=True):
    """Why this peer must leave the table. Answer it with `Close`."""

    why: Literal["stopped", "removed", "turned away", "stranded", "deserted"] | Lost | Failed
    """The last two are news of how an unattended peer's game came to nothing."""
    detail: Why = ""
    """Who stopped the table, or the reason that another peer gave."""


class TableSnapshot(Struct, frozen=True, eq=False, kw_only=True):
    """The table between and around its games. A node gives the same object until something changes."""

    me: bytes
    attendance: Attendance
    lobby: LobbyNote | None
    plan: Plan | None
    standings: tuple[Total, ...]
    cups: tuple[CupSoFar, ...]
    """Every cup of this table that has had a leg, the latest first."""
    results: tuple[Result, ...]
    """One result for each game and its branches, the earliest first."""
    next_up: tuple[Attendee, ...]
    """The people who have a seat in the next game."""
    lacking: Mapping[str, tuple[Attendee, ...]]
    """By game, the people in the queue whose machines have other rules or bots for it."""
    cannot_start: Why
    ballot: OpenBallot | None
    briefing_until_ms: int | None
    ready: frozenset[Who]
    reading: frozenset[Who]
    """During a briefing, the people who have the rules open."""
    under_way: bool
    """Whether any present peer plays a game, or is about to."""
    others_have_begun: bool
    pause: Hold | None
    lifted_by: Who | None
    """Who ended the last pause, if a person did."""
    standstill: Standstill
    doubted: frozenset[bytes]
    """The roots of the games that one peer played under the id of a person who was not its own."""
    branch_on_offer: Lineup | None
    """A branch that others began, which this peer's players have yet to join or decline."""
    elsewhere: tuple[bytes, ...]
    """Present peers who play another game than the one that this peer follows."""
    unreachable: tuple[bytes, ...]
    """Peers of the game under way who have vanished with no goodbye."""
    present: frozenset[bytes]
    """The other peers that can be reached."""
    has_heard_everyone: bool
    """Whether the notes of every peer that a present one is linked to have come."""
    links_to_drop: tuple[bytes, ...]
    """Removed peers that are still linked."""
    stopped: bool
    closure: Closure | None
    has_left: bool
    """After `Close`, nobody needs this peer any longer."""
    own_rights: Mapping[int, Rights]

    def rights(self, number: int) -> Rights:
        return self.own_rights.get(number) or self.own_rights[NOBODY]

    def person(self, number: int) -> Attendee | None:
        """One of this peer's own people."""
        return self.attendance.people.get(Who(self.me, number))


class GameSnapshot(Struct, frozen=True, kw_only=True):
    """One game that this peer plays or watches."""

    id: bytes
    lineup: Lineup
    terms: Terms
    stage: Stage
    peer: int | None
    """This peer's number in the terms, or None if it only watches."""
    seats: Mapping[int, int]
    """The seat of each of this peer's people, by their number."""
    fingerprint: bytes | None
    prompt: fx.Prompt | None
    sent: Mapping[int, Move]
    """By seat, this peer's moves that have yet to take effect."""
    bot_task: fx.BotTask | None
    marks: Marks
    """Empty unless the game is on the screens."""
    silence: Silence | None
    stands_still: bool
    """The game is paused, stopped for the night, or waiting for peers."""
    ended: fx.Ended | None
    ending: bytes | None
    unsigned: tuple[int, ...]
    record: Callable[[], bytes]
    """Packs the record as it then stands, which takes too long to do for every snapshot."""

    @property
    def plays(self) -> bool:
        return self.peer is not None

    @property
    def live(self) -> bool:
        return self.stage in LIVE


class Snapshot(Struct, frozen=True):
    table: TableSnapshot
    games: Mapping[bytes, GameSnapshot]
    current: GameSnapshot | None
    """The game on the screens: the one being played or watched, or else the last."""
    last_ended: GameSnapshot | None

    @property
    def live(self) -> GameSnapshot | None:
        return self.current if self.current and self.current.live else None

    @property
    def own(self) -> GameSnapshot | None:
        """The unfinished game in which this peer plays."""
        return self.current if self.current and self.current.live and self.current.plays else None
