"""The sealed ballot for a cup's next game. A vote is a salted hash until the lobby lists those that count."""

from collections import Counter

from fairtable.encoding import digest
from fairtable.node.outputs import CannotDo
from fairtable.room.notes import CupPlan, Vote, Votes, Who
from fairtable.room.people import Sitter
from fairtable.room.room import Room

_MOST_CHANGES = 256


def seal(leg: bytes, key: bytes, vote: Vote) -> bytes:
    return digest("room/vote", leg, key, vote)


class Voting:
    def __init__(self, room: Room, entropy: bytes) -> None:
        self._room, self._entropy = room, entropy
        self._cast: list[tuple[bytes, Vote]] = []
        """Earlier votes too, since one may have been listed just before it was changed."""
        self._salts = 0

    @property
    def cup(self) -> CupPlan | None:
        """The cup, if its next game is still to be voted for."""
        cup = self._room.lobby.plan.running_cup if self._room.lobby else None
        return cup if cup and cup.choices else None

    @property
    def voters(self) -> list[Sitter]:
        return [sitter for sitter in self._room.company.queue if sitter.can_answer]

    @property
    def own(self) -> Votes:
        """For this peer's card."""
        if (cup := self.cup) is None:
            return Votes()
        leg = cup.next_leg
        cast = {seal(leg, self._room.me, vote): vote for each, vote in self._cast if each == leg}
        company, me = self._room.company, self._room.me
        cast = {key: vote for key, vote in cast.items() if company.state_of(Who(me, vote.number)) != "gone"}
        opened = {vote.number: vote for sealed, vote in cast.items() if sealed in cup.sealed}
        return Votes(leg, {vote.number: sealed for sealed, vote in cast.items()}, tuple(opened.values()))

    def cast(self, number: int, game: str) -> None:
        if (cup := self.cup) is None or cup.sealed:
            raise CannotDo("The votes have been counted.")
        if game not in cup.choices:
            raise CannotDo("That game is not on the ballot.")
        if all(sitter.who != Who(self._room.me, number) for sitter in self.voters):
            raise CannotDo("Take a seat to vote.")
        if game != self.choice_of(number):
            self._salts += 1
            vote = Vote(number, game, digest("room/vote salt", self._entropy, self._salts))
            self._cast = [*self._cast[-_MOST_CHANGES:], (cup.next_leg, vote)]

    def choice_of(self, number: int) -> str:
        leg = self.cup.next_leg if self.cup else b""
        return next((v.game for each, v in reversed(self._cast) if (each, v.number) == (leg, number)), "")

    def sealed(self) -> dict[Who, bytes]:
        """The votes of those who want a seat, even if their screen has dropped off since."""
        cards = self._cards()
        playing = (sitter.who for sitter in self._room.company.listed if sitter.member.wants_seat)
        found = {who: cards.get(who.key, Votes()).sealed.get(who.number) for who in playing}
        return {who: sealed for who, sealed in found.items() if sealed}

    def opened(self) -> Counter[str]:
        """The votes for each game, of those listed that have been opened."""
        cup, cards = self.cup, self._cards()
        if cup is None:
            return Counter()
        games = {seal(each.leg, key, vote): vote.game for key, each in cards.items() for vote in each.opened}
        return Counter(game for sealed, game in games.items() if sealed in cup.sealed and game in cup.choices)

    def _cards(self) -> dict[bytes, Votes]:
        cup, room = self.cup, self._room
        cards = {key: card.votes for key, card in room.present.items()} | {room.me: self.own}
        return {key: votes for key, votes in cards.items() if cup and votes.leg == cup.next_leg}
