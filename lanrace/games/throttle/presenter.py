"""What a throttle screen says and offers. No sentence names the die or a route before the round is over."""

from collections.abc import Sequence

from fairtable.rules import Event, Move, View
from lanrace.games.presenting import Action, Around, Beat, Draft, Pressed, Scene, Sound, Topic
from lanrace.games.throttle import model as m
from lanrace.games.throttle import words
from lanrace.games.throttle.board import TRACE_CARD_MS, Board, Car, Racer
from lanrace.games.throttle.mazes import CARS, LETTERS, read_deck
from lanrace.games.throttle.rules import PENALTY_ROUNDS, Throttle, holder, looking
from lanrace.games.throttle.words import seconds
from lanrace.games.wording import by_device, count

MOVES = (*CARS, "pass")
"""Action ids, by the number of their move."""
READY_MS = 2000
VERDICT_MS = 2200
READING_MS = 5000
"""More time for a first-time player to read the coach."""
CLOSE_MS = 1000
"""Everyone hears of a grab that lost by less than this."""


class ThrottlePresenter:
    def __init__(self, rules: Throttle) -> None:
        self._rules = rules

    def scene(self, view: View[m.State], around: Around, draft: Draft) -> Scene:
        state = view.state
        board = self._board(view, around)
        title = f"Round {state.round}" if state.round else "Get ready"
        coach, coach_touch = by_device(_coaching(self._rules, view, board) if around.guided else "")
        return Scene(
            f"{title} · {board.deck} deck",
            _winning_car(board) if board.phase == "checked" else _prompt(self._rules, view, around),
            board,
            _actions(view, around),
            coach=coach,
            coach_touch=coach_touch,
        )

    def press(self, view: View[m.State], around: Around, draft: Draft, action: str, clock_ms: int) -> Pressed:
        state, seat = view.state, view.seat
        if action not in MOVES:
            return Pressed(refusal="Snatch a car by its letter, or pass.")
        if seat is None or not _may_move(view, around):
            return Pressed(refusal=_why_not(view, around))
        if self._rules.is_false_start(seat, clock_ms):
            return Pressed(refusal="False start: that press did not count.")
        if clock_ms >= self._rules.limit_ms(state):
            return Pressed(refusal="Time is up.")
        number = MOVES.index(action)
        if (rival := holder(state, number)) is not None:
            return Pressed(refusal=f"{around.names[rival]} has the {action} car. Pass if it is the winner.")
        return Pressed(move=Move((number,), at_ms=clock_ms))

    def automatic(self, view: View[m.State], around: Around) -> Move | None:
        return self._rules.flag_move(view.state, view.seat)

    def tell(self, view: View[m.State], around: Around, events: Sequence[Event]) -> Beat:
        """Nothing holds the screen during a race, since other seats' clocks are running."""
        told = [(event, line) for event in events for line in self._lines(view, around, event)]
        notices = tuple(line for event, line in told if _befell(event, view.seat))
        return Beat(tuple(line for _, line in told), *self._pace(view, around, events), notices)

    def _pace(self, view: View[m.State], around: Around, events: Sequence[Event]) -> tuple[Sound, int]:
        last = events[-1] if events else None
        reading_ms = READING_MS * around.guided
        if isinstance(last, m.Lot):
            return "turn", READY_MS + reading_ms
        if check := next((event for event in events if isinstance(event, m.Check)), None):
            return _verdict_sound(self._rules, view, check, events), VERDICT_MS + reading_ms // 2
        hold_ms = TRACE_CARD_MS * len(view.state.circuit) if view.state.phase == "tracing" else 0
        if any(isinstance(event, m.Beaten) and event.seat == view.seat for event in events):
            return "bad", hold_ms
        if any(isinstance(event, m.Snatch) for event in events):
            return "move", hold_ms
        return "turn" if isinstance(last, m.Lineup) else "", hold_ms

    def hand_words(self, view: View[m.State]) -> tuple[str, ...]:
        return ()

    def result_words(self, state: m.State, seat: int) -> str:
        driver = state.drivers[seat]
        if driver.best_ms is None:
            return "no cards"
        return f"{count(len(driver.prizes), 'card')}, best {seconds(driver.best_ms)}"

    def help(self) -> tuple[Topic, ...]:
        return (*words.HELP, words.example(read_deck("yellow")[:2]))

    def _board(self, view: View[m.State], around: Around) -> Board:
        rules, state = self._rules, view.state
        mazes, leaders = rules.mazes(state), rules.leaders(state)
        route = tuple(maze.lane_of(car) for maze, car in zip(mazes, leaders, strict=False))
        over, checked = state.phase in ("tracing", "checked"), state.phase == "checked"
        winner = holder(state, leaders[-1]) if checked else None
        sent = around.sent.action if around.sent and state.phase == "race" else ()
        return Board(
            phase="ready" if state.phase == "lot" else state.phase,
            round=state.round,
            deck=rules.data.deck,
            cards=len(mazes) or rules.data.cards,
            mazes=tuple(mazes),
            die=LETTERS[state.die] if mazes else "",
            roller=state.roller,
            reveal_ms=rules.reveal_ms(view.seat),
            limit_ms=rules.limit_ms(state),
            settled_ms=state.now_ms,
            cars=tuple(Car(LETTERS[n], name, holder(state, n), sent == (n,)) for n, name in enumerate(CARS)),
            racers=tuple(self._racer(driver, seat) for seat, driver in enumerate(state.drivers)),
            prizes_to_win=rules.data.prizes_to_win,
            route=route if over else route[: around.guided and state.round == 1],
            leaders="".join(LETTERS[car] for car in leaders) if over else "",
            winner=winner,
            verdict=_verdict(rules, view, around, winner) if checked else "",
        )

    def _racer(self, driver: m.Driver, seat: int) -> Racer:
        car = time = ""
        if driver.grab:
            car, time = LETTERS[driver.grab.car], seconds(driver.grab.at_ms - self._rules.reveal_ms(seat))
        return Racer(len(driver.prizes), self._rules.data.head_starts_s[seat], driver.status, car, time)

    def _lines(self, view: View[m.State], around: Around, event: Event) -> list[str]:
        names, data = around.names, self._rules.data
        match event:
            case m.Lot():
                ahead = [(name, s) for name, s in zip(names, data.head_starts_s, strict=False) if s]
                lines = [f"{name} has a head start of {s} s." for name, s in ahead]
                return [*lines, f"The lot gives {names[event.roller]} the first roll."]
            case m.Lineup():
                cards, wanted = len(event.cards), self._rules.circuit_cards(event.round)
                short = f" The pile has only {cards} cards left." * (cards < wanted)
                free = " From now on a wrong car is free." * (
                    data.penalty and event.round == PENALTY_ROUNDS + 1
                )
                return [f"Round {event.round}: {names[event.roller]} rolls.{short}{free}"]
            case m.Snatch():
                return [f"{names[event.seat]} snatches {event.car} in {seconds(event.time_ms)}."]
            case m.Beaten() if event.seat == view.seat or event.margin_ms < CLOSE_MS:
                margin = f"by {seconds(event.margin_ms, 3)}" if event.margin_ms else "in a dead heat"
                return [f"{names[event.by]} beat {names[event.seat]} to {event.car} {margin}."]
            case m.FalseStart():
                return [f"{names[event.seat]} made a false start."]
            case m.Pass():
                return [f"{names[event.seat]} {'ran out of time' if event.out_of_time else 'passes'}."]
            case m.Flag():
                return ["The flag falls: the winning car has gone."]
            case m.Check():
                verdict = _verdict(self._rules, view, around, event.seat)
                return [f"{' → '.join(event.leaders).capitalize()}. {verdict}"]
            case m.Penalty():
                return [f"{names[event.seat]} loses a card for snatching {event.car}."]
        return []


