"""One game at this peer, from its first frame to its review. It reads the node only through snapshots."""

import logging
from collections.abc import Mapping
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from fairtable import effects as fx
from fairtable.audit import Verdict
from fairtable.node.inputs import Audited, BotsMoved
from fairtable.node.snapshot import GameSnapshot, TableSnapshot
from fairtable.result import Credit
from fairtable.room.notes import Marks
from fairtable.rules import Illegal, Move
from fairtable.stream import Stream
from lanrace.games.contract import Kit
from lanrace.games.story import Lesson
from lanrace.screens.colours import Look
from lanrace.screens.commands import Press, ReportClock, SaveInput
from lanrace.screens.screen import Playing, Result
from lanrace.store import Home
from lanrace.table.api.settings import Player
from lanrace.table.lobby.plans import kit_for
from lanrace.table.lobby.visitors import Visitor, Visitors
from lanrace.table.play.inputs import around_with_input, save_input
from lanrace.table.play.seat import LocalSeat, NodeDriver
from lanrace.table.play.shown_game import ShownGame
from lanrace.table.present.absence import Absences
from lanrace.table.present.announcements import STARTED
from lanrace.table.present.events import Feed, names_of, verdict_event
from lanrace.table.present.playing import own_looks, playing_of, shown_looks
from lanrace.table.present.results import result_of
from lanrace.table.present.stories import review_of
from lanrace.table.records import archive
from lanrace.table.records.club import HomeClub
from lanrace.table.records.reading import Reading, read_record
from lanrace.words import Text, _, sentences
from lanrace.words.reasons import explained

UNEARNED: dict[Credit, Text] = {
    "bot played": _("A bot or the timer made half of your moves or more, so this game earns you no points."),
    "left out": _("The others went on without you, so this game is not scored against you."),
    "seed not opened": _("This laptop's seed has not opened, so this game earns you no points."),
}
logger = logging.getLogger(__name__)


