"""Laptops and phones at one table, on the shipping node and shell, with the promises watched throughout."""

import asyncio
import dataclasses
import functools
import hashlib
import inspect
import logging
import os
import random
import secrets
import sys
import time
from collections import defaultdict
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from fairtable import keys
from fairtable.agree.relay import Bundle
from fairtable.encoding import unpack
from fairtable.net import mesh
from fairtable.node import starting
from fairtable.node.node import NOTE
from fairtable.node.records import RECORD
from fairtable.room.notes import read_note
from fairtable.room.times import MIN_GRACE_MS
from lanrace import games
from lanrace.table.api.settings import Network as NetworkSettings
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import discovery, opening
from lanrace.table.records.club import HomeClub
from lanrace.table.shell.evening_store import EveningStore
from lanrace.table.shell.game_session import GameSession
from tests.core.simulator import Broken, Simulator
from tests.evening import tiny_game, tiny_team
from tests.evening.machines import Disk, Loop, Network
from tests.shorthand import always_ready


def is_note(frame):
    return frame[:1] == NOTE and not frame.startswith(RECORD)


class Laptop:
    def __init__(self, evening, name):
        self.evening, self.name, self.disk = evening, name, Disk(name)
        self.key = keys.Identity(self.disk.secret).key
        self.table, self.player, self.honest = None, {}, True
        self.phones = {}
        """Each guest's token, by name."""
        self.events = []

    @property
    def is_open(self):
        return self.table is not None and not self.shell.closed

    @property
    def shell(self):
        return self.table._shell

    @property
    def node(self):
        return self.shell._node

    @property
    def me(self):
        return self.table.local

    async def sit(self, way, *more, **player):
        if self.table:
            await self.shell.wait_closed()
        self.player, self.table = self.player | player, None
        player = Player(self.name, on_event=self.events.append, **{"briefed": True, **self.player})
        self.table = await way(self.disk, player, *more, NetworkSettings())
        return self

    async def resume(self, **player):
        return await self.sit(opening.resume, None, **player)

    async def join(self, **player):
        return await self.sit(opening.join, None, **player)

    def phone(self, name, *, briefed=True, **more):
        guest = self.table.seat_phone(name, **more)
        if not briefed:
            always_ready(guest)
        self.phones[name] = guest.token
        return guest

    def wake(self, name):
        """A phone that comes back with its token."""
        if guest := self.table.guest(self.phones[name]):
            guest.set_connected(True)
        return guest

    def kill(self, *, silently=False):
        self.shell.wire.mesh.closes_silently = silently
        self.shell._fail("The power failed.")

    def seen(self, event):
        return [each for each in self.events if each["event"] == event]


