"""A past game in words, the same for `lanrace history` and for the screens."""

import time

from lanrace.games.wording import ordinal
from lanrace.store import PastGame


def when_words(past: PastGame) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(past.played_at_s))


def day_words(past: PastGame) -> str:
    return when_words(past).partition(" ")[0]


def outcome_words(past: PastGame) -> str:
    names = [seat.name if seat.kind == "human" else f"{seat.name} ({seat.kind})" for seat in past.seats]
    if not past.places:
        return f"{'Unfinished' if past.won is None else 'Won' if past.won else 'Lost'}: {', '.join(names)}"
    told = [
        f"{names[seat]} won" if place == 1 else f"{names[seat]} {ordinal(place)}"
        for seat, place in past.ranks().items()
        if place == 1 or past.seats[seat].kind == "human"
    ]
    return f"{', '.join(told)} ({len(names)} seats)"
