"""Runs the shipping `Match` on a seeded fake clock and network, and watches the wire for broken promises."""

import heapq
import itertools
import random
from collections import defaultdict
from unittest import mock

from fairtable import effects as e
from fairtable import keys
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.relay import Bundle
from fairtable.deal.parts import AnyPart, Shuffled
from fairtable.encoding import digest, unpack
from fairtable.keys import Identity
from fairtable.match import Match
from fairtable.stream import Stream
from fairtable.terms import MAX_SEATS, Seat, Terms

GRACE_MS = 2000
TICK_MS = 250


unsigned = mock.patch.multiple(
    keys, crypto_sign=lambda *_: bytes(keys.SIGNATURE_BYTES), crypto_sign_open=lambda *_: None
)
"""Leaves signatures blank, for speed. It suits a search whose liars sign only as themselves."""


class Broken(AssertionError):
    """A promise of the protocol failed."""


def identity(index):
    return Identity(digest("test identity", index))


def make_terms(seed, owners, game="medley", data=b"", **more):
    """`owners` gives each seat's peer, or None for a bot."""
    seats = tuple(
        Seat(f"P{number}", "bot" if peer is None else "human", "easy", peer, 1000)
        for number, peer in enumerate(owners)
    )
    peers = tuple(identity(index).key for index in range(1 + max(p for p in owners if p is not None)))
    return Terms(
        digest("test nonce", seed), game, 1, data, peers, seats, GRACE_MS, **{"max_steps": 256, **more}
    )


def sometimes_crowded(seed, owners):
    """One table in four gets more seats, up to the most, on any mix of its peers and bots."""
    dice = random.Random(f"crowd {seed}")
    seats = dice.choice((MAX_SEATS, dice.randint(len(owners), MAX_SEATS))) if dice.random() < 0.25 else 0
    return [*owners, *dice.choices([*dice.choices(owners, k=3), None], k=max(0, seats - len(owners)))]


