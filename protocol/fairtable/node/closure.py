"""Decides when this peer must leave the table, though nobody at it has asked to."""

from collections.abc import Iterable

from fairtable.node.games import HeldGames
from fairtable.node.leaving import Leaving
from fairtable.node.lobby_keeper import LobbyKeeper
from fairtable.node.outputs import Failed, Followed, Lost, News, Rebuffed, Staged
from fairtable.node.pausing import Pausing
from fairtable.node.requests import Requests
from fairtable.node.snapshot import Closure
from fairtable.reasons import Why
from fairtable.room.room import Room


class ClosureWatch:
    def __init__(
        self,
        room: Room,
        games: HeldGames,
        keeper: LobbyKeeper,
        pausing: Pausing,
        requests: Requests,
        leaving: Leaving,
        news: list[News],
        *,
        unattended: bool,
    ) -> None:
        """An `unattended` peer came for one game or cup, and leaves once it cannot have it."""
        self.closure: Closure | None = None
        self._room, self._games, self._pausing, self._requests = room, games, pausing, requests
        self._leaving, self._news, self._unattended = leaving, news, unattended
        self._keeper = keeper
        self._turned_away: Why = ""
        self._loss: Lost | Failed | None = None
        self._followed_a_leg = False

    def turn_away(self, why: Why) -> None:
        self._turned_away = why

    def hear(self, news: Iterable[News]) -> None:
        """A game that is lost in a cup, or to a branch or a false start, is not the last chance to play."""
        for each in news:
            match each:
                case Followed() | Staged() if (game := self._games.own) and game.id == each.game:
                    self._loss = None
                    self._followed_a_leg = game.lineup.occasion.cup is not None
                case Lost(why="called off" | "unready" | "branched"):
                    pass
                case Lost() if self._in_cup or self._followed_a_leg:
                    pass
                case Lost() | Failed():
                    self._loss = each

    def settle(self) -> None:
        turned_away, self._turned_away = self._turned_away, ""
        self.closure = self.closure or self._find(turned_away)
        if turned_away and not self.closure:
            self._news.append(Rebuffed(turned_away))

    @property
    def _in_cup(self) -> bool:
        return bool(self._room.plan and self._room.plan.running_cup)

    def _find(self, turned_away: Why) -> Closure | None:
        room, leaving = self._room, self._leaving
        if stop := self._pausing.stop:
            return Closure("stopped", room.attendance.name_of(stop.by))
        if room.me in room.removed_peers:
            return Closure("removed")
        is_arriving = self._keeper.resumed or self._unattended  # Or any guest could close a table by a word.
        if turned_away and is_arriving and not room.gossip.links and not self._games.own:
            return Closure("turned away", turned_away)
        if not self._unattended:
            return None
        if self._loss and not self._requests.retake:
            return Closure(self._loss)
        if leaving.stranded:
            return Closure("stranded")
        if leaving.deserted and (self._in_cup or not self._games.last_ended):
            return Closure("deserted")
        return None
