"""The `Table` port: this peer's side of a table."""

import asyncio
import hmac
from collections.abc import Callable

from msgspec.structs import replace

from fairtable.node import inputs as i
from fairtable.node.outputs import CannotDo
from lanrace.screens.screen import Namesake, Nearby, Person
from lanrace.table.api.ports import Guest, Knock, Refused
from lanrace.table.api.settings import Ending
from lanrace.table.lobby.visitors import new_number
from lanrace.table.present.lobby_view import removed_people
from lanrace.table.records.club import HomeClub
from lanrace.table.shell.guest import ShellGuest
from lanrace.table.shell.loop import Shell
from lanrace.table.shell.table_commands import listed_person
from lanrace.words import _
from lanrace.words.reasons import explained


class ShellTable:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._local = ShellGuest(shell, shell.visitors.local)

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        return self._shell.subscribe(changed)

    @property
    def local(self) -> Guest:
        return self._local

    @property
    def club(self) -> HomeClub:
        return self._shell.club

    @property
    def phone_key(self) -> str:
        return self._shell.store.evening.phone_key

    @property
    def phone_port(self) -> int | None:
        return self._shell.store.evening.phone_port

    def keep_phone_port(self, port: int) -> None:
        shell = self._shell
        shell.phone_port, shell.store.evening = port, replace(shell.store.evening, phone_port=port)
        shell.look_at_links()
        shell.settle()

    @property
    def listing(self) -> Nearby:
        advert, mesh = self._shell.advert, self._shell.wire.mesh
        address = str(mesh.addresses[0]) if mesh else ""
        return Nearby(advert.name, advert.game, address, advert.people, self.locked, advert.playing)

    def namesakes(self, name: str) -> tuple[Namesake, ...]:
        return self._shell.door.namesakes(name)

    def person_of_pass(self, person_pass: str) -> Namesake | None:
        return self._shell.door.holder_of(person_pass)

    def seat_phone(
        self,
        name: str,
        *,
        person: str | None = None,
        person_pass: str = "",
        watching: bool = False,
        avatar: int | None = None,
    ) -> Guest:
        shell = self._shell
        with self._shell.refusing():
            proved = shell.door.holder_of(person_pass) if person_pass else None
            who, visitor = proved or shell.door.identify(name, person), shell.visitors.add()
            visitor.waiting = _(
                "Ask someone at the table to confirm on their screen that you are {name}.", name=who.name
            )
            sit = i.SitDown(
                visitor.number,
                bytes.fromhex(who.id),
                who.name,
                not watching,
                who.colour,
                bool(proved),
                who.avatar if avatar is None else avatar,
            )
            try:
                shell.do(sit)
            except CannotDo as error:
                shell.visitors.close(visitor.number, explained(error))
                raise
        return ShellGuest(shell, visitor)

    @property
    def away(self) -> tuple[Person, ...]:
        return tuple(person for person in self._local.screen().lobby.people if not person.present)

    def claim(self, person: str) -> Guest:
        with self._shell.refusing():
            attendee = listed_person(self._shell.snapshot.table, person)
        return self.seat_phone(attendee.name, person=person)

    @property
    def locked(self) -> bool:
        mesh = self._shell.wire.mesh
        return bool(mesh and mesh.ticket.code)

    def is_code(self, code: str) -> bool:
        from fairtable.net.lock import spoken

        mesh = self._shell.wire.mesh
        return bool(mesh and mesh.ticket.code and hmac.compare_digest(spoken(code), spoken(mesh.ticket.code)))

    @property
    def removed(self) -> tuple[Namesake, ...]:
        return removed_people(self._shell.snapshot.table)

    def knock(self, name: str) -> Knock:
        shell, number = self._shell, new_number()

        def withdraw() -> None:
            shell.visitors.knocks.pop(number, None)
            if not shell.closed:
                shell.do(i.GetUp(number))
                shell.settle()

        with shell.refusing():
            knock = shell.visitors.knocks[number] = Knock(withdraw)
            try:
                shell.do(i.Knock(number, name))
            except CannotDo:
                del shell.visitors.knocks[number]
                raise
        return knock

    def guest(self, token: str) -> Guest | None:
        visitor = self._shell.visitors.by_token(token)
        return ShellGuest(self._shell, visitor) if visitor else None

    def spectator(self) -> Guest:
        return ShellGuest(self._shell, self._shell.visitors.television)

    def dial(self, address: str) -> None:
        with self._shell.refusing():
            if not (mesh := self._shell.wire.mesh):
                raise Refused(_("This game is played alone.\nOpen a table for other laptops to join."))
            mesh.dial(address)

    def record(self) -> bytes | None:
        game = self._shell.snapshot.last_ended
        return (self._shell.home.games.record_of(game.id) or game.record()) if game else None

    async def finished(self) -> Ending:
        return await asyncio.shield(self._shell.ending)

    async def close(self, *, for_good: bool = False) -> None:
        shell = self._shell
        own = shell.snapshot.table.person(0)
        name = own.member.name if own else shell.player.name
        if shell.snapshot.own and not for_good:
            why = _("{name} left the table.\n`lanrace resume` returns to the game.", name=name)
        elif shell.store.evening.cup and not for_good:
            why = _("{name} left the table.\n`lanrace resume` returns to the cup.", name=name)
        else:
            why = _("{name} left the table.", name=name)
        shell.begin_closing(why, ok=False, for_good=for_good)
        await self._shell.wait_closed()
