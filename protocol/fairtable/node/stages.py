"""The stages of a game at one peer."""

from typing import Literal

Stage = Literal["briefing", "playing", "settling", "checked", "shelved", "released"]

NEXT_STAGES: dict[Stage, tuple[Stage, ...]] = {
    # The terms are signed, and the first entry is not final yet.
    "briefing": ("playing", "shelved", "released"),
    "playing": ("settling", "shelved", "released"),
    # It has ended, and the seeds are being opened.
    "settling": ("checked", "released"),
    # It has a verdict, and others may still need this peer's seed.
    "checked": ("released",),
    # It is set aside with its journal, in case its players turn out to go on with it.
    "shelved": ("briefing", "playing", "settling", "released"),
    # This peer will never vote in it again, so its journal can go.
    "released": (),
}
LIVE: tuple[Stage, ...] = ("briefing", "playing")
