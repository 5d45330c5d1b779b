"""Sound cues: a few notes through the system's own player, or else the terminal's bell."""

import math
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import wave
from collections.abc import Callable
from pathlib import Path

from lanrace.games.presenting import Sound

_TUNES_HZ: dict[Sound, tuple[int, ...]] = {
    "turn": (659, 880),
    "reveal": (392, 523),
    "move": (196,),
    "good": (523, 659, 784),
    "bad": (311, 233, 175),
    "finish": (523, 659, 784, 1047, 784, 1047),
}
_WORTH_A_BELL = ("turn", "bad", "finish")
_PLAYERS = ("afplay", "pw-play", "paplay", "aplay")
_RATE_HZ = 16_000
_NOTE_SAMPLES = 1500
_MOST_AT_ONCE = 2


def write_tune(path: Path, sound: Sound) -> None:
    samples = [
        round(7000 * min(1, at / 60) * (1 - at / _NOTE_SAMPLES) * math.sin(math.tau * hz * at / _RATE_HZ))
        for hz in _TUNES_HZ[sound]
        for at in range(_NOTE_SAMPLES)
    ]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE_HZ, 0, "NONE", ""))
        file.writeframes(struct.pack(f"{len(samples)}h", *samples))


class Speaker:
    def __init__(self, bell: Callable[[], None]) -> None:
        self._bell = bell
        # Over SSH the player sits at another machine, which only the bell reaches.
        self._works = "SSH_CONNECTION" not in os.environ
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._playing: list[subprocess.Popen[bytes]] = []

    def play(self, sound: Sound) -> None:
        self._works = self._works and not any(process.poll() for process in self._playing)
        self._playing = [process for process in self._playing if process.poll() is None]
        if self._works and len(self._playing) < _MOST_AT_ONCE:
            try:
                self._start(sound)
            except (OSError, RuntimeError):
                self._works = False
        if not self._works and sound in _WORTH_A_BELL:
            self._bell()

    def close(self) -> None:
        for process in self._playing:
            process.kill()
            process.wait()
        if self._folder:
            self._folder.cleanup()

    def _start(self, sound: Sound) -> None:
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(self._file(sound), winsound.SND_FILENAME | winsound.SND_ASYNC)
        elif player := next(filter(None, map(shutil.which, _PLAYERS)), None):
            quiet = subprocess.DEVNULL
            command = [player, self._file(sound)]
            self._playing.append(subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet))
        else:
            self._works = False

    def _file(self, sound: Sound) -> str:
        self._folder = self._folder or tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        path = Path(self._folder.name, f"{sound}.wav")
        if not path.exists():
            write_tune(path, sound)
        return str(path)
