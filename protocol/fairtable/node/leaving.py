"""This peer's own going: it stays a moment for those who still need it, and then says goodbye."""

from fairtable.node.games import HeldGames
from fairtable.node.pausing import Pausing
from fairtable.node.records import Records
from fairtable.node.starting import Starting
from fairtable.room.lobby import grace_for
from fairtable.room.notes import Who
from fairtable.room.room import Room
from fairtable.room.times import ANSWER_MS, BREAK_MS, LEAVE_MS


class Leaving:
    def __init__(
        self,
        room: Room,
        games: HeldGames,
        records: Records,
        starting: Starting,
        pausing: Pausing,
        *,
        patient: bool,
    ) -> None:
        """A `patient` peer has no screen, so it gives a finished game the whole grace time."""
        self.closing = self.done = False
        self.deserted = False
        """Nobody is left who could start a game, and none will start by itself."""
        self.stranded = False
        """This peer came back to a game, and nobody else has."""
        self._room, self._games, self._records = room, games, records
        self._starting, self._pausing = starting, pausing
        self._stranded_since_ms: int | None = None
        self._patient = patient
        self._for_good = self._waits = False
        self._until_ms = 0
        self._in_company_ms: int | None = None

    def begin(self, now_ms: int, *, for_good: bool) -> None:
        """Unless `for_good`, this peer keeps its seats. While all stand still, no bot takes them."""
        games, ended = self._games, self._games.last_ended
        self.closing, self._for_good = True, for_good
        self._until_ms = now_ms + (
            max(ended.terms.grace_ms, LEAVE_MS) if ended and self._patient else LEAVE_MS
        )
        if (game := games.live) is None:
            return
        self._until_ms = now_ms + LEAVE_MS
        # After a stop all come back, and the others may have seen this game begin.
        is_dropped = game.stage == "briefing" and not (game.lineup.is_branch or self._pausing.stopped)
        if for_good or not game.plays or is_dropped:
            games.release(game, now_ms, tell=True)
        elif not (
            self._pausing.stopped or game.gathering or game.stage == "briefing" or len(game.roster) == 1
        ):
            game.match.leave(now_ms)
            self._waits = True

    def settle(self, now_ms: int) -> None:
        if not self.closing:
            self._notice_desertion(now_ms)
            self._notice_stranding(now_ms)
        elif not self.done and (now_ms >= self._until_ms or not self._is_needed(now_ms)):
            self.done = True
            for game in list(self._games.held.values()):
                if game.stage == "checked" or (self._for_good and game.stage != "released"):
                    self._games.release(game, now_ms)

    def _is_needed(self, now_ms: int) -> bool:
        games, ended = self._games, self._games.last_ended
        if any(not game.live or (self._waits and not game.match.can_close) for game in games.running(now_ms)):
            return True
        if ended is None:
            return False
        is_followed = any(card.game == ended.id for card in self._room.present.values())
        return is_followed or self._records.is_needed_by_others(ended.id)

    def _notice_stranding(self, now_ms: int) -> None:
        game = self._games.own
        if not (game and game.gathering) or self._room.present or self._stranded_since_ms is None:
            self._stranded_since_ms = now_ms
        self.stranded = (
            game is not None and now_ms - self._stranded_since_ms >= game.terms.grace_ms + ANSWER_MS
        )

    def _notice_desertion(self, now_ms: int) -> None:
        room, plan = self._room, self._starting.plan
        own = room.attendance.people.get(Who(room.me, 0))
        others = [attendee for attendee in room.attendance.listed if attendee is not own]
        hopeful = plan is None or own is None or bool(self._games.running(now_ms)) or self._starting.under_way
        between_legs = bool(plan and plan.running_cup and plan.running_cup.legs)
        here = (attendee for attendee in others if attendee.state == "here")
        hopeful = hopeful or any(s.member.has_screen or (s.looks_on and not between_legs) for s in here)
        if plan and own and plan.start_at:
            hopeful = hopeful or own.member.arrival == 1 or bool(self._starting.next_up)
        elif plan and plan.running_cup:
            hopeful = hopeful or not self._starting.cannot_start()
        if hopeful or self._in_company_ms is None:
            self._in_company_ms = now_ms
        wait_ms = grace_for(plan) if plan and others else 0
        served = (s for s in others if s.who.number and s.who.key in (room.me, *room.present))
        if between_legs and any(
            attendee.member.wants_seat for attendee in served
        ):  # Their phones are locked.
            wait_ms = max(wait_ms, BREAK_MS)
        self.deserted = not hopeful and now_ms - self._in_company_ms >= wait_ms
