"""A second referee for the cart race, which knows only the JSON play-by-play.

It imports nothing from lanrace and was written from the rules before reading the engine, so that
a misreading in one shows up as a disagreement. It covers races without the Workshop or a sky.
"""

from collections import Counter
from dataclasses import dataclass, field

SPEEDS = {"1": 1, "2": 2, "3": 3, "4": 4, "coast": 0, "dash": 5, "jolt": 0}
COPIES = {"1": 3, "2": 3, "3": 3, "4": 3, "coast": 1, "dash": 1}
COOLING = {1: 3, 2: 1, 3: 0, 4: 0}
BONUSES = {7: 0, 8: 0, 9: 1, 10: 1, 11: 1, 12: 2, 13: 2, 14: 2, 15: 3, 16: 3}
EMBERS = 7
VETERAN_CARDS = 10

PLACE = {"seat": int, "pos": int, "spot": int}
MOVE = {"by": str, "spaces": int, "to": int}
TURN = PLACE | {"round": int, "moves": list}
VETERAN_TURN = TURN | {"top": int, "bonus": int}
CARD_TURN = (
    TURN
    | dict.fromkeys(["gear", "speed", "cooled", "paid", "boiler"], int)
    | {"cards": list, "flips": list, "skid": bool, "choked": bool}
)


class Foul(Exception):
    """The play-by-play breaks the rule that the message names."""


def require(holds, rule):
    if not holds:
        raise Foul(rule)


def require_fields(event, types):
    for name, kind in types.items():
        require(type(event.get(name)) is kind, f"field {name}")


@dataclass
class Cart:
    pos: int
    spot: int
    veteran: bool
    gear: int = 1
    boiler: int = 6
    jolts: int = 3
    shown: Counter = field(default_factory=Counter)  # this round's cards
    tops: list = field(default_factory=list)  # since the veteran cards were last shuffled


