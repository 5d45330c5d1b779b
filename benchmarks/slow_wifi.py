"""A network on which every packet takes a fixed time. It needs no netem, which many kernels lack."""

import collections
import fcntl
import math
import os
import select
import struct
import threading
import time

_TUNSETIFF, _IFF_TUN, _IFF_NO_PI = 0x400454CA, 0x1, 0x1000
_SUBNET = bytes([10, 78, 0])
_DESTINATION = slice(16, 20)
"""Where an IPv4 packet has that address."""


class SlowWifi:
    """Gives hosts of a sealed network an adapter each. A thread carries the packets between them."""

    def __init__(self, lan, hosts, round_trip_s, bits_per_s=math.inf):
        self._bits_per_s = bits_per_s
        self._one_way_s = round_trip_s / 2
        self._adapters = {_SUBNET + bytes([host]): self._adapter(lan[host], host) for host in hosts}
        self._closing = False
        self._carrier = threading.Thread(target=self._carry)

    def __enter__(self):
        self._carrier.start()
        return self

    def __exit__(self, *_):
        self._closing = True
        self._carrier.join()
        for adapter in self._adapters.values():
            os.close(adapter)

    @staticmethod
    def address(host):
        return ".".join(map(str, (*_SUBNET, host)))

    def _adapter(self, namespace, host):
        with namespace.inside():
            adapter = os.open("/dev/net/tun", os.O_RDWR)
            fcntl.ioctl(adapter, _TUNSETIFF, struct.pack("16sH22x", b"wlan0", _IFF_TUN | _IFF_NO_PI))
        namespace.ip(f"address add {self.address(host)}/24 dev wlan0", "link set wlan0 up")
        return adapter

    def _carry(self):
        in_the_air = collections.deque()
        clear_s = 0  # Both directions share the air, so a packet waits for those before it.
        while not self._closing:
            wait_s = max(in_the_air[0][0] - time.monotonic(), 0) if in_the_air else self._one_way_s
            for adapter in select.select(self._adapters.values(), (), (), wait_s)[0]:
                packet = os.read(adapter, 2048)
                clear_s = max(clear_s, time.monotonic()) + 8 * len(packet) / self._bits_per_s
                in_the_air.append((clear_s + self._one_way_s, packet))
            while in_the_air and in_the_air[0][0] <= time.monotonic():
                _, packet = in_the_air.popleft()
                if packet[0] >> 4 == 4 and packet[_DESTINATION] in self._adapters:
                    os.write(self._adapters[packet[_DESTINATION]], packet)
