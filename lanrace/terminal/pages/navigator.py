"""Opens pages, and carries out the actions on them."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from lanrace.screens.club import Club
from lanrace.screens.commands import Command
from lanrace.screens.directory import OpenPage
from lanrace.screens.pages import Action, Address, Entry, Page
from lanrace.store.record_file import write_record
from lanrace.table.api.ports import Refused
from lanrace.table.records.replay import lesson_of
from lanrace.terminal.dialogs import InputDialog, confirm
from lanrace.terminal.display import Display
from lanrace.terminal.joined_table import JoinedTable
from lanrace.terminal.language import _, said
from lanrace.terminal.pages.sheets import ListSheet, MenuSheet, Sheet, TextSheet, cheers, is_chosen_from
from lanrace.terminal.replay_page import replay_record
from lanrace.terminal.widgets import Item

_MOST_PATH_CHARS = 1000


class Navigator:
    def __init__(
        self, display: Display, club: Club, do: Callable[[Command], object], joined: JoinedTable | None = None
    ) -> None:
        """From the home screen, no table is `joined`."""
        self._display, self._club, self._do, self._joined = display, club, do, joined
        self._open: dict[Sheet, OpenPage] = {}

    def page(self, source: OpenPage) -> Page | None:
        """In the terminal's language. A page that cannot be read says why, and is gone."""
        try:
            return said(source.page(self._joined.screen() if self._joined else None, self._club))
        except Refused as refusal:
            self._display.notify(str(refusal))
            return None

    def open(self, address: Address, own: Callable[[], Sequence[Item]] = tuple) -> None:
        """`own` gives the terminal's own lines for a menu."""
        display, joined = self._display, self._joined
        match address:
            case ("leave",):
                display.close_all()
            case ("invite",) if joined:
                joined.show_invitation()
            case ("editor",):
                display.notify(_("Tracks are drawn in a browser. Open Tracks on a phone at this table."))
            case ("replay", number):
                display.errand(replay_record(display, self._club.record(int(number))))
            case ("replay",) if joined:
                playing = joined.screen().playing
                display.errand(replay_record(display, joined.record(), playing.seats if playing else ()))
            case ("lesson", index) if joined:
                lesson, seat, seats = lesson_of(joined.screen(), int(index))
                display.errand(replay_record(display, joined.record(), seats, (lesson, seat)))
            case ("record", number):
                display.errand(_save_record(display, self._club.record(int(number)), f"game-{number}"))
            case ("record",) if joined:
                display.errand(_save_record(display, joined.record(), "last-game"))
            case _ if page := self.page(source := OpenPage(address)):
                sheet = self._sheet(page, own)
                self._open[sheet] = source
                display.open(sheet).add_done_callback(lambda _closed: self._open.pop(sheet))
                display.sound("finish" if cheers(page) else "")

    async def all_closed(self) -> None:
        while sheets := self._sheets():
            await sheets[-1].answer

    def run(self, action: Action) -> None:
        if asked := action.confirm:
            agreed = partial(self.run, replace(action, confirm=None))
            confirm(self._display, asked.title, asked.text, asked.yes, agreed)
        elif action.entry:
            self._display.errand(self._type_and_run(action, action.entry))
        else:
            sheets = self._sheets()
            for command in action.do:
                self._do(command)
            for sheet in {"stay": [], "back": sheets[-1:], "table": sheets}[action.then]:
                sheet.close()
            self.refresh(from_disk=bool(action.do))
            if action.opens:
                self.open(action.opens)

    def refresh(self, *, from_disk: bool = False) -> None:
        """Bring each sheet up to date, and close those whose page is gone."""
        for sheet in self._sheets():
            if from_disk:
                self._open[sheet].forget()
            if page := self.page(self._open[sheet]):
                sheet.page = page
            else:
                sheet.close()

    def _sheets(self) -> list[Sheet]:
        return [each for each in self._open if not each.answer.done()]

    def _sheet(self, page: Page, own: Callable[[], Sequence[Item]]) -> Sheet:
        if page.kind == "menu":
            return MenuSheet(page, self.run, own)
        if is_chosen_from(page):
            return ListSheet(page, self.run, lambda address: self.page(OpenPage(address)))
        return TextSheet(page, self.run)

    async def _type_and_run(self, action: Action, entry: Entry) -> None:
        ask = InputDialog(action.label, entry.prompt, entry.most_chars, entry.start)
        if typed := await self._display.open(ask):
            *others, last = action.do
            filled = replace(last, **{entry.field: getattr(last, entry.field) + _unquoted(typed)})
            self.run(replace(action, entry=None, do=(*others, filled)))


async def _save_record(display: Display, record: bytes, name: str) -> None:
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


def _unquoted(typed: str) -> str:
    """A terminal puts quotes round the path of a file that is dropped on it."""
    return typed[1:-1] if len(typed) > 2 and typed[0] == typed[-1] and typed[0] in "'\"" else typed
