import subprocess
import sys

import pytest

from lanrace.games import REGISTRY
from lanrace.sim import Average, proportion

QUICK = "sim --track millpond --seats easy,random,veteran-easy"


def without_seconds(ran):
    return [{key: value for key, value in event.items() if key != "seconds"} for event in ran.events()]


@pytest.mark.parametrize("game", REGISTRY)
def test_the_summary_adds_up_and_a_seed_repeats(lanrace, game):
    line = f"sim {game} --games 3 --seats easy,easy,random --json --seed"
    ran = lanrace(line, 5)
    assert [event["event"] for event in ran.events()] == ["start", "end"] * 3 + ["summary"]
    ends, [summary] = ran.events("end"), ran.events("summary")
    wins = [
        sum(end["won"] if "won" in end else end["places"][0] == seat for end in ends) for seat in range(3)
    ]
    assert (summary["games"], summary["wins"]) == (3, wins)
    assert summary["decisions"] > 0
    assert len({end["state"] for end in ends}) == 3
    assert without_seconds(ran) == without_seconds(lanrace(line, 5)) != without_seconds(lanrace(line, 6))


def test_events_tell_the_same_race_in_full(lanrace):
    ran = lanrace(f"{QUICK} --games 1 --json --events")
    start, *_, end, summary = ran.events()
    assert [seat["kind"] for seat in start["seats"]] == ["bot", "bot", "veteran"]
    assert len(start["grid"]) == 3 and set(start["track"]) >= {"length", "laps", "bends"}
    assert summary["rounds"] == ran.events("turn")[-1]["round"]
    assert lanrace(f"{QUICK} --games 1 --json").events()[:2] == [start, end]


def test_the_table_shows_what_json_counts(lanrace):
    [summary] = lanrace(f"{QUICK} --games 10 --json").events("summary")
    ran = lanrace(f"{QUICK} --games 10")
    rows = {line.split()[0]: line.split() for line in ran.out.splitlines() if line}
    assert [int(rows[seat][2]) for seat in "012"] == summary["wins"]
    assert rows["rounds"][1] == f"{summary['rounds']:.2f}"
    assert "skids" in ran.out


def test_a_long_run_shows_progress_apart_from_its_results(lanrace, monkeypatch):
    monkeypatch.setattr("lanrace.cli.sim.PROGRESS_IN_LOG_S", 0)
    ran = lanrace(f"{QUICK} --games 3")
    assert "2 of 3 games" in ran.err
    assert "2 of 3 games" not in ran.out


@pytest.mark.parametrize(
    ("hits", "trials", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (10, 10, 0.7225, 1)]
)
def test_wilson_intervals(hits, trials, low, high):
    rate = proportion(hits, trials)
    assert (rate.low, rate.high) == pytest.approx((low, high), abs=1e-4)


def test_the_interval_of_a_mean():
    average = Average()
    for value in (2, 4, 4, 4, 5, 5, 7, 9):
        average.add(value)
    estimate = average.estimate()
    assert (estimate.mean, estimate.high) == pytest.approx((5, 5 + 1.96 * (32 / 7 / 8) ** 0.5))


@pytest.mark.parametrize("values", [(0, 0, 2), (0,) * 40 + (1,), (9,) * 40 + (3,), (-4, -1), (5,)])
def test_an_interval_stays_among_the_values_seen(values):
    average = Average()
    for value in values:
        average.add(value)
    estimate = average.estimate()
    assert min(values) == average.least <= estimate.low <= estimate.mean
    assert max(values) == average.most >= estimate.high >= estimate.mean


def test_a_few_games_get_their_range_and_many_an_interval_too(lanrace):
    line = "sim --seed 3 --track kilnhill --games"
    skids = []
    for event in lanrace(line, 3, "--events").events("start", "turn"):
        skids += [0] if event["event"] == "start" else [skids.pop() + event["skid"]]
    assert lanrace(line, 3).out.splitlines()[-1].split()[2:] == [str(min(skids)), "to", str(max(skids))]
    *_, heading, _, last = lanrace(f"{QUICK} --games 30").out.splitlines()
    _, mean, least, _, most, low, _, high = last.split()
    assert heading.endswith("95% interval")
    assert 0 <= int(least) <= float(low) < float(mean) < float(high) <= int(most)


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "lanrace", *QUICK.split(), "--games", "100000", "--events"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as sim:
        assert b"start" in sim.stdout.readline()
        sim.stdout.close()
        assert sim.stderr.read() == b""
