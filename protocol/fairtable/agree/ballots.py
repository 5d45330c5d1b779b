"""Recovery: single-decree Paxos in which every claim carries its signed justification.

1. A promise reports its author's latest vote. It is sound if what it reports is: a legal play for
   ballot 0, or else a sound proposal.
2. A proposal is sound if it cites sound promises from a quorum of its ballot, and carries forward the
   vote of the highest ballot that they report. With none reported, any justified entry will do.
3. Two values at that highest ballot prove that someone signed twice. That signer's report is ignored,
   and the value reported most is taken.
4. Ballot 0 takes everyone's vote. Once a majority says that it gave none, nothing of ballot 0 is carried,
   so a liar cannot put off a removal by reporting a play at every step.

Soundness can be unknown for a while, as cited messages and bots' moves arrive.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import cast

from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.pool import Pool
from fairtable.agree.step import Result
from fairtable.deal.parts import NO_SEAT
from fairtable.encoding import Malformed

Report = tuple[int, Result]
"""A ballot, and what was voted for in it."""


class _Unknown(Exception):
    """Something that a message depends on has not arrived."""


class Ballots:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._step = pool.step
        self.bots: tuple[r.Move, ...] | None = None if pool.step.need and pool.step.need.bots else ()
        """This machine's own moves for the bots, which every play that it votes for must match."""
        self._reports: dict[bytes, Report | None] = {}
        self._proposed: dict[bytes, Result] = {}
        self._unsound: set[bytes] = set()

    @property
    def awaits_bots(self) -> bool:
        """Whether this machine can work out the bots' moves, and has not yet."""
        return self.bots is None and self._step.bots_position is not None

    def play(self) -> m.Entry | None:
        """The play that this peer holds all the parts of."""
        need, parts = self._step.need, self._pool.parts
        if need is None or len(parts) < len(need.owed):
            return None
        signed = tuple([parts[owed].signed for owed in need.owed])
        self._step.deal_to_bots(signed)
        return None if self.bots is None else m.Entry("play", None, signed, self.bots)

    def review(self) -> None:
        """Settle what can be settled. A message cites only lower ballots, or promises of its own."""
        waiting = [
            message
            for key, message in self._pool.messages.items()
            if message.body.purpose in ("promise", "propose")
            and not (key in self._reports or key in self._proposed or key in self._unsound)
        ]
        for message in sorted(waiting, key=lambda it: (it.body.ballot, it.body.purpose == "propose")):
            payload = self._pool.payloads[message.id]
            try:
                if isinstance(payload, m.Promise):
                    self._reports[message.id] = self._report(payload)
                else:
                    self._proposed[message.id] = self._justify(message.body.ballot, cast(m.Proposal, payload))
            except _Unknown:
                pass
            except (m.Forged, Malformed, r.Illegal):
                self._unsound.add(message.id)

    def promises(self, ballot: int) -> dict[int, m.Message]:
        """One sound promise from each peer that has made one."""
        return {it.body.author: it for it in self._pool.each("promise", ballot) if it.id in self._reports}

    def proposals(self, ballot: int) -> list[tuple[m.Message, Result]]:
        made = self._pool.signed("propose", ballot, self._step.leader(ballot))
        return [(message, self._proposed[message.id]) for message in made if message.id in self._proposed]

    def carried(self, promises: Mapping[int, m.Message]) -> Result | None:
        """The entry that these promises oblige a leader to propose."""
        reports = {peer: report for peer, it in promises.items() if (report := self._reports[it.id])}
        if not reports:
            return None
        highest = max(ballot for ballot, _ in reports.values())
        if highest == 0 and len(promises) - len(reports) >= self._step.majority:
            return None
        tied = {peer: result for peer, (ballot, result) in reports.items() if ballot == highest}
        liars = self._double_signers(highest, list(tied.values()))
        counts = Counter(result.vote.entry for peer, result in tied.items() if peer not in liars)
        return max(tied.values(), key=lambda result: (counts[result.vote.entry], result.vote.entry))

    def _double_signers(self, ballot: int, results: Sequence[Result]) -> set[int]:
        if len({result.vote.entry for result in results}) == 1:
            return set()
        if ballot:
            return {self._step.leader(ballot)}
        columns = zip(*(result.entry.signed for result in results), strict=True)
        return {
            self._step.read(parts[0]).body.author for parts in columns if len({p.body for p in parts}) > 1
        }

    def _report(self, promise: m.Promise) -> Report | None:
        if promise.entry is not None:
            if promise.entry.kind != "play":
                raise m.Forged("ballot 0 carries only plays")
            return 0, self._run(promise.entry)
        if promise.proposal is None:
            return None
        ballot, cited = promise.proposal
        self._cite(cited, ("propose", ballot, NO_SEAT, self._step.leader(ballot)))
        if cited not in self._proposed:
            raise _Unknown
        return ballot, self._proposed[cited]

    def _justify(self, ballot: int, proposal: m.Proposal) -> Result:
        promises = {
            peer: self._cite(key, ("promise", ballot, NO_SEAT, peer)) for peer, key in proposal.promises
        }
        if any(promise.id not in self._reports for promise in promises.values()):
            raise _Unknown
        if not self._step.is_quorum(promises, self._step.missing(proposal.complaints, ballot)):
            raise m.Forged("a proposal lacks promises")
        result = self._run(proposal.entry)
        carried = self.carried(promises)
        if carried is not None and carried.vote.entry != result.vote.entry:
            raise m.Forged("a proposal drops a vote that it must carry forward")
        if carried is None and proposal.entry.kind in ("away", "bar"):
            self._step.upheld(proposal.entry.signed, ballot)
        return result

    def _cite(self, cited: bytes, slot: m.Slot) -> m.Message:
        message = self._pool.messages.get(cited)
        if message is None:
            raise _Unknown
        if message.slot != slot or cited in self._unsound:
            raise m.Forged("a message rests on an unsound one")
        return message

    def _run(self, entry: m.Entry) -> Result:
        if entry.kind == "play":
            self._step.deal_to_bots(entry.signed)
            if self.bots is None:
                raise _Unknown
            if entry.bots != self.bots:
                raise m.Forged("an entry steers the bots")
            for signed in entry.signed:
                self._pool.add(self._step.read(signed))
        return self._step.run(entry)
