"""The coach of the guided first race. Whatever it says of a price or a risk comes from the forecast."""

from lanrace.games.carts.data import EMBER, JOLT
from lanrace.games.carts.forecast import Forecast
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.choosing import Choosing
from lanrace.games.carts.presenter.offers import act_price
from lanrace.games.carts.presenter.prices import Price
from lanrace.games.carts.presenter.standing import Standing
from lanrace.games.carts.state import STOKE, Race
from lanrace.games.hint import Hint
from lanrace.words import Text, _, _n, sentences

_BEND_IN_SIGHT = 12
_FIRST_ROUNDS = 2
_FREE_ONLY = Hint(
    _("For quicker rounds, press O for Free only. It takes what is free, and draws for you."),
    _("For quicker rounds, tap Free only. It takes what is free, and draws for you."),
)
_SURE_SKIDS = {
    "stoke": _("Stoke would make you skid: your boiler could not pay for the bend. Done is safe."),
    "extra": _("Extra space would make you skid: your boiler could not pay for the bend. Done is safe."),
    "wake": _("The wake would make you skid: your boiler could not pay for the bend. Done is safe."),
}


def coach(race: Race, choice: Choosing | None, standing: Standing, knows_free_only: bool) -> Hint:
    """One hint, about the newest or most pressing thing on the screen."""
    if choice is None:
        return Hint(_("The leader moves first, then each cart behind it.") if race.round == 1 else "")
    if not knows_free_only and _has_room_for_free_only(choice):
        return _FREE_ONLY
    if choice.phase == "pick":
        return _coach_pick(choice)
    if choice.phase == "act":
        return Hint(_coach_turn(choice))
    if choice.phase == "plan":
        return _skid_warning(choice) or _stoke_warning(choice, standing) or _coach_plan(choice)
    if race.round <= _FIRST_ROUNDS:
        return Hint(
            _("Discard a card to draw a fresh one, or keep them all: just press Draw."),
            _("Discard a card to draw a fresh one, or keep them all: just tap Draw."),
        )
    return Hint(_("Keep low cards for a bend ahead. Before a long straight, discard them for better."))


def _has_room_for_free_only(choice: Choosing) -> bool:
    """Once a whole round has shown what it saves, and while nothing is more pressing."""
    if choice.phase == "plan":
        return choice.race.round == _FIRST_ROUNDS and not choice.lifted and not _skid_warning(choice)
    return choice.phase == "discard" and _FIRST_ROUNDS <= choice.race.round <= 2 * _FIRST_ROUNDS


def _coach_pick(choice: Choosing) -> Hint:
    if choice.rules.data.series:
        kept = _("Upgrades stay in your deck for every race.")
    else:
        kept = _("Upgrades stay in your deck all race.")
    return Hint(
        sentences(kept, _("Choose one to read it: speed wins straights, cooling bends.")),
        sentences(kept, _("Tap one to read it: speed wins straights, cooling bends.")),
    )


def _certain_skid(forecast: Forecast) -> bool:
    return forecast.skid_weight == forecast.weight


def _skid_warning(choice: Choosing) -> Hint | None:
    doomed = {plan: _certain_skid(choice.seer.plan(len(plan), plan)) for plan in choice.plans}
    if doomed and all(doomed.values()):
        return Hint(_("Every plan skids now. A low gear takes fewer jolts for it, so shift down."))
    if doomed and all(skids for plan, skids in doomed.items() if len(plan) == choice.gear):
        return Hint(
            _("In gear {gear} you will skid, whatever you play. Shift down with L.", gear=choice.gear),
            _("In gear {gear} you will skid, whatever you play. Shift down on the dial.", gear=choice.gear),
        )
    if _certain_skid(choice.forecast):
        return Hint(
            _("You will skid, back to before the bend: your boiler cannot pay. Put a high card back.")
        )
    if choice.forecast.skid_weight:
        return Hint(_("A high flip means a skid, and a low one gets you through. Lower cards are safe."))
    return None


