"""A player's half-made choice: what is lifted, what each press does, and what it all would cost.

A draft is `()` until the first press. After that it is the chosen gear (0 outside a plan) followed by the
places of the lifted cards, in the hand or in the market.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from fairtable.rules import Illegal, Move, View
from lanrace.games.carts import plans, turn
from lanrace.games.carts.data import EMBER, GEARS, JOLT
from lanrace.games.carts.forecast import Forecast, Forecaster
from lanrace.games.carts.hand import choked_move, clearable, faces_held, move_with, own_cart
from lanrace.games.carts.rules import CartRules, check_discards
from lanrace.games.carts.state import CHOKED, DONE, EXTRA, STOKE, WAKE, Race
from lanrace.games.presenting import Draft, Pressed
from lanrace.words import _, _n, sentences

ACTS = {"stoke": STOKE, "extra": EXTRA, "wake": WAKE, "done": DONE}


def in_order(rules: CartRules, faces: Iterable[int]) -> list[int]:
    """Slowest first, then jolts, then embers."""
    return sorted(faces, key=lambda face: (face == EMBER, face == JOLT, rules.kinds[face].speed, face))


def hand_in_order(rules: CartRules, view: View[Race]) -> list[int]:
    return in_order(rules, faces_held(view))


def is_choosing(view: View[Race]) -> bool:
    """Whether the state waits for this seat."""
    race = view.state
    if race.phase == "pick":
        return view.seat == race.queue[0]
    if race.phase == "act":
        return view.seat == race.mover
    return race.phase in ("plan", "discard") and view.seat in race.asked


class Choosing:
    """For a view whose seat `is_choosing`. Once its move is `sent`, that is what shows."""

    def __init__(self, rules: CartRules, view: View[Race], draft: Draft, sent: Move | None = None) -> None:
        self.rules, self.view = rules, view
        self.race, self.cart = view.state, own_cart(view)
        self.phase = self.race.phase
        self.road = rules.road(self.race)
        self.hand = hand_in_order(rules, view)
        self.cards = self.race.market if self.phase == "pick" else self.hand
        gear, *lifted = (self._as_sent(sent) if sent else draft) or self._untouched()
        self.gear = gear if gear in plans.SHIFTS[self.cart.gear] else self.cart.gear
        self.lifted = [index for index in lifted if 0 <= index < len(self.cards)]
        self.faces = [self.cards[index] for index in self.lifted]

    def _untouched(self) -> Draft:
        if self.phase == "plan":
            gears = {len(plan) for plan in self.plans}
            return (min(gears, key=lambda gear: abs(gear - self.cart.gear), default=self.cart.gear),)
        return (0, *self._places(clearable(self.view))) if self.phase == "act" else (0,)

    def _as_sent(self, move: Move) -> Draft:
        if self.phase == "pick" or not move.action:
            return (0, *move.action)
        if self.phase == "plan" and move.action[0] == CHOKED:
            return (self.cart.gear,)
        hidden = [self.view.hand[card] for card in move.cards if card in self.view.hand]
        return (move.action[0], *self._places([*hidden, *move.action[1:]]))

    def _places(self, faces: Sequence[int]) -> list[int]:
        hand = self.hand
        return [index for index, face in enumerate(hand) if hand[:index].count(face) < faces.count(face)]

    @cached_property
    def plans(self) -> list[plans.Plan]:
        return list(plans.legal_plans(self.road.kinds, self.cart.gear, self.cart.boiler, self.hand))

    @cached_property
    def seer(self) -> Forecaster:
        return Forecaster(self.road, self.view)

    @property
    def cooling(self) -> int:
        return self.faces.count(EMBER)

    @cached_property
    def forecast(self) -> Forecast:
        """Of the lifted cards, or on the cart's turn of ending it now."""
        return (
            self.seer.act(DONE, self.cooling)
            if self.phase == "act"
            else self.seer.plan(self.gear, self.faces)
        )

    @property
    def is_whole_plan(self) -> bool:
        return self.phase == "plan" and len(self.lifted) == self.gear

    @cached_property
    def stoked(self) -> Forecast | None:
        """Of the lifted cards and then a stoke. None if no stoke could follow them."""
        return self.seer.plan_with_stoke(self.gear, self.faces)

    def gains(self, act: int) -> bool:
        """Whether this choice on the cart's turn could take it any further."""
        return any(ending.pos > self.cart.pos for ending in self.seer.act(act, self.cooling).endings)

    def automatic(self) -> Move | None:
        if self.phase == "plan":
            return None if self.plans else choked_move(self.view)
        if self.phase == "discard":
            return Move((DONE,)) if set(self.hand) <= {EMBER, JOLT} else None
        if self.phase == "act":
            offers = self.cart.pos < self.road.finish and (
                turn.can_stoke(self.road, self.cart, self.cooling)
                or (turn.can_take_extra(self.cart) and self.gains(EXTRA))
                or self.road.wake_from(self.race, self.cart, self.cart.pos)
            )
            return None if offers else move_with(self.view, DONE, self.faces)
        return None

    def drafted(self) -> Move | None:
        """What the closing press would send, or None if that would be refused."""
        try:
            return self.press("done" if self.phase == "act" else "go").move
        except Illegal:
            return None

    def press(self, action: str) -> Pressed:
        """Raises `Illegal` with the reason for the player."""
        cards = "pick" if self.phase == "pick" else "card"
        for index in range(len(self.cards)):
            if action == f"{cards}:{index}":
                return self._press_card(index)
        if self.phase == "plan":
            gears = {f"gear:{gear}": gear for gear in GEARS}
            gears |= {"gear-up": self.gear + 1, "gear-down": self.gear - 1}
            if action in gears:
                return self._shift(gears[action])
        if self.phase == "act" and action in ACTS:
            pressed = self._send(ACTS[action])
            if action == "extra" and not self.gains(EXTRA):
                raise Illegal(_("The next space is full, so the extra space would gain nothing."))
            return pressed
        if self.phase == "act" and action == "cool":
            return self._cool_fewer()
        if self.phase != "act" and action == "go":
            return self._go()
        raise Illegal(_("That does nothing now."))

    def allows(self, action: str) -> bool:
        try:
            self.press(action)
        except Illegal:
            return False
        return True

    def _with(self, lifted: Sequence[int]) -> Pressed:
        return Pressed((self.gear if self.phase == "plan" else 0, *lifted))

    def _press_card(self, index: int) -> Pressed:
        if self.phase == "pick":
            return self._with([index])
        if index in self.lifted:
            return self._with([other for other in self.lifted if other != index])
        face = self.hand[index]
        if self.phase == "plan":
            plans.check_playable(face)
            if len(self.lifted) >= self.gear:
                cure = _("Put one back.") if self.gear == GEARS[-1] else _("Shift up, or put one back.")
                takes = _n("Gear {count} takes {count} card.", "Gear {count} takes {count} cards.", self.gear)
                raise Illegal(sentences(takes, cure))
        elif self.phase == "discard":
            check_discards(DONE, [face])
        elif face not in (EMBER, JOLT):
            raise Illegal(_("Your plan is played. You can discard that card when all carts have moved."))
        else:
            turn.check_act(self.road, self.race, self.cart, DONE, [*self.faces, face])
        return self._with([*self.lifted, index])

    def _shift(self, gear: int) -> Pressed:
        plans.check_shift(self.cart.gear, self.cart.boiler, gear)
        if not any(len(plan) == gear for plan in self.plans):
            raise Illegal(
                _n(
                    "Gear {count} takes {count} card, and you cannot play that many.",
                    "Gear {count} takes {count} cards, and you cannot play that many.",
                    gear,
                )
            )
        return Pressed((gear, *self.lifted[:gear]))

    def _cool_fewer(self) -> Pressed:
        """One fewer at each press, and after none, all again."""
        most = self._places([EMBER] * clearable(self.view).count(EMBER))
        if not most:
            raise Illegal(_("You have nothing to cool now."))
        embers = [index for index in self.lifted if self.hand[index] == EMBER]
        jolts = [index for index in self.lifted if index not in embers]
        return self._with([*(embers[:-1] if embers else most), *jolts])

    def _go(self) -> Pressed:
        if self.phase == "pick":
            if not self.lifted:
                raise Illegal(_("Choose a card of the market first."))
            return Pressed(move=Move((self.lifted[0],)))
        if self.phase == "discard":
            return self._send(DONE)
        if (missing := self.gear - len(self.lifted)) > 0:
            raise Illegal(
                _n(
                    "Gear {count} takes {count} card: pick {missing} more.",
                    "Gear {count} takes {count} cards: pick {missing} more.",
                    self.gear,
                    missing=missing,
                )
            )
        return self._send(self.gear)

    def _send(self, number: int) -> Pressed:
        move = move_with(self.view, number, self.faces)
        faces = tuple(self.view.hand[card] for card in move.cards)
        self.rules.check(self.race, self.cart.seat, move.played(faces))
        return Pressed(move=move)
