"""The parts that one peer owes: its seats' moves, and what follows from its seed.

A part is made only from the position after a final entry. That is what keeps an opening or a beacon
share from leaving early, whatever order messages come in.
"""

from collections.abc import Iterator
from typing import Any, cast

from fairtable import rules as r
from fairtable.agree.pool import Pool
from fairtable.agree.step import Step
from fairtable.deal import parts as p
from fairtable.deal.dealer import public_face
from fairtable.deal.need import Need
from fairtable.deal.position import Position, Race
from fairtable.deal.referee import Referee
from fairtable.deal.seed import Seed
from fairtable.effects import BotJob, BotTask, Prompt
from fairtable.encoding import digest

DECISIONS = ("commit", "choose", "bid")


class Player:
    def __init__(self, referee: Referee, me: int, seed: Seed) -> None:
        self._referee = referee
        self._me = me
        self.seed = seed
        self.moves: dict[int, tuple[int, r.Move]] = {}
        """Each seat's latest move, with the number of the prompt that it answers."""
        self.clocks: dict[int, tuple[int, int]] = {}
        """Each seat's screen clock, with the number of its race's prompt."""

    def move(self, position: Position[Any], seat: int) -> r.Move | None:
        """The move that a seat has made and that has still to take effect."""
        prompt, move = self.moves.get(seat, (-1, None))
        if move is None or prompt != position.prompt or seat in position.stand_ins:
            return None
        race = position.race
        if race is not None and seat not in race.bids and seat not in position.sealed:
            return move if move.at_ms > _passed_ms(race, seat) else None
        return move

    def vet(self, pool: Pool, seat: int, move: r.Move) -> r.Move:
        """The move as it will be sent. Raises `Illegal`, with a sentence for the player."""
        step = pool.step
        position, need = step.position, step.need
        asked = prompt(pool, self)
        if (
            need is None
            or asked is None
            or seat not in asked.waiting
            or position.owner(self._referee.terms, seat) != self._me
        ):
            raise r.Illegal("That seat has nothing to choose now.")
        if isinstance(asked.ask, r.Snatch):
            passed_ms = _passed_ms(cast(Race, position.race), seat)
            if said := pool.parts.get((self._me, seat)):
                passed_ms = max(passed_ms, cast(p.Nothing, step.check_part(said).part).at_ms)
            if passed_ms >= asked.ask.limit_ms:
                raise r.Illegal("Time is up.")
            move = r.Move(move.action, move.cards, asked.ask.clamp(move.at_ms, passed_ms))
        try:
            self._check(position, need, seat, move)
        except r.Illegal as offence:
            raise offence.__cause__ or offence from None
        return move

    def parts(self, pool: Pool, bots: tuple[r.Move, ...] | None) -> Iterator[tuple[int, p.Part]]:
        """The owed parts that can be made now and have not been."""
        position, need = pool.step.position, pool.step.need
        for peer, seat in need.owed if need else ():
            if peer != self._me or pool.signed("part", 0, peer, seat):
                continue
            assert need is not None
            if seat == p.NO_SEAT:
                yield seat, self.seed.part(position, need)
            elif move := self._standing_move(position, need, seat):
                yield seat, self._for_move(position, need, seat, move)
            elif need.kind == "bid" and (nothing := self._nothing(pool, seat, bots)):
                yield seat, nothing

    def _standing_move(self, position: Position[Any], need: Need, seat: int) -> r.Move | None:
        move = self.move(position, seat)
        if move is not None and need.kind in ("commit", "choose"):
            try:  # The seat may have been away and dealt another hand since.
                self._check(position, need, seat, move)
            except r.Illegal:
                del self.moves[seat]
                return None
        return move

    def false_card(self, step: Step) -> tuple[int, r.Move] | None:
        """A seat that must show a card which the shared deck cannot hold, and the move that does."""
        position, need = step.position, step.need
        if position.shared is None or need is None or need.kind not in ("commit", "choose"):
            return None
        for peer, seat in need.owed:
            if peer == self._me and self.move(position, seat) is None:
                for card in self._referee.rules.hand(position.game, seat):
                    if self.seed.face(position, card) is None:
                        return seat, r.Move((), (card,))
        return None

    def _check(self, position: Position[Any], need: Need, seat: int, move: r.Move) -> None:
        r.check_held(move.cards, self._referee.rules.hand(position.game, seat))
        unsealed = Need("choose", (), (), need.ask)
        self._referee.check_choice(position, unsealed, seat, self.seed.choice(position, seat, move))

    def _for_move(self, position: Position[Any], need: Need, seat: int, move: r.Move) -> p.Part:
        choice = self.seed.choice(position, seat, move)
        if need.kind in ("choose", "reveal"):
            return choice
        mark = p.choice_mark(self._referee.game, position.prompt, seat, move, choice.salt)
        return p.Commit(mark) if need.kind == "commit" else p.Grab(move.at_ms, mark)

    def _nothing(self, pool: Pool, seat: int, bots: tuple[r.Move, ...] | None) -> p.Nothing | None:
        """Once the seat's own clock has passed the earliest grab that is known, say so."""
        step = pool.step
        race, ask = cast(Race, step.position.race), cast(r.Snatch, cast(Need, step.need).ask)
        number, clock_ms = self.clocks.get(seat, (-1, 0))
        clock_ms = max(clock_ms if number == step.position.prompt else 0, _passed_ms(race, seat))
        heard = [step.check_part(message).part for message in pool.parts.values()]
        times = [
            *(bid.at_ms for bid in race.bids.values()),
            *(part.at_ms for part in heard if isinstance(part, p.Grab)),
            *(ask.clamp(move.at_ms, race.settled_ms) for move in bots or ()),
        ]
        due_ms = max(min(times, default=ask.limit_ms), race.least_ms)
        return p.Nothing(min(clock_ms, ask.limit_ms)) if clock_ms >= due_ms else None


