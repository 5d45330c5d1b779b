"""What a choosing player is asked, what they can press, and what their choice would do."""

from lanrace.games.carts import turn
from lanrace.games.carts.data import EMBER, GEARS, JOLT
from lanrace.games.carts.forecast import Forecast
from lanrace.games.carts.hand import clearable
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.choosing import ACTS, Choosing
from lanrace.games.carts.presenter.drawing import card_key, chalk
from lanrace.games.carts.presenter.prices import Price
from lanrace.games.carts.presenter.standing import Standing, why_special
from lanrace.games.carts.presenter.words import embers, span
from lanrace.games.presenting import Action
from lanrace.words import Text, _, _n, _p, joined, sentences

_GO = ("space", "enter")
_ACT_BUTTONS = {
    "stoke": (_("Stoke"), ("t",)),
    "extra": (_("Extra space"), ("p",)),
    "wake": (_("Ride the wake"), ("w",)),
    "done": (_p("ends a cart's turn", "Done"), ("d", *_GO)),
}
_GEAR_UP, _GEAR_DOWN = _("Gear up"), _("Gear down")
_GEARS = {gear: _("Gear {gear}", gear=gear) for gear in GEARS}


def prompt(choice: Choosing, standing: Standing) -> Text:
    if choice.phase == "pick":
        data = choice.rules.data
        if data.series:
            return _("Take an upgrade to keep for the whole cup.")
        number = len(choice.cart.upgrades) + 1
        return _("Take an upgrade for your deck ({number} of {total}).", number=number, total=data.picks)
    if choice.phase == "discard":
        return _("Pick any cards to discard, then draw.")
    if choice.phase == "act":
        special = why_special(choice, standing) if standing.on else ""
        your_turn = _("Your turn, at speed {speed}.", speed=choice.cart.run.speed)
        return sentences(your_turn, special or _("Go further?"))
    gear, missing = choice.gear, choice.gear - len(choice.lifted)
    if not choice.lifted and choice.race.round == 1:
        return _n("Pick {count} card to drive with.", "Pick {count} cards to drive with.", missing)
    if not choice.lifted:
        return _n(
            "Gear {gear}: pick {count} card, or shift.",
            "Gear {gear}: pick {count} cards, or shift.",
            missing,
            gear=gear,
        )
    if missing:
        return _n("Pick {count} more.", "Pick {count} more.", missing)
    return _("Ready? Set off.")


def actions(choice: Choosing, standing: Standing) -> tuple[Action, ...]:
    if choice.phase == "act":
        return (*_turn_buttons(choice), *_cards(choice))
    price = _plan_price(choice, standing) if choice.is_whole_plan else None
    go = Action(
        "go",
        _go_label(choice),
        _GO,
        cost=price.label if price else "",
        enabled=choice.allows("go"),
        primary=True,
        risky=bool(price and price.skids),
        short_cost=price.short_label if price else "",
    )
    return (go, *(_dial(choice) if choice.phase == "plan" else ()), *_cards(choice))


def _go_label(choice: Choosing) -> Text:
    if choice.phase == "discard" and choice.lifted:
        return _n("Discard {count} and draw", "Discard {count} and draw", len(choice.lifted))
    if choice.phase == "discard":
        return _p("cards", "Draw")
    return _p("an upgrade", "Take") if choice.phase == "pick" else _("Set off")


def _plan_price(choice: Choosing, standing: Standing) -> Price:
    """With the lined-up stoke, unless that is sure to skid, since Free only then always asks first."""
    stoked = choice.stoked if standing.stoke else None
    return price if stoked and not (price := Price.of(stoked)).skids else Price.of(choice.forecast)


def _on_board(
    choice: Choosing, id: str, label: Text, keys: tuple[str, ...], selected: bool = False
) -> Action:
    return Action(id, label, keys, "board", enabled=choice.allows(id), selected=selected)


def _dial(choice: Choosing) -> list[Action]:
    return [
        _on_board(choice, "gear-up", _GEAR_UP, ("g", "up")),
        _on_board(choice, "gear-down", _GEAR_DOWN, ("l", "down")),
        *(_on_board(choice, f"gear:{gear}", _GEARS[gear], (), gear == choice.gear) for gear in GEARS),
    ]


def _cards(choice: Choosing) -> list[Action]:
    return [
        _on_board(
            choice,
            f"{'pick' if choice.phase == 'pick' else 'card'}:{index}",
            words.card(face, choice.road.kinds[face]).name,
            tuple(card_key(index)),
            index in choice.lifted,
        )
        for index, face in enumerate(choice.cards)
    ]


