"""A made-up language: English in Cyrillic letters. A Latin word left on a screen was not translated."""

import re
from functools import cache
from string import ascii_letters

from babel.messages.pofile import write_po

from fairtable.words import WORDS as FINGERPRINT_WORDS
from lanrace.games.carts.styling import CIRCUITS
from lanrace.table.lobby.plans import RIVAL_NAMES
from scripts.extract_words import template

LANGUAGE = "xx"
_CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
_LETTERS = str.maketrans(ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_NAMES = {*RIVAL_NAMES, *FINGERPRINT_WORDS, "lanrace", "seed"}
"""Everyone compares a fingerprint's words, whatever they read. `seed:` is typed as part of a track's name."""
_NOT_WORDS = re.compile(rf"http://\S+|\b[0-9a-f]{{8,}}\b|\d{{4}}-\d\d-\d\d (?:{'|'.join(CIRCUITS)})")
"""Links, ids and the name of the track of the day."""


def translated(english):
    return "".join(
        part if part.startswith("{") else part.translate(_LETTERS) for part in re.split(r"(\{.*?\})", english)
    )


@cache
def _catalogue():
    catalogue = template()
    for entry in catalogue:
        if entry.id:
            entry.string = tuple(map(translated, entry.id)) if entry.pluralizable else translated(entry.id)
    return catalogue


def write_catalogue(folder):
    with (folder / f"{LANGUAGE}.po").open("wb") as file:
        write_po(file, _catalogue())


def english_in(text):
    """Single letters are keys, cars and lanes. People in these tests have Greek names."""
    return [word for word in re.findall(r"[A-Za-z]{2,}", _NOT_WORDS.sub(" ", text)) if word not in _NAMES]


def is_cut_name(word):
    """A terminal cuts names short, and draws menus over them."""
    return any(name.startswith(word) or name.endswith(word) for name in _NAMES)
