"""Text from other people, made safe to show."""

import unicodedata

MAX_NAME_CHARS = 24
MAX_CHAT_CHARS = 200

_HIDDEN = frozenset({"Cc", "Cf", "Cs", "Co"})
_JOINERS = "\u200c\u200d"  # Persian and Indic spelling need these, and so do joined emoji.


def plain(text: str, most: int) -> str:
    """One line of at most `most` characters, with no control or bidi character."""
    spaced = " ".join(text.split())
    kept = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in _HIDDEN)
    return " ".join(unicodedata.normalize("NFC", kept).split())[:most].strip(" " + _JOINERS)
