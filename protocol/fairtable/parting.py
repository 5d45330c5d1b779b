"""The end of a peer's part in a game: seeds open, and it stays until the others have what they need."""

from collections.abc import Collection

from fairtable.agree.log import Log
from fairtable.agree.relay import Relay
from fairtable.agree.watch import Watch
from fairtable.deal.parts import seed_hash
from fairtable.journal import Quit


class Parting:
    def __init__(self, log: Log, me: int | None, watch: Watch, relay: Relay) -> None:
        self._log = log
        self._me = me
        self._watch = watch
        self._relay = relay
        self._ended_ms: int | None = None
        self.seeds: dict[int, bytes] = {}
        self.leaving = False
        self.quit: Quit | None = None

    def own_seed_may_open(self) -> bool:
        """Only when the game has ended, or this peer has left for good and that is final.

        A peer that quits while away may have asked to come back, and that could still become final.
        """
        step = self._log.step
        return step.need is None or (
            bool(self.quit and self.quit.while_present) and self._me not in step.present
        )

    def note_end(self) -> None:
        if self._ended_ms is None and self._log.step.need is None:
            self._ended_ms = self._watch.now_ms

    def take_seed(self, peer: int, seed: bytes) -> bool:
        """Whether it is new, and the one that was sealed."""
        members = self._log.step.position.members
        if peer in self.seeds or peer >= len(members):
            return False
        if members[peer].seed_hash != seed_hash(self._log.referee.game, peer, seed):
            return False
        self.seeds[peer] = seed
        self._relay.announce()
        return True

    @property
    def seeds_settled(self) -> bool:
        watch, step = self._watch, self._log.step
        coming = (
            member.seed_hash and watch.hears(peer) and not watch.is_leaving(peer, step)
            for peer, member in enumerate(step.position.members)
            if peer not in self.seeds and peer not in watch.caught
        )
        unproved = (peer not in watch.caught for peer in self._log.put_out)
        return step.need is None and (self._has_lingered() or not (any(coming) or any(unproved)))

    @property
    def can_close(self) -> bool:
        watch, step = self._watch, self._log.step
        if self._me is None:
            return self.leaving or self.seeds_settled
        if step.need is None:
            return self._has_lingered() or (self.seeds_settled and self._all_have(self.seeds))
        if not self.leaving:
            return False
        if self._me not in step.present:
            return self._me not in self.seeds or self._all_have(self.seeds)
        return all(watch.is_leaving(peer, step) for peer in step.present) or bool(
            watch.unheard_majority(step)
        )

    def _has_lingered(self) -> bool:
        grace_ms = self._log.referee.terms.grace_ms
        return self._ended_ms is not None and self._watch.now_ms - self._ended_ms > grace_ms

    def _all_have(self, seeds: Collection[int]) -> bool:
        """Watchers hold nobody up."""
        step, watch = self._log.step, self._watch
        least_step = step.number if step.need is None else 0
        return all(
            n.status is not None and n.status.step >= least_step and dict(n.status.seeds).keys() >= set(seeds)
            for n in self._relay.neighbours.values()
            if n.peer is not None and n.peer not in watch.caught and watch.hears(n.peer)
        )
