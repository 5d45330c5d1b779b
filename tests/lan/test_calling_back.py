"""A table whose firewall drops connections calls those who ask, and nobody else."""

import contextlib
import socket

import pytest
from zeroconf import DNSIncoming, DNSOutgoing, DNSQuestion, ServiceInfo

from fairtable.net import calls_in, errors, limits
from fairtable.net.addresses import DEFAULT_PORT, Address
from fairtable.net.call_requests import CallRequest
from fairtable.net.connection import CALL
from fairtable.net.discovery import find_tables
from fairtable.net.mdns import SERVICE
from fairtable.net.multicast import IN, TXT
from lanrace.words.reasons import explained
from tests.lan.machines import USUAL, wait_until
from tests.net.peers import all_linked

TABLE = Address("10.77.0.1", DEFAULT_PORT)
GROUP = ("224.0.0.251", 5353)
PORT = 4000


@pytest.mark.parametrize(("verdict", "ipv6"), [("drop", False), ("reject", False), ("drop", True)])
def test_a_locked_table_is_listed_and_joined_by_its_code_alone(lan, on, verdict, ipv6):
    for number in (1, 2) if ipv6 else ():
        lan[number].only_ipv6(router=False)
    lan[1].refuse_connections(verdict)
    ann, bob = on(1).open(code="purple otter"), on(2).peer()
    (table,) = on(2).run(find_tables(USUAL, 60, lambda table: True))
    assert (table.locked, table.calls_back) == (True, True)
    with pytest.raises(errors.WrongCode):
        on(2).run(bob.mesh.join(table.addresses, "purple badger"))
    assert not ann.mesh.status.firewalled
    on(2).run(bob.mesh.join(table.addresses, "purple otter"))
    wait_until(lambda: all_linked(ann, bob) and ann.mesh.status.firewalled)
    assert not bob.mesh.status.firewalled


@pytest.mark.parametrize("ipv6", [False, True])
def test_a_table_that_hears_no_multicast_is_asked_where_its_beacon_came_from(lan, on, monkeypatch, ipv6):
    monkeypatch.setattr(limits, "BEACON_EVERY_S", 0.1)
    for number in (1, 2) if ipv6 else ():
        lan[number].only_ipv6()
    lan[1].windows_firewall()
    ann, bob = on(1).open(), on(2).peer()
    (table,) = on(2).run(find_tables(USUAL, 60, lambda table: True))
    assert table.calls_back
    on(2).run(bob.mesh.join(table.addresses))
    wait_until(lambda: all_linked(ann, bob))


def test_a_table_that_hears_nothing_is_named_with_the_way_in(lan, on, monkeypatch):
    monkeypatch.setattr(limits, "BEACON_EVERY_S", 0.2)
    monkeypatch.setattr(limits, "CONNECT_S", 0.2)
    monkeypatch.setattr(calls_in, "_ASK_AGAIN_S", 0.1)
    lan[1].firewall()
    ann, browser = on(1).open(), on(2).browse()
    wait_until(lambda: "10.77.0.1:27460 can be heard" in explained(browser.trouble or ""))
    on(1).run(ann.mesh.close())
    wait_until(lambda: browser.trouble is None)


class Bystander:
    """Raw packets from one host, and a port on it that notices calls."""

    def __init__(self, host, stack):
        with host.inside():
            self.listener = stack.enter_context(socket.create_server((host.address, PORT)))
            self.udp = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self.udp.bind((host.address, 0))
        self.udp.settimeout(60), self.listener.settimeout(60)

    def ask(self, request):
        question = DNSOutgoing(0)
        question.add_question(DNSQuestion(request.name, TXT, IN))
        self.udp.sendto(question.packets()[0], GROUP)

    def cookie(self):
        return DNSIncoming(self.udp.recv(2000)).answers()[0].text[1:]

    def announce(self, table_id, hosts):
        name, table = f"a.{SERVICE}", {"table": table_id.hex()}
        info = ServiceInfo(SERVICE, name, PORT, properties=table, server="a.local.", parsed_addresses=hosts)
        packet = DNSOutgoing(0x8400)
        for record in (info.dns_service(), info.dns_text(), *info.dns_addresses()):
            packet.add_answer_at_time(record, 0)
        self.udp.sendto(packet.packets()[0], GROUP)

    def first_bytes(self):
        with self.listener.accept()[0] as connection:
            return connection.recv(100)

    def was_called(self):
        self.listener.setblocking(False)
        with contextlib.suppress(BlockingIOError):
            self.listener.accept()[0].close()
            return True
        return False


@pytest.fixture
def bystanders(lan):
    with contextlib.ExitStack() as stack:
        yield Bystander(lan[2], stack), Bystander(lan[3], stack)


def test_only_a_source_that_shows_its_own_cookie_is_called(on, bystanders):
    asker, third = bystanders
    on(1).open()
    asker.ask(CallRequest(TABLE, PORT))
    cookie = asker.cookie()
    # All that a forger can do is send these from the third host's address.
    for guess in (bytes(len(cookie)), cookie):
        third.ask(CallRequest(TABLE, PORT, guess))
        assert third.cookie() != cookie
    asker.ask(CallRequest(TABLE, PORT, cookie))
    assert asker.first_bytes() == CALL + DEFAULT_PORT.to_bytes(2, "big")
    assert not third.was_called()


def test_a_request_for_a_system_port_or_for_another_peer_is_not_answered(on, bystanders):
    asker, _ = bystanders
    on(1).open()
    for peer, port in (
        (TABLE, 22),
        (TABLE, 99999),
        (TABLE._replace(port=1), PORT),
        (Address("10.77.0.9", TABLE.port), PORT),
    ):
        asker.ask(CallRequest(peer, port))
    asker.ask(CallRequest(TABLE, PORT))
    assert DNSIncoming(asker.udp.recv(2000)).answers()[0].name == CallRequest(TABLE, PORT).name


def test_an_announcement_leads_the_table_to_its_sender_alone(lan, on, bystanders):
    announcer, third = bystanders
    ann = on(1).open()
    on(4).run(on(4).join(ann).mesh.close())
    wait_until(lambda: not ann.up)
    announcer.announce(ann.mesh.table_id, [lan[3].address, lan[2].address])
    assert announcer.first_bytes()
    assert not third.was_called()
