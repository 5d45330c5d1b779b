"""What the built-in games' awards have in common."""

from collections import Counter

MOST_AWARDS = 4


def alone_with_most(counts: Counter[int], least: int) -> list[int]:
    """The one seat that has more than any other and at least `least`, if there is one."""
    most = max([least, *counts.values()])
    seats = [seat for seat, number in counts.items() if number == most]
    return seats if len(seats) == 1 else []