class GameSession:
    def __init__(
        self,
        game: GameSnapshot,
        kit: Kit[Any],
        driver: NodeDriver,
        player: Player,
        visitors: Visitors,
        club: HomeClub,
        now_ms: int,
    ) -> None:
        self.kit = kit
        self.shown = shown = ShownGame(game, kit, names_of(game.terms.shown_seats), visitors, now_ms)
        pace_ms = round(player.pace_s * 1000) if player.auto else None
        self.seats = {
            seat: LocalSeat(shown, driver, seat, None if number else pace_ms)
            for number, seat in game.seats.items()
        }
        self.feed = Feed(game.terms, kit)
        self.is_late = False
        """The game began without this peer's screens."""
        self.left_out: dict[int, Text] = {}
        """By number, why each person who wanted a seat has none."""
        self.copy_failed = False
        self._driver, self._player, self._visitors, self._club = driver, player, visitors, club
        self._absences = Absences(game.terms)
        self._looks: list[Look] = []
        self._own_looks: dict[int, Look] = {}
        self._reading: Reading | None = None
        self._reviews: dict[int, tuple[Lesson, ...] | None] = {}
        self._is_current = self._bots_think = False
        people = game.lineup.occasion.people
        self._people = {seat: each.person for seat in self.seats if (each := people[seat])}
        shown.standing = {seat: club.habits.recall(game.terms.game, it) for seat, it in self._people.items()}
        shown.audience = [None, *(seat for seat, local in self.seats.items() if local.resting != "auto")]
        shown.hurries = player.auto and len(shown.audience) == 1

    @property
    def game(self) -> GameSnapshot:
        return self.shown.snapshot

    @property
    def verdict(self) -> Verdict | None:
        return self._reading.verdict if self._reading else None

    @property
    def has_result(self) -> bool:
        return self.game.ended is not None and self.shown.playback.caught_up

    @property
    def marks(self) -> Marks:
        """What this peer's seats show to the others."""
        resting = {seat: local.resting for seat, local in self.seats.items() if local.resting}
        signals = {seat: local.signal for seat, local in self.seats.items() if local.signal}
        return Marks(self.game.id, resting, signals)

    @property
    def due_ms(self) -> int | None:
        """When `advance` next has something to do."""
        shown = self.shown
        dues = [] if shown.still else [local.due_ms for local in self.seats.values()]
        times = [due_ms - shown.clock_ms + shown.now_ms for due_ms in dues if due_ms is not None]
        return min([*times, *filter(None, [shown.due_ms])], default=None)

    @property
    def appearance(self) -> object:
        """Two of these are equal unless a screen of this game would differ, its clocks aside."""
        return self.shown.appearance, self._reading, len(self._reviews), len(self._absences.notes)

    def seat_of(self, visitor: Visitor) -> LocalSeat | None:
        seat = self.shown.seat_of(visitor)
        return None if seat is None else self.seats[seat]

    def take_the_screens(self) -> None:
        self._is_current = True
        if self.is_late or self.shown.frame:
            self.shown.catch_up()

    def leave_the_screens(self) -> None:
        self._is_current = False
        if self.game.ended:
            self.shown.hurries = True
            self.shown.show_what_is_due()

    def take_looks(self, table: TableSnapshot) -> None:
        self._looks, self._own_looks = shown_looks(self.game, table), own_looks(self.game, table)

    def hear(self, news: fx.News) -> None:
        if not isinstance(news, fx.Frame | fx.Mismatch):  # Frames hold hands; a mismatch has its own file.
            logger.info("%r", news)
        self.feed.hear(news)
        line = self._absences.hear(news)
        match news:
            case fx.Frame():
                self.shown.add_frame(news)
            case fx.Caught() if line:
                self._visitors.tell_all(line, "alarm", "bad")
            case fx.WentAway() | fx.CameBack():
                if (
                    isinstance(news, fx.WentAway)
                    and news.reason in ("silent", "left")
                    and news.peer == self.game.peer
                ):
                    line = sentences(line, _("It is handed back as soon as play allows."))
                self.shown.add_line(line, self.game.terms.seats_of(news.peer))

    def advance(self) -> None:
        """Show what is due, and let seats and bots act on it."""
        self.shown.show_what_is_due()
        while self.shown.prompt and (closed := self.shown.closed) and closed.presses:
            self._answer(*closed.presses.popleft())
        for local in self.seats.values() if self.game.live else ():
            local.follow_its_player()
            if not self.shown.still:
                local.advance()
        self._run_bots()

    def press(self, visitor: Visitor, press: Press) -> None:
        """The first press of someone whose bot is playing only takes the seat back."""
        local, closed = self.seat_of(visitor), self.shown.closed
        visitor.refusal = ""
        if local and local.wake():
            visitor.draft = ()
        elif self.shown.prompt is None and closed and press.question == closed.number:
            closed.presses.append((visitor, press))
        else:
            self._answer(visitor, press)

    def save_input(self, visitor: Visitor, command: SaveInput) -> None:
        asked = self.shown.asking(self.shown.seat_of(visitor))
        if asked and asked.number == command.question:
            self._save(visitor, command)

    def report_clock(self, visitor: Visitor, clock: ReportClock) -> None:
        local, race = self.seat_of(visitor), self.shown.race
        if local and race and race.race == clock.race and not self.shown.still:
            local.report_clock(clock.clock_ms)

    def playing(self, visitor: Visitor, table: TableSnapshot, now_ms: int) -> Playing:
        self.shown.set_time(now_ms)
        local, person = self.seat_of(visitor), table.person(visitor.number)
        is_left_out = local is None and self.game.live and person is not None and person.member.wants_seat
        left_out = self.left_out.get(visitor.number, STARTED) if is_left_out else ""
        due_ms = self._time_up_ms(visitor)
        return playing_of(self.shown, local, visitor, table, self._absences, self._looks, left_out, due_ms)

    def _time_up_ms(self, visitor: Visitor) -> int | None:
        """A TV counts down for whoever at this laptop has longest left. A race has a clock of its own."""
        is_tv = visitor is self.shown.visitors.television and not self.shown.race
        timed = self.seats.values() if is_tv else [self.seat_of(visitor)]
        dues = (local.due_ms for local in timed if local and not local.resting)
        return max((due_ms for due_ms in dues if due_ms is not None), default=None)

    def result(self, seat: int | None) -> Result:
        game, last, reading = self.game, self.shown.latest, self._reading
        assert game.ended and last
        seats = reading.result.seats if reading and reading.result else ()
        credits = {n: each.credit for n, each in enumerate(seats)}
        resting = {n: why for n, why in self.shown.marks.resting.items() if why != "auto"}
        covered: dict[int, str] = {} if reading else dict(resting)
        covered |= {n: resting.get(n, "back") for n, each in credits.items() if each == "bot played"}
        stand_ins = [n for n in last.stand_ins if credits.get(n) != "counts"]
        unearned = UNEARNED.get(credits[seat]) if seat in credits else None
        result = result_of(
            game.terms,
            self.kit,
            last.state,
            game.ended.outcome,
            fingerprint=game.fingerprint,
            ending=game.ending,
            unsigned=game.unsigned,
            marks=self._absences.marks(stand_ins, covered),
            stand_ins=stand_ins,
            covered=covered,
            drop_outs=game.ended.drop_outs,
            verdict=self.verdict,
            notes=[*self._absences.notes, *filter(None, [unearned])],
            seat=seat,
            story=reading.story if reading and reading.result else None,
        )
        gallery_id = game.id.hex() if reading and reading.story.gallery else ""
        review = None if seat is None else self._reviews.get(seat)
        return replace(result, review=review, stars=reading.stars if reading else (), gallery_id=gallery_id)

    def audit(self) -> None:
        """Check the record off the loop, keep it, and then review the game for each seat that counts."""
        record, occasion = self.copy_record(), self.game.lineup.occasion

        def audited(reading: Reading) -> None:
            self._club.keep_played(record, reading, self._own_looks)
            if self._reading is None:  # A seed that opens late improves the result, but gives no new event.
                self.feed.add(verdict_event(reading.verdict))
            self._reading = reading
            self._driver.do(Audited(self.game.id, reading.result))
            if result := reading.result:
                seats = [n for n in self.shown.audience if n is not None and n not in self._reviews]
                self._review(list(reading.frames), sorted(n for n in seats if result.seats[n].counts))

        self._driver.off_loop(lambda: read_record(record, occasion), audited)

    def keep_if_unaudited(self) -> None:
        """The record of a game that is set aside or given up is kept as far as it got."""
        if self._reading is None and self.game.plays and self.game.stage != "settling":
            record = self.copy_record()
            self._club.keep_played(record, read_record(record, self.game.lineup.occasion), self._own_looks)

    def copy_record(self) -> bytes:
        """Write the copies that the player asked for. An earlier game never overwrites a later one's."""
        path, occasion, record = self._player.record_path, self.game.lineup.occasion, self.game.record()
        if path is None or self.game.fingerprint is None:
            return record
        leg = 1 + len(occasion.legs_before)
        copies = [path.with_stem(f"{path.stem}-{leg}")] if path.name and occasion.cup else []
        current = self._driver.snapshot.current
        for copy in [*copies, path] if current is None or current.id == self.game.id else copies:
            if (failure := archive.write_copy(record, copy)) and not self.copy_failed:
                self._absences.notes.append(failure)
                self.copy_failed = True
        return record

    def keep_mismatch(self, home: Home, mismatch: fx.Mismatch) -> None:
        name = self._absences.name_of(mismatch.peer)
        self._visitors.tell_all(archive.keep_mismatch(home, self.game.id, name, mismatch), "alarm")

    def _answer(self, visitor: Visitor, press: Press) -> None:
        shown, local, seat = self.shown, self.seat_of(visitor), self.shown.seat_of(visitor)
        if self._is_stale(press, seat) or not self._save(visitor, press):
            return
        clock_ms = local.race_clock(press.clock_ms) if local else min(press.clock_ms, shown.race_ms)
        pressed = self.kit.presenter.press(
            shown.view(seat), around_with_input(shown, seat), visitor.draft, press.action, clock_ms
        )
        if local and pressed.signal is not None:
            local.signal = pressed.signal
        if local and pressed.standing is not None:
            shown.standing[local.seat] = pressed.standing
        if local and pressed.habit is not None and local.seat in self._people:
            self._club.habits.keep(self.game.terms.game, self._people[local.seat], pressed.habit)
        try:
            if local and pressed.move and shown.still:
                raise Illegal(_("The table is paused."))
            if local and pressed.move:
                local.play(pressed.move)
        except Illegal as error:
            visitor.refusal = explained(error)
        else:
            visitor.draft, visitor.draft_lasts = pressed.draft, pressed.lasting
            visitor.refusal = pressed.refusal

    def _save(self, visitor: Visitor, command: Press | SaveInput) -> bool:
        """Keep what was typed or drawn. False if it is refused."""
        try:
            save_input(self.shown, visitor, command.text, command.drawing)
        except Illegal as error:
            visitor.refusal = explained(error)
            return False
        return True

    def _is_stale(self, press: Press, seat: int | None) -> bool:
        """Whether the screen showed another race or question than the one that is open now."""
        race, asked = self.shown.race, self.shown.asking(seat)
        if press.race is not None:
            return race is None or race.race != press.race
        return press.question is not UNSET and press.question != (asked.number if asked else None)

    def _run_bots(self) -> None:
        if self._bots_think or (task := self.game.bot_task) is None:
            return
        self._bots_think = True

        def think() -> dict[int, Move]:
            return {job.seat: self.kit.bot(job.view, job.level, Stream(job.key)) for job in task.jobs}

        def thought(moves: Mapping[int, Move]) -> None:
            self._bots_think = False
            self._driver.do(BotsMoved(self.game.id, task.token, moves))

        self._driver.off_loop(think, thought)

    def _review(self, log: list[fx.Frame], seats: list[int]) -> None:
        """Review one seat after another, until the next game begins."""
        if not (seats and self._is_current):
            return

        def reviewed(lessons: tuple[Lesson, ...] | None) -> None:
            self._reviews[seats[0]] = lessons
            self._review(log, seats[1:])

        terms = self.game.terms
        self._driver.off_loop(lambda: review_of(kit_for(terms), log, seats[0]), reviewed)
