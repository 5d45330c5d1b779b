import dataclasses
import json

import pytest

from fairtable.net import limits
from fairtable.net.errors import BadAddress
from lanrace.doctor import examine
from tests.lan.machines import USUAL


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


def test_a_table_that_is_seen_but_firewalled(lan, on, monkeypatch):
    monkeypatch.setattr(limits, "CONNECT_S", 0.5)
    lan[1].drop("tcp flags syn")
    on(1).open()
    report = on(2).run(examine(USUAL))
    assert not report.ok
    assert "10.77.0.1:27460 does not answer" in words(report)
    assert "firewall" in report.findings[0].cause


def test_a_table_that_answers_but_is_not_seen(lan, on):
    lan[1].drop("udp dport 5353"), lan[1].drop("udp dport 5353", hook="output")
    on(1).open()
    assert "lanrace join 10.77.0.1:27460" in words(on(2).run(examine(USUAL, "10.77.0.1")))


def test_another_version(on):
    on(1).open(settings=dataclasses.replace(USUAL, version=(9,)))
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


def test_no_network(lan, on):
    lan[1].ip("link delete eth0")
    report = on(1).run(examine(USUAL))
    assert not report.ok
    assert "on no network" in words(report)


def test_a_mistyped_address(on):
    with pytest.raises(BadAddress, match="not an address"):
        on(1).run(examine(USUAL, "10.77.0"))
