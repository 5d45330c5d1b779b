"""A session for each game that the node holds, and which of them each screen shows."""

from fairtable.node import outputs as o
from fairtable.node.snapshot import Snapshot
from lanrace.table.api.settings import Player
from lanrace.table.lobby.library import GameLibrary
from lanrace.table.lobby.visitors import Visitor, Visitors
from lanrace.table.play.seat import NodeDriver
from lanrace.table.present.announcements import why_left_out
from lanrace.table.records.club import HomeClub
from lanrace.table.shell.game_session import GameSession

TV_RESULT_MS = 35_000


class Sessions:
    def __init__(
        self, driver: NodeDriver, library: GameLibrary, player: Player, visitors: Visitors, club: HomeClub
    ) -> None:
        self.by_id: dict[bytes, GameSession] = {}
        self.current: GameSession | None = None
        self.last_ended: GameSession | None = None
        self._driver, self._library, self._player = driver, library, player
        self._visitors, self._club = visitors, club
        self._tv_until_ms: int | None = None

    def on_screen(self, visitor: Visitor) -> GameSession | None:
        """The game under way once it has something to show, or else a result not yet dismissed."""
        for session in (self.current, self.last_ended):
            if session and session.shown.can_be_shown and not visitor.waiting:
                return session if visitor.dismissed != session.game.id else None
        return None

    def take(self, snapshot: Snapshot, news: list[o.News]) -> None:
        """Call this before passing the news on. A game that is followed afresh gets a new session then."""
        afresh = [each.game for each in news if isinstance(each, o.Followed)]
        for game_id, session in list(self.by_id.items()):
            if game_id not in snapshot.games:
                del self.by_id[game_id]
            elif game_id not in afresh:
                session.shown.take(snapshot.games[game_id])

    def follow(self, news: o.Followed, snapshot: Snapshot, now_ms: int) -> GameSession:
        game, visitors = snapshot.games[news.game], self._visitors
        session = self.by_id[game.id] = GameSession(
            game, self._library.kit(game.terms), self._driver, self._player, visitors, self._club, now_ms
        )
        session.take_looks(snapshot.table)
        session.is_late = news.late
        if not (news.late or game.lineup.is_branch):
            for number, visitor in visitors.by_number.items():
                if why := why_left_out(snapshot.table, game, number):
                    session.left_out[number] = why
                    visitors.tell(visitor, why, notice=True)
        return session

    def turn_to_current(self, snapshot: Snapshot) -> GameSession | None:
        """The session that has just taken the screens, if any."""
        self.last_ended = self.by_id[snapshot.last_ended.id] if snapshot.last_ended else None
        session = self.by_id[snapshot.current.id] if snapshot.current else None
        if session is self.current:
            return None
        if self.current:
            self.current.leave_the_screens()
        self.current, self._tv_until_ms = session, None
        if session:
            if self.last_ended and self.last_ended is not session:
                for visitor in self._visitors.screens():
                    visitor.dismissed = self.last_ended.game.id
            self._visitors.begin_game()
            session.take_the_screens()
        return session

    def clear_the_tv(self, now_ms: int) -> None:
        """Nobody can press a TV, so its result goes away by itself."""
        session, television = self.current, self._visitors.television
        if session and session.verdict and session.has_result and television.dismissed != session.game.id:
            self._tv_until_ms = self._tv_until_ms or now_ms + TV_RESULT_MS
            if now_ms >= self._tv_until_ms:
                television.dismissed = session.game.id
