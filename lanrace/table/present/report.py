"""All that is told of one game: its lines, its JSON events and its result."""

import logging

from msgspec.structs import replace

from fairtable import effects as fx
from fairtable import result as signed
from fairtable.audit import Verdict
from fairtable.room.people import Company
from lanrace.games.story import Lesson, Story
from lanrace.screens.colours import seat_colours
from lanrace.screens.screen import Result, Star
from lanrace.table.api.settings import JsonEvent
from lanrace.table.play.local_game import LocalGame
from lanrace.table.present.absence import Fates
from lanrace.table.present.events import Feed, verdict_event
from lanrace.table.present.results import result_of

UNEARNED: dict[signed.Credit, str] = {
    "bot played": "A bot or the timer made half of your moves or more, so this game earns you no points.",
    "left out": "The others went on without you, so this game is not scored against you.",
    "seed not opened": "This laptop's seed has not opened, so this game earns you no points.",
}
logger = logging.getLogger(__name__)


class GameReport:
    def __init__(self, local: LocalGame) -> None:
        self.local, self.shown, self.held = local, local.shown, local.shown.held
        self.fates = Fates(self.held.terms)
        self.events: list[JsonEvent] = []
        """Those not yet passed on."""
        self.verdict: Verdict | None = None
        self.story: Story | None = None
        """It comes a moment after the verdict, and the reviews after that."""
        self.reviews: dict[int, tuple[Lesson, ...] | None] = {}
        self.colours: dict[int, int] = {}
        """By seat, those that people have chosen."""
        self.credits: dict[int, signed.Credit] = {}
        """By seat, whether its result is its person's. It comes with the verdict, as do the stars."""
        self.stars: tuple[Star, ...] = ()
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

    def take_verdict(self, verdict: Verdict, result: signed.Result | None, stars: tuple[Star, ...]) -> None:
        """A seed that opens late improves the result on the screens. The events have one verdict."""
        if self.verdict is None:
            self._feed.add(verdict_event(verdict))
        self.verdict, self.stars, self.shown.changed = verdict, stars, True
        self.credits = {n: seat.credit for n, seat in enumerate(result.seats if result else ())}

    def result(self, seat: int | None) -> Result:
        held, last = self.held, self.shown.latest
        assert held.ended and last
        resting = {n: why for n, why in self.shown.marks.resting.items() if why != "auto"}
        covered: dict[int, str] = dict(resting) if self.verdict is None else {}
        covered |= {n: resting.get(n, "back") for n, each in self.credits.items() if each == "bot played"}
        stand_ins = [n for n in last.stand_ins if self.credits.get(n) != "counts"]
        unearned = UNEARNED.get(self.credits[seat]) if seat in self.credits else None
        result = result_of(
            held.terms,
            self.shown.kit,
            last.state,
            held.ended.outcome,
            fingerprint=held.match.fingerprint,
            ending=held.match.ending,
            unsigned=held.match.unsigned,
            marks=self.fates.marks(stand_ins, covered),
            stand_ins=stand_ins,
            covered=covered,
            drop_outs=held.ended.drop_outs,
            verdict=self.verdict,
            notes=[*self.fates.notes, *filter(None, [unearned])],
            seat=seat,
            story=self.story,
        )
        return replace(result, review=None if seat is None else self.reviews.get(seat), stars=self.stars)
