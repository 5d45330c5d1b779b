"""The avatars, and which one each seat has. `web/static/avatar-drawings.js` draws them, in this order."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from lanrace.words import Text, _


class Avatar(Struct, frozen=True):
    name: Text
    emoji: str
    """Its counterpart in a terminal, two columns wide."""
    letters: str
    """Two ASCII characters, for a terminal that has no emoji."""


AVATARS = (
    Avatar(_("fox"), "🦊", "^^"),
    Avatar(_("owl"), "🦉", "OO"),
    Avatar(_("frog"), "🐸", "oo"),
    Avatar(_("rabbit"), "🐰", "\\/"),
    Avatar(_("panda"), "🐼", "qp"),
    Avatar(_("cat"), "🐱", "=3"),
    Avatar(_("pig"), "🐷", ":@"),
    Avatar(_("elephant"), "🐘", "Jm"),
    Avatar(_("octopus"), "🐙", "&&"),
    Avatar(_("fish"), "🐟", "<x"),
    Avatar(_("snail"), "🐌", "_@"),
    Avatar(_("duck"), "🦆", "<2"),
    Avatar(_("crab"), "🦀", "VV"),
    Avatar(_("bee"), "🐝", "8-"),
    Avatar(_("hedgehog"), "🦔", "<#"),
    Avatar(_("turtle"), "🐢", "on"),
    Avatar(_("whale"), "🐳", "Oy"),
    Avatar(_("unicorn"), "🦄", "-P"),
    Avatar(_("dinosaur"), "🦕", "7n"),
    Avatar(_("butterfly"), "🦋", "}{"),
    Avatar(_("ghost"), "👻", ":o"),
    Avatar(_("mushroom"), "🍄", "(="),
    Avatar(_("cactus"), "🌵", "4F"),
    Avatar(_("ice cream"), "🍦", "O>"),
    Avatar(_("star"), "⭐", "**"),
    Avatar(_("moon"), "🌙", "(*"),
    Avatar(_("crown"), "👑", "WW"),
    Avatar(_("rocket"), "🚀", "=>"),
    Avatar(_("top hat"), "🎩", "|]"),
    Avatar(_("robot"), "🤖", "[]"),
)
"""An avatar is an index into this. Stored people name it, so new ones go at the end."""


def seat_avatars(own: Sequence[int | None], others: Collection[int] = ()) -> list[int]:
    """A seat with none of its own, such as a bot's, takes the last that neither a seat nor `others` has."""
    free = (avatar for avatar in reversed(range(len(AVATARS))) if avatar not in own)
    spare = iter(sorted(free, key=lambda avatar: avatar in others))
    return [
        next(spare) if avatar is None or avatar in own[:seat] else avatar for seat, avatar in enumerate(own)
    ]
