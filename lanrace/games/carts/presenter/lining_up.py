"""The switch for Free only, and the stoke and the discards that can be lined up while it is on."""

from functools import cached_property

from msgspec.structs import replace

from fairtable.rules import Illegal, View
from lanrace.games.carts import board as b
from lanrace.games.carts.forecast import Forecast, Forecaster
from lanrace.games.carts.hand import own_cart
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.choosing import Choosing, hand_in_order, is_choosing
from lanrace.games.carts.presenter.drawing import card_key
from lanrace.games.carts.presenter.prices import Price
from lanrace.games.carts.presenter.standing import Standing, tags_of
from lanrace.games.carts.rules import CartRules, check_discards
from lanrace.games.carts.state import DONE, EXTRA, Race
from lanrace.games.presenting import Action, Ahead, Around
from lanrace.words import Text, _, listed, sentences

FREE_ONLY = "free-only"
STOKE_LATER = "line-up:stoke"
_ROUND_IS_OVER = ("rest", "seal", "draw", "over")


def is_racing(view: View[Race]) -> bool:
    """From the first plan until the seat's cart has finished."""
    race = view.state
    if view.seat is None or not race.round or race.phase == "over":
        return False
    return not (race.carts[view.seat].veteran or view.seat in race.finished)


class LiningUp:
    """For a view whose seat `is_racing`. `choice` is the one on its screen, if any."""

    def __init__(self, rules: CartRules, view: View[Race], around: Around, choice: Choosing | None) -> None:
        self._rules, self._view, self._choice = rules, view, choice
        self._asked = choice is not None and around.sent is None
        self._latest = around.ahead or Ahead(view, around.sent)
        self._hand = hand_in_order(rules, view)
        self.standing = Standing.read(around.standing, view.state.round)

    @cached_property
    def _tags(self) -> dict[int, int]:
        """By place in the hand, for the cards that could be lined up now. A sent plan's are spoken for."""
        if self._asked or not self.standing.on or self._view.state.phase in _ROUND_IS_OVER:
            return {}
        planned = self._choice.lifted if self._choice and self._choice.phase == "plan" else []
        places = [index for index in range(len(self._hand)) if index not in planned]
        return dict(zip(places, tags_of([self._hand[index] for index in places]), strict=True))

    def actions(self) -> tuple[Action, ...]:
        standing, actions = self.standing, []
        if self._offers_stoke:
            actions.append(self._stoke_button())
        for index, tag in self._tags.items():
            id, keys, selected = f"line-up:{tag}", tuple(card_key(index)), tag in standing.discards
            label = _("Discard {card}", card=self._name(index))
            actions.append(Action(id, label, keys, "board", enabled=self._allows(id), selected=selected))
        label = _("Free only: on") if standing.on else _("Free only: off")
        return (*actions, Action(FREE_ONLY, label, ("o",), "board", selected=standing.on))

    def _stoke_button(self) -> Action:
        """Its price is what the stoke adds to the turn, at the bends too."""
        lined_up, enabled = self.standing.stoke, self._allows(STOKE_LATER)
        label = _("Stoke lined up") if lined_up else _("Line up a stoke")
        button = Action(STOKE_LATER, label, ("t",), enabled=enabled, selected=lined_up)
        if not enabled:
            return button
        if self._turn is None:
            return replace(button, cost=_("1 ember + bends"), short_cost="1♦+")
        plain, stoked = self._turn
        if stoked is None:
            return replace(button, cost=_("not this turn"))
        price = Price.of(stoked, Price.of(plain).least)
        return replace(button, cost=price.label, short_cost=price.short_label, risky=price.skids)

    @cached_property
    def _turn(self) -> tuple[Forecast, Forecast | None] | None:
        """This round's turn without a stoke and with one. None until its cards are known."""
        choice, run = self._choice, own_cart(self._view).run
        if choice and choice.is_whole_plan:
            return choice.forecast, choice.stoked
        if run.gear and not (run.status or run.ended):
            return Forecaster(self._rules.road(self._view.state), self._view).rest_of_turn()
        return None

    def preview(self) -> tuple[Text, ...]:
        return (*self._stoke_preview(), *self._discard_preview())

    def _stoke_preview(self) -> tuple[Text, ...]:
        is_coming = self.standing.stoke and self._offers_stoke and self._may_stoke
        if not (is_coming and self._turn and (stoked := self._turn[1])):
            return ()
        price, speed = Price.of(stoked), words.span(stoked.endings[0].speed, stoked.endings[-1].speed)
        if price.skids:
            return (_("The stoke would make you skid, so you will be asked first."),)
        line = _("With the stoke: speed {speed}, and {embers} in all.", speed=speed, embers=price.embers)
        risk = _(
            "{percent}% chance of a skid: you are asked before it is risked.", percent=price.skid_percent
        )
        return (sentences(line, risk if price.skid_percent else ""),)

    def _discard_preview(self) -> tuple[Text, ...]:
        leaving = [self._name(index) for index, tag in self._tags.items() if tag in self.standing.discards]
        if leaving:
            return (_("You will discard {cards}.", cards=listed(leaving)),)
        return (
            (_("Choose any cards to discard after the moves."),) if self._tags and self._may_discard else ()
        )

    def drawn_on(self, own: b.Dashboard) -> b.Dashboard:
        hand = list(own.hand)
        for index, tag in self._tags.items():
            id = f"line-up:{tag}"
            hand[index] = replace(
                hand[index],
                action=id,
                key=card_key(index),
                lifted=False,
                usable=self._allows(id) or not self._may_discard,
                leaving=tag in self.standing.discards,
            )
        switch = b.Switch(self.standing.on, FREE_ONLY)
        return replace(own, hand=tuple(hand), free_only=switch)

    def press(self, action: str) -> Standing | None:
        """None if the action is not one of these. Raises `Illegal` with the reason for the player."""
        standing = self.standing
        if action == FREE_ONLY:
            return self._switched()
        if action == STOKE_LATER and self._offers_stoke:
            if not self._may_stoke:
                raise Illegal(_("It is too late to stoke in this round."))
            return standing._replace(stoke=not standing.stoke)
        for index, tag in self._tags.items():
            if action == f"line-up:{tag}":
                check_discards(DONE, [self._hand[index]])
                if not self._may_discard:
                    raise Illegal(
                        _("It is too late to discard in this round. For more time, switch Free only off.")
                    )
                return standing._replace(discards=tuple(sorted({*standing.discards} ^ {tag})))
        return None

    def _switched(self) -> Standing:
        """Cards that are lifted to be discarded go with the answer that switching on sends."""
        standing, choice = self.standing, self._choice
        if standing.on:
            return standing._replace(on=False, stoke=False)
        if self._asked and choice and choice.phase == "discard":
            tags = tags_of(self._hand)
            standing = standing._replace(discards=tuple(tags[index] for index in choice.lifted))
        return standing._replace(on=True)

    def _allows(self, action: str) -> bool:
        try:
            return self.press(action) is not None
        except Illegal:
            return False

    def _name(self, index: int) -> Text:
        face = self._hand[index]
        return words.card(face, self._rules.kinds[face]).name

    @property
    def _offers_stoke(self) -> bool:
        return self.standing.on and (not self._asked or self._view.state.phase == "plan")

    @property
    def _may_discard(self) -> bool:
        """Judged by where the table is, which may be ahead of the screen."""
        race: Race = self._latest.view.state
        if race.round != self.standing.round or race.phase in _ROUND_IS_OVER:
            return False
        return race.phase != "discard" or (is_choosing(self._latest.view) and self._latest.sent is None)

    @property
    def _may_stoke(self) -> bool:
        view, sent = self._latest.view, self._latest.sent
        race: Race = view.state
        assert view.seat is not None
        run = race.carts[view.seat].run
        if race.round != self.standing.round or run.ended or run.stoked:
            return False
        return not (race.phase == "act" and sent and sent.action[0] != EXTRA)
