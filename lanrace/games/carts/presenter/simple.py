"""Simple controls: three good plans on the road, of which one press sends one."""

from typing import Literal

from msgspec.structs import replace

from fairtable.rules import Illegal, Move
from lanrace.games.carts import board as b
from lanrace.games.carts.bots.helper import Helper
from lanrace.games.carts.hand import move_with
from lanrace.games.carts.plans import Plan
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.choosing import Choosing
from lanrace.games.carts.presenter.prices import Price
from lanrace.games.presenting import Action
from lanrace.words import _, _p

SIMPLE = "simple"
PROMPT = _("How far will you go?")
COACH = _("Each flag shows where you would stop. Slow down for bends.")

Pace = Literal["careful", "steady", "daring"]
_PACES: tuple[tuple[Pace, ...], ...] = (
    (),
    ("steady",),
    ("careful", "daring"),
    ("careful", "steady", "daring"),
)
"""By how many plans there are to offer."""
_LABELS = {
    "careful": _p("a plan", "Careful"),
    "steady": _p("a plan", "Steady"),
    "daring": _p("a plan", "Daring"),
}


def switch(*, on: bool, in_bar: bool) -> Action:
    return Action(SIMPLE, _("Simple controls"), ("i",), "bar" if in_bar else "menu", selected=on)


def good_plans(choice: Choosing) -> dict[Pace, Plan]:
    plans = Helper(choice.road, choice.view).good_plans()
    return dict(zip(_PACES[len(plans)], plans, strict=True))


class SimpleChoice:
    """For a choice of a plan. Once one is `sent`, only that one shows."""

    def __init__(self, choice: Choosing, plans: dict[Pace, Plan], sent: Move | None) -> None:
        self._choice, self._sent = choice, sent
        self._plans = {pace: plan for pace, plan in plans.items() if sent in (None, self._move(plan))}

    def actions(self) -> tuple[Action, ...]:
        return () if self._sent else tuple(map(self._button, range(len(self._plans)), self._plans))

    def drawn_on(self, board: b.Board) -> b.Board:
        return replace(board, routes=tuple(map(self._route, self._plans)))

    def press(self, action: str) -> Move:
        """Raises `Illegal` with the reason for the player."""
        for pace, plan in self._plans.items():
            if action == pace:
                return self._move(plan)
        raise Illegal(_("That does nothing now."))

    def _move(self, plan: Plan) -> Move:
        return move_with(self._choice.view, len(plan), plan)

    def _button(self, index: int, pace: Pace) -> Action:
        """Embers are the helper's worry, so only a risk is named."""
        plan = self._plans[pace]
        price = Price.of(self._choice.seer.plan(len(plan), plan))
        risk = _("skid!") if price.skids else _("may skid") if price.skid_percent else ""
        return Action(pace, _LABELS[pace], (str(index + 1),), cost=risk, risky=price.skids)

    def _route(self, pace: Pace) -> b.Route:
        plan = self._plans[pace]
        forecast = self._choice.seer.plan(len(plan), plan)
        return b.Route(
            pace,
            _LABELS[pace],
            self._choice.cart.pos,
            forecast.endings[0].pos,
            forecast.endings[-1].pos,
            words.skid_percent(forecast),
            action="" if self._sent else pace,
            chosen=self._sent is not None,
        )
