"""Speed with no network: `sim` beside python-chess, and `verify` beside its bare signature checks."""

import itertools
import json
import random
import time
import tracemalloc
from dataclasses import dataclass
from unittest import mock

import chess
from click.testing import CliRunner
from nacl.bindings import crypto_sign_open

from benchmarks.lab import Row
from lanrace.cli.sim import sim
from lanrace.cli.verdict import check

REPEATS = 3
SIM_TURNS = 30
SIM_GAMES = 50
CHESS_MOVES = 3_000
LEAST_TIMES_CHESS = 3
LONGEST_CHESS_GAME = 200


def chess_turns():
    """Moves made and seconds taken. There is no test for a draw, which would slow it."""
    board, luck = chess.Board(), random.Random(0)
    while True:
        began_s = time.process_time()
        for _ in range(CHESS_MOVES):
            while board.ply() == LONGEST_CHESS_GAME or not (moves := list(board.legal_moves)):
                board.reset()
            board.push(luck.choice(moves))
        yield CHESS_MOVES, time.process_time() - began_s


def sim_turns():
    """Decisions and seconds by the command's own summary, with the CPU's clock in place of the wall's."""
    flags = ["carts", "--games", str(SIM_GAMES), "--seats", "random,random,random,random", "--json"]
    for seed in itertools.count():
        with mock.patch("time.perf_counter", time.process_time):
            printed = CliRunner().invoke(sim, [*flags, "--seed", str(seed)], catch_exceptions=False).stdout
        summary = json.loads(printed.splitlines()[-1])
        yield summary["decisions"], summary["seconds"]


def a_second(turns):
    return sum(done for done, _ in turns) / sum(seconds for _, seconds in turns)


def measure_sim(lab):
    """In CPU time and by short turns, so that other work on the machine slows both alike."""
    pairs = itertools.islice(zip(sim_turns(), chess_turns(), strict=True), SIM_TURNS)
    ours, theirs = map(a_second, zip(*pairs, strict=True))
    result = f"{ours / theirs:.2f} times: {ours:,.0f} a second, against {theirs:,.0f}"
    target = f"{LEAST_TIMES_CHESS} times python-chess's random moves"
    yield Row("`sim carts` with four random seats", target, result, ours >= LEAST_TIMES_CHESS * theirs)


@dataclass
class Verifying:
    seconds: float
    signatures: int
    signatures_s: float
    peak_mb: float


def quickest_s(*works):
    """They take turns, so that a slow spell of the machine falls on all alike."""

    def once(work):
        began_s = time.process_time()
        work()
        return time.process_time() - began_s

    return map(min, zip(*[[once(work) for work in works] for _ in range(REPEATS)], strict=True))


def verifying(record):
    checked = []

    def noting(*args):
        checked.append(args)
        return crypto_sign_open(*args)

    with mock.patch("fairtable.keys.crypto_sign_open", noting):
        assert check(record).complete
    tracemalloc.start()
    check(record)
    peak_mb = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    distinct = set(checked)
    whole_s, bare_s = quickest_s(lambda: check(record), lambda: [crypto_sign_open(*it) for it in distinct])
    return Verifying(whole_s, len(distinct), bare_s, peak_mb)