class Node:
    """A laptop: a match, a disk, and people who think for a while and then move."""

    def __init__(self, sim, index):
        self.sim = sim
        self.index = index
        self.identity = identity(index)
        self.secret = digest("test seed", sim.seed, index)
        self.rules = sim.rules
        self.match_type = Match
        self.honest = True
        self.disk = []
        self.match = None
        self.news = []
        self.frame = None
        self.crash_point = None
        self.mute = False
        """Its people never move."""
        self._thinking = set()
        self._races = {}

    def start(self):
        if self.match is not None:
            return
        journal = [row.data for row in self.disk]
        fresh = self.secret if not journal else self.sim.random.randbytes(32)
        self.news, self._thinking, self._races, self.crash_point = [], set(), {}, None
        self.match = self.match_type(self.sim.terms, self.rules, self.identity, fresh, self.sim.now, journal)
        for other in self.sim.nodes:
            if (
                other is not self
                and other.match is not None
                and {self.index, other.index} not in self.sim.unlinked
            ):
                self.match.link(other.identity.key, self.sim.now)
                other.match.link(self.identity.key, self.sim.now)
        self.flush()
        self._tick(self.match)

    def stop(self):
        self.match = None
        for other in self.sim.nodes:
            if other.match is not None and self.sim.random.random() < 0.7:
                other.match.unlink(self.identity.key)

    def heard(self, kind):
        return [item for item in self.news if isinstance(item, kind)]

    def receive(self, sender, frame):
        if self.match is not None:
            self.match.receive(sender.identity.key, frame, self.sim.now)
            self.flush()

    def flush(self):
        effects = self.match.drain()
        crash = self.crash_point if effects.rows else None
        if crash == "before the write":
            return self.stop()
        self.write(effects.rows)
        for item in effects.news:
            self.news.append(item)
            self.frame = item if isinstance(item, e.Frame) else self.frame
            self.sim.observe(self, item)
        for key, frame in effects.sends:
            if crash is None or self.sim.random.random() < 0.5:
                self.transmit(key, frame)
        if crash:
            return self.stop()
        return self.flush() if self.honest and self.match.think_ahead() else self._think()

    def transmit(self, key, frame):
        self.sim.send(self, key, frame)

    def write(self, rows):
        self.disk += rows
        if finals := [row.final_step for row in rows if row.final_step is not None]:
            self.disk = [
                row for row in self.disk if row.scratch_step is None or row.scratch_step > finals[-1]
            ]

    def _tick(self, match):
        if self.match is match:
            self.sim.after(TICK_MS, self._tick, match)
            match.tick(self.sim.now)
            if (prompt := match.prompt) and isinstance(prompt.ask, r.Snatch):
                for seat in self._asked(prompt):
                    match.report_clock(seat, self._clock_ms(prompt), self.sim.now)
            self.flush()

    def _asked(self, prompt):
        return [s for s in prompt.waiting if self.sim.terms.seats[s].peer == self.match.me and not self.mute]

    def _clock_ms(self, prompt):
        return self.sim.now - self._races.setdefault(prompt.number, self.sim.now)

    def _think(self):
        match, sim = self.match, self.sim
        if (task := match.bot_task) and task.token not in self._thinking:
            self._thinking.add(task.token)
            sim.after(sim.random.randrange(20), self._move_bots, match, task)
        prompt = match.prompt
        for seat in self._asked(prompt) if prompt else ():
            if (prompt.number, seat) not in self._thinking:
                self._thinking.add((prompt.number, seat))
                wait_ms = sim.random.randrange(sim.think_ms)
                if isinstance(prompt.ask, r.Snatch):
                    move = sim.bot(self.frame.view(seat), "easy", Stream(sim.random.randbytes(8)))
                    wait_ms = max(wait_ms, move.at_ms - self._clock_ms(prompt))
                sim.after(wait_ms, self._move, match, prompt.number, seat)

    def _move_bots(self, match, task):
        if self.match is match:
            self._thinking.discard(task.token)
            moves = {job.seat: self.sim.bot(job.view, job.level, Stream(job.key)) for job in task.jobs}
            match.bots_moved(task.token, moves, self.sim.now)
            self.flush()

    def _move(self, match, number, seat):
        if self.match is not match:
            return
        self._thinking.discard((number, seat))
        prompt = match.prompt
        if prompt and prompt.number == number and seat in prompt.waiting:
            move = self.sim.bot(self.frame.view(seat), "easy", Stream(self.sim.random.randbytes(8)))
            if isinstance(prompt.ask, r.Snatch):
                move = r.Move(move.action, (), self._clock_ms(prompt))
            if move.at_ms < getattr(prompt.ask, "limit_ms", 1):
                self.sim.moves.append((number, seat, move))
                self.choose(seat, move)
        self.flush()

    def choose(self, seat, move):
        self.match.choose(seat, move, self.sim.now)


