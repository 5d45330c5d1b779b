"""An event loop on each host, for tests of the link layer that need a network but no game."""

import asyncio
import threading
import time

from fairtable.net.discovery import Browser
from fairtable.net.table import Advert, LinkSettings
from tests.net.peers import VERSION, Peer

USUAL = LinkSettings(VERSION)


def wait_until(condition, limit_s=60):
    deadline_s = time.monotonic() + limit_s
    while not (result := condition()):
        assert time.monotonic() < deadline_s, "waited too long"
        time.sleep(0.01)
    return result


class Machine:
    def __init__(self, host):
        self.faults = []
        self._open = []
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda loop, context: self.faults.append(context))
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        with host.inside():
            self._thread.start()

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(90)

    def peer(self, identity=None, settings=USUAL):
        peer = Peer(identity, settings)
        self._open.append(peer.mesh)
        return peer

    def open(self, name="Ann's table", code=None, settings=USUAL):
        peer = self.peer(settings=settings)
        peer.mesh.set_advert(Advert(name, "carts", 1))
        self.run(peer.mesh.open(code))
        return peer

    def join(self, other, settings=USUAL):
        peer = self.peer(settings=settings)
        self.run(peer.mesh.join(other.mesh.addresses))
        return peer

    def browse(self, settings=USUAL):
        browser = Browser(settings, lambda: None)
        self._open.append(browser)
        self.run(browser.start())
        return browser

    def close(self):
        self.run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _close(self):
        await asyncio.gather(*(thing.close() for thing in self._open))
        await self._loop.shutdown_default_executor()
