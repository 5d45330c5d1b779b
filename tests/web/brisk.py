"""`lanrace` with the pauses between moves cut short, so that a whole game fits in a test."""

from dataclasses import replace

from lanrace.cli import main
from lanrace.table.playback import Playback

SPEED_UP = 10

if __name__ == "__main__":
    add = Playback.add
    Playback.add = lambda self, shot: add(self, replace(shot, hold_ms=shot.hold_ms // SPEED_UP))
    main()
