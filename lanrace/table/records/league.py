"""The league that a history makes: ratings, head-to-head and records, for each game."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations

from fairtable.text import plain
from lanrace.games.story import Feat
from lanrace.store import PastGame
from lanrace.store.cache import Cache
from lanrace.table.api.club import Division, HeadToHead, LeagueRecord, Rating
from lanrace.table.records.counted import Counted, counted_games, regulars_of
from lanrace.table.records.past_words import day_words
from lanrace.table.records.ratings import Form, Rated, forms_of

_MOST_CHARS = 80


class League:
    """Of one history, which does not change. A game is rated when it is first asked about."""

    def __init__(self, history: Iterable[PastGame], cache: Cache) -> None:
        self._cache = cache
        counted = counted_games(history)
        self.regulars = regulars_of(counted)
        self._played: dict[str, list[Counted]] = {}
        self._forms: dict[str, dict[str, Form]] = {}
        for each in counted:
            if each.people:
                self._played.setdefault(each.past.game, []).append(each)

    def forms(self, game: str) -> dict[str, Form]:
        """By `person_key`. Only contests that are not in the cache are rated."""
        if game not in self._forms:
            name = f"ratings 1 of {game}"
            known = self._cache.read(name, Rated) or {}
            self._forms[game], rated = forms_of(self._played.get(game, ()), known)
            if rated != known:
                self._cache.write(name, rated)
        return self._forms[game]

    def games(self) -> list[str]:
        """Those that someone has a result in, the most played first."""
        return sorted(self._played, key=lambda game: (-len(self._played[game]), game))

    def ratings(self, game: str) -> tuple[Rating, ...]:
        forms, who = self.forms(game), self.regulars
        return tuple(
            Rating(who[key].name, forms[key].games, forms[key].wins, forms[key].rating, who[key].colour)
            for key in self._ranked(game)
        )

    def divisions(self, title: Callable[[str], str]) -> tuple[Division, ...]:
        return tuple(
            Division(game, title(game), self.ratings(game), self._head_to_head(game), self._records(game))
            for game in self.games()
        )

    def _ranked(self, game: str) -> list[str]:
        forms = self.forms(game)
        return sorted(forms, key=lambda key: (-forms[key].rating, -forms[key].wins, key))

    def _head_to_head(self, game: str) -> tuple[HeadToHead, ...]:
        """The better rated of each pair is named first. A level finish counts for neither."""
        rank = {key: number for number, key in enumerate(self._ranked(game))}
        ahead: Counter[tuple[str, str]] = Counter()
        met: set[tuple[str, str]] = set()
        for each in self._played[game]:
            places = {key: each.places[seat] for seat, key in each.people.items() if each.places}
            for one, other in combinations(sorted(places, key=rank.__getitem__), 2):
                met.add((one, other))
                ahead[one, other] += places[one] < places[other]
                ahead[other, one] += places[one] > places[other]
        return tuple(
            HeadToHead(
                self.regulars[one].name, self.regulars[other].name, ahead[one, other], ahead[other, one]
            )
            for one, other in sorted(met, key=lambda pair: (rank[pair[0]], rank[pair[1]]))
        )

    def _records(self, game: str) -> tuple[LeagueRecord, ...]:
        """A record stays with whoever set it first. Within one game, that is the better placed."""
        best: dict[tuple[str, str], tuple[Feat, Counted]] = {}
        for each in self._played[game]:
            order = {seat: number for number, seat in enumerate(each.past.places)}
            for feat in sorted(each.feats, key=lambda feat: order.get(feat.seat, 0)):
                held = best.get((feat.where, feat.title))
                if feat.seat in each.people and (held is None or feat.value < held[0].value):
                    best[feat.where, feat.title] = feat, each
        return tuple(self._record(*best[key]) for key in sorted(best))

    def _record(self, feat: Feat, game: Counted) -> LeagueRecord:
        figure = f"{feat.value / 1000:.2f} s" if feat.unit == "ms" else f"{feat.value} {feat.unit}"
        where, title, words = (plain(text, _MOST_CHARS) for text in (feat.where, feat.title, figure))
        return LeagueRecord(
            where, title, self.regulars[game.people[feat.seat]].name, words, day_words(game.past)
        )
