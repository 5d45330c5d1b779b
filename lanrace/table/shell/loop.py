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
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from fairtable import effects as fx
from fairtable.keys import Identity
from fairtable.net.errors import NetError
from fairtable.net.table import Advert
from fairtable.node import outputs as o
from fairtable.node.inputs import Arrival, Close, FetchChecked, Input
from fairtable.node.members import REMOVED, Owner
from fairtable.node.node import Node
from fairtable.node.outputs import CannotDo
from fairtable.node.snapshot import Snapshot, TableSnapshot
from fairtable.room.notes import Marks, Plan
from fairtable.rules import OverLimit
from lanrace.games.contract import BadSetup
from lanrace.store import Home, StoreError
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Ending, Player
from lanrace.table.api.titles import advertised_title
from lanrace.table.lobby.library import GameLibrary
from lanrace.table.lobby.visitors import Visitors
from lanrace.table.present import reach
from lanrace.table.present.announcements import Announcer, closure_words
from lanrace.table.records.club import HomeClub
from lanrace.table.records.evening import Evening
from lanrace.table.records.reading import Reading, read_fetched
from lanrace.table.shell.door import Door
from lanrace.table.shell.ending_watch import EndingWatch
from lanrace.table.shell.evening_store import EveningStore
from lanrace.table.shell.game_session import GameSession
from lanrace.table.shell.sessions import Sessions
from lanrace.table.shell.wire import Wire
from lanrace.words import _
from lanrace.words.reasons import explained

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
        self.player, self.wire, self.visitors = player, wire, Visitors(evening.visitors, evening.chat)
        self.phone_port: int | None = None
        """Where phones are being served."""
        library = GameLibrary(alone=wire.mesh is None)
        self.home, self.club = home, HomeClub(home, self.off_loop)
        self._identity = Identity(home.secret)
        self._node = Node(
            self._identity,
            evening.table_id,
            library,
            home.games,
            _owner(player, self.club, opening[1] if opening else None, resumes=resumes),
            evening.memory,
            {game_id: home.load(game_id) for game_id in evening.game_ids},
            entropy=os.urandom(32),
            epoch=time.time_ns() // 10**6,
            now_ms=self.now_ms(),
            opening=opening,
        )
        self.door = Door(lambda: self.snapshot.table, self.club, home.secret)
        self.store = EveningStore(home, player, self.visitors, evening)
        self.sessions = Sessions(self, library, player, self.visitors, self.club)
        self.announcer = Announcer(self.visitors)
        self.reach = reach.Reach()
        self.closed = ""
        """Why this peer is no longer at the table."""
        self._ending_watch = EndingWatch(self.sessions, player, self._end)
        self._finished: dict[GameSession, None] = {}
        """The games that have ended, or been shelved or released, in this turn."""
        self._after_storing: list[Callable[[], None]] = []
        self._table: TableSnapshot | None = None
        """The table as it was last announced."""
        self._obeyed: TableSnapshot | None = None
        self._appearance: object = None
        """What the screens showed when the subscribers were last told."""
        self._half_made: object = None
        self.shared_changes = 0
        """How often something has changed that may show on any screen."""
        self.ending: asyncio.Future[Ending] = self._loop.create_future()
        self._subscribers: list[Callable[[], None]] = []
        self._sends: list[tuple[bytes, bytes]] = []
        self._marks = Marks()
        self._soon: asyncio.Handle | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._due_s = 0.0
        self._busy = self._for_good = False
        self._stopped = self._loop.create_future()
        self._hang_up: asyncio.Task[None] | None = None
        wire.wake, wire.gather, wire.refusal_for = self.wake, self._gather, self._node.refusal_for
        if wire.mesh:
            wire.mesh.status_changed = self.look_at_links
            self.look_at_links()
        self.club.latest.look_ahead()
        self._turn()

    @property
    def snapshot(self) -> Snapshot:
        return self._node.snapshot

    @property
    def advert(self) -> Advert:
        table = self.snapshot.table
        if not (table.lobby and table.plan):
            return Advert()
        people = sum(attendee.member.is_person for attendee in table.attendance.listed)
        return Advert(advertised_title(table.lobby.opener), table.plan.game, people, table.under_way)

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        def stop() -> None:
            with suppress(ValueError):
                self._subscribers.remove(changed)

        self._subscribers.append(changed)
        return stop

    def now_ms(self) -> int:
        return int(self._loop.time() * 1000)

    def do(self, *inputs: Input) -> None:
        """What the node refuses is raised. What it puts out is stored and sent at the end of the turn."""
        now_ms = self.set_time()
        output = self._node.handle(now_ms, *inputs)
        self._sends += output.sends
        self._busy |= bool(output.news or output.rows)
        self.store.take(output)
        snapshot = self.snapshot
        self.sessions.take(snapshot, output.news)
        for news in output.news:
            self._hear(news, snapshot, now_ms)
        new = self.sessions.turn_to_current(snapshot)
        if new and not (new.game.lineup.is_branch or new.shown.frame):
            self.announcer.notice = ""
        if snapshot.table is not self._table:
            self._table = snapshot.table
            self.announcer.look(snapshot)
            if self.sessions.current:
                self.sessions.current.take_looks(snapshot.table)

    def set_time(self) -> int:
        now_ms = self.now_ms()
        for session in self.sessions.by_id.values():
            session.shown.set_time(now_ms)
        return now_ms

    def wake(self) -> None:
        if not self._soon and not self._stopped.done():
            self._soon = self._loop.call_soon(self._turn)

    def settle(self) -> None:
        """Take a turn now, so that the next screen shows what a command led to."""
        if not self._stopped.done():
            self._turn(notify=False)

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Turn what the node, a game or the mesh will not do into `Refused`, or else take a turn."""
        if self.closed:
            raise Refused(self.closed)
        try:
            yield
        except (CannotDo, BadSetup, NetError) as error:
            raise Refused(explained(error)) from None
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
            self.reach = reach.Reach(
                tuple(map(str, status.addresses)),
                bool(mesh.ticket.code),
                not status.addresses,
                tuple(peer.host for peer in status.incompatible_peers),
                reach.warnings(status, self.phone_port, self.store.evening.phone_key),
            )
            self.wake()

    def begin_closing(self, why: str, *, ok: bool, for_good: bool = False) -> None:
        if not self.closed:
            self.closed, self._for_good = why, for_good
            self._end(Ending(ok, tuple(why.splitlines())))
            self._guarded(lambda: self.do(Close(for_good)))
            self.wake()

    async def wait_closed(self) -> None:
        await asyncio.shield(self._stopped)
        if self._hang_up:
            await asyncio.shield(self._hang_up)

    def _hear(self, news: o.News, snapshot: Snapshot, now_ms: int) -> None:
        sessions, plan = self.sessions, snapshot.table.plan
        match news:
            case o.GameNews(game_id, heard):
                sessions.by_id[game_id].hear(heard)
                if isinstance(heard, fx.Mismatch):
                    self._after_storing.append(
                        partial(sessions.by_id[game_id].keep_mismatch, self.home, heard)
                    )
            case o.Followed():
                session = sessions.follow(news, snapshot, now_ms)
                self._ending_watch.unpublished.append(session)
                if plan and plan.game == session.game.terms.game and not news.late:
                    self._after_storing.append(partial(self.store.keep_settings, plan))
            case o.Staged(game_id, "settling" | "shelved" | "released"):
                self._finished[sessions.by_id[game_id]] = None
            case o.Settled(game_id):
                self._after_storing.append(sessions.by_id[game_id].audit)
            case o.Fetched():
                self._check(news)
            case _:
                self.announcer.hear(news, snapshot)

    def _check(self, fetched: o.Fetched) -> None:
        def checked(found: tuple[bytes, Reading] | None) -> None:
            result = found[1].result if found else None
            if found and result and self._node.wants_record(result):
                self.club.keep_played(*found, {})
            self.do(FetchChecked(fetched.game, result))

        self.off_loop(lambda: read_fetched(fetched, self._identity), checked)

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:
            self._fail_on(error)

    def _fail_on(self, error: Exception) -> None:
        if isinstance(error, StoreError | OverLimit):
            self._fail(explained(error))
        else:
            logger.exception("the table stopped")
            self._fail(
                _(
                    "lanrace hit a bug ({detail}).\n`lanrace resume --verbose` carries on and writes a log.",
                    detail=repr(error),
                )
            )

    def _fail(self, why: str) -> None:
        """Nothing more is sent: the others see this peer fall silent, and it can resume from its store."""
        self.closed = why
        self._end(Ending(False, tuple(why.splitlines())))
        self._stop()
        self.shared_changes += 1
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
            is_taken = not self._stopped.done() and self._node.gather(self.now_ms(), arrival)
        except Exception as error:
            self._fail_on(error)
            return True
        if self._node.stirred:
            self.wake()
        return is_taken

    def _turn(self, *, notify: bool = True) -> None:
        if self._soon:
            self._soon.cancel()
            self._soon = None
        self._guarded(self._work)
        appearance, half_made = self._look_at_screens(), [each.half_made for each in self.visitors.screens()]
        if (is_shared := appearance != self._appearance) or half_made != self._half_made:
            self._appearance, self._half_made = appearance, half_made
            self.shared_changes += is_shared
            if notify:
                self._notify()
            else:  # The caller may be a subscriber, which must not be called back before it returns.
                self._loop.call_soon(self._notify)
        if not self._soon and not self._stopped.done():
            self._set_timer()

    def _look_at_screens(self) -> object:
        """All that any screen is made from, but for clocks and half-made choices."""
        games = [each.appearance for each in (self.sessions.current, self.sessions.last_ended) if each]
        notice, league = self.announcer.notice, self.club.latest.revision
        return self._table, games, self.visitors.appearance, self.reach, notice, league, self.closed

    def _set_timer(self) -> None:
        """Keep an earlier timer: it reschedules itself when it fires, which is cheaper than cancelling it."""
        current = self.sessions.current
        shown_ms = current.due_ms if current and not self.closed else None
        due_ms = self._node.due_ms if shown_ms is None else min(shown_ms, self._node.due_ms)
        self._due_s = self._loop.time() + max(due_ms - self.now_ms(), 1) / 1000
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
        for changed in list(self._subscribers):
            changed()

    def _work(self) -> None:
        self.do(*self.wire.take())
        self._busy = True
        while self._busy and (session := self.sessions.current):
            self._busy = False
            session.advance()
            if session.seats and session.game.live and self._marks != session.marks:
                self._marks, self._busy = session.marks, True
                self.do(self._marks)
        finished, self._finished = self._finished, {}
        self.store.store(self.snapshot, self.wire.ticket, finished)
        sends, self._sends = self._sends, []
        self.wire.send(sends)
        while self._after_storing:
            self._after_storing.pop(0)()
        table = self.snapshot.table
        self.sessions.clear_the_tv(self.now_ms())
        self._ending_watch.look(table, closed=bool(self.closed))
        if self._node.think_ahead():
            self.wake()
        if table.has_left:
            if self.snapshot.own and self.sessions.current:
                self.sessions.current.copy_record()
            self.store.close(table, for_good=self._for_good)
            self._stop()
        elif error := self.wire.shared_key:  # Even a goodbye would be signed in the other laptop's name.
            self._fail(explained(error))
            self.home.take_new_key()
        elif table is not self._obeyed:
            self._obeyed = table
            self._obey(table)

    def _obey(self, table: TableSnapshot) -> None:
        """Do what the node has decided about links and about leaving."""
        if (mesh := self.wire.mesh) and table.lobby:
            for key in table.links_to_drop:
                mesh.drop(key, REMOVED.code)
            mesh.set_advert(self.advert)
        if closure := table.closure:
            why = closure.why
            self.begin_closing(closure_words(closure), ok=why == "stopped", for_good=why == "removed")


def _owner(player: Player, club: HomeClub, first_plan: Plan | None, *, resumes: bool) -> Owner:
    is_person, has_screen = player.seated or player.watches, player.has_screen and not player.auto
    own = club.own.called(player.name, sits_down=is_person and not resumes)
    person = bytes.fromhex(own.id)
    return Owner(
        person,
        own.name,
        wants_seat=player.seated,
        has_screen=has_screen,
        briefed=player.briefed,
        resumes=resumes,
        colour=own.colour if has_screen and is_person else None,
        avatar=own.avatar,
        unattended=player.auto,
        is_person=is_person,
        knows_the_rules=not (player.briefed and first_plan) or club.has_played(person, first_plan.game),
    )
