"""The loop round a node: the one place that reads the clock, stores and sends. It decides nothing.

Whatever happens only wakes `_turn`, which handles everything that has come since the last one. So a
turn costs one sync of a journal at most, and nothing leaves before that sync. Frames that lead to
nothing yet, as all but a step's last vote, take no turn.
"""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from fairtable.keys import Identity
from fairtable.net.errors import SharedKey
from fairtable.net.table import Advert
from fairtable.node.inputs import Arrival, Close, Input
from fairtable.node.members import REMOVED, Owner
from fairtable.node.node import Node
from fairtable.node.outputs import CannotDo
from fairtable.room.notes import Marks, Plan
from fairtable.room.times import TICK_MS
from fairtable.rules import OverLimit
from lanrace.games.contract import BadSetup
from lanrace.store import Home, StoreError
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Ending, Player
from lanrace.table.lobby.library import GameLibrary
from lanrace.table.lobby.visitors import Visitors
from lanrace.table.present import reach
from lanrace.table.present.lobby_view import Reach
from lanrace.table.records.club import HomeClub
from lanrace.table.records.evening import Evening
from lanrace.table.shell.door import Door
from lanrace.table.shell.storing import Storing
from lanrace.table.shell.telling import Telling
from lanrace.table.shell.wire import Wire

T = TypeVar("T")
logger = logging.getLogger(__name__)


