"""A game's final entries, each checked before it is kept, and the evidence held against its peers."""

from functools import cached_property
from typing import Any

from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.step import Result, Step
from fairtable.deal.need import NextShuffle
from fairtable.deal.versions import referee_for
from fairtable.encoding import unpack
from fairtable.reasons import Why, because, why_of
from fairtable.terms import Terms


class Log:
    """A branch's log starts with the entries of the games that it descends from."""

    def __init__(self, terms: Terms, rules: r.Rules[Any]) -> None:
        self.terms = terms
        self.game = terms.id
        self.referee = referee_for(terms, rules)
        self._depths = {fork.step: depth for depth, fork in enumerate(terms.forks)}
        self.own_from = max(self._depths, default=0)
        """The number of the first entry that is not inherited."""
        self.step = self._past_any_fork(Step.first(self.referee))
        self.finals: list[bytes] = []
        self.fingerprint: bytes | None = None
        """Once there is a play entry, the hash of the first, or for a branch, its id."""
        self.has_begun = False
        """Whether a play is final that is not inherited."""
        self.ending_before: bytes | None = None
        """What the last final entry followed."""
        self.left_out = set(range(len(terms.peers)) if terms.branch else ())
        """In a branch, the peers that have signed nothing in any of its own entries."""
        self.last_shuffle = -1
        """The latest step that a shuffle was owed at, which may be the one in hand."""
        self._last_votes: tuple[m.Signed, ...] = ()
        self._barred_before = self.barred

    @property
    def is_behind_fork(self) -> bool:
        """The next entry is an earlier game's, so nobody may sign anything for it."""
        return self.step.number < self.own_from

    @property
    def ending(self) -> bytes | None:
        """The hash of the last final entry, which covers every entry before it."""
        return self.step.previous if self.finals else None

    @property
    def unsigned(self) -> tuple[int, ...]:
        """The seats of people whose machine has no vote on the last final entry."""
        seats = enumerate(self.terms.seats if self.finals else ())
        voters = {unpack(signed.body, m.Body).author for signed in self._last_votes}
        return tuple([n for n, seat in seats if seat.peer is not None and seat.peer not in voters])

    @property
    def put_out(self) -> list[int]:
        """The peers that this log bars. Its record must hold evidence against each."""
        return [peer for peer in self.barred if peer not in self._barred_before]

    @property
    def barred(self) -> list[int]:
        return [peer for peer, member in enumerate(self.step.position.members) if member.barred]

    def append(self, final: m.Final, data: bytes) -> Result:
        """Raises `Forged`, `Malformed` or `Diverged`, and then changes nothing."""
        step = self.step
        result = step.certify(final)
        is_own = not self.is_behind_fork
        if result.dealer.need is None and not is_own:
            raise m.Forged("it ends the game before its branch")
        self.step = self._past_any_fork(step.after(result))
        self.finals.append(data)
        if isinstance(self.step.need, NextShuffle):
            self.last_shuffle = self.step.number
        self._last_votes, self.ending_before = final.votes, step.previous
        if final.entry.kind == "play":
            self.fingerprint = self.fingerprint or (self.game if self._depths else result.vote.entry)
            self.has_begun = is_own
        if is_own and self.left_out:
            self.left_out -= {unpack(signed.body, m.Body).author for signed in final.entry.signed}
        return result

    def judge(self, evidence: m.Evidence) -> tuple[int, Why]:
        """The peer that evidence convicts, and of what. Raises `Forged` or `Malformed`."""
        game = unpack(evidence.signed[0].body, m.Body).game
        if game not in self._games:
            raise m.Forged("a message belongs to another game")
        first, *others = (m.read(self.terms, game, signed) for signed in evidence.signed)
        body = first.body
        if others:
            other = others[0]
            same_place = (body.step, body.previous) == (other.body.step, other.body.previous)
            if not same_place or first.slot != other.slot or first.id == other.id or body.purpose == "beat":
                raise m.Forged("two messages do not contradict each other")
            return body.author, because("two stories")
        if body.purpose != "part" or body.step > self.step.number:
            raise m.Forged("a message is no part of this game so far")
        step = self._step_at(body.step, game)
        try:
            step.check_part(step.read(first.signed))
        except r.Illegal as offence:
            return body.author, why_of(offence)
        raise m.Forged("a part is legal")

    @cached_property
    def _games(self) -> list[bytes]:
        """The id of each game that this one descends from, and then its own."""
        return [self.terms.forebear(depth).id for depth in range(len(self._depths) + 1)]

    def _past_any_fork(self, step: Step) -> Step:
        if (depth := self._depths.get(step.number)) is None:
            return step
        fork = self.terms.forks[depth]
        if step.previous != fork.previous:
            raise m.Forged("it is not the entry that the branch follows")
        if any(step.position.members[peer].barred for peer in fork.starters):
            raise m.Forged("one of those who start the branch was put out of the game")
        return step.branched(self._games[depth + 1], fork.starters)

    def _step_at(self, number: int, game: bytes) -> Step:
        """At a fork, the parent and the branch each have a step of that number."""
        if (number, game) == (self.step.number, self.step.game):
            return self.step
        step = Step.first(self.referee)
        for data in self.finals[:number]:
            step = self._past_any_fork(step)
            step = step.after(step.run(unpack(data, m.Final).entry))
        return step if step.game == game else self._past_any_fork(step)
