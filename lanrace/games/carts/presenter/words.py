"""How cards, skies, tokens and amounts are put in words."""

from collections.abc import Iterable
from functools import lru_cache

from lanrace.games.carts.board import Card, CardKind, Effect
from lanrace.games.carts.data import COAST, DASH, EMBER, JOLT, PACES, Handicap, Kind, Sky, Token
from lanrace.games.carts.forecast import Forecast
from lanrace.games.carts.track import Track
from lanrace.words import Text, _, _n, _p, from_data, joined, listed, sentences

TOKEN_WORDS: dict[Token, tuple[Text, Text]] = {
    "": ("", ""),
    "wide": (_p("a bend's token", "raised"), _("Its limit has been raised by one.")),
    "tight": (_p("a bend's token", "lowered"), _("Its limit has been lowered by one.")),
    "rough": (_p("a bend's token", "rough"), _("Going over its limit costs one more ember.")),
    "stoke": (_p("a bend's token", "free stoke"), _("A stoke is free from there to the next bend.")),
    "wake": (_p("a bend's token", "long wake"), _("A wake is one space longer from there to the next bend.")),
}
STATUS_WORDS: dict[str, Text] = {
    "": "",
    "skid": _p("a cart's round", "skid"),
    "choked": _p("a cart's round", "choked"),
    "stalled": _p("a cart's round", "stalled"),
}
_PLAIN_CARDS: dict[int, CardKind] = {COAST: "coast", DASH: "dash", **dict.fromkeys(PACES, "pace")}
_PLAIN_NAMES = {
    "ember": _p("a card", "Ember"),
    "dash": _p("a card", "Dash"),
    "coast": _p("a card", "Coast"),
    "jolt": _p("a card", "Jolt"),
}


def span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}-{most}"


@lru_cache(maxsize=256)
def embers(least: int, most: int) -> Text:
    if least == most:
        return _n("{count} ember", "{count} embers", most)
    return _n("{least}-{count} embers", "{least}-{count} embers", most, least=least)


def skid_percent(forecast: Forecast) -> int:
    """Rounded, but never to a certainty that is not one."""
    skids, weight = forecast.skid_weight, forecast.weight
    if skids in (0, weight):
        return 100 * skids // weight
    return min(max((200 * skids + weight) // (2 * weight), 1), 99)


def card_name(key: str) -> Text:
    """`key` is the card's name in the race's data and events."""
    return key if key.isdigit() else _PLAIN_NAMES.get(key) or from_data(key)


def added_up(kinds: tuple[Kind, ...], faces: Iterable[int]) -> Text:
    """`4 + 3 + Jolt`."""
    return joined(" + ", (card_name(kinds[face].name) for face in faces))


@lru_cache(maxsize=256)
def card(face: int, kind: Kind) -> Card:
    name = card_name(kind.name)
    if face == EMBER:
        return Card("ember", name, "*", words=_("It cannot be played. A low gear cools it into your boiler."))
    if face == JOLT:
        return Card("jolt", name, "?", words=_("Its speed is the next pace card of your deck, from 1 to 4."))
    amounts = Effect("cool", kind.cool), Effect("shed", kind.shed), Effect("bend", kind.bend)
    effects = tuple(effect for effect in (*amounts, Effect("cost", kind.cost)) if effect.amount)
    told = [_effect_words(effect) for effect in effects]
    return Card(
        _PLAIN_CARDS.get(face, "upgrade"),
        name,
        str(kind.speed),
        tuple(symbol for symbol, _sentence in told),
        sentences(_("Speed {speed}.", speed=kind.speed), *(sentence for _symbol, sentence in told)),
        effects=effects,
    )


def _effect_words(effect: Effect) -> tuple[Text, Text]:
    """Its symbol on the card, and a sentence."""
    amount = effect.amount
    match effect.kind:
        case "cool":
            sentence = _n("Cools {count} ember.", "Cools {count} embers.", amount)
            return _p("on a card", "cool {count}", count=amount), sentence
        case "shed":
            sentence = _n("Sheds {count} jolt from your hand.", "Sheds {count} jolts from your hand.", amount)
            return _p("on a card", "shed {count}", count=amount), sentence
        case "bend":
            sentence = _("Every bend's limit {change} this turn.", change=format(amount, "+"))
            return _p("on a card", "bend {change}", change=format(amount, "+")), sentence
        case "cost":
            sentence = _n("Costs {count} ember.", "Costs {count} embers.", amount)
            return _p("on a card", "cost {count}", count=amount), sentence


def explained(name: Text, words: Text) -> Text:
    return _p("a name and what it means", "{name}: {words}", name=name, words=words)


def bend_words(track: Track, pos: int, limit: int) -> Text:
    if name := next((bend.name for bend in track.bends if bend.at == pos % track.length), ""):
        return _("{bend} (limit {limit})", bend=from_data(name), limit=limit)
    return _("the bend with limit {limit}", limit=limit)


@lru_cache(maxsize=64)
def handicap_words(handicap: Handicap) -> Text:
    helps = [_n("{count} spare ember", "{count} spare embers", handicap.embers)] * (handicap.embers > 0)
    if spaces := handicap.spaces:
        helps.append(
            _n("a start {count} space ahead of the grid", "a start {count} spaces ahead of the grid", spaces)
        )
    elif handicap.places:
        helps.append(_n("{count} place up the grid", "{count} places up the grid", handicap.places))
    return listed(helps)


@lru_cache(maxsize=64)
def sky_words(sky: Sky) -> Text:
    """How it differs from a race without sky cards."""
    usual = Sky("")
    changes = []
    if sky.boiler != usual.boiler:
        changes.append(
            _n("Boilers start with {count} ember.", "Boilers start with {count} embers.", sky.boiler)
        )
    if sky.jolts != usual.jolts:
        changes.append(_n("Decks start with {count} jolt.", "Decks start with {count} jolts.", sky.jolts))
    for gear, (cools, usually) in enumerate(zip(sky.cooling, usual.cooling, strict=True), 1):
        if cools != usually:
            changes.append(_("Gear {gear} cools {count}.", gear=gear, count=cools))
    if sky.wake != usual.wake:
        changes.append(_n("A wake is {count} space long.", "A wake is {count} spaces long.", sky.wake))
    return sentences(*changes)
