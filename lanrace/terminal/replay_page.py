"""Stepping through a record, with every hand shown."""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import partial

from lanrace.games.story import Lesson
from lanrace.screens import pages
from lanrace.screens.result_page import ending_page, seeds_page
from lanrace.screens.screen import Line, Playing, SeatCard
from lanrace.table.records.replay import Replay
from lanrace.table.records.viewing import Viewing
from lanrace.terminal.board_view import BoardView
from lanrace.terminal.boards import Stage, find
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.chat_log import draw_log, log_beside, log_lines
from lanrace.terminal.dialogs import MenuDialog, Reader, help_page, wait
from lanrace.terminal.display import Display, Page
from lanrace.terminal.glyphs import paragraph, width
from lanrace.terminal.language import _, _p, said
from lanrace.terminal.pages.document import Document
from lanrace.terminal.pages.sheets import TextSheet
from lanrace.terminal.widgets import Button, Item, band, footer, key_name, press_button

_JUMPS = {"left": -1, "right": 1, "up": -10, "down": 10, "wheel-up": -1, "wheel-down": 1}
_LEAST_HOLD_MS = 700
_LOG_MOMENTS = 60
_LONG_AGO_MS = 1 << 30


async def replay_record(
    display: Display, record: bytes, seats: Sequence[SeatCard] = (), lesson: tuple[Lesson, int] | None = None
) -> None:
    """`seats` gives their looks, which no record holds. It opens at a `lesson` of a seat, if given one."""
    if replay := await wait(display, _("Dealing the game again…"), asyncio.to_thread(Replay, record)):
        shown = replay.show_lesson(*lesson) if lesson else None
        await display.open(ReplayPage(display, Viewing(replay, seats, shown)))


