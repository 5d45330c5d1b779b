"""The home screen."""

from collections.abc import Callable
from functools import partial

from lanrace.table.api.screen import Nearby
from lanrace.table.api.settings import Unfinished
from lanrace.table.connect.straight_in import own_game
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.display import Page
from lanrace.terminal.logo import draw_logo
from lanrace.terminal.widgets import STEPS, Item, Menu, column, panel

HomeChoice = str | Nearby | Unfinished
"""A table, a game to carry on, or `learn`, `solo`, `host`, `address`, `wait`, `name` or `straight-in`."""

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
    ) -> None:
        """`look` gives the tables nearby, and why none can be found if so."""
        self._name, self._unfinished, self._look = name, unfinished[:_MOST_UNFINISHED], look
        self._switches, self._menu = switches, Menu()
        self._first = "Learn to play" if newcomer else "" if unfinished else "Play alone"

    def draw(self, canvas: Canvas) -> None:
        tables, ways = self._tables(), self._ways()
        current = self._current([*tables, *ways])
        table_rows = max(len(tables), 2) + 2
        canvas = column(canvas, 66, table_rows + len(ways) + 11)
        top = 0
        if canvas.height >= len(ways) + 14:
            top = draw_logo(canvas, roomy=canvas.height >= table_rows + len(ways) + 11)
        table_rows = min(table_rows, canvas.height - top - len(ways) - 3)
        inside = panel(canvas.part(0, top, canvas.width, table_rows), "Tables nearby")
        self._menu.draw(inside, tables, current)
        if not tables:
            trouble = self._look()[1]
            inside.paragraph(
                0,
                trouble or "Looking… A table shows here as soon as someone opens one.",
                "warn" if trouble else "dim",
            )
        y = top + table_rows
        self._menu.draw(canvas.part(2, y, canvas.width - 4, len(ways)), ways, current)
        y += len(ways) + (canvas.height - y - len(ways) > 2)
        canvas.part(1, y, canvas.width - 2, 2).paragraph(
            0, current.note if current else "", "dim", centred=True
        )

    def key(self, key: str) -> bool:
        items = [*self._tables(), *self._ways()]
        if key in (*STEPS, "enter", " ") and (current := self._current(items)):
            self._menu.selected = current.id or current.label
        return self._menu.key(items, key) or super().key(key)

    def _current(self, items: list[Item]) -> Item | None:
        """Until it is moved, the selection rests on the player's game if it may be on, or else a table."""
        if self._menu.selected:
            return self._menu.current(items)
        if game := own_game(self._unfinished, self._look()[0]):
            return Menu(f"game {game.id}").current(items)
        return Menu("" if self._look()[0] else self._first).current(items)

    def _tables(self) -> list[Item]:
        items = []
        for number, table in enumerate(self._look()[0], 1):
            facts = ["needs a code" if table.locked else table.game]
            facts += ["playing"] if table.playing else [f"{table.people} here"] * (not table.locked)
            verb = "Watch, and sit down for the next game" if table.playing else "Sit down"
            key = str(number) if number <= _MOST_TABLES else ""
            note = f"{verb} at {table.address}."
            items.append(
                Item(
                    table.name,
                    partial(self.close, table),
                    ", ".join(facts),
                    None,
                    key,
                    note,
                    "bold",
                    table.address,
                )
            )
        return items

    def _ways(self) -> list[Item]:
        def way(key: str, label: str, choice: HomeChoice | None, note: str, value: str = "") -> Item:
            return Item(label, partial(self.close, choice), value, key=key, note=note)

        unfinished = [
            Item(
                "Carry on",
                partial(self.close, game),
                f"{game.game if game.in_game else 'the evening'}, {'alone' if game.alone else game.table}",
                key="" if number else "c",
                note=f"Back to {'your seat' if game.in_game else 'the lobby'}, with {', '.join(game.names)}.",
                style="warn",
                id=f"game {game.id}",
            )
            for number, game in enumerate(self._unfinished)
        ]
        return [
            *unfinished,
            way("l", "Learn to play", "learn", "A short race with a coach, who explains each step."),
            way("p", "Play alone", "solo", "Any of the games against bots, with no timers."),
            way("o", "Open a table", "host", "For laptops and phones on this network."),
            way(
                "j",
                "Join by address",
                "address",
                "If a table does not show, its lobby has an address to type here.",
            ),
            way(
                "w", "Wait to be dialled", "wait", "If the opener's firewall keeps you out, it can call you."
            ),
            *self._switches(),
            way("n", "Change your name", "name", "What the others see.", self._name),
            way("q", "Quit", None, ""),
        ]
