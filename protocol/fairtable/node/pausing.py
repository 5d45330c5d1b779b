"""Whether the table is paused, or stopped for the night."""

from collections import deque
from typing import Literal

from msgspec.structs import replace

from fairtable.node.games import HeldGames
from fairtable.room.notes import MAX_COUNT, Hold, Who
from fairtable.room.room import Room
from fairtable.room.times import ANSWER_MS, TICK_MS

MAX_PAUSES_SEEN = 64
MAX_LEAD = 1000
"""A hold's count climbs no further than this in one tick, so that none is ever too great to answer."""


class Pausing:
    def __init__(self, room: Room, games: HeldGames, stored: Hold) -> None:
        self.hold = (
            Hold(min(stored.count + 1, MAX_COUNT), game=stored.game) if stored.state == "stop" else stored
        )
        self._room, self._games = room, games
        self._resumed_from = stored if stored.state == "stop" else None
        self._ceiling = (0, 0)
        self._pauses_seen: deque[Hold] = deque(maxlen=MAX_PAUSES_SEEN)
        self._attended_ms: int | None = None

    @property
    def paused(self) -> bool:
        return self.hold.state == "pause" and self._games.live is not None

    @property
    def stopped(self) -> bool:
        return self.hold.state == "stop"

    def set(self, state: Literal["go", "pause", "stop"], by: Who | None) -> None:
        self.hold = Hold(min(self.hold.count + 1, MAX_COUNT), state, self.hold.game, by)

    def settle(self, now_ms: int, *, closing: bool) -> None:
        """Each game counts its holds afresh, and so does the time between games."""
        game, company = self._games.live, self._room.company
        if self.hold.game != (game.id if game else b"") and not self.stopped:
            self.hold = Hold(game=game.id if game else b"")
        if now_ms >= self._ceiling[0]:
            self._ceiling = now_ms + TICK_MS, min(self.hold.count + MAX_LEAD, MAX_COUNT)
        self._copy_the_greatest()
        self._honour_new_pauses()
        attended = company.state_of(self.hold.by) == "here" or any(s.can_answer for s in company.here)
        if attended or not self.paused or self._attended_ms is None:
            self._attended_ms = now_ms
        forgotten = now_ms - self._attended_ms >= ANSWER_MS and bool(company.queue)
        if self.paused and not closing and (forgotten or company.state_of(self.hold.by) == "gone"):
            self.set("go", None)

    def _copy_the_greatest(self) -> None:
        """Climb towards a count that is far ahead only while its author is present."""
        room, most = self._room, self._ceiling[1]
        for key, card in room.cards.items():
            hold, in_reach = card.hold, key in room.present or card.hold.count <= most
            if key == room.me or hold.game != self.hold.game or not self._may_hold(key, hold):
                continue
            if self._is_fresh_stop(key, hold):
                self.hold = replace(hold, count=max(min(hold.count, most), self.hold.count))
            elif in_reach and (hold.state == "stop" or not self.stopped):
                self.hold = max(self.hold, replace(hold, count=min(hold.count, most)), key=lambda h: h.order)

    def _honour_new_pauses(self) -> None:
        """A liar could pause one player and show the rest a greater `go`, and so have that player be late."""
        game, room = self._games.live, self._room
        theirs = [room.present[key].hold for key in game.roster if key in room.present] if game else []
        for hold in (self.hold, *theirs):
            if hold.state == "pause" and hold.game == self.hold.game and hold not in self._pauses_seen:
                self._pauses_seen.append(hold)
                if self.hold.state == "go":
                    self.set("pause", hold.by)

    def _is_fresh_stop(self, key: bytes, hold: Hold) -> bool:
        """No count outranks it: its author is closing, and the rest would play on without them."""
        old = self._resumed_from
        is_spent = old is not None and old.game == hold.game and hold.count <= old.count
        return hold.state == "stop" and key in self._room.lately_present and not (is_spent or self.stopped)

    def _may_hold(self, key: bytes, hold: Hold) -> bool:
        """Whoever is at the table may lift a pause, but only a game's own peers may stop that game."""
        game = self._games.live
        if hold.state == "go":
            return True
        return key in game.terms.peers if game else hold.state == "stop"
