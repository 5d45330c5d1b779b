"""The league of each game, as screens show it."""

from collections.abc import Callable
from itertools import combinations

from fairtable.room.people import usual_avatar
from lanrace.games.courses import told_apart
from lanrace.league.history import Counted, History
from lanrace.league.people import Person
from lanrace.league.ratings import Form, Rated, forms_of
from lanrace.league.records import records_of, times_ahead
from lanrace.screens.avatars import AVATARS
from lanrace.screens.club import Division, HeadToHead, LeagueRecord, Rating
from lanrace.screens.screen import COLOURS
from lanrace.store.cache import Cache
from lanrace.table.records.past_words import day_words, feat_words, figure_words


def shown_colour(colour: int | None) -> int | None:
    return colour if colour in range(len(COLOURS)) else None


def own_avatar(person: Person) -> int | None:
    """None if they have had none, or one from a later release."""
    return person.avatar if person.avatar in range(len(AVATARS)) else None


def shown_avatar(person: Person) -> int:
    return usual_avatar(person.id) if (own := own_avatar(person)) is None else own


class Divisions:
    """Of one history, which does not change. A game is rated when it is first asked about."""

    def __init__(self, history: History, cache: Cache) -> None:
        self.history, self._cache = history, cache
        self._played: dict[str, list[Counted]] = {}
        self._forms: dict[str, dict[bytes, Form]] = {}
        for each in history.counted:
            if each.people:
                self._played.setdefault(each.past.game, []).append(each)

    def forms(self, game: str) -> dict[bytes, Form]:
        """By person. Only contests that are not in the cache are rated."""
        if game not in self._forms:
            name = f"ratings 2 of {game}"  # Those under 1 may be from openskill 6.1, which misrated ties.
            known = self._cache.read(name, Rated) or {}
            self._forms[game], rated = forms_of(self._played.get(game, ()), known)
            if rated != known:
                self._cache.write(name, rated)
        return self._forms[game]

    def games(self) -> list[str]:
        """Those that someone has a result in, the most played first."""
        return sorted(self._played, key=lambda game: (-len(self._played[game]), game))

    def ratings(self, game: str) -> tuple[Rating, ...]:
        forms, people = self.forms(game), self.history.people
        return tuple(
            Rating(
                people.label(person),
                forms[person].games,
                forms[person].wins,
                forms[person].rating,
                shown_colour(people.everyone[person].colour),
                person.hex(),
                shown_avatar(people.everyone[person]),
            )
            for person in self._ranked(game)
        )

    def all(self, title: Callable[[str], str]) -> tuple[Division, ...]:
        return tuple(
            Division(
                game,
                title(game),
                self.ratings(game),
                self._head_to_head(game),
                self._records(game),
            )
            for game in self.games()
        )

    def _ranked(self, game: str) -> list[bytes]:
        forms, label = self.forms(game), self.history.people.label
        return sorted(forms, key=lambda who: (-forms[who].rating, -forms[who].wins, label(who).casefold()))

    def _head_to_head(self, game: str) -> tuple[HeadToHead, ...]:
        """The better rated of each pair is named first."""
        ahead, label = times_ahead(self._played[game]), self.history.people.label
        return tuple(
            HeadToHead(label(one), label(other), ahead[one, other], ahead[other, one])
            for one, other in combinations(self._ranked(game), 2)
            if (one, other) in ahead
        )

    def _records(self, game: str) -> tuple[LeagueRecord, ...]:
        told = [(*feat_words(game, record.feat), record) for record in records_of(self._played[game])]
        told.sort(key=lambda each: (each[1], each[0]))
        places = told_apart([(where, record.feat.course) for _, where, record in told])
        label = self.history.people.label
        return tuple(
            LeagueRecord(
                place, title, label(record.person), figure_words(record.feat), day_words(record.game.past)
            )
            for place, (title, _, record) in zip(places, told, strict=True)
        )
