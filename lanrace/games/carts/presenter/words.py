"""How cards, skies, tokens and amounts are put in words."""

from functools import lru_cache

from lanrace.games.carts.board import Card, CardKind
from lanrace.games.carts.data import COAST, DASH, EMBER, JOLT, PACES, Handicap, Kind, Sky, Token
from lanrace.games.carts.forecast import Forecast
from lanrace.games.wording import count, listed

TOKEN_WORDS: dict[Token, tuple[str, str]] = {
    "": ("", ""),
    "wide": ("raised", "Its limit has been raised by one."),
    "tight": ("lowered", "Its limit has been lowered by one."),
    "rough": ("rough", "Going over its limit costs one more ember."),
    "stoke": ("free stoke", "A stoke is free from there to the next bend."),
    "wake": ("long wake", "A wake is one space longer from there to the next bend."),
}
_PLAIN_CARDS: dict[int, CardKind] = {COAST: "coast", DASH: "dash", **dict.fromkeys(PACES, "pace")}


def span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}-{most}"


def embers(least: int, most: int) -> str:
    return count(most, "ember") if least == most else f"{span(least, most)} embers"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def skid_percent(forecast: Forecast) -> int:
    """Rounded, but never to a certainty that is not one."""
    skids, weight = forecast.skid_weight, forecast.weight
    if skids in (0, weight):
        return 100 * skids // weight
    return min(max((200 * skids + weight) // (2 * weight), 1), 99)


@lru_cache(maxsize=256)
def card(face: int, kind: Kind) -> Card:
    name = kind.name.capitalize()
    if face == EMBER:
        return Card("ember", name, "*", words="It cannot be played. A low gear cools it into your boiler.")
    if face == JOLT:
        return Card("jolt", name, "?", words="Its speed is the next pace card of your deck, from 1 to 4.")
    effects = (
        (kind.cool, f"cool {kind.cool}", f"cools {count(kind.cool, 'ember')}"),
        (kind.shed, f"shed {kind.shed}", f"sheds {count(kind.shed, 'jolt')} from your hand"),
        (kind.bend, f"bend {kind.bend:+}", f"every bend's limit {kind.bend:+} this turn"),
        (kind.cost, f"cost {kind.cost}", f"costs {count(kind.cost, 'ember')}"),
    )
    return Card(
        _PLAIN_CARDS.get(face, "upgrade"),
        name,
        str(kind.speed),
        tuple(symbol for amount, symbol, _ in effects if amount),
        sentence("; ".join([f"speed {kind.speed}", *(words for amount, _, words in effects if amount)])),
    )


def handicap_words(handicap: Handicap) -> str:
    helps = [count(handicap.embers, "spare ember")] * (handicap.embers > 0)
    if handicap.spaces:
        helps.append(f"a start {count(handicap.spaces, 'space')} ahead of the grid")
    elif handicap.places:
        helps.append(f"{count(handicap.places, 'place')} up the grid")
    return listed(helps) if helps else ""


def sky_words(sky: Sky) -> str:
    """How it differs from a race without sky cards."""
    usual = Sky("")
    changes = []
    if sky.boiler != usual.boiler:
        changes.append(f"boilers start with {count(sky.boiler, 'ember')}")
    if sky.jolts != usual.jolts:
        changes.append(f"decks start with {count(sky.jolts, 'jolt')}")
    for gear, (cools, usually) in enumerate(zip(sky.cooling, usual.cooling, strict=True), 1):
        if cools != usually:
            changes.append(f"gear {gear} cools {cools}")
    if sky.wake != usual.wake:
        changes.append(f"a wake is {count(sky.wake, 'space')} long")
    return sentence(listed(changes)) if changes else ""
