"""Which person a name means at this machine's own keyboard. Each of its players remembers its own."""

import os
from contextlib import suppress

from fairtable.terms import PERSON_ID_BYTES
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.league.people import People, Person, folded
from lanrace.store import Home
from lanrace.store.kept_league import League


def remembered(home: Home, people: People, name: str) -> Person | None:
    """Whoever this name meant the last time, even if they have since been renamed or merged."""
    with suppress(ValueError):
        return people.everyone.get(people.who(bytes.fromhex(home.preference(_preference(name)))))
    return None


def likeliest(home: Home, people: People, name: str) -> Person | None:
    """The regular that a name means, if nobody is asked."""
    if person := remembered(home, people, name):
        return person
    namesakes = people.called(name) or people.once_called(name)
    own = home.preference("person")
    return min(namesakes, key=lambda each: (each.id.hex() != own, each.since, each.id), default=None)


def usual(home: Home, league: League) -> bytes:
    """Before anyone has sat down: the person with the remembered name, or else whoever last played here."""
    if name := home.preference("name"):
        person = likeliest(home, league.corrections.people, name)
        return person.id if person else b""
    return league.totals.last_local


def add_person(home: Home, name: str) -> bytes:
    """Someone new. Returns their id."""
    person = os.urandom(PERSON_ID_BYTES)
    home.people.see(Person(person, plain(name, MAX_NAME_CHARS), since=home.games.last_order() + 1))
    return person


def remember(home: Home, name: str, person: bytes | None) -> bytes:
    """With no person, the name is someone new."""
    person = person or add_person(home, name)
    for preference in (_preference(name), "person"):
        if home.preference(preference) != person.hex():
            home.remember(preference, person.hex())
    return person


def _preference(name: str) -> str:
    return f"person called {folded(name)}"
