"""Who is at the table, and who organises it. Peers that hold the same notes give the same answers."""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec import Struct

from fairtable.room.notes import Household, LobbyNote, Member, Personal, Who
from fairtable.text import MAX_NAME_CHARS


class Sitter(Struct, frozen=True):
    """A person, whichever peer and screen serve them."""

    who: Who
    name: str
    """As it is shown: no two people have the same."""
    member: Member
    state: Literal["here", "away", "gone"] = "here"
    rank: int | None = None
    """How many came to play before them. None if they came to look on."""
    timer_s: int | None = None
    values: dict[str, str] = {}
    places: tuple[Who, ...] = ()
    """The other places that they have had tonight."""
    colour: int | None = None
    """The one that they chose, unless someone who came earlier has it."""

    @property
    def looks_on(self) -> bool:
        return not (self.member.came_to_play or self.member.wants_seat)

    @property
    def can_answer(self) -> bool:
        return self.state == "here" and self.member.has_screen


class Company:
    """Everyone who has been at the table tonight."""

    def __init__(
        self,
        households: Mapping[bytes, Household],
        lobby: LobbyNote | None,
        here: Collection[Who],
        gone: Collection[Who],
    ) -> None:
        """`gone` are those whom the lobby has removed, or whose peer said goodbye."""
        members = {Who(key, m.number): m for key, each in households.items() for m in each.members if m.name}
        absent = {who for who, member in members.items() if member.gone or who in gone}
        self._heirs = _heirs(members, set(here) - absent, absent)
        personal = {self.now(each.who): each for each in (lobby.personal if lobby else ())}
        self.people: dict[Who, Sitter] = {}
        """In order of arrival."""
        names: set[str] = set()
        colours: set[int | None] = set()
        rank = 0
        for who in sorted(members.keys() - self._heirs.keys(), key=lambda who: (members[who].arrival, who)):
            member, own = members[who], personal.get(who, Personal(who))
            self.people[who] = Sitter(
                who,
                _unique(member.name, names),
                member,
                "gone" if who in absent else "here" if who in here else "away",
                rank if member.came_to_play else None,
                own.timer_s,
                own.values,
                tuple(sorted(place for place, heir in self._heirs.items() if heir == who)),
                None if member.colour in colours else member.colour,
            )
            colours.add(None if who in absent else member.colour)
            rank += member.came_to_play
        self.listed = [sitter for sitter in self.people.values() if sitter.state != "gone"]
        self.here = [sitter for sitter in self.listed if sitter.state == "here"]
        self.queue = sorted((s for s in self.here if s.member.wants_seat), key=lambda s: s.member.turn)
        """Those here who want a seat, in the order in which they get one."""
        chosen = self.now(lobby.organiser) if lobby and lobby.organiser else None
        self.organiser = min(
            self.here, key=lambda s: (not s.member.has_screen, s.who != chosen, s.looks_on), default=None
        )
        stamps = (max(member.arrival, member.turn) for member in members.values())
        self.stamp = max(stamps, default=0)

    def now(self, who: Who) -> Who:
        """Who a person is now, if they have moved to another peer."""
        return self._heirs.get(who, who)

    def find(self, who: Who | None) -> Sitter | None:
        return self.people.get(self.now(who)) if who else None

    def state_of(self, who: Who | None) -> Literal["here", "away", "gone"]:
        """At this very peer: someone who has moved to another is gone from it."""
        if who in self.people:
            return self.people[who].state
        return "gone" if who in self._heirs else "away"

    def name_of(self, who: Who | None) -> str:
        sitter = self.find(who)
        return sitter.name if sitter else "Someone"


def _heirs(members: Mapping[Who, Member], here: Collection[Who], gone: Collection[Who]) -> dict[Who, Who]:
    """A place stands for the others that it names. Nobody here is replaced, or given a place unasked."""
    heirs: dict[Who, Who] = {}
    standing = set(here)
    for heir in sorted(members, key=lambda who: (who not in here, who in gone, -len(members[who].was), who)):
        if heir not in heirs:
            standing.add(heir)
            earlier = (who for who in members[heir].was if who in members and who not in standing)
            heirs = dict.fromkeys(earlier, heir) | heirs
    return heirs


def _unique(name: str, taken: set[str]) -> str:
    shown, twin = name, 1
    while shown.casefold() in taken:
        twin += 1
        shown = f"{name[: MAX_NAME_CHARS - len(str(twin)) - 1].rstrip()} {twin}"
    taken.add(shown.casefold())
    return shown
