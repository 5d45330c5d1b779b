"""The league of each game, and its people, as screens show them."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations

from fairtable.room.people import usual_avatar
from lanrace.games.courses import told_apart
from lanrace.league.people import People, Person
from lanrace.league.totals import Figures
from lanrace.screens.avatars import AVATARS
from lanrace.screens.club import Division, HeadToHead, LeagueRecord, PersonCard, Rating, Regular
from lanrace.screens.screen import COLOURS
from lanrace.store.kept_league import League
from lanrace.table.records.past_words import day_words, feat_words, figure_words


def regular_of(people: People, person: bytes) -> Regular:
    found = people.everyone[people.who(person)]
    return Regular(found.name, _colour(found), found.id.hex(), people.label(found.id), _own_avatar(found))


def person_cards(league: League) -> tuple[PersonCard, ...]:
    people, forms = league.corrections.people, [each.forms for each in league.totals.figures.values()]
    cards = []
    for who, person in people.everyone.items():
        games = sum(each[who].games for each in forms if who in each)
        cards.append(PersonCard(who.hex(), person.name, people.label(who), games, *_look(person)))
    return tuple(sorted(cards, key=lambda card: card.label.casefold()))


def most_played_first(league: League) -> list[tuple[str, Figures]]:
    return sorted(league.totals.figures.items(), key=lambda each: (-each[1].played, each[0]))


@lru_cache(maxsize=1)
def divisions_of(league: League, title: Callable[[str], str]) -> tuple[Division, ...]:
    people, divisions = league.corrections.people, []
    for game, figures in most_played_first(league):
        ratings = ratings_of(figures, people)
        duels, records = _head_to_head(figures, ratings), _records(game, figures, people)
        divisions.append(Division(game, title(game), ratings, duels, records))
    return tuple(divisions)


def ratings_of(figures: Figures, people: People) -> tuple[Rating, ...]:
    ratings = []
    for who, form in figures.forms.items():
        colour, avatar = _look(people.everyone[who])
        ratings.append(
            Rating(people.label(who), form.games, form.wins, form.rating, colour, who.hex(), avatar)
        )
    return tuple(sorted(ratings, key=lambda each: (-each.rating, -each.wins, each.name.casefold())))


def _head_to_head(figures: Figures, ratings: tuple[Rating, ...]) -> tuple[HeadToHead, ...]:
    """The better rated of each pair is named first."""
    ranked, ahead = [(bytes.fromhex(each.person), each.name) for each in ratings], figures.ahead
    return tuple(
        HeadToHead(name, other_name, ahead[one, other], ahead[other, one])
        for (one, name), (other, other_name) in combinations(ranked, 2)
        if (one, other) in ahead
    )


def _records(game: str, figures: Figures, people: People) -> tuple[LeagueRecord, ...]:
    told = [(*feat_words(game, record.feat), record) for record in figures.records.values()]
    told.sort(key=lambda each: (each[1], each[0]))
    places = told_apart([(where, record.feat.course) for _, where, record in told])
    return tuple(
        LeagueRecord(place, title, people.label(it.person), figure_words(it.feat), day_words(it.played_at_s))
        for place, (title, _, it) in zip(places, told, strict=True)
    )


def _look(person: Person) -> tuple[int | None, int]:
    own = _own_avatar(person)
    return _colour(person), usual_avatar(person.id) if own is None else own


def _colour(person: Person) -> int | None:
    return person.colour if person.colour in range(len(COLOURS)) else None


def _own_avatar(person: Person) -> int | None:
    """None if they have had none, or one from a later release."""
    return person.avatar if person.avatar in range(len(AVATARS)) else None
