"""The link layer where IPv4 is missing or broken."""

import dataclasses

import pytest

from fairtable.net import dialling, errors
from fairtable.net.addresses import DEFAULT_PORT, Address, parse_address
from fairtable.net.discovery import find_tables
from tests.lan.machines import USUAL, wait_until
from tests.net.peers import all_linked
from tests.said import raises_saying


@pytest.mark.parametrize("prefix", ["fd77::", "fe80::"])
@pytest.mark.parametrize("confined", [False, True])
def test_three_peers_find_each_other(lan, on, prefix, confined):
    settings = {}
    for number in (1, 2, 3):
        lan[number].add_adapter("eth1", "fe80::99/64")
        lan[number].only_ipv6(router=prefix == "fd77::")
        settings[number] = dataclasses.replace(USUAL, interface=f"[{prefix}{number}]" if confined else None)
    ann = on(1).open(settings=settings[1])
    assert ann.mesh.status.addresses[0] == Address(f"{prefix}1", DEFAULT_PORT)
    (table,) = on(2).run(find_tables(settings[2], 60, lambda table: True))
    bob, cy = on(2).peer(settings=settings[2]), on(3).join(ann, settings[3])
    on(2).run(bob.mesh.join(table.addresses))
    wait_until(lambda: all_linked(ann, bob, cy))


def test_a_typed_zone_picks_the_adapter_and_is_told_to_nobody(on):
    ann, bob = on(1).open(), on(2).peer()
    with raises_saying(errors.BadAddress, 'no adapter "wlan9"'):
        on(2).run(bob.mesh.join([parse_address("fe80::1%wlan9")]))
    on(2).run(bob.mesh.join([parse_address("[fe80::1%eth0]:27460")]))
    wait_until(lambda: all_linked(ann, bob))
    assert bob.mesh.ticket.contacts[0].addresses[0] == Address("fe80::1", DEFAULT_PORT)


def test_machines_on_two_ipv4_networks_meet_on_their_link(lan, on):
    lan[2].ip("address delete 10.77.0.2/24 dev eth0", "address add 10.78.0.2/24 dev eth0")
    on(1).open()
    (table,) = on(2).run(find_tables(USUAL, 60, lambda table: True))
    assert table.addresses == (Address("fe80::1", DEFAULT_PORT),)


def test_a_machine_with_ipv6_turned_off_still_plays(lan, on):
    lan[1].run("sh", "-c", "echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6")
    ann = on(1).open()
    (table,) = on(2).run(find_tables(USUAL, 60, lambda table: True))
    bob = on(2).peer()
    on(2).run(bob.mesh.join(table.addresses))
    wait_until(lambda: all_linked(ann, bob))
    assert ann.mesh.status.warning is None


def test_a_table_with_a_public_address_is_shut_to_the_internet(lan, on, monkeypatch):
    monkeypatch.setattr(dialling, "_PATIENCE_S", 0)
    for number, network in ((1, 1), (2, 2), (3, 1)):
        lan[number].ip(
            f"address add 2001:db8:{network}::{number}/64 dev eth0 nodad", "route add 2001:db8::/32 dev eth0"
        )
    on(1).open()
    table = [Address("2001:db8:1::1", DEFAULT_PORT)]
    with raises_saying(errors.Unreachable, "did not answer as a table"):
        on(2).run(on(2).peer().mesh.join(table))
    on(3).run(on(3).peer().mesh.join(table))
