"""When a player with no screen has had what they came for: one game, or a whole cup."""

from collections.abc import Callable, Iterable

from fairtable.node.node import Node
from lanrace.table.api.settings import Ending, Player
from lanrace.table.present.cup_view import cup_event, cup_table, podium_lines
from lanrace.table.present.report import GameReport
from lanrace.table.present.results import result_lines


class Stay:
    def __init__(self, node: Node, player: Player) -> None:
        self._node, self._player = node, player
        self._cup = b""
        """The one whose end is awaited."""
        self._finished: set[bytes] = set()
        self._so_far = Ending(True, ())

    @property
    def in_cup(self) -> bool:
        lobby = self._node.room.lobby
        return bool(self._cup or (lobby and lobby.plan.running_cup))

    def take_verdict(self, report: GameReport, end: Callable[[Ending], None]) -> None:
        assert report.verdict
        ok, lines = report.verdict.ok and not report.copy_failed, result_lines(report.result(None))
        if report.held.fixture.leg:
            self._so_far = Ending(self._so_far.ok and ok, (*self._so_far.lines, *lines, ""))
        else:
            end(Ending(ok, lines))

    def look(self, reports: Iterable[GameReport], end: Callable[[Ending], None]) -> None:
        """The `cup` event comes after the verdict of the last leg."""
        lobby = self._node.room.lobby
        cup = lobby.plan.cup if lobby else None
        legs = [report for report in reports if cup and cup.includes(report.held.fixture.leg)]
        if self._so_far.lines and not (cup and self._cup in (b"", cup.id)):
            end(Ending(False, (*self._so_far.lines, "The cup was given up.")))
            self._so_far = Ending(True, ())
        self._cup = cup.id if cup and cup.id not in self._finished and (legs or not cup.over) else b""
        if not (cup and cup.over and self._cup):
            return
        if any(not each.verdict and each.held.stage not in ("shelved", "released") for each in legs):
            return
        if table := cup_table(self._node, -1):
            if self._player.on_event:
                self._player.on_event(cup_event(table))
            end(Ending(self._so_far.ok, (*self._so_far.lines, *podium_lines(table))))
        self._finished.add(cup.id)
        self._cup, self._so_far = b"", Ending(True, ())
