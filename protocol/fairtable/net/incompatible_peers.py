"""The machines lately met that speak another protocol version, so that the lobby can name them."""

import asyncio
from collections.abc import Callable

from fairtable.net import limits
from fairtable.net.table import IncompatiblePeer


class IncompatiblePeers:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._met: dict[str, tuple[IncompatiblePeer, asyncio.TimerHandle]] = {}

    def listed(self) -> tuple[IncompatiblePeer, ...]:
        return tuple(peer for peer, _ in self._met.values())

    def note(self, peer: IncompatiblePeer) -> None:
        before = self.listed()
        if peer.host in self._met:
            self._met[peer.host][1].cancel()
        elif len(self._met) >= limits.MAX_INCOMPATIBLE_PEERS:
            self._met.pop(next(iter(self._met)))[1].cancel()
        timer = asyncio.get_running_loop().call_later(
            limits.INCOMPATIBLE_PEER_SHOWN_S, self.forget, peer.host
        )
        self._met[peer.host] = peer, timer
        if self.listed() != before:
            self._changed()

    def forget(self, host: str) -> None:
        if host in self._met:
            self._met.pop(host)[1].cancel()
            self._changed()

    def close(self) -> None:
        while self._met:
            self._met.popitem()[1][1].cancel()
