"""Real `lanrace` processes on the hosts of a network, each with its own data folder and hash seed."""

import itertools
import json
import os
import sys
import time

_HASH_SEEDS = itertools.count(1)
LIMIT_S = 150


class Process:
    def __init__(self, host, folder, arguments, program=None):
        folder.mkdir(exist_ok=True)
        hash_seed = next(_HASH_SEEDS)
        self._out, self._err = folder / f"{hash_seed}.out", folder / f"{hash_seed}.err"
        # Set LANRACE_TEST_PYTHONS to a list of interpreters to mix Python versions at one table.
        pythons = os.environ.get("LANRACE_TEST_PYTHONS", sys.executable).split(os.pathsep)
        environment = {
            **os.environ,
            "LANRACE_HOME": str(folder / "home"),
            "PYTHONHASHSEED": str(hash_seed),
        }
        with self._out.open("wb") as out, self._err.open("wb") as err:
            self.popen = host.start(
                [*(program or [pythons[hash_seed % len(pythons)], "-m", "lanrace"]), *arguments, "--json"],
                env=environment,
                stdout=out,
                stderr=err,
            )
        self._events = []
        self._read_bytes = 0

    @property
    def stderr(self):
        return self._err.read_text()

    def events(self, name, **fields):
        with self._out.open("rb") as out:
            out.seek(self._read_bytes)
            whole_lines = out.read().rpartition(b"\n")
        self._read_bytes += len(whole_lines[0] + whole_lines[1])
        self._events += map(json.loads, whole_lines[0].splitlines())
        return [event for event in self._events if {"event": name, **fields}.items() <= event.items()]

    def wait_for(self, name, **fields):
        deadline_s = time.monotonic() + LIMIT_S
        while True:
            over = self.popen.poll() is not None or time.monotonic() > deadline_s
            if found := self.events(name, **fields):
                return found[0]
            assert not over, f"no {name} {fields} from {self}"
            time.sleep(0.02)

    def exit_status(self):
        deadline_s = time.monotonic() + LIMIT_S
        while self.popen.poll() is None:
            assert time.monotonic() < deadline_s, f"still running: {self}"
            time.sleep(0.02)
        assert "Traceback" not in self.stderr, self.stderr
        return self.popen.returncode

    def __repr__(self):
        return f"{self._out} (exit {self.popen.poll()})\n{self._out.read_text()[-500:]}{self.stderr}"


class Player:
    """One person, who may run several processes one after another."""

    def __init__(self, name, host, folder, program=None):
        """`program` is a command line that starts another install of lanrace than the tests' own."""
        self.name = name
        self.program = program
        self.host = host
        self.folder = folder / name
        self.record = self.folder / "game.record"

    def run(self, *arguments):
        return Process(self.host, self.folder, arguments, self.program)

    def sit(self, *arguments):
        self.process = self.run(
            *arguments, "--auto", "--verbose", "--name", self.name, "--record", self.record
        )
        return self.process

    def wait_for(self, name, **fields):
        return self.process.wait_for(name, **fields)

    def events(self, name, **fields):
        return self.process.events(name, **fields)

    @property
    def seat(self):
        return [seat["name"] for seat in self.wait_for("start")["seats"]].index(self.name)


def finish(players, *, complete):
    """All end well, agree at every step, name no cheat, and keep records that verify to the same state."""
    for player in players:
        assert player.process.exit_status() == 0, player.process
    start, end = players[0].wait_for("start"), players[0].wait_for("end")
    assert not end.get("void")
    steps = players[0].events("step")
    assert [event["step"] for event in steps] == list(range(steps[0]["step"], steps[-1]["step"] + 1))
    checks = [player.run("verify", player.record) for player in players]
    for player, check in zip(players, checks, strict=True):
        assert (player.events("start"), player.events("end")) == ([start], [end])
        assert player.events("step") == steps
        assert player.events("cheat") == []
        log = "".join(path.read_text() for path in player.folder.glob("home/**/log-*.txt"))
        assert "linked to" in log and "Ended" in log
        assert " ERROR " not in log, log
        assert check.exit_status() == 0, check
        for verdict in (check.wait_for("verdict"), player.wait_for("verdict")):
            assert (verdict["ok"], verdict["problems"]) == (True, [])
            assert (verdict["state"], verdict["fingerprint"]) == (end["state"], start["fingerprint"])
            assert verdict["complete"] == complete, verdict
