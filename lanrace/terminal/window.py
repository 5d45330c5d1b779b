"""The bridge to prompt-toolkit: a canvas goes out, and named keys and clicks come in."""

import sys
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Protocol

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from lanrace.terminal.canvas import Canvas
from lanrace.terminal.styles import resolve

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


class Client(Protocol):
    def paint(self, width: int, height: int, colour: bool) -> Canvas: ...

    def key(self, key: str) -> None:
        """One character, or a name such as `enter` or `wheel-up`."""

    def paste(self, text: str) -> None: ...

    def click(self, x: int, y: int) -> None: ...

    def drag(self, x: int, y: int) -> bool:
        """The mouse has moved with its button held. Returns whether that changed anything."""


def application(client: Client) -> Application[None]:
    _draw_where_stdout_points()
    keys = KeyBindings()

    def named(name: str) -> Callable[[KeyPressEvent], None]:
        return lambda event: client.key(name)

    def typed(event: KeyPressEvent) -> None:
        if len(event.data) == 1 and event.data.isprintable():
            client.key(event.data)

    for key, name in _KEYS.items():
        keys.add(key, eager=True)(named(name))
    keys.add(Keys.Any)(typed)
    keys.add(Keys.BracketedPaste)(lambda event: client.paste(event.data))
    keys.add("c-l")(lambda event: event.app.renderer.clear())
    window = _CanvasWindow(client, lambda: app.color_depth != ColorDepth.DEPTH_1_BIT)
    app: Application[None] = Application(
        Layout(window),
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
    def __init__(self, client: Client, has_colour: Callable[[], bool]) -> None:
        super().__init__()
        self._client, self._has_colour = client, has_colour

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *_: object,
        **__: object,
    ) -> None:
        width, height = write_position.width, write_position.height
        canvas = self._client.paint(width, height, self._has_colour())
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
            self._client.key(_WHEEL[event.event_type])
        elif event.event_type == MouseEventType.MOUSE_DOWN and event.button != MouseButton.RIGHT:
            self._client.click(*event.position)
        elif not (is_dragging and self._client.drag(*event.position)):
            return NotImplemented  # So that a moving mouse costs no redraw.
        return None
