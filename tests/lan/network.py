"""A sealed home network on one Linux machine: hosts at 10.77.0.N and fe80::N, on a switch with no way out.

    with Network(3) as lan:
        peer = lan[1].start(["ping", lan[2].address])
        lan.unplug(2)

Each host is a network namespace with no name, held open by a process that dies with this one. So networks
cannot collide, and nothing is left behind even if the tests are killed. Needs root, iproute2 and nftables.
"""

import contextlib
import ctypes
import os
import subprocess
import time

from tests.needs import needs_program, needs_root

_CLONE_NEWNET = 0x40000000


class Namespace:
    def __init__(self):
        self._holder = subprocess.Popen(
            ["unshare", "--net", "cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._started = []
        self.pid = self._holder.pid
        os.write(self._holder.stdin.fileno(), b"\n")
        if not self._holder.stdout.readline():
            self.close()
            raise RuntimeError("could not make a network namespace")

    def command(self, argv):
        """The command line that runs `argv` here, with the same process id."""
        return ["nsenter", f"--net=/proc/{self.pid}/ns/net", *map(str, argv)]

    def run(self, *argv, input=None):
        done = subprocess.run(self.command(argv), input=input, text=True, capture_output=True, timeout=60)
        assert done.returncode == 0, f"{argv}: {done.stderr}"
        return done.stdout

    def start(self, argv, **options):
        """A `Popen` that is killed when the network closes, or when the calling thread ends."""
        process = subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *self.command(argv)], **options)
        self._started.append(process)
        return process

    def ip(self, *lines):
        self.run("ip", "-batch", "-", input="\n".join(lines) + "\n")

    @contextlib.contextmanager
    def inside(self):
        """Move this thread here. Sockets, threads and processes that it makes meanwhile stay here."""
        with open("/proc/thread-self/ns/net") as outside, open(f"/proc/{self.pid}/ns/net") as here:
            _enter(here)
            try:
                yield
            finally:
                _enter(outside)

    def close(self):
        for process in [*self._started, self._holder]:
            process.kill()
            process.wait()
        self._holder.stdin.close()
        self._holder.stdout.close()


class Host(Namespace):
    def __init__(self, number):
        super().__init__()
        self.number = number
        self.address = f"10.77.0.{number}"

    def drop(self, match, hook="input", verdict="drop"):
        """Drop the packets that an nftables expression matches."""
        self.run(
            "nft",
            "-f",
            "-",
            input=f"add table inet faults\n"
            f"add chain inet faults {hook} {{ type filter hook {hook} priority 0; }}\n"
            f"add rule inet faults {hook} {match} {verdict}\n",
        )

    def firewall(self):
        """Drop incoming connections and multicast, as a laptop does on a network that it calls public."""
        self.drop("iifname eth0 ct state new")

    def windows_firewall(self):
        """As `firewall`, but a port that has multicast takes unicast datagrams for the next three seconds."""
        self.run(
            "nft",
            "add table inet faults; "
            "add set inet faults asked { type inet_service; flags dynamic, timeout; timeout 3s; }",
        )
        self.drop("udp dport 5353 update @asked { udp sport }", hook="output", verdict="accept")
        self.drop("meta pkttype host udp dport @asked", verdict="accept")
        self.drop("icmpv6 type { nd-neighbor-solicit, nd-neighbor-advert }", verdict="accept")
        self.firewall()

    def refuse_connections(self, verdict="drop"):
        """As ufw does, or with "reject" firewalld: mDNS still gets in."""
        self.drop("iifname eth0 tcp flags & (syn | ack) == syn", verdict=verdict)

    def only_ipv6(self, *, router=True):
        """As on a phone's hotspot, which gives every laptop the same IPv4 address, or on a bare cable."""
        self.ip(f"address delete {self.address}/24 dev eth0")
        self.address = f"fd77::{self.number}" if router else f"fe80::{self.number}"
        if router:
            self.ip(f"address add {self.address}/64 dev eth0 nodad", "address add 192.0.0.2/32 dev eth0")

    def lose(self, percent):
        self.drop(f"iifname eth0 numgen random mod 100 < {percent}")

    def readdress(self, number):
        self.address = f"10.77.0.{number}"
        self.ip("address flush dev eth0", f"address add {self.address}/24 dev eth0")

    def add_adapter(self, name, interface):
        """An adapter that leads nowhere, like Docker's or a VPN's."""
        self.ip(
            f"link add {name} up type veth peer name {name}-far",
            f"address add {interface} dev {name}",
            f"link set {name}-far addrgenmode none",
            f"link set {name}-far up",
        )
        self.wait_for_carrier(name)

    def wait_for_carrier(self, name="eth0"):
        while "state UP" not in self.run("ip", "link", "show", name):
            time.sleep(0.01)


class Network:
    """Hosts count from 1."""

    def __init__(self, size):
        needs_root()
        for program in ("nsenter", "setpriv"):
            needs_program(program)
        self._hosts = {}
        self._switch = Namespace()
        try:
            self._switch.ip(*(f"link add {side} up type bridge mcast_snooping 0" for side in ("near", "far")))
            for number in range(1, size + 1):
                self._plug_in(number)
        except BaseException:
            self.close()
            raise

    def __getitem__(self, number):
        return self._hosts[number]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def unplug(self, number):
        """The host's packets vanish, and nothing tells it or the others so."""
        self._switch.ip(f"link set port{number} nomaster")

    def set_cable(self, number, *, plugged):
        """Unlike `unplug`, the host can tell. It keeps its addresses."""
        self._switch.ip(f"link set port{number} {'up' if plugged else 'down'}")

    def split(self, *numbers):
        """These hosts reach only each other."""
        self._switch.ip(*(f"link set port{number} master far" for number in numbers))

    def heal(self):
        self._switch.ip(*(f"link set port{number} master near" for number in self._hosts))

    def close(self):
        for namespace in [*self._hosts.values(), self._switch]:
            namespace.close()

    def _plug_in(self, number):
        host = self._hosts[number] = Host(number)
        self._switch.ip(
            f"link add port{number} type veth peer name eth0 netns {host.pid}",
            f"link set port{number} master near up",
        )
        host.ip(
            "link set eth0 addrgenmode none",
            f"address add {host.address}/24 dev eth0",
            f"address add fe80::{number}/64 dev eth0 nodad",
            "link set eth0 up",
            "link set lo up",
        )
        host.wait_for_carrier()


def _enter(namespace_file):
    if ctypes.CDLL(None, use_errno=True).setns(namespace_file.fileno(), _CLONE_NEWNET) != 0:
        raise OSError(ctypes.get_errno(), "could not enter the network namespace")
