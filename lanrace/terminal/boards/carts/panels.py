"""The words and dials of the race: the signpost, the standings and the player's own dashboard."""

from lanrace.games.carts.board import Board, Dashboard, Notch, Racer
from lanrace.terminal.boards import Stage
from lanrace.terminal.boards.carts import moments, racers
from lanrace.terminal.boards.carts.cards import FACES, face_value
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, width, wrap
from lanrace.terminal.language import _, _p

_LABEL_COLUMNS = 7
_NOTCH_COLUMNS = 5
_DIAL_COLUMNS = _LABEL_COLUMNS + 4 * (_NOTCH_COLUMNS + 1)
_MOST_EMBERS_DRAWN = 10
_LEAST_NAME_COLUMNS = 8
_STATE_COLUMNS = 6
_TURN_OVER_MS = 300
_WORD_COLUMNS = 10


def draw_signpost(line: Canvas, stage: Stage, board: Board) -> None:
    if moments.draw_banner(line, stage, board):
        return
    wide = line.width >= 70
    focus = board.carts[board.focus]
    lap = _("Lap {lap}/{laps}", lap=focus.lap, laps=board.circuit.laps)
    finish = _("Finish in {spaces}", spaces=board.to_finish)
    end = line.right(0, lap, "bold")
    if bend := board.next_bend:
        x = line.put(0, 0, _("Bend in {spaces}, limit", spaces=bend.distance), "bold") + 1
        x = line.put(x, 0, f"({bend.plate.limit})", "on-yellow bold")
        if x + width(bend.plate.token_label) + 2 <= end:
            x = line.put(x + 1, 0, bend.plate.token_label, "warn")
    else:
        x = line.put(0, 0, finish if board.to_finish else _("Over the line"), "good bold")
    facts = [board.sky.name] if board.sky else []
    if wide and bend:
        facts.append(finish)
    text = " · ".join([*facts, ""])
    if x + width(text) < end:
        line.put(end - width(text), 0, text, "dim")


def conditions(board: Board, columns: int) -> list[str]:
    """The sky and the road's tokens, in words."""
    sentences = [f"{board.sky.name}: {board.sky.words}"] if board.sky else []
    tokens = [f"({bend.limit})* {bend.token_label}" for bend in board.circuit.bends if bend.token]
    return [line for text in (*sentences, ", ".join(tokens)) for line in wrap(text, columns)]


def garage(stage: Stage, board: Board, columns: int) -> list[str]:
    """Each cart's handicap and upgrades, in words."""
    lines: list[str] = []
    for cart in board.carts:
        parts = [_("handicap of {helps}", helps=cart.handicap)] if cart.handicap else []
        parts += [card.name for card in cart.upgrades]
        lines += wrap(f"{stage.name(cart.seat)}: {', '.join(parts)}", columns) if parts else ()
    return lines


def draw_standings(canvas: Canvas, stage: Stage, board: Board) -> None:
    carts = [board.carts[seat] for seat in board.standings]
    if canvas.height < len(carts):
        _draw_order(canvas, stage, board, carts)
        return
    longest = max(width(stage.name(cart.seat)) for cart in carts)
    x = 6 + max(8, min(longest, canvas.width - 27)) + 1
    top = int(canvas.height > len(carts))
    if top:
        canvas.put(0, 0, _("Standings"), "dim")
        canvas.part(0, 0, x + 1, 1).right(0, _p("a column", "gear"), "dim")
        canvas.put(x + 3, 0, "♦ " + _p("a column", "lap"), "dim")
    for y, cart in enumerate(carts, top):
        own = "bold" if cart.seat == stage.seat else ""
        canvas.put(0, y, f"{cart.place:>2}", own or "dim")
        canvas.put(3, y, racers.sign(stage, cart.seat), racers.paint(cart))
        canvas.put(5, y, "+" * bool(cart.handicap), "good bold")
        canvas.put(6, y, stage.name(cart.seat, x - 7), own)
        if not cart.veteran:
            canvas.put(x - 1, y, f" {cart.gear}" if top else _short_gear(cart), own)
            canvas.put(x + 1, y, f"{cart.boiler:>3}♦", "bad")
        canvas.put(
            x + 6, y, f" {cart.lap}" if top else _p("short for lap", "L{lap}", lap=cart.lap), own or "dim"
        )
        _draw_round(canvas.row(y).after(x + 9), stage, board, cart)


def _short_gear(cart: Racer) -> str:
    return _p("short for gear", "g{gear}", gear=cart.gear)


