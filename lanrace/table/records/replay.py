"""A record, dealt again: every moment of the game with all hands shown."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace

import msgspec

from fairtable import effects as fx
from fairtable.audit import audit
from fairtable.record import read_terms
from fairtable.rules import Choose
from fairtable.words import fingerprint_words
from lanrace.games.presenting import Around, Topic
from lanrace.games.story import Lesson
from lanrace.screens.screen import Playing, Screen, SeatCard
from lanrace.table.api.ports import Refused
from lanrace.table.lobby.plans import kit_for
from lanrace.table.present.absence import Absences
from lanrace.table.present.events import Feed, verdict_event
from lanrace.table.present.results import result_of
from lanrace.table.present.stories import story_of
from lanrace.words import _


@dataclass(frozen=True)
class Moment:
    lines: tuple[str, ...]
    """What just happened."""
    hands: tuple[tuple[str, ...], ...]
    """Each seat's cards in words. Empty where a seed was never opened."""
    hold_ms: int
    frame: fx.Frame
    marks: list[str]
    step: int
    """How many frames the log had by then."""


@dataclass(frozen=True)
class LessonShown:
    """It stands in for one moment, as one seat saw it."""

    lesson: Lesson
    moment: int
    playing: Playing


def lesson_of(screen: Screen | None, index: int) -> tuple[Lesson, int, tuple[SeatCard, ...]]:
    """A lesson of the result on this screen, with whose it is and who played. Raises `Refused`."""
    playing, lessons = screen and screen.playing, (screen and screen.result and screen.result.review) or ()
    if not playing or playing.seat is None or index >= len(lessons):
        raise Refused(_("That review is no longer on your screen."))
    return lessons[index], playing.seat, playing.seats


class Replay:
    """Slow to make, since it checks the whole record. Raises `Refused` if `record` is not one."""

    def __init__(self, record: bytes) -> None:
        self.moments: list[Moment] = []
        self._log: list[fx.Frame] = []
        self._untold: list[str] = []
        try:
            self._terms = terms = read_terms(record)
            self._kit = kit_for(terms)
            self._absences = Absences(terms)
            self._feed = Feed(terms, self._kit)
            verdict = audit(record, self._kit.rules, self._hear)
        except ValueError as error:  # `NotARecord`, or a game's `BadSetup`.
            raise Refused(str(error)) from None
        last = self._log[-1] if self._log else fx.Frame(self._kit.rules.start(), (), {}, ())
        if self._untold or not self.moments:
            self._add(last, (), 0)
        self.game = terms.game
        self.events = [*self._feed.take(), verdict_event(verdict)]
        """What `replay --json` prints: `start`, the play-by-play, `end` and `verdict`."""
        self._fingerprint = fingerprint_words(verdict.fingerprint) if verdict.fingerprint else ""
        story = story_of(self._kit, self._log) if verdict.outcome else None
        result = result_of(
            terms,
            self._kit,
            last.state,
            verdict.outcome,
            fingerprint=verdict.fingerprint,
            ending=verdict.ending,
            unsigned=verdict.unsigned,
            marks=self._absences.marks(last.stand_ins, {}),
            stand_ins=last.stand_ins,
            drop_outs=verdict.drop_outs,
            verdict=verdict,
            story=story,
        )
        self.result = msgspec.structs.replace(result, gallery=story.gallery if story else ())
        """With the verdict. It has no places if the record stops early."""

    def playing(self, moment: int, seat: int | None = None) -> Playing:
        """The board at `moments[moment]`, as one seat saw it or else as a watcher did."""
        frame, marks = self.moments[moment].frame, self.moments[moment].marks
        seat = seat if seat is not None and self._is_open(frame, seat) else None
        scene = self._kit.presenter.scene(frame.view(seat), self._around(frame), ())
        seats = tuple(map(SeatCard, self._absences.names, marks))
        return Playing(self.game, self._fingerprint, seats, seat, scene)

    def show_lesson(self, lesson: Lesson, seat: int) -> LessonShown:
        """The position just before the seat chose. Raises `Refused` if the record does not show it."""
        for step, frame in reversed(list(enumerate(self._log, 1))):
            if lesson.position and self._is_open(frame, seat):
                scene = self._kit.lesson_scene(frame.view(seat), self._around(frame), lesson.position)
                if scene:
                    moment = max(0, bisect_right(self.moments, step, key=lambda each: each.step) - 1)
                    playing = msgspec.structs.replace(self.playing(moment), seat=seat, scene=scene)
                    return LessonShown(lesson, moment, playing)
        raise Refused(_("The record does not show that position."))

    def help(self) -> tuple[Topic, ...]:
        return self._kit.presenter.help()

    def _hear(self, news: fx.News) -> None:
        if not isinstance(news, fx.Stepped):
            self._feed.hear(news)
        if line := self._absences.hear(news):
            self._untold.append(line)
        if isinstance(news, fx.Frame):
            self._log.append(news)
            for seat, hand in news.turned_up.items():
                self._show_earlier(seat, hand)
            for event in news.events:
                self._feed.add(msgspec.to_builtins(event))
            if news.events:
                beat = self._kit.presenter.tell(news.view(None), self._around(news), news.events)
                if beat.lines or beat.hold_ms:
                    return self._add(news, beat.lines, beat.hold_ms)
            chooses = self.moments and isinstance(self._kit.rules.ask(news.state), Choose)
            if chooses and self._hands(news) != self.moments[-1].hands:  # Show what is chosen from.
                self._add(news, (), 0)
        return None

    def _add(self, frame: fx.Frame, lines: tuple[str, ...], hold_ms: int) -> None:
        told, marks = (*self._untold, *lines), self._absences.marks(frame.stand_ins, {})
        self.moments.append(Moment(told, self._hands(frame), hold_ms, frame, marks, len(self._log)))
        self._untold = []

    def _show_earlier(self, seat: int, hand: Mapping[int, int]) -> None:
        """A bot's cards get their faces only once people have chosen, but it held them before that."""
        for moment in reversed(range(len(self.moments))):
            frame = self.moments[moment].frame
            if seat in frame.hands or hand.keys() != set(self._kit.rules.hand(frame.state, seat)):
                return
            frame = msgspec.structs.replace(frame, hands={**frame.hands, seat: hand})
            self.moments[moment] = replace(self.moments[moment], hands=self._hands(frame), frame=frame)

    def _hands(self, frame: fx.Frame) -> tuple[tuple[str, ...], ...]:
        words, seats = self._kit.presenter.hand_words, range(len(self._terms.seats))
        return tuple(words(frame.view(seat)) if self._is_open(frame, seat) else () for seat in seats)

    def _is_open(self, frame: fx.Frame, seat: int) -> bool:
        return frame.hands.get(seat, {}).keys() >= set(self._kit.rules.hand(frame.state, seat))

    def _around(self, frame: fx.Frame) -> Around:
        seats = enumerate(self._terms.seats)
        return Around(
            self._absences.names, tuple(n for n, s in seats if s.peer is None or n in frame.stand_ins)
        )
