from hypothesis import given, settings
from hypothesis import strategies as st
from zeroconf import DNSIncoming, DNSOutgoing, ServiceInfo

from fairtable.net.addresses import Address, ip_of
from fairtable.net.mdns import SERVICE, services

RESPONSE = 0x8400


def announcement(service=SERVICE, ttl_s=120):
    hosts = ["192.168.1.9", "fe80::1"]
    info = ServiceInfo(
        service, f"a.{service}", 27460, properties={"table": "ab"}, server="a.local.", parsed_addresses=hosts
    )
    packet = DNSOutgoing(RESPONSE)
    for record in (info.dns_service(ttl_s), info.dns_text(ttl_s), *info.dns_addresses(ttl_s)):
        packet.add_answer_at_time(record, 0)
    return packet.packets()[0]


def seen_in(packet):
    return [(address, table) for table, found in services(DNSIncoming(packet).answers()) for address in found]


def test_only_live_services_of_ours_are_seen():
    assert seen_in(announcement()) == [(Address(host, 27460), "ab") for host in ("192.168.1.9", "fe80::1")]
    assert seen_in(announcement(ttl_s=0)) == []
    assert seen_in(announcement("_printer._tcp.local.")) == []


@settings(max_examples=300, deadline=None)
@given(st.integers(0, len(announcement())), st.integers(0, 4), st.binary(max_size=4))
def test_a_damaged_announcement_yields_addresses_or_nothing(at, lost_bytes, noise):
    packet = announcement()
    for address, _ in seen_in(packet[:at] + noise + packet[at + lost_bytes :]):
        assert ip_of(address.host)
        assert 0 <= address.port < 65536