def _draw_order(canvas: Canvas, stage: Stage, board: Board, carts: list[Racer]) -> None:
    """The standings with little room, in several columns. A dotted cart is still choosing."""
    across = -(-len(carts) // max(1, canvas.height))
    down, columns = -(-len(carts) // across), min(32, (canvas.width + 1) // across)
    for number, cart in enumerate(carts):
        cell = canvas.part(number // down * columns, number % down, columns - 1, 1)
        card, own = stage.seats[cart.seat], "bold" if cart.seat == stage.seat else ""
        x = cell.put(0, 0, str(cart.place).rjust(len(str(len(carts)))), own or "dim")
        x = cell.put(x, 0, racers.sign(stage, cart.seat), racers.paint(cart))
        x = cell.put(x, 0, "+" * bool(cart.handicap), "good bold")
        x = cell.put(x, 0, "…" if card.waiting else "►" if board.moving == cart.seat else " ", "warn bold")
        room = cell.width - x
        if room >= _LEAST_NAME_COLUMNS + _STATE_COLUMNS:
            room -= _STATE_COLUMNS
            _draw_state(cell.part(x + room + 1, 0, _STATE_COLUMNS - 1, 1), stage, board, cart)
        cell.put(
            x,
            0,
            stage.name(cart.seat, room) if room >= _LEAST_NAME_COLUMNS else cut(card.mark or card.name, room),
            own,
        )


def _draw_state(cell: Canvas, stage: Stage, board: Board, cart: Racer) -> None:
    """Its plan while the carts move, and otherwise its gear and boiler."""
    if cart.finished or cart.status:
        cell.put(0, 0, "▚▚" if cart.finished else "!", "good bold" if cart.finished else "bad bold")
    elif cart.played and board.step == "move":
        _draw_played(cell, 0, stage, board, cart, gap=0)
    elif not cart.veteran:
        state = f"{_short_gear(cart)} {cart.boiler}♦"
        cell.put(0, 0, state if width(state) <= cell.width else f"{cart.boiler}♦", "dim")


def _draw_round(line: Canvas, stage: Stage, board: Board, cart: Racer) -> None:
    """What a cart is doing this round: planning, or the cards that it played and the speed they make."""
    waiting = stage.seats[cart.seat].waiting
    if cart.status or cart.finished:
        line.put(
            0,
            0,
            cart.status_words.upper() or _p("a cart", "finished"),
            "bad bold" if cart.status else "good bold",
        )
    elif board.step == "plan" and not cart.veteran:
        line.put(0, 0, _("planning…") if waiting else _p("a cart", "ready"), "warn" if waiting else "good")
        _draw_handicap(line, _WORD_COLUMNS, cart)
    else:
        x = line.put(0, 0, "►" if board.moving == cart.seat else " ", "warn bold")
        x = _draw_played(line, x, stage, board, cart, gap=1)
        x = line.put(
            x, 0, cart.note if cart.veteran else "" if cart.speed is None else f"={cart.speed}", "bold"
        )
        more = " …" if waiting else " " + _("pluck") if cart.pluck else ""
        line.put(x, 0, more if x + width(more) <= line.width else "", "warn")


def _draw_played(line: Canvas, x: int, stage: Stage, board: Board, cart: Racer, gap: int) -> int:
    """All plans lie face down for a moment, and turn over together. Returns the column after them."""
    face_down = bool(cart.played) and (age_ms := stage.since_ms(("plans", board.round))) < _TURN_OVER_MS
    if face_down:
        stage.redraw_in(_TURN_OVER_MS - age_ms)
    for card in cart.played:
        face = ("▒", "on-blue") if face_down else (face_value(card), f"{FACES[card.kind]} bold")
        x = line.put(x, 0, *face) + gap
    return x


def draw_upgrades(line: Canvas, stage: Stage, board: Board, cart: Racer) -> None:
    picking = board.moving == cart.seat
    line.put(0, 0, "►" if picking else "", "warn bold")
    x = line.put(1, 0, racers.sign(stage, cart.seat), racers.paint(cart)) + 1
    columns = 20
    line.put(x, 0, stage.name(cart.seat, columns), "bold" if cart.seat == stage.seat else "")
    x += columns + 1
    kept = _p("upgrades", "kept")
    named = x + sum(width(card.name) + 5 for card in cart.upgrades) + width(kept) <= line.width
    for number, card in enumerate(cart.upgrades, 1):
        text = f" {card.value} {card.name} " if named and line.width >= 70 else f" {card.value} "
        x = line.put(x, 0, text, FACES[card.kind]) + 1
        if number == cart.kept and line.width >= 70:
            x = line.put(x, 0, kept, "dim") + 1
    _draw_handicap(line, x, cart)


def _draw_handicap(line: Canvas, x: int, cart: Racer) -> None:
    if cart.handicap and x + width(word := _("handicap")) <= line.width:
        line.put(x, 0, word, "good")


def draw_dashboard(canvas: Canvas, own: Dashboard) -> None:
    roomy = canvas.height >= 4
    _draw_dial(canvas, own, roomy)
    _draw_boiler(canvas.row(1 + roomy), own)
    _draw_deck(canvas.below(2 + roomy), own)


def _draw_label(canvas: Canvas, label: str) -> None:
    canvas.put(0, 0, cut(label, _LABEL_COLUMNS - 1), "dim")


def _draw_dial(canvas: Canvas, own: Dashboard, roomy: bool) -> None:
    _draw_label(canvas, _("Gear"))
    live = any(notch.action for notch in own.dial)
    if live:
        keys = canvas.part(0, 1, 5, 1) if roomy else canvas.part(_DIAL_COLUMNS + 2, 0, 5, 1)
        keys.put(keys.put(0, 0, "L", "accent bold", "gear-down"), 0, "-", "dim", "gear-down")
        keys.put(keys.put(3, 0, "G", "accent bold", "gear-up"), 0, "+", "dim", "gear-up")
    for number, notch in enumerate(own.dial):
        x = _LABEL_COLUMNS + number * (_NOTCH_COLUMNS + 1)
        cell = canvas.part(x, 0, _NOTCH_COLUMNS, 1 + roomy)
        cost = f"{notch.cost}♦" if notch.cost and notch.reachable and live else ""
        text = f"[{notch.gear}]" if notch.chosen else str(notch.gear)
        text += f" {cost}"[notch.chosen :] if cost and not roomy else ""
        style = "on-blue bold" if notch.chosen else "on-grey" if notch.reachable and live else "dim"
        cell.put(0, 0, text.center(_NOTCH_COLUMNS), style)
        if live and roomy:
            cell.centre(1, cost or _shift_words(notch), "bad" if cost else "dim")
        if notch.action:
            cell.click(0, 0, cell.width, cell.height, notch.action)


def _shift_words(notch: Notch) -> str:
    if notch.current:
        return _p("a gear", "now")
    if not notch.reachable:
        return "-"
    free = _p("a price", "free")
    return free if width(free) <= _NOTCH_COLUMNS else "0♦"


def _draw_boiler(line: Canvas, own: Dashboard) -> None:
    left = max(_LABEL_COLUMNS, line.put(0, 0, cut(_("Boiler"), _LABEL_COLUMNS + 2), "dim") + 1)
    going = min(own.spending, own.boiler)
    empty = max(0, own.boiler_size - own.boiler - own.cooling)
    embers = [("♦", "bad bold")] * (own.boiler - going) + [("◇", "warn bold")] * going
    embers += [("+", "good bold")] * own.cooling + [("·", "dim")] * empty
    step = 2 if len(embers) <= 7 else 1
    for number, (glyph, style) in enumerate(embers[-_MOST_EMBERS_DRAWN:]):
        line.put(left + number * step, 0, glyph, style)
    x = line.put(left + min(len(embers), _MOST_EMBERS_DRAWN) * step + 1, 0, str(own.boiler), "bold")
    x = line.put(x, 0, f" +{own.cooling}" if own.cooling else "", "good")
    line.put(x, 0, f" -{own.spending}" if own.spending else "", "bad")


def _draw_deck(canvas: Canvas, own: Dashboard) -> None:
    """Each card left to draw, as a small tile."""
    _draw_label(canvas, _("Deck"))
    if not own.deck:
        canvas.put(_LABEL_COLUMNS, 0, _("empty: shuffles next"), "dim")
    count = sum(pile.count for pile in own.deck)
    room = canvas.width - _LABEL_COLUMNS
    gap = int(count + len(own.deck) <= room + 1 or canvas.height > 1)
    x, y = _LABEL_COLUMNS, 0
    for pile in own.deck:
        if x + pile.count > canvas.width and canvas.height > y + 1:
            x, y = _LABEL_COLUMNS, y + 1
        x = (
            canvas.put(
                x, y, face_value(pile.card) * pile.count, FACES[pile.card.kind] if canvas.colour else ""
            )
            + gap
        )
