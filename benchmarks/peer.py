"""A peer, usually `--auto`, that notes when things happen, by the clock that all processes share.

Its one argument is a `Part` as JSON. It prints a `table` event, then a `report` when it is done.
"""

import asyncio
import gc
import resource
import sys
import time
from pathlib import Path

import msgspec

from benchmarks.person import watch_rounds
from fairtable.effects import Frame
from fairtable.match import Match
from fairtable.rules import Choose
from lanrace.cli import GC_THRESHOLD
from lanrace.cli.output import emit
from lanrace.screens import commands as c
from lanrace.store import Home
from lanrace.table.api.settings import Network, Player, Setup
from lanrace.table.connect import opening
from lanrace.table.play.seat import LocalSeat

PEERS = 6


class Part(msgspec.Struct):
    address: str | None = None
    """The table to join. With none, this peer opens one."""
    interface: str = "127.0.0.1"
    game: str = "carts"
    values: dict[str, str] = {}
    seats: int = PEERS
    """How many the table has. Each peer takes an equal share."""
    pace_s: float = 0
    record: str | None = None
    pause_at: list[int] = []
    """Steps at which to pause the table until a line comes on stdin."""
    watch_to: int | None = None
    """Only watch, and stop at this step."""
    deal_only: bool = False
    rounds: int = 0
    """A person plays this many, with every move shown at the real pace."""


class Stopwatch:
    def __init__(self, seats):
        self._seats = seats
        self.began_s = self.dealt_s = None
        self.ended = False
        self.plans_asked_s = []
        self.steps = {}
        """When each step's news was passed on."""
        self.last_plans = {}
        """When this peer sent the last of all the sealed plans, by step."""
        self.changed = asyncio.Event()
        self._before(Match, "__init__", self._made)
        self._before(Match, "choose", self._choosing)

    @staticmethod
    def _before(owner, name, note):
        method = getattr(owner, name)
        setattr(owner, name, lambda *args, **options: (note(args[0]), method(*args, **options))[1])

    def _made(self, _match):
        self.began_s = self.began_s or time.monotonic()

    def _choosing(self, match):
        now_s, prompt = time.monotonic(), match.prompt
        if (
            isinstance(prompt.ask, Choose)
            and prompt.ask.sealed
            and (len(prompt.ask.seats), len(prompt.waiting)) == (self._seats, 1)
        ):
            self.last_plans[match.step] = now_s

    def hear(self, event):
        if event["event"] == "step":
            self.steps[event["step"]] = time.monotonic()
        self.ended |= event["event"] == "end"
        self.changed.set()

    def note_deal(self):
        """Call `changed` when this peer can first read a hand."""
        drain = Match.drain

        def draining(match):
            effects = drain(match)
            if not self.dealt_s and any(isinstance(n, Frame) and any(n.hands.values()) for n in effects.news):
                asyncio.get_running_loop().call_soon(self._dealt)
            return effects

        Match.drain = draining

    def _dealt(self):
        self.dealt_s = self.dealt_s or time.monotonic()
        self.changed.set()

    async def until(self, condition):
        while not condition():
            await self.changed.wait()
            self.changed.clear()


async def sit(home, part, watch):
    record = Path(part.record) if part.record else None
    name, network = home.preference("name"), Network(port=0, interface=part.interface, discovery=False)
    player = Player(name, auto=not part.rounds, pace_s=part.pace_s, record_path=record, on_event=watch.hear)
    if part.address is None:
        return await opening.host(home, player, Setup(part.game, part.values, players=part.seats), network)
    return await (opening.watch if part.watch_to else opening.join)(home, player, part.address, network)


def seat_guests(table, part, name):
    """The people on phones who fill this peer's share of the seats. They play as its owner does."""
    if not part.rounds:
        make, pace_ms = LocalSeat.__init__, round(1000 * part.pace_s)
        LocalSeat.__init__ = lambda own, game, driver, seat, _: make(own, game, driver, seat, pace_ms)
    count = 0 if part.watch_to else part.seats // PEERS - 1
    return [table.seat_phone(f"{name} {number}") for number in range(count)]


async def get_ready(table, guests, watch):
    table.subscribe(watch.changed.set)
    for guest in guests:
        await watch.until(lambda: table._shell.snapshot.table.briefing_until_ms)
        guest.do(c.Ready())


async def pause_now_and_then(table, part, watch):
    for step in part.pause_at:
        await watch.until(lambda step=step: step in watch.steps or watch.ended)
        assert not watch.ended, f"the race ended after {len(watch.steps)} steps, before step {step}"
        table.local.do(c.Pause(True))
        emit({"event": "paused"})
        await asyncio.to_thread(sys.stdin.readline)
        table.local.do(c.Pause(False))


async def main(part):
    watch = Stopwatch(part.seats)
    if part.deal_only:
        watch.note_deal()
    with Home() as home:
        table = await sit(home, part, watch)
        emit({"event": "table", "address": table.listing.address})
        guests = seat_guests(table, part, home.preference("name"))
        if guests:
            await get_ready(table, guests, watch)
        if part.deal_only:
            await watch.until(lambda: watch.dealt_s)
        elif part.rounds:
            watch.plans_asked_s = await watch_rounds(table, [table.local, *guests], part.rounds)
        elif part.watch_to:
            await watch.until(lambda: part.watch_to in watch.steps)
        else:
            await pause_now_and_then(table, part, watch)
            assert (await table.finished()).ok
        peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        noted = "began_s", "dealt_s", "steps", "last_plans", "plans_asked_s"
        emit({"event": "report", "peak_mb": peak_mb, **{name: getattr(watch, name) for name in noted}})
        await asyncio.to_thread(sys.stdin.readline)
        await table.close(for_good=True)


if __name__ == "__main__":
    gc.set_threshold(GC_THRESHOLD)  # As the `lanrace` command does.
    asyncio.run(main(msgspec.json.decode(sys.argv[1], type=Part)))
