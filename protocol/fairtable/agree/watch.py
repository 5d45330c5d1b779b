"""Who has been heard, and who is to blame when a step stands still. All times are this machine's own."""

from collections.abc import Mapping
from typing import NamedTuple

from fairtable.agree import messages as m
from fairtable.agree.step import Step
from fairtable.deal.need import Bids, Choices, Commitments
from fairtable.effects import AwayReason
from fairtable.encoding import unpack
from fairtable.terms import Terms

UNTIMED_RACE_SLACK_MS = 60_000
QUIET_MS = 2000
"""Four heartbeats or more. A peer that has not been heard for this long is worth telling players of."""


class Silence(NamedTuple):
    peers: tuple[int, ...]
    until_ms: int
    """When the first of them runs out of grace."""
    stops_play: bool
    """The rest are too few to go on."""


class Watch:
    def __init__(self, terms: Terms, me: int | None, now_ms: int) -> None:
        self._terms = terms
        self._me = me
        self.now_ms = now_ms
        self.beat_ms = min(500, terms.grace_ms // 8)
        self.held = False
        self.beats: dict[int, m.Message] = {}
        self.caught: dict[int, m.Evidence] = {}
        self._wishes: dict[int, str] = {}
        self._heard_ms = dict.fromkeys(range(len(terms.peers)), now_ms)
        self._blame_from_ms = now_ms

    def advance(self, now_ms: int, step: Step) -> None:
        """A machine that slept, or that hears no majority, blames nobody for the time that it lost."""
        gap_ms = now_ms - self.now_ms
        if gap_ms > self._terms.grace_ms // 2:
            self._heard_ms = {peer: heard_ms + gap_ms for peer, heard_ms in self._heard_ms.items()}
            self._blame_from_ms = now_ms
        self.now_ms = max(now_ms, self.now_ms)
        if self.held or self.unheard_majority(step):
            self._blame_from_ms = self.now_ms

    def hear(self, peer: int) -> None:
        self._heard_ms[peer] = self.now_ms

    def is_news(self, beat: m.Body) -> bool:
        known = self.beats.get(beat.author)
        return beat.purpose == "beat" and (known is None or beat.ballot > known.body.ballot)

    def take_beat(self, beat: m.Message) -> None:
        self._wishes[beat.body.author] = unpack(beat.body.payload, m.Beat).wish
        self.beats[beat.body.author] = beat
        self.hear(beat.body.author)

    def hears(self, peer: int) -> bool:
        return peer == self._me or self.now_ms - self._heard_ms[peer] <= self._terms.grace_ms

    @property
    def is_calm(self) -> bool:
        """Nobody is caught, silent, leaving or returning, so a new step has nobody to blame or take back."""
        return self._all_is_well() and {*self._wishes.values()} <= {"stay"}

    def _all_is_well(self) -> bool:
        return not self.caught and self.now_ms - min(self._heard_ms.values()) <= self._terms.grace_ms

    def unheard_majority(self, step: Step) -> tuple[int, ...]:
        """The peers that cannot be heard or are convicted, if the rest are too few to go on."""
        if self._all_is_well():
            return ()
        unheard = tuple([peer for peer in step.present if not self.hears(peer) or self._is_cheat(peer)])
        return unheard if len(step.present) - len(unheard) < step.majority else ()

    def silence(self, step: Step) -> Silence | None:
        """The present peers that have gone quiet. It decides nothing."""
        quiet = [p for p in step.present if p != self._me and self.now_ms - self._heard_ms[p] > QUIET_MS]
        if not quiet or self.held:
            return None
        stops_play = len(step.present) - len(quiet) < step.majority
        since_ms = min(self._heard_ms[peer] for peer in quiet)
        since_ms = since_ms if stops_play else max(since_ms, self._blame_from_ms)
        return Silence(tuple(quiet), since_ms + self._terms.grace_ms, stops_play)

    def must_rely_on_a_cheat(self, step: Step) -> bool:
        return bool(self.caught) and sum(not self._is_cheat(it) for it in step.present) < step.majority

    def _is_cheat(self, peer: int) -> bool:
        return peer in self.caught and peer != self._me

    def is_leaving(self, peer: int, step: Step) -> bool:
        since_step = step.position.members[peer].since_step
        return self._wishes.get(peer) == "leave" and self.beats[peer].body.step > since_step

    def returning(self, step: Step) -> m.Message | None:
        """The heartbeat of a peer that is to be taken back."""
        for peer, wish in self._wishes.items():
            beat = self.beats[peer]
            if wish == "return" and self.hears(peer) and peer not in self.caught and step.may_return(beat):
                return beat
        return None

    def overdue(self, since_ms: int, allowed_ms: int = 0) -> bool:
        """Whether the grace time has run out, on top of what was allowed."""
        return self.now_ms - max(since_ms, self._blame_from_ms) > allowed_ms + self._terms.grace_ms

    def blame(self, step: Step, standing: Mapping[int, AwayReason]) -> dict[int, AwayReason]:
        """Complaints that need nothing but heartbeats and evidence, added to those that stand already."""
        blamed: dict[int, AwayReason] = {peer: "caught" for peer in step.barrable if peer in self.caught}
        for peer in step.present if len(step.present) > 1 else ():
            if peer in self.caught:
                blamed[peer] = "caught"
            elif self.is_leaving(peer, step):
                blamed[peer] = "left"
            elif peer != self._me and peer in standing and not self.held:
                blamed[peer] = standing[peer]
            elif peer != self._me and self.overdue(self._heard_ms[peer]):
                blamed[peer] = "silent"
        return blamed

    def part_is_late(self, step: Step, seat: int, since_ms: int) -> bool:
        need = step.need
        if not isinstance(need, Commitments | Choices | Bids):
            return self.overdue(since_ms)
        if step.position.owner(self._terms, seat) is None:  # A hidden bot gets no time to think.
            return self.overdue(since_ms)
        answer_ms = self._terms.seats[seat].answer_ms
        if isinstance(need, Bids):
            return self.overdue(since_ms, need.ask.limit_ms + (answer_ms or UNTIMED_RACE_SLACK_MS))
        return answer_ms > 0 and self.overdue(since_ms, need.ask.allowed_ms(answer_ms))
