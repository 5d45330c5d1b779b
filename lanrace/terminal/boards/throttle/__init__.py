"""Throttle's board: die and clock, the cards, the cars to snatch, and the standings."""

from lanrace.games.throttle.board import TRACE_CARD_MS, Board, Car, Racer, Win
from lanrace.games.throttle.mazes import LETTERS
from lanrace.terminal.boards import Stage
from lanrace.terminal.boards.throttle.card import car_chip, car_style, draw_maze
from lanrace.terminal.boards.throttle.layout import Layout, arrange, racer_columns
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, width
from lanrace.terminal.language import _, _p

LEAST_ROWS = 15

_DIGITS = {
    "1": (" ██  ", "███  ", " ██  ", " ██  ", "████ "),
    "2": ("████ ", "   ██", " ███ ", "██   ", "█████"),
    "3": ("████ ", "   ██", " ███ ", "   ██", "████ "),
}
_TRACE_FRAME_MS = 60
_CLOCK_FRAME_MS = 250
_HURRY_MS = 5000
_CAR_ROWS = 3
_LEAST_RACER_COLUMNS = 16
_MOST_STARS = 3
_USUAL_COLUMNS = 79


def wants(stage: Stage, width: int, height: int) -> tuple[int, int]:
    layout, racer_rows = _plan(stage, width, height, ascii_only=False)
    return width, min(height, 1 + layout.height + 1 + _CAR_ROWS + racer_rows)


