"""What a player at the real screen waits for, and what waiting costs."""

import os
import pty
import select
import statistics
import termios
import time

import psutil
import pyte

from benchmarks.lab import LONGEST_WAIT_S, Row

COLUMNS, LINES = 80, 24
LAUNCHES = 7
SETTLE_S = 5
IDLE_S = 15


class Terminal:
    def __init__(self, lab, *args, host=1, columns=COLUMNS, lines=LINES):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (lines, columns))
        self._screen = pyte.Screen(columns, lines)
        self._stream = pyte.ByteStream(self._screen)
        self.process = lab.start("lanrace", *args, host=host, stdin=theirs, stdout=theirs, stderr=theirs)
        self.launched_s = time.monotonic()
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def shows(self, text):
        """When `text` came on the screen."""
        arrived_s = time.monotonic()
        while text not in self.text:
            if not select.select([self._ours], [], [], LONGEST_WAIT_S)[0]:
                raise TimeoutError(f"{text!r} never showed")
            arrived_s = time.monotonic()
            self._stream.feed(os.read(self._ours, 1 << 16))
        return arrived_s

    def get_ready(self):
        """A briefing ignores keys for its first moment."""
        self.shows("Ready?")
        self.leave_for(2)
        os.write(self._ours, b"\r")

    def leave_for(self, seconds):
        until_s = time.monotonic() + seconds
        while (left_s := until_s - time.monotonic()) > 0:
            if select.select([self._ours], [], [], left_s)[0]:
                os.read(self._ours, 1 << 16)


def measure_launch(lab):
    first_s, seen_s, typed_s = [], [], []
    for _ in range(LAUNCHES):
        with Terminal(lab, host=2) as home:
            first_s.append(home.shows("Play alone") - home.launched_s)
            home.leave_for(2)
            host = lab.talker("lanrace", "host", "--auto", "--json")
            launched_s = time.monotonic()
            name = host.until("table")["name"]
            opened_s = time.monotonic()
            shown_s = home.shows(name)
            seen_s.append(shown_s - opened_s)
            typed_s.append(shown_s - launched_s)
            host.process.terminate()
            host.process.wait()
    first, seen, typed = map(statistics.median, (first_s, seen_s, typed_s))
    yield Row("launch to first screen", "under 0.5 s", f"{first:.2f} s", first < 0.5)
    result = f"{seen:.2f} s ({typed:.2f} s from typing `lanrace host`)"
    yield Row("an open table showing on another machine", "under 1 s", result, seen < 1)


def measure_idle(lab):
    """Six peers and twelve seats. Five peers have sent their plans, and one screen counts its timer down."""
    host = lab.talker("lanrace", "host", "--players", 6, "--bots", 6, "--timer", 300, "--auto", "--json")
    address = host.until("table")["address"]
    for _ in range(4):
        lab.talker("lanrace", "join", address, "--auto", "--json")
    with Terminal(lab, "join", address, host=2) as player:
        player.get_ready()
        assert len(host.until("start")["seats"]) == 12
        player.leave_for(SETTLE_S)
        peers = {
            "with the screen": psutil.Process(player.process.pid),
            "with no screen": psutil.Process(host.process.pid),
        }
        for peer in peers.values():
            peer.cpu_percent()
        player.leave_for(IDLE_S)
        for how, peer in peers.items():
            percent, used_mb = peer.cpu_percent(), peer.memory_info().rss / 2**20
            result = f"{percent:.1f} % and {used_mb:.0f} MB"
            yield Row(
                f"one of six peers waiting for a plan in a race of twelve, {how}",
                "under 2 % of a core and 100 MB",
                result,
                percent < 2 and used_mb < 100,
            )
