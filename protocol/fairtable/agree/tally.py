"""Reads the votes in a pool: which entry they make final, and who has reached another state."""

from collections.abc import Iterator

from fairtable.agree import messages as m
from fairtable.agree.pool import Pool
from fairtable.agree.step import Result


def find_final(pool: Pool) -> m.Final | None:
    step = pool.step
    for (ballot, vote), voters in pool.votes.items():
        if len(voters) < step.majority or vote.entry not in step.results:
            continue
        missing = pool.complaints(ballot) if ballot else {}
        if step.is_quorum(voters, missing):
            complaints = [signed for peer in missing if peer not in voters for signed in missing[peer]]
            votes = tuple([voters[peer] for peer in sorted(voters)])
            return m.Final(step.results[vote.entry].entry, votes, tuple(complaints))
    return None


def dissenters(pool: Pool) -> Iterator[tuple[int, m.Vote, Result]]:
    """Each peer that voted for a known entry with another state hash, and this machine's own result."""
    for (_, vote), voters in pool.votes.items():
        result = pool.step.results.get(vote.entry)
        if result is not None and result.vote != vote:
            for peer in voters:
                yield peer, vote, result
