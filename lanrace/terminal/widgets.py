"""Pieces that many pages share: the title band, buttons, menus and a line of typing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lanrace.terminal.canvas import Canvas, Press
from lanrace.terminal.glyphs import cells, cut, width
from lanrace.terminal.language import _

_ARROW_SIGNS = {"left": "◄", "right": "►", "up": "▲", "down": "▼"}
WHEEL = {"wheel-up": -1, "wheel-down": 1}
STEPS = {"up": -1, "down": 1, **WHEEL}


def key_name(key: str) -> str:
    names = {"escape": _("Esc"), " ": _("Space"), "space": _("Space"), "enter": _("Enter"), "tab": _("Tab")}
    return names.get(key) or _ARROW_SIGNS.get(key, key.capitalize())


@dataclass(frozen=True)
class Button:
    key: str
    label: str
    press: Press
    style: str = "on-grey"

    @property
    def width(self) -> int:
        return width(f"{key_name(self.key)} {self.label}".strip()) + 2

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        left, right = ("[", "]") if not canvas.colour and self.style.startswith("on-") else (" ", " ")
        canvas.click(x, y, self.width, 1, self.press, f"button {self.key or self.label}")
        x = canvas.put(x, y, left, self.style)
        if self.key:
            accent = " gold" if self.style in ("on-grey", "band") else ""
            x = canvas.put(x, y, key_name(self.key) + " " * bool(self.label), f"{self.style}{accent} bold")
        canvas.put(x, y, self.label + right, self.style)


def button_rows(buttons: Sequence[Button], columns: int) -> list[list[Button]]:
    rows: list[list[Button]] = []
    for button in buttons:
        if not rows or sum(other.width + 1 for other in rows[-1]) + button.width > columns:
            rows.append([])
        rows[-1].append(button)
    return rows


def draw_buttons(canvas: Canvas, y: int, buttons: Sequence[Button], *, centred: bool = False) -> int:
    """Returns the row after them."""
    for row in button_rows(buttons, canvas.width):
        x = (canvas.width + 1 - sum(button.width + 1 for button in row)) // 2 if centred else 0
        for button in row:
            button.draw(canvas, x, y)
            x += button.width + 1
        y += 1
    return y


def footer(canvas: Canvas, buttons: Sequence[Button]) -> Canvas:
    """Draw buttons along the bottom. Returns what is left above them."""
    top = canvas.height - len(button_rows(buttons, canvas.width))
    draw_buttons(canvas, top, buttons, centred=True)
    return canvas.above(top)


def press_button(buttons: Sequence[Button], key: str) -> bool:
    for button in buttons:
        if button.key == key.lower() and callable(button.press):
            button.press()
            return True
    return False


def band(canvas: Canvas, title: str, buttons: Sequence[Button] = (), aside: str = "") -> Canvas:
    """Draw the top row. Its buttons shrink to make room for the aside. Returns what is left beneath it."""
    canvas.row(0).fill("band")
    vital = [button for button in buttons if button.key in ("?", "escape")]
    layouts = [
        [Button(each.key, each.label * (each in named), each.press, "band") for each in shown]
        for shown, named in ((buttons, buttons), (buttons, vital), (vital, vital), (vital, ()))
    ]

    def fitting(columns: int) -> list[Button]:
        room = canvas.width - 2 - columns
        return next((each for each in layouts if sum(button.width for button in each) <= room), [])

    with_aside = fitting(width(title) + width(aside) + 2) if aside else []
    x = canvas.width
    for button in reversed(with_aside or fitting(width(title)) or layouts[-1]):
        x -= button.width
        button.draw(canvas, x, 0)
    if with_aside:
        x -= width(aside) + 1
        canvas.put(x, 0, aside, "band")
    canvas.put(1, 0, cut(title, x - 2), "band bold")
    return canvas.below(1)


def column(canvas: Canvas, most_columns: int, most_rows: int | None = None) -> Canvas:
    """The middle of a canvas."""
    columns, rows = min(canvas.width, most_columns), min(canvas.height, most_rows or canvas.height)
    return canvas.part((canvas.width - columns) // 2, (canvas.height - rows) // 2, columns, rows)


def panel(canvas: Canvas, title: str, style: str = "dim") -> Canvas:
    """Clear a canvas and frame it. Returns the inside, less a margin."""
    canvas.fill()
    inside = canvas.box(style, title)
    return inside.inset()


@dataclass(frozen=True)
class Item:
    """A line of a menu. One with nothing to `run` cannot be selected."""

    label: str
    run: Callable[[], object] | None = None
    value: str = ""
    step: Callable[[int], object] | None = None
    """Moves the value by -1 or 1."""
    key: str = ""
    note: str = ""
    style: str = ""
    id: str = ""
    """Keeps the selection on this line while others come and go. By default, the label."""

    @property
    def name(self) -> str:
        return self.id or self.label


def switch(label: str, key: str, on: bool, toggle: Callable[[], object], note: str = "") -> Item:
    return Item(label, toggle, _("on") if on else _("off"), lambda _by: toggle(), key, note)


class Menu:
    def __init__(self, selected: str = "") -> None:
        self.selected = selected

    def current(self, items: Sequence[Item], usual: str = "") -> Item | None:
        """`usual` names the item on which the selection rests until it is moved."""
        live = [item for item in items if item.run]
        return next((item for item in live if item.name == (self.selected or usual)), next(iter(live), None))

    def key(self, items: Sequence[Item], key: str) -> bool:
        """Returns whether the key meant anything here."""
        live, current = [item for item in items if item.run], self.current(items)
        if current is None:
            return False
        if key in STEPS:
            self.selected = live[(live.index(current) + STEPS[key]) % len(live)].name
        elif key in ("left", "right") and current.step:
            self._use(current, 1 if key == "right" else -1)
        elif key in ("enter", " "):
            self._use(current)
        elif keyed := next((item for item in live if item.key == key.lower()), None):
            self._use(keyed)
        else:
            return False
        return True

    def draw(self, canvas: Canvas, items: Sequence[Item], current: Item | None, keyed: bool = False) -> None:
        at = items.index(current) if current is not None and current in items else 0
        top = max(0, min(at - canvas.height + 2, len(items) - canvas.height))
        keyed = keyed or any(item.key for item in items)
        for y, item in enumerate(items[top : top + canvas.height]):
            self._draw_item(canvas.row(y), item, item == current, keyed)
        if top:
            canvas.right(0, "▲", "accent", lambda: self.key(items, "up"))
        if top + canvas.height < len(items):
            canvas.right(canvas.height - 1, "▼", "accent", lambda: self.key(items, "down"))

    def _draw_item(self, line: Canvas, item: Item, selected: bool, keyed: bool) -> None:
        style = "on-blue bold" if selected else item.style
        if item.run:
            line.fill(style if item.style.startswith("on-") or selected else "")
            line.click(0, 0, line.width, 1, lambda: self._use(item))
        x = line.put(0, 0, "►", style) if selected else 1
        if keyed and item.run:
            x = line.put(x + 1, 0, f"{key_name(item.key):<2}", style if selected else "accent bold")
        end = line.width - 1
        room = end - x - 2
        least = room // 2 if item.step else room * 2 // 3
        value = cut(item.value, max(room - width(item.label), least) - (4 if item.step else 0))
        if item.step:
            line.put(end - 2, 0, " ► ", style if selected else "accent", lambda: self._use(item, 1))
            end = line.put(end - 2 - width(value), 0, value, style or "bold") - width(value) - 2
            line.put(end, 0, "◄ ", style if selected else "accent", lambda: self._use(item, -1))
        else:
            end -= width(value)
            line.put(end, 0, value, style if selected or not (keyed or item.style) else "dim")
        line.put(x + 1, 0, cut(item.label, end - x - 1 - bool(value)), style)

    def _use(self, item: Item, by: int = 0) -> None:
        self.selected = item.name
        if by and item.step:
            item.step(by)
        elif item.run:
            item.run()


class Field:
    """One line of typing."""

    def __init__(self, text: str, most: int) -> None:
        self._before, self._after, self._most = text, "", most

    @property
    def text(self) -> str:
        return self._before + self._after

    def key(self, key: str) -> bool:
        at = len(self._before)
        moves = {"left": max(0, at - 1), "right": at + 1, "home": 0, "end": self._most}
        if key in moves:
            self._before, self._after = self.text[: moves[key]], self.text[moves[key] :]
        elif key == "backspace":
            self._before = self._before[:-1]
        elif key == "delete":
            self._after = self._after[1:]
        elif key == "c-u":
            self._before = ""
        elif len(key) == 1:
            self.insert(key)
        else:
            return False
        return True

    def insert(self, text: str) -> None:
        self._before += " ".join(text.splitlines())[: max(0, self._most - len(self.text))]

    def draw(self, line: Canvas) -> None:
        style = "on-white" if line.colour else "underline"
        line.fill(style)
        at = len(cells(self._before, line.ascii))
        start = 1 - max(0, at - line.width + 3)
        line.put(start, 0, self.text, style)
        line.place_cursor(start + at, 0)
