"""Who a browser's guest is: someone of tonight, a regular of this machine, or a new person."""

import hmac
import os
from collections.abc import Callable
from typing import Literal

from fairtable.encoding import digest
from fairtable.names import is_blank, name_key
from fairtable.node.snapshot import TableSnapshot
from fairtable.room.people import Attendee
from fairtable.terms import PERSON_ID_BYTES
from lanrace.screens.screen import Namesake
from lanrace.table.api.ports import Refused
from lanrace.table.present.lobby_view import removed_people
from lanrace.table.records.club import HomeClub
from lanrace.words import _


class Door:
    def __init__(self, table: Callable[[], TableSnapshot], club: HomeClub, secret: bytes) -> None:
        self._table, self._club, self._key = table, club, digest("person pass", secret)

    def pass_for(self, person: str) -> str:
        return f"{person}.{hmac.digest(self._key, person.encode(errors='replace'), 'sha256')[:18].hex()}"

    def holder_of(self, person_pass: str) -> Namesake | None:
        person = person_pass.partition(".")[0]
        is_true = hmac.compare_digest(
            person_pass.encode(errors="replace"), self.pass_for(person).encode(errors="replace")
        )
        return self.find(person) if is_true else None

    def find(self, person: str) -> Namesake | None:
        """Someone who was merged into another is that other, unless they are at this table as themselves."""
        tonight = self._tonight()
        if person in tonight:
            return tonight[person]
        regular = self._club.regular(person) if _is_an_id(person) else None
        if regular is None:
            return None
        return tonight.get(regular.id) or Namesake(
            regular.id, regular.name, "regular", regular.colour, regular.avatar
        )

    def namesakes(self, name: str) -> tuple[Namesake, ...]:
        """Tonight's people come first, and then regulars, the latest first."""
        if is_blank(name):
            raise Refused(_("Type a name first."))
        key, tonight, people = name_key(name), self._tonight(), self._table().attendance.by_person
        typed = {person.hex(): attendee.member.name for person, attendee in people.items()}
        found = [
            each
            for each in tonight.values()
            if key in map(name_key, (each.name, typed.get(each.id, each.name)))
        ]
        for each in self._club.regulars():
            if key in (name_key(each.name), name_key(each.label)) and all(each.id != it.id for it in found):
                found.append(
                    tonight.get(each.id) or Namesake(each.id, each.label, "regular", each.colour, each.avatar)
                )
        return tuple(each for each in found if each.state != "here")

    def identify(self, name: str, person: str | None) -> Namesake:
        """As `Table.seat_phone` describes `person`. A removed person's name stays out with them."""
        if person:
            if (found := self.find(person)) is None:
                raise Refused(_("Nobody like that has played here. Type your name instead."))
            return found
        likely = [each for each in self.namesakes(name) if each.state == "removed" or person is None]
        known = next((each for each in likely if each.state in ("removed", "regular")), None)
        return (known and self.find(known.id)) or Namesake(os.urandom(PERSON_ID_BYTES).hex(), name, "regular")

    def _tonight(self) -> dict[str, Namesake]:
        table = self._table()
        seen = [
            Namesake(s.person.hex(), s.name, _state(s), s.colour, s.avatar)
            for s in table.attendance.people.values()
            if s.member.is_person
        ]
        return {each.id: each for each in (*seen, *removed_people(table))}


def _state(attendee: Attendee) -> Literal["here", "away", "left"]:
    return "left" if attendee.state == "gone" else attendee.state


def _is_an_id(text: str) -> bool:
    return len(text) == 2 * PERSON_ID_BYTES and set(text) <= set("0123456789abcdef")
