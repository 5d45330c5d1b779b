"""All that is told of one game: its lines, its JSON events and its result."""

import logging
from typing import Any

from msgspec.structs import replace

from fairtable import effects as fx
from fairtable.audit import Verdict
from fairtable.room.people import Company
from fairtable.terms import Occasion
from lanrace.games.challenges import Challenge
from lanrace.games.story import Lesson, Story
from lanrace.table.api.colours import seat_colours
from lanrace.table.api.screen import Result, Star
from lanrace.table.api.settings import JsonEvent
from lanrace.table.play.local_game import LocalGame
from lanrace.table.present.absence import Fates
from lanrace.table.present.events import Feed, verdict_event
from lanrace.table.present.results import result_of

UNEARNED = "You left, or a bot made most of your moves, so this game earns you no points."
logger = logging.getLogger(__name__)


class GameReport:
    def __init__(self, local: LocalGame, occasion: Occasion) -> None:
        self.local, self.shown, self.held = local, local.shown, local.shown.held
        self.occasion = occasion
        self.fates = Fates(self.held.terms)
        self.events: list[JsonEvent] = []
        """Those not yet passed on."""
        self.verdict: Verdict | None = None
        self.story: Story | None = None
        """It comes a moment after the verdict, and the reviews after that."""
        self.reviews: dict[int, tuple[Lesson, ...] | None] = {}
        self.colours: dict[int, int] = {}
        """By seat, those that people have chosen."""
        self.challenge: Challenge[Any] | None = None
        self.copy_failed = False
        self._feed = Feed(self.held.terms, self.shown.kit, self.events.append)

    @property
    def has_result(self) -> bool:
        return self.held.ended is not None and self.shown.playback.caught_up

    @property
    def seat_colours(self) -> list[int]:
        return seat_colours([self.colours.get(seat) for seat in range(len(self.held.terms.seats))])

    def take_colours(self, company: Company) -> None:
        """Someone who has gone gives theirs up to whoever has taken it."""
        sitters = {
            seat: sitter for who, seat in self.held.fixture.seating().items() if (sitter := company.find(who))
        }
        ranked = sorted(sitters.items(), key=lambda each: each[1].state != "gone")
        owners = {sitter.colour: seat for seat, sitter in ranked if sitter.colour is not None}
        self.colours = {seat: colour for colour, seat in owners.items()}

    @property
    def stars(self) -> tuple[Star, ...]:
        """None is earned by a bot that played for the person."""
        held = self.held
        if not (self.challenge and held.ended and (outcome := held.ended.outcome)):
            return ()
        goals = self.challenge.goals
        return tuple(Star(goal.words, not held.unearned and goal.met(held.state, outcome)) for goal in goals)

    def hear(self, news: fx.News) -> None:
        if not isinstance(news, fx.Frame | fx.Mismatch):  # Frames hold hands; a mismatch has its own file.
            logger.info("%r", news)
        self._feed.hear(news)
        shown, line = self.shown, self.fates.hear(news)
        match news:
            case fx.Frame():
                shown.add_frame(news)
            case fx.Caught() if line:
                shown.visitors.tell_all(line, "alarm", "bad")
            case fx.Paused() | fx.Ended():
                shown.changed = True
            case fx.WentAway() | fx.CameBack():
                returns = isinstance(news, fx.WentAway) and news.reason in ("silent", "left")
                line += " It is handed back as soon as play allows." * (
                    returns and news.peer == self.held.match.me
                )
                shown.add_line(line, self.held.terms.seats_of(news.peer))

    def take_verdict(self, verdict: Verdict) -> None:
        """A seed that opens late improves the result on the screens. The events have one verdict."""
        if self.verdict is None:
            self._feed.add(verdict_event(verdict))
        self.verdict, self.shown.changed = verdict, True

    def result(self, seat: int | None) -> Result:
        held, last = self.held, self.shown.latest
        assert held.ended and last
        covered = {n: local.resting or "back" for n, local in self.local.seats.items() if n in held.unearned}
        result = result_of(
            held.terms,
            self.shown.kit,
            last.state,
            held.ended.outcome,
            fingerprint=held.match.fingerprint,
            ending=held.match.ending,
            unsigned=held.match.unsigned,
            marks=self.fates.marks(last.stand_ins, covered),
            stand_ins=last.stand_ins,
            covered=covered,
            drop_outs=held.ended.drop_outs,
            verdict=self.verdict,
            notes=[*self.fates.notes, *[UNEARNED] * (seat in held.unearned.difference(held.cheats))],
            seat=seat,
            story=self.story,
        )
        return replace(result, review=None if seat is None else self.reviews.get(seat), stars=self.stars)
