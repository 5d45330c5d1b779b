"""Branches of the games that releases 0.1.0 and 0.2.0 stored, which begin again from a position.

Such a branch has its parent's peers and seats, and carries the parent's last final entry. The votes on it
are for the hash of the position, so nobody can branch from a position that its signers did not reach.
"""

from collections.abc import Collection
from typing import Any

from msgspec import Struct, structs

from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.log import Log
from fairtable.deal.versions import parent_position
from fairtable.encoding import Malformed, digest, unpack
from fairtable.terms import Branch, Fork, Parent, Start, Terms


class Departure(Struct, frozen=True):
    """Where a branch left its parent."""

    ending: bytes | None
    """The hash of the parent's last final entry, if it had one."""
    signers: tuple[int, ...]


class _Certified(Struct, frozen=True):
    entry: m.Entry
    step: int
    vote: m.Vote
    voters: tuple[int, ...]


def branch_terms(log: Log, starters: tuple[int, ...], nonce: bytes, caught: Collection[int]) -> Terms:
    terms, earlier = log.terms, log.terms.old_branch
    if not log.finals and earlier is not None and earlier.parent is not None:
        able = tuple([peer for peer in starters if peer in earlier.starters])
        branch = structs.replace(earlier, starters=able)
    else:
        plays = (data for data in log.finals if unpack(data, m.Final).entry.kind == "play")
        parent = Parent(terms.nonce, terms.start_in_id, next(plays, b""), b"".join(log.finals[-1:]))
        branch = Branch(log.fingerprint or b"", log.step.number, log.step.encoded, starters, parent)
    barred = tuple(sorted({*branch.barred, *caught} - set(branch.starters)))
    return structs.replace(terms, nonce=nonce, start=Start(2, structs.replace(branch, barred=barred)))


def fork_from(log: Log, terms: Terms) -> Fork | None:
    """None unless the terms are of a true branch of the log's game."""
    if (branch := terms.old_branch) is None or terms.parent_id != log.game:
        return None
    try:
        departure = check_fork(terms, log.referee.rules)
    except (m.Forged, Malformed):
        return None
    return Fork(log.terms.nonce, branch.step, (departure and departure.ending) or log.game, branch.starters)


def check_fork(terms: Terms, rules: r.Rules[Any]) -> Departure | None:
    """None unless the terms are of a branch in protocol 2. Raises `Forged` or `Malformed`."""
    branch, game = terms.old_branch, terms.parent_id
    if branch is None or terms.protocol == 1:
        return None
    if branch.parent is None or game is None:
        raise m.Forged("it does not name that game")
    parent = branch.parent
    first = _certified(terms, game, parent.first) if parent.first else None
    if branch.fingerprint != (first.vote.entry if first else b"") or (first and first.entry.kind != "play"):
        raise m.Forged("the fingerprint is not that of the game that it left")
    if not parent.last:
        if first or branch.step or branch.position != _opening_position(terms, parent, rules):
            raise m.Forged("the position is not the one that the game began with")
        return Departure(None, ())
    last = _certified(terms, game, parent.last)
    if (last.step + 1, last.vote.state) != (branch.step, m.state_hash(branch.position)):
        raise m.Forged("the position is not the one that the last entry led to")
    position = parent_position(branch, rules)
    if any(member.barred and peer in branch.starters for peer, member in enumerate(position.members)):
        raise m.Forged("one of those who start it was put out of that game")
    present = set(position.present)
    if last.entry.kind in ("away", "back") and last.entry.peer is not None:
        present ^= {last.entry.peer}
    if not present.issuperset(last.voters) or 2 * len(last.voters) <= len(present):
        raise m.Forged("the last entry lacks the votes of a majority")
    return Departure(last.vote.entry, last.voters)


def _certified(terms: Terms, game: bytes, data: bytes) -> _Certified:
    final = unpack(data, m.Final)
    votes = [m.read(terms, game, signed).body for signed in final.votes]
    voters = tuple([vote.author for vote in votes])
    said = {(vote.purpose, vote.step, vote.previous, vote.ballot, vote.payload) for vote in votes}
    if len(said) != 1 or votes[0].purpose != "vote" or list(voters) != sorted(set(voters)):
        raise m.Forged("the votes on an entry do not agree")
    vote = unpack(votes[0].payload, m.Vote)
    if vote.entry != m.entry_hash(votes[0].step, votes[0].previous, final.entry):
        raise m.Forged("an entry is not the one that the table voted for")
    return _Certified(final.entry, votes[0].step, vote, voters)


def _opening_position(terms: Terms, parent: Parent, rules: r.Rules[Any]) -> bytes | None:
    """A branch that made no entry is never a parent: its own parent stands in its place."""
    if isinstance(parent.start, bytes) and parent.start != digest("start", Start(2)):
        return None
    start = Start(2) if isinstance(parent.start, bytes) else parent.start
    return Log(structs.replace(terms, nonce=parent.nonce, start=start), rules).step.encoded
