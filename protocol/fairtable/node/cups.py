"""The organiser's peer keeps a cup going: it closes each ballot, and starts the next leg if nobody can."""

from msgspec.structs import replace

from fairtable.node.voting import Voting
from fairtable.room.ballot import opened_votes
from fairtable.room.lobby import grace_for
from fairtable.room.notes import MAX_RECENT, ClosedBallot, LobbyNote, Plan
from fairtable.room.room import Room
from fairtable.room.times import DOUBT_MS
from fairtable.terms import MAX_PEOPLE


class CupKeeper:
    def __init__(self, room: Room, entropy: bytes) -> None:
        self.voting = Voting(room, entropy)
        self._room = room
        self._counting = (b"", 0)
        """The leg whose votes are being opened, and since when."""
        self._idle_since_ms: int | None = None

    def tend_ballot(self, lobby: LobbyNote, now_ms: int, *, may_close: bool) -> LobbyNote:
        """Call between games. Close the ballot once all have voted, and copy in the votes as they open."""
        room = self._room
        if not (room.plan and (cup := room.plan.running_cup)):
            return lobby
        if (ballot := room.closed_ballot(cup)) is None:
            sealed = self.voting.sealed()
            all_voted = sealed and all(each.who in sealed for each in self.voting.voters)
            return self.close_ballot(lobby) if may_close and all_voted else lobby
        if self._counting[0] != ballot.leg:
            self._counting = ballot.leg, now_ms
        opened = opened_votes(ballot, room.cards.values())
        is_late = len(opened) < len(ballot.sealed) and now_ms - self._counting[1] >= DOUBT_MS
        counted = replace(ballot, opened=tuple(opened.values()), overdue=ballot.overdue or is_late)
        return replace(lobby, ballots=tuple(counted if each is ballot else each for each in lobby.ballots))

    def close_ballot(self, lobby: LobbyNote) -> LobbyNote:
        assert self.voting.cup
        ballot = ClosedBallot(
            self.voting.cup.next_leg, tuple(sorted(self.voting.sealed().values()))[:MAX_PEOPLE]
        )
        return replace(lobby, ballots=(*lobby.ballots, ballot)[-MAX_RECENT:])

    def goes_on_unasked(self, plan: Plan, now_ms: int, *, idle: bool) -> bool:
        """With nobody at a screen, once the last game is wound up and its players are back, or too late."""
        room, organiser = self._room, self._room.attendance.organiser
        if not (idle and plan.running_cup and organiser) or organiser.member.has_screen or plan.start_at:
            self._idle_since_ms = None
            return False
        self._idle_since_ms = now_ms if self._idle_since_ms is None else self._idle_since_ms
        awaited = any(each.state == "away" and each.member.wants_seat for each in room.attendance.listed)
        awaited |= any(room.cards[key].running for key in (room.me, *room.present) if key in room.cards)
        return not awaited or now_ms - self._idle_since_ms >= grace_for(plan)
