import dataclasses
import json

import pytest

from fairtable.net import limits
from fairtable.net.errors import BadAddress
from lanrace import doctor
from lanrace.doctor import examine
from tests.lan.machines import USUAL
from tests.said import raises_saying


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    """Whatever is seen in this time is still waited for."""
    monkeypatch.setattr(doctor, "_LISTEN_S", 1.0)


def words(report):
    json.dumps(report.facts())
    return " ".join(report.text().split())


def test_a_healthy_network(on):
    on(1).open()
    report = on(2).run(examine(USUAL))
    assert report.ok
    assert "10.77.0.2/24 eth0" in words(report)
    assert "works: 1 other device answered" in words(report)
    assert "10.77.0.1:27460 answers: Ann's table All is well" in words(report)


def test_a_table_behind_a_firewall_is_found_by_having_it_call(lan, on):
    lan[1].refuse_connections()
    on(1).open()
    report = on(2).run(examine(USUAL))
    assert report.ok
    assert "10.77.0.1:27460 calls back: Ann's table" in words(report)
    assert words(report).count("but phones cannot") == 1


def test_a_table_that_is_seen_while_both_firewalls_are_shut(lan, on, monkeypatch):
    monkeypatch.setattr(limits, "CONNECT_S", 0.5)
    lan[1].refuse_connections(), lan[2].refuse_connections()
    on(1).open()
    report = on(2).run(examine(USUAL))
    assert not report.ok
    assert "10.77.0.1:27460 does not answer" in words(report)
    assert "firewall" in report.findings[0].cause
    assert words(report).count("Nothing answered") == 1


def test_ipv6_alone_is_healthy_and_an_unplugged_adapter_is_not_blamed(lan, on):
    lan[1].only_ipv6(), lan[2].only_ipv6()
    lan[2].ip("link add cable up type veth peer name far", "address add 169.254.3.4/16 dev cable")
    on(1).open()
    report = on(2).run(examine(USUAL, "[fd77::1]:27460"))
    assert [finding.cause[:11] for finding in report.findings] == ["All is well"]
    assert "fd77::2/64 eth0" in words(report)
    assert "1 other device answered" in words(report)
    assert "169.254" not in words(report) and "192.0.0.2" not in words(report)


def test_a_table_that_answers_but_is_not_seen(lan, on):
    lan[1].drop("udp dport 5353"), lan[1].drop("udp dport 5353", hook="output")
    on(1).open()
    assert "lanrace join 10.77.0.1:27460" in words(on(2).run(examine(USUAL, "10.77.0.1")))


def test_another_version(on):
    on(1).open(settings=dataclasses.replace(USUAL, protocol=USUAL.protocol + 1))
    report = on(2).run(examine(USUAL))
    assert not report.ok
    assert "Upgrade this machine" in words(report)


def test_the_openers_own_machine(on):
    on(1).open()
    said = words(on(1).run(examine(USUAL)))
    assert "27461 is free (27460 is in use)" in said
    assert "suspect this machine's firewall" in said


def test_a_machine_kept_apart_with_a_vpn(lan, on):
    on(1).open()
    lan.unplug(2)
    lan[2].add_adapter("wg0", "10.8.0.6/24")
    report = on(2).run(examine(USUAL))
    assert "guest Wi-Fi" in words(report)
    assert "virtual adapters (wg0)" in words(report)
    assert "Local Network" in words(dataclasses.replace(report, system="macos"))
    assert "mirrored networking" in words(dataclasses.replace(report, system="wsl"))
    assert "Allow an app through firewall" in words(dataclasses.replace(report, system="windows"))


def test_no_network(lan, on):
    lan[1].ip("link delete eth0")
    report = on(1).run(examine(USUAL))
    assert not report.ok
    assert "on no network" in words(report)


def test_a_mistyped_address(on):
    with raises_saying(BadAddress, "not an address"):
        on(1).run(examine(USUAL, "10.77.0"))
