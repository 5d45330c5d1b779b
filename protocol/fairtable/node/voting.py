"""This peer's votes for a cup's next game. A vote is a salted hash until the lobby lists those that count."""

from fairtable.encoding import digest
from fairtable.node.outputs import CannotDo
from fairtable.reasons import because
from fairtable.room.ballot import VOTE_LABEL, is_genuine, mark_of
from fairtable.room.notes import MAX_MEMBERS, CupSoFar, SealedVote, Vote, Votes, Who
from fairtable.room.people import Attendee
from fairtable.room.room import Room

_MOST_CHANGES = 256


class Voting:
    def __init__(self, room: Room, entropy: bytes) -> None:
        self._room, self._entropy = room, entropy
        self._cast: list[tuple[bytes, Vote, SealedVote]] = []
        """Earlier votes are kept too, since one may have been listed just before it was changed."""
        self._salts = 0

    @property
    def cup(self) -> CupSoFar | None:
        """The cup, if its next game is still to be voted for."""
        cup = self._room.plan.running_cup if self._room.plan else None
        return cup if cup and cup.choices else None

    @property
    def voters(self) -> list[Attendee]:
        return [attendee for attendee in self._room.attendance.queue if attendee.can_answer]

    @property
    def own(self) -> Votes:
        """The votes that this peer's card shows."""
        room = self._room
        if not (self._cast and room.plan and (cup := room.plan.running_cup)):
            return Votes()
        leg, ballot = cup.next_leg, room.closed_ballot(cup)
        cast = [(vote, sealed) for each, vote, sealed in self._cast if each == leg]
        latest = {vote.who: sealed for vote, sealed in cast if room.attendance.state_of(vote.who) != "gone"}
        opened = {vote.who: vote for vote, sealed in cast if ballot and sealed in ballot.sealed}
        return Votes(leg, tuple(latest.values()), tuple(opened.values())[:MAX_MEMBERS])

    def cast(self, number: int, game: str) -> None:
        who = Who(self._room.me, number)
        if (cup := self.cup) is None or cup.closed:
            raise CannotDo(because("ballot closed"))
        if game not in cup.choices:
            raise CannotDo(because("not on the ballot"))
        if all(attendee.who != who for attendee in self.voters):
            raise CannotDo(because("no seat to vote"))
        if game != self.choice_of(number):
            self._salts += 1
            vote = Vote(who, game, digest("room/vote salt", self._entropy, self._salts))
            mark = mark_of(cup.next_leg, vote)
            sealed = SealedVote(who, mark, self._room.identity.sign(VOTE_LABEL, mark))
            self._cast = [*self._cast[-_MOST_CHANGES:], (cup.next_leg, vote, sealed)]

    def choice_of(self, number: int) -> str:
        wanted = self.cup.next_leg if self.cup else b"", number
        return next((v.game for leg, v, _ in reversed(self._cast) if (leg, v.who.number) == wanted), "")

    def sealed(self) -> dict[Who, SealedVote]:
        """The votes of those who want a seat, even if their screen has dropped off since."""
        room = self._room
        if (cup := self.cup) is None:
            return {}
        cards = {key: card.votes for key, card in room.present.items()} | {room.me: self.own}
        shown = {
            vote.who: vote
            for key, votes in cards.items()
            for vote in (votes.sealed if votes.leg == cup.next_leg else ())
            if vote.who.key == key and is_genuine(vote)
        }
        return {s.who: shown[s.who] for s in room.attendance.listed if s.member.wants_seat and s.who in shown}
