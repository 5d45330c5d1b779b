"""The people whom this peer serves: sitting down, dropping off, coming back and being ready."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.names import is_blank, name_key
from fairtable.node.inputs import SitDown
from fairtable.node.outputs import CannotDo, Library, News, Seated, Unseated
from fairtable.reasons import because
from fairtable.room.lobby import first_in_line
from fairtable.room.notes import (
    AVATARS,
    MAX_COUNT,
    MAX_MEMBERS,
    Consent,
    Member,
    MemberList,
    Topic,
    Who,
)
from fairtable.room.people import Attendee, free_avatar, usual_avatar
from fairtable.room.room import Allowances, Room
from fairtable.room.times import AWAY_MS
from fairtable.terms import MAX_PEOPLE, MAX_SEATS, PERSON_ID_BYTES
from fairtable.text import MAX_NAME_CHARS, plain

REMOVED = because("removed")
TABLE_FULL = because("too many people")


class Owner(Struct, frozen=True):
    """The person at this machine."""

    person: bytes
    name: str
    wants_seat: bool = True
    has_screen: bool = True
    briefed: bool = False
    """Whether they answer briefings. If not, they are always ready."""
    resumes: bool = False
    """Their stored name, and whether they wanted a seat, stand."""
    colour: int | None = None
    unattended: bool = False
    """A bot plays for them, so the machine leaves once no game is to be had."""
    is_person: bool = True
    """False if the machine only serves its guests."""
    knows_the_rules: bool = True
    """Whether they have played the game that they open a table with."""
    avatar: int | None = None


class _Agreed(Struct, frozen=True):
    """What a person was shown when they said that they were ready."""

    outline: bytes
    rank: int | None
    """A person's rank picks their own value from a list in the plan."""
    allowances: Allowances


