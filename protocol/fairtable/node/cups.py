"""The organiser's peer keeps a cup going: it writes each leg's result into the lobby, and counts ballots."""

from contextlib import suppress

from msgspec.structs import replace

from fairtable.node.outputs import CannotDo, Library
from fairtable.node.voting import Voting
from fairtable.room.legs import result_to_write
from fairtable.room.lobby import grace_for
from fairtable.room.notes import MAX_LEGS, CupPlan, Plan
from fairtable.room.room import Room
from fairtable.room.times import DOUBT_MS


class CupKeeper:
    def __init__(self, room: Room, library: Library, entropy: bytes, now_ms: int) -> None:
        self.voting = Voting(room, entropy)
        self._room, self._library = room, library
        self._counting: tuple[object, int] = (None, 0)
        self._idle_since_ms: int | None = None
        self._started_ms = now_ms

    def next_plan(self, plan: Plan, now_ms: int, *, ballot_may_close: bool) -> Plan:
        """Call between games. A peer that lacks the cup leaves it as it is."""
        if (cup := plan.running_cup) and not self._may_be_behind(now_ms):
            with suppress(CannotDo):
                if result := result_to_write(plan.leg, self._room.results, self._room.me, self._room.present):
                    legs = (*cup.legs, result)[:MAX_LEGS]
                    following = CupPlan(cup.name, cup.id, legs, people=cup.people)
                    return self._library.next_leg(replace(plan, cup=following))
                if cup.sealed:
                    return self._count(plan, cup, now_ms)
                sealed = self.voting.sealed()
                if ballot_may_close and sealed and all(each.who in sealed for each in self.voting.voters):
                    return self.close_ballot(plan)
        return plan

    def close_ballot(self, plan: Plan) -> Plan:
        assert plan.cup
        return replace(plan, cup=replace(plan.cup, sealed=tuple(sorted(self.voting.sealed().values()))))

    def unfinished_business(self, plan: Plan) -> str:
        """Why the next leg cannot start yet."""
        cup, room = plan.running_cup, self._room
        if cup and result_to_write(plan.leg, room.results, room.me, room.present):
            return "The last game's points are being added."
        return "The votes are being counted." if cup and cup.sealed else ""

    def goes_on_unasked(self, plan: Plan, now_ms: int, *, idle: bool) -> bool:
        """With nobody at a screen, once the last game is wound up and its players are back, or too late."""
        room, organiser = self._room, self._room.company.organiser
        if not (idle and plan.running_cup and organiser) or organiser.member.has_screen or plan.start_at:
            self._idle_since_ms = None
            return False
        self._idle_since_ms = now_ms if self._idle_since_ms is None else self._idle_since_ms
        awaited = any(each.state == "away" and each.member.wants_seat for each in room.company.listed)
        awaited |= any(room.cards[key].running for key in (room.me, *room.present) if key in room.cards)
        return not awaited or now_ms - self._idle_since_ms >= grace_for(plan)

    def _may_be_behind(self, now_ms: int) -> bool:
        """A peer that has just resumed takes itself for the organiser until it has found the others."""
        room = self._room
        unheard = room.households.keys() - {room.me, *room.present}
        return bool(unheard) and now_ms - self._started_ms < DOUBT_MS

    def _count(self, plan: Plan, cup: CupPlan, now_ms: int) -> Plan:
        """A vote that is not opened within the doubt time is lost."""
        if self._counting[0] != cup.sealed:
            self._counting = cup.sealed, now_ms
        tally = self.voting.opened()
        if tally.total() < len(cup.sealed) and now_ms - self._counting[1] < DOUBT_MS:
            return plan
        counted = replace(cup, choices=(), sealed=(), tally={game: tally[game] for game in cup.choices})
        return self._library.next_leg(replace(plan, cup=counted))
