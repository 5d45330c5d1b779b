"""The open pages: one `Visit` a channel, tied to at most one guest."""

import asyncio
import hmac
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from aiohttp import WSCloseCode
from msgspec.structs import replace

from fairtable.allowance import Allowance
from fairtable.net.limits import now_ms
from fairtable.text import MAX_CHAT_CHARS
from lanrace.screens.commands import LeagueCommand
from lanrace.screens.screen import REACTIONS, Screen
from lanrace.table.api.phones import Invitation
from lanrace.table.api.ports import Guest, Refused, Table
from lanrace.web import messages as m
from lanrace.web.admissions import Admissions
from lanrace.web.backlog import Backlog
from lanrace.web.changes import change
from lanrace.web.channels import Channel, PolledChannel
from lanrace.web.edits import Edit, EditWriter
from lanrace.web.entrance import Entrance, Entry
from lanrace.web.limits import HELLO_S, MESSAGE_BURST, MESSAGES_PER_S, PAGE_BURST, READ_GAP_S
from lanrace.web.open_pages import OpenPages
from lanrace.web.reading import Reader, Replays
from lanrace.web.track_editor import TrackEditor
from lanrace.words import ENGLISH, _, as_data, as_json, best_language
from lanrace.words.languages import page_catalogue

REPLACED = 4000
"""The close code for a page whose seat was opened in another."""
SERVER_CLOSED = 4001
SIT_FIRST = _("Type a name and sit down first.")
FRAME_GAP_S = 0.03
FAREWELL_S = 2
LOG_LINES = 80


class Visits:
    def __init__(
        self, table: Table, changed: Callable[[], None], invitation: Callable[[], Invitation], own_token: str
    ) -> None:
        """`own_token`, unless it is empty, opens the seat of the person at this machine.

        `invitation` gives the phones' way in, and raises `Refused` if none are served.
        """
        self.table = table
        self.invitation = invitation
        self.own_token = own_token
        self.replays = Replays()
        self.editor = TrackEditor(self.read_afresh)
        self.admissions = Admissions(table)
        self.open: set[Visit] = set()
        self.polled: dict[str, PolledChannel] = {}
        """By an unguessable name."""
        self.has_tv = False
        self._polling: set[asyncio.Task[None]] = set()
        self._changed = changed
        self._unsubscribe = table.subscribe(self._follow_table)

    async def attend(self, channel: Channel, *, tv: bool) -> None:
        visit = Visit(self, channel, tv=tv)
        self.open.add(visit)
        self._changed()
        try:
            await visit.run()
        finally:
            self.open.discard(visit)
            self.note_tv()
            self._changed()

    def attend_by_polling(self, channel: PolledChannel, *, tv: bool) -> str:
        """Attend a page that has no socket, and return its channel's name."""
        name = secrets.token_urlsafe(18)
        self.polled[name] = channel
        self._polling.add(task := asyncio.create_task(self.attend(channel, tv=tv)))
        task.add_done_callback(self._polling.discard)
        task.add_done_callback(lambda _: self.polled.pop(name))
        return name

    async def close(self) -> None:
        self._unsubscribe()
        for visit in self.open:
            visit.end(SERVER_CLOSED)
        await asyncio.gather(*(visit.over.wait() for visit in self.open))

    def note_tv(self) -> None:
        if self.has_tv != (has_tv := any(visit.is_a_tv for visit in self.open)):
            self.has_tv = has_tv
            for visit in self.open:
                visit.stale.set()

    def read_afresh(self) -> None:
        """Call when something on the disk has changed that an open page may show."""
        for visit in self.open:
            visit.read_afresh()

    def _follow_table(self) -> None:
        for visit in self.open:
            visit.follow_table()


