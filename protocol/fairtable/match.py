"""One game on one peer. Frames, moves and time go in; rows to store, frames and news come out.

The shell that drives a `Match` has one duty: sync the rows of each `drain` before sending its frames.
"""

import logging
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from fairtable import branch, record
from fairtable import effects as e
from fairtable import journal as j
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.log import Log
from fairtable.agree.relay import MAX_FRAME_BYTES, Bundle, Neighbour, Relay, Status, short_ids
from fairtable.agree.watch import Silence, Watch
from fairtable.deal.parts import NO_SEAT, seed_hash
from fairtable.deal.versions import seed_for
from fairtable.encoding import Malformed, pack, unpack
from fairtable.keys import Identity
from fairtable.parting import Parting
from fairtable.player import Player, RaceClock
from fairtable.prompts import open_prompt
from fairtable.reasons import because
from fairtable.replica import Replica
from fairtable.terms import Terms

logger = logging.getLogger(__name__)

NEARLY_CAUGHT_UP_STEPS = 8
SHUFFLES_IN_FLIGHT = 2
_BEATS_A_START = 1 << 24


class Match:
    def __init__(
        self,
        terms: Terms,
        rules: r.Rules[Any],
        identity: Identity,
        seed: bytes,
        now_ms: int,
        journal: Sequence[bytes] = (),
        inherited: bytes = b"",
    ) -> None:
        """`seed` is 32 fresh bytes. The journal's takes its place, or in a branch, the one `inherited`.

        Raises `ValueError` for a damaged journal, or a branch that does not follow from its parent.
        """
        heritage = branch.inherit(terms, rules, identity.key, inherited)
        lines = j.read(journal)
        starts = [line.seed for line in lines if isinstance(line, j.Started)]
        is_starter = terms.parent_id is not None and identity.key in terms.starters
        if is_starter and not (starts or heritage.secret):
            raise ValueError("this machine no longer has the cards that it brought to the branch")
        seed = starts[0] if starts else heritage.secret or seed
        self.terms = terms
        self.me = me = terms.peers.index(identity.key) if identity.key in terms.peers else None
        self._identity = identity
        self._log = Log(terms, rules)
        self._watch = Watch(terms, me, now_ms)
        self._relay = Relay(terms)
        self._player = None if me is None else Player(self._log.referee, me, seed_for(terms, me, seed))
        self._replica = Replica(self._log, identity, self._player, self._watch, self._relay)
        self._parting = Parting(self._log, me, self._watch, self._relay)
        self._beat_number = len(starts) * _BEATS_A_START
        self._next_beat_ms = now_ms
        self._paused: tuple[int, ...] = ()
        self._was_present = me is None or me in self.present
        self._asked_at_step = -1
        self._slanderers: set[int | None] = set()
        self._silent_until_ms: int | None = None
        self._restore(lines)
        opening: list[j.Line] = [] if lines else [j.Heading(j.VERSION)]
        self._replica.effects.rows = [j.row(line) for line in (*opening, j.Started(seed))]
        if terms.forks and not lines:
            self._inherit(heritage)
        self.tick(now_ms)

    @property
    def step(self) -> int:
        return self._log.step.number

    @property
    def present(self) -> tuple[int, ...]:
        if self._log.is_behind_fork:
            return self.terms.forks[-1].starters
        return self._log.step.present

    @property
    def barred(self) -> set[int]:
        """The peers that were caught cheating or put out, here or in a game that this is a branch of."""
        return {*self._watch.caught, *self._log.barred}

    @property
    def secret(self) -> bytes:
        """This peer's seed, or nothing for a watcher. It must stay on this machine until the game is over."""
        return b"" if self._player is None else self._player.seed.secret

    @property
    def fingerprint(self) -> bytes | None:
        """None until the first play is final, or in a branch, the first of its own."""
        return self._log.fingerprint if self._log.has_begun else None

    @property
    def ending(self) -> bytes | None:
        return self._log.ending

    @property
    def unsigned(self) -> tuple[int, ...]:
        return self._log.unsigned

    @property
    def ended(self) -> bool:
        return self._log.step.need is None

    @cached_property
    def prompt(self) -> e.Prompt | None:
        """The open question. The latest `Frame` is the state that it is about."""
        if self._log.is_behind_fork:
            return None
        return open_prompt(self._replica.pool, lambda seat: self.sent(seat) is not None)

    @property
    def silence(self) -> Silence | None:
        return None if self.ended else self._watch.silence(self._log.step)

    @property
    def stirred(self) -> bool:
        """Whether something may follow from what has been gathered."""
        return self._replica.pool.stirred

    @property
    def bot_task(self) -> e.BotTask | None:
        """Work to do off the event loop, and to hand to `bots_moved`."""
        task = self._replica.bot_task
        return task if task and task.token != self._replica.bot_moves[0] else None

    @property
    def seeds_settled(self) -> bool:
        """The game is over, and every seed that is coming has come."""
        return self._parting.seeds_settled

    @property
    def can_close(self) -> bool:
        """No other peer needs anything more from this one."""
        return self._replica.halted or self._parting.can_close

    def link(self, key: bytes, now_ms: int) -> None:
        """Frames pass only to and from linked neighbours."""
        self._advance(now_ms)
        self._relay.link(key)
        for message in self._replica.pool.messages.values() if self.step == 0 else ():
            if message.body.author == self.me:  # A game starts a trip sooner than if it had to ask.
                self._relay.neighbours[key].send(message.signed)
        if shuffle := self._replica.shuffle_under_way():  # A repair of that step would come late.
            self._relay.neighbours[key].send(shuffle)

    def unlink(self, key: bytes) -> None:
        self._relay.unlink(key)

    def receive(self, key: bytes, frame: bytes, now_ms: int) -> None:
        if bundle := self._read(key, frame):
            self._take(self._relay.neighbours[key], bundle, now_ms)
            if self.stirred or not bundle.has_only_messages:
                self._act()

    def gather(self, key: bytes, frame: bytes, now_ms: int) -> bool:
        """Takes a frame of nothing but messages, and leaves to `drain` what follows. False for any other."""
        bundle = None if self.stirred else self._read(key, frame)
        if bundle is None or not bundle.has_only_messages:
            return False
        self._take(self._relay.neighbours[key], bundle, now_ms)
        return True

    def think_ahead(self) -> bool:
        """Call this once frames have left, to get on with the next step. If True, `drain` and call again."""
        return self._replica.think_ahead()

    def tick(self, now_ms: int) -> None:
        """Call this several times a second."""
        self._advance(now_ms)
        if now_ms >= self._next_beat_ms:
            self._beat()
        missing = () if self.ended else self._watch.unheard_majority(self._log.step)
        if missing != self._paused:
            self._paused = missing
            self._replica.effects.news.append(e.Paused(missing))
        self._act(timers=True)

    def choose(self, seat: int, move: r.Move, now_ms: int, by_person: bool | None = True) -> None:
        """`by_person` is False for a timer or a covering bot, and None if there was nothing to choose.

        Raises `Illegal`, and then changes nothing.
        """
        prompt = self.prompt
        if self._player is None or prompt is None or seat not in prompt.waiting:
            raise r.Illegal(because("nothing to choose"))
        self._advance(now_ms)
        move = self._player.vet(self._replica.pool, seat, move)
        self._replica.keep_move(self._player, seat, move, by_person)
        self._act()

    def sent(self, seat: int) -> r.Move | None:
        position = self._log.step.position
        if self._player is None or position.owner(self.terms, seat) is None:
            return None
        return self._player.move(position, seat)

    def report_clock(self, seat: int, clock_ms: int, now_ms: int, by_person: bool = True) -> None:
        """In a race: this seat has reached this time with no grab. `by_person` says that they are there."""
        position = self._log.step.position
        if self._player is not None and position.race is not None:
            self._advance(now_ms)
            self._player.clocks[seat] = RaceClock(position.prompt, clock_ms, by_person)
            self._act()

    def bots_moved(self, token: bytes, moves: Mapping[int, r.Move], now_ms: int) -> None:
        task = self._replica.bot_task
        if task is None or task.token == token:
            self._advance(now_ms)
            self._replica.bot_moves = token, moves
            self._act()

    def hold(self, held: bool, now_ms: int) -> None:
        """While the table is held, nobody is blamed for being late or silent."""
        self._advance(now_ms)
        self._watch.held = held

    def leave(self, now_ms: int, for_good: bool = False) -> None:
        """Ask to be marked away. A peer that leaves for good opens its seed once that is final."""
        self._parting.leaving = True
        if for_good and self._parting.quit is None:
            self._parting.quit = j.Quit(self.me in self.present)
            self._replica.store(self._parting.quit)
        self._next_beat_ms = now_ms
        self.tick(now_ms)

    def drain(self) -> e.Effects:
        if self.stirred:
            self._act()
        effects, self._replica.effects = self._replica.effects, e.Effects()
        effects.sends = self._relay.frames(self._status)
        return effects

    def record(self) -> bytes:
        evidence = self._watch.caught.values()
        return record.write(self._identity, self.terms, self._log.finals, evidence, self._parting.seeds)

    def take_record(self, data: bytes, now_ms: int) -> None:
        """Catches up from anyone's record of this game. Whatever is false or damaged in it is ignored."""
        self._advance(now_ms)
        items: list[record.Item] = []
        with suppress(record.NotARecord, record.Damaged, record.CutOff):
            for _, item in record.items(data):
                items.append(item)
        finals = [item.final for item in items if isinstance(item, record.Entered)]
        self._replica.take_proved(finals, [it.evidence for it in items if isinstance(it, record.Accused)])
        for item in items:
            if isinstance(item, record.Unsealed):
                self._take_seed(item.peer, item.seed)
        self._act()

    def branch_terms(self, keys: Collection[bytes], nonce: bytes) -> Terms:
        """These peers go on from the last final entry. Others may come back."""
        return branch.branch_terms(self._log, keys, nonce, self._watch.caught)

    def leads_to(self, terms: Terms) -> bool:
        """Whether this peer may follow these terms as a branch of its game. That can change as it waits."""
        if any(self.terms.peers[peer] in terms.starters for peer in self.barred):
            return False
        is_alone = bool(self._paused) or not self._relay.neighbours
        is_cut_off = is_alone or bool(self.silence and self.silence.stops_play)
        return branch.leads_to(self._log, terms, self._identity.key, is_cut_off=is_cut_off)

    def inheritance(self) -> bytes:
        """What this peer takes to a branch, whether it starts that or comes back to it later."""
        player = self._player
        moves = {s: (*it, player.by_person.get(s, True)) for s, it in player.moves.items()} if player else {}
        evidence, seeds = tuple(self._watch.caught.values()), self._parting.seeds
        return pack(branch.Inheritance(self.secret, tuple(self._log.finals), evidence, seeds, moves))

    def _inherit(self, heritage: branch.Inheritance) -> None:
        self._replica.take_proved(heritage.finals[: self._log.own_from], heritage.evidence)
        for peer, seed in heritage.seeds.items():
            self._take_seed(peer, seed)
        if self._player is not None and self.me in self.present:
            for seat, (prompt, move, by_person) in heritage.moves.items():
                if prompt == self._log.step.position.prompt:
                    self._replica.keep_move(self._player, seat, move, by_person)

    def _restore(self, lines: Sequence[j.Line]) -> None:
        """After a restart, neighbours first return whatever this peer said, in case its store lost some."""
        self._replica.restore(lines)
        self._replica.silent = bool(lines)
        for line in lines:
            if isinstance(line, j.Opened):
                self._parting.take_seed(line.peer, line.seed)
            elif isinstance(line, j.Quit):
                self._parting.quit = line

    def _advance(self, now_ms: int) -> None:
        self._watch.advance(now_ms, self._log.step)
        until_ms = self._silent_until_ms
        if self._replica.silent and (len(self.present) == 1 or (until_ms is not None and now_ms >= until_ms)):
            self._replica.silent = False

    def _act(self, *, timers: bool = False) -> None:
        self._replica.act(timers=timers)
        self._replica.pool.stirred = False
        vars(self).pop("prompt", None)
        self._parting.note_end()
        if self._player is not None and self._parting.own_seed_may_open():
            self._take_seed(self._player.me, self._player.seed.secret)
        if self._was_present != (self.me in self.present):
            self._was_present = not self._was_present
            self._beat()

    def _read(self, key: bytes, frame: bytes) -> Bundle | None:
        if key not in self._relay.neighbours or len(frame) > MAX_FRAME_BYTES:
            return None
        try:
            bundle = unpack(frame, Bundle)
        except Malformed as error:
            logger.debug("dropped a frame: %s", error)
            return None
        return bundle if bundle.game == self._log.game else None

    def _take(self, neighbour: Neighbour, bundle: Bundle, now_ms: int) -> None:
        self._advance(now_ms)
        try:
            for number, data in bundle.finals:
                if number == self.step:
                    self._replica.adopt(unpack(data, m.Final), data)
            self._replica.take_messages(neighbour, ((it, unpack(it.body, m.Body)) for it in bundle.messages))
            for evidence in bundle.evidence:
                self._take_evidence(neighbour, evidence)
            if bundle.state:
                neighbour.state = bundle.state
                self._replica.compare_state(neighbour)
            if bundle.status is not None:
                self._take_status(neighbour, bundle.status)
        except (Malformed, m.Forged) as error:
            logger.debug("dropped the rest of a frame from peer %s: %s", neighbour.peer, error)

    def _take_evidence(self, source: Neighbour, evidence: m.Evidence) -> None:
        """Checking it can mean replaying the log, so one false piece is all that a peer gets.

        Watchers can have any number of keys, and share one chance.
        """
        body = unpack(evidence.signed[0].body, m.Body)
        if source.peer in self._slanderers or body.author in self._watch.caught or body.step > self.step:
            return
        try:
            self._replica.convict(evidence)
        except (Malformed, m.Forged):
            self._slanderers.add(source.peer)

    def _take_status(self, neighbour: Neighbour, status: Status) -> None:
        watch = self._watch
        is_keeping_up = self._keeps_up_with_shuffles(neighbour, status)
        neighbour.take_status(status)
        known = [beat.signed for beat in watch.beats.values()]
        for signed in status.beats:
            if signed not in known:
                self._take_beat(signed)
        for peer, seed in status.seeds:
            self._take_seed(peer, seed)
        if status.step <= self.step and self._silent_until_ms is None:
            self._silent_until_ms = watch.now_ms + 2 * watch.beat_ms
        if not is_keeping_up and neighbour.is_due_repair(self.step, watch.now_ms, watch.beat_ms // 2):
            neighbour.repair(watch.now_ms, self._log.finals, self._replica.pool.messages, watch.caught)
        if status.step > self.step + 1 and self._asked_at_step != self.step:
            self._asked_at_step = self.step
            neighbour.wants_status = True

    def _keeps_up_with_shuffles(self, neighbour: Neighbour, status: Status) -> bool:
        """What it lacks is large and most likely on its way, so a repair waits until it stays at one step."""
        has_moved_on = neighbour.status is not None and neighbour.status.step < status.step
        is_near = self.step - SHUFFLES_IN_FLIGHT <= status.step <= self._log.last_shuffle
        return (
            has_moved_on and is_near and self._watch.is_calm and not any(self._replica.pool.ballots.values())
        )

    def _take_beat(self, signed: m.Signed) -> None:
        body = unpack(signed.body, m.Body)
        if self._watch.is_news(body):
            beat = m.read(self.terms, self._log.game, signed, body)
            if body.author == self.me:
                self._beat_number = max(self._beat_number, body.ballot)
            else:
                self._watch.take_beat(beat)

    def _take_seed(self, peer: int, seed: bytes) -> None:
        if self._parting.take_seed(peer, seed):
            self._replica.store(j.Opened(peer, seed))

    def _beat(self) -> None:
        self._next_beat_ms = self._watch.now_ms + self._watch.beat_ms
        self._relay.announce()
        if self.me is not None and not (self._replica.halted or self._log.is_behind_fork):
            self._beat_number += 1
            body = self._log.step.body("beat", self._beat_number, NO_SEAT, self.me, self._wish())
            self._watch.take_beat(m.sign(self._identity, body))

    def _wish(self) -> m.Beat:
        if self._parting.leaving or self._parting.quit is not None:
            return m.Beat("leave")
        if self.me in self.present or self._watch.unheard_majority(self._log.step) or self._has_lost_seed():
            return m.Beat("stay")
        near = self.step + NEARLY_CAUGHT_UP_STEPS
        neighbours = [n for n in self._relay.neighbours.values() if n.peer in self.present]
        return m.Beat("return" if any(n.status and n.status.step <= near for n in neighbours) else "stay")

    def _has_lost_seed(self) -> bool:
        """A peer that follows a branch without its inheritance cannot open its cards, and only watches."""
        assert self.me is not None
        sealed = self._log.step.position.members[self.me].seed_hash
        return sealed not in (b"", seed_hash(self._log.referee.game, self.me, self.secret))

    def _status(self) -> Status:
        return Status(
            self.step,
            short_ids(self._replica.pool.messages),
            self._relay.linked,
            tuple(self._watch.caught),
            tuple([beat.signed for beat in self._watch.beats.values()]),
            tuple(self._parting.seeds.items()),
        )