class Shell:
    def __init__(
        self,
        home: Home,
        player: Player,
        wire: Wire,
        evening: Evening,
        *,
        opening: tuple[str, Plan] | None = None,
        resumes: bool = False,
    ) -> None:
        """Raises `StoreError` or `CannotDo` if a stored game cannot be opened."""
        self._loop = asyncio.get_running_loop()
        self.player, self.wire, self.visitors = player, wire, Visitors(evening.visitors)
        self.phone_port: int | None = None
        """Where phones are being served."""
        library = GameLibrary(alone=wire.mesh is None)
        self.home, self.club = home, HomeClub(home)
        has_screen = player.has_screen and not player.auto
        own = self.club.own_person(player.name)
        colour = own.colour if has_screen else None
        self.node = Node(
            Identity(home.secret),
            evening.table_id,
            library,
            self.club,
            Owner(
                bytes.fromhex(own.id), own.name, player.seated, has_screen, player.briefed, resumes, colour
            ),
            evening.memory,
            {game_id: home.load(game_id) for game_id in evening.game_ids},
            entropy=os.urandom(32),
            epoch=time.time_ns() // 10**6,
            now_ms=self.now_ms(),
            opening=opening,
        )
        self.door = Door(self.node.room, self.club, home.secret)
        self.storing = Storing(home, self.node, self.club, player, evening)
        self._telling = Telling(self.node, self, library, player, self.visitors, self.storing)
        self.views = self._telling.views
        self.ending: asyncio.Future[Ending] = self._loop.create_future()
        self.subscribers: list[Callable[[], None]] = []
        self._sends: list[tuple[bytes, bytes]] = []
        self._marks = Marks()
        self._soon: asyncio.Handle | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._due_s = 0.0
        self._busy = self._for_good = False
        self._stopped = self._loop.create_future()
        self._hang_up: asyncio.Task[None] | None = None
        self._minded = -1
        wire.wake, wire.gather, wire.doorman = self.wake, self._gather, self.node.refusal_for
        if wire.mesh:
            wire.mesh.status_changed = self.look_at_links
            self.look_at_links()
        self._turn()

    @property
    def advert(self) -> Advert:
        room = self.node.room
        people, playing = len(room.company.listed), self.node.starting.under_way
        return (
            Advert(room.lobby.title, room.plan.game, people, playing)
            if room.lobby and room.plan
            else Advert()
        )

    def now_ms(self) -> int:
        return int(self._loop.time() * 1000)

    def do(self, *inputs: Input) -> None:
        """What the node refuses is raised. What it puts out is stored and sent at the end of the turn."""
        now_ms = self.set_time()
        output = self.node.handle(now_ms, *inputs)
        self._sends += output.sends
        self._busy |= bool(output.news or output.rows)
        self.storing.take(output)
        self._telling.hear(output, now_ms)

    def set_time(self) -> int:
        now_ms = self.now_ms()
        for report in self.views.reports.values():
            report.shown.set_time(now_ms)
        return now_ms

    def wake(self) -> None:
        if not self._soon and not self._stopped.done():
            self._soon = self._loop.call_soon(self._turn)

    def settle(self) -> None:
        """Take a turn now, so that the next screen shows what a wish led to."""
        self._telling.stale = True
        if not self._stopped.done():
            self._turn(notify=False)

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Turn what the node or a game will not do into `Refused`, or else take a turn."""
        if self.views.closed:
            raise Refused(self.views.closed)
        try:
            yield
        except (CannotDo, BadSetup) as error:
            raise Refused(str(error)) from None
        self.settle()

    def off_loop(self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        def finished(future: asyncio.Future[T]) -> None:
            if not (self._stopped.done() or future.cancelled()):
                self.set_time()
                self._guarded(lambda: done(future.result()))
                self.wake()

        self._loop.run_in_executor(None, work).add_done_callback(finished)

    def look_at_links(self) -> None:
        if mesh := self.wire.mesh:
            status = mesh.status
            self.views.reach = Reach(
                tuple(map(str, status.addresses)),
                bool(mesh.ticket.code),
                not status.addresses,
                tuple(misfit.host for misfit in status.misfits),
                reach.warnings(status, self.phone_port, self.storing.evening.phone_key),
            )
            self._telling.stale = True
            self.wake()

    def begin_closing(self, why: str, *, ok: bool, for_good: bool = False) -> None:
        if not self.views.closed:
            self.views.closed, self._for_good, self._telling.stale = why, for_good, True
            self._end(Ending(ok, tuple(why.splitlines())))
            self._guarded(lambda: self.do(Close(for_good)))
            self.wake()

    async def wait_closed(self) -> None:
        await asyncio.shield(self._stopped)
        if self._hang_up:
            await asyncio.shield(self._hang_up)

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:
            self._fail_on(error)

    def _fail_on(self, error: Exception) -> None:
        if isinstance(error, StoreError | OverLimit):
            self._fail(str(error))
        else:
            logger.exception("the table stopped")
            self._fail(
                f"lanrace hit a bug ({error!r}).\n`lanrace resume --verbose` carries on and writes a log."
            )

    def _fail(self, why: str) -> None:
        """Nothing more is sent: the others see this peer fall silent, and it can resume from its store."""
        self.views.closed = why
        self._end(Ending(False, tuple(why.splitlines())))
        self._stop()
        self._loop.call_soon(self._notify)

    def _end(self, ending: Ending) -> None:
        if not self.ending.done():
            self.ending.set_result(ending)

    def _stop(self) -> None:
        if not self._stopped.done():
            self._stopped.set_result(None)
            for handle in filter(None, (self._soon, self._timer)):
                handle.cancel()
            if self.wire.mesh:
                self._hang_up = self._loop.create_task(self.wire.mesh.close())

    def _gather(self, arrival: Arrival) -> bool:
        try:
            is_taken = not self._stopped.done() and self.node.gather(self.now_ms(), arrival)
        except Exception as error:
            self._fail_on(error)
            return True
        if self.node.stirred:
            self.wake()
        return is_taken

    def _turn(self, *, notify: bool = True) -> None:
        if self._soon:
            self._soon.cancel()
            self._soon = None
        self._guarded(self._work)
        if self._telling.stale and notify:
            self._notify()
        elif self._telling.stale:
            self.wake()
        if not self._soon and not self._stopped.done():
            self._set_timer()

    def _set_timer(self) -> None:
        """One that would ring too early is left, to set itself again, as most turns only put it off."""
        current = self.views.current
        due_ms = current.local.due_ms if current and not self.views.closed else None
        wait_ms = TICK_MS if due_ms is None else min(max(due_ms - self.now_ms(), 1), TICK_MS)
        self._due_s = self._loop.time() + wait_ms / 1000
        if self._timer is None or self._due_s < self._timer.when():
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_at(self._due_s, self._ring, self._due_s)

    def _ring(self, set_for_s: float) -> None:
        if self._due_s > set_for_s:
            self._timer = self._loop.call_at(self._due_s, self._ring, self._due_s)
        else:
            self._timer = None
            self._turn()

    def _notify(self) -> None:
        self._telling.stale = False
        for changed in list(self.subscribers):
            changed()

    def _work(self) -> None:
        self.do(*self.wire.take())
        self._busy = True
        while self._busy and (report := self.views.current):
            self._busy = False
            report.local.advance()
            if report.held.seats and report.held.live and self._marks != report.local.marks:
                self._marks, self._busy = report.local.marks, True
                self.do(self._marks)
        self.storing.store(self.visitors, self.wire)
        sends, self._sends = self._sends, []
        self.wire.send(sends)
        self._telling.after_storing(self.now_ms(), self._end)
        if self.node.think_ahead():
            self.wake()
        if self.node.leaving.done:
            if self.node.games.own and self.views.current:
                self.storing.copy_record(self.views.current)
            self.storing.close(for_good=self._for_good)
            self._stop()
        elif self._minded != self.node.room.revision or self.wire.rebuff:
            self._mind_the_door()

    def _mind_the_door(self) -> None:
        node, room, mesh, rebuff = self.node, self.node.room, self.wire.mesh, self.wire.rebuff
        self._minded, self.wire.rebuff = room.revision, None
        if mesh and room.lobby:
            for key in room.gossip.links:
                if key in room.removed_peers:
                    mesh.drop(key, REMOVED)
            mesh.set_advert(self.advert)
        if stop := node.pausing.stop:
            why = f"{room.company.name_of(stop.by)} stopped the table for tonight."
            self.begin_closing(f"{why}\n`lanrace resume` carries on with every seat.", ok=True)
        elif room.me in room.removed_peers:
            self.begin_closing(REMOVED, ok=False, for_good=True)
        elif isinstance(rebuff, SharedKey):  # Even a goodbye would be signed in the other laptop's name.
            self._fail(str(rebuff))
            self.home.take_new_key()
        elif rebuff and not room.gossip.links and not node.games.own:
            self.begin_closing(str(rebuff), ok=False)
        elif rebuff and str(rebuff) != self.views.notice:
            self.views.notice = str(rebuff)
            self.visitors.tell_all(" ".join(str(rebuff).splitlines()), "alarm")
        elif self.player.auto and self._telling.lost and not node.requests.retake:
            self.begin_closing(self._telling.lost, ok=False)
        elif self.player.auto and node.leaving.stranded:
            why = "Nobody else from that game is at the table, so it cannot go on."
            self.begin_closing(
                f"{why}\n`lanrace resume` tries again, and gets the result if they have finished it.",
                ok=False,
            )
        elif (
            self.player.auto
            and node.leaving.deserted
            and (self._telling.stay.in_cup or not self.views.last_ended)
        ):
            self.begin_closing("Everyone else has left the table.", ok=False)
