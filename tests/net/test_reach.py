import pytest

from fairtable.net.addresses import Address
from fairtable.net.table import Dial, IncompatiblePeer, LinkStatus
from lanrace.table.present import firewall, reach

OLD = IncompatiblePeer("10.0.0.9", "0.1.0", older=True)


def at(*hosts, **more):
    return LinkStatus(tuple(Address(host, 27460) for host in hosts), **more)


def test_with_no_network_only_that_is_said():
    assert reach.warnings(at(warning="Multicast is blocked."), 7480, "key") == (reach.NO_NETWORK,)
    assert reach.warnings(at("10.0.0.1"), 7480, "key") == ()


@pytest.mark.parametrize(
    ("hosts", "port", "way_out"),
    [
        (["10.0.0.1", "10.8.0.1"], 7481, "in a browser at http://10.0.0.1:7481/join/key"),
        (["fe80::1", "fd00::1"], 7480, "in a browser at http://[fd00::1]:7480/join/key"),
        (["fe80::1"], 7480, "by this table's link for phones."),
        (["10.0.0.1"], None, "by this table's link for phones."),
    ],
)
def test_a_laptop_that_cannot_link_is_given_a_link_that_a_browser_opens(hosts, port, way_out):
    (warning,) = reach.warnings(at(*hosts, incompatible_peers=(OLD,)), port, "key")
    assert warning.startswith("The laptop at 10.0.0.9 runs lanrace 0.1.0")
    assert "Upgrade it," in warning and warning.endswith(way_out)


def test_a_newer_laptop_dials_and_the_firewall_each_get_one_warning():
    dials = (Dial(Address("fd00::2", 27460)), Dial(Address("10.0.0.3", 27460), "Nobody joined.\nCheck."))
    status = at(
        "10.0.0.1",
        firewalled=True,
        incompatible_peers=(IncompatiblePeer("10.0.0.9", "9.0", older=False),),
        dials=dials,
    )
    newer, dialling, failed, shut = reach.warnings(status, None, "key")
    assert "Upgrade this machine" in newer
    assert (dialling, failed) == ("Dialling [fd00::2]:27460…", "Nobody joined.\nCheck.")
    assert shut.endswith(firewall.cure())
