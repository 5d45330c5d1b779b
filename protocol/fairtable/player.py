"""The parts that one peer owes: its seats' moves, and what follows from its seed.

`parts` looks only at the position after a final entry. That is what keeps an opening or a beacon share
from leaving early, whatever order messages come in.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fairtable import rules as r
from fairtable.agree.messages import Message
from fairtable.agree.pool import Pool
from fairtable.deal import foresight, hidden_bots
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Position
from fairtable.deal.referee import Referee
from fairtable.deal.seed import Seed
from fairtable.deal.seed_checks import check_hand
from fairtable.effects import LateGrab
from fairtable.journal import Moved, MovedUnchosen
from fairtable.reasons import because

LATE_GRAB_MS = 3000


class RaceClock(NamedTuple):
    """How far a seat's screen has come in a race with no grab."""

    prompt: int
    at_ms: int
    by_person: bool | None
    """Whether its person is there, and so chooses to sit still. None before the screen has said anything."""


class Player:
    def __init__(self, referee: Referee, me: int, seed: Seed) -> None:
        self._referee = referee
        self.me = me
        self.seed = seed
        self.moves: dict[int, tuple[int, r.Move]] = {}
        """Each seat's latest move, with the number of the prompt that it answers."""
        self.by_person: dict[int, bool | None] = {}
        """Whether each seat's person chose that move. None if there was nothing to choose."""
        self.clocks: dict[int, RaceClock] = {}
        self._ready: tuple[n.Need, p.Part] | None = None

    def take_move(self, line: Moved) -> None:
        self.moves[line.seat] = line.prompt, line.move
        if isinstance(line, MovedUnchosen):
            self.by_person[line.seat] = False if line.is_covered else None
        else:
            self.by_person[line.seat] = True

    def move(self, position: Position[Any], seat: int) -> r.Move | None:
        """The move that a seat has made and that has still to take effect."""
        prompt, move = self.moves.get(seat, (-1, None))
        if position.reader(self._referee.terms, seat) != self.me:
            return None
        if move is None or prompt != position.prompt:
            hand = self._referee.rules.hand(position.game, seat)
            return None if position.race else self.seed.forced_move(position, hand)
        race = position.race
        if race is not None and seat not in race.bids and seat not in position.sealed:
            return move if move.at_ms > race.passed_ms(seat) else None
        return move

    def vet(self, pool: Pool, seat: int, move: r.Move) -> r.Move:
        """An asked seat's move as it will be sent. Raises `Illegal`."""
        position, need = pool.step.position, pool.step.need
        if position.owner(self._referee.terms, seat) != self.me or need is None:
            raise r.Illegal(because("seat of another machine"))
        if isinstance(need, n.RaceNeed):
            said = pool.part(self.me, seat)
            passed_ms = said.at_ms if isinstance(said, p.Nothing) else need.race.passed_ms(seat)
            move = r.Move(move.action, move.cards, need.ask.clamp(move.at_ms, passed_ms))
        try:
            faces = self._check(position, need, seat, move)
        except r.OverLimit as excess:
            raise r.OverLimit(excess.as_fault_of(self._referee.terms.game)) from None
        except r.Illegal as offence:
            raise offence.__cause__ or offence from None
        check_hand(self._referee, self.seed, position, seat, move.played(faces))
        return move

    def hidden_bots_moves(self, pool: Pool) -> Iterator[tuple[int, r.Move]]:
        """Those that this peer owes as the keeper, and has not signed. Raises `Illegal` for a faulty bot."""
        position, need = pool.step.position, pool.step.need
        if need is None or position.keeper != self.me:
            return
        for peer, seat in need.owed:
            is_due = peer == self.me and not pool.signed("part", 0, peer, seat)
            if is_due and (move := hidden_bots.due_move(self._referee, self.seed, position, need, seat)):
                faces = self._check(position, need, seat, move)
                check_hand(self._referee, self.seed, position, seat, move.played(faces))
                yield seat, move

    def parts(self, pool: Pool, bots: tuple[r.Move, ...] | None) -> Iterator[tuple[int, p.Part]]:
        """The owed parts that can be made now and have not been."""
        position, need = pool.step.position, pool.step.need
        if need is None:
            return
        for peer, seat in need.owed:
            if peer != self.me or pool.signed("part", 0, peer, seat):
                continue
            if seat == p.NO_SEAT:
                yield seat, self.own_part(position, need)
            elif move := self._standing_move(position, need, seat):
                part = self.part_for_move(position, need, seat, move)
                yield seat, self._with_chooser(need, part, self.by_person.get(seat, True))
            elif isinstance(need, n.Bids) and (nothing := self._nothing(pool, need, seat, bots)):
                yield seat, self._with_chooser(need, nothing, self._clock(position, seat).by_person)

    def prepare(self, position: Position[Any], need: n.Need) -> None:
        """Make a slow proof for a position that is not final yet."""
        self._ready = need, self.own_part(position, need)

    def own_part(self, position: Position[Any], need: n.Need) -> p.Part:
        """What the peer owes for itself, and not for a seat."""
        if self._ready and self._ready[0] is need:
            return self._ready[1]
        if isinstance(need, n.Showings) and self._referee.takes_parts_ahead:
            return foresight.showing(self._referee, self.seed, position, need, self.me)
        part = self.seed.part(position, need)
        if isinstance(part, p.Shuffled):
            self._referee.trust_shuffle(position, self.me, part)
        return part

    def part_for_move(self, position: Position[Any], need: n.Need, seat: int, move: r.Move) -> p.Part:
        if isinstance(need, n.Commitments | n.Bids):
            return self.seed.sealed(position, need, seat, move)
        if isinstance(need, n.Choices) and self._referee.takes_parts_ahead:
            return foresight.choice(self._referee, self.seed, position, need, seat, move)
        choice = self.seed.choice(position, seat, move)
        if isinstance(need, n.Reveals) and need.draws_beacon:
            return p.SharingChoice(move, choice.openings, choice.salt, self.seed.link(position.share_index))
        return choice

    def late_grab(self, pool: Pool, message: Message, waited_ms: int) -> LateGrab | None:
        """Whether a part that has just come is a grab from long before this peer's own screens' time."""
        body = message.body
        part = pool.part(body.author, body.seat) if body.purpose == "part" else None
        if not isinstance(part, p.Grab):
            return None
        clocks = [clock.at_ms for clock in self.clocks.values() if clock.prompt == pool.step.position.prompt]
        late_ms = min(min(clocks, default=0) - part.at_ms, waited_ms)
        return LateGrab(body.seat, late_ms) if late_ms > LATE_GRAB_MS else None

    def _with_chooser(self, need: n.Need, part: p.Part, by_person: bool | None) -> p.Part:
        if by_person or not (self._referee.says_who_chose and isinstance(need, n.Turns)):
            return part
        assert isinstance(part, p.Choice | p.Grab | p.Nothing)
        return p.Unchosen(by_person is not None, part)

    def _clock(self, position: Position[Any], seat: int) -> RaceClock:
        clock = self.clocks.get(seat)
        return clock if clock and clock.prompt == position.prompt else RaceClock(position.prompt, 0, None)

    def _standing_move(self, position: Position[Any], need: n.Need, seat: int) -> r.Move | None:
        """Drop a move whose seat has another hand by now, or that is not the one that was sealed."""
        move = self.move(position, seat)
        if move is not None:
            try:
                self._check(position, need, seat, move)
            except r.Illegal:
                self.moves.pop(seat, None)
                return None
        return move

    def _check(self, position: Position[Any], need: n.Need, seat: int, move: r.Move) -> tuple[int, ...]:
        """Returns the faces that the move opens."""
        r.check_held(move.cards, self._referee.rules.hand(position.game, seat))
        choice = self.seed.choice(position, seat, move)
        return tuple(self._referee.check_choice(position, need, seat, choice).faces.values())

    def _nothing(
        self, pool: Pool, need: n.Bids, seat: int, bots: tuple[r.Move, ...] | None
    ) -> p.Nothing | None:
        """Once the seat's own clock has passed the earliest grab that is known, say so."""
        position, race, ask = pool.step.position, need.race, need.ask
        clock_ms = max(self._clock(position, seat).at_ms, race.passed_ms(seat))
        heard = [pool.part(*owed) for owed in pool.parts]
        times = [
            *(bid.at_ms for bid in race.bids.values()),
            *(part.at_ms for part in heard if isinstance(part, p.Grab)),
            *(ask.clamp(move.at_ms, race.settled_ms) for move in bots or ()),
        ]
        due_ms = max(min(times, default=ask.limit_ms), race.least_ms)
        return p.Nothing(min(clock_ms, ask.limit_ms)) if clock_ms >= due_ms else None
