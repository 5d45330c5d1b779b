"""The games that this machine has played, and the way to their replays."""

from functools import partial

from lanrace.screens.club import Club, PastCard
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.list_page import Entry, ListPage
from lanrace.terminal.widgets import Item


class HistoryPage(ListPage[None]):
    verb = "Replay"
    when_empty = "No games yet. Each one that you finish is kept here, to watch again with every hand shown."

    def __init__(self, club: Club) -> None:
        self._club = club
        entries = [
            Entry(
                Item(past.title, partial(self._replay, past.id), past.when, id=str(past.id)),
                f"Game {past.id}",
                partial(_draw_past, past),
            )
            for past in club.history()
        ]
        super().__init__("History and replays", entries)

    def _replay(self, number: int) -> None:
        from lanrace.terminal.replay_page import replay_record

        self.display.errand(replay_record(self.display, self._club.record(number)))


def _draw_past(past: PastCard, canvas: Canvas) -> None:
    y = canvas.paragraph(0, past.title, "accent bold")
    y = canvas.paragraph(y, past.setup)
    y = canvas.paragraph(y, past.when, "dim")
    canvas.paragraph(y + 1, past.outcome, "bold")
