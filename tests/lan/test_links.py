"""The link layer on awkward networks."""

import dataclasses
import socket

import pytest

from fairtable.net import dialling, errors, limits
from fairtable.net.addresses import DEFAULT_PORT, Address
from fairtable.net.discovery import find_tables
from lanrace.words.reasons import explained
from tests.lan.machines import USUAL, wait_until
from tests.net.peers import all_linked
from tests.said import raises_saying


def names(browser):
    return [table.advert.name for table in browser.tables]


def test_a_table_is_listed_once_for_as_long_as_any_peer_answers(lan, on, monkeypatch):
    browser = on(4).browse()
    ann = on(1).open("Zoë's 🏁 table. v2")
    bob = on(2).join(ann)
    on(3).open(code="purple otter")
    wait_until(lambda: [len(table.addresses) for table in browser.tables] == [1, 2])
    assert names(browser)[0].startswith("Locked table")
    assert names(browser)[1] == "Zoë's 🏁 table. v2"
    on(1).run(ann.mesh.close())
    monkeypatch.setattr(limits, "CONNECT_S", 0.5)
    lan.unplug(3)
    wait_until(lambda: [table.addresses for table in browser.tables] == [bob.mesh.addresses])


def test_copies_on_one_machine_take_the_next_port_and_see_each_other(on):
    first, second = on(1).open("First"), on(1).open("Second")
    assert first.mesh.addresses == (Address("10.77.0.1", DEFAULT_PORT),)
    assert second.mesh.addresses == (Address("10.77.0.1", DEFAULT_PORT + 1),)
    browser = on(1).browse()
    wait_until(lambda: names(browser) == ["First", "Second"])


def test_a_machine_on_no_network_still_finds_its_own_table(lan, on):
    lan[1].ip("link delete eth0")
    on(1).open()
    (table,) = on(1).run(find_tables(USUAL, 60, lambda table: True))
    assert table.addresses == (Address("127.0.0.1", DEFAULT_PORT),)


def test_virtual_adapters_come_last_and_mislead_nobody(lan, on):
    for number in (1, 2, 3):
        lan[number].add_adapter("docker0", "172.17.0.1/16")
    lan[1].add_adapter("tun0", "10.8.0.6/24")
    ann = on(1).open()
    assert [address.host for address in ann.mesh.addresses] == ["10.77.0.1", "172.17.0.1", "10.8.0.6"]
    (table,) = on(2).run(find_tables(USUAL, 60, lambda table: True))
    assert table.addresses == (Address("10.77.0.1", DEFAULT_PORT),)
    bob, cy = on(2).join(ann), on(3).join(ann)
    wait_until(lambda: all_linked(ann, bob, cy))


def test_with_port_5353_taken_it_says_so_and_carries_on(lan, on):
    with lan[1].inside():
        hog = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    with hog:
        hog.bind(("", 5353))
        ann = on(1).open()
        assert "Port 5353" in explained(ann.mesh.warning)
        on(2).join(ann)
        browser = on(1).browse()
        wait_until(lambda: names(browser) == ["Ann's table"])


def test_with_multicast_blocked_it_says_so_and_carries_on(lan, on):
    lan[1].drop("udp dport 5353", hook="output")
    ann = on(1).open()
    assert "Multicast is blocked" in explained(ann.mesh.warning)
    bob = on(2).join(ann)
    wait_until(lambda: all_linked(ann, bob))
    assert bob.mesh.warning is None


def test_a_firewalled_peer_dials_those_who_come_after_it(lan, on):
    lan[2].firewall()
    ann = on(1).open()
    bob, cy, di = on(2).join(ann), on(3).join(ann), on(4).join(ann)
    wait_until(lambda: all_linked(ann, bob, cy, di))


def test_a_new_address_is_advertised_and_linked(lan, on):
    ann = on(1).open()
    bob = on(2).join(ann)
    lan[1].readdress(101)
    wait_until(lambda: bob.saved and bob.saved.contacts[0].addresses[0].host == "10.77.0.101")
    wait_until(lambda: all_linked(ann, bob))
    browser = on(3).browse()
    wait_until(lambda: browser.tables and Address("10.77.0.101", DEFAULT_PORT) in browser.tables[0].addresses)


def test_the_next_day_peers_find_each_other_though_every_address_has_changed(lan, on):
    ann = on(1).open()
    bob = on(2).join(ann)
    on(1).run(ann.mesh.close()), on(2).run(bob.mesh.close())
    woken = []
    for number, old in ((3, ann), (4, bob)):
        woken.append(on(number).peer(old.identity))
        on(number).run(woken[-1].mesh.reopen(old.mesh.ticket))
    wait_until(lambda: all_linked(*woken))


def test_a_confined_peer_is_heard_of_and_reached_on_its_interface_only(lan, on, monkeypatch):
    monkeypatch.setattr(dialling, "_PATIENCE_S", 0)
    confined = dataclasses.replace(USUAL, interface="127.0.0.1")
    ann = on(1).open(settings=confined)
    outsider = on(2).open("Outside")
    browser = on(1).browse(confined)
    wait_until(lambda: names(browser) == ["Ann's table"])
    with raises_saying(errors.Unreachable, "No table is open"):
        on(2).run(on(2).peer().mesh.join([Address("10.77.0.1", ann.mesh.addresses[0].port)]))
    with raises_saying(errors.BadAddress, "confined"):
        on(1).join(outsider, confined)
    assert list(browser.seen) == list(ann.mesh.addresses)


@pytest.mark.parametrize(
    ("host", "cause"),
    [("10.77.0.2", "its firewall may be in the way"), ("10.78.0.2", "not on this machine's network")],
)
def test_a_failed_join_names_the_likely_cause(lan, on, monkeypatch, host, cause):
    monkeypatch.setattr(limits, "CONNECT_S", 0.2)
    monkeypatch.setattr(dialling, "_PATIENCE_S", 0)
    monkeypatch.setattr(dialling, "_SILENCE_PATIENCE_S", 0)
    lan[2].firewall()
    with raises_saying(errors.Unreachable, cause):
        on(1).run(on(1).peer().mesh.join([Address(host, DEFAULT_PORT)]))


def test_a_table_has_no_address_to_show_until_the_cable_is_in(lan, on):
    lan.set_cable(1, plugged=False)
    wait_until(lambda: "state UP" not in lan[1].run("ip", "link", "show", "eth0"))
    ann, told = on(1).open(), []
    ann.mesh.status_changed = lambda: told.append(ann.mesh.status.addresses)
    assert ann.mesh.status.addresses == ()
    lan.set_cable(1, plugged=True)
    wait_until(lambda: told == [(Address("10.77.0.1", DEFAULT_PORT),)])
