"""What the shipping shell stands on, made of a seed: a loop with its own time, disks and a network."""

import asyncio
import itertools
import logging
import os
import sqlite3
import weakref
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from pathlib import Path
from types import SimpleNamespace

from fairtable.encoding import digest
from fairtable.net.addresses import Address
from fairtable.net.errors import TurnedAway, Unreachable
from fairtable.net.table import LinkStatus, Ticket
from fairtable.reasons import because
from lanrace.store import StoreError
from lanrace.store.kept import SavedTable
from lanrace.store.kept_league import KeptLeague
from lanrace.store.past_games import PastGames
from lanrace.store.people import PeopleAndNotes
from lanrace.store.schema import MIGRATIONS

SILENCE_S = 6
"""How long a link takes to notice that its other end has gone."""


class Loop(asyncio.BaseEventLoop):
    """Time jumps to whatever is due next, and work off the loop takes a few of its milliseconds."""

    def __init__(self, random):
        super().__init__()
        self._random, self._now_s = random, 1000.0
        self._selector = SimpleNamespace(select=self._wait)

    def time(self):
        return self._now_s

    def run_in_executor(self, executor, work):
        future = self.create_future()
        self.call_later(self._random.uniform(0.001, 0.03), lambda: future.set_result(work()))
        return future

    def _wait(self, timeout_s):
        assert timeout_s is not None, "nothing is left to happen"
        self._now_s += timeout_s and timeout_s + 1e-6

    def _process_events(self, events):
        pass


class MemoryDatabase:
    """The shipping tables, in memory. Its disk's power can fail just before or after a commit."""

    def __init__(self, disk):
        self._disk, self._sql = disk, sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._sql.close)
        for step in itertools.chain(*MIGRATIONS):
            if isinstance(step, str):
                self._sql.execute(step)

    def reading(self):
        return nullcontext(self._sql)

    @contextmanager
    def writing(self):
        with self._sql:
            yield self._sql
            if self._sql.in_transaction:
                self._disk._write(self._sql.commit)


class Disk:
    """A `Home` in memory. Each write is all or nothing, and the power can fail just before or after it."""

    player = 1
    folder = Path(os.devnull)
    """No file is read from it or written to it."""
    cache = SimpleNamespace(read=lambda name, kind: None, write=lambda name, value: None)

    def __init__(self, name):
        self.secret = digest("test laptop", name)
        self.tables, self.rows, self.dropped = {}, {}, set()
        database = MemoryDatabase(self)
        self.games, self.people = PastGames(database), PeopleAndNotes(database)
        self.league = KeptLeague(self.games, self.people, self.cache)
        self.preferences = {}
        self.writes = 0
        self.fails_in = None
        """Halves of a write: 0 is before the next one, and 1 is just after it."""

    def _write(self, change):
        self._maybe_fail()
        change()
        self.writes += 1
        self._maybe_fail()

    def _maybe_fail(self):
        if self.fails_in is not None:
            self.fails_in -= 1
            if self.fails_in < 0:
                self.fails_in = None
                raise StoreError("The power failed.")

    def save_table(self, table_id, label, data):
        self._write(lambda: self.tables.update({table_id: SavedTable(1, 1, table_id, label, 0, data)}))

    def forget_table(self, table_id):
        self._write(lambda: self.tables.pop(table_id, None))

    def saved_tables(self, spoilt=None):
        return list(self.tables.values())

    def resume(self, number=None):
        if not self.tables:
            raise StoreError("There is no unfinished game to resume.")
        return self.saved_tables()[0]

    def append(self, game_id, rows):
        assert game_id not in self.dropped, "a dropped journal was begun again"
        kept = self.rows.get(game_id, []) + list(rows)
        final = max((row.final_step for row in rows if row.final_step is not None), default=-1)
        kept = [row for row in kept if row.scratch_step is None or row.scratch_step > final]
        self._write(lambda: self.rows.update({game_id: kept}))

    def load(self, game_id):
        if game_id in self.dropped:
            raise StoreError("Its last moves are missing.")
        return [row.data for row in self.rows.get(game_id, ())]

    def journals(self):
        return list(self.rows)

    def drop_journal(self, game_id):
        self._write(lambda: (self.rows.pop(game_id, None), self.dropped.add(game_id)))

    @property
    def records(self):
        """By game id, each kept record with its `PastGame`."""
        kept = self.games.every(logging.warning)
        return {past.game_id: (self.games.record(past.id), past) for past in kept}

    def preference(self, name, default=""):
        return self.preferences.get(name, default)

    def remember(self, name, value):
        if self.preference(name) != value:
            self._write(lambda: self.preferences.update({name: value}))

    def keep_dump(self, name, data):
        raise AssertionError(f"honest peers are out of step: {name}")