def prompt(pool: Pool, player: Player | None) -> Prompt | None:
    position, need = pool.step.position, pool.step.need
    if need is None or not isinstance(need.ask, r.Choose | r.Snatch):
        return None
    if isinstance(need.ask, r.Snatch):
        race = cast(Race, position.race)
        terms = pool.step.referee.terms
        grabbed = {
            seat
            for (_, seat), part in pool.parts.items()
            if isinstance(pool.step.check_part(part).part, p.Grab)
        }
        seats = [
            seat
            for seat in need.ask.seats
            if position.owner(terms, seat) is not None
            and not (seat in grabbed or seat in race.bids or seat in position.sealed)
            and _passed_ms(race, seat) < need.ask.limit_ms
        ]
    else:
        seats = [seat for peer, seat in need.owed if need.kind != "reveal" and (peer, seat) not in pool.parts]
    waiting = tuple([seat for seat in seats if player is None or player.move(position, seat) is None])
    return Prompt(position.prompt, need.ask, waiting)


def bot_task(step: Step) -> BotTask | None:
    """The bots' moves that this step needs, or that the next will once the sealed moves are final."""
    position, need, referee = step.position, step.need, step.referee
    if need is None:
        return None
    seats = need.bots
    if need.kind == "commit":
        asked = cast(r.Choose, need.ask).seats
        seats = tuple([seat for seat in asked if position.owner(referee.terms, seat) is None])
    if not seats:
        return None
    token = digest("bots", position.beacon, position.game, seats)
    jobs = []
    for seat in seats:
        hand = {card: public_face(position, card) for card in referee.rules.hand(position.game, seat)}
        # A twin of a card that has been played since it was dealt has no face left. Any face will do:
        # whoever holds it, the game is void when it is played.
        faces = {card: spare_face(position) if face is None else face for card, face in hand.items()}
        view = r.View(position.game, seat, faces)
        jobs.append(BotJob(seat, referee.terms.seats[seat].level, view, digest("bot", token, seat)))
    return BotTask(token, tuple(jobs))


def spare_face(position: Position[Any]) -> int:
    """Stands for a false shared card until it is shown."""
    return position.shared.faces[0] if position.shared and position.shared.faces else 0


def _passed_ms(race: Race, seat: int) -> int:
    return max(race.settled_ms, race.floors.get(seat, 0))
