"""Which lobby this peer holds. Every peer publishes its own copy, so each can see who agrees with it.

- A peer takes the next lobby only from the peer of the organiser whom its screens have been showing.
- Peers that were apart may hold different lobbies. The side with more people keeps its own.
- One peer that has not been apart, and has not been the organiser's, cannot put its lobby up against ours.
- If three or more peers still differ after all that, as a false organiser can make them, most peers win.
  Two have no majority, so in the end the organiser's stands.
- A side cannot hear a peer that it removed while apart, so it counts that peer for those who link to it.
"""

from collections import deque
from dataclasses import dataclass

from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.node.outputs import LobbyReplaced, News
from fairtable.room.lobby import keeps_faith, rewrites_the_past
from fairtable.room.notes import (
    MAX_COUNT,
    MAX_PLAYED,
    MAX_REGISTERED,
    MAX_REMOVED,
    MAX_TABLE_PEERS,
    Earlier,
    LobbyNote,
    Plan,
    Registration,
    Topic,
    tidy,
)
from fairtable.room.room import Room
from fairtable.room.times import ANSWER_MS, DEADLOCK_MS, DOUBT_MS, NOTICE_MS, SPLIT_MS, WEIGH_MS

_REMEMBERED_LOBBIES = 32


@dataclass
class _Difference:
    """With a peer that holds another lobby than this one."""

    since_ms: int
    was_apart: bool = False
    was_organiser: bool = False


