"""Who is at the table, and who organises it. Peers that hold the same notes give the same answers.

A person is an id, and a place is where a peer serves them. The lobby's register says where each was first
seen. Another place stands for them only with the signed consent of a peer other than its own. A place
that claims an id with no right to it is someone else, under an id made from the place.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from fairtable.encoding import digest, pack
from fairtable.keys import is_signed
from fairtable.result import Result
from fairtable.room.notes import AVATARS, LobbyNote, Member, MemberList, Personal, Registration, Who
from fairtable.terms import MAX_SEATS, PERSON_ID_BYTES
from fairtable.text import numbered

CONSENT_LABEL = "room/consent"

State = Literal["here", "away", "gone"]


class Attendee(Struct, frozen=True):
    """A person, at the place where they are now."""

    who: Who
    person: bytes
    member: Member
    twin: int = 1
    """2 for the second person of their name."""
    state: State = "here"
    rank: int | None = None
    """How many came to play before them. None if they came to look on."""
    timer_s: int | None = None
    values: dict[str, str] = {}
    colour: int | None = None
    """The colour that they chose, unless someone who came earlier has it."""
    moves: int = 0
    """How often they have moved to another peer."""
    avatar: int = 0
    """Their own, or the next free one if someone who came earlier has it."""

    @property
    def name(self) -> str:
        """As it is shown: no two people have the same."""
        return numbered(self.member.name, self.twin)

    @property
    def looks_on(self) -> bool:
        return not (self.member.came_to_play or self.member.wants_seat)

    @property
    def can_answer(self) -> bool:
        return self.state == "here" and self.member.has_screen


def usual_avatar(person: bytes) -> int:
    """For someone who has never chosen. The last ones are left for seats that no person takes."""
    return int.from_bytes(person[:4], "big") % (AVATARS - MAX_SEATS)


def free_avatar(wanted: int, taken: Collection[int]) -> int:
    """The first from `wanted` on that is not taken. If all are, people share."""
    in_turn = ((wanted + step) % AVATARS for step in range(AVATARS))
    return next((avatar for avatar in in_turn if avatar not in taken), wanted)


def consent_text(table_id: bytes, person: bytes, who: Who, moves: int) -> bytes:
    """What a peer signs to let a person move to a place."""
    return pack((table_id, person, who, moves))


class Attendance:
    """Everyone who has been at the table tonight."""

    def __init__(
        self,
        table_id: bytes,
        member_lists: Mapping[bytes, MemberList],
        lobby: LobbyNote | None,
        here: Collection[Who],
        closed: Collection[bytes],
        protected: Collection[Who] = (),
    ) -> None:
        """`closed` are the peers that said goodbye. No lobby can remove the `protected`."""
        members = {
            Who(key, m.number): m for key, each in member_lists.items() for m in each.members if m.name
        }
        members = dict(sorted(members.items(), key=lambda each: (each[1].arrival, each[0])))
        register = lobby.register if lobby else ()
        consented = _consented_moves(table_id, members, {each.who.key for each in register})
        holders = _holders(members, register, consented)
        self._registered = {each.person for each in register}
        self._served = {(each.person, each.who.key) for each in register}
        self._served |= {(members[who].person, who.key) for who in consented}
        personal = {each.person: each for each in (lobby.personal if lobby else ())}
        barred = {name for each in (lobby.removed if lobby else ()) for name in (each.person, each.who)}
        names = {rival.name.casefold() for rival in (lobby.plan.rivals if lobby else ())}
        colours: set[int | None] = set()
        avatars: set[int] = set()
        rank = 0
        self.people: dict[Who, Attendee] = {}
        """In order of arrival."""
        self.removed: set[Who] = set()
        self.moved: dict[Who, Who] = {}
        """The places that people have moved on from, each with where they are now."""
        for who, member in members.items():
            (holder, moves), person = holders[member.person], member.person
            is_gone = member.gone or who.key in closed
            if holder != who and moves > (member.consent.moves if member.consent else 0):
                self.moved[who] = holder
                if is_gone or who not in here:
                    continue
            if holder != who:
                person, moves = digest("room/namesake", who)[:PERSON_ID_BYTES], 0
            if (person in barred or who in barred) and who not in protected:
                self.removed.add(who)
            is_gone |= who in self.removed
            own = personal.get(person, Personal(person))
            self.people[who] = Attendee(
                who,
                person,
                member,
                _twin(member.name, names) if member.is_person else 1,
                "gone" if is_gone else "here" if who in here else "away",
                rank if member.came_to_play else None,
                own.timer_s,
                own.values,
                None if member.colour in colours else member.colour,
                moves,
                free_avatar(member.avatar, avatars),
            )
            if member.is_person and not is_gone:
                avatars.add(self.people[who].avatar)
            colours.add(None if is_gone else member.colour)
            rank += member.came_to_play
        self.by_person = {attendee.person: attendee for attendee in self.people.values()}
        self.listed = [attendee for attendee in self.people.values() if attendee.state != "gone"]
        self.here = [attendee for attendee in self.listed if attendee.state == "here"]
        self.queue = sorted((s for s in self.here if s.member.wants_seat), key=lambda s: s.member.turn)
        """The people here who want a seat, in the order in which they get one."""
        self.organiser = self.organiser_under(lobby)
        self.stamp = max((max(member.arrival, member.turn) for member in members.values()), default=0)

    def organiser_under(self, lobby: LobbyNote | None) -> Attendee | None:
        chosen = lobby.organiser if lobby else None
        return min(
            self.here,
            key=lambda s: (not s.member.has_screen, not s.member.is_person, s.person != chosen, s.looks_on),
            default=None,
        )

    def doubts(self, result: Result) -> bool:
        """Whether one peer, by itself, played as a person whom it never had the right to serve."""
        seats = [(seat.person, seat.machine) for seat in result.seats if seat.counts and seat.machine]
        known_peers = {key for _, key in self._served}.intersection(key for _, key in seats)
        return len(known_peers) < 2 and any(
            each[0] in self._registered and each not in self._served for each in seats
        )

    def find(self, who: Who | None) -> Attendee | None:
        """The person of a place, wherever they are now."""
        return self.people.get(who) or self.people.get(self.moved.get(who, who)) if who else None

    def state_of(self, who: Who | None) -> State:
        """At this very peer: someone who has moved to another is gone from it."""
        if who in self.people:
            return self.people[who].state
        return "gone" if who in self.moved else "away"

    def name_of(self, who: Who | None) -> str:
        attendee = self.find(who)
        return attendee.name if attendee else "Someone"


def _consented_moves(
    table_id: bytes, members: Mapping[Who, Member], signers: Collection[bytes]
) -> dict[Who, int]:
    """The count of moves of each place that another peer of the table has said yes to."""
    moves: dict[Who, int] = {}
    for who, member in members.items():
        if (consent := member.consent) and consent.signer != who.key and consent.signer in signers:
            text = consent_text(table_id, member.person, who, consent.moves)
            moves |= {who: consent.moves} if _is_consent(consent.signer, text, consent.signature) else {}
    return moves


def _holders(
    members: Mapping[Who, Member], register: Iterable[Registration], consented: Mapping[Who, int]
) -> dict[bytes, tuple[Who, int]]:
    """For each id, the place that has the right to it, and how many moves led there."""
    registered = {each.person: each for each in register}
    claims: dict[bytes, list[tuple[int, bool, Who]]] = defaultdict(list)
    for who, member in members.items():
        entry = registered.get(member.person)
        is_registered = entry is not None and entry.who == who
        moves = max(entry.moves if entry and is_registered else 0, consented.get(who, 0))
        claims[member.person].append((moves, is_registered, who))
    best = {person: max(each, key=lambda claim: claim[:2]) for person, each in claims.items()}
    return {person: (who, moves) for person, (moves, _, who) in best.items()}


@lru_cache(maxsize=256)
def _is_consent(signer: bytes, text: bytes, signature: bytes) -> bool:
    return is_signed(signer, CONSENT_LABEL, text, signature)


def _twin(name: str, taken: set[str]) -> int:
    twin = 1
    while numbered(name, twin).casefold() in taken:
        twin += 1
    taken.add(numbered(name, twin).casefold())
    return twin
