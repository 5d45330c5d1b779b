"""A whole race between bots, as the screens that a table would send, for tests, films and benchmarks."""

from dataclasses import dataclass

from msgspec.structs import replace

from fairtable.encoding import pack
from fairtable.rules import Choose
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.carts import GAME
from lanrace.games.contract import Settings
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around
from lanrace.screens import screen as s
from tests.web.staged import FINGERPRINT, lobby, seen

PARTY = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gita", "Hugo", "Ines", "Jun", "Kofi", "Lucía")
LEVELS = ("medium", "easy", "medium")
THINKING_MS = 1500
KEPT = 16


@dataclass(frozen=True)
class Take:
    screen: s.Screen
    hold_ms: int
    kinds: tuple[str, ...] = ()
    """Those of its new cues."""

    @property
    def board(self):
        return self.screen.playing.scene.board


def whole_race(seat=None, names=PARTY, seed="a race", weather=None, levels=LEVELS, **values):
    """Yields each `Take` that is held. A `seat` is asked for each plan, and lifts some cards."""
    seats = [Seat(name, "human") for name in names]
    kit = GAME.load(GAME.prepare(Settings(values), seats), seats)
    if weather:
        kit = GAME.load(pack(replace(kit.rules.data, skies=(weather,))), seats)
    stream, table = Stream(seed.encode()), lobby()
    playout, around = Playout(kit.rules, stream), Around(names)
    cues, lines = [], []

    def screen(scene, waiting=(), **more):
        cards = tuple(s.SeatCard(name, "", number in waiting) for number, name in enumerate(names))
        playing = s.Playing("carts", FINGERPRINT + seed, cards, seat, scene, cues=tuple(cues[-KEPT:]), **more)
        return seen(table, playing, log=tuple(lines[-KEPT:]))

    def decide(view):
        return kit.bot(view, levels[view.seat % len(levels)], stream)

    kinds = ()
    while (events := playout.step(decide)) is not None:
        view = playout.view(seat)
        beat = kit.presenter.tell(view, around, events)
        lines += [
            s.Line(len(lines) + n, line, aside=line in beat.asides) for n, line in enumerate(beat.lines, 1)
        ]
        for cue in beat.cues:
            cues.append(s.ShownCue(len(cues) + 1, cue.kind, cue.seat, cue.figures, cue.duration_ms))
            kinds += (cue.kind,)
        ask = kit.rules.ask(playout.state)
        if beat.hold_ms or ask is None:
            yield Take(screen(kit.presenter.scene(view, around, ())), beat.hold_ms, kinds)
            kinds = ()
        if isinstance(ask, Choose) and playout.state.phase == "plan":
            waiting = ask.seats[::4]
            asked = replace(around, waiting=waiting, asked=seat in ask.seats)
            draft = ()
            for action in ("card:4", "card:3") if asked.asked else ():
                draft = kit.presenter.press(view, asked, draft, action, 0).draft
            question = playout.decisions if asked.asked else None
            yield Take(
                screen(kit.presenter.scene(view, asked, draft), waiting, question=question), THINKING_MS
            )
