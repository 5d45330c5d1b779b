"""The race, from the lots to the flag. `turn` has one cart's turn, and `plans` says which plans are legal.

| phase      | waits for | which                                                      |
|------------|-----------|------------------------------------------------------------|
| `lots`     | `Chance`  | draws the grid, the sky and the road tokens                |
| `market`   | `Chance`  | lays out a Workshop market                                 |
| `pick`     | `Choose`  | takes one upgrade                                          |
| `seal`     | `Seal`    | makes new decks for all who cannot fill their hand         |
| `draw`     | `Chance`  | fills every hand, and so begins a round                    |
| `plan`     | `Choose`  | turns all plans over together                              |
| `veterans` | `Chance`  | turns the veteran card                                     |
| `start`    | `Next`    | begins the next cart's turn                                |
| `reseal`   | `Seal`    | makes a new deck in the middle of a flip                   |
| `cut`      | `Chance`  | brings to the top a card for each pace card still wanted   |
| `flip`     | `Open`    | turns those over                                           |
| `act`      | `Choose`  | cools, then stokes, takes the extra space or the wake      |
| `bends`    | `Next`    | pays for bends                                             |
| `discard`  | `Choose`  | discards, all at once, and ends the round                  |
| `rest`     | `Next`    | ends a round in which nobody can discard                   |
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fairtable import rules as r
from fairtable.terms import Seat
from lanrace.games.carts import events as e
from lanrace.games.carts import leaving, lots, plans, turn, workshop
from lanrace.games.carts.data import EMBER, FIRST_UPGRADE, HAND_SIZE, JOLT, MAX_CARTS, Column, Data, Token
from lanrace.games.carts.road import Road, running_order
from lanrace.games.carts.state import CHOKED, DONE, Cart, Phase, Race, Run
from lanrace.games.carts.turn import UNREAD, Log
from lanrace.games.contract import LEVELS
from lanrace.words import _

PLAN_TIMER_S = 30
CROWD = 5
"""With this many carts at the start, two get pluck."""

_SIMPLE_ASKS: dict[Phase, r.Ask | None] = {
    **dict.fromkeys(("lots", "market", "draw", "veterans"), r.Chance()),
    **dict.fromkeys(("start", "bends", "rest"), r.Next()),
    "over": None,
}
_CUTS = tuple(r.Chance(seat) for seat in range(MAX_CARTS))
_ACTS = tuple(r.Choose((seat,)) for seat in range(MAX_CARTS))


class CartRules:
    state_type = Race

    def __init__(self, data: Data, seats: Sequence[Seat]) -> None:
        self.data = data
        self.kinds = data.kinds
        self._seats = seats
        self._roads: dict[tuple[int, tuple[Token, ...]], Road] = {}
        self._only_road = None if data.tokens or data.skies[1:] else Road(data, 0, ())
        self.steps: dict[Phase, Callable[[Race, Any, Log], None]] = {
            "lots": self._draw_lots,
            "market": self._open_market,
            "pick": self._pick,
            "seal": self._seal,
            "draw": self._draw,
            "plan": self._reveal,
            "veterans": self._turn_veteran_card,
            "start": self._start_turn,
            "reseal": self._reseal,
            "cut": self._cut,
            "flip": self._flip,
            "act": self._act,
            "bends": self._pay_bends,
            "discard": self._discard,
            "rest": self._end_round,
        }

    def road(self, race: Race) -> Road:
        if self._only_road:
            return self._only_road
        try:
            return self._roads[race.sky, race.tokens]
        except KeyError:
            return self._roads.setdefault((race.sky, race.tokens), Road(self.data, race.sky, race.tokens))

    def column(self, card: int, seat: int) -> Column:
        """What a veteran card tells a veteran, with its level counted in."""
        column = self.data.veteran_cards[card][seat]
        level = self.data.veteran_levels[LEVELS.index(self._seats[seat].level)]
        return Column(column.top + level, column.bonus)

    # What the table asks of a game

    def start(self) -> Race:
        return Race([Cart(number, seat.kind == "veteran", Run()) for number, seat in enumerate(self._seats)])

    def ask(self, race: Race) -> r.Ask | None:
        phase = race.phase
        if phase == "act":
            return _ACTS[race.mover]
        if phase == "plan":
            return r.Choose(race.asked, sealed=True, timer_s=PLAN_TIMER_S)
        if phase == "discard":
            return r.Choose(race.asked)
        if phase in _SIMPLE_ASKS:
            return _SIMPLE_ASKS[phase]
        if phase == "cut":
            return _CUTS[race.mover]
        if phase == "flip":
            cart = race.carts[race.mover]
            return r.Open(tuple(cart.deck[: cart.run.flips_owed]))
        if phase == "pick":
            return r.Choose((race.queue[0],))
        seats = race.asked if phase == "seal" else (race.mover,)
        return r.Seal(tuple([(seat, tuple(sorted(race.carts[seat].discard))) for seat in seats]))

    def check(self, race: Race, seat: int, play: r.Play) -> None:
        phase, action, faces = race.phase, play.action, play.faces
        if phase == "pick":
            workshop.check_pick(race, play)
            return
        cart = race.carts[seat]
        if len(action) != 1:
            faces += _checked_shown(cart, action)
        if phase == "act":
            turn.check_act(self.road(race), race, cart, action[0], faces)
        elif phase == "discard":
            check_discards(action[0], faces)
        elif action[0] == CHOKED:
            self._check_choked(cart, play)
        else:
            plans.check_plan(self.kinds, cart.gear, cart.boiler, action[0], faces)

    def apply(self, race: Race, answer: r.Answer) -> Sequence[r.Event]:
        log: Log = []
        self.steps[race.phase](race, answer, log)
        return log

    def hand(self, race: Race, seat: int) -> Sequence[int]:
        return race.carts[seat].hand

    def drop_out(self, race: Race, seat: int) -> Sequence[r.Event]:
        return leaving.charge(self.road(race), race, race.carts[seat])

    def set_aside(self, race: Race, seat: int) -> None:
        leaving.set_aside(race.carts[seat])

    def can_take_back(self, race: Race) -> bool:
        return race.phase in ("lots", "market", "pick", "seal", "draw") or not _drivers(race)

    def take_back(self, race: Race, seat: int, handles: Mapping[int, int]) -> Sequence[r.Event]:
        log: Log = []
        leaving.take_back(race.carts[seat], handles)
        if race.phase in ("seal", "draw"):
            self._refill(race, log)
        return log

    def forfeit(self, race: Race, seat: int) -> Sequence[r.Event]:
        return leaving.forfeit(self.road(race), race, race.carts[seat])

    def at_rest(self, race: Race) -> bool:
        return race.phase in ("plan", "pick") or (race.phase == "veterans" and not race.asked)

    def outcome(self, race: Race) -> r.Outcome:
        return r.Outcome(places=(*race.finished, *running_order(race)))

    # Before the race

    def _draw_lots(self, race: Race, answer: r.Rolled, log: Log) -> None:
        lots.draw(self.data, race, answer.stream)
        log.append(e.Lots())
        self._next_market(race, log)

    def _next_market(self, race: Race, log: Log) -> None:
        if workshop.next_pickers(self.data, race):
            race.phase = "market"
        else:
            race.stock = []
            self._refill(race, log)

    def _open_market(self, race: Race, answer: r.Rolled, log: Log) -> None:
        workshop.open_market(self.data, race, answer.stream)
        race.phase = "pick"

    def _pick(self, race: Race, answer: r.Chosen, log: Log) -> None:
        log.append(workshop.pick(self.kinds, race, answer.plays[race.queue[0]].action[0]))
        if not race.queue:
            self._next_market(race, log)

    # Drawing

    def _refill(self, race: Race, log: Log) -> None:
        """A deck too small to fill its hand is drawn whole, which needs no chance, and then made anew."""
        drivers = _drivers(race)
        race.asked = ()
        for cart in drivers:
            if len(cart.deck) < _room_in_hand(cart):
                cart.hand += cart.deck
                cart.deck = []
                race.asked += (cart.seat,)
        if race.asked:
            race.phase = "seal"
        elif drivers:
            race.phase = "draw"
        else:
            self._begin_round(race, log)

    def _seal(self, race: Race, answer: r.Hidden, log: Log) -> None:
        for seat, handles in zip(race.asked, answer.decks, strict=True):
            _new_deck(race.carts[seat], handles)
            if race.round:
                log.append(e.Reshuffle(seat))
        race.phase = "draw"

    def _draw(self, race: Race, answer: r.Rolled, log: Log) -> None:
        taken = answer.stream.taken
        for cart in _drivers(race):
            cart.hand.extend(taken(cart.deck, _room_in_hand(cart)))
        self._begin_round(race, log)

    # Shift and plan

    def _begin_round(self, race: Race, log: Log) -> None:
        """Nobody moves before plans turn over, so the order of carts and pluck can be fixed now."""
        race.round += 1
        queue = race.queue = running_order(race)
        plucky = queue[-2:] if len(race.carts) >= CROWD else queue[-1:]
        race.asked = ()
        for cart in race.carts:
            cart.on_road = not cart.finish_round
            cart.run = Run(cart.pos, cart.spot, cart.seat in plucky and not cart.veteran)
            if cart.on_road and not cart.veteran:
                race.asked += (cart.seat,)
        race.phase = "plan" if race.asked else "veterans"
        leaving.serve_stalls(race)
        log.append(e.Round(race.round))

    def _check_choked(self, cart: Cart, play: r.Play) -> None:
        if len(play.action) > 1 or len(play.cards) < len(cart.hand):
            raise r.Illegal(_("A choked hand must be shown whole."))
        if not plans.is_choked(self.kinds, cart.gear, cart.boiler, [*play.faces, *cart.shown]):
            raise r.Illegal(_("That hand is not choked: it can fill a gear."))

    def _reveal(self, race: Race, answer: r.Chosen, log: Log) -> None:
        cooling = self.road(race).sky.cooling
        for seat, play in answer.plays.items():
            cart = race.carts[seat]
            faces = turn.take_from_hand(cart, play)
            if play.action[0] == CHOKED:
                self._lay_choked(cart, faces)
            else:
                self._lay_plan(cart, faces, cooling[len(faces) - 1])
            cart.gear = cart.run.gear
        log.append(e.Reveal(race.round))
        turn.after_plans(race)

    def _lay_plan(self, cart: Cart, faces: tuple[int, ...], cooling: int) -> None:
        run, gear, speed = cart.run, len(faces), 0
        run.gear, run.cards = gear, faces
        run.bill = plans.SHIFTS[cart.gear][gear]
        run.cool = cooling + run.pluck
        for face in faces:
            kind = self.kinds[face]
            speed += kind.speed
            if face >= FIRST_UPGRADE:
                run.cool += kind.cool
                run.shed += kind.shed
                run.bend += kind.bend
                run.bill += kind.cost
        run.speed = speed

    def _lay_choked(self, cart: Cart, faces: tuple[int, ...]) -> None:
        run = cart.run
        cart.shown += faces
        run.cards = plans.laid_when_choked(self.kinds, cart.gear, cart.boiler, cart.shown)
        run.status, run.gear = "choked", 1
        for face in run.cards:
            cart.shown.remove(face)

    def _turn_veteran_card(self, race: Race, answer: r.Rolled, log: Log) -> None:
        race.veteran_deck = race.veteran_deck or list(range(len(self.data.veteran_cards)))
        race.veteran_card = answer.stream.take(race.veteran_deck)
        race.phase = "start"

    # Turns

    def _start_turn(self, race: Race, answer: r.Done, log: Log) -> None:
        race.mover = race.queue.pop(0)
        cart = race.carts[race.mover]
        if cart.veteran:
            column = self.column(race.veteran_card, cart.seat)
            turn.drive_veteran(self.road(race), race, cart, column.top, column.bonus, log)
        else:
            turn.begin(self.road(race), race, cart, log)

    def _reseal(self, race: Race, answer: r.Hidden, log: Log) -> None:
        _new_deck(race.carts[race.mover], answer.decks[0])
        log.append(e.Reshuffle(race.mover))
        race.phase = "cut"

    def _cut(self, race: Race, answer: r.Rolled, log: Log) -> None:
        cart = race.carts[race.mover]
        deck, owed = cart.deck, cart.run.flips_owed
        if owed == 1:
            deck.insert(0, deck.pop(answer.stream.below(len(deck))))
        else:
            deck[:0] = answer.stream.taken(deck, owed)
        race.phase = "flip"

    def _flip(self, race: Race, answer: r.Opened, log: Log) -> None:
        turn.flip(self.road(race), race, race.carts[race.mover], answer.faces, log)

    def _act(self, race: Race, answer: r.Chosen, log: Log) -> None:
        turn.act(self.road(race), race, race.carts[race.mover], answer.plays[race.mover], log)

    def _pay_bends(self, race: Race, answer: r.Done, log: Log) -> None:
        turn.pay_bends(self.road(race), race, race.carts[race.mover], log)

    # The end of a round

    def _discard(self, race: Race, answer: r.Chosen, log: Log) -> None:
        for seat, play in answer.plays.items():
            cart = race.carts[seat]
            faces = turn.take_from_hand(cart, play)
            cart.discard.extend(faces)
            if log is not UNREAD and faces:
                log.append(e.Discard(race.round, seat, self.road(race).names(faces)))
        self._end_round(race, answer, log)

    def _end_round(self, race: Race, answer: r.Answer, log: Log) -> None:
        if len(race.finished) == len(race.carts):
            race.phase = "over"
        elif race.round >= self.data.max_rounds:
            race.phase = "over"
            log.append(e.Flag())
        else:
            self._refill(race, log)


def _checked_shown(cart: Cart, action: tuple[int, ...]) -> tuple[int, ...]:
    """The faces that an action takes from those that everyone knows."""
    if not action:
        raise r.Illegal(_("That is not a move in this race."))
    shown = action[1:]
    for face in shown:
        if shown.count(face) > cart.shown.count(face):
            raise r.Illegal(_("That card is not in the hand."))
    return shown


def check_discards(number: int, faces: Sequence[int]) -> None:
    if number != DONE:
        raise r.Illegal(_("Choose the cards to discard, if any."))
    if EMBER in faces:
        raise r.Illegal(_("An ember cannot be discarded. A low gear cools it into your boiler."))
    if JOLT in faces:
        raise r.Illegal(_("A jolt cannot be discarded. Play it to be rid of it, best on a straight."))


def _drivers(race: Race) -> list[Cart]:
    """The carts that hold cards and are still racing."""
    return [cart for cart in race.carts if not cart.veteran and not cart.finish_round]


def _room_in_hand(cart: Cart) -> int:
    return HAND_SIZE - len(cart.hand) - len(cart.shown)


def _new_deck(cart: Cart, handles: Sequence[int]) -> None:
    cart.deck = list(handles)
    cart.unseen = sorted(cart.unseen + cart.discard)
    cart.discard = []
