"""Reads figures back out of the English that releases 0.1.0 and 0.2.0 stored in their place."""

import re

from lanrace.games.story import Feat

_CARTS = r"(?s)(.*?)((?:, (\d{1,9}) laps?)?(?:, with (a handicap)?(?: and )?(upgrades)?)?)"
_CARTS_LAP = r"(?s)(.*?)(()(?:, with (a handicap)?(?: and )?(upgrades)?)?)"
_THROTTLE = r"(Yellow|Red) deck, (\d{1,9}) cards"


def own_rounds(words: str) -> int:
    """From a seat's result, such as `11 rounds, no skids`. It is 0 if that gives none."""
    said = re.match(r"(\d{1,9}) rounds?\b", words)
    return int(said[1]) if said else 0


def todays_feat(game: str, old: Feat) -> Feat:
    """A plug-in's feats were never lanrace's words, and stay as they are."""
    pattern = {("carts", "Race"): _CARTS, ("carts", "Lap"): _CARTS_LAP}.get((game, old.title))
    if pattern and (said := re.fullmatch(pattern, old.where)):
        track, ending, laps, handicap, upgrades = said.groups()
        figures = (
            ("laps", int(laps or 0)),
            ("handicap", int(bool(handicap))),
            ("upgrades", int(bool(upgrades))),
        )
        terms = tuple(term for term in figures if term[1])
        return Feat(
            old.seat, old.title.lower(), track, old.value, old.unit, old.course.removesuffix(ending), terms
        )
    if game == "throttle" and (said := re.fullmatch(_THROTTLE, old.where)):
        return Feat(
            old.seat, "snatch", said[1].lower(), old.value, old.unit, terms=(("cards", int(said[2])),)
        )
    return old
