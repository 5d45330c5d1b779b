"""Rooms on a make-believe network and clock, playing a make-believe game."""

import hashlib
import itertools
import random

from msgspec.structs import replace

from fairtable.keys import Identity
from fairtable.room.following import Followed
from fairtable.room.notes import Lobby, Member, Plan, Who
from fairtable.room.room import Memory, Room
from fairtable.room.talk import Said
from fairtable.rules import Outcome
from fairtable.terms import Branch, Start

TABLE = b"a table's own id"
PLAN = Plan("tag", 1)


def identity(name):
    return Identity(hashlib.sha256(name.encode()).digest())


class Judge:
    def __init__(self):
        self.room = None
        self.step = 7

    def prepare(self, plan, sitters):
        if len(sitters) + len(plan.rivals) < 2:
            raise ValueError("Tag needs two.")
        return repr(plan.values).encode()

    def branch_terms(self, keys, nonce):
        terms = self.room.following.fixture.terms
        starters = tuple(peer for peer, key in enumerate(terms.peers) if key in keys)
        return replace(terms, nonce=nonce, start=Start(branch=Branch(b"", self.step, b"", starters)))


class Rooms:
    """With a seed, frames are delayed at random, though each link keeps its order."""

    def __init__(self, names, seed=None):
        self.rooms, self.judges, self.news, self.wires = {}, {}, {}, {}
        self.now_ms = self.frames = 0
        self._random = None if seed is None else random.Random(seed)
        self._runs = itertools.count(1)
        self.boot(names[0], Memory(Lobby("A table", PLAN), identity(names[0]).key))
        for name in names[1:]:
            self.arrive(name)

    def __getitem__(self, name):
        return self.rooms[name]

    def boot(self, name, memory, *, seated=True, epoch=None):
        run = next(self._runs)
        judge = self.judges[name] = Judge()
        epoch = run * 10**6 if epoch is None else epoch
        judge.room = self.rooms[name] = Room(identity(name), TABLE, judge, memory, b"%d" % run, epoch)
        judge.room.set_members([Member(0, name, seated)])
        self.news[name] = []

    def arrive(self, name, via=None, memory=None, **more):
        others = list(self.rooms) if via is None else via
        self.boot(name, memory or Memory(), **more)
        for other in others:
            self.link(name, other)
        self.run()

    def link(self, one, other):
        for a, b in ((one, other), (other, one)):
            if (a, b) not in self.wires:
                self.wires[a, b] = []
                self[a].link(self[b].me)

    def cut(self, one, other):
        for a, b in ((one, other), (other, one)):
            if self.wires.pop((a, b), None) is not None:
                self[a].unlink(self[b].me)

    def split(self, side):
        for one, other in itertools.product(side, set(self.rooms) - set(side)):
            self.cut(one, other)

    def heal(self):
        for one, other in itertools.combinations(self.rooms, 2):
            self.link(one, other)

    def kill(self, name):
        self.split([name])
        return self.rooms.pop(name).memory

    def leave(self, name):
        self[name].say_goodbye()
        self.run(100)
        return self.kill(name)

    def run(self, ms=1000):
        names = {room.me: name for name, room in self.rooms.items()}
        for _ in range(ms // 50):
            self.now_ms += 50
            for name, room in self.rooms.items():
                news, sends = room.drain(self.now_ms)
                self.news[name] += news
                self.frames += len(sends)
                for key, frame in sends:
                    self.wires[name, names[key]].append(frame)
            for (source, target), frames in self.wires.items():
                count = self._random.randint(0, len(frames)) if self._random else len(frames)
                for frame in frames[:count]:
                    self[target].receive(self[source].me, frame)
                del frames[:count]

    def begin(self, keeper):
        """Start a game, and have every match that follows it report that it began."""
        self[keeper].start(self.now_ms)
        self.run()
        self.report(self.following(keeper))
        return self[keeper].following.fixture

    def following(self, name):
        return [
            other for other, room in self.rooms.items() if room.following.game == self[name].following.game
        ]

    def report(self, names, *, stuck=False):
        for name in names:
            self[name].report(begun=True, roster=self[name].following.fixture.terms.peers, stuck=stuck)
        self.run()

    def play(self, keeper):
        """A whole game, won by its first seat. Gives the players' names."""
        fixture = self.begin(keeper)
        self.finish(self.following(keeper))
        return [seat.name for seat in fixture.terms.seats]

    def finish(self, names):
        for name in names:
            self[name].conclude(Outcome(tuple(range(len(self[name].following.fixture.terms.seats)))))
        self.run()

    def who(self, name):
        return Who(identity(name).key, 0)

    def keepers(self):
        return {room.sitter(Who(room.keeper, 0)).name for room in self.rooms.values()}

    def lobby(self):
        """The lobby, which must be the same on every peer."""
        first, *others = (room.lobby for room in self.rooms.values())
        assert all(other == first for other in others)
        return first

    def listed(self):
        return [sitter.shown for sitter in self.lobby().people]

    def standings(self):
        return {s.name: (s.points, s.wins, s.games) for s in self.lobby().standings}

    def heard(self, name):
        return [news.text for news in self.news[name] if isinstance(news, Said)]

    def played(self, name):
        return [news.fixture for news in self.news[name] if isinstance(news, Followed) and news.plays]
