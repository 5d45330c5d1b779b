"""The avatars. `web/static/avatar-drawings.js` draws them, in this order."""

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
