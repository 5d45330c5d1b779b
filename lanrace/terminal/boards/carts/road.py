"""The road ahead, seen from above: two lanes between verges that carry plates and distances."""

from dataclasses import dataclass

from lanrace.games.carts.board import Board, Plate, Racer, RoadSpace
from lanrace.terminal.boards import Stage
from lanrace.terminal.boards.carts import moments, racers
from lanrace.terminal.boards.carts.routes import style_of
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import width
from lanrace.terminal.language import _, _p

_START = 4
"""Where in `Board.road` the followed cart began the round."""
CHALK = {"path": ("›", "road chalk bold"), "maybe": ("?", "haze bold"), "stop": ("×", "on-white bold")}
_LESSON = {"played": (0, "›", "on-warn"), "better": (1, "»", "on-good")}
_ZONES = {"stoke": "♦", "wake": "≈"}


@dataclass(frozen=True)
class _View:
    canvas: Canvas
    first_pos: int
    step: int
    """Columns to a space. The first of them is for the line before it."""
    lanes: tuple[range, range]
    """The rows of the inside and the outside spot."""

    @property
    def spaces(self) -> int:
        return self.canvas.width // self.step

    @property
    def tarmac(self) -> range:
        return range(1, self.canvas.height - 1)

    def x(self, pos: float) -> int:
        return round((pos - self.first_pos) * self.step)


def draw_road(canvas: Canvas, stage: Stage, board: Board) -> None:
    if not board.road:
        return
    view = _game(canvas, stage, board)
    _draw_ground(view)
    shown = [space for space in board.road if 0 <= space.pos - view.first_pos <= view.spaces]
    focus, is_simple = board.carts[board.focus], board.own is not None and board.own.simple
    for space in shown:
        _draw_space(view, space, space.pos - focus.pos if focus.on_road and not is_simple else 0)
    for space in shown:
        _draw_line(view, space)
    _draw_plates(view, board, [(space.pos, space.bend) for space in shown[1:] if space.bend])
    _draw_chalk_label(view, board)
    _draw_lesson(view, board)
    if is_simple:
        _draw_flags(view, board)
    _draw_carts(view, stage, board)