def draw(canvas: Canvas, stage: Stage) -> None:
    board: Board = stage.scene.board
    layout, racer_rows = _plan(stage, canvas.width, canvas.height, ascii_only=canvas.ascii)
    usual = min(canvas.width, _USUAL_COLUMNS)
    columns = max(layout.width, usual)
    canvas = canvas.part((canvas.width - columns) // 2, 0, columns, canvas.height)
    _draw_status(canvas.part(0, 0, columns, 1), stage, board)
    cards = canvas.part((columns - layout.width) // 2, 1, layout.width, layout.height)
    _draw_cards(cards, stage, board, layout)
    y = 1 + layout.height
    spare = canvas.height - y - racer_rows
    car_rows = max(1, min(_CAR_ROWS, spare - 1))
    y += spare > car_rows
    _draw_cars(canvas.part((columns - usual) // 2, y, usual, car_rows), stage, board)
    _draw_racers(canvas.part(0, y + car_rows, columns, racer_rows), stage, board, racer_rows)


def _plan(stage: Stage, columns: int, rows: int, *, ascii_only: bool) -> tuple[Layout, int]:
    board: Board = stage.scene.board
    seats = len(board.racers)
    racer_rows = -(-seats // racer_columns(seats, min(columns, _USUAL_COLUMNS)))
    layout = arrange(board.cards, columns, rows - 2 - racer_rows, ascii_only=ascii_only)
    return layout, max(1, min(racer_rows, rows - 2 - layout.height))


def _clock_ms(stage: Stage, board: Board) -> int:
    return max(stage.race_ms, board.settled_ms)


def _face_up(stage: Stage, board: Board) -> bool:
    return board.phase != "ready" and (board.phase != "race" or _clock_ms(stage, board) >= board.reveal_ms)


def _traced(stage: Stage, board: Board) -> float:
    """How many cards of the route are lit."""
    if board.phase == "tracing":
        drives = (cue.duration_ms / board.cards for cue, _age_ms in stage.cues if cue.kind == "drive")
        return min(stage.shown_ms / next(drives, TRACE_CARD_MS), len(board.route))
    return len(board.route)


def _draw_status(canvas: Canvas, stage: Stage, board: Board) -> None:
    if not _face_up(stage, board):
        x = canvas.put(canvas.put(0, 0, _("Die")) + 1, 0, " ? ", "on-grey bold")
        if board.round:
            canvas.put(x + 1, 0, _("{name} rolls", name=stage.name(board.roller, canvas.width - 14)), "dim")
    elif board.phase == "race":
        x = canvas.put(0, 0, _("Die"), "bold") + 1
        x = canvas.put(
            x,
            0,
            f"{car_chip(canvas, board.die)}{board.cars[LETTERS.index(board.die)].colour} ".ljust(10),
            car_style(board.die),
        )
        _draw_time(canvas.row(0).after(x + 2), stage, board)
    elif board.win:
        _draw_win(canvas, stage, board, board.win)
    else:
        _draw_leaders(canvas, stage, board)


def _draw_win(canvas: Canvas, stage: Stage, board: Board, win: Win) -> None:
    """The prompt has the margin, and the cards show the route."""
    style, car = "on-good" if win.seat == stage.seat else "on-yellow", board.leaders[-1]
    canvas.fill(style, "★" if win.of_the_game else " ")
    time = f" {win.time} " if canvas.width >= _USUAL_COLUMNS - 3 else ""
    canvas.put(0, 0, car_chip(canvas, car), car_style(car))
    room = canvas.part(3, 0, canvas.right(0, time, f"{style} bold") - 3, 1)
    room.centre(0, f" {cut(board.verdict, room.width - 2)} ", f"{style} bold")


def _draw_time(canvas: Canvas, stage: Stage, board: Board) -> None:
    left_ms = board.limit_ms - _clock_ms(stage, board)
    if left_ms <= 0:
        return
    stage.redraw_in(_CLOCK_FRAME_MS)
    length = canvas.width - 5
    full = -(-length * left_ms // (board.limit_ms - board.reveal_ms))
    style = "bad" if left_ms < _HURRY_MS else "good"
    canvas.put(
        canvas.put(0, 0, ("=" if canvas.ascii else "━") * full, style), 0, "·" * (length - full), "dim"
    )
    canvas.right(0, _("{seconds} s", seconds=-(-left_ms // 1000)), f"{style} bold")


def _draw_leaders(canvas: Canvas, stage: Stage, board: Board) -> None:
    traced = _traced(stage, board)
    if traced < len(board.route):
        stage.redraw_in(_TRACE_FRAME_MS)
    roomy = 4 + 6 * len(board.leaders) + width(board.verdict) <= canvas.width
    if board.verdict and not roomy:
        x = canvas.put(0, 0, car_chip(canvas, board.leaders[-1]), car_style(board.leaders[-1]))
    else:
        x = canvas.put(0, 0, _("Die"), "bold") + 1
        for number, letter in enumerate(board.leaders[: int(traced) + 1]):
            x = canvas.put(x, 0, (" → " if roomy else "→") * bool(number), "dim")
            x = canvas.put(x, 0, car_chip(canvas, letter), car_style(letter))
    canvas.put(x + 2, 0, cut(board.verdict, canvas.width - x - 2), "bold")


def _draw_cards(canvas: Canvas, stage: Stage, board: Board, layout: Layout) -> None:
    face_up, traced = _face_up(stage, board), _traced(stage, board)
    pages = -(-board.cards // layout.per_page)
    page = stage.page % pages if face_up else 0
    if board.leaders:
        page = min(int(traced), board.cards - 1) // layout.per_page
    shown = range(board.cards)[page * layout.per_page :][: layout.per_page]
    size = layout.size
    for slot, number in enumerate(shown):
        card = canvas.part(*layout.corner(slot), size.width, layout.card_height)
        heading, face = card.part(0, 0, size.width, 1), card.part(0, 1, size.width, size.height)
        heading.fill(f"band {board.deck}", "═")
        which = _("{card} of {cards}", card=number + 1, cards=board.cards)
        heading.centre(0, f" {which} ", "band bold")
        if not face_up:
            _draw_back(face, stage, board)
            continue
        lit = board.route[number] if number < len(board.route) and number <= traced else None
        draw_maze(face, board.mazes[number], size, lit, min(1, traced - number))
        if pages > 1 and board.phase == "race":
            _offer_pages(
                card, stage, page, back=slot == 0 and page > 0, on=shown[-1] == number < board.cards - 1
            )


def _offer_pages(card: Canvas, stage: Stage, page: int, *, back: bool, on: bool) -> None:
    """A click on the card at either end turns the page. A lone card has a half for each way."""
    if back:
        card.put(0, 0, "▲ ", "on-grey bold")
        card.click(0, 0, card.width, card.height, lambda: stage.turn_to(page - 1))
    if on:
        card.right(0, " ▼", "on-grey bold")
        card.click(card.width // 2 * back, 0, card.width, card.height, lambda: stage.turn_to(page + 1))


def _draw_back(canvas: Canvas, stage: Stage, board: Board) -> None:
    canvas.fill("band")
    chequers = "██  " * canvas.width
    for y in (0, 1, canvas.height - 2, canvas.height - 1):
        canvas.put(0, y, chequers[2 * (y % 2) :], "band dim")
    if board.phase != "race":
        return
    left_ms = board.reveal_ms - _clock_ms(stage, board)
    stage.redraw_in((left_ms - 1) % 1000 + 1)
    count = str(-(-left_ms // 1000))
    lines = _DIGITS.get(count, (count,))
    for row, line in enumerate(lines):
        canvas.centre((canvas.height - len(lines)) // 2 + row, line, "band gold bold")


def _draw_cars(canvas: Canvas, stage: Stage, board: Board) -> None:
    passing = stage.action("pass")
    pass_label = f" {_('Space Pass') if canvas.width >= _USUAL_COLUMNS - 3 else _('Pass')} "
    room = canvas.width - width(pass_label) * bool(passing)
    pitch = min(12, room // len(board.cars))
    x = (room - pitch * len(board.cars)) // 2
    for number, car in enumerate(board.cars):
        _draw_car(canvas.part(x + number * pitch, 0, pitch - 1, canvas.height), stage, car)
    if passing:
        start = canvas.right(canvas.height // 3, pass_label, "on-grey bold" if passing.enabled else "dim")
        canvas.click(start, 0, width(pass_label), canvas.height, passing.id)


def _draw_car(canvas: Canvas, stage: Stage, car: Car) -> None:
    body = canvas.height // 3
    if stage.action(car.name):
        canvas.click(0, 0, canvas.width, canvas.height, car.name)
    if car.holder is not None or (car.reaching and stage.seat is not None):
        canvas.centre(body, "…" if car.holder is None else _p("a car", "gone"), "dim")
        if car.holder is not None and canvas.width > len("12.34 s"):
            canvas.centre(body + 1, stage.scene.board.racers[car.holder].time, "dim")
        return
    style, wide = car_style(car.letter), canvas.width > len("P purple")
    if body:
        cabin = car_chip(canvas, car.letter).center(5 if wide else 3)
        canvas.put((canvas.width - len(cabin)) // 2, 0, cabin, style)
    label = (car.colour if wide else "") if body else f"{car.letter} {car.colour}" if wide else car.letter
    canvas.put(0, body, label.center(canvas.width), style)
    if car.reaching:
        canvas.centre(body + 1, "▲", "bold")
    for x in (1, canvas.width - 2) if wide else (0, canvas.width - 1):
        canvas.put(x, body + 1, "o" if canvas.ascii else "●", "dim")


def _draw_racers(canvas: Canvas, stage: Stage, board: Board, rows: int) -> None:
    columns = -(-len(board.racers) // rows)
    gap = 2 if canvas.width >= columns * _LEAST_RACER_COLUMNS else 1
    pitch = (canvas.width + gap) // columns
    for seat, racer in enumerate(board.racers):
        row, column = divmod(seat, columns)
        _draw_racer(canvas.part(column * pitch, row, pitch - gap, 1), stage, board, seat, racer)


def _draw_racer(canvas: Canvas, stage: Stage, board: Board, seat: int, racer: Racer) -> None:
    if canvas.width < _LEAST_RACER_COLUMNS:
        x = canvas.put(0, 0, str(racer.prizes), "warn bold") + 1
        bare_bot = stage.seats[seat].mark and canvas.width - x < len("Ana [bot]")
        name = _("bot") if bare_bot else stage.name(seat, canvas.width - x)
        canvas.put(x, 0, name, "bold" if seat == stage.seat else "")
        return
    won, to_come = "★" * racer.prizes, "·" * (board.prizes_to_win - racer.prizes)
    if board.prizes_to_win > _MOST_STARS:
        won, to_come = str(racer.prizes), f"/{board.prizes_to_win}"
    x = canvas.put(canvas.put(0, 0, won, "warn bold"), 0, to_come, "dim") + 1
    head_start = f" {_('+{seconds}s', seconds=racer.head_start_s)}" if racer.head_start_s else ""
    doing, doing_style = _doing(canvas, racer)
    room = canvas.width - x - len(head_start) - len(doing) - bool(doing)
    style = "good bold" if board.win and board.win.seat == seat else "bold" if seat == stage.seat else ""
    x = canvas.put(x, 0, stage.name(seat, room), style)
    canvas.put(canvas.put(x, 0, head_start, "accent") + 1, 0, doing, doing_style)


def _doing(canvas: Canvas, racer: Racer) -> tuple[str, str]:
    if racer.status == "snatched":
        return car_chip(canvas, racer.car), car_style(racer.car)
    said = {"looking": "", "passed": _p("a racer", "pass"), "late": _p("a racer", "late")}
    return said[racer.status], "dim"
