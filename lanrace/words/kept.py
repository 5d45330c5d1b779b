"""A message as data, for the few sentences that are stored because they are slow to make again."""

import re
from collections import Counter
from functools import lru_cache

from msgspec import Struct

from lanrace.words.message import Message, Source, Text

_PLACEHOLDER = re.compile(r"\{([a-z_][a-z0-9_]*)\}")


class KeptMessage(Struct, frozen=True, omit_defaults=True):
    """Its key in the catalogues, and its arguments. It may have been read from anyone's file."""

    singular: str
    arguments: "dict[str, str | int | float | KeptMessage]" = {}
    plural: str = ""
    number: int = 1
    context: str = ""

    def __post_init__(self) -> None:
        for pattern in (self.singular, self.plural) if self.arguments or self.plural else ():
            if not _is_plain(pattern, *self.arguments):
                raise ValueError("a kept message has only plain placeholders, and each at most once")


@lru_cache(maxsize=256)
def _is_plain(pattern: str, *names: str) -> bool:
    """A history has the same few patterns many thousands of times."""
    uses = Counter(_PLACEHOLDER.findall(pattern))
    return uses <= Counter(names) and not re.search("[{}]", _PLACEHOLDER.sub("", pattern))


def kept(text: Text) -> str | KeptMessage:
    """A message whose pattern could not safely be read back is kept as plain text."""
    if not isinstance(text, Message):
        return text
    singular, arguments, plural, number, context = text.source
    inner = {name: kept(value) if isinstance(value, str) else value for name, value in arguments.items()}
    try:
        return KeptMessage(singular, inner, plural, number, context)
    except ValueError:
        return str.__str__(text)


def recalled(stored: str | KeptMessage) -> Text:
    if isinstance(stored, str):
        return stored
    arguments = {
        name: recalled(value) if isinstance(value, KeptMessage) else value
        for name, value in stored.arguments.items()
    }
    return Message(Source(stored.singular, arguments, stored.plural, stored.number, stored.context))
