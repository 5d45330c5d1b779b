"""The league: for each game its ratings, how each person does against the others, and its records."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lanrace.games.wording import count
from lanrace.screens.club import Division, LeagueRecord, Rating
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.dialogs import Reader
from lanrace.terminal.glyphs import pad, wrap
from lanrace.terminal.list_page import Entry, ListPage, heading
from lanrace.terminal.styles import colour_name
from lanrace.terminal.widgets import Item

_Lines = list[tuple[str, str]]
_BAR_COLUMNS = 10


class LeaguePage(ListPage[None]):
    verb = "Read it all"
    when_empty = "No results yet. Play a game to its end, and everyone in it gets a rating here."

    def __init__(self, league: Sequence[Division]) -> None:
        entries = [entry for division in league for entry in (Entry(Item("")), *self._division(division))]
        super().__init__("League", entries[1:])

    def _division(self, division: Division) -> list[Entry]:
        entries = [heading(division.title, "won/played rating")]
        for place, each in enumerate(division.ratings, 1):
            item = Item(
                f"{place:>2} {each.name}",
                value=f"{each.wins}/{each.games} {each.rating:>6}",
                style="" if each.colour is None else colour_name(each.colour),
                id=f"{division.game} {place}",
            )
            entries.append(self._reading(item, each.name, partial(_about, division, each)))
        if division.records:
            item = Item(" ★ Records", id=f"{division.game} records")
            entries.append(self._reading(item, "Records", partial(_records, division.records)))
        return entries

    def _reading(self, item: Item, title: str, lines: Callable[[int], _Lines]) -> Entry:
        def draw(canvas: Canvas) -> None:
            if canvas.lines(0, lines(canvas.width)) > canvas.height:
                canvas.put(0, canvas.height - 1, pad("… Enter shows the rest.", canvas.width), "dim")

        def read() -> None:
            self.display.open(Reader(title, lines))

        return Entry(replace(item, run=read), title, draw)


def _about(division: Division, person: Rating, columns: int) -> _Lines:
    summary = f"Rated {person.rating}, with {count(person.wins, 'win')} in {count(person.games, 'game')}."
    lines = [(line, "") for line in wrap(summary, columns)]
    met = [(h.other, h.ahead, h.behind) for h in division.head_to_head if h.name == person.name]
    met += [(h.name, h.behind, h.ahead) for h in division.head_to_head if h.other == person.name]
    name_columns = min(columns - _BAR_COLUMNS - 10, 24)
    if met:
        lines += [
            ("", ""),
            (f"{pad('Head to head', name_columns + _BAR_COLUMNS - 3)} ahead-behind", "accent bold"),
        ]
    for other, ahead, behind in sorted(met, key=lambda each: -each[1] - each[2]):
        bar = "█" * round(_BAR_COLUMNS * ahead / max(ahead + behind, 1))
        style = "good" if ahead > behind else "bad" if ahead < behind else ""
        lines.append((f"{pad(other, name_columns)} {bar:░<{_BAR_COLUMNS}} {ahead:>3}-{behind}", style))
    if held := [record for record in division.records if record.name == person.name]:
        lines += [("", ""), *_records(held, columns)]
    return lines


def _records(records: Sequence[LeagueRecord], columns: int) -> _Lines:
    lines: _Lines = []
    for where in dict.fromkeys(record.where for record in records):
        lines += [(line, "accent bold") for line in wrap(where, columns)]
        for each in (record for record in records if record.where == where):
            text = f"{each.title}: {each.words}, {each.name}, {each.day}"
            lines += [(f"{' ' if n else '★'} {line}", "") for n, line in enumerate(wrap(text, columns - 2))]
    return lines
