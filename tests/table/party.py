"""Real tables in one process, over loopback with discovery off."""

import asyncio
import collections
import dataclasses
import os
import weakref

from fairtable.stream import Stream
from lanrace.store import Home
from lanrace.table.api.settings import Network, Player, Setup
from lanrace.table.connect import opening
from lanrace.table.play.playback import Playback
from lanrace.table.shell.loop import Shell
from lanrace.table.shell.table import ShellTable
from tests.shorthand import always_ready

LOOPBACK = Network(port=0, interface="127.0.0.1", discovery=False)
_work_in_hand = weakref.WeakKeyDictionary()
"""For each shell, how many answers from other threads it still waits for."""


async def until(holds, most_s=90):
    async with asyncio.timeout(most_s):
        while not (value := holds()):
            await asyncio.sleep(0.02)
    return value


def playing(guest):
    return guest.screen().playing


def log(guest):
    return "\n".join(line.text for line in guest.screen().log)


def marks(guest):
    return [seat.mark for seat in playing(guest).seats]


def names(guest):
    return [person.name for person in guest.screen().lobby.people]


def is_asked(guest):
    now = playing(guest)
    return now is not None and now.seats[now.seat].waiting


def make_a_move(guest, level="easy"):
    """The person's own choice, if they are asked. It is what a bot of this level would choose."""
    shell, report = guest._shell, guest._shell.sessions.current
    local = report and report.seat_of(guest._visitor)
    if local and report.shown.asking(local.seat) and not report.shown.still:
        local.wake()
        local.play(report.shown.kit.bot(report.shown.view(local.seat), level, Stream(os.urandom(32))))
        shell.settle()


async def result(guest):
    return await until(lambda: (found := guest.screen().result) and found.ok is not None and found)


async def whole_result(guest):
    """The story and the reviews arrive after the verdict. Compare results only once they are all in."""
    await result(guest)
    await until(lambda: not _work_in_hand.get(guest._shell))
    return guest.screen().result


class Party:
    """Animation takes no time unless `animated` is set, and phones answer every briefing."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.homes, self.tables = folder, {}, []
        self.events = collections.defaultdict(list)
        self.animated = False
        self._ahead_ms = 0
        add, now_ms, off_loop = Playback.add, Shell.now_ms, Shell.off_loop

        def add_unheld(playback, shot):
            add(playback, shot if self.animated else dataclasses.replace(shot, hold_ms=0))

        def off_loop_counted(shell, work, done):
            def done_counted(answer):
                _work_in_hand[shell] -= 1
                done(answer)

            _work_in_hand[shell] = _work_in_hand.get(shell, 0) + 1
            off_loop(shell, work, done_counted)

        monkeypatch.setattr(Shell, "off_loop", off_loop_counted)
        seat_phone = ShellTable.seat_phone
        monkeypatch.setattr(ShellTable, "seat_phone", lambda *a, **k: always_ready(seat_phone(*a, **k)))
        monkeypatch.setattr(Playback, "add", add_unheld)
        monkeypatch.setattr(Shell, "now_ms", lambda peer: now_ms(peer) + self._ahead_ms)

    def home(self, name):
        if name not in self.homes:
            self.homes[name] = Home(self.folder / name)
        return self.homes[name]

    def seen(self, name, event):
        return [each for each in self.events[name] if each["event"] == event]

    async def _sit(self, way, name, player, *more):
        table = await way(self.home(name), Player(name, on_event=self.events[name].append, **player), *more)
        self.tables.append(table)
        return table

    async def solo(self, setup=None, **player):
        return await self._sit(opening.solo, "Ann", player, setup or Setup(players=1))

    async def host(self, name, setup=None, network=LOOPBACK, **player):
        return await self._sit(opening.host, name, player, setup or Setup(), network)

    async def join(self, name, table, network=LOOPBACK, **player):
        return await self._sit(opening.join, name, player, table.listing.address, network)

    async def watch(self, name, table, **player):
        return await self._sit(opening.watch, name, player, table.listing.address, LOOPBACK)

    async def resume(self, name, **player):
        network = dataclasses.replace(LOOPBACK, port=None)
        return await self._sit(opening.resume, name, player, None, network)

    async def game(self, names, **setup):
        """Tables for these people, once all are asked for their first choice."""
        first = await self.host(names[0], Setup(players=len(names), **{"timer_s": 0, **setup}))
        tables = [first, *[await self.join(name, first) for name in names[1:]]]
        await until(lambda: all(is_asked(table.local) for table in tables))
        return tables

    async def kill(self, table):
        """As when the power fails: no goodbye, and nothing more is stored."""
        table._shell._stop()
        await table._shell.wait_closed()
        self.tables.remove(table)
        self.homes.pop(table._shell.player.name).close()

    def jump(self, ms):
        """Move every table's clock on."""
        self._ahead_ms += ms
        for table in self.tables:
            table._shell.settle()

    async def close(self):
        for table in list(self.tables):
            table._shell._stop()
            await table._shell.wait_closed()
        for home in self.homes.values():
            home.close()


async def race_carelessly(guest):
    """Make random moves to the end, and return the review, which is then all but sure to have lessons."""

    def reviewed():
        result = guest.screen().result
        if not result:
            make_a_move(guest, "random")
        return result and result.ok is not None and result.review is not None and result

    return (await until(reviewed)).review