class Network:
    """Links keep frames in order, as TLS does. A cut loses them, and each end finds out in its own time."""

    def __init__(self, random, tap):
        self.random, self.tap = random, tap
        self.table_id = random.randbytes(16)
        self.meshes = {}
        self.cut = set()
        """Pairs of keys, as frozen sets."""
        self.delay_s = defaultdict(lambda: (0.001, 0.02))
        self.tamper = lambda sender, receiver, frame: [frame]
        self._loop = asyncio.get_running_loop()

    def mesh(self, identity, listener, settings):
        return Mesh(self, identity.key, listener)

    def sever(self, one, other):
        self.cut.add(frozenset((one, other)))
        if link := one in self.meshes and self.meshes[one].links.get(other):
            self.break_link(link, silently=True)

    def heal(self):
        self.cut.clear()
        self.delay_s.clear()
        self.dial_round()

    def dial_round(self):
        for one, other in itertools.combinations(self.meshes.values(), 2):
            self.connect(one, other)

    def connect(self, one, other):
        """The refusal, if there is one."""
        link = one.links.get(other.key)
        if (link and link.up) or frozenset((one.key, other.key)) in self.cut:
            return None
        for asker, asked in ((one, other), (other, one)):
            if why := asked.listener.admit(asker.key):
                asker.listener.rebuffed(asked.key, TurnedAway(because("turned away", code=why)))
                return why
        link = SimpleNamespace(up=True, ends=(one, other), due_s={one.key: 0, other.key: 0})
        for end, far in ((one, other), (other, one)):
            if old := end.links.get(far.key):
                old.up = False  # As `Links.adopt` aborts it, with whatever is still on its way.
                end.listener.unlinked(far.key)
            end.links[far.key] = link
            end.listener.linked(far.key)
        return None

    def carry(self, link, sender, arrive):
        (receiver,) = (end for end in link.ends if end is not sender)
        wait_s = self.random.uniform(*self.delay_s[sender.key])
        link.due_s[receiver.key] = max(link.due_s[receiver.key] + 1e-5, self._loop.time() + wait_s)
        self._loop.call_at(link.due_s[receiver.key], lambda: link.up and arrive(receiver))

    def break_link(self, link, *, silently):
        link.up = False
        for end, far in (link.ends, link.ends[::-1]):
            wait_s = self.random.uniform(SILENCE_S - 1, SILENCE_S) if silently else 0
            self._loop.call_later(wait_s, end.lose, far.key, link)


class Mesh:
    def __init__(self, network, key, listener):
        self.network, self.key, self.listener = network, key, listener
        self.table_id, self.links, self.closes_silently = network.table_id, {}, False
        self.addresses = (Address("192.0.2.1", 7470),)
        self.status = LinkStatus(self.addresses)
        self.ticket = Ticket(self.table_id, None, 7470, (), b"")

    async def open(self, code=None):
        self.network.meshes[self.key] = self
        asyncio.get_running_loop().call_later(0.3, self.network.dial_round)

    reopen = open

    async def join(self, addresses, code, table_id):
        for other in list(self.network.meshes.values()):
            if why := self.network.connect(self, other):
                raise TurnedAway(because("turned away", code=why))
            if self.links:
                return await self.open()
        raise Unreachable("Nobody answered.")

    def send(self, key, *frames):
        for frame in frames:
            self.network.tap(self.key, frame)
            if (link := self.links.get(key)) and link.up:
                for it in self.network.tamper(self.key, key, frame):
                    self.network.carry(link, self, lambda far, it=it: far.listener.received(self.key, it))

    def set_sitting(self, sitting):
        pass

    def set_advert(self, advert):
        pass

    def drop(self, key, reason):
        if (link := self.links.get(key)) and link.up:
            self.network.carry(
                link,
                self,
                lambda far: far.listener.rebuffed(self.key, TurnedAway(because("turned away", code=reason))),
            )
            self._hang_up(link)

    def lose(self, key, link):
        if self.links.get(key) is link:
            del self.links[key]
            self.listener.unlinked(key)

    async def close(self):
        if self.network.meshes.get(self.key) is self:
            del self.network.meshes[self.key]
        for link in self.links.values():
            if self.closes_silently:
                self.network.break_link(link, silently=True)
            else:
                self._hang_up(link)

    def _hang_up(self, link):
        self.network.carry(link, self, lambda far: self.network.break_link(link, silently=False))
