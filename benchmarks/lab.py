"""What the benchmarks share: a sealed network, scratch data folders, and processes on them."""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

from lanrace.store import Home

LONGEST_WAIT_S = 900


@dataclass
class Row:
    measure: str
    target: str
    result: str
    met: bool


class Lab:
    def __init__(self, lan, folder):
        self.lan, self.folder = lan, folder

    def start(self, module, *args, host=1, **options):
        """Run `python -m module` for a player who has given a name before."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        with Home(folder) as home:
            home.remember("name", folder.name)
        env = {**os.environ, "LANRACE_HOME": str(folder), "TERM": "xterm-256color"}
        return self.lan[host].start([sys.executable, "-m", module, *args], env=env, **options)

    def talker(self, module, *args, host=1):
        return Talker(
            self.start(module, *args, host=host, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )


class Talker:
    """A process that prints JSON events."""

    def __init__(self, process):
        self.process = process
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put("")

    def until(self, kind):
        while line := self._lines.get(timeout=LONGEST_WAIT_S):
            if (event := json.loads(line))["event"] == kind:
                return event
        raise RuntimeError(f"{self.process.args} ended with no {kind} event")

    def tell(self, line):
        print(line, file=self.process.stdin, flush=True)
