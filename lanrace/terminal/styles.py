"""Named styles. A style is any number of these names, with spaces between; later ones win.

Text colours are mid-tones, which read on light and dark terminals. A name that sets a background sets
the text colour too. With no colour, `on-` styles are reversed and the rest keep only their emphasis.
"""

import re
from functools import lru_cache

from lanrace.screens.screen import COLOURS

_INKS = {
    "red": "#d75f5f",
    "orange": "#d75f00",
    "yellow": "#af8700",
    "green": "#00875f",
    "teal": "#008787",
    "blue": "#0087d7",
    "purple": "#af5fd7",
    "white": "",
    "pink": "#d75f87",
    "sky": "#5f87af",
    "tan": "#af875f",
    "lime": "#5f8700",
}
_FILLS = {
    "red": "#ffffff bg:#d70000",
    "orange": "#000000 bg:#ff8700",
    "yellow": "#000000 bg:#ffd700",
    "green": "#000000 bg:#5fd75f",
    "teal": "#000000 bg:#5fd7d7",
    "blue": "#ffffff bg:#005fd7",
    "purple": "#ffffff bg:#8700d7",
    "white": "#000000 bg:#dadada",
    "grey": "#ffffff bg:#585858",
    "pink": "#000000 bg:#ffafd7",
    "sky": "#000000 bg:#afd7ff",
    "tan": "#000000 bg:#af875f",
    "lime": "#000000 bg:#d7ff87",
}
_PENS = ("#000000", "#d70000", "#ff8700", "#d7af00", "#008700", "#005fd7", "#ff5faf", "#875f00")
"""The inks of a drawing, on the style `sheet`."""
_MEANINGS = {"good": "green", "bad": "red", "warn": "orange", "accent": "blue"}
_ALIASES = _MEANINGS | {f"seat{seat}": colour for seat, colour in enumerate(COLOURS)}

_COLOURED = {
    "dim": "#808080",
    "band": "#eeeeee bg:#303030",
    "gold": "#ffd700",
    "paper": "#000000 bg:#ffffd7",
    "sheet": "#000000 bg:#ffffff",
    **{f"ink{number}": ink for number, ink in enumerate(_PENS)},
    "road": "#bcbcbc bg:#444444",
    "grass": "#87d787 bg:#005f00",
    "haze": "#000000 bg:#949494",
    "tree": "#00af5f bg:#005f00",
    "verge": "#444444 bg:#005f00",
    "chalk": "#ffffff",
    "qr": "#ffffff bg:#000000",
    "cursor": "#000000 bg:#ff87ff",
    **_INKS,
    **{f"on-{name}": fill for name, fill in _FILLS.items()},
}
_COLOURED |= {f"{on}{alias}": _COLOURED[on + name] for alias, name in _ALIASES.items() for on in ("", "on-")}
_EMPHASIS = ("bold", "underline", "reverse", "italic")


def colour_name(colour: int) -> str:
    return COLOURS[colour % len(COLOURS)]


@lru_cache(maxsize=1024)
def in_seat_colours(style: str, colours: tuple[int | None, ...]) -> str:
    """With `seat2` and its like turned into the colour that the seat chose, if it chose one."""

    def chosen(found: re.Match[str]) -> str:
        colour = dict(enumerate(colours)).get(int(found[1]))
        return found[0] if colour is None else colour_name(colour)

    return re.sub(r"seat(\d+)", chosen, style)


@lru_cache(maxsize=1024)
def resolve(style: str, colour: bool) -> str:
    """The prompt-toolkit style string."""
    parts = []
    for name in style.split():
        if name in _EMPHASIS:
            parts.append(name)
        elif name not in _COLOURED:
            raise ValueError(f"no style is called {name!r}")
        elif colour:
            parts.append(_COLOURED[name])
        elif name == "cursor" or (name.startswith("on-") and name != "on-grey"):
            parts.append("reverse")
    return " ".join(parts)
