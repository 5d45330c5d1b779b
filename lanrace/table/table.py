"""The `Table` port: what the people at this peer may ask of the table as a whole."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Literal

from msgspec.structs import replace

from fairtable.room.notes import Hold, Plan, Sitter, Who
from lanrace.games import find
from lanrace.games.contract import Settings
from lanrace.table.api.ports import Guest, Refused
from lanrace.table.api.screen import Nearby, Rival
from lanrace.table.api.settings import Ending
from lanrace.table.door import REMOVED, STARTED
from lanrace.table.guest import PeerGuest
from lanrace.table.lobby import plans
from lanrace.table.lobby.options import with_option
from lanrace.table.peer import Peer
from lanrace.table.present.announcements import name_of
from lanrace.table.present.views import person_id


class PeerTable:
    def __init__(self, peer: Peer) -> None:
        self._peer = peer
        self._room = peer.room
        self._local = PeerGuest(peer, peer.people.local)
        self._earlier_settings: dict[str, Settings] = {}

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        def stop() -> None:
            with suppress(ValueError):
                self._peer.subscribers.remove(changed)

        self._peer.subscribers.append(changed)
        return stop

    @property
    def local(self) -> Guest:
        return self._local

    @property
    def phone_key(self) -> str:
        return self._peer.phone_key

    @property
    def listing(self) -> Nearby:
        advert, mesh = self._peer.door.advert, self._peer.wire.mesh
        address, locked = (str(mesh.addresses[0]), bool(mesh.ticket.code)) if mesh else ("", False)
        return Nearby(advert.name, advert.game, address, advert.people, locked, advert.playing)

    def seat_phone(self, name: str) -> Guest:
        peer, run = self._peer, self._peer.games.current
        with self._wish():
            seated = run.sitting.fixture.players if run and not run.sitting.ended else ()
            phone = peer.people.add_phone(name, [who.number for who in seated], peer.now_ms())
            phone.dismissed, peer.must_save = run.sitting.id if run and run.sitting.ended else b"", True
            if seated:
                peer.people.tell(phone, STARTED)
        return PeerGuest(peer, phone)

    def guest(self, token: str) -> Guest | None:
        phone = self._peer.people.by_token(token)
        return PeerGuest(self._peer, phone) if phone else None

    def spectator(self) -> Guest:
        return PeerGuest(self._peer, self._peer.people.television)

    def pick_game(self, name: str) -> None:
        with self._wish():
            plan = self._plan()
            if name != plan.game:
                self._earlier_settings[plan.game] = Settings(plan.values, plan.files)
                settings = self._earlier_settings.get(name, Settings())
                self._room.set_plan(plans.with_game(plan, name, settings, alone=not self._peer.wire.mesh))

    def set_option(self, name: str, value: str, person: str | None = None) -> None:
        with self._wish():
            plan = self._plan()
            game = find(plan.game)
            settings = with_option(game, Settings(plan.values, plan.files), name, value)
            if person is None:
                plan = replace(plan, values=settings.values, files=settings.files)
                plans.rehearse(replace(plan, rivals=()))
                self._room.set_plan(plan)
            else:
                sitter, own = self._sitter(person), settings.values[name].split(",")[0]
                self._room.set_sitter(replace(sitter, values={**sitter.values, name: own}))

    def set_rivals(self, rivals: Sequence[Rival]) -> None:
        with self._wish():
            self._room.set_plan(plans.with_rivals(self._plan(), rivals))

    def set_timer(self, timer_s: int | None, person: str | None = None) -> None:
        with self._wish():
            checked_s = None if timer_s is None else plans.checked_timer(timer_s)
            if person is not None:
                self._room.set_sitter(replace(self._sitter(person), timer_s=checked_s))
            else:
                self._room.set_plan(replace(self._plan(), timer_s=checked_s or 0))

    def remove(self, person: str) -> None:
        with self._wish():
            who = self._sitter(person).who
            phone = self._peer.people.everyone.get(who.number) if who.key == self._room.me else None
            if phone and phone.number:
                PeerGuest(self._peer, phone).leave()
                phone.closed = REMOVED
            else:
                self._room.remove(who)

    def start(self) -> None:
        with self._wish():
            self._room.start(self._peer.now_ms())

    def pause(self, paused: bool, by: Guest | None = None) -> None:
        with self._wish():
            if paused and not self._room.following.live:
                raise Refused("There is no game to pause.")
            if paused != self._room.paused:
                phone = self._peer.people.by_token(by.token) if by else None
                self._hold("pause" if paused else "go", phone.number if phone else 0)

    def stop_for_tonight(self) -> None:
        with self._wish():
            self._hold("stop")

    def branch(self) -> None:
        with self._wish():
            self._room.carry_on(self._peer.now_ms())

    def record(self) -> bytes | None:
        run = self._peer.last_finished
        return run.sitting.match.record() if run else None

    async def finished(self) -> Ending:
        return await asyncio.shield(self._peer.ending)

    async def close(self, *, for_good: bool = False) -> None:
        peer = self._peer
        resumable = self._room.memory.fixture is not None and not for_good
        why = (
            f"{peer.people.local.name} left the table."
            + resumable * "\n`lanrace resume` returns to the game."
        )
        peer.begin_closing(why, ok=False, for_good=for_good)
        await peer.wait_closed()

    @contextmanager
    def _wish(self) -> Iterator[None]:
        if self._peer.closed:
            raise Refused(self._peer.closed)
        self._peer.touch()
        try:
            yield
        except ValueError as error:  # The room's `CannotDo`, or a game's `BadSetup`.
            raise Refused(str(error)) from None
        self._peer.settle()

    def _plan(self) -> Plan:
        return self._room.own_lobby().plan

    def _sitter(self, person: str) -> Sitter:
        for sitter in self._room.lobby.people if self._room.lobby else ():
            if person_id(sitter.who) == person:
                return sitter
        raise Refused("That person is no longer at the table.")

    def _hold(self, state: Literal["go", "pause", "stop"], number: int = 0) -> None:
        self._room.set_hold(Hold(state=state, by=name_of(self._room, Who(self._room.me, number))))
