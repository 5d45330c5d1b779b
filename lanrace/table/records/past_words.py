"""A past game in words, the same for `lanrace history` and for the screens."""

import time
from functools import lru_cache

from msgspec.structs import replace

from fairtable.result import Credit
from fairtable.text import plain
from lanrace.games import all_cups, find
from lanrace.games.contract import BadSetup, Option
from lanrace.games.story import Feat
from lanrace.league.history import Listed
from lanrace.league.past import PastSetup
from lanrace.league.people import People
from lanrace.screens.settings import kind_words
from lanrace.words import Text, _, _n, _p, joined, ordinal

_MOST_CHARS = 240
_MOST_FEAT_CHARS = 80


def when_words(at_s: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(at_s))


def day_words(at_s: float) -> str:
    return when_words(at_s).partition(" ")[0]


def seat_names(game: Listed, people: People) -> list[str]:
    return [
        people.label(game.people[number]) if number in game.people else seat.name
        for number, seat in enumerate(game.past.seats)
    ]


def outcome_words(game: Listed, people: People) -> Text:
    result, names = game.result, [plain(name, _MOST_CHARS) for name in seat_names(game, people)]
    for number, seat in enumerate(game.past.seats):
        if number not in game.people:
            names[number] = _("{name} ({mark})", name=names[number], mark=kind_words(seat.kind))
        elif result:
            names[number] = _credited(names[number], result.seats[number].credit)
    if result is None:
        return _("Unfinished: {names}", names=joined(", ", names))
    if not result.ranks:
        everyone = joined(", ", names)
        return _("Won: {names}", names=everyone) if result.won else _("Lost: {names}", names=everyone)
    told = [
        _("{name} won", name=names[seat])
        if place == 1
        else _p("a result", "{name} {place}", name=names[seat], place=ordinal(place))
        for seat, place in result.places.items()
        if place == 1 or seat in game.people
    ]
    return _n("{places} ({count} seat)", "{places} ({count} seats)", len(names), places=joined(", ", told))


def _credited(name: str, credit: Credit) -> Text:
    match credit:
        case "bot played":
            return _("a bot for {name}", name=name)
        case "cheated":
            return _("{name} (cheated)", name=name)
        case "left out":
            return _("{name} (left out)", name=name)
        case "seed not opened":
            return _("{name} (unchecked)", name=name)
    return name


@lru_cache(maxsize=1024)
def setup_words(game: str, setup: PastSetup) -> Text:
    """Such as `Grand Prix, Millpond Loop, Laps 1, Workshop`. What is not installed here goes by its name."""
    try:
        options = {option.name: option for option in find(game).options}
    except BadSetup:
        options = {}
    cup = all_cups().get(setup.cup) if setup.cup else None
    chosen = (
        _option_words(options.get(name), name, plain(value, _MOST_CHARS)) for name, value in setup.values
    )
    cup_title = cup.title if cup else plain(setup.cup, _MOST_CHARS)
    return joined(", ", [plain(setup.old_words, _MOST_CHARS), cup_title, *chosen])


def _option_words(option: Option | None, name: str, value: str) -> Text:
    if option is None:
        return joined(" ", [plain(name, _MOST_CHARS), value])
    label = next((choice.label for choice in option.choices if choice.value == value), value)
    if option.kind == "file":
        return label
    if option.kind == "switch" and value == "on":
        return option.label
    return _p("a setting", "{option} {value}", option=option.label, value=label)


def feat_words(game: str, feat: Feat) -> tuple[Text, Text]:
    """Its title, and where it was done. A game that is not installed has its feats shown as stored."""
    feat = replace(feat, title=plain(feat.title, _MOST_FEAT_CHARS), where=plain(feat.where, _MOST_FEAT_CHARS))
    try:
        return find(game).feat_words(feat)
    except BadSetup:
        return feat.title, feat.where


def figure_words(feat: Feat) -> Text:
    if feat.unit == "ms":
        return _("{seconds} s", seconds=f"{feat.value / 1000:.2f}")
    if feat.unit == "rounds":
        return _n("{count} round", "{count} rounds", feat.value)
    return f"{feat.value} {plain(feat.unit, _MOST_FEAT_CHARS)}"
