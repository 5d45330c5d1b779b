"""One step of the log: which entries may follow a position, and which votes make one final."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct

from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree import version1
from fairtable.deal.dealer import Dealer
from fairtable.deal.need import Need, Reveals, for_own_decks
from fairtable.deal.parts import NO_SEAT
from fairtable.deal.position import Position
from fairtable.deal.referee import Checked, Referee
from fairtable.deal.versions import dealer_for, first_position
from fairtable.effects import AwayReason
from fairtable.encoding import pack, unpack
from fairtable.reasons import because

_MAX_REMEMBERED_BYTES = 1 << 20


class Diverged(ValueError):
    """The table made an entry final that this machine finds illegal, or that leads it to another state."""

    def __init__(self, why: str, vote: m.Vote, voter: int, ours: bytes) -> None:
        super().__init__(why)
        self.vote = vote
        self.voter = voter
        self.ours = ours


class Result(Struct, frozen=True):
    """What an entry leads to."""

    entry: m.Entry
    vote: m.Vote
    encoded: bytes
    dealer: Dealer
    reason: AwayReason | None = None


class Step:
    """Remembers what it has checked, so that nothing is verified or applied twice."""

    def __init__(
        self,
        referee: Referee,
        game: bytes,
        position: Position[Any],
        encoded: bytes,
        previous: bytes,
        need: Need | None,
    ) -> None:
        self.referee = referee
        self.game = game
        """The id that this step's messages are signed under."""
        self.events: Sequence[r.Event] = ()
        """At the first step of a branch, what happened in the game as the others were left out."""
        self.position = position
        self.encoded = encoded
        self.previous = previous
        self.need = need
        self.number = position.step
        self.present = position.present
        self.majority = len(self.present) // 2 + 1
        self.barrable = tuple(
            [peer for peer, it in enumerate(position.members) if not (it.present or it.barred)]
            if referee.terms.protocol > 1
            else ()
        )
        """The peers that are away, and that a `bar` entry could keep from coming back."""
        self.bots_position = None if referee.bots_wait_for_dice(need) else position
        """What the bots choose from. If they wait for the dice, it is None until `deal_to_bots`."""
        self.results: dict[bytes, Result] = {}
        self._read: dict[m.Signed, m.Message] = {}
        self._read_bytes = 0
        self._checked: dict[bytes, Checked] = {}

    @classmethod
    def first(cls, referee: Referee) -> "Step":
        position = first_position(referee)
        enrolments = for_own_decks(position, referee.terms)
        return cls(referee, referee.game, position, referee.freeze(position), referee.game, enrolments)

    def after(self, result: Result) -> "Step":
        dealer = result.dealer
        return Step(self.referee, self.game, dealer.position, result.encoded, result.vote.entry, dealer.need)

    def after_unchecked_shuffle(self, message: m.Message) -> "Step":
        """The step that would follow, if the shuffle's proof should hold. Raises `Illegal`."""
        assert self.need is not None
        entry = m.Entry("play", None, (message.signed,))
        dealer = dealer_for(self.referee, self.referee.thaw(self.encoded))
        dealer.play(self.need, [self.referee.read_shuffle(self.position, message.body.payload)], {})
        encoded = self.referee.freeze(dealer.position)
        return Step(self.referee, self.game, dealer.position, encoded, self._hash(entry), dealer.need)

    def branched(self, game: bytes, starters: Sequence[int]) -> "Step":
        """The step that a branch has in place of this one."""
        dealer = dealer_for(self.referee, self.referee.thaw(self.encoded))
        dealer.branch(starters)
        encoded = self.referee.freeze(dealer.position)
        step = Step(self.referee, game, dealer.position, encoded, self.previous, dealer.need)
        step.events = [event for _, events in dealer.shots for event in events]
        return step

    def leader(self, ballot: int) -> int:
        return self.present[(self.number + ballot) % len(self.present)]

    def body(self, purpose: m.Purpose, ballot: int, seat: int, author: int, payload: object) -> m.Body:
        return m.Body(purpose, self.game, self.number, self.previous, ballot, seat, author, pack(payload))

    def remember(self, message: m.Message) -> None:
        if self._read_bytes < _MAX_REMEMBERED_BYTES:
            self._read[message.signed] = message
            self._read_bytes += len(message.signed.body)

    def read(self, signed: m.Signed, body: m.Body | None = None) -> m.Message:
        """A message that a present peer signed for this step."""
        if message := self._read.get(signed):
            return message
        message = m.read(self.referee.terms, self.game, signed, body)
        body = message.body
        if (body.step, body.previous) != (self.number, self.previous):
            raise m.Forged(f"a message made for step {body.step} does not follow the entry before it")
        if body.author not in self.present:
            raise m.Forged(f"{self.referee.terms.name_of(body.author)} is away and has no say")
        self.remember(message)
        return message

    def check_part(self, message: m.Message) -> Checked:
        """Raises `Illegal`."""
        if message.id not in self._checked:
            body = message.body
            if self.need is None or body.ballot:
                raise r.Illegal(because("part not asked for"))
            checked = self.referee.check(self.position, self.need, body.author, body.seat, body.payload)
            self._checked[message.id] = checked
        return self._checked[message.id]

    def read_complaint(self, body: m.Body) -> AwayReason:
        """A peer that is away can be complained of only as a cheat. Raises `Forged` or `Malformed`."""
        if body.purpose != "complain" or not body.ballot:
            raise m.Forged("a message is no complaint")
        reason = unpack(body.payload, m.Complaint).reason
        if body.seat not in self.present and (body.seat not in self.barrable or reason != "caught"):
            raise m.Forged("a complaint is out of place")
        return reason

    def upheld(self, complaints: Sequence[m.Signed], ballot: int) -> dict[int, AwayReason]:
        """The peers that a majority complains of in a ballot. Every complaint must be needed."""
        reasons: dict[int, dict[int, AwayReason]] = {}
        for signed in complaints:
            body = self.read(signed).body
            if body.ballot != ballot or body.author in reasons.setdefault(body.seat, {}):
                raise m.Forged("a complaint is repeated, or for another ballot")
            reasons[body.seat][body.author] = self.read_complaint(body)
        if any(len(said) < self.majority for said in reasons.values()):
            raise m.Forged("too few peers complain")
        return {peer: self._reason(peer, said) for peer, said in reasons.items()}

    def missing(self, complaints: Sequence[m.Signed], ballot: int) -> dict[int, AwayReason]:
        """The present peers that a ballot may do without."""
        missing = self.upheld(complaints, ballot)
        if not missing.keys() <= set(self.present):
            raise m.Forged("a complaint is out of place")
        return missing

    def is_quorum(self, heard: Collection[int], missing: Collection[int]) -> bool:
        """Every present peer that is not missing, and at least a strict majority."""
        return len(heard) >= self.majority and {*heard, *missing}.issuperset(self.present)

    def run(self, entry: m.Entry) -> Result:
        """Check an entry and apply it to a copy. Raises `Forged`, `Malformed` or `Illegal`."""
        return self._run(entry, self._hash(entry))

    def deal_to_bots(self, parts: Sequence[m.Signed]) -> Position[Any]:
        """Nobody can vary a share, so any legal parts give the same. Raises as `run` does."""
        if self.bots_position is None:
            assert isinstance(self.need, Reveals)
            dealer = dealer_for(self.referee, self.referee.thaw(self.encoded))
            dealer.deal_to_bots(self.need, self._parts(self.need, parts))
            self.bots_position = dealer.position
        return self.bots_position

    def _hash(self, entry: m.Entry) -> bytes:
        for entry_hash, result in self.results.items():
            if result.entry is entry:
                return entry_hash
        return m.entry_hash(self.number, self.previous, entry, self._read)

    def _run(self, entry: m.Entry, entry_hash: bytes) -> Result:
        known = self.results.get(entry_hash)
        if known is not None and known.entry == entry:
            return known
        if self.need is None:
            raise m.Forged("an entry follows the end of the game")
        if (entry.kind == "play") != (entry.peer is None) or (entry.bots and entry.kind != "play"):
            raise m.Forged("an entry is of no known form")
        dealer = dealer_for(self.referee, self.referee.thaw(self.encoded))
        reason = None
        if entry.peer is None:
            dealer.play(self.need, self._parts(self.need, entry.signed), self._bots(self.need, entry))
        elif entry.kind == "away":
            reason = self._check_complaints(entry, entry.peer, self.present if len(self.present) > 1 else ())
            dealer.away(entry.peer, barred=reason == "caught")
        elif entry.kind == "bar":
            self._check_complaints(entry, entry.peer, self.barrable)
            dealer.bar(entry.peer)
        else:
            beats = [m.read(self.referee.terms, self.game, signed) for signed in entry.signed]
            if len(beats) != 1 or beats[0].body.author != entry.peer or not self.may_return(beats[0]):
                raise m.Forged("a peer is taken back that did not ask, or may not")
            dealer.back(entry.peer)
        encoded = self.referee.freeze(dealer.position)
        result = Result(entry, m.Vote(entry_hash, m.state_hash(encoded)), encoded, dealer, reason)
        self.results[entry_hash] = result
        return result

    def may_return(self, beat: m.Message) -> bool:
        body = beat.body
        member = self.position.members[body.author]
        return (
            (body.purpose, body.payload) == ("beat", pack(m.Beat("return")))
            and not (member.present or member.barred)
            and body.step > member.since_step
            and member.drop_outs <= self.referee.terms.max_returns
        )

    def certify(self, final: m.Final) -> Result:
        """Check that an entry is final, and return what it leads to."""
        votes = [self.read(signed).body for signed in final.votes]
        voters = [vote.author for vote in votes]
        if not votes or voters != sorted(set(voters)):
            raise m.Forged("its votes are missing, repeated or out of order")
        first = votes[0]
        if {(v.purpose, v.seat, v.ballot, v.payload) for v in votes} != {
            ("vote", NO_SEAT, first.ballot, first.payload)
        }:
            raise m.Forged("its votes do not agree")
        missing = self.missing(final.complaints, first.ballot) if final.complaints else {}
        if not self.is_quorum(voters, missing) or not missing.keys().isdisjoint(voters):
            raise m.Forged("it lacks the vote of a peer that was present")
        vote = unpack(first.payload, m.Vote)
        if vote.entry != self._hash(final.entry):
            raise m.Forged("it is not the entry that the table voted for")
        try:
            result = self._run(final.entry, vote.entry)
        except r.Illegal as why:
            raise Diverged(
                f"the table let pass that a player {why}", vote, first.author, self.encoded
            ) from None
        if result.vote != vote:
            raise Diverged("the table reached another state", vote, first.author, result.encoded)
        return result

    def _parts(self, need: Need, signed: Sequence[m.Signed]) -> list[Checked]:
        parts = [self.read(each) for each in signed]
        if [part.slot for part in parts] != [("part", 0, seat, peer) for peer, seat in need.owed]:
            raise m.Forged("its parts are not the ones that were owed")
        return [self.check_part(part) for part in parts]

    def _bots(self, need: Need, entry: m.Entry) -> dict[int, Checked]:
        if len(entry.bots) != len(need.bots):
            raise m.Forged("its bots' moves are not the ones that were owed")
        position = self.deal_to_bots(entry.signed)
        return {
            seat: self.referee.check_bot(position, need, seat, move)
            for seat, move in zip(need.bots, entry.bots, strict=True)
        }

    def _check_complaints(self, entry: m.Entry, peer: int, allowed: Collection[int]) -> AwayReason:
        ballot = self.read(entry.signed[0]).body.ballot if entry.signed else 0
        upheld = self.upheld(entry.signed, ballot)
        if list(upheld) != [peer] or peer not in allowed:
            raise m.Forged("a peer is sent away without a majority's complaints")
        return upheld[peer]

    def _reason(self, peer: int, said: dict[int, AwayReason]) -> AwayReason:
        """What a majority of the table says, so never what liars alone say. A leaver's own word will do."""
        reason, count = Counter(said.values()).most_common(1)[0]
        if count >= (self.majority if self.referee.terms.protocol > 1 else version1.enough_to_agree(said)):
            return reason
        return "left" if said.get(peer) == "left" else "silent"
