"""What agreement must know to follow a game of protocol 1, which also has no `bar` entry."""

from collections.abc import Sized


def enough_to_agree(complaints: Sized) -> int:
    """How many of an away entry's complaints must give a reason for it to be the entry's."""
    return len(complaints) // 2 + 1
