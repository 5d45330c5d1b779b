"""A page's rows as the lines of a menu, and its actions as buttons."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from lanrace.screens.pages import Action, Row, Section, Stars, Tone
from lanrace.terminal.dialogs import MenuDialog
from lanrace.terminal.display import Display
from lanrace.terminal.glyphs import avatar_sign, width
from lanrace.terminal.styles import colour_name
from lanrace.terminal.widgets import Button, Item

Run = Callable[[Action], object]

TONES: dict[Tone, str] = {
    "": "",
    "strong": "bold",
    "quiet": "dim",
    "good": "good",
    "warn": "warn",
    "bad": "bad",
}
_MOST_COLUMNS = 3
"""A menu has room for this many of a table's columns. Of a wider table it shows the last."""


def ink(colour: int | None) -> str:
    return "white" if colour is None else colour_name(colour)


def star_signs(stars: Stars) -> str:
    return " ".join("★" * stars.earned + "☆" * (stars.of - stars.earned))


def buttons_of(actions: Iterable[Action], run: Run) -> list[Button]:
    """A primary action with no key of its own has Enter."""
    return [
        Button(
            each.key or "enter" * each.primary,
            each.label,
            partial(run, each),
            "on-green" if each.primary else "on-yellow" if each.chosen else "on-grey",
        )
        for each in actions
    ]


def items_of(display: Display, sections: Sequence[Section], run: Run) -> list[Item]:
    """Every row can be selected, so that a long list scrolls and each row's note can be read."""
    items: list[Item] = []
    for section in sections:
        if section.kind == "swatches":
            items.append(Item(section.title, partial(open_swatches, display, section, run), id=section.id))
            continue
        if section.title or section.columns:
            items += [Item("")] if items else []
            items.append(Item(section.title, value=_cells(section, section.columns), style="accent bold"))
        for row in section.rows:
            items.append(_item(display, section, row, run))
            if section.id == "people" and row.note:
                items.append(Item(f"  + {row.note}", style="good"))
    return items


def item_id(section: Section, row: Row) -> str:
    return f"{section.id} {row.id or row.label}"


def open_swatches(display: Display, section: Section, run: Run) -> None:
    items = [_item(display, section, row, run) for row in section.rows]
    display.open(MenuDialog(section.title, items, selected=chosen_id([section])))


def chosen_id(sections: Sequence[Section]) -> str:
    """The row that a list starts at. A switch that is on is no choice among the rows."""
    rows = ((section, row) for section in sections if section.kind != "buttons" for row in section.rows)
    return next((item_id(section, row) for section, row in rows if row.action and row.action.chosen), "")


def _item(display: Display, section: Section, row: Row, run: Run) -> Item:
    lead, value = "", row.value or _cells(section, row.cells)
    if row.place:
        lead = f"{row.place:>2} "
    elif row.colour is not None or section.id == "people":
        lead = "○ " if row.colour is None else "● "
    if row.avatar is not None:
        lead = f"{lead if row.place else ''}{avatar_sign(row.avatar)} "
    if isinstance(row.picture, Stars):
        lead, value = (lead, star_signs(row.picture)) if row.id else (f"{star_signs(row.picture)} ", value)
    label = lead + row.label + "".join(f" [{mark}]" for mark in row.marks if value)
    press, step = _controls(display, row, run)
    note = row.note or (row.label if section.kind == "prose" else section.note * (section.id != "next"))
    style = f"{'' if row.colour is None else ink(row.colour)} {TONES[row.tone]}".strip()
    key = row.action.key if row.action else ""
    return Item(label, press, value or ", ".join(row.marks), step, key, note, style, item_id(section, row))


def _controls(
    display: Display, row: Row, run: Run
) -> tuple[Callable[[], object], Callable[[int], object] | None]:
    """What Enter does, and what left and right do. A setting with two values needs no list."""
    if not row.choices:
        return (partial(run, row.action) if row.action else display.redraw), None
    values = [choice for choice in row.choices if not choice.entry]

    def step(by: int) -> None:
        at = next((at for at, choice in enumerate(values) if choice.chosen), -1 if by > 0 else 0)
        run(values[(at + by) % len(values)])

    def pick() -> None:
        items = [Item(choice.label, partial(run, choice), note=choice.note) for choice in row.choices]
        display.open(MenuDialog(row.label, items, selected=row.value))

    return partial(step, 1) if len(values) == len(row.choices) == 2 else pick, step if values else None


def _cells(section: Section, cells: Sequence[str]) -> str:
    pairs = list(zip(section.columns, cells, strict=False))
    shown = pairs if len(pairs) <= _MOST_COLUMNS and section.id != "cup" else pairs[-1:]
    return " ".join(" " * (width(head) - width(cell)) + cell for head, cell in shown)
