"""What an `Action` can ask for: a line of text or a drawing. A move carries either as bytes."""

import re

from msgspec import Struct

from fairtable.rules import Illegal
from fairtable.text import plain
from lanrace.games.drawings import LEAST_BYTES, MOST_BYTES, read_drawing
from lanrace.words import _, _n

MOST_CHARS = 200

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff]")
"""Controls and bidi marks. They are spelt out, since peers may know different versions of Unicode."""


class TextInput(Struct, frozen=True, tag_field="is", tag="text"):
    most_chars: int = 40

    def __post_init__(self) -> None:
        if not 1 <= self.most_chars <= MOST_CHARS:
            raise ValueError(f"a line of text takes 1 to {MOST_CHARS} characters")

    @property
    def most_bytes(self) -> int:
        return 4 * self.most_chars

    def read(self, data: bytes) -> str:
        """The line that a move carries, which may be empty. Raises `Illegal` unless it is safe to show."""
        try:
            text = data.decode()
        except UnicodeDecodeError:
            raise Illegal(_("That is not a line of text.")) from None
        if _UNSAFE.search(text):
            raise Illegal(_("That is not a line of text."))
        if len(text) > self.most_chars:
            raise Illegal(
                _n("Use {count} character at most.", "Use {count} characters at most.", self.most_chars)
            )
        return text

    def take(self, text: str) -> bytes:
        """What a screen supplied, tidied and cut to fit."""
        return _UNSAFE.sub("", plain(text, self.most_chars)).encode()


class DrawingInput(Struct, frozen=True, tag_field="is", tag="drawing"):
    most_bytes: int = 2048

    def __post_init__(self) -> None:
        if not LEAST_BYTES <= self.most_bytes <= MOST_BYTES:
            raise ValueError(f"a drawing takes {LEAST_BYTES} to {MOST_BYTES} bytes")

    def read(self, data: bytes) -> bytes:
        """The drawing that a move carries, which may be blank. Raises `Illegal` unless it is one and fits."""
        if len(data) > self.most_bytes:
            raise Illegal(_("That is not a drawing."))
        read_drawing(data)
        return data


Input = TextInput | DrawingInput
