"""Answers a page that reads the league, history, shelf or challenges, a replay, a record or the QR code."""

import asyncio
from collections.abc import Callable, Sequence
from typing import assert_never
from weakref import WeakValueDictionary

from msgspec.structs import replace

from lanrace.league.people import folded
from lanrace.screens.club import NotYet, Regular
from lanrace.screens.colours import Look, seat_looks
from lanrace.screens.result_page import ending_page
from lanrace.screens.screen import Screen, SeatCard
from lanrace.table.api.phones import Invitation
from lanrace.table.api.ports import Refused, Table
from lanrace.table.play.exhibition import exhibits
from lanrace.table.records.replay import Replay, lesson_of
from lanrace.table.records.viewing import Viewing
from lanrace.web import limits
from lanrace.web import messages as m
from lanrace.words import _

HISTORY_PAGE = 12
RECORD_PART_BYTES = 1 << 16


class Replays:
    """Checking a record is slow, so it is done off the event loop, one at a time, and once for all pages."""

    def __init__(self) -> None:
        self._watched: WeakValueDictionary[bytes, Replay] = WeakValueDictionary()
        self._checking = asyncio.Lock()

    async def of(self, record: bytes) -> Replay:
        # A thread cannot be stopped, so a page that goes must not free the lock.
        return await asyncio.shield(self._check(record))

    async def _check(self, record: bytes) -> Replay:
        async with self._checking:
            if (replay := self._watched.get(record)) is None:
                replay = self._watched[record] = await asyncio.to_thread(Replay, record)
            return replay


class Reader:
    """One page's, which remembers the replay that is open and the record that is being sent."""

    def __init__(
        self,
        table: Table,
        replays: Replays,
        invitation: Callable[[], Invitation],
        screen: Callable[[], Screen | None] = lambda: None,
    ) -> None:
        self._screen = screen
        self._table, self._replays, self._invitation = table, replays, invitation
        self._download: tuple[int | None, bytes] | None = None
        self._exhibits = exhibits()
        self._open: tuple[int | None, Viewing] | None = None

    async def answer(self, request: m.Reading) -> m.Reply:
        while True:
            try:
                return await self._read(request)
            except NotYet:
                await asyncio.sleep(limits.READ_GAP_S)
            except Refused as refusal:
                return m.UnreadReply(str(request.__struct_config__.tag), str(refusal))

    async def _read(self, request: m.Reading) -> m.Reply:
        club = self._table.club
        match request:
            case m.LeagueRequest():
                return m.LeagueReply(club.league())
            case m.HistoryRequest(page):
                last = max(0, club.history_length() - 1) // HISTORY_PAGE
                page = min(page, last)
                return m.HistoryReply(club.history(page * HISTORY_PAGE, HISTORY_PAGE), page, last + 1)
            case m.ShelfRequest(game):
                return m.ShelfReply(game, club.shelf(game))
            case m.LaddersRequest():
                return m.LaddersReply(club.ladders())
            case m.ReplayRequest(lesson=int(index)):
                return await self._open_lesson(index)
            case m.ReplayRequest(number, moment, seat):
                self._open = None
                replay = await self._replays.of(self._record(number))
                self._open = number, Viewing(replay, _looks(replay.playing(0).seats, club.regulars()))
                return self._moment(moment, seat)
            case m.MomentRequest(moment, seat):
                return self._moment(moment, seat)
            case m.RecordRequest(number, offset):
                return self._record_part(number, offset)
            case m.InvitationRequest():
                rows = self._invitation().qr
                return m.InvitationReply(tuple("".join("01"[dark] for dark in row) for row in rows))
            case m.ExhibitionRequest():
                shown = next(self._exhibits)
                return m.ExhibitionReply(shown.playing, shown.lines, shown.hold_ms)
            case _:
                assert_never(request)

    async def _open_lesson(self, index: int) -> m.MomentReply:
        self._open = None
        lesson, seat, seats = lesson_of(self._screen(), index)
        replay = await self._replays.of(self._record(None))
        shown = replay.show_lesson(lesson, seat)
        self._open = None, Viewing(replay, seats, shown)
        return self._moment(shown.moment, seat)

    def _record(self, number: int | None) -> bytes:
        record = self._table.record() if number is None else self._table.club.record(number)
        if record is None:
            raise Refused(_("No game has finished at this table yet."))
        return record

    def _record_part(self, number: int | None, offset: int) -> m.RecordReply:
        """The record is kept between parts, since another game may end meanwhile."""
        if offset == 0:
            self._download = number, self._record(number)
        if self._download is None or self._download[0] != number:
            raise Refused(_("Ask for the start of that record first."))
        record = self._download[1]
        return m.RecordReply(number, offset, len(record), record[offset : offset + RECORD_PART_BYTES])

    def _moment(self, moment: int, seat: int | None) -> m.MomentReply:
        if self._open is None:
            raise Refused(_("Pick a game to replay first."))
        number, viewing = self._open
        replay, last = viewing.replay, len(viewing.replay.moments) - 1
        told = replay.moments[moment := min(moment, last)]
        playing, lesson = viewing.at(moment, seat if seat in range(len(told.hands)) else None)
        playing = replace(playing, scene=replace(playing.scene, actions=()))
        result = replay.result if moment == last else None
        ending = ending_page(result, playing.seats, None).sections if result else ()
        return m.MomentReply(
            number, moment, last + 1, playing, told.lines, told.hands, told.hold_ms, result, ending, lesson
        )


def _looks(seats: Sequence[SeatCard], regulars: Sequence[Regular]) -> list[Look]:
    """A record holds no looks, so regulars are drawn as they last were."""
    usual = {folded(each.name): Look(each.colour, each.avatar) for each in regulars}
    own: list[Look] = []
    for seat in seats:
        look = Look() if seat.mark else usual.get(folded(seat.name), Look())
        is_taken = any(each.colour == look.colour for each in own)
        own.append(replace(look, colour=None) if is_taken else look)
    return seat_looks(own)
