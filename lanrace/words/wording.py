"""The last step: from messages to the words of one reader's language."""

from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import asdict, replace

from lanrace.words.languages import ENGLISH, translations
from lanrace.words.message import Message

T = TypeVar("T")


def worded(value: T, language: str) -> T:
    """`value` with every message in it put into `language`, through any structs, tuples, lists and dicts."""
    return value if language == ENGLISH else cast(T, _walk(value, language))


def as_json(value: object, language: str = ENGLISH) -> bytes:
    return msgspec.json.encode(value, enc_hook=lambda message: _say(message, language))


def as_data(value: object, language: str = ENGLISH) -> Any:
    """What `as_json` would write, as Python's own types."""
    return msgspec.to_builtins(value, enc_hook=lambda message: _say(message, language))


def _say(message: object, language: str) -> str:
    if not isinstance(message, Message):
        raise TypeError(f"A screen cannot hold a {type(message).__name__}.")
    if language == ENGLISH:
        return str.__str__(message)
    source, catalogue = message.source, translations(language)
    if source.plural:
        pattern = catalogue.ngettext(source.singular, source.plural, source.number)
    elif source.context:
        pattern = catalogue.pgettext(source.context, source.singular)
    else:
        pattern = source.singular and catalogue.gettext(source.singular)  # The empty key holds the header.
    return source.filled(pattern, _walk(source.arguments, language))


def _walk(value: object, language: str) -> Any:
    match value:
        case Message():
            return _say(value, language)
        case msgspec.Struct():
            return replace(value, **_walk(asdict(value), language))
        case dict():
            return {key: _walk(item, language) for key, item in value.items()}
        case tuple() | list() if type(value) in (tuple, list):
            return type(value)(_walk(item, language) for item in value)
    return value