class Simulator:
    def __init__(self, seed, terms, rules, bot=None, watchers=0):
        self.seed = seed
        self.random = random.Random(seed)
        self.terms = terms
        self.rules = rules
        self.bot = bot or rules.bot
        self.now = 0
        self.think_ms = 300
        self.delay_ms = defaultdict(lambda: (1, 20))
        self.loss = 0.0
        self.duplication = 0.0
        self.cut = set()
        """Pairs of a sender and a receiver between which nothing passes."""
        self.unlinked = []
        """Sets of two that never get a link."""
        self.nodes = [Node(self, index) for index in range(len(terms.peers) + watchers)]
        self.moves = []
        self.traffic = None
        """Set it to a list to keep every frame, with its sender and receiver."""
        self.states = {}
        self.tip = None
        """The furthest step that any honest peer has reached."""
        self._by_key = {node.identity.key: node for node in self.nodes}
        self._said = {}
        self._last_tapped = None
        self._queue = []
        self._order = itertools.count()

    def add_watcher(self):
        self.nodes.append(node := Node(self, len(self.nodes)))
        self._by_key[node.identity.key] = node
        return node

    def after(self, delay_ms, call, *arguments):
        heapq.heappush(self._queue, (self.now + delay_ms, next(self._order), call, arguments))

    def start(self):
        for node in self.nodes:
            node.start()
        return self

    def run(self, for_ms, until=lambda: False):
        """Whether `until` came true in time."""
        end = self.now + for_ms
        while self._queue and self._queue[0][0] <= end:
            if until():
                return True
            self.now, _, call, arguments = heapq.heappop(self._queue)
            call(*arguments)
        self.now = end
        return until()

    def finish(self, within_ms=200 * GRACE_MS):
        alive = [node for node in self.nodes if node.honest and node.match is not None]
        if not self.run(within_ms, lambda: all(node.match.ended and node.match.can_close for node in alive)):
            raise Broken(f"the game did not end: steps {[node.match.step for node in alive]}")
        return alive

    def split(self, side, *, one_way=False):
        for inside, outside in itertools.product(side, set(range(len(self.nodes))) - set(side)):
            self.cut |= {(inside, outside)} if one_way else {(inside, outside), (outside, inside)}

    def heal(self):
        self.cut, self.loss, self.duplication = set(), 0.0, 0.0
        self.delay_ms.clear()

    def send(self, sender, key, frame):
        receiver = self._by_key[key]
        if sender.honest and frame != self._last_tapped:
            self._last_tapped = frame
            self._tap(sender, frame)
        if self.traffic is not None:
            self.traffic.append((sender.index, receiver.index, frame))
        pair = sender.index, receiver.index
        if pair not in self.cut and self.random.random() >= self.loss:
            for _ in range(1 + (self.random.random() < self.duplication)):
                self.after(self.random.randint(*self.delay_ms[pair]), receiver.receive, sender, frame)

    def observe(self, node, news):
        if not node.honest:
            return
        if isinstance(news, e.Stepped):
            if self.states.setdefault(news.step, news.state_hash) != news.state_hash:
                raise Broken(f"two peers made different entries final at step {news.step}")
            if self.tip is None or node.match.step > self.tip.number:
                self.tip = node.match._log.step
        elif isinstance(news, e.Caught) and self.nodes[news.peer].honest:
            raise Broken(f"an honest peer was named: {news}")
        elif isinstance(news, e.Halted) or (isinstance(news, e.Mismatch) and self.nodes[news.peer].honest):
            raise Broken(f"an honest peer lost its way: {news}")

    def overhear(self, body):
        """Sees each message that an honest peer sends."""
        slot = body.step, body.previous, body.purpose, body.ballot, body.seat, body.author
        if self.nodes[body.author].honest and self._said.setdefault(slot, body) != body:
            raise Broken(f"honest peer {body.author} signed twice, so it can be named")

    def _tap(self, sender, frame):
        for signed in unpack(frame, Bundle).messages:
            self.overhear(body := unpack(signed.body, m.Body))
            is_early = body.author == sender.index and body.step > sender.match.step
            if is_early and not (body.purpose == "part" and type(unpack(body.payload, AnyPart)) is Shuffled):
                raise Broken(f"peer {sender.index} let out a part early that is no shuffle")
        for name, secret in self._secrets(sender):
            if secret in frame:
                raise Broken(f"peer {sender.index} let out {name} early")

    def _secrets(self, node):
        """What must not have left this peer, judged by what is final anywhere."""
        player, tip = node.match._player, self.tip
        if player is None or tip is None or tip.need is None:
            return
        seed, position = player.seed, tip.position
        if node.index in tip.present:
            yield "its seed", seed.secret
        draws = tip.need.kind in ("chance", "cut", "early") or getattr(tip.need, "draws_beacon", False)
        index = position.rolls if self.terms.protocol == 3 else tip.number + 1
        has_given = position.members[node.index].link_index == index
        is_to_come = self.terms.protocol < 3 or (node.index in position.casters and not has_given)
        is_due = draws and (self.terms.protocol < 3 or node.index in dict(tip.need.owed))
        if index < self.terms.max_steps:
            yield "a beacon share", seed.link(index + 1)
        if index <= self.terms.max_steps and is_to_come and not is_due:
            yield "a beacon share", seed.link(index)
        for seat, (prompt, move) in player.moves.items():
            settled_ms = position.race.settled_ms if position.race else -1
            is_sealed = tip.need.kind in ("commit", "bid") and not 0 < move.at_ms <= settled_ms
            if is_sealed and prompt == position.prompt and seat not in position.stand_ins:
                yield "an opening", seed.choice_salt(prompt, seat, move)
