"""Free only and simple controls: choices that stand from round to round, and the answers that they give."""

from typing import NamedTuple

from fairtable.rules import Move
from lanrace.games.carts import turn
from lanrace.games.carts.bots.helper import Finisher
from lanrace.games.carts.data import HAND_SIZE
from lanrace.games.carts.hand import move_with
from lanrace.games.carts.presenter.choosing import Choosing
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE
from lanrace.games.presenting import Draft
from lanrace.words import Text, _

_MOST_COPIES = 2 * HAND_SIZE
_FREE_ONLY_BIT, _SIMPLE_BIT = 1, 2


class Standing(NamedTuple):
    """As a `Draft` it is `()` until one is first switched on. What is lined up lapses with its round."""

    on: bool = False
    round: int = 0
    stoke: bool = False
    discards: tuple[int, ...] = ()
    """Tags, from `tags_of`."""
    simple: bool = False
    """Simple controls are on. Free only then keeps its setting, and does nothing."""

    @classmethod
    def read(cls, draft: Draft, round: int) -> "Standing":
        switches = draft[0] if draft else 0
        on, simple = bool(switches & _FREE_ONLY_BIT), bool(switches & _SIMPLE_BIT)
        if len(draft) < 3 or draft[1] != round:
            return cls(on, round, simple=simple)
        return cls(on, round, bool(draft[2]), draft[3:], simple)

    @property
    def draft(self) -> Draft:
        switches = self.on * _FREE_ONLY_BIT | self.simple * _SIMPLE_BIT
        return (switches, self.round, int(self.stoke), *self.discards)

    @property
    def habit(self) -> Draft:
        """What its player's next race starts with."""
        return Standing(self.on, simple=self.simple).draft if self.on or self.simple else ()

    def places(self, hand: list[int]) -> list[int]:
        """Where the lined-up discards are in a hand."""
        return [index for index, tag in enumerate(tags_of(hand)) if tag in self.discards]


def tags_of(hand: list[int]) -> list[int]:
    """A number for each card, made of its face and which copy it is, so that it outlasts its place."""
    return [face * _MOST_COPIES + hand[:index].count(face) for index, face in enumerate(hand)]


def answer(choice: Choosing, standing: Standing) -> Move | None:
    """For an untouched choice. None if the player must be asked."""
    move = choice.automatic()
    if not move and standing.simple:
        return Finisher(choice.road, choice.view).move() if choice.phase in ("act", "discard") else None
    if move or not standing.on:
        return move
    if choice.phase == "discard":
        return move_with(choice.view, DONE, [choice.hand[index] for index in standing.places(choice.hand)])
    if choice.phase == "act" and not why_special(choice, standing):
        return move_with(choice.view, _act(choice, standing), choice.faces)
    return None


def why_special(choice: Choosing, standing: Standing) -> Text:
    """Why this turn is put to its player though Free only is on, or nothing.

    Cooling is done anyway and going further never saves an ember, so only a stoke risks an avoidable skid.
    """
    cart, finish = choice.cart, choice.road.finish
    if cart.pos >= finish or not turn.can_stoke(choice.road, cart, choice.cooling):
        return ""
    stoked, act = choice.seer.act(STOKE, choice.cooling), _act(choice, standing)
    if choice.seer.act(DONE, choice.cooling).skid_weight:
        return ""
    if act == STOKE:
        return _("The stoke that you lined up could make you skid.") if stoked.skid_weight else ""
    if act == EXTRA and cart.pos + 1 >= finish:
        return ""
    reaches = stoked.endings[-1].pos + turn.can_take_extra(cart) >= finish
    return _("A stoke could reach the finish.") if reaches else ""


def _act(choice: Choosing, standing: Standing) -> int:
    """A lined-up stoke, or else whichever free choice ends furthest on. The extra space may lose a wake."""
    road, race, cart, run = choice.road, choice.race, choice.cart, choice.cart.run
    if choice.seer.act(DONE, choice.cooling).skid_weight:
        return DONE
    if standing.stoke and turn.can_stoke(road, cart, choice.cooling) and choice.gains(STOKE):
        return STOKE
    owed = road.tolls(run.began, cart.pos, run.speed - run.bend)

    def is_free(pos: int, speed: int) -> bool:
        return road.tolls(run.began, pos, speed - run.bend) == owed

    def after_wake(pos: int, speed: int) -> int:
        further = pos + road.wake_from(race, cart, pos)
        return further if is_free(further, speed) else pos

    ends = {DONE: cart.pos, WAKE: after_wake(cart.pos, run.speed)}
    if turn.can_take_extra(cart) and choice.gains(EXTRA) and is_free(cart.pos + 1, run.speed + 1):
        ends[EXTRA] = after_wake(cart.pos + 1, run.speed + 1)
    return max(ends, key=lambda act: ends[act])