def act_price(choice: Choosing, action: str) -> Price:
    """What a choice on the cart's turn adds to the bends that it has crossed already."""
    return Price.of(choice.seer.act(ACTS[action], choice.cooling), choice.forecast.endings[0].tolls)


def _turn_buttons(choice: Choosing) -> list[Action]:
    buttons = []
    for id, (label, keys) in _ACT_BUTTONS.items():
        enabled = choice.allows(id)
        price = act_price(choice, id) if enabled else None
        if id == "done" and price and price.is_free:
            price = None
        costs = (price.label, price.short_label) if price else ("", "")
        lawful = turn.can_take_extra(choice.cart) if id == "extra" else enabled and id == "stoke"
        if lawful and not choice.gains(ACTS[id]):
            costs = (joined(", ", [costs[0], _("no gain")]), joined(", ", [costs[1], _("no gain")]))
        buttons.append(
            Action(
                id,
                label,
                keys,
                cost=costs[0],
                enabled=enabled,
                primary=id == "done",
                risky=bool(price and price.skids),
                short_cost=costs[1],
            )
        )
    if EMBER in clearable(choice.view):
        buttons.insert(-1, Action("cool", _("Cool fewer") if choice.cooling else _("Cool all"), ("c",)))
    return buttons


def preview(choice: Choosing) -> tuple[Text, ...]:
    if choice.phase == "pick":
        cards = [words.card(face, choice.road.kinds[face]) for face in choice.faces]
        return tuple(words.explained(card.name, card.words) for card in cards)
    if choice.phase == "discard":
        return ()
    lines = _turn_preview(choice) if choice.phase == "act" else _plan_preview(choice)
    return tuple(line for line in lines if line)


def _plan_preview(choice: Choosing) -> list[Text]:
    if not choice.lifted and choice.race.round == 1 and choice.gear == 1:
        return [_("A higher gear plays more cards.")]
    forecast = choice.forecast
    extras = []
    if forecast.bill:
        extras.append(_n("Pay {count} ember to set off.", "Pay {count} embers to set off.", forecast.bill))
    if forecast.cooling:
        extras.append(_n("Cool {count}.", "Cool {count}.", forecast.cooling))
    if not choice.lifted:
        return [sentences(*extras)]
    mark = chalk(choice)
    parts = [_("Speed {speed}.", speed=span(mark.slowest, mark.fastest)), *extras]
    for toll in mark.tolls:
        parts.append(
            _("Limit {limit} costs {embers}.", limit=toll.limit, embers=embers(toll.least, toll.most))
            if toll.most
            else _("Limit {limit} is free.", limit=toll.limit)
        )
    if mark.nearest >= choice.road.finish:
        parts.append(_("Over the finish."))
    elif not mark.tolls and (bends := choice.road.ahead(mark.farthest, 1)):
        spaces = span(bends[0].pos - mark.farthest, bends[0].pos - mark.nearest)
        parts.append(_("Stops {spaces} short of the bend.", spaces=spaces))
    return [sentences(*parts), _warning(choice, forecast)]


def _turn_preview(choice: Choosing) -> list[Text]:
    forecast, parts = choice.forecast, []
    if choice.cooling:
        parts.append(_n("Cooling {count} ember.", "Cooling {count} embers.", choice.cooling))
    if jolts := choice.faces.count(JOLT):
        parts.append(_n("Shedding {count} jolt.", "Shedding {count} jolts.", jolts))
    if owed := forecast.endings[0].tolls:
        parts.append(
            _n("You owe {count} ember for bends already.", "You owe {count} embers for bends already.", owed)
        )
    return [sentences(*parts), _warning(choice, forecast)]


def _warning(choice: Choosing, forecast: Forecast) -> Text:
    if forecast.bill > choice.cart.boiler:
        return _("Your boiler holds {count}, too few for this plan.", count=choice.cart.boiler)
    risk = words.skid_percent(forecast)
    if not risk:
        return ""
    if risk == 100:
        return _n(
            "You will skid: you have {count} ember for bends.",
            "You will skid: you have {count} embers for bends.",
            forecast.purse,
        )
    return _n(
        "{percent}% chance of a skid: you have {count} ember for bends.",
        "{percent}% chance of a skid: you have {count} embers for bends.",
        forecast.purse,
        percent=risk,
    )
