"""Which person a name means at this machine's own keyboard. Each of its players remembers its own."""

import os
from contextlib import suppress

from fairtable.terms import PERSON_ID_BYTES
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.league.people import Person, folded
from lanrace.screens.club import Regular
from lanrace.store import Home
from lanrace.table.records.divisions import regular_of


class OwnPerson:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._seated = b""

    def called(self, name: str, *, sits_down: bool = True) -> Regular:
        """A new name is someone new, who becomes a regular only if they sit down."""
        found = self._likeliest(name)
        if not (found or sits_down):
            return Regular(name, id=os.urandom(PERSON_ID_BYTES).hex())
        return self.choose(name, found.id.hex() if found else "")

    def remembered(self, name: str) -> Person | None:
        """Whoever this name meant the last time, even if they have since been renamed or merged."""
        people = self._home.people.everyone()
        with suppress(ValueError):
            return people.everyone.get(people.who(bytes.fromhex(self._home.preference(_preference(name)))))
        return None

    def choose(self, name: str, person: str) -> Regular:
        """From now on, this name means this regular. With no id, it means someone new."""
        self._seated = bytes.fromhex(person) or add_person(self._home, name)
        for preference in (_preference(name), "person"):
            self._home.remember(preference, self._seated.hex())
        return regular_of(self._home.people.everyone(), self._seated)

    def usual(self, last_to_play: bytes) -> bytes:
        """Before anyone has sat down, it is the person with the remembered name, if there is one."""
        if not self._seated and (name := self._home.preference("name")):
            return person.id if (person := self._likeliest(name)) else b""
        return self._seated or last_to_play

    def _likeliest(self, name: str) -> Person | None:
        """The regular that a name means, if nobody is asked."""
        if person := self.remembered(name):
            return person
        people, own = self._home.people.everyone(), self._home.preference("person")
        namesakes = people.called(name) or people.once_called(name)
        return min(namesakes, key=lambda each: (each.id.hex() != own, each.since, each.id), default=None)


def add_person(home: Home, name: str) -> bytes:
    """Someone new. Returns their id."""
    person = os.urandom(PERSON_ID_BYTES)
    home.people.see(Person(person, plain(name, MAX_NAME_CHARS), since=home.games.last_order() + 1))
    return person


def _preference(name: str) -> str:
    return f"person called {folded(name)}"
