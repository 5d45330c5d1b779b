"""One game at this peer: its match, what its screens have been shown, and the seats played here."""

import logging
from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

from fairtable import effects as fx
from fairtable.match import Match
from fairtable.room.notes import Fixture, Marks
from fairtable.room.room import Room
from fairtable.rules import Move, Snatch, View
from fairtable.stream import Stream
from lanrace.games.contract import Kit
from lanrace.games.presenting import Around
from lanrace.table.api.settings import JsonEvent, Player
from lanrace.table.people import People, Visitor
from lanrace.table.play.playback import Playback, Shot
from lanrace.table.present.absence import Fates
from lanrace.table.present.events import Feed
from lanrace.table.seat import LocalSeat

logger = logging.getLogger(__name__)

T = TypeVar("T")

CATCH_UP_MS = 700


class Surroundings(Protocol):
    room: Room
    people: People
    player: Player

    def now_ms(self) -> int: ...

    def off_loop(self, work: Callable[[], T], done: Callable[[T], None]) -> None: ...


class Sitting:
    def __init__(self, peer: Surroundings, fixture: Fixture, kit: Kit[Any], match: Match) -> None:
        self.fixture, self.terms, self.id = fixture, fixture.terms, fixture.terms.id
        self.kit, self.match, self.people, self.off_loop = kit, match, peer.people, peer.off_loop
        self.fates = Fates(self.terms)
        self.playback = Playback()
        self.events: list[JsonEvent] = []
        self.feed = Feed(self.terms, kit, self.events.append)
        self.shown: fx.Frame | None = None
        self.latest: fx.Frame | None = None
        self.prompt: fx.Prompt | None = None
        """The open question, once the screen has caught up with it."""
        self.race: Snatch | None = None
        self.missing: tuple[int, ...] = ()
        self.ended: fx.Ended | None = None
        self.held = False
        self.marks = Marks()
        self.changed = True
        self.clock_ms = 0
        """Stands still whenever the table does."""
        self.now_ms = peer.now_ms()
        self.seats: dict[int, LocalSeat] = {}
        for who, seat in fixture.seating().items() if match.me is not None else ():
            if who.key == peer.room.me:
                pace_ms = round(peer.player.pace_s * 1000) if peer.player.auto and not who.number else None
                self.seats[seat] = LocalSeat(self, seat, self.people.everyone.get(who.number), pace_ms)
        self._peer = peer
        self._race_since_ms = 0
        self._catch_up_until_ms = 0
        self._hurry = peer.player.auto and all(seat.resting == "auto" for seat in self.seats.values())
        self._bot_token: bytes | None = None

    @property
    def still(self) -> bool:
        return self.held or bool(self.missing)

    @property
    def race_ms(self) -> int:
        return self.clock_ms - self._race_since_ms if self.race else 0

    @property
    def due_ms(self) -> int | None:
        """When `advance` next has something to do."""
        dues = [] if self.still else [seat.due_ms for seat in self.seats.values()]
        times = [due_ms - self.clock_ms + self.now_ms for due_ms in dues if due_ms is not None]
        return min([*times, *filter(None, [self.playback.due_ms])], default=None)

    def seat_of(self, visitor: Visitor) -> LocalSeat | None:
        return next((seat for seat in self.seats.values() if seat.visitor is visitor), None)

    def number_of(self, visitor: Visitor) -> int | None:
        local = self.seat_of(visitor)
        return local.seat if local else None

    def asking(self, seat: int | None) -> fx.Prompt | None:
        prompt = self.match.prompt
        shown = prompt and self.prompt and prompt.number == self.prompt.number
        return prompt if prompt and shown and seat in self.seats and seat in prompt.waiting else None

    def view(self, seat: int | None) -> View[Any]:
        return self.shown.view(seat) if self.shown else View(self.kit.rules.start(), None, {})

    def around(self, seat: int | None, frame: fx.Frame | None = None) -> Around:
        frame = frame or self.shown
        stand_ins = frame.stand_ins if frame else ()
        driven = {*stand_ins, *self.marks.resting}
        visitor = self.seats[seat].visitor if seat in self.seats else None
        return Around(
            self.fates.names,
            tuple(n for n, each in enumerate(self.terms.seats) if each.peer is None or n in driven),
            self.prompt.waiting if self.prompt else (),
            asked=self.asking(seat) is not None,
            sent=self.match.sent(seat) if seat is not None and frame is self.latest else None,
            signals={n: signal for n, signal in self.marks.signals.items() if n not in driven},
            guided=visitor is not None and visitor.guided,
        )

    def set_time(self) -> None:
        now_ms = self._peer.now_ms()
        self.clock_ms += 0 if self.still else now_ms - self.now_ms
        self.now_ms = now_ms

    def hold(self, held: bool) -> None:
        if held != self.held:
            self.held, self.changed = held, True
            self.match.hold(held, self.now_ms)

    def choose(self, seat: int, move: Move) -> None:
        self.match.choose(seat, move, self.now_ms)
        self.changed = True

    def marks_changed(self) -> None:
        room = self._peer.room
        if room.following.game == self.id:
            resting = {n: seat.resting for n, seat in self.seats.items() if seat.resting}
            room.mark(resting, {n: seat.signal for n, seat in self.seats.items() if seat.signal})
            self.marks = room.marks()

    def catch_up(self) -> None:
        """The game began without this screen. What it missed goes by at once, until the frames let up."""
        self._catch_up_until_ms = self.now_ms + CATCH_UP_MS

    def skip(self) -> None:
        """With nobody left to choose here or elsewhere, the rest of the game goes by too."""
        self.playback.skip()
        self._hurry |= len(self.terms.peers) == 1 and self.all_finished()

    def all_finished(self) -> bool:
        scene = self.kit.presenter.scene
        return bool(self.seats) and all(scene(self.view(n), self.around(n), ()).finished for n in self.seats)

    def hear(self, news: fx.News) -> None:
        if not isinstance(news, fx.Frame | fx.Mismatch):  # Frames hold hands; a mismatch has its own file.
            logger.info("%r", news)
        self.feed.hear(news)
        line = self.fates.hear(news)
        match news:
            case fx.Frame():
                self.latest = news
                if self.now_ms < self._catch_up_until_ms:
                    self.catch_up()
                self.playback.add(self._shot(news))
            case fx.Caught() if line:
                self.people.tell_all(line, "alarm", "bad")
            case fx.Paused():
                self.missing, self.changed = news.missing, True
            case fx.Ended():
                self.ended, self.missing, self.changed = news, (), True
            case fx.WentAway(peer=self.match.me, reason="silent" | "left"):
                self.playback.add(Shot(None, {}, notice=f"{line} It is handed back as soon as play allows."))
            case _ if line:
                self.playback.add(Shot(None, {}, notice=line))

    def advance(self) -> None:
        """Show what is due, and let seats and bots act on it."""
        prompt, was_idle = self.match.prompt, self.playback.caught_up
        stands = prompt is not None and self.prompt is not None and prompt.number == self.prompt.number
        if self._hurry or stands or self.now_ms < self._catch_up_until_ms:
            self.playback.skip()
        elif prompt:
            self.playback.keep_up(self.now_ms)
        for shot, skipped in self.playback.advance(self.now_ms):
            self._show(shot, skipped)
        self.changed |= was_idle != self.playback.caught_up
        self._open(prompt if self.playback.caught_up else None)
        if not self.still and not self.ended:
            for seat in self.seats.values():
                seat.advance()
        self._run_bots()

    def _shot(self, frame: fx.Frame) -> Shot:
        if not frame.events:
            return Shot(frame, {})
        audience = [None, *(number for number, seat in self.seats.items() if seat.resting != "auto")]
        tell = self.kit.presenter.tell
        beats = {seat: tell(frame.view(seat), self.around(seat, frame), frame.events) for seat in audience}
        return Shot(frame, beats, max(beat.hold_ms for beat in beats.values()))

    def _show(self, shot: Shot, skipped: bool) -> None:
        self.changed = True
        if shot.frame is None:
            return self.people.tell_all(shot.notice)
        self.shown = shot.frame
        ask = self.kit.rules.ask(shot.frame.state)
        race = ask if isinstance(ask, Snatch) else None
        if race and (self.race is None or self.race.race != race.race):
            self._race_since_ms = self.clock_ms
        self.race = race
        for visitor in self.people.screens() if shot.beats else ():
            beat = shot.beats.get(self.number_of(visitor), shot.beats[None])
            sound = "" if skipped else beat.sound
            for line in beat.lines or [""] * bool(sound):
                self.people.tell(visitor, line, "game", sound)
                sound = ""
        return None

    def _open(self, prompt: fx.Prompt | None) -> None:
        if prompt == self.prompt:
            return
        if (prompt and prompt.number) != (self.prompt and self.prompt.number):
            for visitor in self.people.screens():
                visitor.draft, visitor.refusal = (), ""
        self.prompt, self.changed = prompt, True

    def _run_bots(self) -> None:
        task = self.match.bot_task
        if task is None or self._bot_token is not None:
            return
        self._bot_token = task.token

        def think() -> dict[int, Move]:
            return {job.seat: self.kit.bot(job.view, job.level, Stream(job.key)) for job in task.jobs}

        def thought(moves: Mapping[int, Move]) -> None:
            self._bot_token = None
            self.match.bots_moved(task.token, moves, self.now_ms)

        self.off_loop(think, thought)
