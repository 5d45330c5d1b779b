"""The terminal's own sentences. It has one reader and must measure text, so these are worded at once."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from typing import TypeVar

from lanrace import words
from lanrace.words.message import Argument

T = TypeVar("T")


@cache
def language() -> str:
    """From the variables that gettext reads, in its order, or else from Windows, which sets none of them."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return words.best_language(next(filter(None, settings), _windows_language()).split(":"))


def choose_language(code: str) -> None:
    os.environ["LANGUAGE"] = code
    language.cache_clear()


def _windows_language() -> str:
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def said(value: T) -> T:
    """A screen, message or anything else from the table, in the terminal's language."""
    return words.worded(value, language())


def _(sentence: str, /, **arguments: Argument) -> str:
    return said(words._(sentence, **arguments))


def _n(singular: str, plural: str, count: int, /, **arguments: Argument) -> str:
    return said(words._n(singular, plural, count, **arguments))


def _p(context: str, sentence: str, /, **arguments: Argument) -> str:
    return said(words._p(context, sentence, **arguments))


def listed(items: Iterable[str]) -> str:
    return said(words.listed(items))


def ordinal(place: int) -> str:
    return said(words.ordinal(place))
