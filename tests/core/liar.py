"""A peer that searches for ways to hurt honest ones.

It follows the game with a real `Match`, but decides for itself what to sign, when, and who is told. It knows
no particular attack. At a few steps of each game it draws a `Mood`, and sticks to that until the step ends.
"""

from collections import Counter
from contextlib import suppress

from msgspec import structs

from fairtable.agree import messages as m
from fairtable.agree.relay import Bundle
from fairtable.deal.parts import NO_SEAT
from fairtable.encoding import Malformed, pack, unpack
from tests.core import medley
from tests.core.moods import ANSWER_MS, GRACE_MS, Mood, audience, deadline_ms, draw_mood, draw_wishes, some
from tests.core.simulator import TICK_MS, Node

NEVER_MS = 10**9
REASONS = ("silent", "left", "caught", "out of step")


class Liar(Node):
    def __init__(self, sim, index, moody_steps):
        super().__init__(sim, index)
        self.honest = False
        self.dice = sim.random
        self.moody_steps = moody_steps
        self.step = None
        self.lies = Counter()

    def start(self):
        make = self.match_type

        def rigged(*arguments):
            match = make(*arguments)
            self.replica = replica = match._replica
            speak = replica._speak

            def make_parts_only(timers):
                if replica._voter is not None:
                    replica._voter.act = lambda timers: None
                    speak(timers)

            replica._speak = make_parts_only
            replica._sign = lambda *part: self._parts.append((replica._log.step, *part))
            return match

        self.match_type, self._parts = rigged, []
        super().start()

    @property
    def pool(self):
        return self.replica.pool

    @property
    def ballot(self):
        """The furthest that an honest peer has gone."""
        return max(self.pool.ballots.get(peer, 0) for peer in self.sim.honest)

    def flush(self):
        while True:
            if self.step is not self.pool.step:
                self._begin_step()
            if not (self._has_say() and self._do_duties()):
                return super().flush()
            self.match._act()

    def transmit(self, key, frame):
        """It passes on nothing of its own unasked, and each peer gets the heartbeat that is meant for it."""
        peer, bundle = self.sim.terms.peers.index(key), unpack(frame, Bundle)
        if peer in self.sim.honest:
            bundle.messages, bundle.evidence = [], []
            if self.dice.random() < self.mood.selective:
                bundle.finals = []
            if bundle.status is not None:
                bundle.status = structs.replace(bundle.status, beats=self._beats_for(peer))
        if bundle != Bundle(bundle.game):
            self.sim.send(self, key, pack(bundle))

    def _beats_for(self, peer):
        true = self.match._watch.beats[self.index]
        if peer not in self.mood.wishes:
            return (true.signed,)
        if self.mood.wishes[peer] is None:
            return ()
        body = structs.replace(true.body, payload=pack(m.Beat(self.mood.wishes[peer])))
        return (m.sign(self.identity, body).signed,)

    def _has_say(self):
        return self.step.need is not None and self.index in self.step.present

    def _begin_step(self):
        self.step, self._plans, self._began_ms = self.pool.step, {}, self.sim.now
        is_away = self.index not in self.step.present
        leads = not is_away and self.step.leader(1) == self.index
        is_moody = is_away or leads or self.step.number in self.moody_steps
        self.mood = draw_mood(self.dice, self.sim.honest, is_away) if is_moody else Mood()
        if self.mood.stirs:
            self._later(self.dice.randrange(TICK_MS), self._stir)

    def _audience(self):
        return audience(self.dice, self.sim.honest)

    def _later(self, delay_ms, call, *arguments):
        def if_still_due(step):
            if step is self.pool.step:
                call(*arguments)
                self.match._act()
                self.flush()

        self.sim.after(delay_ms, if_still_due, self.step)

    # What an honest peer would sign, each at the moment that the mood picks.

    def _do_duties(self):
        """Whether it signed anything."""
        before = len(self.pool.messages)
        for purpose, ballot, seat, payload in list(self._duties()):
            if not self.pool.signed(purpose, ballot, self.index, seat) and self._is_time(
                purpose, ballot, seat
            ):
                self._say(purpose, ballot, seat, payload, self.mood.selective)
        return len(self.pool.messages) > before

    def _duties(self):
        parts, self._parts = self._parts, []
        yield from (part for step, *part in parts if step is self.step)
        ballots = self.replica._voter.ballots
        if play := ballots.play():
            yield "vote", 0, NO_SEAT, self.step.run(play).vote
        for ballot in range(1, self.ballot + 1):
            ballots.review()
            yield "promise", ballot, NO_SEAT, self._promise(ballot)
            if self.step.leader(ballot) == self.index and (proposal := self._proposal(ballot)):
                yield "propose", ballot, NO_SEAT, proposal
            for _, result in ballots.proposals(ballot):
                yield "vote", ballot, NO_SEAT, result.vote
            if any(self.pool.each("abandon", ballot)):
                yield "abandon", ballot, NO_SEAT, m.Abandon()
            for peer in self.step.present:
                if any(self.pool.each("complain", ballot, peer)):
                    yield "complain", ballot, peer, m.Complaint(self.dice.choice(REASONS))

    def _is_time(self, purpose, ballot, seat):
        if purpose == "complain" and seat not in self.sim.honest:
            return bool(self.mood.selective)
        if (purpose, ballot, seat) not in self._plans:
            self._plans[purpose, ballot, seat] = self._plan(purpose, seat)
        at_ms, cue, count = self._plans[purpose, ballot, seat]
        return self.sim.now >= at_ms or self._count(cue) > count

    def _plan(self, purpose, seat):
        """A time, and the kind of honest message that brings it forward."""
        dice, timing = self.dice, self.mood.timing.get(purpose)
        halves = (
            2 * (ANSWER_MS + GRACE_MS) // GRACE_MS if seat != NO_SEAT else dice.choice([2, 2, 2, 3, 4, 4])
        )
        waits = {None: 0, "soon": dice.randrange(GRACE_MS // 2), "never": NEVER_MS}
        wait_ms = waits.get(timing, deadline_ms(dice, halves))
        cue = (
            dice.choice(["complain", "ballot 1", "a later ballot", "a later ballot"])
            if timing == "cue"
            else None
        )
        if timing:
            self.lies[timing] += 1
            self._later(wait_ms, lambda: None)
        return self.sim.now + wait_ms, cue, self._count(cue)

    def _count(self, cue):
        if cue == "complain":
            bodies = (message.body for message in self.pool.messages.values())
            return sum(body.purpose == cue and body.author in self.sim.honest for body in bodies)
        return {None: 0, "ballot 1": min(self.ballot, 1), "a later ballot": max(self.ballot, 1)}[cue]

    def _promise(self, ballot):
        """It reports any vote that it could have cast."""
        ballots = self.replica._voter.ballots
        reports = [m.Promise(), m.Promise(entry=ballots.play())]
        reports += [
            m.Promise(proposal=(b, it.id)) for b in range(1, ballot) for it, _ in ballots.proposals(b)
        ]
        return self.dice.choice(reports)

    def _proposal(self, ballot):
        """A sound one, on as few promises as it likes, for any entry that they allow."""
        ballots, missing = self.replica._voter.ballots, self.pool.complaints(ballot)
        dropped = some(self.dice, missing)
        promises = {peer: it for peer, it in ballots.promises(ballot).items() if peer not in dropped}
        if not self.step.is_quorum(promises, missing):
            return None
        carried = ballots.carried(promises)
        if not (entries := [carried.entry] if carried else self._entries(ballot)):
            return None
        complaints = [signed for peer in missing if peer not in promises for signed in missing[peer]]
        cited = tuple((peer, promise.id) for peer, promise in promises.items())
        return m.Proposal(self.dice.choice(entries), cited, tuple(complaints))

    def _entries(self, ballot):
        entries = [m.Entry("away", peer, tuple(said)) for peer, said in self.pool.complaints(ballot).items()]
        entries += [m.Entry("bar", peer, tuple(said)) for peer, said in self.pool.convictions(ballot).items()]
        beats = self.match._watch.beats.items()
        entries += [m.Entry("back", peer, (it.signed,)) for peer, it in beats if self.step.may_return(it)]
        return [*entries, *filter(None, [self.replica._voter.ballots.play()])]

    # What no honest peer would do.

    def _stir(self):
        getattr(self, "_" + self.dice.choice(self.mood.stirs))()
        self._later(
            self.dice.choice([self.dice.randrange(3 * TICK_MS), deadline_ms(self.dice, 2)]), self._stir
        )

    def _promise_ahead(self):
        if self._has_say():
            ballot = self.ballot + self.dice.choice([1, 1, 1, 2])
            self._volunteer("promise", ballot, NO_SEAT, self._promise(ballot))

    def _accuse(self):
        if self._has_say():
            complaint = m.Complaint(self.dice.choice(REASONS))
            self._volunteer("complain", self.ballot or 1, self.dice.choice(self.step.present), complaint)

    def _give_up(self):
        if self._has_say():
            self._volunteer(
                "abandon", self.ballot + self.dice.randint(not self.ballot, 2), NO_SEAT, m.Abandon()
            )

    def _vote_wildly(self):
        if self._has_say():
            entry = self.dice.choice([*self.step.results, bytes(32)])
            self._volunteer("vote", self.ballot, NO_SEAT, m.Vote(entry, bytes(32)))

    def _propose_wildly(self):
        ballot = self.ballot or 1
        if self._has_say() and self.step.leader(ballot) == self.index:
            victim = self.dice.choice(self.sim.honest)
            said = tuple(it.signed for it in self.pool.each("complain", ballot, victim))
            entry = self.dice.choice([m.Entry("away", victim, said), *self._entries(ballot)])
            cited = tuple({it.body.author: it.id for it in self.pool.each("promise", ballot)}.items())
            self._volunteer("propose", ballot, NO_SEAT, m.Proposal(entry, cited, ()))

    def _change_wishes(self):
        self.mood.wishes = draw_wishes(self.dice, self.sim.honest)

    def _replay(self):
        """Anyone's messages, out of order, and two of them as evidence."""
        held = [message.signed for message in self.pool.messages.values()]
        self.dice.shuffle(held)
        evidence = [m.Evidence(tuple(held[:2]))] if held else []
        self._send(self._audience(), Bundle(self.sim.terms.id, messages=held[:20], evidence=evidence))

    def _volunteer(self, purpose, ballot, seat, payload):
        if (
            not self.pool.signed(purpose, ballot, self.index, seat)
            or self.dice.random() < self.mood.two_faced
        ):
            self.lies[f"unasked {purpose}"] += 1
            self._say(purpose, ballot, seat, payload, 0.8)

    def _say(self, purpose, ballot, seat, payload, selective):
        dice, honest = self.dice, self.sim.honest
        first = self._audience() if dice.random() < selective else honest
        rest = [peer for peer in honest if peer not in first]
        if dice.random() < self.mood.two_faced:
            self.lies["two faces"] += 1
            for _ in range(dice.randint(1, 2)):
                self._send(rest or self._audience(), self._sign(purpose, ballot, seat, self._other(payload)))
        bundle = self._sign(purpose, ballot, seat, payload)
        self._send([*first, *(set(range(len(self.sim.nodes))) - {*honest, self.index})], bundle)
        if rest and dice.random() < 0.5:
            self.sim.after(dice.randrange(2 * TICK_MS), self._send, rest, bundle)

    def _other(self, payload):
        """Something else for the same slot, and legal where that is easy."""
        noise = self.dice.randbytes(32)
        if isinstance(payload, m.Proposal):
            return self._proposal(self.ballot or 1) or structs.replace(payload, promises=((0, noise),))
        if isinstance(payload, m.Promise):
            return self.dice.choice([self._promise(self.ballot), m.Promise(proposal=(1, noise))])
        if isinstance(payload, m.Complaint):
            return m.Complaint(self.dice.choice(REASONS))
        if isinstance(payload, m.Vote):
            return m.Vote(noise, noise)
        if hasattr(payload, "mark"):
            return structs.replace(payload, mark=noise)
        if hasattr(payload, "move"):
            action = (self.dice.randrange(medley.CARS),)
            return structs.replace(payload, move=structs.replace(payload.move, action=action))
        return noise

    def _sign(self, purpose, ballot, seat, payload):
        message = m.sign(self.identity, self.step.body(purpose, ballot, seat, self.index, payload))
        with suppress(m.Forged, Malformed):
            self.pool.add(message, trusted=True)
        self.pool.evidence.clear()
        return Bundle(self.sim.terms.id, messages=[message.signed])

    def _send(self, peers, bundle):
        for peer in peers:
            self.sim.send(self, self.sim.terms.peers[peer], pack(bundle))