class ReplayPage(Page[None]):
    """The step after the last moment is the result."""

    def __init__(self, display: Display, viewing: Viewing) -> None:
        self._viewing, self._replay, self._board_view = viewing, viewing.replay, BoardView(display)
        self._seats = viewing.at(0, None)[0].seats
        self._result_view = Document(lambda action: None)
        self._end = len(self._replay.moments)
        self._at = 0
        self._seat: int | None = None
        self._next_step: asyncio.TimerHandle | None = None
        self._to_lesson()

    def draw(self, canvas: Canvas) -> None:
        canvas = canvas.for_seats(self._seats)
        if self._at == self._end:
            body = self._draw_controls(band(canvas, _("Replay · result"), self._corner()))
            self._result_view.draw(body, self._ending())
            return
        playing, lesson = said(self._viewing.at(self._at, self._seat))
        title = _("Replay · {game}", game=playing.scene.title)
        body = self._draw_controls(band(canvas, title, self._corner(), playing.fingerprint))
        if lesson:
            self._draw_lesson(body, playing, lesson)
        else:
            self._draw_moment(body, playing)

    def key(self, key: str) -> bool:
        jumps = _JUMPS | {"home": -self._end, "end": self._end}
        if self._at == self._end and self._result_view.key(self._ending(), key):
            pass
        elif key in jumps:
            self._go(self._at + jumps[key])
        elif key.lower() in (unmarked := {"q": self.close, "tab": self._show_log, "s": self._show_seeds}):
            unmarked[key.lower()]()
        else:
            buttons = [*self._corner(), *self._buttons(narrow=False)]
            return press_button(buttons, key) or self._board_view.key(self._replay.game, key.lower())
        return True

    def _corner(self) -> list[Button]:
        return [
            Button("enter", _("Menu"), lambda: self.display.open(MenuDialog(_("Replay"), self._menu()))),
            Button("?", _("Help"), self._help),
            Button("escape", _("Leave"), self.close),
        ]

    def _menu(self) -> list[Item]:
        """The arrows step through the game, so this is their way to everything else."""
        toggles = self._board_view.buttons(self._replay.game)
        return [
            Item(*self._play_or_stop()),
            Item(_("The next seat's view"), self._next_seat, key="v"),
            *(Item(each.label, partial(press_button, toggles, each.key), key=each.key) for each in toggles),
            *([Item(_("To the lesson"), self._to_lesson)] if self._viewing.lesson else []),
            Item(_("To the start"), partial(self._go, 0)),
            Item(_("To the result"), partial(self._go, self._end)),
            Item(_("The chart and awards"), self._show_story),
            Item(_("Seeds and verdict"), self._show_seeds, key="s"),
            Item(_("Everything so far"), self._show_log),
            Item(_("Help"), self._help, key="?"),
            Item(_("Leave the replay"), self.close, key="q"),
        ]

    def _show_story(self) -> None:
        self._go(self._end)
        self._result_view.show(_("Story"))

    def _show_log(self) -> None:
        self.display.open(Reader(_("So far"), partial(log_lines, self._log(self._end)), from_end=True))

    def _show_seeds(self) -> None:
        self.display.open(TextSheet(said(seeds_page(self._replay.result)), lambda action: None))

    def _ending(self) -> pages.Page:
        return said(ending_page(self._replay.result, self._seats, self._seat))

    def _to_lesson(self) -> None:
        if shown := self._viewing.lesson:
            self._go(shown.moment)
            self._seat = shown.playing.seat

    def _draw_lesson(self, canvas: Canvas, playing: Playing, lesson: Lesson) -> None:
        paragraphs = (
            (lesson.when, "bold"),
            (_("Played: {choice}", choice=lesson.played), "warn"),
            (_("Better: {choice}", choice=lesson.better), "good"),
            (lesson.why, ""),
        )
        lines = [line for text, style in paragraphs for line in paragraph(text, canvas.width - 2, style)]
        stage, y = self._board_view.stage(playing, _LONG_AGO_MS), max(0, canvas.height - len(lines))
        find(self._replay.game).draw(canvas.above(y), stage)
        canvas.inset().lines(y, lines)

    def _draw_moment(self, canvas: Canvas, playing: Playing) -> None:
        stage, drawing = self._board_view.stage(playing, _LONG_AGO_MS), find(self._replay.game)
        hands = [(seat, hand) for seat, hand in enumerate(said(self._replay.moments[self._at].hands)) if hand]
        offer = canvas.height - len(hands) - 2
        columns, wanted = drawing.wants(stage, canvas.width, offer)
        canvas, log = log_beside(canvas, columns, self._log(_LOG_MOMENTS))
        y = min(wanted, offer)
        drawing.draw(canvas.above(y), stage)
        for seat, hand in hands:
            _draw_hand(canvas.row(y).inset(), stage, seat, hand)
            y += 1
        draw_log(canvas.below(y).inset(), log)

    def _draw_controls(self, canvas: Canvas) -> Canvas:
        canvas = footer(canvas, self._buttons(canvas.width < 70))
        line = canvas.row(canvas.height - 1).inset()
        length = line.right(0, f" {self._at:>{len(str(self._end))}}/{self._end}", "bold")
        knob = self._at * (length - 1) // max(1, self._end)
        for x in range(length):
            glyph, style = (
                ("━", "accent") if x < knob else ("●", "accent bold") if x == knob else ("─", "dim")
            )
            line.put(x, 0, glyph, style, partial(self._go, round(x * self._end / (length - 1))))
        return canvas.above(canvas.height - 1)

    def _buttons(self, narrow: bool) -> list[Button]:
        buttons = [
            Button("left", "" if narrow else _("Back"), lambda: self._go(self._at - 1)),
            Button("right", "" if narrow else _("On"), lambda: self._go(self._at + 1)),
            Button(" ", *self._play_or_stop(), "on-green"),
            Button("v", "" if narrow else _("Seat's view"), self._next_seat),
        ]
        return buttons + self._board_view.buttons(self._replay.game)

    def _log(self, most_moments: int) -> list[Line]:
        moments = self._replay.moments[max(0, self._at + 1 - most_moments) : self._at + 1]
        return [Line(0, said(text)) for moment in moments for text in moment.lines]

    def _go(self, at: int) -> None:
        if self._next_step:
            self._next_step.cancel()
        self._at, self._next_step = max(0, min(at, self._end)), None

    def _play_or_stop(self) -> tuple[str, Callable[[], None]]:
        """A label, and what it does."""
        if self._next_step:
            return _("Stop"), lambda: self._go(self._at)
        return _("Play"), lambda: self._play_from(0 if self._at == self._end else self._at + 1)

    def _play_from(self, at: int) -> None:
        self._go(at)
        self.display.redraw()
        if self._at < self._end and not self.answer.done():
            hold_s = max(_LEAST_HOLD_MS, self._replay.moments[self._at].hold_ms) / 1000
            self._next_step = asyncio.get_running_loop().call_later(hold_s, self._play_from, at + 1)

    def _next_seat(self) -> None:
        if self._at < self._end:
            following = 0 if self._seat is None else self._seat + 1
            self._seat = following if following < len(self._seats) else None
            self.display.notify(
                _("As a watcher saw it.")
                if self._seat is None
                else _("As {name} saw it.", name=self._seats[following].name)
            )

    def _help(self) -> None:
        self.display.open(
            help_page(_keys(), [topic for topic in said(self._replay.help()) if not topic.keyboard])
        )


def _keys() -> list[tuple[str, str]]:
    return [
        ("◄ ►", _("One step back or on")),
        ("▲ ▼", _("Ten steps")),
        (_p("two keys", "Home End"), _("The start, the result")),
        (key_name(" "), _("Play or stop")),
        ("V", _("See it as each seat did")),
        ("S", _("Seeds and verdict")),
        (key_name("tab"), _("Everything so far")),
        (key_name("enter"), _("A menu of all these")),
        (key_name("escape"), _("Leave")),
    ]


def _draw_hand(line: Canvas, stage: Stage, seat: int, hand: tuple[str, ...]) -> None:
    """Long words give way, so that every card shows: `blue -8` is `B-8`."""
    x = 18 if line.width >= 70 else 11
    line.put(0, 0, stage.name(seat, x - 1), f"seat{seat} bold")
    margin = " " if line.width >= 70 else ""
    room = line.width - x + 1 - len(hand) * (1 + 2 * len(margin))
    if sum(map(width, hand)) > room:
        hand = tuple(re.sub(r"^(\w)\w* ", lambda word: word[1].upper(), card) for card in hand)
    most = max(map(width, hand))
    while most > 1 and sum(min(width(card), most) for card in hand) > room:
        most -= 1
    for card in hand:
        x = line.put(x, 0, margin + card[:most] + margin, f"on-seat{seat}") + 1
