"""The records and the head-to-head figures that the counted games of one kind make."""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

from lanrace.games.story import Feat
from lanrace.league.history import Counted


class Record(NamedTuple):
    feat: Feat
    person: bytes
    game: Counted


def records_of(games: Iterable[Counted]) -> list[Record]:
    """A record stays with whoever set it first. Within one game, that is the better placed."""
    best: dict[object, Record] = {}
    for game in games:
        for seat, person in game.people.items():
            for feat in (feat for feat in game.past.feats if feat.seat == seat):
                key = feat.course or feat.where, feat.title, feat.terms
                if key not in best or feat.value < best[key].feat.value:
                    best[key] = Record(feat, person, game)
    return list(best.values())


def times_ahead(games: Iterable[Counted]) -> Counter[tuple[bytes, bytes]]:
    """For each two who have met, how often the first finished before the second. It may be 0."""
    ahead: Counter[tuple[bytes, bytes]] = Counter()
    for game in games:
        for one, other in permutations(game.people, 2) if game.places else ():
            ahead[game.people[one], game.people[other]] += game.places[one] < game.places[other]
    return ahead
