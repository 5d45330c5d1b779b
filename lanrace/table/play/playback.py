"""A game runs ahead of its screens. Playback shows its frames one after another, each for its hold."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from fairtable.effects import Frame
from fairtable.room.times import SHOW_MS
from lanrace.games.presenting import Beat

TAIL_MS = 5000


@dataclass(frozen=True)
class Shot:
    """A frame and how to tell of it to each seat, or else a line about the table."""

    frame: Frame | None
    beats: Mapping[int | None, Beat]
    hold_ms: int = 0
    line: str = ""
    about: tuple[int, ...] = ()


class Playback:
    def __init__(self) -> None:
        self.due_ms: int | None = None
        """When the frame on screen has been held long enough. None once the screen has caught up."""
        self._queue: deque[Shot] = deque()
        self._backlog_ms = 0
        self._unheld = 0
        """How many shots at the head of the queue go by without their holds."""

    @property
    def caught_up(self) -> bool:
        return self.due_ms is None and not self._queue

    def left_ms(self, now_ms: int) -> int:
        """How long it will take to show all that has come."""
        return self._backlog_ms + (self.due_ms or now_ms) - now_ms

    def add(self, shot: Shot) -> None:
        self._queue.append(shot)
        self._backlog_ms += shot.hold_ms

    def skip(self, keep_ms: int = 0) -> None:
        """Drop the oldest holds until those left come to `keep_ms` at most."""
        self.due_ms, self._unheld = None, len(self._queue)
        for shot in reversed(self._queue):
            keep_ms -= shot.hold_ms
            if keep_ms < 0:
                break
            self._unheld -= 1

    def keep_up(self, now_ms: int) -> None:
        """The table allows `SHOW_MS` for animation before a seat's timer must start."""
        if self.left_ms(now_ms) > SHOW_MS:
            self.skip(TAIL_MS)

    def advance(self, now_ms: int) -> list[tuple[Shot, bool]]:
        """The shots to show now, each with whether it is being skipped."""
        shown = []
        if self.due_ms is not None and now_ms >= self.due_ms:
            self.due_ms = None
        while self._queue and self.due_ms is None:
            shot = self._queue.popleft()
            self._backlog_ms -= shot.hold_ms
            shown.append((shot, self._unheld > 0))
            if self._unheld:
                self._unheld -= 1
            elif shot.hold_ms:
                self.due_ms = now_ms + shot.hold_ms
        return shown