class Evening:
    def __init__(self, seed):
        self.seed, self.random = seed, random.Random(seed)
        self.laptops = {}
        self.watchdogs = {}
        """For each game, the simulator of single games, which here only watches."""
        self.everyone_knows_the_rules = True
        self._failures = []
        self._last_tapped = None

    def run(self, play):
        """Await `play(self)` in simulated time. Nothing that the shipping code raises goes unnoticed."""
        loop = Loop(self.random)
        loop.set_exception_handler(lambda _, context: self._fail(context.get("exception") or Broken(context)))
        with pytest.MonkeyPatch.context() as self.patch:
            self._patch()
            self._task = loop.create_task(self._play(play))
            try:
                return loop.run_until_complete(self._task)
            except asyncio.CancelledError:
                raise self._failures[0] from None
            finally:
                for task in asyncio.all_tasks(loop):
                    task._log_destroy_pending = False
                    task.get_coro().close()
                loop.close()

    def laptop(self, name):
        return self.laptops.get(name) or self.laptops.setdefault(name, Laptop(self, name))

    async def host(self, name, setup=None, **player):
        setup = Setup(**{"game": "tiny", "timer_s": 0, "grace_s": MIN_GRACE_MS / 1000, **(setup or {})})
        return await self.laptop(name).sit(opening.host, setup, **player)

    async def join(self, name, **player):
        laptop = await self.laptop(name).join(**player)
        await asyncio.sleep(0.1)  # So that the order of arrivals is plain.
        return laptop

    def seat(self, most):
        """Let the tiny games take more than their four."""
        for module in (tiny_game, tiny_team):
            self.patch.setattr(module, "GAME", dataclasses.replace(module.GAME, max_seats=most))

    def split(self, side):
        for one in side:
            for other in self.laptops.values():
                if other not in side:
                    self.network.sever(one.key, other.key)

    @property
    def now_s(self):
        return asyncio.get_running_loop().time()

    async def until(self, holds, most_s=10):
        """The first true answer."""
        end_s = self.now_s + most_s
        while not (answer := holds()):
            if self.now_s > end_s:
                raise Broken(f"that did not happen in {most_s} s")
            await asyncio.sleep(0.05)
        return answer

    async def _play(self, play):
        self.network = Network(self.random, self._tap)
        self.patch.setattr(mesh, "Mesh", self.network.mesh)
        return await play(self)

    def _fail(self, error):
        self._failures.append(error)
        self._task.cancel()

    def _patch(self):
        """Signatures are hashes and beacon chains are short, for speed. All chance comes from the seed."""
        patch, draw_up, hear = self.patch, starting.draw_up, GameSession.hear
        clock = random.Random(self.seed)

        store, unstored = EveningStore.store, defaultdict(list)

        async def locate(where, network):
            return [], None

        def open_signed(signed, key):
            if signed[:64] != hashlib.sha512(key + signed[64:]).digest():
                raise keys.CryptoError

        def hear_and_watch(session, news):
            game = session._driver._node.games.held[session.game.id]
            if game.match.me == session.game.peer:  # If not, a seat has just been taken back in it.
                unstored[session.shown.visitors].append((game, news))
            hear(session, news)

        def store_and_watch(storing, *what):
            """An entry that this peer's own vote makes final is so only once that vote is stored."""
            store(storing, *what)
            for game, news in unstored.pop(storing.visitors, ()):
                self._observe(game, news)

        patch.setattr(keys, "crypto_sign", lambda data, secret: hashlib.sha512(secret[32:] + data).digest())
        patch.setattr(keys, "crypto_sign_open", open_signed)
        patch.setattr(starting, "draw_up", lambda *given: replace(draw_up(*given), max_steps=128))
        patch.setattr(os, "urandom", self.random.randbytes)
        patch.setattr(secrets, "token_bytes", self.random.randbytes)
        patch.setattr(secrets, "randbelow", self.random.randrange)
        patch.setattr(time, "time", lambda: clock.uniform(0, 2e9))  # Every clock is wrong, every time.
        patch.setattr(time, "time_ns", lambda: clock.randrange(2 * 10**18))
        patch.setattr(
            games, "REGISTRY", {"tiny": "tests.evening.tiny_game", "team": "tests.evening.tiny_team"}
        )
        patch.setattr(HomeClub, "has_played", lambda *_: self.everyone_knows_the_rules)
        patch.setattr(discovery, "locate", locate)
        patch.setattr(GameSession, "hear", hear_and_watch)
        patch.setattr(EveningStore, "store", store_and_watch)
        patch.setattr(logging.getLogger("lanrace.table.shell.loop"), "exception", self._log_bug)

    def _log_bug(self, message):
        self._fail(sys.exception())

    def _watchdog(self, game):
        if game.id not in self.watchdogs:
            self.watchdogs[game.id] = watchdog = Simulator(0, game.terms, None, bot=print)
            honest = {laptop.key: laptop.honest for laptop in self.laptops.values()}
            for node, key in zip(watchdog.nodes, game.terms.peers, strict=True):
                node.honest = honest.get(key, False)
        watchdog, me = self.watchdogs[game.id], game.match.me
        return watchdog, SimpleNamespace(
            index=me, match=game.match, honest=me is None or watchdog.nodes[me].honest
        )

    def _observe(self, game, news):
        watchdog, node = self._watchdog(game)
        watchdog.observe(node, news)

    def _tap(self, key, frame):
        laptop = next(laptop for laptop in self.laptops.values() if laptop.key == key)
        if is_note(frame) and laptop.honest and frame != self._last_tapped:
            self._last_tapped = frame
            read_note(frame[1:]).read()  # An honest peer sends nothing that another would refuse.
        if frame[:1] != NOTE and frame is not self._last_tapped and laptop.honest and laptop.table:
            self._last_tapped = frame
            if game := laptop.node.games.held.get(unpack(frame, Bundle).game):
                watchdog, node = self._watchdog(game)
                watchdog._tap(node, frame)


def simulated(test):
    """Make a test of `async def test(evening, ...)`, which runs in simulated time."""

    @functools.wraps(test)
    def run(**given):
        Evening(0).run(lambda evening: test(evening, **given))

    signature = inspect.signature(test)
    run.__signature__ = signature.replace(parameters=list(signature.parameters.values())[1:])
    del run.__wrapped__
    return run