class LobbyKeeper:
    def __init__(self, room: Room, news: list[News]) -> None:
        self.resumed = True
        """Until this peer has changed the lobby or kept company for a while, others may know better."""
        self._room, self._news = room, news
        self._earlier: deque[LobbyNote] = deque(maxlen=_REMEMBERED_LOBBIES)
        self._differences: dict[bytes, _Difference] = {}
        self._shared: dict[bytes, LobbyNote] = {
            key: each
            for key, each in room.gossip.all_on(Topic.LOBBY).items()
            if room.lobby and not rewrites_the_past(each, room.lobby)
        }
        """By peer, the last lobby that it held in common with this one."""
        self._organiser = (b"", 0)
        """The organiser's peer, and since when."""
        self._organised_ms: dict[bytes, int] = {}
        """When each peer last had cause to think that the lobby was its to change."""
        self._handed_on: tuple[LobbyNote | None, int] = (None, 0)
        """The last lobby that named another organiser, and when it was replaced."""
        self._awaited_ms: dict[bytes, int] = {}
        self._met_ms: dict[bytes, int] = {}
        self._now_ms = self._alone_ms = 0

    @property
    def is_unsettled(self) -> bool:
        """Whether this peer has just met another, and does not know yet whose lobby will stand."""
        apart = (each for each in self._differences.values() if each.was_apart)
        awaited = self._room.gossip.awaited
        is_meeting = any(self._now_ms - self._awaited_ms.get(key, self._now_ms) < DOUBT_MS for key in awaited)
        return is_meeting or any(self._now_ms - each.since_ms < SPLIT_MS for each in apart)

    def has_organised(self, key: bytes) -> bool:
        """Whether a peer is the organiser's, or had cause to think so only moments ago."""
        return self._now_ms - self._organised_ms.get(key, self._now_ms - SPLIT_MS) < SPLIT_MS

    def has_just_met(self, key: bytes) -> bool:
        """A peer's first notes may be stale ones, which it signs afresh within moments."""
        return key in self._met_ms and self._now_ms - self._met_ms[key] < NOTICE_MS

    def edit(self, lobby: LobbyNote, *, by_a_person: bool = True) -> None:
        """Only the organiser's peer may call this."""
        room, apart = self._room, {key for key, each in self._differences.items() if each.was_apart}
        witnesses = tuple(sorted({room.me, *room.present} - apart - room.gossip.awaited))[
            : 2 * MAX_TABLE_PEERS
        ]
        edits = min(lobby.edits + by_a_person, MAX_COUNT)
        self.resumed &= not by_a_person
        self._hold(
            tidy(replace(lobby, removed=lobby.removed[-MAX_REMOVED:], edits=edits, witnesses=witnesses))
        )

    def with_plan(self, lobby: LobbyNote, plan: Plan) -> LobbyNote:
        """A cup that is picked up again keeps the legs that it was listed with."""
        cup = plan.cup.definition if plan.cup else None
        lobby = self.with_called(lobby, *plan.cup.roots) if plan.cup else lobby
        return replace(lobby, plan=replace(plan, cup=None), cup=cup)

    @staticmethod
    def with_called(lobby: LobbyNote, *roots: bytes) -> LobbyNote:
        return replace(lobby, called=tuple(dict.fromkeys((*lobby.called, *roots)))[-MAX_PLAYED:])

    def settle(self, now_ms: int) -> None:
        room, self._now_ms = self._room, now_ms
        lobbies = room.gossip.all_on(Topic.LOBBY)
        theirs = {
            key: lobbies[key] for key in room.present if key in lobbies and key not in room.gossip.awaited
        }
        self._awaited_ms = {key: self._awaited_ms.get(key, now_ms) for key in room.gossip.awaited}
        met_ms = self._met_ms | dict.fromkeys(room.gossip.greeted, now_ms)
        self._met_ms = {key: ms for key, ms in met_ms.items() if now_ms - ms < DOUBT_MS}
        if room.lobby is None:
            if theirs:
                self._hold(max(theirs.values(), key=lambda each: self._weight(each, theirs)))
            return
        self._alone_ms = self._alone_ms if theirs and self._alone_ms else now_ms
        is_confirmed = any(
            each == room.lobby and not room.present[key].resumed for key, each in theirs.items()
        )
        self.resumed &= now_ms - self._alone_ms < ANSWER_MS and not is_confirmed
        self._watch_the_organiser(now_ms)
        self._shared |= {key: each for key, each in lobbies.items() if each == room.lobby}
        self._note_differences(room.lobby, theirs, now_ms)
        if self._differences:
            self._agree(room.lobby, theirs, now_ms)
        if self._organiser[0] == room.me and Topic.LOBBY not in room.gossip.changed:
            self._register(room.lobby)

    def _watch_the_organiser(self, now_ms: int) -> None:
        attendance, (before, held_ms) = self._room.attendance, self._handed_on
        key = attendance.organiser.who.key if attendance.organiser else b""
        if key != self._organiser[0]:
            self._organiser = key, now_ms - NOTICE_MS * (not self._organised_ms)
        self._organised_ms[key] = now_ms
        if now_ms - held_ms < SPLIT_MS and before and (earlier := attendance.organiser_under(before)):
            self._organised_ms[earlier.who.key] = now_ms

    def _note_differences(self, own: LobbyNote, theirs: dict[bytes, LobbyNote], now_ms: int) -> None:
        before, handed_on_ms = self._handed_on
        chosen = self._room.attendance.by_person.get(before.organiser or b"") if before else None
        role_was_open = (
            bool(before) and now_ms - handed_on_ms < SPLIT_MS and not (chosen and chosen.can_answer)
        )
        differences = {key: self._differences.get(key) or _Difference(now_ms) for key in theirs}
        self._differences = {key: each for key, each in differences.items() if theirs[key] != own}
        for key, each in self._differences.items():
            is_unseen = key in self._met_ms and self._room.me not in theirs[key].witnesses
            each.was_apart |= key in self._room.gossip.greeted or is_unseen
            if role_was_open and self._took_the_role_too(key, own, theirs[key]):
                each.was_apart, self._organised_ms[key] = True, now_ms
            each.was_organiser |= self.has_organised(key)

    def _took_the_role_too(self, key: bytes, own: LobbyNote, lobby: LobbyNote) -> bool:
        """Whether a peer named another organiser before it had heard of ours."""
        before, shared = self._handed_on[0], self._shared.get(key)
        has_heard = shared is not None and shared.organiser == own.organiser
        return not has_heard and lobby.organiser not in (own.organiser, before and before.organiser)

    def _agree(self, own: LobbyNote, theirs: dict[bytes, LobbyNote], now_ms: int) -> None:
        leader, since_ms = self._organiser
        if leader in self._differences and self._is_next(own, theirs[leader]):
            if now_ms - since_ms >= NOTICE_MS:
                self._hold(theirs[leader])
            return
        is_old = all(now_ms - each.since_ms >= DEADLOCK_MS for each in self._differences.values())
        if is_old and (len(theirs) > 1 or any(map(self._removed_behind, self._differences))):
            self._end_deadlock(own, theirs)
            return
        if is_old and leader in self._differences and self._is_true(leader, own, theirs[leader]):
            self._give_way(own, theirs[leader])
            return
        rivals = [theirs[key] for key in self._differences if self._is_rival(key, own, theirs)]
        if not rivals:
            return
        sides = {key: each if each in rivals else own for key, each in theirs.items()} | {self._room.me: own}
        best = max([own, *rivals], key=lambda each: self._weight(each, sides))
        changed_ms = max([*self._met_ms.values(), min(each.since_ms for each in self._differences.values())])
        is_sure = now_ms - changed_ms >= WEIGH_MS or (self.resumed and self._weight(best, sides)[1])
        if best != own and is_sure:
            self._give_way(own, best)

    def _end_deadlock(self, own: LobbyNote, theirs: dict[bytes, LobbyNote]) -> None:
        """A side with unheard peers wins a tie: it has heard everyone, and has not given way."""
        sides = theirs | {self._room.me: own}
        held = list(sides.values())
        open_to = [
            each for key, each in sides.items() if held.count(each) > 1 or self._is_true(key, own, each)
        ]

        def support(lobby: LobbyNote) -> tuple[int, bool, tuple[int, int, bool, int, bytes]]:
            holders = (key for key in self._differences if theirs[key] == lobby)
            unheard = {peer for key in holders for peer in self._removed_behind(key)}
            return held.count(lobby) + len(unheard), bool(unheard), self._weight(lobby, sides)

        if (best := max([own, *open_to], key=support)) != own:
            self._give_way(own, best)

    def _removed_behind(self, key: bytes) -> frozenset[bytes]:
        """The peers that this lobby has removed, and that a peer from across a split still links to."""
        links = self._room.present[key].links if self._differences[key].was_apart else ()
        return self._room.removed_peers.intersection(links)

    def _give_way(self, own: LobbyNote, lobby: LobbyNote) -> None:
        if not self.resumed and _as_shown(lobby) != _as_shown(own):
            self._news.append(LobbyReplaced())
        self._hold(lobby)
        # An edit made at once is a new difference. As an old one it would be given up, and made, for ever.
        held = self._room.gossip.all_on(Topic.LOBBY)
        self._differences = {key: each for key, each in self._differences.items() if held[key] != lobby}

    def _is_true(self, key: bytes, own: LobbyNote, lobby: LobbyNote) -> bool:
        """Whether a peer's lobby fits what that peer held before, or else this peer's own past."""
        if key not in self._shared and (own.earlier != Earlier() or not own.witnesses):
            return True  # Each peer converted an evening of an earlier release from what it alone knew.
        return not rewrites_the_past(self._shared.get(key, own), lobby)

    def _is_next(self, own: LobbyNote, lobby: LobbyNote) -> bool:
        return self._room.me in lobby.witnesses and lobby not in self._earlier and keeps_faith(own, lobby)

    def _is_rival(self, key: bytes, own: LobbyNote, theirs: dict[bytes, LobbyNote]) -> bool:
        lobby, difference = theirs[key], self._differences[key]
        is_new = self._now_ms - difference.since_ms < DOUBT_MS
        if is_new and key in own.witnesses and lobby in self._earlier:
            return False  # The last change is still on its way there.
        if not is_new and sum(each == lobby for each in theirs.values()) > 1:
            return True
        if not self._is_true(key, own, lobby):
            return False
        if difference.was_apart:
            return True
        if self._room.me not in lobby.witnesses:
            return difference.was_organiser
        return difference.was_organiser and not is_new and (keeps_faith(own, lobby) or lobby in self._earlier)

    def _weight(self, lobby: LobbyNote, sides: dict[bytes, LobbyNote]) -> tuple[int, int, bool, int, bytes]:
        """People, then machines. Between equal sides, one that has kept its cup comes first."""
        room = self._room
        resumed = {key: card.resumed for key, card in room.present.items()} | {room.me: self.resumed}
        keys = [key for key, each in sides.items() if each == lobby and not resumed[key]]
        has_cup = bool(keys and lobby.cup)
        return sum(map(self._players_at, keys)), len(keys), has_cup, lobby.edits, digest("room/lobby", lobby)

    def _players_at(self, key: bytes) -> int:
        """By the peer's own word. Either lobby's removals would make the two sides count differently."""
        card, listed = self._room.cards.get(key), self._room.member_lists.get(key)
        members = listed.members if card and listed else ()
        players = {each.number for each in members if each.came_to_play or each.wants_seat}
        return len(players.intersection(card.here)) if card else 0

    def _register(self, lobby: LobbyNote) -> None:
        """Write in each newcomer, and the first organiser, so that no later claim can displace them."""
        attendance, known = self._room.attendance, {each.person for each in lobby.register}
        new = [Registration(s.person, s.who, s.moves) for s in attendance.here if s.person not in known]
        changed = replace(lobby, register=(*lobby.register, *new)[:MAX_REGISTERED])
        if (
            lobby.organiser is None
            and (first := attendance.organiser)
            and first.can_answer
            and not first.looks_on
        ):
            changed = replace(changed, organiser=first.person)
        if changed != lobby and not self.is_unsettled:
            self.edit(changed, by_a_person=False)

    def _hold(self, lobby: LobbyNote) -> None:
        if before := self._room.lobby:
            self._earlier.append(before)
            if before.organiser != lobby.organiser:
                self._handed_on = before, self._now_ms
        self._room.gossip.publish(Topic.LOBBY, lobby)


def _as_shown(lobby: LobbyNote) -> object:
    return lobby.plan, lobby.cup, lobby.personal, lobby.removed, lobby.called
