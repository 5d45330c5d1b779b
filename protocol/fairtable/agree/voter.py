"""What one present peer signs during one step: complaints, promises, proposals and votes.

Two rules keep liars from turning honest peers on each other:

1. A peer is blamed only for not answering messages that the blamer holds in its pool. Relay gives the
   accused the same messages long before the grace time is out. Heartbeats are not in the pool.
2. A peer leaves a ballot only on a majority's signed word, never on its own clock. Relay takes everyone
   else along, so nobody waits for a vote that can no longer be given.

Everything that the peer has said is read back from the pool, so after a restart it carries on from its
stored messages and never fills a slot twice.
"""

from collections.abc import Callable, Mapping
from typing import Protocol

from fairtable.agree import messages as m
from fairtable.agree.ballots import Ballots
from fairtable.agree.pool import Pool
from fairtable.agree.step import Result
from fairtable.agree.watch import Watch
from fairtable.deal.parts import NO_SEAT
from fairtable.effects import AwayReason

SKIP_LEADER_MS = 50
"""Each skipped leader waits this much longer, up to a beat, so ballots cannot spin when all are leaving."""


class Pen(Protocol):
    def __call__(self, purpose: m.Purpose, ballot: int, seat: int, payload: object) -> None:
        """Sign, store, add to the pool and send."""


