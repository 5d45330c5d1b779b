"""What a coach says, on each kind of device."""

from typing import NamedTuple

from lanrace.words import Text


class Hint(NamedTuple):
    """`Scene.coach` and `Scene.coach_touch`."""

    keys: Text = ""
    touch: Text = ""
    """Empty unless a touch screen needs other words."""
