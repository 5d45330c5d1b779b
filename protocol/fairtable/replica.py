"""One peer's copy of a game's log, and all that it signs and stores to extend it."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from fairtable import effects as e
from fairtable import journal as j
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.log import Log
from fairtable.agree.pool import Pool
from fairtable.agree.relay import Neighbour, Relay
from fairtable.agree.step import Diverged
from fairtable.agree.tally import dissenters, find_final
from fairtable.agree.voter import Voter
from fairtable.agree.watch import Watch
from fairtable.deal import group
from fairtable.deal.need import Keys, NextShuffle
from fairtable.encoding import Malformed, pack, unpack
from fairtable.keys import Identity
from fairtable.lookahead import Lookahead
from fairtable.mismatch import Disputes
from fairtable.narrator import Narrator
from fairtable.player import Player
from fairtable.prompts import bot_task
from fairtable.reasons import Reason, because, why_of
from fairtable.terms import MAX_PEERS

logger = logging.getLogger(__name__)

UNSAFE_LIBSODIUM = because("unsafe libsodium")


class Replica:
    def __init__(
        self, log: Log, identity: Identity, player: Player | None, watch: Watch, relay: Relay
    ) -> None:
        """A watcher has no `player`."""
        self.effects = e.Effects()
        self.halted = False
        self.silent = False
        """While this is set, the replica follows the log but signs nothing."""
        self.bot_moves: tuple[bytes, Mapping[int, r.Move]] = (b"", {})
        self._log = log
        self._identity = identity
        self._player = player
        self._watch = watch
        self._relay = relay
        self._disputes = Disputes(log.referee.position_type)
        self._narrator = Narrator(log, {} if player is None else {player.me: player.seed})
        self._lookahead = Lookahead(identity, player) if player and log.referee.takes_parts_ahead else None
        self._sent_ahead: m.Signed | None = None
        self._put_off: tuple[Neighbour, m.Signed, m.Body] | None = None
        """A shuffle that `think_ahead` is to take. That happens at most once in a step."""
        self._has_put_off = False
        self._begin_step({})

    def act(self, *, timers: bool = False) -> None:
        """Say whatever is due, and make final whatever can be, step after step."""
        while self._log.step.need is not None and not self.halted:
            if self._log.step.position.shared is not None and not group.refuses_mixed_order():
                self._halt(UNSAFE_LIBSODIUM)
                return
            while self.pool.evidence:
                self.convict(self.pool.evidence.pop())
            try:
                self._speak(timers)
            except r.OverLimit as excess:
                self._halt(excess.as_fault_of(self._log.referee.terms.game))
                return
            except r.Illegal as offence:
                self._halt(because("own offence", why=why_of(offence)))
                return
            if self.pool.evidence:
                continue
            for peer, vote, result in dissenters(self.pool):
                self._dispute(peer, vote, result.encoded)
            final = find_final(self.pool)
            if final is None:
                return
            self.adopt(final, pack(final))
            timers = not self._watch.is_calm

    def think_ahead(self) -> bool:
        """Use the wait for votes on one slow proof. True if that may have led to something, or to more."""
        step, lookahead = self._log.step, None if self.silent or self.halted else self._lookahead
        if lookahead and self._voter and (signed := lookahead.make_part(step)):
            self._sent_ahead = signed
            self._relay.broadcast(signed)
            return True
        if self._put_off:
            put_off, self._put_off = self._put_off, None
            self._take_message(*put_off)
            return True
        return bool(lookahead and lookahead.check_shuffle(step))

    def shuffle_under_way(self) -> m.Signed | None:
        """The one that this peer has sent ahead, until its step is over."""
        signed = self._sent_ahead
        return signed if signed and unpack(signed.body, m.Body).step >= self._log.step.number else None

    def take_messages(self, source: Neighbour, messages: Iterable[tuple[m.Signed, m.Body]]) -> None:
        """One that was refused gets in if another cites it, so decoys cannot slow the relay of a chain."""
        step = self._log.step
        if self._log.is_behind_fork:
            return
        refused = []
        for signed, body in messages:
            if step.position.shared and self._puts_off(source, signed, body):
                continue
            if 0 < body.step - step.number <= (MAX_PEERS if body.purpose == "part" else 1):
                source.keep_early(signed, body)
            elif body.step == step.number and step.need is not None:
                refused += self._take_message(source, signed, body)
        while refused and (cited := [message for message in refused if self.pool.is_cited(message)]):
            refused = [message for message in refused if not self.pool.is_cited(message)]
            for message in cited:
                self._take_message(source, message.signed, message.body)

    def adopt(self, final: m.Final, data: bytes) -> None:
        """Raises `Forged` or `Malformed`."""
        before = self._log.step
        if self.halted:
            return
        try:
            result = self._log.append(final, data)
        except Diverged as error:
            self._dispute(error.voter, error.vote, error.ours)
            self._halt(because("out of step", step=before.number, detail=str(error)))
            return
        self.store(j.Agreed(before.number, data))
        self.effects.news += self._narrator.tell(result)
        goes_on = final.entry.kind == "play" and before.game == self._log.step.game
        self._begin_step(self._renewed(final) if goes_on else {})
        is_routine = self._log.step.need is not None and not final.complaints
        for neighbour in self._relay.neighbours.values():
            if neighbour.status is not None and not (is_routine and neighbour.hears_all(before.present)):
                neighbour.send_final(before.number, data)
            if early := neighbour.take_early():
                self.take_messages(neighbour, early)

    def convict(self, evidence: m.Evidence) -> None:
        """Raises `Forged` or `Malformed`."""
        peer, offence = self._log.judge(evidence)
        if peer not in self._watch.caught:
            self._watch.caught[peer] = evidence
            self.store(j.Convicted(evidence))
            self.effects.news.append(e.Caught(peer, offence))
            for neighbour in self._relay.neighbours.values():
                neighbour.send_evidence(evidence)

    def compare_state(self, source: Neighbour) -> None:
        if mismatches := self._disputes.compare(source.state):
            self.effects.news += mismatches
            for neighbour in self._relay.neighbours.values():
                if neighbour is not source:
                    neighbour.send_state(source.state)

    def keep_move(self, player: Player, seat: int, move: r.Move, by_person: bool | None) -> None:
        prompt = self._log.step.position.prompt
        moved = prompt, seat, move
        line = j.Moved(*moved) if by_person else j.MovedUnchosen(*moved, by_person is not None)
        player.take_move(line)
        self.store(line)

    def store(self, line: j.Line) -> None:
        self.effects.rows.append(j.row(line))

    def restore(self, lines: Sequence[j.Line]) -> None:
        """Stored entries are checked like any others, so damage shows."""
        for line in lines:
            if isinstance(line, j.Agreed):
                self.adopt(unpack(line.final, m.Final), line.final)
            elif isinstance(line, j.Convicted):
                self.convict(line.evidence)
            elif isinstance(line, j.Moved) and self._player is not None:
                self._player.take_move(line)
        step = self._log.step
        for line in lines:
            if isinstance(line, j.Held) and line.step == step.number:
                message = step.read(line.signed)
                self.pool.add(message, trusted=True)
                self._stored.add(message.id)
            elif isinstance(line, j.Voted) and line.step == step.number:
                step.run(line.entry)

    def take_proved(self, finals: Sequence[bytes], evidence: Sequence[m.Evidence]) -> None:
        """Takes what is true of a whole log and its evidence, from any source."""
        with suppress(Malformed, m.Forged):
            for data in finals[self._log.step.number :]:
                self.adopt(unpack(data, m.Final), data)
        for each in evidence[: len(self._log.terms.peers)]:
            with suppress(Malformed, m.Forged):
                self.convict(each)

    def _puts_off(self, source: Neighbour, signed: m.Signed, body: m.Body) -> bool:
        """Everyone waits for the next shuffler, so it sends its own shuffle before it checks the last."""
        step, lookahead = self._log.step, self._lookahead
        if self._put_off and self._put_off[1] == signed:
            return True
        if (
            lookahead is None
            or body.purpose != "part"
            or body.author != source.peer
            or body.step < step.number
        ):
            return False
        lookahead.note(signed, body)
        self.pool.stirred |= isinstance(step.need, Keys | NextShuffle) and body.step > step.number
        if body.step > step.number or self._has_put_off or not lookahead.shuffles_next(step, body):
            return False
        self._put_off = source, signed, body
        self._has_put_off = self.pool.stirred = True
        return True

    def _take_message(self, source: Neighbour, signed: m.Signed, body: m.Body) -> list[m.Message]:
        """The message, if it is well signed and the pool has no room for it."""
        try:
            message = self._log.step.read(signed, body)
            is_new = self.pool.add(message)
        except (Malformed, m.Forged) as error:
            logger.debug("dropped a message from peer %s: %s", source.peer, error)
            return []
        if is_new:
            self._watch.hear(body.author)
            self.pool.stirred |= self._relay.forward(message, source)
            if self._player and self._log.step.position.race:
                waited_ms = self._watch.now_ms - self._step_began_ms
                if late := self._player.late_grab(self.pool, message, waited_ms):
                    self.effects.news.append(late)
        return [] if message.id in self.pool.messages else [message]

    def _renewed(self, final: m.Final) -> dict[int, e.AwayReason]:
        """Who was missing when a play became final, whether or not its vote came after all."""
        step = self.pool.step
        ballot = step.read(final.votes[0]).body.ballot
        if not ballot:
            return {}
        held = [signed for complaints in self.pool.complaints(ballot).values() for signed in complaints]
        return step.missing(held, ballot) | step.missing(final.complaints, ballot)

    def _begin_step(self, renewed: Mapping[int, e.AwayReason]) -> None:
        log = self._log
        self.pool = Pool(log.step)
        self.bot_task: e.BotTask | None = None
        self._voter: Voter | None = None
        self._stored: set[bytes] = set()
        self._put_off, self._has_put_off = None, False
        self._step_began_ms = self._watch.now_ms
        if self._player is not None and self._player.me in log.step.present and not log.is_behind_fork:
            me = self._player.me
            self._voter = Voter(me, self.pool, self._watch, renewed, self._sign, self._store_grounds)
            self.bot_task = bot_task(log.step)

    def _speak(self, timers: bool) -> None:
        voter, player, step = self._voter, self._player, self._log.step
        if voter is None or player is None or step.need is None or self.silent:
            return
        for seat, move in player.hidden_bots_moves(self.pool):
            self.keep_move(player, seat, move, by_person=True)
        token, moves = self.bot_moves
        if voter.ballots.bots is None and self.bot_task is not None and self.bot_task.token == token:
            voter.ballots.bots = tuple([moves[seat] for seat in step.need.bots])
        for seat, part in player.parts(self.pool, voter.ballots.bots):
            self._sign("part", 0, seat, part)
        voter.act(timers=timers)
        self.bot_task = self.bot_task or bot_task(step)

    def _sign(self, purpose: m.Purpose, ballot: int, seat: int, payload: object) -> None:
        """The message is stored in the same `Effects` that sends it, and the shell stores first."""
        step = self._log.step
        assert self._player is not None and not self.pool.signed(purpose, ballot, self._player.me, seat)
        message = m.sign(self._identity, step.body(purpose, ballot, seat, self._player.me, payload))
        if purpose == "part":
            step.check_part(message)
        step.remember(message)
        self.pool.add(message, trusted=True)
        self._store_message(message)
        if message.signed != self._sent_ahead:
            self._relay.broadcast(message.signed)

    def _store_grounds(self, entry: m.Entry, ballot: int) -> None:
        if ballot == 0:
            self.store(j.Voted(self._log.step.number, entry))
        else:
            for message in self.pool.messages.values():
                self._store_message(message)

    def _store_message(self, message: m.Message) -> None:
        if message.id not in self._stored:
            self._stored.add(message.id)
            self.store(j.Held(message.body.step, message.signed))

    def _dispute(self, peer: int, vote: m.Vote, ours: bytes) -> None:
        if mismatch := self._disputes.note(peer, self._log.step.number, vote.state, ours):
            self.effects.news.append(mismatch)
            if self._voter is not None:
                self._voter.standing[peer] = "out of step"
            for neighbour in self._relay.neighbours.values():
                neighbour.send_state(ours)
                self.compare_state(neighbour)

    def _halt(self, why: Reason) -> None:
        self.halted = True
        self.effects.news.append(e.Halted(why))
