"""What leaves a `Match`: rows to store, frames to send, and news for the screens."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from fairtable.reasons import Reason, Why
from fairtable.rules import Choose, Event, Outcome, Snatch, View

AwayReason = Literal["silent", "left", "caught", "out of step"]


class Row(Struct, frozen=True):
    """One line of a game's journal. Rows hold secrets, and must come back in the order written."""

    data: bytes
    scratch_step: int | None = None
    """If set, the store may drop this row once it holds a row whose `final_step` is at least this."""
    final_step: int | None = None


class Frame(Struct, frozen=True):
    """The game just after one answer. `hands` has only seats that this peer may look at."""

    state: Any
    events: tuple[Event, ...]
    hands: Mapping[int, Mapping[int, int]]
    stand_ins: tuple[int, ...]
    """Human seats that a bot is playing."""
    unchosen: tuple[int, ...] = ()
    """Human seats whose move in this answer was made by a timer or a bot."""
    turned_up: Mapping[int, Mapping[int, int]] = {}
    """For a replay: the hands that bots held in the frame before, which had no faces until this answer."""

    def view(self, seat: int | None) -> View[Any]:
        """While a stand-in holds a seat's cards unseen, that seat sees what a watcher does."""
        if seat is None or (seat in self.stand_ins and seat not in self.hands):
            return View(self.state, None, {})
        return View(self.state, seat, self.hands.get(seat, {}))


class Began(Struct, frozen=True):
    fingerprint: bytes


class Stepped(Struct, frozen=True):
    step: int
    state_hash: bytes


class WentAway(Struct, frozen=True):
    peer: int
    reason: AwayReason
    """What the majority said. Name a cheat only on `Caught`."""


class CameBack(Struct, frozen=True):
    peer: int


class Caught(Struct, frozen=True):
    """This peer holds signed evidence against another."""

    peer: int
    offence: Why


class Mismatch(Struct, frozen=True):
    """A peer reached another state from the same entry. Comes again if that peer sends its state."""

    peer: int
    step: int
    ours: bytes
    theirs: bytes | None
    field: str | None


class Halted(Struct, frozen=True):
    """This peer cannot follow the game any further."""

    why: Reason


class Paused(Struct, frozen=True):
    """No majority can be heard. With nobody missing, the pause is over."""

    missing: tuple[int, ...]


class LateGrab(Struct, frozen=True):
    """A grab arrived long after the time that it claims. That is worth a note, and proves nothing."""

    seat: int
    late_ms: int


class Ended(Struct, frozen=True):
    outcome: Outcome | None
    """None if the game is void: a false shuffle showed, or the log reached its longest."""
    state_hash: bytes
    drop_outs: tuple[int, ...]
    """For each seat."""


News = Frame | Began | Stepped | WentAway | CameBack | Caught | Mismatch | Halted | Paused | LateGrab | Ended


class Effects(Struct):
    """`rows` must be synced to disk before anything in `sends` leaves. If that fails, drop the match."""

    rows: list[Row] = []
    sends: list[tuple[bytes, bytes]] = []
    """Pairs of a neighbour's key and a frame."""
    news: list[News] = []


class Prompt(Struct, frozen=True):
    """The choice or race that is open now."""

    number: int
    """Stays the same while the same question stands. A race keeps it for as long as its clocks run."""
    ask: Choose | Snatch
    waiting: tuple[int, ...]
    """Human seats, on any peer, that have not answered yet."""


class BotJob(Struct, frozen=True):
    seat: int
    level: str
    view: View[Any]
    key: bytes
    """The key of the bot's `Stream`."""


class BotTask(Struct, frozen=True):
    token: bytes
    jobs: tuple[BotJob, ...]
