"""Numbers three rows tall, as on a digital clock."""

_CHARACTERS = "0123456789+-"
_ROWS = (
    "┏━┓ ┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓ ╻    ",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫╺╋╸╺━╸",
    "┗━┛ ┻ ┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛ ╹    ",
)


def tall(number: str) -> list[str]:
    starts = [3 * _CHARACTERS.index(character) for character in number]
    return ["".join(row[start : start + 3] for start in starts) for row in _ROWS]
