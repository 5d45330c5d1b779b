"""Passes on the JSON events, and says when a player with no screen has had their game or their whole cup."""

from collections.abc import Callable

from fairtable.node.snapshot import NOBODY, TableSnapshot
from fairtable.room.notes import CupSoFar
from lanrace.screens.cup import CupTable
from lanrace.table.api.settings import Ending, Player
from lanrace.table.present.cup_view import cup_event, cup_table, podium_lines
from lanrace.table.present.results import result_lines
from lanrace.table.shell.game_session import GameSession
from lanrace.table.shell.sessions import Sessions
from lanrace.words import _


class EndingWatch:
    def __init__(self, sessions: Sessions, player: Player, end: Callable[[Ending], None]) -> None:
        self.unpublished: list[GameSession] = []
        """Games with JSON events still to print, oldest first."""
        self._sessions, self._player, self._end = sessions, player, end
        self._cup: CupSoFar | None = None
        """The cup whose end is awaited, as the lobby last had it."""
        self._finished: set[bytes] = set()
        self._so_far = Ending(True, ())

    def look(self, table: TableSnapshot, *, closed: bool) -> None:
        """The events of a game wait for the verdict of the game before it."""
        for session in list(self.unpublished):
            self._publish(session, table)
            if self._sessions.by_id.get(session.game.id) is not session:
                self.unpublished.remove(session)
            elif session.game.stage == "settling" and not closed:
                break
        self._look_at_the_cup(table)

    def _publish(self, session: GameSession, table: TableSnapshot) -> None:
        player, game = self._player, session.game
        if (game.stage == "shelved" and not session.shown.frame) or not (events := session.feed.take()):
            return
        if player.auto and not game.seats and (own := table.person(0)) and own.member.wants_seat:
            return  # This is not the one game that the player came for.
        if player.on_event and (session.shown.frame or game.stage != "released"):
            for event in events:
                player.on_event(event)
        if session.verdict and any(event["event"] == "verdict" for event in events):
            ok, lines = session.verdict.ok and not session.copy_failed, result_lines(session.result(None))
            if game.lineup.occasion.cup:
                self._so_far = Ending(self._so_far.ok and ok, (*self._so_far.lines, *lines, ""))
            else:
                self._end(Ending(ok, lines))

    def _look_at_the_cup(self, table: TableSnapshot) -> None:
        """A cup ends here after the verdict of its last leg, whatever the lobby has moved on to by then."""
        cup = table.plan.cup if table.plan else None
        if cup and self._awaits(cup):
            self._cup = cup
            if not cup.over:
                return
        legs = (each.game for each in self.unpublished if self._cup and _is_leg(each, self._cup))
        if any(game.live or game.stage == "settling" for game in legs):
            return
        if self._cup and (podium := _podium_of(table, self._cup)):
            if self._player.on_event:
                self._player.on_event(cup_event(podium))
            self._end(Ending(self._so_far.ok, (*self._so_far.lines, *podium_lines(podium))))
            self._finished.add(self._cup.definition.id)
        elif self._so_far.lines:
            self._end(Ending(False, (*self._so_far.lines, _("The cup was given up."))))
        self._cup, self._so_far = None, Ending(True, ())

    def _awaits(self, cup: CupSoFar) -> bool:
        """A cup that was over before this peer saw anything of it is not awaited."""
        if self._cup:
            return cup.definition.id == self._cup.definition.id
        seen = (_is_leg(session, cup) for session in self.unpublished)
        return cup.definition.id not in self._finished and (not cup.over or any(seen))


def _podium_of(table: TableSnapshot, cup: CupSoFar) -> CupTable | None:
    """None unless it is over. Its last result may have come only after the lobby had moved on."""
    latest = (each for each in table.cups if each.definition == cup.definition)
    shown = cup_table(table, cup if cup.over else next(latest, None), NOBODY)
    return shown if shown and shown.over else None


def _is_leg(session: GameSession, cup: CupSoFar) -> bool:
    return session.game.lineup.occasion.cup == cup.definition
