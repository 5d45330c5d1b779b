"""Text as terminal cells: how wide it is, how it is cut and wrapped, and how it reads in ASCII."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from wcwidth import wcwidth

from lanrace.screens.avatars import AVATARS

Span = tuple[str, str]
"""Text and its style."""
Spans = list[Span]
"""One line of them, side by side."""

AVATAR_COLUMNS = 2
_ASCII = {
    glyph: plain
    for plain, glyphs in {
        "-": "─╌┄━╍–—−╴╶",
        "=": "═▬≡",
        "|": "│┃║╎┆╏╵╷▏▕▌▐",
        "+": "┌┐└┘╭╮╰╯├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬✓√",
        "#": "█▓■▀▄▚▞",
        ":": "▒",
        ".": "░·…",
        "*": "●◆♦★•",
        "o": "○◇□☆",
        ">": "▶►▸→›»",
        ">=": "≥",
        "<=": "≤",
        "<": "◀◄◂←‹«",
        "^": "▲↑",
        "v": "▼↓",
        "x": "×✗╳",
        "/": "╱",
        "\\": "╲",
        "'": "‘’",
        '"': "“”",
        "~": "≈♪",
    }.items()
    for glyph in glyphs
}
_AVATARS = {avatar.emoji: avatar.letters for avatar in AVATARS}
_UNSEEN = frozenset({"Cc", "Cf", "Cs", "Co", "Cn", "Zl", "Zp"})
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)
_EMOJI_MODIFIERS = frozenset({0x20E3, *range(0xFE00, 0xFE10), *range(0x1F3FB, 0x1F400)})
_MOST_MARKS = 3
_NO_BREAK_SPACES = "\u00a0\u202f"
_WORD = re.compile(rf"[\S{_NO_BREAK_SPACES}]+")


@lru_cache(maxsize=4096)
def cells(text: str, ascii_only: bool = False) -> tuple[str, ...]:
    """One item a column. A wide character is followed by an empty item.

    Whatever terminals disagree about is left out or spelt out: joiners, skin tones and flags.
    """
    found: list[str] = []
    for char in text:
        if char in _NO_BREAK_SPACES:  # prompt-toolkit would underline it.
            char = " "
        if ord(char) in _FLAG_LETTERS:
            char = chr(ord(char) - _FLAG_LETTERS.start + ord("A"))
        if ord(char) in _EMOJI_MODIFIERS or unicodedata.category(char) in _UNSEEN:
            continue
        columns = wcwidth(char)
        if columns > 0:
            found += (_AVATARS.get(char) or _in_ascii(char) * columns) if ascii_only else [char, ""][:columns]
        elif found and not ascii_only:
            base = -1 if found[-1] else -2
            found[base] = (found[base] + char)[: _MOST_MARKS + 1]
    return tuple(found)


def _in_ascii(char: str) -> str:
    base = _ASCII.get(char) or unicodedata.normalize("NFKD", char)[0]
    return base if base.isascii() else "?"


def width(text: str) -> int:
    return len(cells(text))


def line_width(line: Iterable[Span]) -> int:
    return sum(width(text) for text, _style in line)


def avatar_sign(avatar: int | None) -> str:
    """It is `AVATAR_COLUMNS` wide on every terminal. In ASCII, `cells` gives its letters."""
    return "" if avatar is None else AVATARS[avatar % len(AVATARS)].emoji


def _head(text: str, columns: int) -> str:
    found = cells(text)
    splits_wide_character = columns < len(found) and not found[columns]
    return "".join(found[: max(0, columns - splits_wide_character)])


def cut(text: str, columns: int) -> str:
    """The text, ending in an ellipsis if it is wider than `columns`."""
    if width(text) <= columns:
        return text
    return _head(text, columns - 1) + "…" if columns > 0 else ""


def pad(text: str, columns: int) -> str:
    """Exactly `columns` wide."""
    text = cut(text, columns)
    return text + " " * (columns - width(text))


def marked(name: str, mark: str, columns: int) -> str:
    """`Rusty [veteran]`. With little room the mark is shortened and the name cut, but neither is lost."""
    if mark and width(name) + width(mark) + 3 > columns:
        mark = _head(mark, 3)
    suffix = f" [{mark}]" if mark else ""
    return cut(name, columns - width(suffix)) + suffix


@lru_cache(maxsize=1024)
def wrap(text: str, columns: int) -> tuple[str, ...]:
    columns = max(columns, 2)
    lines: list[str] = []
    for word in _WORD.findall(text):
        word = "".join(cells(word))
        if lines and width(lines[-1]) + 1 + width(word) <= columns:
            lines[-1] += " " + word
            continue
        while word:
            lines.append(_head(word, columns))
            word = word[len(lines[-1]) :]
    return tuple(lines)


def paragraph(text: str, columns: int, style: str = "", lead: Span = ("", "")) -> list[Spans]:
    """`lead` starts the first line, and the others are indented as far."""
    margin = width(lead[0])
    lines = enumerate(wrap(text, columns - margin))
    return [[(" " * margin, "") if number else lead, (line, style)] for number, line in lines]
