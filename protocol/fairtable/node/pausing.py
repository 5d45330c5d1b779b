"""Whether the table is paused, or stopped for the night.

Each pause and stop is signed and numbered by the peer that asks for it, and every peer passes it on. So
all honest peers hold the same ones, and agree on when a peer has had its share.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from fairtable.encoding import pack
from fairtable.keys import is_signed
from fairtable.node.games import HeldGames
from fairtable.room.notes import Hold, Who
from fairtable.room.room import Room
from fairtable.room.times import ANSWER_MS

MOST_PAUSES = 12
"""For each peer, in one game of several peers."""
MOST_STOPS = 5
"""For each peer in one game. Between games it has as many, and one more for every game that is finished."""
_LABEL = "room/hold"


class Pausing:
    def __init__(self, room: Room, games: HeldGames, stored: Iterable[Hold]) -> None:
        self.stop: Hold | None = None
        """The stop that this peer obeys. It is never undone in this run."""
        self.lifted_by: Who | None = None
        """Who ended the last pause, if a person did."""
        self._room, self._games = room, games
        self._pauses = {each.by.key: each for each in stored if each.state == "pause"}
        self._stops = {(each.by.key, bool(each.game)): each for each in stored if each.state == "stop"}
        """The last stops that this peer has obeyed from each peer, in a game and between games."""
        self._attended_ms: int | None = None
        if own := self._pauses.get(room.me):  # An evening of an earlier release has no signature.
            self._pauses[room.me] = self._signed(own)

    @property
    def pause(self) -> Hold | None:
        game = self._games.live
        standing = (each for _, each in sorted(self._pauses.items()) if not each.lifted)
        return next((each for each in standing if game and each.game == game.id), None)

    @property
    def paused(self) -> bool:
        return self.pause is not None

    @property
    def stopped(self) -> bool:
        return self.stop is not None

    @property
    def shown(self) -> tuple[Hold, ...]:
        """The pauses and the stop that this peer's card shows."""
        return (*self._pauses.values(), *filter(None, [self.stop]))

    @property
    def stored(self) -> tuple[Hold, ...]:
        return (*self._pauses.values(), *self._stops.values())

    def has_any_left(self, state: Literal["pause", "stop"]) -> bool:
        return self._is_within_budget(self._next(state, Who(self._room.me, 0)))

    def ask_for(self, state: Literal["pause", "stop"], by: Who) -> None:
        self._take(self._signed(self._next(state, by)))

    def lift(self, by: Who | None) -> None:
        self.lifted_by = by
        for key, each in self._pauses.items():
            self._pauses[key] = each if each.lifted else replace(each, lifted=True, lifted_by=by)

    def settle(self, now_ms: int, *, closing: bool) -> None:
        room, attendance = self._room, self._room.attendance
        if game := self._games.live:
            self._pauses = {key: each for key, each in self._pauses.items() if each.game == game.id}
        for key in room.lately_present:
            for hold in room.cards[key].holds if key in room.cards else ():
                if self._is_news(hold) and self._is_genuine(hold):
                    self._take(hold)
        pause = self.pause
        pauser = attendance.state_of(pause.by) if pause else "here"
        if pauser == "here" or any(s.can_answer for s in attendance.here) or self._attended_ms is None:
            self._attended_ms = now_ms
        forgotten = now_ms - self._attended_ms >= ANSWER_MS and bool(attendance.queue)
        if pause and not closing and (forgotten or pauser == "gone"):
            self._pauses[pause.by.key], self.lifted_by = replace(pause, lifted=True), None

    def _next(self, state: Literal["pause", "stop"], by: Who) -> Hold:
        game = self._games.live.id if self._games.live else b""
        return Hold(state, game, by, self._last_number(state, game, by.key) + 1)

    def _last_number(self, state: Literal["pause", "stop"], game: bytes, key: bytes) -> int:
        """Each game has its own count, since only its players are sure to have seen the same holds."""
        last = self._pauses.get(key) if state == "pause" else self._stops.get((key, bool(game)))
        return last.number if last and last.game == game else 0

    def _take(self, hold: Hold) -> None:
        if hold.state == "stop":
            self.stop = self._stops[hold.by.key, bool(hold.game)] = hold
        else:
            self._pauses[hold.by.key] = hold
            self.lifted_by = hold.lifted_by

    def _is_news(self, hold: Hold) -> bool:
        """Only a game's own peers may hold it up. Nobody can lift a stop, as its author is closing."""
        game = self._games.live
        if hold.game != (game.id if game else b"") or not self._is_within_budget(hold):
            return False
        if hold.state == "stop":
            allowed = game.terms.peers if game else self._room.lately_present
            is_new = hold.number > self._last_number("stop", hold.game, hold.by.key)
            return not self.stopped and hold.by.key in allowed and is_new
        last = self._pauses.get(hold.by.key)
        is_later = last is None or (hold.number, hold.lifted) > (last.number, last.lifted)
        return game is not None and hold.by.key in game.terms.peers and is_later

    def _is_within_budget(self, hold: Hold) -> bool:
        if hold.state == "stop":
            is_alone = hold.by.key == self._room.me and not self._room.lately_present
            return hold.number <= MOST_STOPS + (0 if hold.game else len(self._room.results)) or is_alone
        game = self._games.live
        return hold.number <= MOST_PAUSES or (game is not None and len(game.terms.peers) == 1)

    def _signed(self, hold: Hold) -> Hold:
        return replace(hold, signature=self._room.identity.sign(_LABEL, self._text(hold)))

    def _is_genuine(self, hold: Hold) -> bool:
        return is_signed(hold.by.key, _LABEL, self._text(hold), hold.signature)

    def _text(self, hold: Hold) -> bytes:
        return pack((self._room.table_id, hold.state, hold.game, hold.by, hold.number))
