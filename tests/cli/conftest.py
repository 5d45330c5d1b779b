import json
import subprocess
import sys
from dataclasses import dataclass

import pytest

from lanrace.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    def events(self, *kinds):
        every = [json.loads(line) for line in self.out.splitlines()]
        return [event for event in every if not kinds or event["event"] in kinds]

    def complaint(self, status):
        """The error, which must be one or two lines and all that was printed."""
        assert (self.status, self.out) == (status, "")
        assert 1 <= len(self.err.splitlines()) <= 2
        return self.err


@pytest.fixture
def lanrace(capsys, monkeypatch, tmp_path):
    """Run a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANRACE_INTERFACE", "127.0.0.1")

    def run(line, *more):
        with pytest.raises(SystemExit) as ended:
            main([*line.split(), *map(str, more)])
        return Ran(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def launch():
    started = []

    def start(*args):
        command = [sys.executable, "-m", "lanrace", *args]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
