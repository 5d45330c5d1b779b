"""Lists, places and runs of sentences, whose joints differ between languages."""

from collections.abc import Callable, Iterable
from functools import reduce

from fairtable.text import plain
from lanrace.words.message import Message, Source, Text, _, _p


def listed(items: Iterable[Text]) -> Text:
    """`Ana, Ben and Cy`. Empty if there are no items."""
    return _list(items, lambda others, last: _("{others} and {last}", others=others, last=last))


def either(items: Iterable[Text]) -> Text:
    """`easy, medium or hard`. Empty if there are no items."""
    return _list(items, lambda others, last: _("{others} or {last}", others=others, last=last))


def _list(items: Iterable[Text], end: Callable[[Text, Text], Text]) -> Text:
    *others, last = list(items) or [""]
    if not others:
        return last
    return end(reduce(lambda a, b: _p("a list", "{earlier}, {later}", earlier=a, later=b), others), last)


def sentences(*parts: Text) -> Text:
    """Whole sentences, one after another. Empty ones are left out."""
    return reduce(
        lambda a, b: _p("two sentences", "{earlier} {later}", earlier=a, later=b),
        [part for part in parts if part] or [""],
    )


def joined(mark: str, parts: Iterable[Text]) -> Text:
    """Separate labels with a mark that needs no translation, such as ` · `. Empty ones are left out."""
    named = {f"part{number}": part for number, part in enumerate(parts) if part}
    return Message(Source(mark.join(f"{{{name}}}" for name in named), named))


def safe(text: Text, most_chars: int) -> Text:
    """As `plain`, for text that may be a message. One that has to be changed stays English."""
    return text if (tidied := plain(text, most_chars)) == text else tidied


def ordinal(place: int) -> Message:
    """`1st`, `2nd` and so on. First place has its own message, as many languages have a form just for it."""
    if place == 1:
        return _("1st")
    match place % 10 if place % 100 not in (11, 12, 13) else 0:
        case 1:
            return _("{place}st", place=place)
        case 2:
            return _("{place}nd", place=place)
        case 3:
            return _("{place}rd", place=place)
    return _("{place}th", place=place)
