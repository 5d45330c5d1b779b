"""A record, dealt again: every moment of the game with all hands shown."""

from dataclasses import dataclass

from lanrace.games.presenting import Topic
from lanrace.table.screen import Playing, Result
from lanrace.table.wishes import JsonEvent


@dataclass(frozen=True)
class Moment:
    lines: tuple[str, ...]
    """What just happened."""
    hands: tuple[tuple[str, ...], ...]
    """Each seat's cards in words. Empty where a seed was never opened."""
    hold_ms: int


class Replay:
    """Slow to make, since it checks the whole record. Raises `Refused` if `record` is not one."""

    game: str
    moments: list[Moment]
    result: Result
    """With the verdict. It has no places if the record stops early."""
    events: list[JsonEvent]
    """What `replay --json` prints: `start`, the play-by-play, `end` and `verdict`."""

    def __init__(self, record: bytes) -> None:
        raise NotImplementedError

    def playing(self, moment: int, seat: int | None = None) -> Playing:
        """The board at `moments[moment]`, as one seat saw it or else as a watcher did."""
        raise NotImplementedError

    def help(self) -> tuple[Topic, ...]:
        raise NotImplementedError
