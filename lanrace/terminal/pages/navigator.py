"""Opens pages, and carries out the actions on them."""

import asyncio
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from lanrace.games.story import Lesson
from lanrace.screens.club import Club
from lanrace.screens.commands import Command
from lanrace.screens.directory import OpenPage
from lanrace.screens.pages import Action, Address, Entry, Page
from lanrace.screens.screen import Screen, SeatCard
from lanrace.store.record_file import write_record
from lanrace.table.api.ports import Refused
from lanrace.terminal.dialogs import InputDialog, confirm
from lanrace.terminal.display import Display
from lanrace.terminal.language import _, said
from lanrace.terminal.pages.sheets import Sheet, sheet_for
from lanrace.terminal.widgets import Item

_MOST_PATH_CHARS = 1000


class Navigator:
    def __init__(
        self,
        display: Display,
        club: Club,
        do: Callable[[Command], object],
        screen: Callable[[], Screen | None] = lambda: None,
        own_pages: Mapping[Address, Callable[[], object]] | None = None,
        show_lesson: Callable[[int], object] | None = None,
    ) -> None:
        """`own_pages` serves those of `FRONT_END_PAGES` that need a table."""
        self._display, self._club, self._do, self._screen = display, club, do, screen
        self._own_pages, self._show_lesson = own_pages or {}, show_lesson
        self._open: dict[Sheet, OpenPage] = {}

    def page(self, source: OpenPage) -> Page | None:
        """In the terminal's language. A page that cannot be read says why, and is gone."""
        try:
            return said(source.page(self._screen(), self._club))
        except Refused as refusal:
            self._display.notify(str(refusal))
            return None

    def open(self, address: Address, more: Callable[[], Sequence[Item]] = tuple) -> None:
        """`more` are the terminal's own lines for a menu."""
        match address:
            case _ if address in self._own_pages:
                self._own_pages[address]()
            case ("replay", number):
                replay(self._display, self._club.record(int(number)))
            case ("editor",):
                self._display.notify(
                    _("Tracks are drawn in a browser. Open Tracks on a phone at this table.")
                )
            case ("lesson", index) if show := self._show_lesson:
                show(int(index))
            case ("record", number):
                save_record(self._display, self._club.record(int(number)), f"game-{number}")
            case _ if page := self.page(source := OpenPage(address)):
                sheet = sheet_for(page)(self._display, partial(self.page, source), self.run, self._peek, more)
                self._open[sheet] = source
                self._display.open(sheet).add_done_callback(lambda _closed: self._open.pop(sheet))

    async def all_closed(self) -> None:
        while waiting := [sheet.answer for sheet in self._open if not sheet.answer.done()]:
            await asyncio.wait(waiting)

    def run(self, action: Action, sheet: Sheet | None = None) -> None:
        """`sheet` is the one that offers the action, if any does."""
        if asked := action.confirm:
            agreed = partial(self.run, replace(action, confirm=None), sheet)
            confirm(self._display, asked.title, asked.text, asked.yes, agreed)
        elif action.entry:
            self._display.errand(self._type_and_run(action, action.entry, sheet))
        else:
            for command in action.do:
                self._do(command)
            for each, source in list(self._open.items()):
                if action.do:
                    source.forget()
                if action.then == "table" or (action.then == "back" and each is sheet):
                    each.close()
            self.close_what_is_gone()
            if action.opens:
                self.open(action.opens)

    def close_what_is_gone(self) -> None:
        for sheet, source in list(self._open.items()):
            if not sheet.answer.done() and self.page(source) is None:
                sheet.close()

    def _peek(self, address: Address) -> Page | None:
        return self.page(OpenPage(address))

    async def _type_and_run(self, action: Action, entry: Entry, sheet: Sheet | None) -> None:
        if typed := await self._display.open(
            InputDialog(action.label, entry.prompt, entry.most_chars, entry.start)
        ):
            *others, last = action.do
            filled = replace(last, **{entry.field: getattr(last, entry.field) + _unquoted(typed)})
            self.run(replace(action, entry=None, do=(*others, filled)), sheet)


def replay(
    display: Display, record: bytes, seats: Sequence[SeatCard] = (), lesson: tuple[Lesson, int] | None = None
) -> None:
    from lanrace.terminal.replay_page import replay_record

    display.errand(replay_record(display, record, seats, lesson))


def save_record(display: Display, record: bytes, name: str) -> None:
    async def ask_and_save() -> None:
        ask = InputDialog(_("Save the record"), _("To which file?"), _MOST_PATH_CHARS, f"{name}.lanrace")
        if typed := await display.open(ask):
            path = Path(os.path.expanduser(_unquoted(typed))).absolute()
            try:
                write_record(path, record)
            except OSError as error:
                raise Refused(
                    _("Cannot write {path}: {why}.", path=str(path), why=said(error.strerror or ""))
                ) from None
            display.notify(_("Saved as {path}.", path=str(path)))

    display.errand(ask_and_save())


def _unquoted(typed: str) -> str:
    """A terminal puts quotes round the path of a file that is dropped on it."""
    return typed[1:-1] if len(typed) > 2 and typed[0] == typed[-1] and typed[0] in "'\"" else typed
