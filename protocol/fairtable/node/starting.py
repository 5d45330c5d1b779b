"""From the lobby to a game: the briefing, drawing up the terms, and checking another peer's terms."""

from collections.abc import Sequence

from msgspec.structs import replace

from fairtable.node.cups import CupKeeper
from fairtable.node.games import HeldGames
from fairtable.node.lobby_keeper import LobbyKeeper
from fairtable.node.members import Members
from fairtable.node.outputs import CannotDo, Failed, Library, Lost, News
from fairtable.node.records import Records
from fairtable.reasons import Why, because, why_of
from fairtable.room.lobby import draw_up, first_in_line, nonce_for
from fairtable.room.notes import MAX_COUNT, Lineup, PeerCard, Plan, Topic, Who
from fairtable.room.people import Attendee
from fairtable.room.room import Room
from fairtable.room.times import ANSWER_MS, DOUBT_MS, READING_MS, START_MS
from fairtable.terms import MAX_PEOPLE

MOST_ORDER_STEP = 1 << 20
"""How far another peer's word can move the order of games on at once, so that nobody can use it up."""


class Starting:
    def __init__(
        self,
        room: Room,
        members: Members,
        games: HeldGames,
        records: Records,
        keeper: LobbyKeeper,
        cups: CupKeeper,
        library: Library,
        last_order: int,
        news: list[News],
    ) -> None:
        self.call = 0
        """Not 0 while this peer holds a briefing."""
        self.declined = b""
        self.briefing_until_ms: int | None = None
        """When the briefing on the screens ends, whichever peer holds it."""
        self.awaits_result = False
        """Whether a game has ended whose result is still on its way, so that no cup can go on yet."""
        self._room, self._members, self._games, self._records = room, members, games, records
        self._keeper, self._cups, self._library, self._news = keeper, cups, library, news
        self._last_order = last_order
        self._calls = 0
        self._heard = (b"", 0, 0)
        """The organiser's peer, its call, and when that was first heard."""
        self._read_ms: int | None = None
        """When someone who is not ready last had the rules open."""
        self._doubted = (b"", 0)
        self._retry_ms = 0

    @property
    def plan(self) -> Plan | None:
        """`start_at` is for the first game only."""
        room = self._room
        if room.plan is None or not room.plan.start_at:
            return room.plan
        spent = any(each.records or each.left for each in room.game_lists.values())
        spent |= any(card.begun or card.kept for card in room.cards.values())
        return replace(room.plan, start_at=0) if spent else room.plan

    @property
    def order(self) -> int:
        """The highest `Occasion.order` that this peer knows of."""
        counted = self._room.counted
        return max(self._last_order, counted[-1].occasion.order if counted else 0)

    @property
    def under_way(self) -> bool:
        return bool(self._games.own) or any(card.game and card.plays for card in self._room.present.values())

    @property
    def next_up(self) -> list[Attendee]:
        return first_in_line(self._room.plan, self._room.attendance.queue) if self._room.plan else []

    def is_ready(self, who: Who) -> bool:
        if who.key == self._room.me:
            return who.number in self._members.ready()
        card = self._room.present.get(who.key)
        return card is not None and card.ready_for == self._room.outline and who.number in card.ready

    def is_reading(self, who: Who) -> bool:
        if who.key == self._room.me:
            return who.number in self._members.reading
        return who.number in self._room.present.get(who.key, PeerCard()).reading

    def lacking(self, game: str, attendees: Sequence[Attendee]) -> list[Attendee]:
        """The people whose machines have other rules or bots for a game than the organiser's has."""
        member_lists, organiser = self._room.member_lists, self._room.attendance.organiser
        keys = {attendee.who.key for attendee in attendees} | ({organiser.who.key} if organiser else set())
        if organiser is None or len(keys) == 1:
            return []
        wanted = member_lists[organiser.who.key].versions.get(game)
        return [
            s for s in attendees if wanted is None or member_lists[s.who.key].versions.get(game) != wanted
        ]

    def cannot_start(self) -> Why:
        plan, attendees, game = self.plan, self.next_up, self._games.live
        if self.briefing_until_ms is not None or (game and game.stage == "briefing"):
            return because("starting")
        if self.under_way:
            return because("under way")
        if plan is None or not attendees:
            return because("no players")
        if plan.running_cup and self.awaits_result:
            return because("adding points")
        if self._cups.voting.cup and self._cups.voting.cup.closed:
            return because("counting votes")
        if lacking := self.lacking(plan.game, attendees):
            return because("lacks the game", name=lacking[0].name)
        try:
            self._library.prepare(plan, attendees)
        except CannotDo as error:
            return why_of(error)
        return ""

    def open_briefing(self, now_ms: int) -> None:
        self._calls += 1
        self.call = self._calls
        self._heard = self._room.me, self.call, now_ms

    def start_now(self, now_ms: int) -> None:
        """Start with the people who are ready. Raises `CannotDo` if they cannot play by themselves."""
        room, plan = self._room, self.plan
        assert plan
        ready = [attendee for attendee in room.attendance.queue if self.is_ready(attendee.who)]
        able = [attendee for attendee in ready if attendee not in self.lacking(plan.game, ready)]
        if not (attendees := first_in_line(plan, able)):
            raise CannotDo(because("nobody ready"))
        keys, salt = dict.fromkeys(attendee.who.key for attendee in attendees), self._games.ticket
        tickets = tuple(salt if key == room.me else room.present[key].ticket for key in keys)
        theirs = max((card.order for card in room.present.values()), default=0)
        order = min(max(self.order, theirs), self.order + MOST_ORDER_STEP, MAX_COUNT - 1) + 1
        nonce = nonce_for(room.table_id, tickets, salt)
        offered = self.next_up
        waiting = [attendee.person for attendee in room.attendance.queue if attendee not in offered]
        terms = draw_up(room.table_id, plan, attendees, nonce, order, self._library, waiting[:MAX_PEOPLE])
        self.call = 0
        if plan.running_cup and room.lobby:
            self._keeper.edit(self._keeper.with_called(room.lobby, terms.root))
        lineup = Lineup(terms, tuple(attendee.who for attendee in attendees), tickets, salt)
        self._games.follow(lineup, now_ms, plays=room.me in keys, late=False)

    def settle(self, now_ms: int) -> None:
        room, organiser = self._room, self._room.attendance.organiser
        caller = organiser.who.key if organiser else b""
        self._call_off_if_failed(caller, now_ms)
        settling = any(game.stage == "settling" for game in self._games.held.values())
        self.awaits_result = settling or self._records.is_coming(now_ms)
        leads = caller == room.me and not self.under_way
        if leads and not self.call:
            self._keep_the_cup(now_ms)
        unasked = bool(self.plan and self._cups.goes_on_unasked(self.plan, now_ms, idle=leads))
        if not leads:
            self.call = 0
        elif not room.gossip.changed & {Topic.LOBBY, Topic.GAMES}:
            self._hold_briefing(now_ms, unasked=unasked)
        card = room.present.get(caller, PeerCard())
        if card.game and not card.begun and not self._games.own:
            self._consider(caller, now_ms)
        call = self.call or card.call
        if (caller, call) != self._heard[:2]:
            self._heard = caller, call, now_ms
        until_ms = self._deadline_ms(now_ms)
        shown = call and not self.under_way and now_ms < until_ms + DOUBT_MS
        self.briefing_until_ms = until_ms if shown else None

    def _deadline_ms(self, now_ms: int) -> int:
        """A briefing waits for a reader, and gives them a few seconds more once they close the rules."""
        since_ms = self._heard[2]
        if any(self.is_reading(s.who) and not self.is_ready(s.who) for s in self.next_up):
            self._read_ms = now_ms
            return since_ms + READING_MS
        after_reading_ms = since_ms if self._read_ms is None else self._read_ms + ANSWER_MS // 3
        return min(max(since_ms + ANSWER_MS, after_reading_ms), since_ms + READING_MS)

    def _keep_the_cup(self, now_ms: int) -> None:
        lobby, plan = self._room.lobby, self.plan
        if lobby and plan and plan.running_cup and not self._keeper.is_unsettled:
            all_came = plan.start_at <= len(self.next_up)
            if (tended := self._cups.tend_ballot(lobby, now_ms, may_close=all_came)) != lobby:
                self._keeper.edit(tended, by_a_person=False)

    def _hold_briefing(self, now_ms: int, *, unasked: bool) -> None:
        plan, attendees, voting = self.plan, self.next_up, self._cups.voting
        is_due = plan and 0 < plan.start_at <= len(attendees) and not (voting.cup and voting.voters)
        is_counting = self.awaits_result or (voting.cup and voting.cup.closed) or self._keeper.is_unsettled
        if not self.call and (is_due or unasked) and now_ms >= self._retry_ms and not is_counting:
            self._retry_ms = now_ms + DOUBT_MS
            if not self.cannot_start():
                self.open_briefing(now_ms)
        overdue = now_ms >= self._deadline_ms(now_ms)
        all_ready = all(self.is_ready(attendee.who) for attendee in attendees)
        if self.call and (overdue or (all_ready and not self._keeper.is_unsettled)):
            try:
                self.start_now(now_ms)
            except CannotDo:
                self.call = 0
                self._news.append(Lost("unready"))

    def _call_off_if_failed(self, caller: bytes, now_ms: int) -> None:
        """A branch that does not start gives way to the game that it came from."""
        game, room = self._games.live, self._room
        if game is None or game.stage != "briefing":
            return
        players = [room.present[key] for key in game.terms.peers if key in room.present]
        if any(card.game == game.id and card.begun for card in players):
            return
        asked = [card for key, card in room.cards.items() if key in game.terms.starters and key != room.me]
        if caller in room.present and not game.lineup.is_branch:
            asked.append(room.present[caller])
        refused = any(card.declined == game.id or (card.goodbye and game.id != card.game) for card in asked)
        if refused or now_ms - game.since_ms > START_MS:
            self.declined = game.id
            self._news.append(Lost("called off"))
            parents = [each for each in self._games.shelved if each.id == game.lineup.salt]
            if game.plays and parents:
                self._games.take_up(parents[0], now_ms)
            else:
                self._games.move(game, "shelved" if game.plays else "released")

    def _consider(self, caller: bytes, now_ms: int) -> None:
        """Join or watch the organiser's game. Terms that do not fit get a moment for late notes to come."""
        room, games = self._room, self._games
        game_id = room.present[caller].game
        if game_id == self.declined or game_id in games.held or game_id in games.forsaken:
            return
        if (lineup := room.lineup_of(caller)) is None or lineup.is_branch or lineup.old_occasion:
            return
        plays = room.me in lineup.terms.peers
        why = self._objection(lineup) if plays else None
        if why is None:
            games.follow(lineup, now_ms, plays=plays, late=False)
        elif self._doubted[0] != game_id:
            self._doubted = game_id, now_ms
        elif now_ms - self._doubted[1] >= DOUBT_MS:
            self.declined = game_id
            self._news += [Failed(because("did not join", why=why))] if why else []

    def _objection(self, lineup: Lineup) -> Why | None:
        """None if these are the terms of this peer's own briefing. Empty if it has merely moved on."""
        room, plan = self._room, self.plan
        attendees = [room.attendance.people[who] for who in lineup.players if who in room.attendance.people]
        own = [attendee for attendee in attendees if attendee.who.key == room.me]
        allowances = room.allowances_of(attendees)
        agreed = all(s.member.wants_seat and self._members.agrees(s.who.number, allowances) for s in own)
        if plan is None or not agreed or self._games.ticket not in lineup.tickets:
            return ""
        if not len(lineup.players) == len(attendees) == len(set(lineup.players)) <= plan.max_seats:
            return ""
        nonce = nonce_for(room.table_id, lineup.tickets, lineup.salt)
        order, waiting = lineup.occasion.order, lineup.occasion.waiting
        try:
            terms = draw_up(room.table_id, plan, attendees, nonce, order, self._library, waiting)
        except CannotDo as error:
            return why_of(error)
        return None if terms == lineup.terms else because("other terms")
