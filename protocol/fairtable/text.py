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


def numbered(name: str, twin: int) -> str:
    """`Sam 2` for the second Sam, within the length of a name. It is for screens, and never stored."""
    return name if twin == 1 else f"{name[: MAX_NAME_CHARS - len(str(twin)) - 1].rstrip()} {twin}"
