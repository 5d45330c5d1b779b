"""The people whom this peer serves: sitting down, dropping off, coming back and being ready."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from fairtable.node.inputs import SitDown
from fairtable.node.outputs import CannotDo, News, Seated, Unseated
from fairtable.room.notes import (
    MAX_COUNT,
    MAX_MEMBERS,
    MAX_PEOPLE,
    MAX_RECENT,
    Household,
    Member,
    Topic,
    Versions,
    Who,
)
from fairtable.room.people import Sitter
from fairtable.room.room import Room
from fairtable.room.times import AWAY_MS
from fairtable.terms import MAX_SEATS
from fairtable.text import MAX_NAME_CHARS, plain

TABLE_FULL = (
    f"This table is full: it has {MAX_PEOPLE} people.\nAsk the organiser to remove someone who is away."
)


class Owner(Struct, frozen=True):
    """The person at this machine."""

    name: str
    wants_seat: bool = True
    has_screen: bool = True
    briefed: bool = False
    resumes: bool = False
    """Their stored name, and their wish for a seat, stand."""
    colour: int | None = None


class Members:
    def __init__(self, room: Room, owner: Owner, versions: Versions, news: list[News]) -> None:
        self._room, self._owner, self._versions, self._news = room, owner, versions, news
        self._arrived = False
        self._here_until_ms: dict[int, int | None] = {0: None}
        """None while their screen is connected. After a restart, every guest is away."""
        self._briefed = {0} if owner.briefed else set()
        self._ready_for: dict[int, object] = {}
        self._last_terms: dict[int, object] = {}

    @property
    def listed(self) -> dict[int, Member]:
        household: Household | None = self._room.gossip.read(self._room.me, Topic.HOUSEHOLD)
        return {member.number: member for member in household.members} if household else {}

    def is_gone(self, number: int) -> bool:
        member = self.listed.get(number)
        return member is None or member.gone

    def wants_seat(self, number: int) -> bool:
        return number in self.listed and self.listed[number].wants_seat

    def here(self, now_ms: int) -> tuple[int, ...]:
        return tuple(
            n for n, until_ms in self._here_until_ms.items() if until_ms is None or now_ms < until_ms
        )

    def ready(self) -> tuple[int, ...]:
        return tuple(n for n, until_ms in self._here_until_ms.items() if until_ms is None and self.agrees(n))

    def agrees(self, number: int) -> bool:
        """To the terms as they stand."""
        if number not in self._here_until_ms:
            return False
        return number not in self._briefed or self._ready_for.get(number) == self._terms_for(number)

    def set_ready(self, number: int, *, again: bool = False) -> None:
        self._ready_for[number] = self._last_terms.get(number) if again else self._terms_for(number)

    def begin_game(self) -> None:
        self._last_terms = {number: self._terms_for(number) for number in self._here_until_ms}
        self._ready_for.clear()

    def end_game(self, players: Collection[int]) -> None:
        """If anyone had to wait for a seat, the players go to the back of the queue."""
        room = self._room
        if room.lobby and len(room.company.queue) > room.lobby.plan.max_seats:
            turn, listed = self._next_stamp(), self.listed
            self._list(*(replace(listed[number], turn=turn) for number in players if number in listed))

    def connect(self, number: int, now_ms: int, *, connected: bool, briefed: bool) -> None:
        if connected:
            self._here_until_ms[number] = None
            self._briefed = self._briefed | {number} if briefed else self._briefed - {number}
        elif self._here_until_ms.get(number, 0) is None:
            self._here_until_ms[number] = now_ms + AWAY_MS

    def want_seat(self, number: int, wanted: bool) -> None:
        self._list(replace(self.listed[number], wants_seat=wanted))

    def set_colour(self, number: int, colour: int) -> None:
        me = Who(self._room.me, number)
        if colour not in range(MAX_SEATS):
            raise CannotDo("There is no such colour.")
        if owner := next((s for s in self._room.company.listed if s.colour == colour and s.who != me), None):
            raise CannotDo(f"{owner.name} has that colour.")
        self._list(replace(self.listed[number], colour=colour))

    def sit(self, wish: SitDown, in_play: Collection[int]) -> None:
        """Someone who left and sits down under the same name is the same person."""
        if not (name := plain(wish.name, MAX_NAME_CHARS)):
            raise CannotDo("Type a name first.")
        if len(self._room.company.listed) >= MAX_PEOPLE:
            raise CannotDo(TABLE_FULL)
        self.make_room(in_play)
        member = self._newcomer(wish.number, name, wish.wants_seat, wish.colour)
        self.seat(wish.number, member, briefed=wish.briefed)

    def make_room(self, in_play: Collection[int]) -> None:
        served = [member for member in self.listed.values() if not member.gone]
        if len(served) >= MAX_MEMBERS:
            company, me = self._room.company, self._room.me
            away = (m.number for m in served if m.number and company.state_of(Who(me, m.number)) == "away")
            if (spare := next((number for number in away if number not in in_play), None)) is None:
                raise CannotDo(
                    f"This laptop already serves {MAX_MEMBERS - 1} phones. Ask for another's QR code."
                )
            self.unseat(Unseated(spare, "made room"))

    def place_for(self, number: int, sitter: Sitter) -> Member:
        """Someone's own place at this peer if they have had one, or else a new one that stands for them."""
        me, company = self._room.me, self._room.company
        own = (m for m in self.listed.values() if m.number and company.now(Who(me, m.number)) == sitter.who)
        member = (number and next(own, None)) or replace(sitter.member, number=number, has_screen=True)
        return self._standing_for(sitter, replace(member, gone=False))

    def seat(self, asked_as: int, member: Member, *, briefed: bool) -> None:
        self._list(member)
        self.connect(member.number, 0, connected=True, briefed=briefed)
        self._news.append(Seated(asked_as, member.number))

    def unseat(self, news: Unseated) -> None:
        self._list(replace(self.listed[news.number], gone=True))
        self._here_until_ms.pop(news.number, None)
        self._news.append(news)

    def settle(self) -> None:
        room = self._room
        known = self.listed.get(0)
        opens = room.gossip.read(room.me, Topic.LOBBY) is not None
        if not self._arrived and (known or opens or (room.lobby and room.present)):
            self._arrive(known)
        for number, member in self.listed.items():
            who = Who(room.me, number)
            if number and not member.gone and (who in room.removed or room.company.now(who) != who):
                self.unseat(Unseated(number, "removed" if who in room.removed else "moved"))

    def _arrive(self, known: Member | None) -> None:
        """A joiner waits for a card, so that its arrival comes after those of the people already there."""
        owner, self._arrived = self._owner, True
        name = plain(owner.name, MAX_NAME_CHARS) or "Player"
        member = known or self._newcomer(0, name, owner.wants_seat, owner.colour)
        for sitter in self._room.company.people.values():  # They may have played on from a phone meanwhile.
            if sitter.state != "here" and Who(self._room.me, 0) in sitter.member.was:
                member = self._standing_for(sitter, member)
        if not (known and owner.resumes):
            member = replace(member, name=name, wants_seat=owner.wants_seat)
        self._list(replace(member, has_screen=owner.has_screen))

    def _newcomer(self, number: int, name: str, wants_seat: bool, colour: int | None) -> Member:
        room = self._room
        for sitter in room.company.people.values():
            same = sitter.member.name.casefold() == name.casefold()
            if same and sitter.state == "gone" and sitter.who not in room.removed:
                return replace(self.place_for(number, sitter), wants_seat=wants_seat)
        stamp = self._next_stamp()
        return Member(number, name, wants_seat, stamp, stamp, came_to_play=wants_seat, colour=colour)

    def _standing_for(self, sitter: Sitter, member: Member) -> Member:
        places = dict.fromkeys((*member.was, *sitter.member.was, sitter.who))
        places.pop(Who(self._room.me, member.number), None)
        return replace(member, was=tuple(places)[-MAX_RECENT:])

    def _terms_for(self, number: int) -> object:
        """Their rank picks their value from a list in the plan, so it is part of what they agree to."""
        sitter = self._room.company.people.get(Who(self._room.me, number))
        return self._room.outline, sitter and sitter.rank

    def _next_stamp(self) -> int:
        known = (self._room.company.stamp, *(card.stamp for card in self._room.present.values()))
        return min(max(known) + 1, MAX_COUNT)

    def _list(self, *changed: Member) -> None:
        members = self.listed | {member.number: member for member in changed}
        if len(members) > MAX_PEOPLE:
            del members[next(number for number, member in members.items() if member.gone)]
        self._room.gossip.publish(Topic.HOUSEHOLD, Household(tuple(members.values()), self._versions))
