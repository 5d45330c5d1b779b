"""Works on the shared deck's next steps while the table still votes on this one.

Only shuffles leave early. One shows nothing, whatever it was made from, and its `previous` names the
entries that it follows, so it counts for nothing after any others. It needs no storing, as the seed and
those entries fix every byte. No vote is given and no lock comes off before every proof has been checked.
"""

from contextlib import suppress
from weakref import WeakSet

from nacl.exceptions import CryptoError

from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.step import Step
from fairtable.deal import need as n
from fairtable.deal.parts import NO_SEAT
from fairtable.encoding import Malformed
from fairtable.keys import Identity
from fairtable.player import Player


class Lookahead:
    def __init__(self, identity: Identity, player: Player) -> None:
        self._identity = identity
        self._player = player
        self._parts: dict[int, tuple[m.Signed, m.Body]] = {}
        """The latest that each peer has sent. They are unchecked, signatures too."""
        self._following: dict[bytes, Step] = {}
        """The step that is expected after each step, by the `previous` of the earlier one."""
        self._made: WeakSet[Step] = WeakSet()
        self._checked: WeakSet[Step] = WeakSet()

    def note(self, signed: m.Signed, body: m.Body) -> None:
        """Takes a part that has come from its own author."""
        self._parts[body.author] = signed, body

    def shuffles_next(self, step: Step, body: m.Body) -> bool:
        """Whether this is the step's shuffle, and this peer has yet to make the one that follows it."""
        if not isinstance(step.need, n.NextShuffle) or step.previous in self._following:
            return False
        return step.position.shared_deck.shufflers[:2] == [body.author, self._player.me]

    def make_part(self, now: Step) -> m.Signed | None:
        """Makes each slow part that this peer is about to owe, and returns one that may leave already."""
        for step in self._coming(now):
            need, me = step.need, self._player.me
            if need is None or (me, NO_SEAT) not in need.owed or step in self._made:
                continue
            self._made.add(step)
            if isinstance(need, n.DecryptionShares):
                self._player.prepare(step.position, need)
            elif isinstance(need, n.NextShuffle):
                with suppress(CryptoError):  # An unchecked shuffle can hold anything.
                    body = step.body("part", 0, NO_SEAT, me, self._player.own_part(step.position, need))
                    signed = m.sign(self._identity, body).signed
                    self.note(signed, body)
                    return signed
        return None

    def check_shuffle(self, now: Step) -> bool:
        """Checks one that has come early, for the referee to remember. False if there is none."""
        for step in self._coming(now):
            if step not in self._checked and (message := self._shuffle_at(step)):
                self._checked.add(step)
                with suppress(r.Illegal):  # It is found again, and is evidence, if its step comes.
                    step.check_part(message)
                return True
        return False

    def _coming(self, now: Step) -> list[Step]:
        self._following = {key: it for key, it in self._following.items() if it.number > now.number}
        steps, step = [], self._after(now)
        while step is not None:
            steps.append(step)
            step = self._after(step)
        return steps

    def _after(self, step: Step) -> Step | None:
        if step.previous not in self._following:
            if len(step.results) == 1:
                (result,) = step.results.values()
                if result.dealer.position.shared is not None:
                    self._following[step.previous] = step.after(result)
            elif (message := self._shuffle_at(step)) and len(step.position.shared_deck.shufflers) > 1:
                with suppress(r.Illegal):
                    self._following[step.previous] = step.after_unchecked_shuffle(message)
        return self._following.get(step.previous)

    def _shuffle_at(self, step: Step) -> m.Message | None:
        if isinstance(step.need, n.NextShuffle) and (part := self._parts.get(step.need.owed[0][0])):
            signed, body = part
            if body.previous == step.previous and (body.ballot, body.seat) == (0, NO_SEAT):
                with suppress(Malformed, m.Forged):
                    return step.read(signed, body)
        return None
