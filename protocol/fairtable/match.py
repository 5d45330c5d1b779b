"""One game on one peer. Frames, moves and time go in; rows to store, frames and news come out.

The shell that drives a `Match` has one duty: sync the rows of each `drain` before sending its frames.
"""

import logging
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import structs

from fairtable import effects as e
from fairtable import journal as j
from fairtable import player as playing
from fairtable import record
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.log import Log
from fairtable.agree.pool import Pool
from fairtable.agree.relay import MAX_EARLY, MAX_FRAME_BYTES, SHORT_ID_BYTES, Bundle, Neighbour, Relay, Status
from fairtable.agree.step import Diverged
from fairtable.agree.tally import dissenters, find_final
from fairtable.agree.voter import Voter
from fairtable.agree.watch import Watch
from fairtable.deal.parts import NO_SEAT, Grab, seed_hash
from fairtable.deal.seed import Seed
from fairtable.encoding import Malformed, pack, unpack
from fairtable.keys import Identity
from fairtable.mismatch import Disputes
from fairtable.narrator import Narrator
from fairtable.terms import Branch, Terms

logger = logging.getLogger(__name__)

LATE_GRAB_MS = 3000
NEARLY_CAUGHT_UP_STEPS = 8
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
    ) -> None:
        """`seed` is 32 fresh bytes, unless the journal has one. A damaged journal raises `ValueError`."""
        lines = [j.line(data) for data in journal]
        starts = [line.seed for line in lines if isinstance(line, j.Started)]
        seed = starts[0] if starts else seed
        self.terms = terms
        self.me = terms.peers.index(identity.key) if identity.key in terms.peers else None
        self._identity = identity
        self._log = Log(terms, rules)
        self._watch = Watch(terms, self.me, now_ms)
        self._relay = Relay(terms)
        self._disputes = Disputes(self._log.referee.position_type)
        self._effects = e.Effects()
        seeds = {} if self.me is None else {self.me: Seed(terms, self.me, seed)}
        self._player = None if self.me is None else playing.Player(self._log.referee, self.me, seeds[self.me])
        self._narrator = Narrator(self._log, seeds)
        self._seeds: dict[int, bytes] = {}
        self._bot_moves: tuple[bytes, Mapping[int, r.Move]] = (b"", {})
        self._beat_number = len(starts) * _BEATS_A_START
        self._next_beat_ms = now_ms
        self._ended_ms: int | None = None
        self._paused: tuple[int, ...] = ()
        self._leaving = self._for_good = self._halted = False
        self._asked_at_step = -1
        self._wary = bool(starts)
        self._wary_until_ms: int | None = None
        self._begin_step()
        self._restore(lines)
        self._effects.rows = [j.row(j.Started(seed))]
        self.tick(now_ms)

    @property
    def step(self) -> int:
        return self._log.step.number

    @property
    def present(self) -> tuple[int, ...]:
        return self._log.step.present

    @property
    def fingerprint(self) -> bytes | None:
        return self._log.fingerprint

    @property
    def ended(self) -> bool:
        return self._log.step.need is None

    @property
    def prompt(self) -> e.Prompt | None:
        return playing.prompt(self._pool, self._player)

    @property
    def bot_task(self) -> e.BotTask | None:
        task = self._bot_task
        return task if task and task.token != self._bot_moves[0] else None

    @property
    def seeds_settled(self) -> bool:
        """The game is over, and every seed that is coming has come."""
        if self._ended_ms is None:
            return False
        watch, step = self._watch, self._log.step
        return self._lingered() or not any(
            member.seed_hash and watch.hears(peer) and not watch.is_leaving(peer, step)
            for peer, member in enumerate(step.position.members)
            if peer not in self._seeds and peer not in watch.caught
        )

    @property
    def can_close(self) -> bool:
        """No other peer needs anything more from this one."""
        if self.me is None or self._halted:
            return self._leaving or self._halted or self.seeds_settled
        step = self._log.step
        if self.ended:
            return self._lingered() or (self.seeds_settled and self._acknowledged(self._seeds))
        if self.me not in self.present:
            return self._leaving and (not self._for_good or self._acknowledged([self.me]))
        stay = [peer for peer in self.present if not self._watch.is_leaving(peer, step)]
        return self._leaving and (not stay or bool(self._paused))

    def link(self, key: bytes, now_ms: int) -> None:
        self._watch.advance(now_ms, self._log.step)
        self._relay.link(key)

    def unlink(self, key: bytes) -> None:
        self._relay.unlink(key)

    def receive(self, key: bytes, frame: bytes, now_ms: int) -> None:
        neighbour = self._relay.neighbours.get(key)
        if neighbour is None or len(frame) > MAX_FRAME_BYTES:
            return
        self._watch.advance(now_ms, self._log.step)
        try:
            bundle = unpack(frame, Bundle)
            if bundle.game == self._log.referee.game:
                self._take(neighbour, bundle)
        except (Malformed, m.Forged) as error:
            logger.debug("dropped the rest of a frame from peer %s: %s", neighbour.peer, error)
        self._act()

    def tick(self, now_ms: int) -> None:
        self._watch.advance(now_ms, self._log.step)
        if now_ms >= self._next_beat_ms:
            self._beat()
        missing = () if self.ended else self._watch.unheard_majority(self._log.step)
        if missing != self._paused:
            self._paused = missing
            self._effects.news.append(e.Paused(missing))
        self._act(timers=True)

    def choose(self, seat: int, move: r.Move, now_ms: int) -> None:
        """Raises `Illegal`, and then changes nothing."""
        if self._player is None:
            raise r.Illegal("A watcher has no seat.")
        self._watch.advance(now_ms, self._log.step)
        self._keep_move(self._player, seat, self._player.vet(self._pool, seat, move))
        self._act()

    def sent(self, seat: int) -> r.Move | None:
        return None if self._player is None else self._player.move(self._log.step.position, seat)

    def report_clock(self, seat: int, clock_ms: int, now_ms: int) -> None:
        if self._player is not None and self._log.step.position.race is not None:
            self._watch.advance(now_ms, self._log.step)
            self._player.clocks[seat] = self._log.step.position.prompt, clock_ms
            self._act()

    def bots_moved(self, token: bytes, moves: Mapping[int, r.Move], now_ms: int) -> None:
        if self._bot_task is not None and self._bot_task.token == token:
            self._watch.advance(now_ms, self._log.step)
            self._bot_moves = token, moves
            self._act()

    def hold(self, held: bool, now_ms: int) -> None:
        """While the table is held, nobody is blamed for being late or silent."""
        self._watch.advance(now_ms, self._log.step)
        self._watch.held = held

    def leave(self, now_ms: int, for_good: bool = False) -> None:
        """Ask to be marked away. A peer that leaves for good opens its seed once that is final."""
        self._leaving = True
        if for_good and not self._for_good:
            self._for_good = True
            self._store(j.Quit())
        self._next_beat_ms = now_ms
        self.tick(now_ms)

    def drain(self) -> e.Effects:
        effects, self._effects = self._effects, e.Effects()
        status = self._status() if any(n.wants_status for n in self._relay.neighbours.values()) else None
        for key, neighbour in self._relay.neighbours.items():
            effects.sends += [
                (key, frame) for frame in neighbour.frames(status if neighbour.wants_status else None)
            ]
            neighbour.wants_status = False
        return effects

    def record(self) -> bytes:
        evidence = self._watch.caught.values()
        return record.write(self._identity, self.terms, self._log.finals, evidence, self._seeds)

    def branch_terms(self, keys: Collection[bytes], nonce: bytes) -> Terms:
        """A new game for these peers from the last final position, with bots in the other seats."""
        terms = self.terms
        peers = tuple(key for key in terms.peers if key in keys)
        seats = tuple(
            structs.replace(seat, peer=peers.index(terms.peers[seat.peer]))
            if seat.peer is not None and terms.peers[seat.peer] in peers
            else structs.replace(seat, kind="bot" if seat.kind == "human" else seat.kind, peer=None)
            for seat in terms.seats
        )
        branch = Branch(self.fingerprint or b"", self.step, self._log.step.encoded)
        return structs.replace(terms, nonce=nonce, peers=peers, seats=seats, branch=branch)

    # What comes in.

    def _take(self, neighbour: Neighbour, bundle: Bundle) -> None:
        for number, data in bundle.finals:
            if number == self.step:
                self._adopt(unpack(data, m.Final), data)
        for signed in bundle.messages:
            self._take_message(neighbour, signed, unpack(signed.body, m.Body))
        for evidence in bundle.evidence:
            self._take_evidence(neighbour, evidence)
        if bundle.state:
            neighbour.state = bundle.state
            self._compare_states()
        if bundle.status is not None:
            self._take_status(neighbour, bundle.status)

    def _take_message(self, source: Neighbour, signed: m.Signed, body: m.Body) -> None:
        if body.step == self.step + 1 and len(source.early) < MAX_EARLY:
            source.early.append((signed, body))
        if body.step != self.step or self.ended:
            return
        try:
            message = self._log.step.read(signed, body)
            is_new = self._pool.add(message)
        except (Malformed, m.Forged) as error:
            logger.debug("dropped a message from peer %s: %s", source.peer, error)
            return
        if is_new:
            self._watch.hear(body.author)
            self._relay.forward(message, source)
            self._note_late_grab(message)

    def _take_evidence(self, source: Neighbour, evidence: m.Evidence) -> None:
        body = unpack(evidence.signed[0].body, m.Body)
        if not source.slanders and body.author not in self._watch.caught and body.step <= self.step:
            source.slanders = True
            self._convict(evidence)
            source.slanders = False

    def _take_status(self, neighbour: Neighbour, status: Status) -> None:
        watch, referee = self._watch, self._log.referee
        if neighbour.status is None:
            neighbour.wants_status = True
        neighbour.status = status
        for signed in status.beats:
            body = unpack(signed.body, m.Body)
            if body.author != self.me and watch.is_news(body):
                watch.take_beat(m.read(self.terms, referee.game, signed, body))
            elif body.author == self.me and body.ballot > self._beat_number:
                self._beat_number = m.read(self.terms, referee.game, signed, body).body.ballot
        for peer, seed in status.seeds:
            self._take_seed(peer, seed)
        if status.step <= self.step and self._wary_until_ms is None:
            self._wary_until_ms = watch.now_ms + 2 * watch.beat_ms
        served_step, served_ms = neighbour.served
        if status.step > served_step or watch.now_ms - served_ms >= watch.beat_ms // 2:
            neighbour.served = status.step, watch.now_ms
            self._relay.repair(neighbour, status, self._log.finals, self._pool.messages)
            for peer, evidence in watch.caught.items():
                if peer not in status.caught:
                    neighbour.send_evidence(evidence)
        if status.step > self.step + 1 and self._asked_at_step != self.step and not self._halted:
            self._asked_at_step = self.step
            neighbour.wants_status = True

    def _take_seed(self, peer: int, seed: bytes) -> None:
        members = self._log.step.position.members
        if peer in self._seeds or peer >= len(members):
            return
        if members[peer].seed_hash == seed_hash(self._log.referee.game, peer, seed):
            self._seeds[peer] = seed
            self._store(j.Opened(peer, seed))
            self._relay.announce()

    def _convict(self, evidence: m.Evidence) -> None:
        peer, offence = self._log.judge(evidence)
        if peer not in self._watch.caught:
            self._watch.caught[peer] = evidence
            self._store(j.Convicted(evidence))
            self._effects.news.append(e.Caught(peer, offence))
            for neighbour in self._relay.neighbours.values():
                neighbour.send_evidence(evidence)

    def _note_late_grab(self, message: m.Message) -> None:
        step, body = self._log.step, message.body
        if self._player is None or self._pool.parts.get((body.author, body.seat)) is not message:
            return
        part = step.check_part(message).part
        if isinstance(part, Grab):
            clocks = [ms for number, ms in self._player.clocks.values() if number == step.position.prompt]
            late_ms = min(min(clocks, default=0) - part.at_ms, self._watch.now_ms - self._step_began_ms)
            if late_ms > LATE_GRAB_MS:
                self._effects.news.append(e.LateGrab(body.seat, late_ms))

    # What follows from it.

    def _act(self, *, timers: bool = False) -> None:
        while not (self.ended or self._halted):
            try:
                self._speak(timers)
            except r.Illegal as offence:
                self._halt(f"This machine, or one of its bots, would have {offence}.")
                return
            while self._pool.evidence:
                self._convict(self._pool.evidence.pop())
            for peer, vote, result in dissenters(self._pool):
                self._dispute(peer, vote, result.encoded)
            final = find_final(self._pool)
            if final is None or not self._adopt(final, pack(final)):
                break
            timers = True
        is_done = self.ended or (self._for_good and self.me not in self.present)
        if is_done and self._player is not None and self.me is not None:
            self._take_seed(self.me, self._player.seed.secret)

    def _speak(self, timers: bool) -> None:
        voter, player, step = self._voter, self._player, self._log.step
        if voter is None or player is None or step.need is None or self._is_wary():
            return
        token, moves = self._bot_moves
        if voter.ballots.bots is None and self._bot_task is not None and self._bot_task.token == token:
            voter.ballots.bots = tuple([moves[seat] for seat in step.need.bots])
        if false_card := player.false_card(step):
            self._keep_move(player, *false_card)
        for seat, part in player.parts(self._pool, voter.ballots.bots):
            self._sign("part", 0, seat, part)
        voter.act(timers=timers)

    def _is_wary(self) -> bool:
        """After a restart, first let neighbours return whatever this peer said, in case the store lost it."""
        until_ms = self._wary_until_ms
        if self._wary and (
            len(self.present) == 1 or (until_ms is not None and self._watch.now_ms >= until_ms)
        ):
            self._wary = False
        return self._wary

    def _sign(self, purpose: m.Purpose, ballot: int, seat: int, payload: object) -> None:
        step = self._log.step
        assert self.me is not None and not self._pool.signed(purpose, ballot, self.me, seat)
        message = m.sign(self._identity, step.body(purpose, ballot, seat, self.me, payload))
        if purpose == "part":
            step.check_part(message)
        step.remember(message)
        self._pool.add(message, own=True)
        self._store_message(message)
        self._relay.broadcast(message.signed)

    def _store_grounds(self, entry: m.Entry, ballot: int) -> None:
        if ballot == 0:
            self._store(j.Voted(self.step, entry))
        else:
            for message in self._pool.messages.values():
                self._store_message(message)

    def _store_message(self, message: m.Message) -> None:
        if message.id not in self._stored:
            self._stored.add(message.id)
            self._store(j.Held(self.step, message.signed))

    def _store(self, line: j.Line) -> None:
        self._effects.rows.append(j.row(line))

    def _keep_move(self, player: playing.Player, seat: int, move: r.Move) -> None:
        prompt = self._log.step.position.prompt
        player.moves[seat] = prompt, move
        self._store(j.Moved(prompt, seat, move))

    def _adopt(self, final: m.Final, data: bytes) -> bool:
        number = self.step
        if self._halted:
            return False
        try:
            result = self._log.append(final, data)
        except Diverged as error:
            self._dispute(error.voter, error.vote, error.ours)
            self._halt(f"This machine is out of step: at step {number}, {error}.")
            return False
        self._store(j.Agreed(number, data))
        self._effects.news += self._narrator.tell(result)
        voters = self._pool.step.present
        self._begin_step()
        for neighbour in self._relay.neighbours.values():
            in_step = neighbour.status is not None and neighbour.status.step <= number
            if in_step and (neighbour.peer not in voters or self.ended or final.complaints):
                neighbour.send_final(number, data)
            early, neighbour.early = neighbour.early, []
            for signed, body in early:
                self._take_message(neighbour, signed, body)
        if final.entry.peer == self.me and self.me is not None:
            self._beat()
        return True

    def _begin_step(self) -> None:
        step, watch = self._log.step, self._watch
        self._pool = Pool(step)
        self._stored: set[bytes] = set()
        self._step_began_ms = watch.now_ms
        self._voter: Voter | None = None
        self._bot_task: e.BotTask | None = None
        if self.me is not None and self.me in step.present:
            self._voter = Voter(
                self.me, self._pool, watch, self._log.carried_past, self._sign, self._store_grounds
            )
            self._bot_task = playing.bot_task(step)
        if self.ended:
            self._ended_ms = watch.now_ms

    def _dispute(self, peer: int, vote: m.Vote, ours: bytes) -> None:
        if peer != self.me and (mismatch := self._disputes.note(peer, self.step, vote.state, ours)):
            self._effects.news.append(mismatch)
            if self._voter is not None:
                self._voter.standing[peer] = "out of step"
            for neighbour in self._relay.neighbours.values():
                neighbour.send_state(ours)
            self._compare_states()

    def _compare_states(self) -> None:
        for neighbour in self._relay.neighbours.values():
            if mismatch := self._disputes.compare(neighbour.peer, neighbour.state):
                self._effects.news.append(mismatch)

    def _halt(self, why: str) -> None:
        self._halted = True
        self._effects.news.append(e.Halted(why))

    def _beat(self) -> None:
        watch, step = self._watch, self._log.step
        self._next_beat_ms = watch.now_ms + watch.beat_ms
        self._relay.announce()
        if self.me is None or self._halted:
            return
        beat = m.Beat(
            "leave" if self._leaving or self._for_good else "return" if self._may_return() else "stay"
        )
        self._beat_number += 1
        watch.take_beat(m.sign(self._identity, step.body("beat", self._beat_number, NO_SEAT, self.me, beat)))

    def _may_return(self) -> bool:
        if self.me in self.present or self._watch.unheard_majority(self._log.step):
            return False
        steps = [
            n.status.step for n in self._relay.neighbours.values() if n.status and n.peer in self.present
        ]
        return bool(steps) and min(steps) <= self.step + NEARLY_CAUGHT_UP_STEPS

    def _status(self) -> Status:
        return Status(
            self.step,
            b"".join([key[:SHORT_ID_BYTES] for key in self._pool.messages]),
            self._relay.linked,
            tuple(self._watch.caught),
            tuple([beat.signed for beat in self._watch.beats.values()]),
            tuple(self._seeds.items()),
        )

    def _lingered(self) -> bool:
        return self._ended_ms is not None and self._watch.now_ms - self._ended_ms > self.terms.grace_ms

    def _acknowledged(self, seeds: Collection[int]) -> bool:
        return all(
            n.status is not None and n.status.step >= self.step and dict(n.status.seeds).keys() >= set(seeds)
            for n in self._relay.neighbours.values()
            if n.peer is not None and n.peer not in self._watch.caught and self._watch.hears(n.peer)
        )

    def _restore(self, lines: Sequence[j.Line]) -> None:
        for line in lines:
            if isinstance(line, j.Agreed):
                self._adopt(unpack(line.final, m.Final), line.final)
            elif isinstance(line, j.Convicted):
                self._convict(line.evidence)
            elif isinstance(line, j.Opened):
                self._take_seed(line.peer, line.seed)
            elif isinstance(line, j.Moved) and self._player is not None:
                self._player.moves[line.seat] = line.prompt, line.move
            elif isinstance(line, j.Quit):
                self._for_good = True
        for line in lines:
            if isinstance(line, j.Held) and line.step == self.step:
                message = self._log.step.read(line.signed)
                self._pool.add(message, own=True)
                self._stored.add(message.id)
            elif isinstance(line, j.Voted) and line.step == self.step:
                with suppress(r.Illegal):
                    self._log.step.run(line.entry)
