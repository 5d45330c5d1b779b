"""The count of a cup's ballot. Every peer makes its own, from the signed votes."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

from fairtable.encoding import digest
from fairtable.keys import is_signed
from fairtable.room.notes import ClosedBallot, PeerCard, SealedVote, Vote, Who

VOTE_LABEL = "room/vote"


def mark_of(leg: bytes, vote: Vote) -> bytes:
    return digest("room/vote", leg, vote)


@lru_cache(maxsize=256)
def is_genuine(vote: SealedVote) -> bool:
    return is_signed(vote.who.key, VOTE_LABEL, vote.mark, vote.signature)


def opened_votes(ballot: ClosedBallot, cards: Iterable[PeerCard]) -> dict[Who, Vote]:
    """One vote for each voter whom the ballot lists. The organiser can neither hide one nor add one."""
    listed = {vote.who: vote.mark for vote in ballot.sealed if is_genuine(vote)}
    shown = [*ballot.opened, *(vote for card in cards for vote in card.votes.opened)]
    return {vote.who: vote for vote in shown if listed.get(vote.who) == mark_of(ballot.leg, vote)}


def tally_of(
    ballot: ClosedBallot, cards: Iterable[PeerCard], voters: Collection[Who]
) -> dict[str, int] | None:
    """None while votes are still being opened."""
    opened = opened_votes(ballot, cards)
    if len(opened) < len(ballot.sealed) and not ballot.overdue:
        return None
    return dict(sorted(Counter(vote.game for who, vote in opened.items() if who in voters).items()))
