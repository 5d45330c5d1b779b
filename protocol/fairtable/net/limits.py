"""Every limit and time of the link layer. LINKS.md states the same figures."""

import time

from fairtable.allowance import Allowance

MAX_FRAME_BYTES = 1 << 20
MAX_HANDSHAKE_FRAME_BYTES = 1 << 10
MAX_CONTROL_FRAME_BYTES = 1 << 14
MAX_UNSENT_BYTES = 16 << 20

FRAMES_PER_S = 10_000
FRAME_BURST = 30_000
CONTROL_FRAME_COST = 200
"""Reading a list of contacts is slow, so any frame of the link layer's own counts as this many."""

MAX_LINKS = 32
MAX_CONTACTS = 64
MAX_ADDRESSES = 8
MAX_DIALS = 128

MAX_STRANGERS = 64
"""Connections that have not yet proved who they are."""
MAX_STRANGERS_PER_HOST = 16
CONNECTIONS_PER_HOST_PER_S = 30
CONNECTION_BURST = 100

GUESS_BURST_PER_HOST = 8
GUESS_EVERY_S_PER_HOST = 30
GUESS_BURST = 24
GUESS_EVERY_S = 15

MAX_CALLS = 32
"""Calls made on request that are not yet links."""
MAX_CALLS_PER_HOST = 4
CALL_BURST_PER_HOST = 20
CALLS_PER_HOST_PER_S = 4
COOKIE_BURST = 200
COOKIES_PER_S = 100
COOKIE_S = 60
BEACON_EVERY_S = 1.5
MAX_TYPED_DIALS = 8
KEEP_CALLING_S = 180.0
FAILURE_SHOWN_S = 60.0

MAX_INCOMPATIBLE_PEERS = 4
INCOMPATIBLE_PEER_SHOWN_S = 180.0

FALL_BACK_S = 0.25
"""The start that a machine's handier address has over its more awkward one."""
CONNECT_S = 4.0
HANDSHAKE_S = 15.0
LINGER_S = 1.0
TICK_S = 1.0
PROBE_S = 3.0
"""How long a standing link gets to show that it lives, before another run of its peer replaces it."""
FIRST_ROUND_S = 1.0
"""How long a peer that comes back to a table waits to hear whether a twin has its place."""
LOOK_AGAIN_S = 0.01
SILENT_TICKS = 6
"""Silence is counted in this peer's own ticks, so that its own stall is blamed on nobody else."""


def now_ms() -> float:
    """The time to give an `Allowance`."""
    return time.monotonic() * 1000


class HostAllowances:
    """An allowance for each of the hosts heard from most lately."""

    REMEMBERED = 1024

    def __init__(self, burst: int, every_ms: float) -> None:
        self._burst, self._every_ms = burst, every_ms
        self._hosts: dict[str, Allowance] = {}

    def __getitem__(self, host: str) -> Allowance:
        allowance = self._hosts.pop(host, None) or Allowance(self._burst, self._every_ms)
        self._hosts[host] = allowance
        if len(self._hosts) > self.REMEMBERED:
            del self._hosts[next(iter(self._hosts))]
        return allowance
