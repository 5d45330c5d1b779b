"""The race's moments: a banner for the greatest cue that is running, and a trail behind a cart."""

from lanrace.games.carts.board import Board
from lanrace.screens.screen import ShownCue
from lanrace.terminal.boards import Stage
from lanrace.terminal.boards.carts import racers
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, width
from lanrace.terminal.language import _, ordinal

LIGHTS = 3
LIGHT_MS = 400
_NAME_COLUMNS = 18
_BANNERS = {
    "win": ("★", "on-yellow"),
    "lights": ("", "band"),
    "last-lap": ("▚", "on-white"),
    "skid": ("!", "on-red"),
    "finish": ("▚", "on-white"),
    "near-miss": ("!", "on-orange"),
    "overtake": ("»", "on-green"),
    "choke": ("▒", "on-purple"),
    "stoke": ("♦", "on-orange"),
    "wake": ("≈", "on-teal"),
}
"""The trimming and the style of each, the greatest first."""
_TRAILS = {
    "skid": ("╲╱╲╱", "on-red bold"),
    "near-miss": ("*·*", "road gold bold"),
    "stoke": ("·♦♦", "road gold bold"),
    "wake": ("≈≈≈", "road chalk bold"),
    "choke": ("░▒", "road"),
}


def draw_banner(line: Canvas, stage: Stage, board: Board) -> bool:
    """Returns whether there is one. Someone who is choosing needs the line for the next bend."""
    running = [(cue, age_ms) for cue, age_ms in reversed(stage.cues) if cue.kind in _BANNERS]
    is_choosing = any(action.primary for action in stage.scene.actions) or board.routes
    if not running or is_choosing:
        return False
    cue, age_ms = min(running, key=lambda each: list(_BANNERS).index(each[0].kind))
    trimming, style = _BANNERS[cue.kind]
    line.fill(style)
    if cue.kind == "lights":
        _draw_lights(line, stage, age_ms * (LIGHTS + 1) * LIGHT_MS // cue.duration_ms)
        return True
    badge = "" if cue.seat is None or cue.kind == "last-lap" else racers.sign(stage, cue.seat) + " "
    words = cut(badge + _caption(stage, cue), line.width)
    edge = trimming * min(3, (line.width - width(words)) // 2 - 1)
    line.centre(0, f"{edge} {words} {edge}".strip(), f"{style} bold")
    return True


def trail(stage: Stage, seat: int) -> tuple[str, str]:
    """The text and style of what a cart leaves on the road behind it just now."""
    kinds = {cue.kind for cue, _age_ms in stage.cues if cue.seat == seat}
    return next((marks for kind, marks in _TRAILS.items() if kind in kinds), ("", ""))


def _draw_lights(line: Canvas, stage: Stage, age_ms: int) -> None:
    """The red ones come on in turn, and then all turn green."""
    lit = age_ms // LIGHT_MS + 1
    stage.redraw_in(LIGHT_MS // 4)
    x = (line.width - 4 * LIGHTS) // 2
    for number in range(LIGHTS):
        style = "on-green" if lit > LIGHTS else "on-red" if number < lit else "on-grey"
        x = line.put(x, 0, " ● " if number < lit else " ○ ", style) + 1
    line.put(x, 0, _("Go!") if lit > LIGHTS else "", "band bold")


def _caption(stage: Stage, cue: ShownCue) -> str:
    name = "" if cue.seat is None else cut(stage.seats[cue.seat].name, _NAME_COLUMNS)
    match cue.kind, cue.figures:
        case "win", _unused:
            return _("{name} wins!", name=name)
        case "last-lap", (laps,):
            return _("Last lap!") if laps > 1 else _("The home straight!")
        case "skid", _unused:
            return _("{name} skids!", name=name)
        case "finish", (place,):
            return _("{name} finishes {place}", name=name, place=ordinal(place))
        case "near-miss", _unused:
            return _("{name} only just makes the bend!", name=name)
        case "overtake", (place, _passed):
            return _("{name} moves up to {place}", name=name, place=ordinal(place))
        case "choke", _unused:
            return _("{name} is stuck!", name=name)
        case "stoke", (flipped, _speed):
            return _("{name} stokes: +{spaces}", name=name, spaces=flipped)
        case "wake", (gained,):
            return _("{name} rides the wake: +{spaces}", name=name, spaces=gained)
    return name
