"""The big moments of paradox, each as a banner across the table while its cue runs, and the shuffle."""

import math

from lanrace.games.paradox.board import Board
from lanrace.screens.screen import ShownCue
from lanrace.terminal.boards import Stage
from lanrace.terminal.boards.paradox.road import ZONE_STYLES, skyline
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut
from lanrace.terminal.language import _, _n
from lanrace.terminal.widgets import column

_SPARKS = "★   ·   " * 20
_SHUFFLED_CARDS = 6
_CARD_COLUMNS, _CARD_ROWS = 9, 6
_RIFFLE_MS, _LAG_MS, _FRAME_MS = 900, 70, 75
_SHUFFLE_MS = 12 * _RIFFLE_MS


def draw_shuffle(canvas: Canvas, stage: Stage) -> None:
    """Card backs part and come together while the laptops deal. If that drags on, they lie still."""
    age_ms = stage.since_ms("shuffle")
    if moving := age_ms < _SHUFFLE_MS:
        stage.redraw_in(_FRAME_MS)
    table = column(canvas, 3 * _CARD_COLUMNS, _CARD_ROWS)
    for place in range(_SHUFFLED_CARDS):
        swing = math.sin(math.pi * max(0, age_ms - place * _LAG_MS) / _RIFFLE_MS) ** 2 if moving else 0
        x = round(_CARD_COLUMNS * (1 + swing * (-1) ** place))
        table.part(x, 0, _CARD_COLUMNS, table.height).box("purple").fill("purple", "▒")


def draw_moment(canvas: Canvas, stage: Stage, board: Board) -> None:
    """The rarest moment has the stage."""
    running = {cue.kind: cue for cue, _age_ms in stage.cues}
    if "won" in running or "lost" in running:
        _banner(canvas, stage.scene.prompt, *((_SPARKS, "on-good") if board.won else ("", "on-bad")))
    elif "jump" in running and (zone := running["jump"].figures[2]):
        told = _("The car jumps to {zone}!", zone=board.zones[zone])
        _banner(canvas, told, skyline(canvas, zone), ZONE_STYLES[zone])
    elif "clear" in running:
        _banner(canvas, _cleared(board, running["clear"]), _SPARKS, "on-good")
    elif "pile-low" in running:
        _banner(canvas, _n("{count} card left", "{count} cards left", board.cards_left), "", "on-warn")


def _cleared(board: Board, cue: ShownCue) -> str:
    panel = next((panel for panel in board.panels if panel.number == cue.figures[0]), None)
    return _("{paradox} is cleared!", paradox=panel.title) if panel else ""


def _banner(canvas: Canvas, told: str, border: str, style: str) -> None:
    if not told:
        return
    banner = canvas.part(0, max(0, canvas.height - 3), canvas.width, 3)
    banner.fill(style)
    for y in (0, 2):
        banner.put(0, y, border[y:], style)
    banner.centre(1, cut(told, banner.width), f"{style} bold")
