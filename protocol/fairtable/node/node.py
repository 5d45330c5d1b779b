"""One peer's side of a whole evening. Links, commands and time go in; rows, frames and news come out."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from fairtable.keys import Identity
from fairtable.node import inputs as i
from fairtable.node.branching import Branching
from fairtable.node.closure import ClosureWatch
from fairtable.node.cups import CupKeeper
from fairtable.node.following import Following
from fairtable.node.games import HeldGames
from fairtable.node.leaving import Leaving
from fairtable.node.lobby_keeper import LobbyKeeper
from fairtable.node.members import REMOVED, TABLE_FULL, Members, Owner
from fairtable.node.outputs import Archive, CannotDo, Library, Memory, News, Output, Unseated
from fairtable.node.pausing import Pausing
from fairtable.node.permissions import Permissions, protected_by
from fairtable.node.records import RECORD, Records
from fairtable.node.requests import Requests
from fairtable.node.snapshot import Snapshot
from fairtable.node.snapshots import Snapshots
from fairtable.node.starting import Starting
from fairtable.reasons import Why, because
from fairtable.result import Result
from fairtable.room.notes import (
    MAX_RECENT,
    MAX_TABLE_PEERS,
    LobbyNote,
    Marks,
    PeerCard,
    Plan,
    Removal,
    Topic,
    Who,
)
from fairtable.room.room import Room
from fairtable.room.times import TICK_MS
from fairtable.terms import MAX_PEOPLE

NOTE = b"\xc1"
"""Starts a frame for the room. No msgpack value, and so no frame of a match, starts with this byte."""
_TOO_MANY = because("too many machines")


class Node:
    """Read it through `snapshot`. Only `handle`, `gather` and `think_ahead` change anything."""

    def __init__(
        self,
        identity: Identity,
        table_id: bytes,
        library: Library,
        archive: Archive,
        owner: Owner,
        memory: Memory,
        journals: Mapping[bytes, Sequence[bytes]],
        *,
        entropy: bytes,
        epoch: int,
        now_ms: int,
        opening: tuple[str, Plan] | None = None,
    ) -> None:
        """`entropy` is fresh and secret. `epoch` exceeds that of any earlier run, as the time of day does.

        With the opener's name and a plan as `opening`, it opens the table.
        Raises `CannotDo` if a stored game cannot be played.
        """
        self._news: list[News] = []
        news = self._news
        self.room = room = Room(
            identity, table_id, library, memory.notes, archive.results_at(table_id), epoch
        )
        self.lobby_keeper = keeper = LobbyKeeper(room, news)
        self.members = members = Members(room, owner, library, news)
        self.games = games = HeldGames(room, members, identity, library, entropy, news)
        self.records = records = Records(room, games, keeper, archive, news)
        self.cups = cups = CupKeeper(room, entropy)
        self.starting = Starting(
            room, members, games, records, keeper, cups, library, archive.last_order(), news
        )
        self.following = following = Following(room, games, records, news)
        self.branching = Branching(room, games, following, news)
        self.pausing = Pausing(room, games, memory.holds)
        self.requests = Requests(room, members, games, following, keeper, entropy, news)
        self.leaving = Leaving(
            room, games, records, self.starting, self.pausing, patient=not owner.has_screen
        )
        self.may = Permissions(
            room, games, self.starting, following, self.branching, self.pausing, self.requests
        )
        self.closure = ClosureWatch(
            room, games, keeper, self.pausing, self.requests, self.leaving, news, unattended=owner.unattended
        )
        self._snapshots = Snapshots(
            room,
            games,
            self.starting,
            cups.voting,
            following,
            self.branching,
            self.pausing,
            self.requests,
            self.leaving,
            self.closure,
            self.may,
            library.versions.keys(),
        )
        self.snapshot: Snapshot
        """How things stood after the last call of `handle`."""
        self._memory = memory
        self._settled_ms: int | None = None
        games.restore(memory.games, journals, now_ms)
        games.unopened = dict(memory.unopened)
        if opening:
            opener, plan = opening
            keeper.edit(keeper.with_plan(LobbyNote(opener, replace(plan, cup=None)), plan))
            self._settle(now_ms)
            if plan.start_at:
                members.start_a_game(0, is_ready=owner.knows_the_rules)

    def handle(self, now_ms: int, *inputs: i.Input) -> Output:
        """Call it by `due_ms` at the latest. It never raises on what a neighbour sends.

        A refused input raises `CannotDo`, or a move `Illegal`, so give each a call of its own.
        """
        output = Output()
        self.games.sweep(now_ms)
        for each in inputs:
            self._take(each, now_ms)
        if self._settled_ms is None:
            self._refresh(now_ms)
            self._advance(now_ms, output)  # The journals say how the games stand.
        if self._settled_ms is None or now_ms - self._settled_ms >= TICK_MS:
            self.games.changed = True
        self._settle(now_ms)
        self._advance(now_ms, output)
        while self.games.changed or self.room.gossip.changed:
            self._settle(now_ms)
            self._advance(now_ms, output)
        if self._settled_ms == now_ms:
            self.closure.settle()
            self._pass_on_news(output)
            self._snapshots.look_at_the_table()
        self.snapshot = self._snapshots.take()
        if self._settled_ms == now_ms or self.room.unsaved:
            self._remember(output)
        output.sends[:0] = [(key, NOTE + frame) for key, frame in self.room.gossip.drain(now_ms)]
        output.sends += self.records.sends
        self.records.sends.clear()
        output.news += self.room.talk.drain()
        return output

    def gather(self, now_ms: int, arrival: i.Arrival) -> bool:
        """A short cut for a game's parts and votes, most of which only add to a count.

        What it does not take is for `handle`, which is also due at once when the node is `stirred`.
        """
        game = self.games.current
        if game is None or not isinstance(arrival, i.Received) or arrival.frame[:1] == NOTE:
            return False
        return game.match.gather(arrival.key, arrival.frame, now_ms)

    @property
    def due_ms(self) -> int:
        """When to call `handle` if nothing happens before. It is at most `TICK_MS` after the last call."""
        return self.games.tick_ms

    @property
    def stirred(self) -> bool:
        return self.games.current is not None and self.games.current.match.stirred

    def think_ahead(self) -> bool:
        """Call it when what `handle` gave has been sent. If True, call `handle` and then this again."""
        return self.games.current is not None and self.games.current.match.think_ahead()

    def wants_record(self, result: Result) -> bool:
        """Whether to store a record that was `Fetched`."""
        return self.records.wants(result)

    def refusal_for(self, key: bytes) -> str | None:
        """The code of the reason why a peer may not link, if so."""
        room, game = self.room, self.games.live
        if key in room.removed_peers:
            return REMOVED.code
        if key in room.present or (game and key in game.terms.peers):
            return None
        if len({*room.present, *room.gossip.links} - {key}) + 1 >= MAX_TABLE_PEERS:
            return _TOO_MANY.code
        return (
            TABLE_FULL.code
            if len(room.attendance.listed) >= MAX_PEOPLE and key not in room.member_lists
            else None
        )

    def _advance(self, now_ms: int, output: Output) -> None:
        """A game's news goes out between the node's own news from before it and from after it."""
        self._pass_on_news(output)
        self.games.advance(now_ms, output)
        self._pass_on_news(output)

    def _pass_on_news(self, output: Output) -> None:
        self.closure.hear(self._news)
        output.news += self._news
        self._news.clear()

    def _take(self, each: i.Input, now_ms: int) -> None:
        if isinstance(each, i.Arrival):
            return self._arrive(each, now_ms)
        if isinstance(each, i.GameInput):
            return self._play(each, now_ms)
        if isinstance(each, i.Close):
            self.leaving.begin(now_ms, for_good=each.for_good)
        elif isinstance(each, i.PersonInput):
            self._serve(each, now_ms)
        elif isinstance(each, i.LobbyInput):
            self._edit(each)
        else:
            self._obey(each, now_ms)
        self.games.changed = True
        return None

    def _arrive(self, arrival: i.Arrival, now_ms: int) -> None:
        gossip = self.room.gossip
        if isinstance(arrival, i.Linked):
            gossip.link(arrival.key)
        elif isinstance(arrival, i.Unlinked):
            gossip.unlink(arrival.key)
            self.games.unlink(arrival.key)
        elif isinstance(arrival, i.TurnedAway):
            self.closure.turn_away(arrival.why)
            self.games.changed = True
        elif arrival.frame.startswith(RECORD):
            self.records.receive(arrival.key, arrival.frame[len(RECORD) :], now_ms)
        elif arrival.frame[:1] == NOTE:
            gossip.receive(arrival.key, arrival.frame[1:])
        else:
            if gossip.changed - {Topic.MARKS, Topic.TALK} and self._settled_ms is not None:
                self._settle(now_ms)  # The notes before a frame may say which game it is for.
            self.games.receive(arrival.key, arrival.frame, now_ms)

    def _play(self, each: i.GameInput, now_ms: int) -> None:
        if isinstance(each, Marks):
            self.room.gossip.publish(Topic.MARKS, each)
        elif isinstance(each, i.ChooseMove | i.RaceClockAt):
            if (game := self.games.own) is None:
                raise CannotDo(because("game over"))
            if isinstance(each, i.ChooseMove):
                game.match.choose(each.seat, each.move, now_ms, by_person=each.by_person)
            else:
                game.match.report_clock(each.seat, each.clock_ms, now_ms, by_person=each.by_person)
        elif isinstance(each, i.BotsMoved):
            if game := self.games.held.get(each.game):
                game.match.bots_moved(each.token, each.moves, now_ms)
        elif isinstance(each, i.FetchChecked):
            self.records.fetch_checked(each.game, each.result, now_ms)
        else:
            self.records.take(each.result)
            if (game := self.games.held.get(each.game)) and game.stage == "settling":
                self.games.move(game, "checked")

    def _serve(self, wish: i.PersonInput, now_ms: int) -> None:
        members, number = self.members, wish.number
        match wish:
            case i.SitDown():
                self._sit(wish, now_ms)
            case i.Knock():
                self.requests.knock(wish, now_ms)
            case i.GetUp() | i.SetConnected(connected=False) if members.is_gone(number):
                self.requests.withdraw(number)
            case i.SetConnected() if members.is_gone(number):
                pass
            case _ if members.is_gone(number):
                raise CannotDo(because("not seated"))
            case i.SetConnected():
                members.connect(number, now_ms, connected=wish.connected)
            case i.WantSeat():
                members.want_seat(number, wish.wanted)
            case i.GetUp() if number:
                members.unseat(Unseated(number, "left"))
            case i.GetUp():  # Their machine stays, for its guests, until it closes.
                members.want_seat(number, False)
            case i.Ready():
                members.set_ready(number, again=wish.again)
            case i.SetReading():
                members.set_reading(number, wish.reading)
            case i.CastVote() if self.starting.under_way or self.starting.briefing_until_ms is not None:
                raise CannotDo(because("starting"))
            case i.CastVote():
                self.cups.voting.cast(number, wish.game)
            case i.SetColour():
                members.set_colour(number, wish.colour)
            case i.SetAvatar():
                members.set_avatar(number, wish.avatar)
            case i.Decide():
                self.requests.decide(number, wish.request, wish.yes)
            case i.Say() if not self.room.talk.say(number, wish.text, now_ms):
                raise CannotDo(because("too much chat"))

    def _sit(self, wish: i.SitDown, now_ms: int) -> None:
        room, attendee = self.room, self.room.attendance.by_person.get(wish.person)
        removed = any(each.person == wish.person for each in room.lobby.removed) if room.lobby else False
        if removed or (attendee and attendee.who in room.attendance.removed):
            raise CannotDo(REMOVED)
        if attendee is None:
            self.members.sit(wish, self.games.seated)
        elif wish.is_proved and attendee.who.key == room.me and attendee.who.number:
            self.members.seat_again(wish, attendee, None, self.games.seated)
        else:
            self.requests.claim(wish, attendee, now_ms)

    def _edit(self, wish: i.LobbyInput) -> None:
        room, may = self.room, self.may
        match wish:
            case i.SetPlan():
                lobby = self.lobby_keeper.with_plan(self._lobby(may.change_plan(wish.number)), wish.plan)
            case i.SetPersonal(personal=personal):
                lobby = self._lobby(may.change_plan(wish.number) or may.find(personal.person))
                others = [each for each in lobby.personal if each.person != personal.person]
                lobby = replace(lobby, personal=(*others, personal)[-MAX_PEOPLE:])
            case i.HandOn():
                lobby = replace(self._lobby(may.hand_on(wish.number, wish.person)), organiser=wish.person)
            case i.Remove():
                lobby, attendee = (
                    self._lobby(may.remove(wish.number, wish.person)),
                    room.attendance.by_person[wish.person],
                )
                lobby = replace(
                    lobby, removed=(*lobby.removed, Removal(attendee.person, attendee.who, attendee.name))
                )
                if attendee.who.key == room.me:
                    self.members.unseat(Unseated(attendee.who.number, "removed"))
            case i.LetBack():
                lobby = self._lobby(may.organise(wish.number))
                lobby = replace(
                    lobby, removed=tuple(each for each in lobby.removed if each.person != wish.person)
                )
        self.lobby_keeper.edit(lobby)

    def _lobby(self, refusal: Why) -> LobbyNote:
        """The lobby to edit. An organiser who acts keeps the role when an earlier one comes back."""
        lobby, organiser, plan = self.room.lobby, self.room.attendance.organiser, self.starting.plan
        if refusal or lobby is None or organiser is None or plan is None:
            raise CannotDo(refusal)
        chosen = lobby.organiser if organiser.looks_on else organiser.person
        return replace(lobby, organiser=chosen, plan=replace(lobby.plan, start_at=plan.start_at))

    def _obey(self, order: i.Order, now_ms: int) -> None:
        if why := self.may.order(order.number, order.deed):
            raise CannotDo(why)
        game, who = self.games.live, Who(self.room.me, order.number)
        match order.deed:
            case "start" if self.cups.voting.sealed():
                self.lobby_keeper.edit(self.cups.close_ballot(self._lobby("")))
            case "start":
                if self.room.lobby != (lobby := self._lobby("")):
                    self.lobby_keeper.edit(lobby)
                self.members.start_a_game(order.number, is_ready=order.is_ready)
                self.starting.open_briefing(now_ms)
            case "start now" if self.lobby_keeper.is_unsettled:
                raise CannotDo(because("lobby unsettled"))
            case "start now":
                self.members.set_ready(order.number)
                self.starting.start_now(now_ms)
            case "call off":
                lobby, self.starting.call = self._lobby(""), 0
                self.lobby_keeper.edit(replace(lobby, plan=replace(lobby.plan, start_at=0)))
            case "pause" if not self.pausing.paused:
                self.pausing.ask_for("pause", who)
            case "lift" if self.pausing.paused:
                self.pausing.lift(who)
            case "stop":
                self.pausing.ask_for("stop", who)
            case "retake" | "stay" if self.following.branch_on_offer:
                self.following.answer_branch(follow=order.deed == "retake")
            case "retake":
                self.requests.ask_to_retake()
            case "branch" if game:
                self.branching.choose(game, now_ms)
            case "end" if game:
                self.following.end(game, now_ms, for_all=not self.may.organise(order.number))

    def _refresh(self, now_ms: int) -> None:
        game = self.games.own
        self.room.refresh(now_ms, self.members.here(now_ms), protected_by(game.lineup) if game else ())

    def _refresh_if_changed(self, now_ms: int) -> None:
        if self.room.gossip.changed:
            self._refresh(now_ms)
            self.games.changed = True

    def _settle(self, now_ms: int) -> None:
        if not (self.games.changed or self.room.gossip.changed):
            return
        room, games, self._settled_ms = self.room, self.games, now_ms
        games.changed = False
        self._refresh(now_ms)
        self.lobby_keeper.settle(now_ms)
        self._refresh_if_changed(now_ms)
        self.members.settle()
        self._refresh_if_changed(now_ms)
        self.records.settle(now_ms)
        room.gossip.greeted.clear()
        if room.lobby and not self.leaving.closing:
            self.starting.settle(now_ms)
            self.branching.settle(now_ms)
            self.following.settle(now_ms)
            self.requests.settle(now_ms)
        self.pausing.settle(now_ms, closing=self.leaving.closing)
        self.leaving.settle(now_ms)
        if game := games.live:
            held = game.stage == "briefing" or game.gathering or self.pausing.paused or self.pausing.stopped
            game.match.hold(held, now_ms)
        room.gossip.publish(Topic.LINEUP, game.lineup if game else None)
        room.gossip.publish(Topic.CARD, self._card(now_ms))
        games.relink(now_ms)

    def _card(self, now_ms: int) -> PeerCard:
        game, ended = self.games.live, self.games.last_ended
        return PeerCard(
            self.room.gossip.links[: 2 * MAX_TABLE_PEERS],
            self.room.attendance.stamp,
            self.members.here(now_ms),
            () if self.games.own else self.members.ready(),
            self.room.outline,
            self.games.ticket,
            self.starting.call,
            game.id if game else b"",
            begun=bool(game and game.stage == "playing"),
            plays=bool(game and game.plays),
            gathering=bool(game and game.gathering),
            running=tuple(each.id for each in self.games.running(now_ms))[-MAX_RECENT:],
            kept=ended.id if ended else b"",
            shelved=tuple(each.id for each in self.games.shelved)[-MAX_RECENT:],
            declined=self.starting.declined,
            ends=self.following.ends,
            offer=self.branching.offer,
            holds=self.pausing.shown,
            requests=self.requests.own,
            answers=self.requests.answers,
            goodbye=self.leaving.done,
            votes=self.cups.voting.own,
            order=self.starting.order,
            resumed=self.lobby_keeper.resumed,
            reading=tuple(sorted(self.members.reading)),
        )

    def _remember(self, output: Output) -> None:
        room, before = self.room, self._memory
        notes = room.gossip.stored() if room.unsaved else before.notes
        room.unsaved = False
        self._memory = Memory(notes, self.games.stored, self.pausing.stored, dict(self.games.unopened))
        output.memory = self._memory if self._memory != before else None
