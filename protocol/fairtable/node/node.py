"""One peer's side of a whole evening. Links, wishes and time go in; rows, frames and news come out."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from fairtable.keys import Identity
from fairtable.node import inputs as i
from fairtable.node.branching import Branching
from fairtable.node.cups import CupKeeper
from fairtable.node.following import Following
from fairtable.node.games import HeldGames
from fairtable.node.leaving import Leaving
from fairtable.node.members import TABLE_FULL, Members, Owner
from fairtable.node.outputs import CannotDo, Library, Memory, News, Output, Unseated
from fairtable.node.pausing import Pausing
from fairtable.node.permissions import Permissions, protected_by
from fairtable.node.requests import Requests
from fairtable.node.starting import Starting
from fairtable.room.notes import (
    MAX_PEOPLE,
    MAX_RECENT,
    MAX_TABLE_PEERS,
    LobbyNote,
    Marks,
    PeerCard,
    Topic,
    Who,
)
from fairtable.room.room import Room
from fairtable.room.times import TICK_MS

NOTE = b"\xc1"
"""Starts a frame for the room. No msgpack value, and so no frame of a match, starts with this byte."""
REMOVED = "You were removed from this table."
_TOO_MANY = (
    f"That table is full: it has {MAX_TABLE_PEERS} machines.\nJoin from a phone, or open another table."
)


class Node:
    """Its parts are there to be read. Only `handle`, `gather` and `think_ahead` change anything."""

    def __init__(
        self,
        identity: Identity,
        table_id: bytes,
        library: Library,
        owner: Owner,
        memory: Memory,
        journals: Mapping[bytes, Sequence[bytes]],
        *,
        entropy: bytes,
        epoch: int,
        now_ms: int,
        opening: LobbyNote | None = None,
    ) -> None:
        """`entropy` is fresh and secret. `epoch` exceeds that of any earlier run, as the time of day does.

        With `opening`, this peer opens the table. Raises `CannotDo` if a stored game cannot be played.
        """
        self._news: list[News] = []
        news = self._news
        self.room = room = Room(identity, table_id, memory.notes, epoch)
        self.members = members = Members(room, owner, library.versions, news)
        self.games = games = HeldGames(room, members, identity, library, entropy, news)
        self.cups = CupKeeper(room, library, entropy, now_ms)
        self.starting = Starting(room, members, games, self.cups, library, news)
        self.following = following = Following(room, games, news)
        self.branching = Branching(room, games, following, news)
        self.pausing = Pausing(room, games, memory.hold)
        self.requests = Requests(room, members, games, following, entropy, news)
        self.leaving = Leaving(room, games, self.starting, self.pausing, patient=not owner.has_screen)
        self.may = Permissions(
            room, games, self.starting, following, self.branching, self.pausing, self.requests
        )
        self._memory = memory
        self._settled_ms: int | None = None
        games.restore(memory.games, journals, now_ms)
        if opening:
            room.edit(opening)
            self._settle(now_ms)
            if opening.plan.start_at:
                members.set_ready(0)

    def handle(self, now_ms: int, *inputs: i.Input) -> Output:
        """Call it at least every `TICK_MS`. It never raises on what a neighbour sends.

        A wish that is refused raises `CannotDo`, or a move `Illegal`, so give each a call of its own.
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
        if self._settled_ms == now_ms or self.room.unsaved:
            self._remember(output)
        output.sends[:0] = [(key, NOTE + frame) for key, frame in self.room.gossip.drain(now_ms)]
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
    def stirred(self) -> bool:
        return self.games.current is not None and self.games.current.match.stirred

    def think_ahead(self) -> bool:
        """Call it when what `handle` gave has been sent. True if `handle` now has more to send."""
        return self.games.current is not None and self.games.current.match.think_ahead()

    def refusal_for(self, key: bytes) -> str | None:
        """Why a peer may not link, if so."""
        room, game = self.room, self.games.live
        if Who(key, 0) in room.removed:
            return REMOVED
        if key in room.present or (game and key in game.terms.peers):
            return None
        if len({*room.present, *room.gossip.links} - {key}) + 1 >= MAX_TABLE_PEERS:
            return _TOO_MANY
        return TABLE_FULL if len(room.company.listed) >= MAX_PEOPLE and key not in room.households else None

    def _advance(self, now_ms: int, output: Output) -> None:
        """A game's news goes out between the node's own news from before it and from after it."""
        output.news += self._news
        self._news.clear()
        self.games.advance(now_ms, output)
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
                raise CannotDo("That game is over.")
            if isinstance(each, i.ChooseMove):
                game.choose(each, now_ms)
            else:
                game.match.report_clock(each.seat, each.clock_ms, now_ms, each.by_person)
        elif game := self.games.held.get(each.game):
            if isinstance(each, i.BotsMoved):
                game.match.bots_moved(each.token, each.moves, now_ms)
            elif game.stage == "settling":
                self.games.move(game, "checked")

    def _serve(self, wish: i.PersonInput, now_ms: int) -> None:
        members, number = self.members, wish.number
        match wish:
            case i.SitDown():
                members.sit(wish, self.games.own.seats if self.games.own else ())
            case i.ClaimPlace():
                self.requests.claim(wish, now_ms)
            case i.GetUp() | i.SetConnected(connected=False) if members.is_gone(number):
                self.requests.withdraw(number)
            case i.SetConnected() if members.is_gone(number):
                pass
            case _ if members.is_gone(number):
                raise CannotDo("Sit down first.")
            case i.SetConnected():
                members.connect(number, now_ms, connected=wish.connected, briefed=wish.briefed)
            case i.WantSeat():
                members.want_seat(number, wish.wanted)
            case i.GetUp() if number:
                members.unseat(Unseated(number, "left"))
            case i.GetUp():  # Their machine stays, for its guests, until it closes.
                members.want_seat(number, False)
            case i.Ready():
                members.set_ready(number, again=wish.again)
            case i.CastVote() if self.starting.under_way or self.starting.briefing_until_ms is not None:
                raise CannotDo("The game is starting.")
            case i.CastVote():
                self.cups.voting.cast(number, wish.game)
            case i.SetColour():
                members.set_colour(number, wish.colour)
            case i.Decide():
                self.requests.decide(number, wish.request, wish.yes)
            case i.Say() if not self.room.talk.say(number, wish.text, now_ms):
                raise CannotDo("That is a lot of messages. Wait a moment before the next.")

    def _edit(self, wish: i.LobbyInput) -> None:
        room, may = self.room, self.may
        match wish:
            case i.SetPlan():
                lobby = replace(self._lobby(may.change_plan(wish.number)), plan=wish.plan)
            case i.SetPersonal(personal=personal):
                lobby = self._lobby(may.change_plan(wish.number) or may.find(personal.who))
                others = [each for each in lobby.personal if room.company.now(each.who) != personal.who]
                lobby = replace(lobby, personal=(*others, personal)[-MAX_PEOPLE:])
            case i.HandOn():
                lobby = replace(self._lobby(may.hand_on(wish.number, wish.who)), organiser=wish.who)
            case i.Remove():
                lobby = self._lobby(may.remove(wish.number, wish.who))
                lobby = replace(lobby, removed=(*lobby.removed, wish.who))
                if wish.who.key == room.me:
                    self.members.unseat(Unseated(wish.who.number, "removed"))
        room.edit(lobby)

    def _lobby(self, refusal: str) -> LobbyNote:
        """The lobby to edit. An organiser who acts keeps the role when an earlier one comes back."""
        room, organiser = self.room, self.room.company.organiser
        if refusal or room.lobby is None or organiser is None:
            raise CannotDo(refusal)
        chosen = room.lobby.organiser if organiser.looks_on else organiser.who
        return replace(room.lobby, organiser=chosen, plan=self.starting.plan or room.lobby.plan)

    def _obey(self, order: i.Order, now_ms: int) -> None:
        if why := self.may.order(order.number, order.deed):
            raise CannotDo(why)
        game, who = self.games.live, Who(self.room.me, order.number)
        match order.deed:
            case "start" if self.cups.voting.sealed():
                lobby = self._lobby("")
                self.room.edit(replace(lobby, plan=self.cups.close_ballot(lobby.plan)))
            case "start":
                if self.room.lobby != (lobby := self._lobby("")):
                    self.room.edit(lobby)
                self.members.set_ready(order.number)
                self.starting.open_briefing(now_ms)
            case "start now":
                self.members.set_ready(order.number)
                self.starting.start_now(now_ms)
            case "call off":
                lobby, self.starting.call = self._lobby(""), 0
                self.room.edit(replace(lobby, plan=replace(lobby.plan, start_at=0)))
            case "pause" | "lift" if self.pausing.paused != (order.deed == "pause"):
                self.pausing.set("pause" if order.deed == "pause" else "go", who)
            case "stop":
                self.pausing.set("stop", who)
            case "retake":
                self.requests.ask_to_retake()
            case "branch" if game:
                self.branching.choose(game, now_ms)
            case "end" if game:
                self.following.end(game, now_ms, for_all=not self.may.organise(order.number))

    def _refresh(self, now_ms: int) -> None:
        game = self.games.own
        self.room.refresh(now_ms, self.members.here(now_ms), protected_by(game.fixture) if game else ())

    def _settle(self, now_ms: int) -> None:
        if not (self.games.changed or self.room.gossip.changed):
            return
        room, games, self._settled_ms = self.room, self.games, now_ms
        before = self._seen_by_screens()
        games.changed = False
        self._refresh(now_ms)
        self.members.settle()
        if room.gossip.changed:
            self._refresh(now_ms)
        if room.lobby and not self.leaving.closing:
            self.starting.settle(now_ms)
            self.branching.settle(now_ms)
            self.following.settle(now_ms)
            self.requests.settle(now_ms)
        self.pausing.settle(now_ms, closing=self.leaving.closing)
        self.leaving.settle(now_ms)
        if game := games.live:
            held = game.stage == "briefing" or game.gathering or self.pausing.hold.state != "go"
            game.match.hold(held, now_ms)
        room.gossip.publish(Topic.FIXTURE, game.fixture if game else None)
        room.gossip.publish(Topic.CARD, self._card(now_ms))
        games.relink(now_ms)
        room.revision += before != self._seen_by_screens()

    def _seen_by_screens(self) -> object:
        """What they show that no note says."""
        return self.starting.briefing_until_ms, self.following.elsewhere, self.leaving.deserted

    def _card(self, now_ms: int) -> PeerCard:
        game, ended = self.games.live, self.games.last_ended
        return PeerCard(
            self.room.gossip.links[: 2 * MAX_TABLE_PEERS],
            self.room.company.stamp,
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
            hold=self.pausing.hold,
            requests=self.requests.own,
            answers=self.requests.answers,
            goodbye=self.leaving.done,
            votes=self.cups.voting.own,
        )

    def _remember(self, output: Output) -> None:
        room, before = self.room, self._memory
        notes = room.gossip.stored() if room.unsaved else before.notes
        room.unsaved = False
        self._memory = Memory(notes, self.games.stored, self.pausing.hold)
        output.memory = self._memory if self._memory != before else None
