"""Whether a typed name can be seen, and whether two names would be taken for one.

The answers come from Unicode's tables, which differ between versions of Python and of the libraries.
Use them only where one machine decides, as at the door. Never store a key, and never use one for anything
that peers must agree on. The tables take some time to load, so a name in ASCII does without them.
"""

import unicodedata
from functools import cache

from fairtable.text import MAX_NAME_CHARS, plain

# Unicode counts these as symbols or letters, but fonts draw each as a gap.
_GAPS = r"[\N{BRAILLE PATTERN BLANK}\N{OBJECT REPLACEMENT CHARACTER}\U0001D159\U00013441\U00013442]"


def is_blank(name: str) -> bool:
    """Whether a screen would show nothing for the name, or only accents with no letter under them."""
    return all(c == " " or unicodedata.category(c).startswith("M") for c in _visible(name))


def name_key(name: str) -> str:
    """A string that is equal for names that differ only in case, in unseen characters or in look-alikes.

    This is the skeleton of UTS 39, except that ASCII stands for itself. The full skeleton reads `rn` as `m`
    and `I` as `l`, which would make one person of Arnie and Amie, and of Ian and Lan.
    """
    return " ".join(_word_key(word) for word in _visible(name).split())


def _visible(name: str) -> str:
    """The name as screens get it, in plain forms of its letters and without what is never drawn."""
    shown = plain(name, MAX_NAME_CHARS)
    if shown.isascii():
        return shown
    import regex

    drawn = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", shown)
    return unicodedata.normalize("NFKC", regex.sub(_GAPS, " ", drawn))


def _word_key(word: str) -> str:
    if not any(c.isascii() and c.isalpha() for c in word):
        # A letter's two cases resemble different Latin letters, so settle the case before the look.
        word = word.casefold().capitalize()
    skeleton = "".join(_look_alike(c) for c in unicodedata.normalize("NFD", word))
    if not skeleton.isupper():
        # Among small letters, a capital I that does not start the word is read as a small L.
        skeleton = skeleton[:1] + skeleton[1:].replace("I", "l")
    return unicodedata.normalize("NFD", skeleton.casefold())


def _look_alike(character: str) -> str:
    if character.isascii():
        return character
    prototype = _prototypes().get(character, character)
    return "I" if prototype == "l" and character.isupper() else prototype


@cache
def _prototypes() -> dict[str, str]:
    """For each character that has look-alikes, the one text that stands for them all."""
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    # The library lists each pair both ways, so a group's prototype is its member with the most partners.
    # It wraps right-to-left text in direction marks.
    def rank(text: str) -> tuple[int, int, bool, str]:
        return len(confusables_data[text]), len(text), text.isascii(), text

    return {
        text.strip("\u200e"): max(text, partners[0]["c"], key=rank).strip("\u200e")
        for text, partners in confusables_data.items()
    }
