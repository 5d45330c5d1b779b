"""Six peers on weak Wi-Fi: a round of carts as its players see it, and dealing paradox."""

import statistics

from benchmarks.lab import Lab, Row
from benchmarks.peer import PEERS
from benchmarks.races import deal_row, deals_s, reports_of, seat_six
from benchmarks.slow_wifi import SlowWifi
from fairtable.terms import MAX_SEATS
from tests.lan.network import Network

ROUND_TRIP_S = 0.13
ROUNDS = 8
MOST_TIMES = 1.25
DEAL_S = 3
DEAL_WITH_SET_UP_S = 2.5


def round_s(peers):
    asked = [report["plans_asked_s"] for report in reports_of(peers)]
    return statistics.mean((times[-1] - times[0]) / (len(times) - 1) for times in asked)


def measure_wifi(lab):
    hosts, on_wifi = range(1, PEERS + 1), "on weak Wi-Fi"
    with Network(PEERS) as lan, SlowWifi(lan, hosts, ROUND_TRIP_S):
        far, apart = Lab(lan, lab.folder), {host: SlowWifi.address(host) for host in hosts}
        person = {"rounds": ROUNDS, "seats": MAX_SEATS}
        opener = {"values": {"track": "long-common"}, **person}
        tables = seat_six(lab, opener, person), seat_six(far, opener, person, apart)
        near_s, far_s = (round_s(peers) for _, peers in tables)
        yield Row(
            f"a round of twelve seats on six peers as seen, {on_wifi}",
            f"within {MOST_TIMES} times loopback",
            f"{far_s / near_s:.2f} times: {far_s:.1f} s, against {near_s:.1f}",
            far_s <= MOST_TIMES * near_s,
        )
        took_s, with_set_up_s = deals_s(far, apart)
        yield deal_row(f"six peers deal paradox, {on_wifi}", took_s, DEAL_S)
        yield deal_row("the same with set-up", with_set_up_s, DEAL_WITH_SET_UP_S)
