"""A past game in words, the same for `lanrace history` and for the screens."""

import time

from fairtable.result import Credit
from lanrace.games.wording import ordinal
from lanrace.league.history import Listed
from lanrace.league.past import PastGame
from lanrace.league.people import People

_UNCOUNTED: dict[Credit, str] = {
    "bot played": "a bot for {}",
    "cheated": "{} (cheated)",
    "left out": "{} (left out)",
    "seed not opened": "{} (unchecked)",
}


def when_words(past: PastGame) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(past.played_at_s))


def day_words(past: PastGame) -> str:
    return when_words(past).partition(" ")[0]


def seat_names(game: Listed, people: People) -> list[str]:
    return [
        people.label(game.people[number]) if number in game.people else seat.name
        for number, seat in enumerate(game.past.seats)
    ]


def outcome_words(game: Listed, people: People) -> str:
    result, names = game.result, seat_names(game, people)
    for number, seat in enumerate(game.past.seats):
        if number not in game.people:
            names[number] += f" ({seat.kind})"
        elif result and (marked := _UNCOUNTED.get(result.seats[number].credit)):
            names[number] = marked.format(names[number])
    if not (result and result.ranks):
        return f"{'Unfinished' if result is None else 'Won' if result.won else 'Lost'}: {', '.join(names)}"
    told = [
        f"{names[seat]} won" if place == 1 else f"{names[seat]} {ordinal(place)}"
        for seat, place in result.places.items()
        if place == 1 or seat in game.people
    ]
    return f"{', '.join(told)} ({len(names)} seats)"
