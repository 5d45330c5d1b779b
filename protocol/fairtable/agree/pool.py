"""The signed messages of the step in hand. It holds a bounded number from each peer."""

from collections.abc import Iterable, Iterator

from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.step import Step
from fairtable.deal.need import Bids, Choices, Commitments
from fairtable.deal.parts import NO_SEAT, Part
from fairtable.encoding import unpack

BALLOTS_AHEAD = 3
"""Messages for a ballot further past a majority's are dropped. Relay brings them again when they matter."""

Payload = m.Vote | m.Promise | m.Proposal | m.Complaint | m.Abandon
_PAYLOADS: dict[m.Purpose, type[Payload]] = {
    "vote": m.Vote,
    "promise": m.Promise,
    "propose": m.Proposal,
    "complain": m.Complaint,
    "abandon": m.Abandon,
}


class Pool:
    def __init__(self, step: Step) -> None:
        self.step = step
        self.messages: dict[bytes, m.Message] = {}
        self.payloads: dict[bytes, Payload] = {}
        self.parts: dict[tuple[int, int], m.Message] = {}
        """The first legal part of each peer and seat."""
        self.votes: dict[tuple[int, m.Vote], dict[int, m.Signed]] = {}
        """By ballot and vote, then by voter."""
        self.ballots = dict.fromkeys(step.present, 0)
        """The highest ballot that each peer has promised."""
        self._asked_for = dict.fromkeys(step.present, 0)
        """The same, or the one after the last that it abandoned."""
        self.evidence: list[m.Evidence] = []
        """Found and not yet taken."""
        self.stirred = True
        """Whether a message has come that something may follow from. The reader clears it.

        Most do not: a part, or a vote like the rest, that is neither the last nor a person's choice.
        """
        self._awaits_people = isinstance(step.need, Commitments | Choices | Bids)
        self._decoded_votes: dict[bytes, m.Vote] = {}
        self._slots: dict[m.Slot, list[m.Message]] = {}
        self._cited: set[tuple[bytes, m.Slot]] = set()

    @property
    def reached(self) -> int:
        """The highest ballot that a majority has promised or asked for."""
        return sorted(self._asked_for.values())[-self.step.majority]

    def signed(self, purpose: m.Purpose, ballot: int, author: int, seat: int = NO_SEAT) -> list[m.Message]:
        """More than one proves that the author is a cheat."""
        return self._slots.get((purpose, ballot, seat, author), [])

    def part(self, peer: int, seat: int) -> Part | None:
        message = self.parts.get((peer, seat))
        return None if message is None else self.step.check_part(message).part

    def each(self, purpose: m.Purpose, ballot: int, seat: int = NO_SEAT) -> Iterator[m.Message]:
        for author in self.step.present:
            yield from self.signed(purpose, ballot, author, seat)

    def complaints(self, ballot: int) -> dict[int, list[m.Signed]]:
        """A majority's complaints against each peer that is missing for a ballot."""
        return self._upheld(ballot, self.step.present)

    def convictions(self, ballot: int) -> dict[int, list[m.Signed]]:
        """A majority's word, against each peer that is away, that they hold evidence."""
        return self._upheld(ballot, self.step.barrable)

    def is_cited(self, message: m.Message) -> bool:
        return (message.id, message.slot) in self._cited

    def _upheld(self, ballot: int, accused: Iterable[int]) -> dict[int, list[m.Signed]]:
        found = {}
        for peer in accused:
            said = {message.body.author: message.signed for message in self.each("complain", ballot, peer)}
            if len(said) >= self.step.majority:
                found[peer] = list(said.values())
        return found

    def add(self, message: m.Message, *, trusted: bool = False) -> bool:
        """Whether the message is new, and kept. Raises `Forged` or `Malformed`."""
        body = message.body
        if message.id in self.messages or body.purpose == "beat":
            return False
        slot = message.slot
        twins = self._slots.get(slot, ())
        too_far = body.ballot > BALLOTS_AHEAD and body.ballot > self.reached + BALLOTS_AHEAD
        if not trusted and (too_far or (len(twins) > 1 and not self.is_cited(message))):
            return False
        if body.purpose == "part":
            self._add_part(message)
        else:
            self._add_payload(message)
        if len(twins) == 1:
            self.evidence.append(m.Evidence((twins[0].signed, message.signed)))
        if self.evidence or body.ballot:
            self.stirred = True
        self._slots[slot] = [*twins, message]
        self.messages[message.id] = message
        return True

    def _add_part(self, message: m.Message) -> None:
        try:
            self.step.check_part(message)
        except r.Illegal:
            self.evidence.append(m.Evidence((message.signed,)))
        else:
            self.parts.setdefault((message.body.author, message.body.seat), message)
            if self._awaits_people or (self.step.need and len(self.parts) == len(self.step.need.owed)):
                self.stirred = True

    def _add_payload(self, message: m.Message) -> None:
        body = message.body
        if body.purpose == "complain":
            self.step.read_complaint(body)
        elif body.seat != NO_SEAT or (body.ballot == 0 and body.purpose != "vote"):
            raise m.Forged("a message is out of place")
        known = self._decoded_votes.get(body.payload) if body.purpose == "vote" else None
        payload = known or unpack(body.payload, _PAYLOADS[body.purpose])
        if isinstance(payload, m.Vote):
            self._decoded_votes[body.payload] = payload
            voters = self.votes.setdefault((body.ballot, payload), {})
            voters[body.author] = message.signed
            if len(self.votes) > 1 or len(voters) == len(self.step.present):
                self.stirred = True
        elif isinstance(payload, m.Promise):
            self._note_promise(body, payload)
        elif isinstance(payload, m.Proposal):
            self._note_proposal(body, payload)
        elif isinstance(payload, m.Abandon):
            self._asked_for[body.author] = max(self._asked_for[body.author], body.ballot + 1)
        self.payloads[message.id] = payload

    def _note_promise(self, body: m.Body, promise: m.Promise) -> None:
        if promise.proposal is not None:
            ballot, cited = promise.proposal
            if promise.entry is not None or not 0 < ballot < body.ballot:
                raise m.Forged("a promise reports a vote that cannot have been")
            self._cited.add((cited, ("propose", ballot, NO_SEAT, self.step.leader(ballot))))
        self.ballots[body.author] = max(self.ballots[body.author], body.ballot)
        self._asked_for[body.author] = max(self._asked_for[body.author], body.ballot)

    def _note_proposal(self, body: m.Body, proposal: m.Proposal) -> None:
        if body.author != self.step.leader(body.ballot) or len(dict(proposal.promises)) < len(
            proposal.promises
        ):
            raise m.Forged("a proposal is out of place")
        for author, cited in proposal.promises:
            self._cited.add((cited, ("promise", body.ballot, NO_SEAT, author)))
