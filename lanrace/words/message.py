"""A sentence and its arguments, before anyone knows who will read it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, NoReturn, Self, TypeAlias

Text: TypeAlias = str
"""Something that a player reads: a `Message`, or a plain `str` such as a name, which is shown as it is."""

Argument: TypeAlias = str | int | float
"""A name, a number or another message. What a name holds is never read as a placeholder or translated."""


class Source(NamedTuple):
    """What a catalogue needs to find a translation and fill it in."""

    singular: str
    arguments: Mapping[str, Argument]
    plural: str = ""
    number: int = 1
    context: str = ""

    def filled(self, pattern: str, arguments: Mapping[str, Argument]) -> str:
        return pattern.format_map(arguments) if self.arguments or self.plural else pattern


class Message(str):
    """A `str` that reads as English, and remembers how to be said in another language.

    Logs, JSON events and a plug-in's code can use it like any text. Joining, slicing or formatting it gives
    plain English, so sentences are put together only as arguments of other messages. msgspec refuses to
    encode one unasked, which keeps messages out of whatever is signed or stored.
    """

    __slots__ = ("source",)
    source: Source

    def __new__(cls, source: Source) -> Self:
        pattern = source.singular if source.number == 1 else source.plural
        message = super().__new__(cls, source.filled(pattern, source.arguments))
        object.__setattr__(message, "source", source)
        return message

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A message cannot be changed.")

    def __str__(self) -> str:
        """Itself, so that `str(error)` gives the message that the error was raised with."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.source,)


def _(sentence: str, /, **arguments: Argument) -> Message:
    """A whole sentence or label, such as `_("{name} takes the lead.", name=name)`."""
    return Message(Source(sentence, arguments))


def _n(singular: str, plural: str, count: int, /, **arguments: Argument) -> Message:
    """A sentence whose form depends on a number, which is also its argument `count`."""
    return Message(Source(singular, {"count": count, **arguments}, plural, count))


def _p(context: str, sentence: str, /, **arguments: Argument) -> Message:
    """Words that English uses for several things, such as `_p("a turn of the road", "bend")`."""
    return Message(Source(sentence, arguments, context=context))


def N_(name: str) -> str:
    """Marks a name in a game's data for translators. It stays plain, as a key, until `from_data` shows it."""
    return name


def _later(sentence: str, /) -> Callable[..., Message]:
    """A sentence for a table of them, to be called later with its arguments."""
    return partial(_, sentence)


Patterns: TypeAlias = dict[str, Callable[..., Message]]


def from_data(text: str) -> Message:
    """Text from a data file, such as a track's name. It is shown as it is unless a catalogue has it."""
    return Message(Source(text, {}))
