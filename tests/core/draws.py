"""A cheat and its accomplices search for ways to draw again, on the shipping dealer with no network.

They know their own shares, and every share that an honest peer has come to owe. They have foreseen a draw if
it comes out the same whatever the other shares are. Then an accomplice drops out, comes back or stokes.
"""

import copy
import random

from msgspec import Struct

from fairtable import rules as r
from fairtable.deal import need as n
from fairtable.deal import own_deck
from fairtable.deal import parts as p
from fairtable.deal.referee import Checked
from fairtable.deal.versions import dealer_for, first_position, referee_for
from fairtable.encoding import digest
from tests.core.simulator import Broken, make_terms

ROUNDS = 4
LOOK_AHEAD_STEPS = 5
TABLE = -1
MARK = bytes(32)


class Drew(r.Event):
    name: tuple
    """The round, the seat or `TABLE`, and the phase."""
    value: int


class State(Struct):
    round: int = 0
    phase: str = "seal"
    mover: int = 0


class Flips:
    """A cart race with nothing but its chances: hands, plans, and then each seat's flip and stoke."""

    state_type = State

    def __init__(self, seats):
        self.seats = tuple(range(seats))

    def start(self):
        return State()

    def ask(self, state):
        if state.round == ROUNDS:
            return None
        if state.phase == "seal":
            return r.Seal(tuple((seat, (1, 2)) for seat in self.seats))
        if state.phase in ("plan", "act"):
            is_plan = state.phase == "plan"
            return r.Choose(self.seats if is_plan else (state.mover,), sealed=is_plan)
        return r.Chance(None if state.phase == "hands" else state.mover)

    def apply(self, state, answer):
        phase, events = state.phase, []
        if isinstance(answer, r.Rolled):
            seat = TABLE if phase == "hands" else state.mover
            events.append(Drew((state.round, seat, phase), answer.stream.below(1 << 30)))
        if phase == "act" and answer.plays[state.mover].action == (1,):
            state.phase = "stoke"
        elif phase in ("act", "stoke"):
            state.mover = (state.mover + 1) % len(self.seats)
            state.round += not state.mover
            state.phase = "flip" if state.mover else "hands"
        else:
            state.phase = {"seal": "hands", "hands": "plan", "plan": "flip", "flip": "act"}[phase]
        return events

    def hand(self, state, seat):
        return ()

    def forfeit(self, state, seat):
        return ()

    def at_rest(self, state):
        return True


class Table:
    def __init__(self, terms, honest):
        self.referee = referee_for(terms, Flips(len(terms.seats)))
        self.position = first_position(self.referee)
        self.need = n.for_own_decks(self.position, terms)
        self.honest = honest
        self.shown = set()
        """The shares that honest peers have sent, whether or not their step became final."""
        self.guess = None
        """In a table that the liars imagine, what they take the other shares to come from."""
        self.stokers = set()
        self.draws = {}

    def foresee(self):
        """The draws to come that the liars can be sure of, if the accomplices do nothing."""
        outcomes = []
        for guess in (1, 2):
            table = copy.copy(self)
            table.position = self.referee.thaw(self.referee.freeze(self.position))
            table.guess, table.stokers, table.draws = guess, set(), {}
            for _ in range(LOOK_AHEAD_STEPS):
                if table.need is not None:
                    table.play()
            outcomes.append(table.draws.items())
        return dict(outcomes[0] & outcomes[1])

    def play(self):
        need = self.need
        parts = [Checked(self._part(*owed)) for owed in need.owed]
        bots = dict.fromkeys(need.bots, Checked(p.Choice(r.Move((0,)), (), b"")))
        self.enter(lambda dealer: dealer.play(need, parts, bots))

    def enter(self, change):
        dealer = dealer_for(self.referee, self.position)
        change(dealer)
        self.need = dealer.need
        self.draws |= {it.name: it.value for _, events in dealer.shots for it in events}
        if self.guess is None and self._takes_shares():
            self.shown |= {(peer, self.position.share_index) for peer, _ in self.need.owed}

    def _takes_shares(self):
        return isinstance(self.need, n.ChanceShares | n.CutShares) or getattr(self.need, "draws_beacon", 0)

    def _part(self, peer, seat):
        position, need, terms = self.position, self.need, self.referee.terms
        share = peer, position.share_index
        is_known = peer not in self.honest or share in self.shown
        link = digest("share", terms.nonce, *share, None if is_known else self.guess)
        move = r.Move((int(peer in self.stokers),))
        if isinstance(need, n.Enrolments):
            return p.Enrol(MARK, MARK)
        if isinstance(need, n.Seals):
            return p.Sealing(
                tuple((MARK,) * len(it.slots) for it in own_deck.unsealed(position, terms, peer))
            )
        if isinstance(need, n.Commitments):
            return p.Commit(MARK)
        if seat == p.NO_SEAT:
            return p.Share(link)
        return p.SharingChoice(move, (), b"", link) if self._takes_shares() else p.Choice(move, (), b"")


def search_draws(seed, deeds=("drop out", "stoke")):
    """How often the liars changed a draw that they had foreseen. Raises `Broken` if that is too often.

    A peer can do so once, and once more for each drop-out of the steadiest honest peer.
    """
    dice = random.Random(f"draws {seed}")
    peers = dice.randint(3, 6)
    cheat, *accomplices = dice.sample(range(peers), dice.choice([2, 2, min(3, peers - 1)]))
    honest = [peer for peer in range(peers) if peer != cheat and peer not in accomplices]
    table = Table(make_terms(seed, range(peers), max_steps=2048), honest)
    flakiness = dice.choice([0, 0, 0.05])
    foreseen, redraws = {}, 0
    while table.need is not None:
        seen = {name: value for name, value in table.foresee().items() if name[1] in (cheat, TABLE)}
        if any((seen | table.draws).get(name, value) != value for name, value in foreseen.items()):
            foreseen, redraws = {}, redraws + 1
        foreseen |= seen
        table.stokers = {peer for peer in accomplices if seen and "stoke" in deeds and dice.random() < 0.7}
        if "drop out" in deeds and dice.random() < (0.4 if seen else 0.05):
            _come_or_go(table, dice.choice(accomplices))
        elif dice.random() < flakiness and not seen:
            foreseen = {}  # An honest peer's bad luck is no deed of the liars.
            _come_or_go(table, peer := dice.choice(honest))
            if table.need is not None:
                _come_or_go(table, peer)
        else:
            table.play()
    drop_outs = [member.drop_outs for member in table.position.members]
    steadiest = min(drop_outs[peer] for peer in honest)
    if redraws > sum(min(drop_outs[peer], steadiest + 1) for peer in accomplices):
        raise Broken(f"accomplices had {redraws} foreseen draws made again, with drop-outs of {drop_outs}")
    return redraws


def _come_or_go(table, peer):
    if peer in table.position.present:
        table.enter(lambda dealer: dealer.away(peer, barred=False))
    else:
        table.enter(lambda dealer: dealer.back(peer))
