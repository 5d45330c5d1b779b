"""A replay as one screen shows it: with the players' looks, which no record holds, and perhaps a lesson."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from lanrace.games.story import Lesson
from lanrace.screens.colours import Look
from lanrace.screens.screen import Playing, SeatCard
from lanrace.table.records.replay import LessonShown, Replay


@dataclass(frozen=True)
class Viewing:
    replay: Replay
    looks: Sequence[Look | SeatCard] = ()
    """By seat. With none, each seat has the colour and avatar of its number."""
    lesson: LessonShown | None = None

    def at(self, moment: int, seat: int | None) -> tuple[Playing, Lesson | None]:
        """The board as that seat saw it, and the lesson if that is what it shows."""
        if (shown := self.lesson) and (moment, seat) == (shown.moment, shown.playing.seat):
            return self._dressed(shown.playing), shown.lesson
        return self._dressed(self.replay.playing(moment, seat)), None

    def _dressed(self, playing: Playing) -> Playing:
        pairs = zip(playing.seats, self.looks, strict=False)
        seats = tuple(replace(card, colour=look.colour, avatar=look.avatar) for card, look in pairs)
        return replace(playing, seats=seats or playing.seats)
