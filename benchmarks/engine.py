"""Speed with no network: `sim` beside python-chess, and `verify` beside its bare signature checks."""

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
SIM_PAIRS = 7
SIM_GAMES = 400
CHESS_MOVES = 30_000
LONGEST_CHESS_GAME = 200


def chess_moves_a_second():
    """With no test for a draw, which would slow it."""
    board, luck, began_s = chess.Board(), random.Random(0), time.process_time()
    for _ in range(CHESS_MOVES):
        while board.ply() == LONGEST_CHESS_GAME or not (moves := list(board.legal_moves)):
            board.reset()
        board.push(luck.choice(moves))
    return CHESS_MOVES / (time.process_time() - began_s)


def sim_decisions_a_second():
    """The whole command, with its JSON, in this process."""
    flags = ["carts", "--games", str(SIM_GAMES), "--seats", "random,random,random,random", "--json"]
    began_s = time.process_time()
    printed = CliRunner().invoke(sim, flags, catch_exceptions=False).stdout
    seconds = time.process_time() - began_s
    return json.loads(printed.splitlines()[-1])["decisions"] / seconds


def measure_sim(lab):
    """In CPU time and by turns, so that other work on the machine slows both alike. Gives the median."""
    pairs = [(sim_decisions_a_second(), chess_moves_a_second()) for _ in range(SIM_PAIRS)]
    ours, theirs = sorted(pairs, key=lambda pair: pair[0] / pair[1])[SIM_PAIRS // 2]
    result = f"{ours / theirs:.2f} times: {ours:,.0f} a second, against {theirs:,.0f}"
    yield Row(
        "`sim carts` with four random seats", "twice python-chess's random moves", result, ours >= 2 * theirs
    )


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
