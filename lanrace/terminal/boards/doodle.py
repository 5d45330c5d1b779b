"""Doodle: the pad, the drawings in braille dots, the round's things and the scores."""

from collections.abc import Sequence
from math import ceil

from lanrace.games.doodle.board import Board, Sheet, Thing
from lanrace.terminal.boards import Stage
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, pad, width
from lanrace.terminal.language import _, _p, listed
from lanrace.terminal.sketch import COLUMNS_A_ROW, draw_sketch, rows_for

PLACES_PAD = True
LEAST_ROWS = 14
_SIDE_COLUMNS = 18
_SCORE_COLUMNS = 20
_MOST_ROWS = 32
_FRAME_MS = 60


def wants(stage: Stage, columns: int, rows: int) -> tuple[int, int]:
    rows = min(rows, _MOST_ROWS)
    return min(columns, rows * COLUMNS_A_ROW + 2 * _SCORE_COLUMNS + 8), rows


def draw(canvas: Canvas, stage: Stage) -> None:
    board: Board = stage.scene.board
    canvas = canvas.inset()
    if stage.action("done"):
        x = stage.pad(canvas)
        _things(canvas.after(x + 1), stage, board)
    elif board.stage == "guess":
        _guessing(canvas, stage, board)
    else:
        if canvas.width >= 3 * _SCORE_COLUMNS:
            _scores(
                canvas.part(canvas.width - _SCORE_COLUMNS, 0, _SCORE_COLUMNS, canvas.height), stage, board
            )
            canvas = canvas.part(0, 0, canvas.width - _SCORE_COLUMNS - 1, canvas.height)
        if board.stage == "show":
            _reveal(canvas, stage, board)
        elif board.sheets:
            _wall(canvas, stage, board)
        else:
            _things(canvas, stage, board)


def _named(canvas: Canvas, thing: Thing) -> str:
    """Terminals agree on a picture's width only if it is wide without being asked."""
    picture = thing.picture[0]
    return thing.name if canvas.ascii else f"{picture if width(picture) == 2 else '  '} {thing.name}"


def _things(canvas: Canvas, stage: Stage, board: Board) -> None:
    if canvas.width < _SIDE_COLUMNS // 2:
        return
    canvas.put(0, 0, cut(board.theme, canvas.width), "yellow bold")
    for at, thing in enumerate(board.things):
        action = stage.action(f"thing {at}")
        chosen = at == board.secret or (action is not None and action.selected)
        x = canvas.put(0, at + 1, f" {action.keys[0].upper()} ", "on-grey") if action else 0
        label = pad(cut(f" {_named(canvas, thing)}", canvas.width - x), min(canvas.width - x, 24))
        canvas.put(x, at + 1, label, "on-yellow bold" if chosen else "")
        if action:
            canvas.click(0, at + 1, x + width(label), 1, action.id)


def _guessing(canvas: Canvas, stage: Stage, board: Board) -> None:
    rows = rows_for(canvas.part(0, 0, canvas.width - _SIDE_COLUMNS, canvas.height - 1))
    draw_sketch(canvas.above(rows), board.sheets[board.current].drawing)
    x = 0
    for at, sheet in enumerate(board.sheets):
        style = "on-yellow bold" if at == board.current else "on-grey" if sheet.thing is None else "on-green"
        x = canvas.put(x, rows, f"{at + 1}{'?' if sheet.thing is None else '✓'}", style, f"sheet {at}") + 1
    canvas.put(x, rows, cut(_("N: next"), rows * COLUMNS_A_ROW - x), "dim")
    left = rows * COLUMNS_A_ROW + 1
    _things(canvas.after(left), stage, board)


def _reveal(canvas: Canvas, stage: Stage, board: Board) -> None:
    [sheet] = board.sheets
    tracing = [age_ms / cue.duration_ms for cue, age_ms in stage.cues if cue.kind == "stroke-reveal"]
    if tracing:
        stage.redraw_in(_FRAME_MS)
    rows = rows_for(canvas.part(0, 0, canvas.width - _SIDE_COLUMNS, canvas.height - 1))
    draw_sketch(canvas.above(rows), sheet.drawing, tracing[-1] if tracing else 1)
    _plate(canvas.part(0, rows, rows * COLUMNS_A_ROW, 1), stage, sheet)
    left = rows * COLUMNS_A_ROW + 1
    calls = canvas.after(left)

    def call(y: int, words: str, style: str, seats: Sequence[int]) -> int:
        calls.put(0, y, cut(words, calls.width), style)
        calls.put(2, y + 1, cut(listed([stage.name(seat, 12) for seat in seats]), calls.width - 2), "dim")
        return y + 2

    y = 0
    for mistake in board.mistakes[-(calls.height // 2 - 1) :]:
        guess = _p("a guess", "{thing}?", thing=_named(calls, board.things[mistake.thing]))
        y = call(y, f"✗ {guess}", "bad bold", mistake.by)
    if sheet.thing is not None:
        answer = _p("the answer", "{thing}!", thing=_named(calls, board.things[sheet.thing]))
        call(y, f"✓ {answer} ", "on-green bold", sheet.right)
    elif not board.mistakes:
        calls.put(0, 0, _("What is it?"), "dim")


def _plate(line: Canvas, stage: Stage, sheet: Sheet) -> None:
    if sheet.artist is not None:
        gain = f" +{len(sheet.right)}" if sheet.right else ""
        line.centre(0, stage.name(sheet.artist, line.width - len(gain)) + gain, f"on-seat{sheet.artist} bold")


def _wall(canvas: Canvas, stage: Stage, board: Board) -> None:
    count, labels = len(board.sheets), 2 if board.stage == "gallery" else 1

    def rows_with(across: int) -> int:
        return min(
            (canvas.width // across - 1) // COLUMNS_A_ROW, canvas.height // ceil(count / across) - labels
        )

    across = max(range(1, count + 1), key=rows_with)
    rows = rows_with(across)
    columns = canvas.width // across - 1
    for at, sheet in enumerate(board.sheets):
        line, column = divmod(at, across)
        frame = canvas.part(
            column * (columns + 1), line * (rows + labels), rows * COLUMNS_A_ROW, rows + labels
        )
        draw_sketch(frame, sheet.drawing)
        if sheet.thing is not None:
            _plate(frame.row(rows), stage, sheet)
            frame.centre(rows + 1, board.things[sheet.thing].name)


def _scores(canvas: Canvas, stage: Stage, board: Board) -> None:
    for y, seat in enumerate(sorted(range(len(board.points)), key=lambda seat: -board.points[seat])):
        done = board.busy and seat not in board.busy
        note = f"+{board.gains[seat]}" if board.gains and board.gains[seat] else "✓" if done else ""
        canvas.put(0, y, stage.name(seat, canvas.width - 7), f"seat{seat} bold")
        canvas.put(canvas.width - 6, y, note, "good bold")
        canvas.right(y, str(board.points[seat]), "bold")
