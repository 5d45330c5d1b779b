"""`lanrace` with the pauses between moves cut short, so that a whole game fits in a test."""

from dataclasses import replace

from lanrace.cli import main
from lanrace.table.play.playback import Playback


def adding_faster(times, add=Playback.add):
    return lambda playback, shot: add(playback, replace(shot, hold_ms=shot.hold_ms // times))


if __name__ == "__main__":
    Playback.add = adding_faster(40)
    main()
