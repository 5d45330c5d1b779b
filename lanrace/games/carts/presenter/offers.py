"""What a choosing player is asked, what they can press, and what their choice would do."""

from lanrace.games.carts import turn
from lanrace.games.carts.data import EMBER, GEARS, JOLT
from lanrace.games.carts.forecast import Forecast
from lanrace.games.carts.hand import clearable
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.choosing import ACTS, Choosing
from lanrace.games.carts.presenter.drawing import card_key, chalk
from lanrace.games.carts.presenter.standing import Standing, why_special
from lanrace.games.carts.presenter.words import embers, span
from lanrace.games.presenting import Action
from lanrace.games.wording import count, listed

_SKID, _NO_GAIN = "skid!", "no gain"
_GO = ("space", "enter")
_ACT_BUTTONS = {
    "stoke": ("Stoke", ("t",)),
    "extra": ("Extra space", ("p",)),
    "wake": ("Ride the wake", ("w",)),
    "done": ("Done", ("d", *_GO)),
}


def prompt(choice: Choosing, standing: Standing) -> str:
    if choice.phase == "pick":
        data = choice.rules.data
        if data.series:
            return "Take an upgrade to keep for the whole cup."
        return f"Take an upgrade for your deck ({len(choice.cart.upgrades) + 1} of {data.picks})."
    if choice.phase == "discard":
        return "Lift any cards to discard, then draw."
    if choice.phase == "act":
        special = why_special(choice, standing) if standing.on else ""
        return f"Your turn, at speed {choice.cart.run.speed}. {special or 'Anything more?'}"
    missing = choice.gear - len(choice.lifted)
    if not choice.lifted:
        return f"Gear {choice.gear}: lift {count(missing, 'card')}, or shift."
    return f"Gear {choice.gear}: lift {missing} more." if missing else "Ready? Set off."


def actions(choice: Choosing) -> tuple[Action, ...]:
    if choice.phase == "act":
        return (*_turn_buttons(choice), *_cards(choice))
    label, cost = {"pick": "Take", "discard": "Draw", "plan": "Set off"}[choice.phase], ""
    if choice.phase == "discard" and choice.lifted:
        label = f"Discard {len(choice.lifted)} and draw"
    if choice.phase == "plan" and len(choice.lifted) == choice.gear:
        cost = _cost(choice.forecast)
    go = Action("go", label, _GO, cost=cost, enabled=choice.allows("go"), primary=True, risky=cost == _SKID)
    return (go, *(_dial(choice) if choice.phase == "plan" else ()), *_cards(choice))


def _on_board(choice: Choosing, id: str, label: str, keys: tuple[str, ...], selected: bool = False) -> Action:
    return Action(id, label, keys, "board", enabled=choice.allows(id), selected=selected)


def _dial(choice: Choosing) -> list[Action]:
    return [
        _on_board(choice, "gear-up", "Gear up", ("g", "up")),
        _on_board(choice, "gear-down", "Gear down", ("l", "down")),
        *(_on_board(choice, f"gear:{gear}", f"Gear {gear}", (), gear == choice.gear) for gear in GEARS),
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


def _turn_buttons(choice: Choosing) -> list[Action]:
    buttons, owed = [], choice.forecast.endings[0].tolls
    for id, (label, keys) in _ACT_BUTTONS.items():
        enabled = choice.allows(id)
        cost = _cost(choice.seer.act(ACTS[id], choice.cooling), owed) if enabled else ""
        if id == "done" and cost == "free":
            cost = ""
        risky = cost == _SKID
        lawful = turn.can_take_extra(choice.cart) if id == "extra" else enabled and id == "stoke"
        if lawful and not choice.gains(ACTS[id]):
            cost = f"{cost}, {_NO_GAIN}" if cost else _NO_GAIN
        buttons.append(Action(id, label, keys, cost=cost, enabled=enabled, primary=id == "done", risky=risky))
    if EMBER in clearable(choice.view):
        buttons.insert(-1, Action("cool", "Cool fewer" if choice.cooling else "Cool all", ("c",)))
    return buttons


def _cost(forecast: Forecast, owed: int = 0) -> str:
    """The embers that a choice adds to those `owed` for bends already crossed."""
    risk = words.skid_percent(forecast)
    if risk == 100:
        return _SKID
    totals = [forecast.bill + min(ending.tolls, forecast.purse) - owed for ending in forecast.endings]
    price = embers(min(totals), max(totals)) if max(totals) else "free"
    return f"{price}, skid {risk}%" if risk else price


def preview(choice: Choosing) -> tuple[str, ...]:
    if choice.phase == "pick":
        cards = [words.card(face, choice.road.kinds[face]) for face in choice.faces]
        return tuple(f"{card.name}: {card.words}" for card in cards)
    if choice.phase == "discard":
        return ()
    lines = _turn_preview(choice) if choice.phase == "act" else _plan_preview(choice)
    return tuple(line for line in lines if line)


def _plan_preview(choice: Choosing) -> list[str]:
    forecast = choice.forecast
    extras = []
    if forecast.bill:
        extras.append(f"pay {count(forecast.bill, 'ember')} to set off")
    if forecast.cooling:
        extras.append(f"cool {forecast.cooling}")
    if not choice.lifted:
        return [words.sentence(listed(extras)) if extras else ""]
    mark = chalk(choice)
    parts = [", ".join([f"speed {span(mark.slowest, mark.fastest)}", *extras])]
    for toll in mark.tolls:
        parts.append(
            f"limit {toll.limit} " + (f"costs {embers(toll.least, toll.most)}" if toll.most else "is free")
        )
    if mark.nearest >= choice.road.finish:
        parts.append("over the finish")
    elif not mark.tolls and (bends := choice.road.ahead(mark.farthest, 1)):
        parts.append(
            f"stops {span(bends[0].pos - mark.farthest, bends[0].pos - mark.nearest)} short of the bend"
        )
    return [" ".join(map(words.sentence, parts)), _warning(choice, forecast)]


def _turn_preview(choice: Choosing) -> list[str]:
    forecast, parts = choice.forecast, []
    if choice.cooling:
        parts.append(f"cooling {count(choice.cooling, 'ember')}")
    if jolts := choice.faces.count(JOLT):
        parts.append(f"shedding {count(jolts, 'jolt')}")
    if owed := forecast.endings[0].tolls:
        parts.append(f"you owe {count(owed, 'ember')} for bends already")
    return [" ".join(map(words.sentence, parts)), _warning(choice, forecast)]


def _warning(choice: Choosing, forecast: Forecast) -> str:
    if forecast.bill > choice.cart.boiler:
        return f"Your boiler holds {choice.cart.boiler}, too few for this plan."
    risk = words.skid_percent(forecast)
    if not risk:
        return ""
    chance = "You will skid" if risk == 100 else f"{risk}% chance of a skid"
    return f"{chance}: you have {count(forecast.purse, 'ember')} for bends."
