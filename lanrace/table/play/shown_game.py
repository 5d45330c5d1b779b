"""How far the screens at this peer have been shown a game, and what they may be asked."""

from typing import Any

from fairtable import effects as fx
from fairtable.node.snapshot import GameSnapshot
from fairtable.rules import Choose, Snatch, View
from lanrace.games.contract import Kit
from lanrace.games.presenting import Ahead, Around, Beat, Draft, briskly
from lanrace.screens.screen import ShownCue
from lanrace.table.lobby.visitors import Visitor, Visitors
from lanrace.table.play.closed_question import ClosedQuestion
from lanrace.table.play.lead import Lead
from lanrace.table.play.playback import Playback, Shot

CATCH_UP_MS = 700
KEPT_CUES = 40


class ShownGame:
    def __init__(
        self, snapshot: GameSnapshot, kit: Kit[Any], names: tuple[str, ...], visitors: Visitors, now_ms: int
    ) -> None:
        self.snapshot, self.kit, self.names, self.visitors = snapshot, kit, names, visitors
        self.playback = Playback()
        self.lead = Lead()
        self.frame: fx.Frame | None = None
        """The frame on the screens."""
        self.latest: fx.Frame | None = None
        self.prompt: fx.Prompt | None = None
        """The open question, once the screens have caught up with it."""
        self.closed: ClosedQuestion | None = None
        """The last question that left the screens."""
        self.race: Snatch | None = None
        self.marks = snapshot.marks
        self.standing: dict[int, Draft] = {}
        """Each seat's standing choice."""
        self.audience: list[int | None] = [None, *snapshot.seats.values()]
        """The seats that someone may be looking from."""
        self.cues: dict[int | None, tuple[ShownCue, ...]] = {}
        """The latest for each seat of the audience."""
        self.hurries = False
        """Nobody is looking, so no frame is held."""
        self.now_ms = now_ms
        self.clock_ms = 0
        """Stands still whenever the table does."""
        self._race_since_ms = 0
        self._has_races = False
        self._catch_up_until_ms = 0

    @property
    def can_be_shown(self) -> bool:
        """A branch has no frame until its cards are dealt again, and may stand still before they are."""
        game = self.snapshot
        return bool(game.fingerprint and (self.frame or (game.lineup.is_branch and game.live)))

    @property
    def race_ms(self) -> int:
        return self.clock_ms - self._race_since_ms if self.race else 0

    @property
    def still(self) -> bool:
        return self.snapshot.stands_still or (self._awaits_its_page and self.snapshot.live)

    @property
    def appearance(self) -> object:
        """What the screens show of the game, to compare with what they showed before."""
        game = self.snapshot
        shown = self.frame, self.prompt, self.playback.caught_up, self.marks, self.standing.copy()
        return shown, game.stage, game.sent, game.silence and game.silence.peers

    @property
    def _awaits_its_page(self) -> bool:
        """The game's only person plays in this machine's browser, and has no page open."""
        local = self.visitors.local
        return not local.connected and len(self.snapshot.lineup.players) == 1 and 0 in self.snapshot.seats

    @property
    def brisk(self) -> bool:
        """Never in a game with races, which should start at about the same time on every peer."""
        return self.visitors.brisk and not self._has_races

    @property
    def due_ms(self) -> int | None:
        """When playback next moves on, or comes near enough to its end for seats to answer ahead."""
        due_ms, early_ms = self.playback.due_ms, self.playback.left_ms(self.now_ms) - self.lead.ms
        return min(due_ms, self.now_ms + early_ms) if due_ms and early_ms > 0 else due_ms

    def take(self, snapshot: GameSnapshot) -> None:
        """A game that has left the screens keeps its last marks, for its result."""
        self.snapshot, self.marks = snapshot, snapshot.marks if snapshot.marks.game else self.marks

    def seat_of(self, visitor: Visitor) -> int | None:
        return self.snapshot.seats.get(visitor.number)

    def visitor_at(self, seat: int | None) -> Visitor | None:
        numbers = (number for number, own in self.snapshot.seats.items() if own == seat)
        return self.visitors.by_number.get(next(numbers, -1))

    def asking(self, seat: int | None) -> fx.Prompt | None:
        prompt = self.snapshot.prompt if self.prompt and seat in self.snapshot.seats.values() else None
        is_shown = prompt and self.prompt and prompt.number == self.prompt.number
        return prompt if prompt and is_shown and seat in prompt.waiting and self.snapshot.live else None

    def coming(self) -> fx.Prompt | None:
        """The table's open choice, once the screens have reached it or are within the lead of it."""
        is_near = self.latest and self.playback.left_ms(self.now_ms) <= self.lead.ms
        prompt = self.snapshot.prompt if is_near and self.snapshot.live else None
        return prompt if prompt and isinstance(prompt.ask, Choose) else None

    def view(self, seat: int | None) -> View[Any]:
        return self.frame.view(seat) if self.frame else View(self.kit.rules.start(), seat, {})

    def around(self, seat: int | None, frame: fx.Frame | None = None) -> Around:
        frame, visitor = frame or self.frame, self.visitor_at(seat)
        driven = {*(frame.stand_ins if frame else ()), *self.marks.resting}
        sent = None if seat is None else self.snapshot.sent.get(seat)
        return Around(
            self.names,
            tuple(n for n, each in enumerate(self.snapshot.terms.seats) if each.peer is None or n in driven),
            self.prompt.waiting if self.prompt else (),
            asked=self.asking(seat) is not None,
            sent=sent if frame is self.latest else None,
            signals={n: signal for n, signal in self.marks.signals.items() if n not in driven},
            guided=visitor is not None and visitor.guided,
            standing=() if seat is None else self.standing.get(seat, ()),
            ahead=Ahead(self.latest.view(seat), sent) if self.latest and frame is not self.latest else None,
            brisk=self.brisk,
        )

    def all_finished(self) -> bool:
        scene, seats = self.kit.presenter.scene, self.snapshot.seats.values()
        return bool(seats) and all(scene(self.view(n), self.around(n), ()).finished for n in seats)

    def can_skip(self, visitor: Visitor) -> bool:
        """Playback is shared by this peer's screens, so it goes on while any of its seats is still racing."""
        if self.playback.caught_up or (visitor.number and self.seat_of(visitor) is None):
            return False
        return self.all_finished() if self.snapshot.seats else bool(self.snapshot.ended)

    def set_time(self, now_ms: int) -> None:
        self.clock_ms += 0 if self.still else now_ms - self.now_ms
        self.now_ms = now_ms

    def catch_up(self) -> None:
        """The game began without these screens. What they missed goes by at once, until the frames let up."""
        self._catch_up_until_ms = self.now_ms + CATCH_UP_MS

    def skip(self) -> None:
        """With nobody left to choose here or elsewhere, the rest of the game goes by too."""
        self.playback.skip()
        self.hurries |= len(self.snapshot.terms.peers) == 1 and self.all_finished()

    def add_frame(self, frame: fx.Frame) -> None:
        self.latest = frame
        self.lead.frame_came(self.now_ms)
        if self.now_ms < self._catch_up_until_ms:
            self.catch_up()
        tell, audience = self.kit.presenter.tell, self.audience if frame.events else ()
        beats = {seat: tell(frame.view(seat), self.around(seat, frame), frame.events) for seat in audience}
        hold_ms = max((beat.hold_ms for beat in beats.values()), default=0)
        self.playback.add(Shot(frame, beats, briskly(hold_ms) if self.brisk else hold_ms))

    def add_line(self, line: str, about: tuple[int, ...]) -> None:
        """A line about the people in these seats, in its place among the frames."""
        self.playback.add(Shot(None, {}, line=line, about=about))

    def show_what_is_due(self) -> None:
        prompt = self.snapshot.prompt
        stands = prompt is not None and self.prompt is not None and prompt.number == self.prompt.number
        if self.hurries or stands or self.now_ms < self._catch_up_until_ms:
            self.playback.skip()
        elif prompt:
            self.playback.keep_up(self.now_ms)
        for shot, skipped in self.playback.advance(self.now_ms):
            self._show(shot, skipped)
        self._open(prompt if self.playback.caught_up else None)

    def _show(self, shot: Shot, skipped: bool) -> None:
        visitors = self.visitors
        if shot.frame is None:
            for visitor in visitors.screens():
                visitors.tell(visitor, shot.line, notice=self.seat_of(visitor) in shot.about)
            return
        self.frame = shot.frame
        ask = self.kit.rules.ask(shot.frame.state)
        race = ask if isinstance(ask, Snatch) else None
        if race and (self.race is None or self.race.race != race.race):
            self._race_since_ms = self.clock_ms
        self.race = race
        self._has_races |= race is not None
        is_old = self.now_ms < self._catch_up_until_ms
        for seat, told in () if skipped else shot.beats.items():
            self._add_cues(seat, told)
        for visitor in visitors.screens() if shot.beats else ():
            beat = shot.beats.get(self.seat_of(visitor), shot.beats[None])
            sound = "" if skipped else beat.sound
            for line in beat.lines or [""] * bool(sound):
                notice = line in beat.notices and not is_old
                visitors.tell(visitor, line, "game", sound, notice=notice, aside=line in beat.asides)
                sound = ""

    def _add_cues(self, seat: int | None, beat: Beat) -> None:
        cues = list(self.cues.get(seat, ()))
        for cue in beat.cues:
            duration_ms = briskly(cue.duration_ms) if self.brisk else cue.duration_ms
            number = cues[-1].number + 1 if cues else 1
            cues.append(ShownCue(number, cue.kind, cue.seat, cue.figures, duration_ms))
        self.cues[seat] = tuple(cues[-KEPT_CUES:])

    def _open(self, prompt: fx.Prompt | None) -> None:
        if prompt == self.prompt:
            return
        if (prompt and prompt.number) != (self.prompt and self.prompt.number):
            screens = list(self.visitors.screens())
            if self.prompt:
                self.closed = ClosedQuestion(self.prompt.number, {each: each.draft for each in screens})
            closed = self.closed
            drafts = closed.drafts if prompt and closed and prompt.number == closed.number else {}
            for visitor in screens:
                visitor.draft = visitor.draft if visitor.draft_lasts else drafts.get(visitor, ())
                visitor.refusal = ""
        self.prompt = prompt
