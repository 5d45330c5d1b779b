"""Takes a node's news to the screens, the JSON events and the store."""

from collections.abc import Callable

from fairtable import effects as fx
from fairtable.node import outputs as o
from fairtable.node.inputs import Audited, FetchChecked
from fairtable.node.node import Node
from fairtable.room.talk import Said
from lanrace.games.story import Lesson
from lanrace.table.api.settings import Ending, Player
from lanrace.table.lobby.library import GameLibrary
from lanrace.table.lobby.plans import kit_for
from lanrace.table.lobby.visitors import Visitors
from lanrace.table.play.local_game import LocalGame
from lanrace.table.play.seat import NodeDriver
from lanrace.table.play.shown_game import ShownGame
from lanrace.table.present.announcements import FAREWELLS, LOBBY_REPLACED, LOSSES, STARTED, Herald
from lanrace.table.present.events import names_of
from lanrace.table.present.report import GameReport
from lanrace.table.present.stories import review_of
from lanrace.table.present.views import Views
from lanrace.table.records.reading import Reading, read_fetched, read_record
from lanrace.table.shell.stay import Stay
from lanrace.table.shell.storing import Storing

TV_RESULT_MS = 20_000


class Telling:
    def __init__(
        self,
        node: Node,
        driver: NodeDriver,
        library: GameLibrary,
        player: Player,
        visitors: Visitors,
        storing: Storing,
    ) -> None:
        self.views = Views(node, visitors, storing.club.offers)
        self.stay = Stay(node, player)
        self.stale = True
        """Whether a screen may have changed. The reader clears it."""
        self.lost = ""
        """Why the game that this peer played or watched came to nothing."""
        self._node, self._driver, self._library, self._player = node, driver, library, player
        self._visitors, self._storing = visitors, storing
        self._herald = Herald(node, visitors)
        self._to_audit: list[GameReport] = []
        self._unpublished: list[GameReport] = []
        """Those that may still have events to pass on, the oldest first."""
        self._late: set[GameReport] = set()
        self._current: GameReport | None = None
        self._revision = self._lines = -1
        self._tv_until_ms: int | None = None

    def hear(self, output: o.Output, now_ms: int) -> None:
        node, views = self._node, self.views
        for news in output.news:
            if isinstance(news, o.GameNews):
                views.reports[news.game].hear(news.news)
                if isinstance(news.news, fx.Mismatch):
                    self._storing.mismatches.append((views.reports[news.game], news.news))
            else:
                self._hear(news, now_ms)
        for game_id in views.reports.keys() - node.games.held.keys():
            del views.reports[game_id]
        if (report := views.current) is not self._current:
            self._turn_to(report)
        if node.room.revision != self._revision:
            self._revision, self.stale = node.room.revision, True
            self._herald.look()
            if report:
                report.take_colours(node.room.company)
                report.shown.marks = node.room.marks(report.held.fixture, report.held.id)
        if report:
            report.shown.still = report.held.live and (
                report.held.stalled
                or node.pausing.paused
                or node.pausing.stopped
                or report.shown.awaits_its_page
            )

    def after_storing(self, now_ms: int, end: Callable[[Ending], None]) -> None:
        while self._to_audit:
            self._audit(self._to_audit.pop())
        self._clear_the_tv(now_ms)
        for report in self.views.reports.values():
            self.stale |= report.shown.changed
            report.shown.changed = False
        self._publish_in_order(end)
        self.stay.look(self._unpublished, end)
        self.stale |= self._lines != self._visitors.lines
        self._lines = self._visitors.lines

    def _hear(self, news: o.News, now_ms: int) -> None:
        views, visitors = self.views, self._visitors
        self.stale = True
        match news:
            case o.Followed():
                self._follow(news, now_ms)
            case o.Staged(stage="settling" | "shelved" | "released"):
                self._storing.finished.append(views.reports[news.game])
            case o.Settled():
                self._to_audit.append(views.reports[news.game])
            case o.Fetched():
                self._check(news)
            case o.LobbyReplaced():
                visitors.tell_all(LOBBY_REPLACED, notice=True)
            case o.KnockAnswered():
                visitors.knocks[news.number] = news.yes
            case o.Lost(why="called off" | "unready" | "branched" as why):
                views.notice = LOSSES[why]
                visitors.tell_all(views.notice, notice=True)
            case o.Lost() if self.stay.in_cup:  # There are more games to come.
                views.notice = LOSSES[news.why]
                visitors.tell_all(views.notice, "alarm")
            case o.Lost() | o.Failed():
                views.notice = self.lost = LOSSES[news.why] if isinstance(news, o.Lost) else news.why
                visitors.tell_all(views.notice, "alarm")
            case o.Seated():
                visitor = visitors.by_number.pop(news.asked_as)
                visitors.close(news.number, FAREWELLS["moved"])
                visitor.number, visitor.waiting = news.number, ""
                visitor.dismissed = views.last_ended.held.id if views.last_ended else b""
                visitors.by_number[news.number] = visitor
                if (game := self._node.games.live) and news.number not in game.seats:
                    visitors.tell(visitor, STARTED)
            case o.Unseated():
                visitors.close(news.number, FAREWELLS[news.why])
            case Said():
                self._herald.said(news)

    def _follow(self, news: o.Followed, now_ms: int) -> None:
        held, plan = self._node.games.held[news.game], self._node.starting.plan
        shown = ShownGame(
            held, self._library.kit(held.terms), names_of(held.terms.shown_seats), self._visitors, now_ms
        )
        report = GameReport(LocalGame(shown, self._driver, self._player, self._storing.club.habits))
        self.views.reports[held.id] = report
        self._unpublished.append(report)
        report.take_colours(self._node.room.company)
        if news.late:
            self._late.add(report)
        elif plan and plan.game == held.terms.game:
            self._storing.begun = plan

    def _turn_to(self, report: GameReport | None) -> None:
        if self._current and self._current.held.ended:
            self._current.shown.hurries = True
            self._current.shown.show_what_is_due()
        self._current, self._tv_until_ms = report, None
        if report is None:
            return
        last = self.views.last_ended
        for visitor in self._visitors.screens() if last and last is not report else ():
            visitor.dismissed = last.held.id if last else b""
        self._visitors.begin_game()
        if report in self._late or report.shown.frame:
            report.shown.catch_up()
        self._late.discard(report)
        if not (report.held.fixture.is_branch or report.shown.frame):
            self.views.notice = ""
        if report.held.plays:
            self.lost = ""

    def _audit(self, report: GameReport) -> None:
        record = self._storing.copy_record(report)

        def audited(reading: Reading) -> None:
            self._storing.keep(record, reading, report.colours)
            report.take_verdict(reading.verdict, reading.result, reading.stars)
            self._driver.do(Audited(report.held.id, reading.result))
            if (result := reading.result) and (len(report.shown.audience) > 1 or not self._player.auto):
                report.story = reading.story
                seats = (
                    seat for seat in report.shown.audience if seat is not None and seat not in report.reviews
                )
                self._review(report, list(reading.frames), sorted(n for n in seats if result.seats[n].counts))

        self._driver.off_loop(lambda: read_record(record, report.held.fixture.occasion), audited)

    def _check(self, fetched: o.Fetched) -> None:
        def checked(found: tuple[bytes, Reading] | None) -> None:
            result = found[1].result if found else None
            if found and result and self._node.records.wants(result):
                self._storing.keep(*found, {})
            self._driver.do(FetchChecked(fetched.game, result))

        self._driver.off_loop(lambda: read_fetched(fetched, self._node.room.identity), checked)

    def _review(self, report: GameReport, log: list[fx.Frame], seats: list[int]) -> None:
        """One seat after another, until the next game begins."""
        if not seats or report is not self._current:
            return

        def reviewed(lessons: tuple[Lesson, ...] | None) -> None:
            report.reviews[seats[0]], report.shown.changed = lessons, True
            self._review(report, log, seats[1:])

        self._driver.off_loop(lambda: review_of(kit_for(report.held.terms), log, seats[0]), reviewed)

    def _clear_the_tv(self, now_ms: int) -> None:
        report, television = self._current, self._visitors.television
        if report and report.verdict and report.has_result and television.dismissed != report.held.id:
            self._tv_until_ms = self._tv_until_ms or now_ms + TV_RESULT_MS
            if now_ms >= self._tv_until_ms:
                television.dismissed, self.stale = report.held.id, True

    def _publish_in_order(self, end: Callable[[Ending], None]) -> None:
        """The events of a game wait for the verdict of the one before it."""
        for report in list(self._unpublished):
            self._publish(report, end)
            if self.views.reports.get(report.held.id) is not report:
                self._unpublished.remove(report)
            elif report.held.stage == "settling" and not self.views.closed:
                break

    def _publish(self, report: GameReport, end: Callable[[Ending], None]) -> None:
        player, held = self._player, report.held
        if held.stage == "shelved" and not report.shown.frame:
            return
        events = report.events.copy()
        report.events.clear()
        if player.auto and not held.seats and self._node.members.wants_seat(0):
            return  # This is not the one game that the player came for.
        for event in events if player.on_event and (report.shown.frame or held.stage != "released") else ():
            assert player.on_event
            player.on_event(event)
        if report.verdict and any(event["event"] == "verdict" for event in events):
            self.stay.take_verdict(report, end)
