"""The shell around a room and its matches: the one place that reads the clock, stores and sends.

Whatever happens only wakes `_turn`, which handles everything that has come since the last one. So a
turn costs one sync of the journal at most, and nothing leaves before that sync.
"""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from fairtable.keys import Identity
from fairtable.room.following import Declined, Dropped, Followed
from fairtable.room.notes import Plan, Sitter
from fairtable.room.room import News, Room
from fairtable.terms import Terms
from lanrace.store import Home, StoreError
from lanrace.table.api.settings import Ending, Player
from lanrace.table.door import Door
from lanrace.table.games import LEAVE_MS, TICK_MS, Games, Run
from lanrace.table.lobby import plans
from lanrace.table.people import People
from lanrace.table.present.announcements import LOSSES, Herald
from lanrace.table.present.results import result_lines
from lanrace.table.saved import Saved, write_saved
from lanrace.table.wire import NOTE, Wire

T = TypeVar("T")
logger = logging.getLogger(__name__)


class Peer:
    def __init__(self, home: Home, identity: Identity, player: Player, wire: Wire, saved: Saved) -> None:
        self._loop = asyncio.get_running_loop()
        self.player, self.wire, self.phone_key = player, wire, saved.phone_key
        self.people = People(saved.people, self.now_ms())
        self.room = Room(
            identity, saved.table_id, self, saved.memory, os.urandom(32), time.time_ns() // 10**6
        )
        self.games = Games(self, home, identity)
        self.closed = ""
        self.notice = ""
        """Why the last game came to nothing, for the lobby."""
        self.last_finished: Run | None = None
        self.ending: asyncio.Future[Ending] = self._loop.create_future()
        self.subscribers: list[Callable[[], None]] = []
        self.must_save = True
        self._home, self._table_id = home, saved.table_id
        self._herald = Herald(self.room, self.people)
        self._saved = (
            write_saved(saved) if saved.memory.fixture or saved.memory.hold.state == "stop" else None
        )
        self._timer: asyncio.Handle | None = None
        self._soon = False
        self._stopped = self._loop.create_future()
        self._closing_ms: int | None = None
        self._hang_up: asyncio.Task[None] | None = None
        self._revision = self._minded = self._lines = -1
        self._stale = True
        self.door = Door(self.room, self.people, wire)
        wire.wake, wire.doorman = self.wake, self.door.admit
        self._turn()

    def now_ms(self) -> int:
        return int(self._loop.time() * 1000)

    def prepare(self, plan: Plan, sitters: Sequence[Sitter]) -> bytes:
        return plans.prepare(plan, sitters)

    def branch_terms(self, keys: Sequence[bytes], nonce: bytes) -> Terms:
        assert self.games.current
        return self.games.current.sitting.match.branch_terms(keys, nonce)

    def wake(self) -> None:
        if not self._soon and not self._stopped.done():
            if self._timer:
                self._timer.cancel()
            self._soon, self._timer = True, self._loop.call_soon(self._turn)

    def touch(self) -> None:
        """Call before a player's wish changes anything."""
        for run in self.games.runs:
            run.sitting.set_time()
        self._stale = True
        self.wake()

    def settle(self) -> None:
        """Take a turn now, so that the next screen shows what a wish led to."""
        self.wake()
        if not self._stopped.done():
            self._turn(notify=False)

    def off_loop(self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        def finished(future: asyncio.Future[T]) -> None:
            if not (self._stopped.done() or future.cancelled()):
                for run in self.games.runs:
                    run.sitting.set_time()
                self._guarded(lambda: done(future.result()))
                self.wake()

        self._loop.run_in_executor(None, work).add_done_callback(finished)

    def begin_closing(self, why: str, *, ok: bool, for_good: bool = False) -> None:
        if self.closed:
            return
        self.closed = why
        self.touch()
        self._end(Ending(ok, tuple(why.splitlines())))
        self._guarded(lambda: self._take_leave(for_good))

    async def wait_closed(self) -> None:
        await asyncio.shield(self._stopped)
        if self._hang_up:
            await asyncio.shield(self._hang_up)

    def _take_leave(self, for_good: bool) -> None:
        run, room, linger_ms = self.games.current, self.room, LEAVE_MS
        if run and run.sitting.ended:
            linger_ms = max(run.sitting.terms.grace_ms, LEAVE_MS) if self.player.auto else LEAVE_MS
            run.until_ms = self.now_ms() + linger_ms
        elif run:
            match = run.sitting.match
            waits = room.hold.state == "stop" or room.following.gathering or len(match.present) == 1
            if match.fingerprint is None or (for_good and match.me is not None):
                self.games.abandon(leave=True, for_good=True)
                room.forsake()
            else:
                if not waits:
                    match.leave(run.sitting.now_ms)
                run.archive.keep(history=False)
                run.until_ms = self.now_ms() + (0 if waits else LEAVE_MS)
        self._closing_ms = self.now_ms() + linger_ms
        for each in self.games.runs:
            each.until_ms = min(each.until_ms or 0, self._closing_ms)
        self.must_save = True

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except StoreError as error:
            self._fail(str(error))
        except Exception as error:
            logger.exception("the table stopped")
            self._fail(
                f"lanrace hit a bug ({error!r}).\n`lanrace resume --verbose` carries on and writes a log."
            )

    def _fail(self, why: str) -> None:
        """Nothing more is sent: the others see this peer fall silent, and it can resume from its store."""
        self.closed = why
        self._end(Ending(False, tuple(why.splitlines())))
        self._stop()
        self._loop.call_soon(self._notify)

    def _end(self, ending: Ending) -> None:
        if not self.ending.done():
            self.ending.set_result(ending)

    def _stop(self) -> None:
        if not self._stopped.done():
            self._stopped.set_result(None)
            if self._timer:
                self._timer.cancel()
            if self.wire.mesh:
                self._hang_up = self._loop.create_task(self.wire.mesh.close())

    def _turn(self, *, notify: bool = True) -> None:
        if self._timer:
            self._timer.cancel()
        self._soon, self._timer = False, None
        self._guarded(self._work)
        if self._stale and notify:
            self._notify()
        elif self._stale:
            self.wake()
        if not self._soon and not self._stopped.done():
            current = self.games.current
            due_ms = current.sitting.due_ms if current and not self.closed else None
            wait_ms = TICK_MS if due_ms is None else min(max(due_ms - self.now_ms(), 1), TICK_MS)
            self._timer = self._loop.call_later(wait_ms / 1000, self._turn)

    def _notify(self) -> None:
        self._stale = False
        for changed in list(self.subscribers):
            changed()

    def _work(self) -> None:
        now_ms, games = self.now_ms(), self.games
        for run in games.runs:
            run.sitting.set_time()
        frames = self._take_arrivals()
        self.room.set_members(self.people.members(now_ms))
        notes = self._settle_room(now_ms)
        games.receive(frames, now_ms)
        sends = games.play()
        self._report()
        notes += self._settle_room(now_ms)
        games.store()
        self._save()
        self.wire.send(notes + sends)
        self._after_sending(now_ms)

    def _take_arrivals(self) -> list[tuple[bytes, bytes]]:
        frames = []
        for kind, key, frame in self.wire.take():
            if kind == "frame":
                frames.append((key, frame))
            elif kind == "note":
                self.room.receive(key, frame)
            elif kind == "linked":
                self.door.neighbours.add(key)
                self.room.link(key)
            else:
                self.door.neighbours.discard(key)
                self.room.unlink(key)
                self.games.unlink(key)
        return frames

    def _settle_room(self, now_ms: int) -> list[tuple[bytes, bytes]]:
        room = self.room
        news, notes = room.drain(now_ms)
        for each in news:
            self._hear(each)
        if news or room.revision != self._revision:
            self._revision, self._stale = room.revision, True
            self._herald.look()
            self.games.relink({key: card for key, card in room.cards.items() if key in self.door.neighbours})
            if run := self.games.current:
                run.sitting.hold(room.paused or room.following.gathering or room.hold.state == "stop")
                run.sitting.marks = room.marks()
        if news:
            self.wake()
        return [(key, NOTE + frame) for key, frame in notes]

    def _hear(self, news: News) -> None:
        match news:
            case Followed():
                self.notice, self.must_save = "", True
                try:
                    self.games.begin(news)
                except (ValueError, LookupError) as error:
                    self.room.forsake()
                    self._come_to_nothing(f"This machine cannot follow the game. {error}")
            case Dropped():
                self.must_save = True
                if news.why in ("called off", "deserted"):
                    self.games.retire()
                else:
                    self.games.abandon(leave=news.why == "branched", branched=news.why == "branched")
                if news.why in ("called off", "branched"):
                    self.notice = LOSSES[news.why]
                    self.people.tell_all(self.notice)
                else:
                    self._come_to_nothing(LOSSES[news.why])
            case Declined():
                for visitor in self.people.everyone.values():
                    visitor.wants_seat = False
                self._come_to_nothing(f"This machine did not join the game. {news.why}")
            case _:
                self._herald.said(news)

    def _come_to_nothing(self, why: str) -> None:
        self.notice = why
        self.people.tell_all(why, "alarm")
        if self.player.auto:
            self._loop.call_soon(lambda: self.begin_closing(why, ok=False))

    def _report(self) -> None:
        run, room = self.games.current, self.room
        if run is None or not room.following.live or room.following.game != run.sitting.id:
            return
        sitting, match = run.sitting, run.sitting.match
        if run.halted:
            self.games.abandon(leave=True)
            room.forsake()
            self.must_save = True
            self._come_to_nothing(run.halted)
        elif sitting.ended:
            self.games.store()
            run.archive.keep()
            self.last_finished, run.kept, self.must_save = run, True, True
            room.conclude(sitting.ended.outcome, sitting.latest.stand_ins if sitting.latest else ())
        else:
            roster = [sitting.terms.peers[peer] for peer in match.present]
            room.report(begun=match.fingerprint is not None, roster=roster, stuck=bool(sitting.missing))

    def _save(self) -> None:
        if not (self.must_save or self.wire.ticket_changed):
            return
        self.must_save = self.wire.ticket_changed = False
        memory, mesh = self.room.memory, self.wire.mesh
        if memory.lobby and (memory.fixture or (mesh and memory.hold.state == "stop")):
            ticket = mesh.ticket if mesh else None
            data = write_saved(Saved(self._table_id, memory, self.people.saved(), self.phone_key, ticket))
            if data != self._saved:
                self._home.save_table(self._table_id, memory.lobby.title, data)
                self._saved = data
        elif self._saved:
            self._home.forget_table(self._table_id)
            self._saved = None

    def _after_sending(self, now_ms: int) -> None:
        for run in self.games.runs:
            self._publish(run)
        self.games.sweep()
        self._stale |= self._lines != self.people.lines
        self._lines = self.people.lines
        if self._minded != self.room.revision or self.wire.rebuff:
            self._mind_the_door()
        if self._closing_ms is None or self.games.runs:
            return
        if now_ms >= self._closing_ms or not self._is_watched():
            self.room.say_goodbye()
            self.wire.send(self._settle_room(now_ms))
            self._stop()

    def _publish(self, run: Run) -> None:
        sitting, archive = run.sitting, run.archive
        self._stale |= sitting.changed
        sitting.changed = False
        events = sitting.events.copy()
        sitting.events.clear()
        if self.player.auto and self.people.local.wants_seat and not sitting.seats:
            return  # This is not the one game that the player came for.
        if self.player.on_event:
            for event in events:
                self.player.on_event(event)
        if archive.verdict and not self.ending.done():
            ok = archive.verdict.ok and not archive.copy_failed
            self._end(Ending(ok, result_lines(archive.result(None))))

    def _is_watched(self) -> bool:
        own = self.room.following
        return own.stage == "over" and any(c.live and c.game == own.game for c in self.room.cards.values())

    def _mind_the_door(self) -> None:
        self._minded = self.room.revision
        if self.door.show_out():
            self.wake()
        if reason := self.door.reason_to_leave(auto=self.player.auto):
            self.begin_closing(reason, ok=self.room.hold.state == "stop")
        elif (rebuff := self.wire.rebuff) and str(rebuff) != self.notice:
            self.notice = str(rebuff)
            self.people.tell_all(" ".join(self.notice.splitlines()), "alarm")
        self.wire.rebuff = None
