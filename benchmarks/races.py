"""Six real peers at one table: opening plans, catching up, long races, and the shared deck."""

import re
import statistics
from dataclasses import dataclass
from importlib.resources import files

import msgspec

from benchmarks.engine import verifying
from benchmarks.lab import Row
from benchmarks.peer import PEERS, Part
from fairtable.terms import MAX_SEATS

USUAL_LAPS = 2
LONGER = 10
PLANS_LAPS = 12
"""Enough rounds for a 99th percentile."""
CATCH_UP_STEPS = 140
"""Most of one lap of twelve carts, and few enough that the long one is still on at ten times as many."""
LAST_PLAYERS_PACE_S = 0.1
"""One player is slower than the rest, so that the last plan comes to a quiet table."""
NOISE = 1.25
"""Growth this far above linear still counts as linear."""
DEALS = 3


def start_peer(lab, host=1, **part):
    return lab.talker("benchmarks.peer", msgspec.json.encode(Part(**part)).decode(), host=host)


def seat_six(lab, opener, others, apart=None):
    """`apart` gives six hosts their addresses. Without it, all share one loopback."""
    first, *rest = [{"host": host, "interface": apart[host]} for host in apart] if apart else [{}] * PEERS
    peers = [start_peer(lab, **first, **opener)]
    address = peers[0].until("table")["address"]
    return address, peers + [start_peer(lab, address=address, **place, **others) for place in rest]


def reports_of(peers):
    reports = [peer.until("report") for peer in peers]
    for peer in peers:
        peer.tell("leave")
    for peer in peers:
        peer.process.wait()
    return reports


@dataclass
class Race:
    record: bytes
    steps: int
    peak_mb: float
    openings_ms: list[float]
    catch_ups_s: list[float]


def race(lab, seats, laps, catch_up_at=()):
    track, record = lab.folder / f"{laps}.toml", lab.folder / f"{laps}.lanrace"
    usual = (files("lanrace.games.carts") / "tracks" / "long-common.toml").read_text()
    track.write_text(re.sub(r"laps = \d+", f"laps = {laps}", usual))
    opener = {
        "values": {"track": str(track)},
        "seats": seats,
        "pace_s": LAST_PLAYERS_PACE_S,
        "record": str(record),
        "pause_at": list(catch_up_at),
    }
    address, peers = seat_six(lab, opener, {"seats": seats})
    catch_ups_s = []
    for step in catch_up_at:
        peers[0].until("paused")
        [watcher] = reports_of([start_peer(lab, address=address, watch_to=step)])
        catch_ups_s.append(watcher["steps"][str(step)] - watcher["began_s"])
        peers[0].tell("go on")
    reports = reports_of(peers)
    openings_ms = [
        1000 * (max(report["steps"][str(int(step) + 1)] for report in reports) - sent_s)
        for step, sent_s in reports[0]["last_plans"].items()
    ]
    peak_mb = max(report["peak_mb"] for report in reports)
    return Race(record.read_bytes(), len(reports[0]["steps"]), peak_mb, openings_ms, catch_ups_s)


def measure_plans(lab):
    yield from opening_rows(lab, "on six peers", race(lab, PEERS, PLANS_LAPS).openings_ms, 3)
    yield verify_row("a six-peer race", verifying(race(lab, PEERS, USUAL_LAPS).record))


def measure_races(lab):
    short = race(lab, MAX_SEATS, 1)
    long = race(lab, MAX_SEATS, LONGER, (CATCH_UP_STEPS, CATCH_UP_STEPS * LONGER))
    yield from opening_rows(lab, "with twelve seats on six peers", short.openings_ms + long.openings_ms, 4)

    short_check, long_check = verifying(short.record), verifying(long.record)
    yield verify_row("a twelve-seat race on six peers", short_check)

    longer = long.steps / short.steps
    yield growth(
        f"catching up with twelve seats, from {CATCH_UP_STEPS} steps", LONGER, *long.catch_ups_s, "s"
    )
    yield growth("`verify` time", longer, short_check.seconds, long_check.seconds, "s")
    yield growth("`verify` heap", longer, short_check.peak_mb, long_check.peak_mb, "MB")
    yield growth("a peer's peak memory", longer, short.peak_mb, long.peak_mb, "MB")
    yield growth("record size", longer, len(short.record) / 2**20, len(long.record) / 2**20, "MB")


def verify_row(race, check):
    ratio = check.seconds / check.signatures_s
    result = f"{ratio:.2f} times: {check.seconds * 1000:.0f} ms for {check.signatures:,} signatures"
    return Row(f"`verify` of {race}", "within twice its bare signature checks", result, ratio <= 2)


def opening_rows(lab, table, openings_ms, most):
    measure = f"last plan sent until all are open {table}"
    floor_ms = statistics.median(lab.talker("benchmarks.floor").until("floor")["ms"])
    median_ms, p99_ms = (
        statistics.median(openings_ms),
        statistics.quantiles(openings_ms, n=100, method="inclusive")[98],
    )
    result = f"{median_ms / floor_ms:.1f} times: {median_ms:.1f} ms, against {floor_ms:.1f}"
    yield Row(f"{measure}, median", f"within {most} times the floor", result, median_ms <= most * floor_ms)
    yield Row(f"the same, p99 of {len(openings_ms)}", "under 100 ms", f"{p99_ms:.0f} ms", p99_ms < 100)


def growth(measure, longer, before, after, unit):
    result = f"{after / before:.1f} times: {before:.2f} to {after:.2f} {unit}"
    return Row(
        f"{measure}, at {longer:.1f} times the length",
        "linear",
        result,
        after / before <= longer * NOISE,
    )


def measure_deal(lab):
    yield deal_row("six peers deal paradox", deals_s(lab)[0], 2)


def deal_row(measure, took_s, most_s):
    median_s = statistics.median(took_s)
    return Row(measure, f"under {most_s} s", f"{median_s:.2f} s (worst {max(took_s):.2f})", median_s < most_s)


def deals_s(lab, apart=None):
    """How long each deal took from the game's first entry, and how long with set-up."""
    took_s, with_set_up_s = [], []
    for _ in range(DEALS):
        waiting = {"deal_only": True, "pace_s": 60}
        _, peers = seat_six(lab, {"game": "paradox", **waiting}, waiting, apart)
        reports = reports_of(peers)
        dealt_s = max(report["dealt_s"] for report in reports)
        took_s.append(dealt_s - min(report["steps"]["0"] for report in reports))
        with_set_up_s.append(dealt_s - min(report["began_s"] for report in reports))
    return took_s, with_set_up_s
