"""The home screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lanrace.screens.screen import Nearby
from lanrace.table.api.settings import Unfinished
from lanrace.table.connect.opening import own_game
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.display import Page
from lanrace.terminal.language import _, said
from lanrace.terminal.logo import draw_logo
from lanrace.terminal.widgets import STEPS, Item, Menu, column, panel

HomeChoice = str | Nearby | Unfinished
"""A table, a game to carry on, one of `CLUB_PAGES`, or one of these:

`learn`, `solo`, `host`, `address`, `wait`, `name`, `straight-in`.
"""
CLUB_PAGES = ("cups", "challenges", "today", "league", "history", "tracks")

_TWO_COLUMNS = 66
_MOST_TABLES = 9
_MOST_UNFINISHED = 3


class HomePage(Page[HomeChoice]):
    def __init__(
        self,
        name: str,
        unfinished: list[Unfinished],
        newcomer: bool,
        look: Callable[[], tuple[list[Nearby], str]],
        switches: Callable[[], list[Item]] = list,
        selected: str = "",
    ) -> None:
        """`look` gives the tables nearby, and why none can be found if so."""
        self._name, self._unfinished, self._look = name, unfinished[:_MOST_UNFINISHED], look
        self._switches, self._menu = switches, Menu(selected)
        self._side_by_side = False
        self._first = "learn" if newcomer else "" if unfinished else "solo"

    def draw(self, canvas: Canvas) -> None:
        tables, games, left, right = self._tables(), self._games(), self._ways(), self._others()
        current = self._current([*tables, *games, *left, *right])
        self._side_by_side = canvas.width >= _TWO_COLUMNS
        way_rows = len(games) + (max(len(left), len(right)) if self._side_by_side else len(left + right))
        table_rows = max(len(tables), 2) + 2
        canvas = column(canvas, _TWO_COLUMNS, table_rows + way_rows + 11)
        top = 0
        if canvas.height >= way_rows + 12:
            top = draw_logo(canvas, roomy=canvas.height >= table_rows + way_rows + 11)
        table_rows = min(table_rows, max(4, canvas.height - top - way_rows - 2))
        way_rows = min(way_rows, canvas.height - top - table_rows - 2)
        inside = panel(canvas.part(0, top, canvas.width, table_rows), _("Tables nearby"))
        self._menu.draw(inside, tables, current)
        if not tables:
            trouble = said(self._look()[1])
            inside.paragraph(
                0,
                trouble or _("Looking… A table shows here as soon as someone opens one."),
                "warn" if trouble else "dim",
            )
        y = top + table_rows
        ways = canvas.part(1, y, canvas.width - 2, way_rows)
        if self._side_by_side:
            half, rows = ways.width // 2, way_rows - len(games)
            self._menu.draw(ways.above(len(games)), games, current, keyed=True)
            self._menu.draw(ways.part(0, len(games), half - 2, rows), left, current)
            self._menu.draw(ways.part(half, len(games), half, rows), right, current)
        else:
            self._menu.draw(ways, [*games, *left, *right], current)
        y += way_rows + (canvas.height - y - way_rows > 2)
        canvas.part(1, y, canvas.width - 2, 2).paragraph(
            0, current.note if current else "", "dim", centred=True
        )

    def key(self, key: str) -> bool:
        left, right = self._ways(), self._others()
        items = [*self._tables(), *self._games(), *left, *right]
        if key in (*STEPS, "left", "right", "enter", " ") and (current := self._current(items)):
            self._menu.selected = current.name
            if key in ("left", "right") and self._side_by_side:
                here, there = (right, left) if current in right else (left, right)
                at = min(here.index(current), len(there) - 1) if current in here else 0
                self._menu.selected = there[at].name
                return True
        return self._menu.key(items, key) or super().key(key)

    def _current(self, items: list[Item]) -> Item | None:
        """Until it is moved, the selection rests on the player's game if it may be on, or else a table."""
        nearby = self._look()[0]
        game = own_game(self._unfinished, nearby)
        return self._menu.current(items, f"game {game.id}" if game else "" if nearby else self._first)

    def _tables(self) -> list[Item]:
        items = []
        for number, table in enumerate(self._look()[0], 1):
            facts = [_("needs a code") if table.locked else table.game]
            facts += (
                [_("playing")]
                if table.playing
                else [_("{count} here", count=table.people)] * (not table.locked)
            )
            key = str(number) if number <= _MOST_TABLES else ""
            note = (
                _("Watch, and sit down for the next game at {address}.", address=table.address)
                if table.playing
                else _("Sit down at {address}.", address=table.address)
            )
            sit, value = partial(self.close, table), ", ".join(facts)
            items.append(Item(table.name, sit, value, key=key, note=note, style="bold", id=table.address))
        return items

    def _games(self) -> list[Item]:
        items = []
        for number, game in enumerate(said(self._unfinished)):
            what, names = game.cup or (game.game if game.in_game else _("the evening")), ", ".join(game.names)
            value = f"{what}, {_('alone') if game.alone else game.table}"
            note = (
                _("Back to your seat, with {names}.", names=names)
                if game.in_game
                else _("Back to the lobby, with {names}.", names=names)
            )
            key, carry_on = "" if number else "c", partial(self.close, game)
            items.append(Item(_("Carry on"), carry_on, value, None, key, note, "warn", f"game {game.id}"))
        return items

    def _ways(self) -> list[Item]:
        way = self._way
        return [
            way("l", _("Learn to play"), "learn", _("A short race with a coach, who explains each step.")),
            way("p", _("Play alone"), "solo", _("Any of the games against bots, with no timers.")),
            way("o", _("Open a table"), "host", _("For laptops and phones on this network.")),
            way("u", _("Play a cup"), "cups", _("Several games and a podium, alone or at a table.")),
            way("s", _("Challenges"), "challenges", _("Learn the finer points one by one, and earn stars.")),
            way("d", _("Track of the day"), "today", _("A new one each day, the same for everyone.")),
            way(
                "j", _("Join by address"), "address", _("If a table does not show, its lobby has an address.")
            ),
            way(
                "w",
                _("Wait to be dialled"),
                "wait",
                _("If the opener's firewall keeps you out, it can call you."),
            ),
        ]

    def _others(self) -> list[Item]:
        way = self._way
        return [
            way("g", _("League"), "league", _("Ratings and records, and the people in them.")),
            way("h", _("History and replays"), "history", _("Watch any past game, with every hand shown.")),
            way("t", _("Tracks"), "tracks", _("See every track, and pick one to race on.")),
            *(replace(each, step=None) for each in self._switches()),
            way("n", _("Change your name"), "name", _("What the others see."), self._name),
            way("q", _("Quit"), None, ""),
        ]

    def _way(self, key: str, label: str, choice: str | None, note: str, value: str = "") -> Item:
        return Item(label, partial(self.close, choice), value, key=key, note=note, id=choice or "")
