"""Other languages for staged pages, among them a made-up one whose words are a third longer than English."""

import re
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from babel.messages.pofile import write_po

from lanrace.words import languages
from scripts.extract_words import template

LONG = "zz"


def lengthened(english):
    def longer(found):
        word = found[0]
        return word if word.startswith("{") else word + word[1:].lower()[: round(len(word) / 3)]

    return re.sub(r"\{.*?\}|[A-Za-z]{3,}", longer, english)


@contextmanager
def installed(language):
    if language != LONG:
        yield
        return
    catalogue = template()
    for entry in (each for each in catalogue if each.id):
        entry.string = tuple(map(lengthened, entry.id)) if entry.pluralizable else lengthened(entry.id)
    with tempfile.TemporaryDirectory() as folder, patch.object(languages, "FOLDER", Path(folder)):
        with Path(folder, f"{LONG}.po").open("wb") as file:
            write_po(file, catalogue)
        yield


@cache
def start_in(language, english):
    """A pattern for how a button's name starts in this language, given how it starts in English.

    Word order differs, so it fits every sentence that starts so in English. A person's name stays as it is.
    """
    words = languages.translations(language)
    if english.endswith(":"):
        return re.escape(words.gettext(english.removesuffix(":")))
    fitting = [
        said for key, said in words._catalog.items() if isinstance(key, str) and key.startswith(english)
    ]
    return "|".join(".*".join(map(re.escape, re.split(r"\{.*?\}", each))) for each in fitting or [english])