def _game(canvas: Canvas, stage: Stage, board: Board) -> _View:
    """The view stands still through a round, unless the followed cart nears its edge."""
    step = 4 if canvas.width >= 100 else 3
    spaces = canvas.width // step
    began = board.road[0].pos + _START
    focus = board.carts[board.focus]
    now = round(racers.whereabouts(stage, board, focus)[0]) if focus.on_road else began
    first = max(began - (_START if spaces > 20 else 1), now - spaces * 3 // 5)
    first = max(board.road[0].pos, min(first, now - 1, board.road[-1].pos - spaces))
    deep = 2 if canvas.height >= 7 else 1
    lanes = range(1, 1 + deep), range(canvas.height - 1 - deep, canvas.height - 1)
    return _View(canvas, first, step, lanes)


def _draw_ground(view: _View) -> None:
    canvas = view.canvas
    canvas.fill("road")
    for y, edge in ((0, "_"), (canvas.height - 1, " ")):
        canvas.put(0, y, (" " if canvas.colour else edge) * canvas.width, "grass")


def _draw_space(view: _View, space: RoadSpace, distance: int) -> None:
    canvas, x, inner = view.canvas, view.x(space.pos) + 1, view.step - 1
    inside, outside = view.lanes[0][-1], view.lanes[1][0]
    canvas.put(x + (inner - 1) // 2, inside, "·", "road")
    canvas.put(x + (inner - 1) // 2, outside, _ZONES.get(space.zone, "·"), "road")
    if inside + 1 < outside:
        canvas.put(x, inside + 1, "─" * inner, "road")
    if space.chalk:
        mark, style = CHALK[space.chalk]
        for y in (inside, outside) if space.chalk == "path" else view.tarmac:
            text = mark * inner if space.chalk == "path" or inner < 3 else mark.center(inner)
            canvas.put(x, y, text if y in (inside, outside) else " " * inner, style)
    if distance > 0 and x + inner <= canvas.width:
        canvas.put(x, canvas.height - 1, f"{distance:>2}", "grass")


def _draw_line(view: _View, space: RoadSpace) -> None:
    canvas, x = view.canvas, view.x(space.pos)
    for y in view.tarmac:
        if space.bend:
            canvas.put(x, y, "┃", "road gold bold")
        elif space.line:
            canvas.put(x, y, "▀", "qr")
    if space.line:
        names = {"start": _("START"), "lap": _("LAP"), "finish": _("FINISH")}
        label = f" {names[space.line]} "
        canvas.put(
            x - width(label) // 2, 0, label, "on-white bold" if space.line == "finish" else "grass bold"
        )


def _draw_plates(view: _View, board: Board, plates: list[tuple[int, Plate]]) -> None:
    """Beside each plate, where there is room: what the plan would pay there, and its token."""
    canvas, free_from = view.canvas, 0
    tolls = {toll.pos: toll for toll in board.chalk.tolls if toll.most} if board.chalk else {}
    stops = [view.x(pos) - 1 for pos, _plate in plates[1:]] + [canvas.width]
    for (pos, plate), stop in zip(plates, stops, strict=False):
        left = min(view.x(pos) - 1, canvas.width - 3)
        right = canvas.put(left, 0, f"({plate.limit})", "on-yellow bold")
        labels = [(f" {plate.token_label} ", "grass gold")] if plate.token_label else []
        if toll := tolls.get(pos):
            cost = str(toll.most) if toll.least == toll.most else f"{toll.least}-{toll.most}"
            labels.insert(0, (f" {cost}♦", "on-red bold"))
        for text, style in labels:
            if right + width(text) <= stop:
                right = canvas.put(right, 0, text, style)
            elif left - width(text) >= free_from:
                left -= width(text)
                canvas.put(left, 0, text, style)
        free_from = right


def _draw_chalk_label(view: _View, board: Board) -> None:
    chalk = board.chalk
    if chalk is None:
        return
    beyond = view.x(chalk.farthest + 1) > view.canvas.width
    label = f" {chalk.label}{' ►' * beyond} "
    middle = (view.x(chalk.nearest) + view.x(chalk.farthest + 1) + 1) // 2
    after_you = view.x(board.carts[board.focus].pos + 1) + 1
    x = min(max(after_you, middle - width(label) // 2), view.canvas.width - width(label))
    covered = range(x - x % view.step, x + width(label) + -(x + width(label)) % view.step)
    view.canvas.put(covered.start, view.canvas.height - 1, " " * len(covered), "grass")
    view.canvas.put(
        x, view.canvas.height - 1, label, "on-red bold" if chalk.skid_percent else "on-white bold"
    )


def _draw_lesson(view: _View, board: Board) -> None:
    """The plan that was played runs along one lane, and the better one along the other."""
    for route in board.routes:
        if route.kind not in _LESSON:
            continue
        lane, mark, style = _LESSON[route.kind]
        canvas, y = view.canvas, view.lanes[lane][0]
        for pos in range(route.from_pos + 1, route.farthest + 1):
            sign = mark if pos < route.nearest else "×" if route.nearest == route.farthest else "?"
            canvas.put(view.x(pos) + 1, y, sign * (view.step - 1), style)
        label = route.label
        if route.skid_percent:
            label = _("{speed} skid {percent}%", speed=label, percent=route.skid_percent)
        taken, pos = {cart.pos for cart in board.carts if cart.spot == lane}, route.farthest + 1
        while not taken.isdisjoint(range(pos, pos + (width(label) + 2) // view.step + 1)):
            pos += 1
        canvas.put(min(view.x(pos) + 1, canvas.width - width(label) - 2), y, f" {label} ", f"{style} bold")


def _draw_flags(view: _View, board: Board) -> None:
    """Each route's key marks the spaces where it may stop. Those beyond the window queue at its edge."""
    for number, route in reversed(list(enumerate(board.routes, 1))):
        mark = str(number) if route.action else "×"
        edge = view.first_pos + view.spaces - 1 - (len(board.routes) - number)
        text = mark + ("►" if route.nearest > edge else "?" * (route.nearest < route.farthest))
        for pos in range(min(route.nearest, edge), min(route.farthest, edge) + 1):
            x = view.x(pos) + 1
            for y in range(view.tarmac.stop if pos > route.nearest else 1, view.canvas.height):
                view.canvas.put(x, y, text.ljust(view.step - 1), style_of(route), route.action or None)


def _draw_carts(view: _View, stage: Stage, board: Board) -> None:
    """A cart that is out of sight shows as its avatar and an arrow, on the verge at that end."""
    length = len(board.circuit.points)
    behind, ahead = 0, view.canvas.width
    moving = board.motion.seat if board.motion else None
    in_sight: list[tuple[Racer, int, int]] = []
    for cart in sorted((cart for cart in board.carts if cart.on_road), key=lambda cart: cart.seat == moving):
        pos, spot = racers.whereabouts(stage, board, cart)
        in_view = view.first_pos + (pos - view.first_pos + 1) % length - 1
        if view.first_pos - 1 < in_view < view.first_pos + view.spaces:
            in_sight.append((cart, view.x(in_view) + 1, spot))
        elif pos < view.first_pos:
            behind = view.canvas.put(
                behind,
                0,
                "◄" * (not behind) + racers.sign(stage, cart.seat),
                racers.paint(cart),
            )
        else:
            text = racers.sign(stage, cart.seat) + "►" * (ahead == view.canvas.width)
            ahead -= width(text)
            view.canvas.put(ahead, 0, text, racers.paint(cart))
    for cart, x, spot in in_sight:
        marks, style = moments.trail(stage, cart.seat)
        view.canvas.put(x - width(marks), view.lanes[spot][0], marks, style)
    for cart, x, spot in in_sight:
        _draw_cart(view, stage, cart, x, spot)


def _draw_cart(view: _View, stage: Stage, cart: Racer, x: int, spot: int) -> None:
    canvas, lane, inner = view.canvas, view.lanes[spot], view.step - 1
    nose = "!" if cart.status else "►"
    style = racers.paint(cart) + (" underline" if cart.seat == stage.seat else "")
    canvas.put(x, lane[0], racers.sign(stage, cart.seat) + nose * (inner > 2), style)
    if inner == 2 and cart.status:
        canvas.put(x + inner, lane[0], nose, "on-red bold")
    if len(lane) > 1:
        canvas.put(x, lane[1], "●" + " " * (inner - 2) + "●", "road chalk")
    if cart.seat == stage.seat and x >= 0:
        canvas.put(x, canvas.height - 1, _p("under a cart", "you"), "grass chalk bold")
