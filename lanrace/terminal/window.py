"""The bridge to prompt-toolkit: a canvas goes out, and named keys and clicks come in."""

import sys
from collections import defaultdict
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from lanrace.terminal.styles import resolve

if TYPE_CHECKING:
    from lanrace.terminal.display import Display

_SAME_NAME = ("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "delete", "escape")
_KEYS = {name: name for name in (*_SAME_NAME, "enter", "tab", "backspace", "c-u", "c-c")} | {
    "c-j": "enter",
    "c-d": "delete",
    "s-tab": "up",
    "f1": "?",
}
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
_REDRAW_INTERVAL_S = 0.03
_ESCAPE_WAIT_S = 0.05
_STD_OUTPUT_HANDLE = -11


def application(display: "Display") -> Application[None]:
    _draw_where_stdout_points()
    keys = KeyBindings()

    def named(name: str, _event: KeyPressEvent) -> None:
        display.key(name)

    def typed(event: KeyPressEvent) -> None:
        if len(event.data) == 1 and event.data.isprintable():
            display.key(event.data)

    for key, name in _KEYS.items():
        keys.add(key, eager=True)(partial(named, name))
    keys.add(Keys.Any)(typed)
    keys.add(Keys.BracketedPaste)(lambda event: display.paste(event.data))
    keys.add("c-l")(lambda event: event.app.renderer.clear())
    app: Application[None] = Application(
        Layout(_CanvasWindow(display)),
        key_bindings=keys,
        full_screen=True,
        mouse_support=True,
        erase_when_done=True,
        include_default_pygments_style=False,
        min_redraw_interval=_REDRAW_INTERVAL_S,
    )
    app.ttimeoutlen = _ESCAPE_WAIT_S
    return app


def _draw_where_stdout_points() -> None:
    """`--json` points `sys.stdout` at stderr. On Windows prompt-toolkit asks the system for its console."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        ctypes.windll.kernel32.SetStdHandle(_STD_OUTPUT_HANDLE, handle)


@lru_cache(maxsize=8192)
def _char(colour: bool, cell: tuple[str, str]) -> Char:
    return Char(cell[0], resolve(cell[1], colour))


class _CanvasWindow(Window):
    def __init__(self, display: "Display") -> None:
        super().__init__()
        self._display = display

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *_: object,
        **__: object,
    ) -> None:
        width, height = write_position.width, write_position.height
        canvas = self._display.paint(width, height, self._display.app.color_depth != ColorDepth.DEPTH_1_BIT)
        char = partial(_char, canvas.colour)
        for y, row in enumerate(canvas.rows):
            screen.data_buffer[y].update(enumerate(map(char, row)))
            mouse_handlers.mouse_handlers[y] = defaultdict(lambda: self._mouse)
        screen.height = height
        screen.show_cursor = bool(canvas.cursor)
        screen.set_cursor_position(self, Point(*canvas.cursor) if canvas.cursor else Point(0, 0))

    def _mouse(self, event: MouseEvent) -> object:
        is_dragging = event.event_type == MouseEventType.MOUSE_MOVE and event.button == MouseButton.LEFT
        if event.event_type in _WHEEL:
            self._display.key(_WHEEL[event.event_type])
        elif event.event_type == MouseEventType.MOUSE_DOWN and event.button != MouseButton.RIGHT:
            self._display.click(*event.position)
        elif not (is_dragging and self._display.drag(*event.position)):
            return NotImplemented  # So that a moving mouse costs no redraw.
        return None