class Members:
    def __init__(self, room: Room, owner: Owner, library: Library, news: list[News]) -> None:
        self._room, self._owner, self._library, self._news = room, owner, library, news
        self._arrived = False
        self._owner_asked_for: Who | None = None
        self._here_until_ms: dict[int, int | None] = {0: None}
        """None while their screen is connected. After a restart, every guest is away."""
        self._ready_for: dict[int, _Agreed | None] = {}
        self._last_terms: dict[int, _Agreed] = {}
        self.reading: set[int] = set()
        """The people who have the rules open."""

    @property
    def listed(self) -> dict[int, Member]:
        member_list: MemberList | None = self._room.gossip.read(self._room.me, Topic.MEMBERS)
        return {member.number: member for member in member_list.members} if member_list else {}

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

    def agrees(self, number: int, allowances: Allowances | None = None) -> bool:
        """To the terms as they stand, with these handicaps and timers, or else those of the queue."""
        if number not in self._here_until_ms or not (number or self._owner.briefed):
            return number in self._here_until_ms
        then, now = self._ready_for.get(number), self._terms_for(number)
        given = now.allowances if allowances is None else allowances
        return (
            then is not None
            and (then.outline, then.rank) == (now.outline, now.rank)
            and given <= then.allowances
        )

    def set_ready(self, number: int, *, again: bool = False) -> None:
        self._ready_for[number] = self._last_terms.get(number) if again else self._terms_for(number)

    def set_reading(self, number: int, reading: bool) -> None:
        self.reading = self.reading | {number} if reading else self.reading - {number}

    def start_a_game(self, number: int, *, is_ready: bool) -> None:
        """Someone who starts a game that is new to them is given time to read its rules."""
        if is_ready:
            self.set_ready(number)
        else:
            self.set_reading(number, True)

    def begin_game(self) -> None:
        self._last_terms = {number: self._terms_for(number) for number in self._here_until_ms}
        self._ready_for.clear()
        self.reading.clear()

    def end_game(self, players: Collection[int]) -> None:
        """If anyone had to wait for a seat, the players go to the back of the queue."""
        plan, queue = self._room.plan, self._room.attendance.queue
        if players and plan and first_in_line(plan, queue) != queue:
            turn, listed = self._next_stamp(), self.listed
            self._list(*(replace(listed[number], turn=turn) for number in players if number in listed))

    def connect(self, number: int, now_ms: int, *, connected: bool) -> None:
        if connected:
            self._here_until_ms[number] = None
        elif self._here_until_ms.get(number, 0) is None:
            self._here_until_ms[number] = now_ms + AWAY_MS
            self.reading.discard(number)

    def want_seat(self, number: int, wanted: bool) -> None:
        """A machine that only served its guests becomes its owner when it asks for a seat."""
        member = replace(self.listed[number], wants_seat=wanted)
        if wanted and not member.is_person:
            member = replace(member, person=self._owner.person, is_person=True)
        self._list(member)

    def set_colour(self, number: int, colour: int) -> None:
        me = Who(self._room.me, number)
        if colour not in range(MAX_SEATS):
            raise CannotDo(because("no such colour"))
        if owner := next(
            (s for s in self._room.attendance.listed if s.colour == colour and s.who != me), None
        ):
            raise CannotDo(because("colour taken", name=owner.name))
        self._list(replace(self.listed[number], colour=colour))

    def set_avatar(self, number: int, avatar: int) -> None:
        if avatar not in range(AVATARS):
            raise CannotDo(because("no such avatar"))
        if owner := self._avatars_of_others(number).get(avatar):
            raise CannotDo(because("avatar taken", name=owner.name))
        self._list(replace(self.listed[number], avatar=avatar))

    def _avatars_of_others(self, number: int) -> dict[int, Attendee]:
        me = Who(self._room.me, number)
        return {s.avatar: s for s in self._room.attendance.listed if s.member.is_person and s.who != me}

    def sit(self, wish: SitDown, in_play: Collection[int]) -> None:
        """Seat someone who has not been at the table tonight."""
        if is_blank(wish.name):
            raise CannotDo(because("blank name"))
        self._make_room(in_play)
        member = self._newcomer(wish.number, wish.name, wish)
        self._seat(wish.number, member)

    def number_for(self, number: int, attendee: Attendee) -> int:
        """The number that a person has had as a guest of this peer, or else the number given."""
        if number and attendee.who.number and attendee.who.key == self._room.me:
            return attendee.who.number
        places = self._room.attendance.moved.items()
        own = (
            who.number
            for who, now in places
            if now == attendee.who and who.key == self._room.me and who.number
        )
        return number and next(own, number)

    def seat_again(
        self, wish: SitDown, attendee: Attendee, consent: Consent | None, in_play: Collection[int]
    ) -> None:
        """Give someone of tonight a new screen, here. They keep their turn, colour and any seat."""
        place = Who(self._room.me, self.number_for(wish.number, attendee))
        if self.is_gone(place.number):
            self._make_room(in_play)
        if place.number == 0:
            return self._list(replace(self.listed[0], consent=consent))
        member = replace(attendee.member, gone=False, has_screen=True)
        if attendee.state == "gone":
            member = replace(member, wants_seat=wish.wants_seat)
            if wish.avatar is not None and wish.avatar not in self._avatars_of_others(place.number):
                member = replace(member, avatar=wish.avatar)
        if place != attendee.who:
            member = replace(member, number=place.number, person=attendee.person, consent=consent)
        return self._seat(wish.number, member)

    def take_owners_claim(self) -> tuple[SitDown, Attendee] | None:
        """The person at this machine may have been playing from a phone, and then asks to be themselves."""
        room, attendance = self._room, self._room.attendance
        own = attendance.people.get(Who(room.me, 0))
        if own is None or own.person == own.member.person:
            return None
        holder = attendance.by_person.get(own.member.person)
        is_due = self._owner_asked_for is None or own.who in attendance.moved
        if holder is None or holder.state == "here" or not is_due or holder.who == self._owner_asked_for:
            self._owner_asked_for = self._owner_asked_for or own.who
            return None
        self._owner_asked_for = holder.who
        has_played = any(row.person == own.person for row in room.standings)
        return None if has_played else (SitDown(0, holder.person, own.name), holder)

    def _make_room(self, in_play: Collection[int]) -> None:
        if len(self._room.attendance.listed) >= MAX_PEOPLE:
            raise CannotDo(TABLE_FULL)
        served = [member for member in self.listed.values() if not member.gone]
        if len(served) >= MAX_MEMBERS:
            attendance, me = self._room.attendance, self._room.me
            away = (m.number for m in served if m.number and attendance.state_of(Who(me, m.number)) == "away")
            if (spare := next((number for number in away if number not in in_play), None)) is None:
                raise CannotDo(because("too many phones", most=MAX_MEMBERS - 1))
            self.unseat(Unseated(spare, "made room"))

    def _seat(self, asked_as: int, member: Member) -> None:
        self._list(member)
        self.connect(member.number, 0, connected=True)
        self._news.append(Seated(asked_as, member.number))

    def unseat(self, news: Unseated) -> None:
        self._list(replace(self.listed[news.number], gone=True))
        self._here_until_ms.pop(news.number, None)
        self.reading.discard(news.number)
        self._news.append(news)

    def settle(self) -> None:
        room, attendance = self._room, self._room.attendance
        known = self.listed.get(0)
        has_met = room.present.keys() - room.gossip.awaited or (room.lobby and not room.lobby.register)
        if not self._arrived and (known or (room.lobby and has_met)):
            self._arrive(known)
        for number, member in self.listed.items():
            who = Who(room.me, number)
            if number and not member.gone and (who in attendance.removed or who in attendance.moved):
                self.unseat(Unseated(number, "removed" if who in attendance.removed else "moved"))

    def _arrive(self, known: Member | None) -> None:
        """A joiner waits for a card, so that its arrival comes after those of the people already there."""
        owner, self._arrived = self._owner, True
        name = "Player" if is_blank(owner.name) else owner.name
        member = known or self._newcomer(0, name, owner)
        if not (known and owner.resumes):
            # A machine that is no person has an id of its own, which leaves its owner free to use a phone.
            person = (
                owner.person if owner.is_person else digest("room/machine", self._room.me)[:PERSON_ID_BYTES]
            )
            member = replace(
                member,
                person=person,
                name=self._spelt(name, 0),
                wants_seat=owner.wants_seat,
                is_person=owner.is_person,
            )
        self._list(replace(member, has_screen=owner.has_screen))

    def _newcomer(self, number: int, name: str, wish: SitDown | Owner) -> Member:
        stamp, name, avatar = self._next_stamp(), self._spelt(name, number), wish.avatar
        if avatar is None:
            avatar = free_avatar(usual_avatar(wish.person), self._avatars_of_others(number))
        member = Member(number, wish.person, name, wish.wants_seat, stamp, stamp)
        return replace(member, came_to_play=wish.wants_seat, colour=wish.colour, avatar=avatar)

    def _spelt(self, name: str, number: int) -> str:
        """A name that only looks like another's is spelt as that one, so that every screen numbers it."""
        name, key = plain(name, MAX_NAME_CHARS), name_key(name)
        others = (s for s in self._room.attendance.people.values() if s.who != Who(self._room.me, number))
        known = [(each, s.member.name) for s in others for each in (s.member.name, s.name)]
        known += [(each, each) for each in self._library.rival_names]
        spelling = next((spelling for each, spelling in known if name_key(each) == key), name)
        return name if spelling.casefold() == name.casefold() else spelling

    def _terms_for(self, number: int) -> _Agreed:
        attendee = self._room.attendance.people.get(Who(self._room.me, number))
        return _Agreed(self._room.outline, attendee.rank if attendee else None, self._room.allowances)

    def _next_stamp(self) -> int:
        known = (self._room.attendance.stamp, *(card.stamp for card in self._room.present.values()))
        return min(max(known) + 1, MAX_COUNT)

    def _list(self, *changed: Member) -> None:
        members = self.listed | {member.number: member for member in changed}
        if len(members) > MAX_PEOPLE:
            del members[next(number for number, member in members.items() if member.gone)]
        self._room.gossip.publish(Topic.MEMBERS, MemberList(tuple(members.values()), self._library.versions))
