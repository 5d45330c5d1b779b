"""From the lobby to a game: the briefing, drawing up the terms, and checking another peer's terms."""

from collections.abc import Sequence

from msgspec.structs import replace

from fairtable.node.cups import CupKeeper
from fairtable.node.games import HeldGames
from fairtable.node.members import Members
from fairtable.node.outputs import CannotDo, Failed, Library, Lost, News
from fairtable.room.lobby import draw_up, nonce_for
from fairtable.room.notes import Fixture, PeerCard, Plan, Topic, Who
from fairtable.room.people import Sitter
from fairtable.room.room import Room
from fairtable.room.times import ANSWER_MS, DOUBT_MS, START_MS


class Starting:
    def __init__(
        self,
        room: Room,
        members: Members,
        games: HeldGames,
        cups: CupKeeper,
        library: Library,
        news: list[News],
    ) -> None:
        self.call = 0
        """Not 0 while this peer holds a briefing."""
        self.declined = b""
        self.briefing_until_ms: int | None = None
        """When the briefing on the screens ends, whichever peer holds it."""
        self._room, self._members, self._games, self._library, self._news = (
            room,
            members,
            games,
            library,
            news,
        )
        self._cups = cups
        self._calls = 0
        self._heard = (b"", 0, 0)
        """The organiser's peer, its call, and when that was first heard."""
        self._doubted = (b"", 0)
        self._retry_ms = 0

    @property
    def plan(self) -> Plan | None:
        """`start_at` is for the first game only."""
        room = self._room
        if room.lobby is None or not room.lobby.plan.start_at:
            return room.lobby.plan if room.lobby else None
        spent = any(each.played or each.left for each in room.results.values())
        spent |= any(card.begun for card in room.cards.values())
        return replace(room.lobby.plan, start_at=0) if spent else room.lobby.plan

    @property
    def under_way(self) -> bool:
        return bool(self._games.own) or any(card.game and card.plays for card in self._room.present.values())

    @property
    def next_up(self) -> list[Sitter]:
        return self._room.company.queue[: self._room.lobby.plan.max_seats] if self._room.lobby else []

    def is_ready(self, who: Who) -> bool:
        if who.key == self._room.me:
            return who.number in self._members.ready()
        card = self._room.present.get(who.key)
        return card is not None and card.ready_for == self._room.outline and who.number in card.ready

    def lacking(self, game: str, sitters: Sequence[Sitter]) -> list[Sitter]:
        """Those whose machines have other rules or bots for a game than the organiser's machine has."""
        households, organiser = self._room.households, self._room.company.organiser
        keys = {sitter.who.key for sitter in sitters} | ({organiser.who.key} if organiser else set())
        if organiser is None or len(keys) == 1:
            return []
        wanted = households[organiser.who.key].versions.get(game)
        return [s for s in sitters if wanted is None or households[s.who.key].versions.get(game) != wanted]

    def cannot_start(self) -> str:
        plan, sitters, game = self.plan, self.next_up, self._games.live
        if self.briefing_until_ms is not None or (game and game.stage == "briefing"):
            return "The game is starting."
        if self.under_way:
            return "A game is under way."
        if plan is None or not sitters:
            return "Nobody has taken a seat yet."
        if why := self._cups.unfinished_business(plan):
            return why
        if lacking := self.lacking(plan.game, sitters):
            return (
                f"The machine of {lacking[0].name} lacks this game, or has other rules or bots for it. "
                "Pick another game, upgrade the older machine, or play from a browser."
            )
        try:
            self._library.prepare(plan, sitters)
        except CannotDo as error:
            return str(error)
        return ""

    def open_briefing(self, now_ms: int) -> None:
        self._calls += 1
        self.call = self._calls
        self._heard = self._room.me, self.call, now_ms

    def start_now(self, now_ms: int) -> None:
        """With those who are ready. Raises `CannotDo` if they cannot play by themselves."""
        room, plan = self._room, self.plan
        assert plan
        ready = [sitter for sitter in room.company.queue if self.is_ready(sitter.who)]
        if not (sitters := [s for s in ready if s not in self.lacking(plan.game, ready)][: plan.max_seats]):
            raise CannotDo("Nobody is ready yet.")
        keys, salt = dict.fromkeys(sitter.who.key for sitter in sitters), self._games.ticket
        tickets = tuple(salt if key == room.me else room.present[key].ticket for key in keys)
        terms = draw_up(plan, sitters, nonce_for(room.table_id, tickets, salt), self._library.prepare)
        self.call = 0
        fixture = Fixture(terms, tuple(sitter.who for sitter in sitters), tickets, salt, leg=plan.leg)
        self._games.follow(fixture, now_ms, plays=room.me in keys, late=False)

    def settle(self, now_ms: int) -> None:
        room, organiser = self._room, self._room.company.organiser
        caller = organiser.who.key if organiser else b""
        self._call_off_if_failed(caller, now_ms)
        leads = caller == room.me and not self.under_way
        if leads and not self.call:
            self._keep_the_cup(now_ms)
        unasked = bool(self.plan and self._cups.goes_on_unasked(self.plan, now_ms, idle=leads))
        if not leads:
            self.call = 0
        elif Topic.LOBBY not in room.gossip.changed:
            self._hold_briefing(now_ms, unasked=unasked)
        card = room.present.get(caller, PeerCard())
        if card.game and not card.begun and not self._games.own:
            self._consider(caller, now_ms)
        call = self.call or card.call
        if (caller, call) != self._heard[:2]:
            self._heard = caller, call, now_ms
        until_ms = self._heard[2] + ANSWER_MS
        shown = call and not self.under_way and now_ms < until_ms + DOUBT_MS
        self.briefing_until_ms = until_ms if shown else None

    def _keep_the_cup(self, now_ms: int) -> None:
        room, plan = self._room, self.plan
        if room.lobby and plan and plan.running_cup:
            all_came = plan.start_at <= len(self.next_up)
            if (following := self._cups.next_plan(plan, now_ms, ballot_may_close=all_came)) != plan:
                room.edit(replace(room.lobby, plan=following))
                self._retry_ms = 0

    def _hold_briefing(self, now_ms: int, *, unasked: bool) -> None:
        plan, sitters, voting = self.plan, self.next_up, self._cups.voting
        is_due = plan and 0 < plan.start_at <= len(sitters) and not (voting.cup and voting.voters)
        if not self.call and (is_due or unasked) and now_ms >= self._retry_ms:
            self._retry_ms = now_ms + DOUBT_MS
            if not self.cannot_start():
                self.open_briefing(now_ms)
        overdue = now_ms >= self._heard[2] + ANSWER_MS
        if self.call and (overdue or all(self.is_ready(sitter.who) for sitter in sitters)):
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
        if caller in room.present and not game.fixture.root:
            asked.append(room.present[caller])
        refused = any(card.declined == game.id or (card.goodbye and game.id != card.game) for card in asked)
        if refused or now_ms - game.since_ms > START_MS:
            self.declined = game.id
            self._news.append(Lost("called off"))
            parents = [each for each in self._games.shelved if each.id == game.fixture.salt]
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
        if (fixture := room.fixture_of(caller)) is None or fixture.root:
            return
        plays = room.me in fixture.terms.peers
        why = self._objection(fixture) if plays else None
        if why is None:
            games.follow(fixture, now_ms, plays=plays, late=False)
        elif self._doubted[0] != game_id:
            self._doubted = game_id, now_ms
        elif now_ms - self._doubted[1] >= DOUBT_MS:
            self.declined = game_id
            self._news += [Failed(f"This machine did not join the game. {why}")] if why else []

    def _objection(self, fixture: Fixture) -> str | None:
        """None if these are the terms of this peer's own briefing. Empty if it has merely moved on."""
        room, plan = self._room, self.plan
        sitters = [room.company.people[who] for who in fixture.players if who in room.company.people]
        own = [sitter for sitter in sitters if sitter.who.key == room.me]
        agreed = all(s.member.wants_seat and self._members.agrees(s.who.number) for s in own)
        if plan is None or not agreed or self._games.ticket not in fixture.tickets:
            return ""
        if not len(fixture.players) == len(sitters) == len(set(fixture.players)) <= plan.max_seats:
            return ""
        nonce = nonce_for(room.table_id, fixture.tickets, fixture.salt)
        try:
            fits = (draw_up(plan, sitters, nonce, self._library.prepare), plan.leg) == (
                fixture.terms,
                fixture.leg,
            )
        except CannotDo as error:
            return str(error)
        return None if fits else "Its terms are not those that the briefing showed."
