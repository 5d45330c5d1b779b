"""The road home: three time zones that look different, and the car that jumps along it."""

from lanrace.games.paradox.board import Board, RoadCard
from lanrace.games.paradox.state import ROADS, ZONE_ROADS
from lanrace.terminal.boards import Stage
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.language import _

ROAD_ROWS = 3
ZONE_STYLES = ("on-orange", "on-sky", "on-purple")
SKYLINES = ("▲▲ ♣ ▲ ♣♣ ", "⌂ ⌂⌂  ♠ ", "· ★  · ○ ")
"""Volcanoes and palms, a village, and the night sky."""
_PLAIN_SKYLINES = ("^^ Y ^ YY ", "n nn  T ", ". *  . o ")
_CAR = (" ▄█▄ ", "▀●▀●▀")
_PLAIN_CAR = (" _n_ ", "'o-o>")
_JUMP_MS = 900
_FRAME_MS = 60


def skyline(canvas: Canvas, zone: int) -> str:
    """Long enough to cross the canvas."""
    return (_PLAIN_SKYLINES if canvas.ascii else SKYLINES)[zone] * canvas.width


def draw_road(canvas: Canvas, stage: Stage, board: Board) -> None:
    step = canvas.width // (ROADS + 2)
    canvas = canvas.part((canvas.width - step * (ROADS + 2)) // 2, 0, step * (ROADS + 2), ROAD_ROWS)
    strip = canvas.part(0, 1, canvas.width, 2)
    strip.fill("road")
    strip.put(0, 1, "─ " * strip.width, "road")
    for zone, name in enumerate(board.zones):
        sky = canvas.part(step + zone * ZONE_ROADS * step, 0, ZONE_ROADS * step - 1, 1)
        style = ZONE_STYLES[zone] if zone <= board.car // ZONE_ROADS else "band dim"
        sky.put(0, 0, skyline(sky, zone), style)
        sky.centre(0, f"  {name}  ", f"{style} bold")
    for number, road in enumerate(board.roads, 1):
        if road.letters or road.face_down:
            offered = stage.action(road.action)
            style = "on-warn" if offered else _road_style(road, number)
            press, label = (road.action, f"[{number}]") if offered else (None, str(number))
            strip.put(number * step, 0, _under(road, step - 1).center(step - 1), f"{style} bold", press)
            strip.put(number * step, 1, label.center(step - 1), style, press)
    strip.put(strip.width - step, 0, _("HOME").center(step), "on-green bold")
    strip.put(strip.width - step, 1, ("▀▄" * step)[:step], "on-white")
    place, in_the_air = _car(stage, board)
    for y, line in enumerate(_PLAIN_CAR if canvas.ascii else _CAR, 1 - in_the_air):
        canvas.put(round(place * step), y, line.center(step - 1), "road gold bold")


def draw_small_road(canvas: Canvas, stage: Stage, board: Board) -> None:
    step = canvas.width // (ROADS + 1)
    canvas.put(0, 0, "─ " * canvas.width, "road")
    for number, road in enumerate(board.roads, 1):
        if stage.action(road.action):
            canvas.put(number * step, 0, f"[{number}]".center(step - 1), "on-warn bold", road.action)
        elif road.letters or road.face_down:
            style = f"{_road_style(road, number)} bold"
            canvas.put(number * step, 0, _under(road, step - 1).center(step - 1), style)
    canvas.put(round(_car(stage, board)[0] * step), 0, "o═▶".center(step), "road gold bold")


def _car(stage: Stage, board: Board) -> tuple[float, bool]:
    """How many road cards along it is, and whether it is in the air."""
    for cue, age_ms in stage.cues:
        if cue.kind == "jump" and age_ms < _JUMP_MS:
            stage.redraw_in(_FRAME_MS)
            return cue.figures[0] + (board.car - cue.figures[0]) * age_ms / _JUMP_MS, True
    return board.car, False


def _under(road: RoadCard, columns: int) -> str:
    """Letters for open paradoxes, and a question mark for each that is face down."""
    marks = [*road.letters, *"?" * road.face_down]
    spellings = (" ".join(marks), "".join(marks))
    return next((text for text in spellings if len(text) <= columns), f"×{len(marks)}")


def _road_style(road: RoadCard, number: int) -> str:
    return ZONE_STYLES[(number - 1) // ZONE_ROADS] if road.letters else "on-grey"
