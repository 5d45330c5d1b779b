"""A question that has left the screens, and may come back.

It closes for a moment whenever cards are dealt again for someone who has gone or returned. The others are
then asked the same thing as before, so they keep what they had lifted, and a press made meanwhile counts.
"""

from collections import deque
from dataclasses import dataclass, field

from lanrace.games.presenting import Draft
from lanrace.screens.commands import Press
from lanrace.table.lobby.visitors import Visitor

KEPT_PRESSES = 64


@dataclass
class ClosedQuestion:
    number: int
    drafts: dict[Visitor, Draft]
    presses: deque[tuple[Visitor, Press]] = field(default_factory=lambda: deque(maxlen=KEPT_PRESSES))
