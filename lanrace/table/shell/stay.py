"""When a player with no screen has had what they came for: one game, or a whole cup."""

from collections.abc import Callable, Collection

from fairtable.node.node import Node
from fairtable.room.notes import CupSoFar
from lanrace.screens.cup import CupTable
from lanrace.table.api.settings import Ending, Player
from lanrace.table.present.cup_view import cup_event, cup_table, podium_lines
from lanrace.table.present.report import GameReport
from lanrace.table.present.results import result_lines


class Stay:
    def __init__(self, node: Node, player: Player) -> None:
        self._node, self._player = node, player
        self._cup: CupSoFar | None = None
        """The one whose end is awaited, as the lobby last had it."""
        self._podium: CupTable | None = None
        self._finished: set[bytes] = set()
        self._so_far = Ending(True, ())

    @property
    def in_cup(self) -> bool:
        plan = self._node.room.plan
        return bool(self._cup or (plan and plan.running_cup))

    def take_verdict(self, report: GameReport, end: Callable[[Ending], None]) -> None:
        assert report.verdict
        ok, lines = report.verdict.ok and not report.copy_failed, result_lines(report.result(None))
        if report.held.fixture.occasion.cup:
            self._so_far = Ending(self._so_far.ok and ok, (*self._so_far.lines, *lines, ""))
        else:
            end(Ending(ok, lines))

    def look(self, reports: Collection[GameReport], end: Callable[[Ending], None]) -> None:
        """A cup ends here after the verdict of its last leg, whatever the lobby has moved on to by then."""
        cup = self._node.room.plan.cup if self._node.room.plan else None
        if cup and cup != self._cup and self._awaits(cup, reports):
            self._cup, self._podium = cup, cup_table(self._node, -1) if cup.over else None
        if cup and cup == self._cup and not self._podium:
            return
        legs = (each.held for each in reports if self._cup and _is_leg(each, self._cup))
        if any(game.live or game.stage == "settling" for game in legs):
            return
        if self._cup and self._podium:
            if self._player.on_event:
                self._player.on_event(cup_event(self._podium))
            end(Ending(self._so_far.ok, (*self._so_far.lines, *podium_lines(self._podium))))
            self._finished.add(self._cup.definition.id)
        elif self._so_far.lines:
            end(Ending(False, (*self._so_far.lines, "The cup was given up.")))
        self._cup, self._podium, self._so_far = None, None, Ending(True, ())

    def _awaits(self, cup: CupSoFar, reports: Collection[GameReport]) -> bool:
        """Not one that was over before this peer saw anything of it."""
        if self._cup:
            return cup.definition.id == self._cup.definition.id
        seen = (_is_leg(report, cup) for report in reports)
        return cup.definition.id not in self._finished and (not cup.over or any(seen))


def _is_leg(report: GameReport, cup: CupSoFar) -> bool:
    return report.held.fixture.occasion.cup == cup.definition