def _befell(event: Event, seat: int | None) -> bool:
    """Whether this is a mishap of that seat's."""
    match event:
        case m.Beaten() | m.Penalty() | m.Pass(out_of_time=True):
            return event.seat == seat
    return False


def _may_move(view: View[m.State], around: Around) -> bool:
    racing = view.state.phase == "race" and view.seat in looking(view.state)
    return racing and around.asked and around.sent is None


def _why_not(view: View[m.State], around: Around) -> str:
    if view.seat is None:
        return "You are watching this game."
    driver = view.state.drivers[view.seat]
    if view.state.phase != "race" or (driver.status == "looking" and around.sent is None):
        return "Wait for the cards."
    return "You get one go a round."


def _actions(view: View[m.State], around: Around) -> tuple[Action, ...]:
    """Always the same seven, so that nothing moves under a finger."""
    if view.seat is None:
        return ()
    free = _may_move(view, around)
    cars = (
        Action(
            name,
            name.capitalize(),
            (LETTERS[car].lower(), str(car + 1)),
            "board",
            enabled=free and holder(view.state, car) is None,
        )
        for car, name in enumerate(CARS)
    )
    return (*cars, Action("pass", "Pass", ("space",), "board", enabled=free))


def _prompt(rules: Throttle, view: View[m.State], around: Around) -> str:
    state = view.state
    if state.phase == "tracing":
        cut_short = view.seat in looking(state)
        return "The winner has gone. Here is its route." if cut_short else "Here is the right route."
    if state.phase != "race":
        return (
            f"First to {rules.data.prizes_to_win} cards wins."
            + " A wrong car costs one." * rules.data.penalty
        )
    if view.seat is None:
        return "Where does the die's car lead?"
    driver = state.drivers[view.seat]
    if driver.car is not None:
        return f"You have {CARS[driver.car]}. Others are looking."
    if around.sent:
        move = MOVES[around.sent.action[0]]
        return "You pass." if move == "pass" else f"You go for {move}…"
    if driver.status != "looking":
        return "You passed. Others are looking."
    if driver.grab:
        return f"Beaten to {CARS[driver.grab.car]}! Try again or pass."
    return "Trace the die's car, snatch the winner"


def _winning_car(board: Board) -> str:
    return f"{CARS[LETTERS.index(board.leaders[-1])].capitalize()} wins the race."


def _verdict(rules: Throttle, view: View[m.State], around: Around, winner: int | None) -> str:
    if winner is None:
        return "Nobody has the winning car."
    prize = "the game" if rules.champion(view.state) == winner else "a card"
    return f"You win {prize}!" if winner == view.seat else f"{around.names[winner]} wins {prize}."


def _verdict_sound(rules: Throttle, view: View[m.State], check: m.Check, events: Sequence[Event]) -> Sound:
    if rules.champion(view.state) is not None:
        return "finish"
    if any(_befell(event, view.seat) for event in events):
        return "bad"
    return "good" if view.seat is not None and check.seat == view.seat else "reveal"


def _coaching(rules: Throttle, view: View[m.State], board: Board) -> str:
    if board.phase == "ready":
        return words.FIRST_LESSON
    if board.phase != "race":
        won = view.seat is not None and board.winner == view.seat
        return words.WON_LESSON.format(prizes=board.prizes_to_win) if won else words.CHECK_LESSON
    if board.route:
        return words.LIT_LESSON
    gone = any(car.holder not in (None, view.seat) for car in board.cars)
    if gone and view.seat in looking(view.state):
        return words.GONE_LESSON
    return words.PENALTY_LESSON if rules.has_penalty(view.state) else words.CROSSING_LESSON