class Marshal:
    """Follows one race. `met` counts the situations that came up."""

    def __init__(self, start, veteran_boost):
        track, seats, grid = start["track"], start["seats"], start["grid"]
        require_fields(track, {"length": int, "laps": int, "bends": list})
        for place in grid:
            require_fields(place, PLACE)
        slots = [(-1 - n // 2, n % 2) for n in range(len(seats))]
        require(sorted((p["pos"], p["spot"]) for p in grid) == sorted(slots), "grid")
        require(sorted(p["seat"] for p in grid) == list(range(len(seats))), "grid")
        self.length = track["length"]
        self.finish = self.length * track["laps"]
        self.bends = sorted(
            (bend["at"] + lap * self.length, bend["limit"])
            for bend in track["bends"]
            for lap in range(track["laps"])
        )
        self.road = {
            p["seat"]: Cart(p["pos"], p["spot"], seats[p["seat"]]["kind"] == "veteran") for p in grid
        }
        self.plucky_places = 2 if len(seats) >= 5 else 1
        self.veteran_boost = veteran_boost
        self.round = 0
        self.to_move, self.plucky, self.places = [], [], []
        self.met = Counter()

    def turn(self, event):
        require_fields(event, TURN)
        for move in event["moves"]:
            require_fields(move, MOVE)
        if not self.to_move:
            self._begin_round()
        require(event["round"] == self.round, "round number")
        require(self.to_move and event["seat"] == self.to_move.pop(0), "turn order")
        cart = self.road[event["seat"]]
        if cart.veteran:
            self._veteran_turn(cart, event)
        else:
            self._card_turn(cart, event, plucky=event["seat"] in self.plucky)
        require((event["pos"], event["spot"]) == (cart.pos, cart.spot), "where the turn ends")
        if cart.pos >= self.finish:
            self.places.append(event["seat"])

    def discard(self, event):
        require_fields(event, {"round": int, "seat": int, "cards": list})
        require(event["round"] == self.round and not self.to_move, "discards follow the moves")
        cart = self.road.get(event["seat"])
        require(cart and not cart.veteran, "who may discard")
        require(set(event["cards"]) <= set(COPIES), "what may be discarded")
        self._show(cart, event["cards"])

    def end(self, event):
        require(not self.to_move and set(self.road) <= set(self.places), "every cart finishes")
        require(event["places"] == self.places, "finish order")

    def _begin_round(self):
        self.round += 1
        self.road = {seat: cart for seat, cart in self.road.items() if seat not in self.places}
        self.to_move = sorted(self.road, key=lambda s: (-self.road[s].pos, self.road[s].spot))
        self.plucky = self.to_move[-self.plucky_places :]
        for cart in self.road.values():
            cart.shown.clear()

    def _others_at(self, cart, pos):
        others = [other for other in self.road.values() if other is not cart]
        return [other for other in others if (other.pos - pos) % self.length == 0]

    def _settle(self, cart, pos, fall_back_to=None):
        """Stand on the first space from `pos` backwards that has a free spot."""
        while pos != fall_back_to:
            others = self._others_at(cart, pos)
            self.met["carts a lap apart"] += any(other.pos != pos for other in others)
            if free := {0, 1} - {other.spot for other in others}:
                cart.pos, cart.spot = pos, min(free)
                return
            self.met["blocked"] += 1
            pos -= 1

    def _drive(self, cart, move, spaces):
        require(move["spaces"] == spaces, f"length of a move by {move['by']}")
        self._settle(cart, cart.pos + spaces, fall_back_to=cart.pos)
        require(move["to"] == cart.pos, "blocking")
        self.met[move["by"]] += 1

    def _show(self, cart, cards):
        cart.shown.update(cards)
        owned = Counter(COPIES, jolt=cart.jolts)
        require(cart.shown <= owned, "more cards in a round than the deck has")

    def _veteran_turn(self, cart, event):
        require_fields(event, VETERAN_TURN)
        top, bonus = event["top"], event["bonus"]
        require(BONUSES.get(top - self.veteran_boost) == bonus, "veteran card")
        if len(cart.tops) == VETERAN_CARDS:
            cart.tops.clear()
        require(top not in cart.tops, "a column shows each top speed once")
        cart.tops.append(top)
        require([move["by"] for move in event["moves"]] == ["veteran"], "a veteran's one move")
        self._drive(cart, event["moves"][0], self._veteran_goal(cart.pos, top, bonus) - cart.pos)

    def _veteran_goal(self, pos, top, bonus):
        ahead = [bend for bend in self.bends if bend[0] > pos]
        if not ahead:
            return pos + top
        (at, limit), *later = ahead
        if at - pos <= limit + 3:
            self.met["veteran near a bend"] += 1
            return min([pos + limit + bonus, *(second - 1 for second, _ in later)])
        return pos + top if pos + top < at else at - 1 - bonus

    def _card_turn(self, cart, event, plucky):
        require_fields(event, CARD_TURN)
        require(set(event["cards"]) <= set(SPEEDS), "what may be played")
        require(event["cooled"] <= EMBERS - cart.boiler, "more embers than the cart has")
        self._show(cart, [*event["cards"], *map(str, event["flips"])])
        if event["choked"]:
            self._stand_choked(cart, event)
        else:
            start = cart.pos
            self._shift(cart, event)
            self._cool(cart, event, COOLING[cart.gear] + plucky)
            speed = self._make_moves(cart, event, plucky)
            require(event["speed"] == speed, "speed")
            self._pay_for_bends(cart, event, start)
        require(event["boiler"] == cart.boiler, "boiler")

    def _stand_choked(self, cart, event):
        lowest_gear = max(1, cart.gear - (2 if cart.boiler else 1))
        require(len(event["cards"]) < lowest_gear, "choked with a plan to play")
        still = {"gear": 1, "speed": 0, "moves": [], "flips": [], "paid": 0, "skid": False}
        require(still.items() <= event.items(), "a choked cart stands still")
        cart.gear = 1
        self._cool(cart, event, COOLING[1])
        self.met["choked"] += 1

    def _shift(self, cart, event):
        change = abs(event["gear"] - cart.gear)
        require(event["gear"] in COOLING and change <= 2, "gear")
        require(len(event["cards"]) == event["gear"], "a card for each gear")
        cart.gear = event["gear"]
        if change == 2:
            self._spend_ember(cart, "shift of two")

    def _spend_ember(self, cart, what):
        require(cart.boiler > 0, f"{what} with an empty boiler")
        cart.boiler -= 1
        self.met[what] += 1

    def _cool(self, cart, event, allowance):
        require(0 <= event["cooled"] <= allowance, "cooling allowance")
        cart.boiler += event["cooled"]

    def _make_moves(self, cart, event, plucky):
        """Make the turn's moves and return its speed."""
        cards, flips, moves = event["cards"], event["flips"], event["moves"]
        kinds = [move["by"] for move in moves]
        boosts = kinds[1:-1] if kinds[-1:] == ["wake"] else kinds[1:]
        require(kinds[:1] == ["cards"], "order of moves")
        require(sorted(boosts) in ([], ["extra"], ["stoke"], ["extra", "stoke"]), "order of moves")
        require(len(flips) == cards.count("jolt") and set(flips) <= {1, 2, 3, 4}, "flips")
        speed = sum(SPEEDS[card] for card in cards) + sum(flips)
        self._drive(cart, moves[0], speed)
        for move in moves[1:]:
            if move["by"] == "wake":
                self._ride_wake(cart, move)
            else:
                speed += self._boost(cart, move, plucky)
        return speed

    def _boost(self, cart, move, plucky):
        if move["by"] == "extra":
            require(plucky, "extra space without pluck")
            self._drive(cart, move, 1)
        else:
            require(1 <= move["spaces"] <= 4, "flips")
            self._show(cart, [str(move["spaces"])])
            self._spend_ember(cart, "stoking")
            self._drive(cart, move, move["spaces"])
        return move["spaces"]

    def _ride_wake(self, cart, move):
        start = cart.pos
        require(self._others_at(cart, start) or self._others_at(cart, start + 1), "whose wake")
        require(start + 2 < self.finish, "wake over the finish")
        self._drive(cart, move, 2)
        require(cart.pos > start, "a wake that gains nothing")

    def _pay_for_bends(self, cart, event, start):
        had, skid = cart.boiler, False
        crossed = [(at, limit) for at, limit in self.bends if start < at <= cart.pos]
        self.met["two bends in a turn"] += len(crossed) > 1
        for at, limit in crossed:
            cost = max(0, event["speed"] - limit)
            if skid := cost > cart.boiler:
                self._skid(cart, at)
                break
            cart.boiler -= cost
        require(event["skid"] == skid, "skid")
        require(event["paid"] == had - cart.boiler, "embers paid for bends")

    def _skid(self, cart, at):
        self.met["skid"] += 1
        self.met["finish taken back"] += cart.pos >= self.finish
        self._settle(cart, at - 1)
        cart.jolts += 1 if cart.gear <= 2 else 2
        cart.gear, cart.boiler = 1, 0


def referee(events, veteran_boost=0):
    """Check every race among `events`, and count what came up. Raises Foul."""
    met = Counter()
    for event in events:
        if event["event"] == "start":
            marshal = Marshal(event, veteran_boost)
        elif event["event"] in ("turn", "discard", "end"):
            try:
                getattr(marshal, event["event"])(event)
            except Foul as foul:
                foul.add_note(f"in {event}")
                raise
            if event["event"] == "end":
                met += marshal.met + Counter(races=1)
    return met
