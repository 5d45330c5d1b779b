"""The records and the head-to-head figures that the counted games of one kind make."""

from itertools import permutations

from msgspec import Struct

from lanrace.games.story import Feat
from lanrace.league.history import Counted


class Record(Struct, frozen=True, array_like=True):
    feat: Feat
    person: bytes
    game: int
    """Its `id`."""
    played_at_s: float


Records = dict[tuple[str, str, tuple[tuple[str, int], ...]], Record]
"""By all that must be the same for two feats to compare."""

TimesAhead = dict[tuple[bytes, bytes], int]
"""For each two who have met, how often the first finished before the second. It may be 0."""


def add_feats(records: Records, game: Counted) -> None:
    """A record stays with whoever set it first. Within one game, that is the better placed."""
    for seat, person in game.people.items():
        for feat in game.past.feats:
            if feat.seat == seat:
                key = feat.course or feat.where, feat.title, feat.terms
                if key not in records or feat.value < records[key].feat.value:
                    records[key] = Record(feat, person, game.past.id, game.past.played_at_s)


def add_meetings(ahead: TimesAhead, game: Counted) -> None:
    for one, other in permutations(game.people, 2) if game.places else ():
        pair = game.people[one], game.people[other]
        ahead[pair] = ahead.get(pair, 0) + (game.places[one] < game.places[other])
