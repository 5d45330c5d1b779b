"""The ladder of challenges, with the stars earned on each."""

from collections.abc import Sequence
from functools import partial

from lanrace.screens.club import Ladder, Rung
from lanrace.table.api.ports import Refused
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.list_page import Entry, ListPage, heading
from lanrace.terminal.widgets import Item

_SHUT = "Earn a star in the challenge before this one to open it."


class LadderPage(ListPage[tuple[str, str]]):
    """Its answer is the names of a game and of one of its challenges."""

    verb = "Play"
    when_empty = "No game here has any challenges."

    def __init__(self, ladders: Sequence[Ladder]) -> None:
        entries = []
        for ladder in ladders:
            earned, all_stars = sum(r.stars for r in ladder.rungs), sum(len(r.goals) for r in ladder.rungs)
            entries.append(heading(ladder.title, f"{earned} of {all_stars} ★"))
            entries += [self._rung(ladder.game, number, rung) for number, rung in enumerate(ladder.rungs, 1)]
        untried = (f"{each.game} {r.name}" for each in ladders for r in each.rungs if r.open and not r.stars)
        super().__init__("Challenges", entries, next(untried, ""))

    def _rung(self, game: str, number: int, rung: Rung) -> Entry:
        item = Item(
            f"{number:>2} {rung.title}",
            partial(self._pick, game, rung),
            _stars(rung) if rung.open else "locked",
            style="yellow" if rung.stars else "" if rung.open else "dim",
            id=f"{game} {rung.name}",
        )
        return Entry(item, rung.title, partial(_draw_rung, rung))

    def _pick(self, game: str, rung: Rung) -> None:
        if not rung.open:
            raise Refused(_SHUT)
        self.close((game, rung.name))


def _stars(rung: Rung) -> str:
    return " ".join("★" * rung.stars + "☆" * (len(rung.goals) - rung.stars))


def _draw_rung(rung: Rung, canvas: Canvas) -> None:
    gap = int(canvas.height > 12)
    y = canvas.paragraph(0, rung.lesson) + gap
    y = canvas.paragraph(y, "A star for each:", "accent bold")
    for goal in rung.goals:
        canvas.put(0, y, "·")
        y = canvas.part(2, 0, canvas.width - 2, canvas.height).paragraph(y, goal)
    if rung.open:
        canvas.put(0, y + gap, f"Your best: {_stars(rung)}", "yellow bold")
    else:
        canvas.paragraph(y + gap, _SHUT, "warn")
