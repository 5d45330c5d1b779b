"""Who is who: a person is an id, and a name is only their label."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from fairtable.terms import Count, PersonId
from fairtable.text import MAX_NAME_CHARS, numbered, plain
from lanrace.league.notes import Merge, Note, Rename, in_force


class Person(Struct, frozen=True):
    """As they last sat down, before any note."""

    id: PersonId
    name: str
    colour: Count | None = None
    since: Count = 0
    """The order of the next game when they were first met. Of two namesakes, the later gets a number."""
    seen: Count = 0
    """Above that of everyone whom the machine had seen before."""
    avatar: Count | None = None


def combined_person(one: Person, other: Person) -> Person:
    """What two machines knew of one person, the same whichever of them works it out."""
    earlier, later = sorted(
        (one, other), key=lambda each: (each.seen, each.name, str(each.colour), str(each.avatar))
    )
    colour = earlier.colour if later.colour is None else later.colour
    avatar = earlier.avatar if later.avatar is None else later.avatar
    return replace(later, colour=colour, avatar=avatar, since=min(one.since, other.since))


def folded(name: str) -> str:
    """Names that are the same in any case are one name."""
    return plain(name, MAX_NAME_CHARS).casefold()


class People:
    """Everyone, under the household's renames and merges."""

    def __init__(self, persons: Iterable[Person], notes: Iterable[Note]) -> None:
        self._typed = {person.id: person for person in persons}
        self._merged_into: dict[bytes, bytes] = {}
        self._renamed: dict[bytes, str] = {}
        for note in in_force(notes):
            match note.change:
                case Rename(person, name):
                    self._renamed[person] = name
                case Merge(person, into) if into in self._typed and self.who(person) != self.who(into):
                    self._merged_into[self.who(person)] = self.who(into)
        self.ids = self._typed.keys()
        self.everyone = self._regulars()
        """By id, the latest seen first. Those who were merged into someone else are left out."""
        self._labels = _labels(list(self.everyone.values()))

    def who(self, person: bytes) -> bytes:
        """The person that this one was merged into, or else this one."""
        while person in self._merged_into:
            person = self._merged_into[person]
        return person

    def label(self, person: bytes) -> str:
        """Their name, with a number if it is also an earlier person's."""
        return self._labels.get(self.who(person), "?")

    def own_name(self, person: bytes) -> str:
        """The name of this very id, whoever it was merged into."""
        return plain(self._renamed.get(person) or self.typed_name(person), MAX_NAME_CHARS) or "?"

    def typed_name(self, person: bytes) -> str:
        return plain(self._typed[person].name, MAX_NAME_CHARS) if person in self._typed else "?"

    def called(self, name: str) -> list[Person]:
        """Those who have this name, the latest seen first."""
        key = folded(name)
        return [person for person in self.everyone.values() if person.name.casefold() == key]

    def once_called(self, name: str) -> list[Person]:
        """Those who last typed this name, whatever the notes have made of it since."""
        key = folded(name)
        ids = {self.who(each.id) for each in self._typed.values() if folded(each.name) == key}
        return [person for person in self.everyone.values() if person.id in ids]

    def _regulars(self) -> dict[bytes, Person]:
        found: dict[bytes, Person] = {}
        for each in sorted(self._typed.values(), key=lambda each: (-each.seen, each.id)):
            person = self.who(each.id)
            known = found.get(person, each)
            colour = each.colour if known.colour is None else known.colour
            avatar = each.avatar if known.avatar is None else known.avatar
            since = min(known.since, each.since)
            found[person] = Person(person, self.own_name(person), colour, since, known.seen, avatar)
        return found


def _labels(everyone: Sequence[Person]) -> dict[bytes, str]:
    """Release 0.2.0 stored names such as `Sam 2`, so a number that is part of someone's name is skipped."""
    taken = {person.name.casefold() for person in everyone}
    labels: dict[bytes, str] = {}
    last_twin: dict[str, int] = {}
    for person in sorted(everyone, key=lambda person: (person.since, person.id)):
        key, twin = person.name.casefold(), 1
        if key in last_twin:
            twins = count(last_twin[key] + 1)
            twin = next(twin for twin in twins if numbered(person.name, twin).casefold() not in taken)
        last_twin[key], labels[person.id] = twin, numbered(person.name, twin)
        taken.add(labels[person.id].casefold())
    return labels
