"""One browser's way to a seat: being let in, and saying who it is."""

from contextlib import suppress

from fairtable.text import MAX_NAME_CHARS
from lanrace.screens.avatars import AVATARS
from lanrace.screens.club import Regular
from lanrace.screens.commands import SetGuided
from lanrace.screens.screen import Namesake
from lanrace.table.api.ports import Guest, Knock, Refused, Table
from lanrace.web import messages as m
from lanrace.web.admissions import Admissions
from lanrace.words import _

DOOR_REGULARS = 60
TV_NAME = "TV"

Entry = Guest | m.NamesakesReply | None
"""The page's guest, a question to answer first, or None if it stays at the door."""


class Entrance:
    def __init__(self, table: Table, admissions: Admissions, hello: m.HelloRequest, *, tv: bool) -> None:
        self._table, self._admissions, self._tv = table, admissions, tv
        self._admission = hello.admission
        self._passes = hello.passes
        self._regulars: tuple[Regular, ...] | None = None
        self._knock: Knock | None = None
        self._on_yes: m.SitRequest | None = None

    @property
    def shut(self) -> m.Shut:
        if self._table.removed and any(person.state == "removed" for person in self._own_people()):
            return "removed"
        return self._admissions.obstacle(self._admission, tv=self._tv)

    def door(self) -> m.DoorReply:
        """A shut door says nothing about the table, not even its name."""
        if shut := self.shut:
            return m.DoorReply("", MAX_NAME_CHARS, shut=shut, knocking=self._knock is not None)
        lobby = self._table.local.screen().lobby
        own = tuple(person for person in self._own_people() if person.state != "here")
        listed = {each.id for each in lobby.people} | {each.id for each in (*lobby.removed, *own)}
        regulars = tuple(each for each in self._read_regulars() if each.id not in listed)
        away = (each for each in self._table.away if all(each.id != person.id for person in own))
        absentees = tuple(m.Absentee(person.id, person.name, person.avatar) for person in away)
        taken = {each.avatar for each in lobby.people}
        free = tuple(m.FreeAvatar(n, each.name) for n, each in enumerate(AVATARS) if n not in taken)
        return m.DoorReply(lobby.table, MAX_NAME_CHARS, absentees, regulars, own, avatars=free)

    def arrive(self) -> Entry:
        """A TV has nothing to type, so it goes straight in or knocks."""
        if self._tv and self.shut in ("locked", "guarded"):
            self._knock = self._admissions.knock(TV_NAME)
        return self.follow()

    def follow(self) -> Entry:
        """Call whenever the table has changed, to act on the answer to a knock."""
        if self._knock and (answer := self._knock.answer) is not None:
            if not answer:
                self.leave()
                raise Refused(_("Nobody let you in."))
            return self._let_in()
        return self._table.spectator() if self._tv and not self.shut else None

    def take(self, request: m.AtTheDoor) -> Entry:
        if self.shut == "removed":
            raise Refused(_("You were removed from this table. The organiser can let you back."))
        if isinstance(request, m.CodeRequest):
            if self.shut:
                self._admissions.check_code(request.code)
            return self._let_in()
        if self._tv:
            raise Refused(_("This page can only look on."))
        if isinstance(request, m.SitRequest):
            return self._knock_to_sit(request) if self.shut else self._sit(request)
        if self.shut:
            raise Refused(_("Ask to come in first."))
        return self._table.claim(request.person)

    def credentials(self, guest: Guest | None) -> m.KeepReply | None:
        """What the browser should store, once it is inside and if it stores anything."""
        is_seated = guest is not None and bool(guest.person) and self._table.guest(guest.token) is not None
        if self._passes is None or (not is_seated and self.shut):
            return None
        person_pass = guest.person_pass if guest and is_seated else ""
        self._admission = self._admissions.current(tv=self._tv)
        return m.KeepReply(self._admission, person_pass)

    def leave(self) -> None:
        if self._knock:
            self._knock.withdraw()
        self._knock = self._on_yes = None

    def _let_in(self) -> Entry:
        request = self._on_yes
        self.leave()
        self._admission = self._admissions.current(tv=self._tv)
        return self._sit(request) if request else self.follow()

    def _knock_to_sit(self, request: m.SitRequest) -> Entry:
        self._namesakes(request.name)
        if self._knock is None:
            self._knock, self._on_yes = self._admissions.knock(request.name), request
        return None

    def _sit(self, request: m.SitRequest) -> Entry:
        person, own = request.person, self._own_people()
        if person is None and request.ask:
            namesakes = self._namesakes(request.name)
            known = [each for each in own if any(each.id == other.id for other in namesakes)]
            if len(known) != 1 and namesakes:
                return m.NamesakesReply(request.name, namesakes)
            person = known[0].id if known else ""
        person_pass = next((own[each] for each in own if each.id == person), "")
        guest = self._table.seat_phone(
            request.name,
            person=person,
            person_pass=person_pass,
            watching=request.watching,
            avatar=request.avatar,
        )
        guest.do(SetGuided(request.guided))
        return guest

    def _namesakes(self, name: str) -> tuple[Namesake, ...]:
        """Raises `Refused` for a name that is blank, or is that of someone removed."""
        namesakes = self._table.namesakes(name)
        if any(person.state == "removed" for person in namesakes):
            raise Refused(_("Someone of that name was removed. The organiser can let them back."))
        return namesakes

    def _own_people(self) -> dict[Namesake, str]:
        """Whom this browser has sat down as, each with their pass."""
        people = {}
        with suppress(Refused):  # The league cannot be read.
            for person_pass in self._passes or ():
                if person := self._table.person_of_pass(person_pass):
                    people[person] = person_pass
        return people

    def _read_regulars(self) -> tuple[Regular, ...]:
        if self._regulars is None:
            self._regulars = ()
            with suppress(Refused):  # A guest can still type their name.
                self._regulars = self._table.club.regulars()[:DOOR_REGULARS]
        return self._regulars