class Visit:
    """Only the newest screen is ever sent, so a slow phone costs no memory and holds nobody up."""

    def __init__(self, visits: Visits, channel: Channel, *, tv: bool) -> None:
        self.stale = asyncio.Event()
        self.over = asyncio.Event()
        self._visits = visits
        self._table = visits.table
        self._channel = channel
        self._tv = tv
        self._language = ENGLISH
        self._guest: Guest | None = None
        self._token = ""
        self._entrance: Entrance | None = None
        self._door: m.DoorReply | None = None
        """As it was last sent, while the page is at the door."""
        self._kept: m.KeepReply | None = None
        self._reader = Reader(visits.table, visits.replays, visits.invitation, self._screen)
        self._backlog = Backlog()
        self._pages = OpenPages(visits.table.club)
        self._page_turns = Allowance(PAGE_BURST, 1000 * READ_GAP_S)
        self._shown: m.ShowReply | None = None
        self._appearance: object = None
        """The guest's, when their screen was last built."""
        self._edits: EditWriter | None = None
        self._sent_in_play: Any = None
        """The last screen as it was sent, if that was of a game under way."""
        self._ending = asyncio.Event()
        self._close_code = 0

    @property
    def is_a_tv(self) -> bool:
        """One that is kept at the door does not count."""
        return self._tv and self._guest is not None

    def follow_table(self) -> None:
        if self._guest is None or self._guest.appearance != self._appearance:
            self.stale.set()

    def end(self, code: int) -> None:
        self._close_code = self._close_code or code
        self._ending.set()

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                jobs = self._listen(), self._keep_showing(), self._backlog.keep_answering(self._send)
                tasks = [group.create_task(job) for job in jobs]
                await self._ending.wait()
                for task in tasks:
                    task.cancel()
            async with asyncio.timeout(FAREWELL_S):
                if self._close_code == SERVER_CLOSED:
                    await self._show()
                await self._channel.close(self._close_code)
        except* (ConnectionError, TimeoutError):
            pass  # The phone has gone.
        finally:
            self.over.set()
            if self._entrance:
                self._entrance.leave()
            if self._guest and self._token:
                self._guest.set_connected(False)

    async def _listen(self) -> None:
        """Until the page goes, breaks a limit or sends something that is not a request."""
        if isinstance(hello := await self._receive(HELLO_S), m.HelloRequest):
            self._edits = EditWriter() if hello.edits else None
            await self._choose_language(hello.language)
            await self._greet(hello)
            allowance = Allowance(MESSAGE_BURST, 1000 / MESSAGES_PER_S)
            while (request := await self._receive()) is not None and allowance.take(now_ms()):
                try:
                    await self._answer(request)
                except Refused as refusal:
                    await self._send(m.NoticeReply(str(refusal)))
        self.end(WSCloseCode.POLICY_VIOLATION)

    async def _receive(self, timeout_s: float | None = None) -> m.Request | None:
        with suppress(TimeoutError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            async with asyncio.timeout(timeout_s):
                message = await self._channel.receive()
            if message is not None:
                return m.read_request(message)
        return None

    async def _choose_language(self, wanted: str) -> None:
        self._language = best_language(wanted.split(","))
        if wanted:  # Reading the file must not hold the table up.
            await self._send(m.WordsReply(await asyncio.to_thread(page_catalogue, self._language)))

    async def _greet(self, hello: m.HelloRequest) -> None:
        self._entrance = entrance = Entrance(self._table, self._visits.admissions, hello, tv=self._tv)
        token = "" if self._tv else hello.token
        if token and hmac.compare_digest(token.encode(), self._visits.own_token.encode()):
            await self._admit(self._table.local, token)
        elif token and (guest := self._table.guest(token)):
            await self._admit(guest, guest.token)
        else:
            await self._enter(entrance.arrive)
            await self._show_door(entrance)
            self.stale.set()

    async def _enter(self, step: Callable[[], Entry]) -> None:
        try:
            entry: Entry | m.Reply = step()
        except Refused as refusal:
            entry = m.NoticeReply(str(refusal))
        if isinstance(entry, m.Reply):
            await self._send(entry)
        elif entry:
            await self._admit(entry, entry.token)

    async def _admit(self, guest: Guest, token: str) -> None:
        if not self._tv:
            for other in self._visits.open:
                if other._token == token:
                    other._guest, other._token = None, ""
                    other.end(REPLACED)
            self._token = token
            guest.set_connected(True)
        self._guest, self._door = guest, None
        self._visits.note_tv()
        if self._entrance:
            self._entrance.leave()
        await self._send(m.WelcomeReply(self._token, REACTIONS, MAX_CHAT_CHARS))
        self.stale.set()

    async def _answer(self, request: m.Request) -> None:
        if isinstance(request, m.PingRequest):
            await self._send(m.PongReply())
        elif isinstance(request, m.HelpRequest) and self._guest:
            await self._send(m.TopicsReply(self._guest.help(), _game_of(self._guest.screen())))
        elif isinstance(request, m.Reading):
            _check_sees_the_table(self._guest)
            self._backlog.add(request, self._reader.answer)
        elif isinstance(request, m.PagesRequest):
            _check_sees_the_table(self._guest)
            while not self._page_turns.take(now_ms()):  # A new page may read the disk.
                await asyncio.sleep(READ_GAP_S)
            self._pages.follow(request.addresses)
            self.stale.set()
        elif (self._tv and self._guest) or self._ending.is_set() or isinstance(request, m.HelloRequest):
            raise Refused(_("This page can only look on."))
        elif isinstance(request, m.AtTheDoor):
            if self._entrance and self._guest is None:  # Otherwise it is a double tap.
                await self._enter(partial(self._entrance.take, request))
                self.stale.set()
        elif self._guest is None:
            raise Refused(SIT_FIRST)
        elif isinstance(request, m.Editing):
            _check_sees_the_table(self._guest)
            self._backlog.add(request, partial(self._visits.editor.answer, guest=self._guest))
        elif not isinstance(request, m.HelpRequest):
            self._guest.do(request)
            if isinstance(request, LeagueCommand):
                self.read_afresh()

    def _screen(self) -> Screen | None:
        return self._guest.screen() if self._guest else None

    def read_afresh(self) -> None:
        self._pages.forget()
        self.stale.set()

    async def _keep_showing(self) -> None:
        while True:
            await self.stale.wait()
            self.stale.clear()
            await self._show()
            await asyncio.sleep(FRAME_GAP_S)

    async def _show(self) -> None:
        if not (entrance := self._entrance):
            return
        if self._door:
            await self._enter(entrance.follow)
        if (kept := entrance.credentials(self._guest)) and kept != self._kept:
            self._kept = kept
            await self._send(kept)
        if self._door:
            await self._show_door(entrance)
        elif self._guest and not self._was_shown_out:
            screen, self._appearance = self._guest.screen(), self._guest.appearance
            show = self._pages.show(replace(screen, log=screen.log[-LOG_LINES:], has_tv=self._visits.has_tv))
            if show != self._shown:
                self._shown = show
                await self._send(self._reply_for(show))
            for page in self._pages.changed(screen):
                await self._send(page)

    @property
    def _was_shown_out(self) -> bool:
        """A guest who has been told that their place is gone sees no more of a table that goes on."""
        return bool(self._shown and self._shown.screen.closed and not self._table.local.screen().closed)

    async def _show_door(self, entrance: Entrance) -> None:
        if self._guest is None and (door := entrance.door()) != self._door:
            self._door = door
            await self._send(door)

    def _reply_for(self, show: m.ShowReply) -> m.Reply | Edit:
        screen, before = show.screen, self._sent_in_play
        self._sent_in_play = now = (
            as_data(screen, self._language) if screen.playing and not show.page else None
        )
        if not (before and now):
            return show
        return self._edits.edit(before, now) if self._edits else m.ChangeReply(change(before, now))

    async def _send(self, reply: m.Reply | Edit) -> None:
        await self._channel.send(as_json(reply, self._language))


def _check_sees_the_table(guest: Guest | None) -> None:
    """Whoever is shown the table may read what its machine keeps."""
    if guest is None:
        raise Refused(SIT_FIRST)
    screen = guest.screen()
    if why_not := screen.closed or screen.waiting:
        raise Refused(why_not)


def _game_of(screen: Screen) -> str:
    return (screen.briefing or screen.playing or screen.lobby).game
