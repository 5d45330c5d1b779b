"""A person's avatar, which is two columns wide on every terminal. In ASCII, `glyphs` gives its letters."""

from lanrace.screens.avatars import AVATARS

AVATAR_COLUMNS = 2


def avatar_sign(avatar: int | None) -> str:
    return "" if avatar is None else AVATARS[avatar % len(AVATARS)].emoji