class Voter:
    def __init__(
        self,
        me: int,
        pool: Pool,
        watch: Watch,
        standing: Mapping[int, AwayReason],
        sign: Pen,
        store_grounds: Callable[[m.Entry, int], None],
    ) -> None:
        """`store_grounds` stores what justifies a vote at a ballot, so that a later promise can report it."""
        self._me = me
        self._pool = pool
        self._step = pool.step
        self._watch = watch
        self._sign = sign
        self._store_grounds = store_grounds
        self.ballots = Ballots(pool)
        self.standing = dict(standing)
        """Complaints to make at every ballot of this step."""
        self._began_ms = watch.now_ms
        self._marks: dict[tuple[str, int], int] = {}

    @property
    def ballot(self) -> int:
        return self._pool.ballots[self._me]

    def act(self, *, timers: bool) -> None:
        """Say whatever is due. Without `timers`, the usual path skips the search for late peers."""
        if self.ballot == 0:
            if not self._recovery_is_due(timers):
                if not self._has_voted(0) and (play := self.ballots.play()):
                    self._vote(0, self._step.run(play))
                return
            self._enter(1)
        while ballot := self.ballot:
            self.ballots.review()
            self._complain(ballot)
            self._propose(ballot)
            if not self._has_voted(ballot) and (proposals := self.ballots.proposals(ballot)):
                self._vote(ballot, proposals[0][1])
            if self._pool.reached > ballot:
                self._enter(self._pool.reached)
            elif self._is_leaderless(ballot):
                self._enter(ballot + 1)
            elif self._is_stale(ballot):
                self._abandon(ballot)
            if self.ballot == ballot:
                return

    def _recovery_is_due(self, timers: bool) -> bool:
        if any(self._pool.ballots.values()):
            return True
        if not (timers or self.standing or self._watch.caught):
            return False
        return bool(self._blamed() or self._watch.returning(self._step))

    def _enter(self, ballot: int) -> None:
        """Complaints go first, so that a leader has them by the time that it has the promise."""
        promise = self._report()
        if promise is not None:
            self._complain(ballot)
            self._sign("promise", ballot, NO_SEAT, promise)

    def _report(self) -> m.Promise | None:
        """None if the latest vote's grounds were lost with a damaged store and have not come back."""
        voted = [ballot for ballot in range(self.ballot + 1) if self._has_voted(ballot)]
        if not voted:
            return m.Promise()
        vote = self._my_vote(voted[-1])
        if voted[-1] == 0:
            if play := self.ballots.play():
                self._step.run(play)
            result = self._step.results.get(vote.entry)
            return None if result is None else m.Promise(entry=result.entry)
        self.ballots.review()
        for message, result in self.ballots.proposals(voted[-1]):
            if result.vote == vote:
                return m.Promise(proposal=(voted[-1], message.id))
        return None

    def _complain(self, ballot: int) -> None:
        for peer, reason in self._blamed().items():
            if not self._pool.signed("complain", ballot, self._me, peer):
                self._sign("complain", ballot, peer, m.Complaint(reason))

    def _blamed(self) -> dict[int, AwayReason]:
        step, pool, watch, ballot = self._step, self._pool, self._watch, self.ballot
        if step.need is None:
            return {}
        late = {
            peer
            for peer, seat in step.need.owed
            if (peer, seat) not in pool.parts and watch.part_is_late(step, seat, self._began_ms)
        }
        late.update(peer for peer in self._late_voters(0) if not pool.ballots[peer])
        if ballot and not self.ballots.awaits_bots:  # Until then, a sound message can look unsound.
            late.update(self._late_voters(ballot))
            if pool.reached >= ballot and watch.overdue(self._mark("reached", ballot)):
                late.update(set(step.present) - self.ballots.promises(ballot).keys())
            if self._leader_is_late(ballot):
                self.standing.setdefault(step.leader(ballot), "silent")
        blamed = watch.blame(step, self.standing)
        for peer in sorted(late - {self._me}):
            blamed.setdefault(peer, "silent")
        return blamed

    def _leader_is_late(self, ballot: int) -> bool:
        if self._has_voted(ballot) or self.ballots.proposals(ballot):
            return False
        promises = self.ballots.promises(ballot)
        is_due = self._step.is_quorum(promises, self._pool.complaints(ballot)) and self._owes_proposal(ballot)
        return is_due and self._watch.overdue(self._mark("due", ballot))

    def _owes_proposal(self, ballot: int) -> bool:
        """A wish to return does not count, as the leader may have been told another."""
        return self._wish(ballot, self.ballots.promises(ballot), returning=None) is not None

    def _late_voters(self, ballot: int) -> set[int]:
        if not self._has_voted(ballot) or not self._watch.overdue(self._mark("voted", ballot)):
            return set()
        return set(self._step.present) - self._pool.votes[ballot, self._my_vote(ballot)].keys()

    def _propose(self, ballot: int) -> None:
        step = self._step
        if step.leader(ballot) != self._me or self._pool.signed("propose", ballot, self._me):
            return
        missing = self._pool.complaints(ballot)
        promises = self.ballots.promises(ballot)
        trusted = {peer: promise for peer, promise in promises.items() if peer not in missing}
        if len(trusted) >= step.majority:
            promises = trusted
        entry = self._wish(ballot, promises, self._watch.returning(step))
        if entry is not None and step.is_quorum(promises, missing):
            complaints = [signed for peer in missing if peer not in promises for signed in missing[peer]]
            cited = tuple((peer, promise.id) for peer, promise in promises.items())
            self._sign("propose", ballot, NO_SEAT, m.Proposal(entry, cited, tuple(complaints)))
            self.ballots.review()

    def _wish(
        self, ballot: int, promises: Mapping[int, m.Message], returning: m.Message | None
    ) -> m.Entry | None:
        """The reported vote of the highest ballot; with none, bar, then away, then back, then play."""
        if carried := self.ballots.carried(promises):
            return carried.entry
        for peer, complaints in self._pool.convictions(ballot).items():
            return m.Entry("bar", peer, tuple(complaints))
        for peer, complaints in self._pool.complaints(ballot).items():
            return m.Entry("away", peer, tuple(complaints))
        if returning is not None:
            return m.Entry("back", returning.body.author, (returning.signed,))
        return self.ballots.play()

    def _is_leaderless(self, ballot: int) -> bool:
        if self._pool.reached < ballot:
            return False
        waited_ms = self._watch.now_ms - self._mark("reached", ballot)
        is_missing = self._step.leader(ballot) in self._pool.complaints(ballot)
        return is_missing and waited_ms >= min(SKIP_LEADER_MS * (ballot - 1), self._watch.beat_ms)

    def _is_stale(self, ballot: int) -> bool:
        """There has been something to decide for two grace times, so any blame has had one to take effect."""
        if self._pool.reached < ballot or self._pool.signed("abandon", ballot, self._me):
            return False
        if not (self._has_voted(ballot) or self._owes_proposal(ballot) or self._is_left_behind(ballot)):
            return False
        since_ms = max(
            self._mark("wished", ballot), *(self._marks.get((it, ballot), 0) for it in ("due", "voted"))
        )
        return self._watch.overdue(since_ms, self._step.referee.terms.grace_ms)

    def _is_left_behind(self, ballot: int) -> bool:
        """Its complaints may need those of a peer that is ahead, whose grounds for moving on were lost."""
        pool, accused = self._pool, (*self._step.present, *self._step.barrable)
        is_behind = max(pool.ballots.values()) > ballot
        return is_behind and any(pool.signed("complain", ballot, self._me, peer) for peer in accused)

    def _abandon(self, ballot: int) -> None:
        self._sign("abandon", ballot, NO_SEAT, m.Abandon())

    def _vote(self, ballot: int, result: Result) -> None:
        """A peer that cannot put a cheat out stops, or the cheat would finish with a clean log."""
        if result.entry.kind == "play" and self._watch.must_rely_on_a_cheat(self._step):
            return
        self._store_grounds(result.entry, ballot)
        self._sign("vote", ballot, NO_SEAT, result.vote)
        self._mark("voted", ballot)

    def _has_voted(self, ballot: int) -> bool:
        return bool(self._pool.signed("vote", ballot, self._me))

    def _my_vote(self, ballot: int) -> m.Vote:
        vote = self._pool.payloads[self._pool.signed("vote", ballot, self._me)[0].id]
        assert isinstance(vote, m.Vote)
        return vote

    def _mark(self, what: str, ballot: int) -> int:
        """When this was first noticed."""
        return self._marks.setdefault((what, ballot), self._watch.now_ms)
