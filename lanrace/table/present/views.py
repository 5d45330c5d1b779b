"""One person's `Screen`, from what this peer knows."""

from collections.abc import Iterable

from msgspec.structs import replace

from fairtable.node.node import Node
from fairtable.room.times import ANSWER_MS
from fairtable.words import fingerprint_words
from lanrace.games.wording import listed
from lanrace.screens.screen import Lobby, Playing, Result, Screen, SeatCard
from lanrace.table.lobby.visitors import Visitor, Visitors
from lanrace.table.present.announcements import chat_is_on
from lanrace.table.present.lobby_view import Offers, Reach, briefing_of, lobby_of, questions_of
from lanrace.table.present.report import GameReport


class Views:
    def __init__(self, node: Node, visitors: Visitors, offers: Offers) -> None:
        self.reports: dict[bytes, GameReport] = {}
        self.reach = Reach()
        self.notice = ""
        """Why the last game came to nothing, for the lobby."""
        self.closed = ""
        """Why this peer is no longer at the table."""
        self._node, self._visitors, self._offers = node, visitors, offers
        self._lobbies: dict[int, Lobby] = {}
        self._lobbies_for: object = None

    @property
    def current(self) -> GameReport | None:
        game = self._node.games.current
        return self.reports[game.id] if game else None

    @property
    def last_ended(self) -> GameReport | None:
        game = self._node.games.last_ended
        return self.reports[game.id] if game else None

    def on_screen(self, visitor: Visitor) -> GameReport | None:
        """The game under way once it has something to show, or else a result not yet dismissed."""
        for report in (self.current, self.last_ended):
            if report and report.shown.frame and report.held.match.fingerprint and not visitor.waiting:
                return report if visitor.dismissed != report.held.id else None
        return None

    def screen(self, visitor: Visitor, now_ms: int) -> Screen:
        report, node, number = self.on_screen(visitor), self._node, visitor.number
        playing = self._playing(report, visitor, now_ms) if report else None
        people = [sitter.person for sitter in node.room.company.listed]
        return Screen(
            self._lobby(number),
            playing,
            self._result(report, visitor) if report and report.has_result else None,
            tuple(visitor.log),
            can_chat=chat_is_on(node) and visitor is not self._visitors.television,
            closed=visitor.closed or self.closed,
            guided=visitor.guided,
            briefing=briefing_of(node, number, now_ms),
            questions=questions_of(node, number),
            waiting=visitor.waiting,
            brisk=self._visitors.brisk,
            on_tv=visitor is self._visitors.television,
            at_laptop=visitor is self._visitors.local,
            can_change_plan=not node.may.change_plan(number),
            can_stop=not node.may.order(number, "stop"),
            can_mend_league=self.may_mend_league(visitor),
            can_remove=tuple(each.hex() for each in people if not node.may.remove(number, each)),
            can_hand_on_to=tuple(each.hex() for each in people if not node.may.hand_on(number, each)),
        )

    def may_mend_league(self, visitor: Visitor) -> bool:
        return visitor is self._visitors.local or not self._node.may.organise(visitor.number)

    def can_skip(self, report: GameReport, visitor: Visitor) -> bool:
        """Playback is shared by this peer's screens, so it goes on while any of its seats is still racing."""
        shown = report.shown
        if shown.playback.caught_up or (visitor.number and shown.seat_of(visitor) is None):
            return False
        return shown.all_finished() if report.held.seats else bool(report.held.ended)

    def _result(self, report: GameReport, visitor: Visitor) -> Result:
        lobby, result = self._node.room.lobby, report.result(report.shown.seat_of(visitor))
        return replace(
            result, in_cup=bool(lobby and lobby.cup and lobby.cup == report.held.fixture.occasion.cup)
        )

    def _lobby(self, number: int) -> Lobby:
        """Built once for each person and change."""
        has_result = self.last_ended is not None and not self._node.games.live
        now = self._node.room.revision, self.reach, self.notice, has_result
        if now != self._lobbies_for:
            self._lobbies, self._lobbies_for = {}, now
        if number not in self._lobbies:
            self._lobbies[number] = lobby_of(
                self._node, number, self.reach, self.notice, self._offers, has_result=has_result
            )
        return self._lobbies[number]

    def _playing(self, report: GameReport, visitor: Visitor, now_ms: int) -> Playing:
        shown, held, local = report.shown, report.held, report.local.seat_of(visitor)
        assert shown.frame and held.match.fingerprint
        shown.set_time(now_ms)
        seat, paused, may = shown.seat_of(visitor), self._node.pausing.paused, self._node.may
        colours = report.seat_colours
        marks = report.fates.marks(shown.frame.stand_ins, shown.marks.resting)
        waiting, asked = shown.prompt.waiting if shown.prompt else (), shown.asking(seat)
        due_ms = local.due_ms if local and not local.resting else None
        pause = self._pause(report) if held.live else ""
        silence = held.match.silence if held.live and not pause else None
        return Playing(
            held.terms.game,
            fingerprint_words(held.match.fingerprint),
            tuple(SeatCard(name, marks[n], n in waiting, colours[n]) for n, name in enumerate(shown.names)),
            seat,
            report.local.scene(visitor),
            timer_ms=None if due_ms is None else max(due_ms - shown.clock_ms, 0),
            race=shown.race.race if shown.race else None,
            refusal=visitor.refusal,
            pause=pause,
            can_unpause=paused and not may.order(visitor.number, "lift"),
            can_branch=not may.order(visitor.number, "branch"),
            can_skip=self.can_skip(report, visitor),
            resting=bool(local and local.resting),
            race_ms=shown.race_ms,
            can_pause=not (paused or may.order(visitor.number, "pause")),
            can_end=not may.order(visitor.number, "end"),
            can_retake=not may.order(visitor.number, "retake"),
            question=asked.number if asked else None,
            awaited=report.fates.awaited(silence) if silence else "",
            awaited_ms=max(silence.until_ms - now_ms, 0) if silence else None,
        )

    def _pause(self, report: GameReport) -> str:
        node, game = self._node, report.held
        if pause := node.pausing.pause:
            return f"{node.room.company.name_of(pause.by)} paused the table."

        def named(keys: Iterable[bytes]) -> str:
            return listed(report.fates.name_of(game.terms.peers.index(key)) for key in keys)

        players = node.following.players(game)
        gathering = game.gathering or (not game.plays and any(card.gathering for card in players.values()))
        if gathering and (awaited := node.following.awaited(game)):
            how = "with Carry on at the home screen, or `lanrace resume`"
            return f"Waiting for {named(awaited)} to come back {how}. Every seat is kept."
        if not game.missing:
            return ""
        keen = [key for key, card in players.items() if card.offer]
        if offer := node.branching.offer:
            undecided = [key for key in offer.keys if key != node.room.me and key not in keen]
            wait = f"Waiting up to {ANSWER_MS // 1000} s for {named(undecided)} to choose to go on too."
            return wait if undecided else "Agreeing to go on without the others…"
        cannot = f"Cannot reach {named(game.missing)}, and too few are left to carry on."
        if keen:
            return f"{cannot} {named(keen)} chose to go on without them. Join in, or wait."
        return f"{cannot} Play goes on when they are back, tonight or another day." if game.plays else cannot
