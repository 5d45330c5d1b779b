"""What a listener on a test's own network sees: each TCP stream at one host, with WebSocket masks removed."""

import asyncio
import itertools
import socket
import struct
from collections import defaultdict
from contextlib import suppress

EVERY_PROTOCOL = 3
SO_RCVBUFFORCE = 33
ETHERNET_BYTES = 14


class Capture:
    def __init__(self, host):
        with host.inside():
            self._tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(EVERY_PROTOCOL))
        self._tap.setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, 1 << 26)
        self._tap.bind(("eth0", EVERY_PROTOCOL))
        self._tap.setblocking(False)
        self._segments = defaultdict(list)

    def __enter__(self):
        asyncio.get_running_loop().add_reader(self._tap, self._take)
        return self

    def __exit__(self, *_):
        asyncio.get_running_loop().remove_reader(self._tap)
        self._take()
        self._tap.close()

    def seen_of(self, address):
        """Everything sent to or from `address`."""
        ways = (way for way in self._segments if socket.inet_aton(address) in way[:2])
        return b"\n".join(_unmasked(_joined(self._segments[way])) for way in ways)

    def _take(self):
        with suppress(BlockingIOError):
            while True:
                self._note(self._tap.recv(1 << 18)[ETHERNET_BYTES:])

    def _note(self, packet):
        if packet[0] >> 4 == 4 and packet[9] == socket.IPPROTO_TCP:
            segment = packet[4 * (packet[0] & 15) :]
            ports, sequence = struct.unpack_from("!4sI", segment)
            if data := segment[4 * (segment[12] >> 4) :]:
                self._segments[packet[12:16], packet[16:20], ports].append((sequence, data))


def _joined(segments):
    first, stream = segments[0][0], b""
    for offset, data in sorted(((sequence - first) % 2**32, data) for sequence, data in segments):
        assert offset <= len(stream), "The capture lost a packet."
        stream += data[len(stream) - offset :]
    return stream


def _unmasked(stream):
    """A browser masks what it sends on a WebSocket, with a mask that it sends too."""
    head, _, frames = stream.partition(b"\r\n\r\n")
    if b"sec-websocket-key" not in head.lower():
        return stream
    while frames:
        length, at = frames[1] & 127, 2
        if length == 126:
            length, at = int.from_bytes(frames[2:4]), 4
        mask, masked, frames = frames[at : at + 4], frames[at + 4 :][:length], frames[at + 4 + length :]
        head += bytes(byte ^ key for byte, key in zip(masked, itertools.cycle(mask)))
    return head
