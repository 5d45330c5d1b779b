"""A game's final entries, each checked before it is kept, and the evidence held against its peers."""

from typing import Any

from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.step import Result, Step
from fairtable.deal.versions import referee_for
from fairtable.encoding import unpack
from fairtable.terms import Terms


class Log:
    def __init__(self, terms: Terms, rules: r.Rules[Any]) -> None:
        self.referee = referee_for(terms, rules)
        self.step = Step.first(self.referee)
        self.finals: list[bytes] = []
        self.fingerprint: bytes | None = None
        self._last_votes: tuple[m.Signed, ...] = ()
        self.barred_before = self._barred()
        """The peers that a branch starts without, for what they did in another game."""

    @property
    def ending(self) -> bytes | None:
        """The hash of the last final entry, which covers every entry before it."""
        return self.step.previous if self.finals else None

    @property
    def unsigned(self) -> tuple[int, ...]:
        """The seats of people whose machine has no vote on the last final entry."""
        seats = enumerate(self.referee.terms.seats if self.finals else ())
        voters = {unpack(signed.body, m.Body).author for signed in self._last_votes}
        return tuple([n for n, seat in seats if seat.peer is not None and seat.peer not in voters])

    @property
    def put_out(self) -> list[int]:
        """The peers that this log bars. Its record must hold evidence against each."""
        return [peer for peer in self._barred() if peer not in self.barred_before]

    def append(self, final: m.Final, data: bytes) -> Result:
        """Raises `Forged`, `Malformed` or `Diverged`, and then changes nothing."""
        result = self.step.certify(final)
        self.finals.append(data)
        self._last_votes = final.votes
        self.step = self.step.after(result)
        if self.fingerprint is None and final.entry.kind == "play":
            self.fingerprint = result.vote.entry
        return result

    def judge(self, evidence: m.Evidence) -> tuple[int, str]:
        """The peer that evidence convicts, and of what. Raises `Forged` or `Malformed`."""
        first, *others = (m.read(self.referee.terms, self.referee.game, s) for s in evidence.signed)
        body = first.body
        if others:
            other = others[0]
            same_place = (body.step, body.previous) == (other.body.step, other.body.previous)
            if not same_place or first.slot != other.slot or first.id == other.id or body.purpose == "beat":
                raise m.Forged("two messages do not contradict each other")
            return body.author, "told two peers different things"
        if body.purpose != "part" or body.step > self.step.number:
            raise m.Forged("a message is no part of this game so far")
        step = self._step_at(body.step)
        try:
            step.check_part(step.read(first.signed))
        except r.Illegal as offence:
            return body.author, str(offence)
        raise m.Forged("a part is legal")

    def _barred(self) -> list[int]:
        return [peer for peer, member in enumerate(self.step.position.members) if member.barred]

    def _step_at(self, number: int) -> Step:
        if number == self.step.number:
            return self.step
        step = Step.first(self.referee)
        for data in self.finals[:number]:
            step = step.after(step.run(unpack(data, m.Final).entry))
        return step