def _stoke_warning(choice: Choosing, standing: Standing) -> Hint | None:
    if standing.stoke and choice.is_whole_plan and choice.stoked and Price.of(choice.stoked).skid_percent:
        return Hint(_("These cards are safe, but the stoke that you lined up is not. It adds to your speed."))
    return None


def _coach_plan(choice: Choosing) -> Hint:
    if choice.forecast.endings[-1].tolls:
        return Hint(
            _("Each point over a limit costs an ember. Pay to gain ground, or save them for later bends.")
        )
    if JOLT in choice.faces:
        return Hint(
            _("A jolt is worth 1 to 4, by a flip: safe to be rid of on a straight, a gamble at a bend.")
        )
    return _coach_first_plan(choice) if choice.race.round == 1 else Hint(_road_ahead(choice))


def _road_ahead(choice: Choosing) -> Text:
    bends = choice.road.ahead(choice.cart.pos, 1)
    if not bends:
        return _("No bends are left, so embers are only for speed now. Go flat out for the line!")
    if (distance := bends[0].pos - choice.cart.pos) <= _BEND_IN_SIGHT:
        return _(
            "A bend is {distance} away. Speed {limit} or less crosses it free; faster costs embers.",
            distance=distance,
            limit=bends[0].limit + choice.forecast.bend,
        )
    if EMBER in choice.hand:
        return _("Ember cards clog your hand. Gears 1 and 2 cool them into your boiler, but are slower.")
    return _("The road is clear. A higher gear is faster, but harder to slow for the next bend.")


def _coach_first_plan(choice: Choosing) -> Hint:
    if choice.is_whole_plan:
        return Hint(
            _("You will stop at the chalk mark. Press Set off (Space)."),
            _("You will stop at the chalk mark. Tap Set off."),
        )
    if choice.gear == 1:
        return Hint(
            _("Press G for gear 2, to play two cards."),
            _("Tap gear 2, to play two cards."),
        )
    why = _("High numbers go furthest.")
    return Hint(
        sentences(
            _n("Pick {count} card by its number.", "Pick {count} cards by their numbers.", choice.gear), why
        ),
        sentences(_n("Tap {count} card.", "Tap {count} cards.", choice.gear), why),
    )


def _coach_turn(choice: Choosing) -> Text:
    if _certain_skid(choice.forecast):
        return _("Your boiler cannot pay for the bend, so you will skid. Going further will not help.")
    prices = {action: act_price(choice, action) for action in _SURE_SKIDS if choice.allows(action)}
    for action, price in prices.items():
        if price.skids:
            return _SURE_SKIDS[action]
    if (stoke := prices.get("stoke")) and stoke.skid_percent:
        return _(
            "Stoke would make you skid {percent} times in 100. Done is safe.", percent=stoke.skid_percent
        )
    if "wake" in prices:
        return _("The wake moves you on and adds no speed. Stay put only if it crosses a bend too dearly.")
    if "extra" in prices:
        return _(
            "Pluck offers an extra space. It gains ground but adds 1 to your speed, which bends charge for."
        )
    if choice.cooling:
        return _("Your low gear cools embers from your hand into your boiler. That is done for you.")
    return _coach_stoke(choice, stoke) if stoke else ""


def _coach_stoke(choice: Choosing, price: Price) -> Text:
    if not choice.gains(STOKE):
        return _("The road ahead is full, so Stoke would gain nothing.")
    endings, pos = choice.seer.act(STOKE, choice.cooling).endings, choice.cart.pos
    spaces = words.span(endings[0].pos - pos, endings[-1].pos - pos)
    if price.is_free:
        return _("Stoke is free here, and takes you {spaces} further.", spaces=spaces)
    return _(
        "Stoke takes you {spaces} further for {embers}. Done saves that for the bends.",
        spaces=spaces,
        embers=price.embers,
    )
