"""What a throttle screen says and offers. No sentence names the die or a route before the round is over."""

from collections.abc import Sequence

from fairtable.rules import Event, Move, View
from lanrace.games.presenting import Action, Around, Beat, Draft, Pressed, Scene, Sound, Topic
from lanrace.games.throttle import model as m
from lanrace.games.throttle import watching, words
from lanrace.games.throttle.board import TRACE_CARD_MS, Board, Car, Racer, Win
from lanrace.games.throttle.cues import VERDICT_MS, cues
from lanrace.games.throttle.mazes import CARS, LETTERS, read_deck
from lanrace.games.throttle.rules import PENALTY_ROUNDS, Throttle, holder, looking, runner_up
from lanrace.games.throttle.words import CAR_LABELS, CAR_WORDS, seconds
from lanrace.words import Text, _, _n, _p, joined, sentences

MOVES = (*CARS, "pass")
"""Action ids, by the number of their move."""
READY_MS = 2000
READING_MS = 5000
"""More time for a first-time player to read the coach."""
CLOSE_MS = 1000
"""Everyone hears of a grab that lost by less than this."""
_DECKS = {"yellow": _("yellow deck"), "red": _("red deck")}


class ThrottlePresenter:
    def __init__(self, rules: Throttle) -> None:
        self._rules = rules

    def scene(self, view: View[m.State], around: Around, draft: Draft) -> Scene:
        state = view.state
        go = watching.go_in(state, draft) if view.seat is None else None
        board = self._board(view, around, go)
        is_checked = board.phase == "checked"
        coach = _coaching(self._rules, view, board) if around.guided else ""
        return Scene(
            joined(
                " · ",
                [
                    _("Round {round}", round=state.round) if state.round else _("Get ready"),
                    _DECKS[board.deck],
                ],
            ),
            _headline(board) if is_checked else _prompt(self._rules, view, around, go),
            board,
            _actions(self._rules, view, around, draft),
            (watching.verdict(go, _winning_ms(self._rules, state)),) if go and is_checked else (),
            coach=coach,
            coach_touch=words.LIT_LESSON_TOUCH if coach is words.LIT_LESSON else "",
            near_end=any(racer.prizes + 1 >= board.prizes_to_win for racer in board.racers),
        )

    def press(self, view: View[m.State], around: Around, draft: Draft, action: str, clock_ms: int) -> Pressed:
        state, seat = view.state, view.seat
        if seat is None:
            return watching.press(self._rules, state, draft, action, clock_ms)
        if action not in MOVES:
            return Pressed(refusal=_("Snatch a car by its letter, or pass."))
        if not _may_move(view, around):
            return Pressed(refusal=_why_not(state, seat, around))
        if self._rules.is_false_start(seat, clock_ms):
            return Pressed(refusal=_("False start: that press did not count."))
        if clock_ms >= self._rules.limit_ms(state):
            return Pressed(refusal=_("Time is up."))
        number = MOVES.index(action)
        if (rival := self._rules.taker(state, number)) is not None:
            name, car = around.names[rival], CAR_WORDS[action]
            return Pressed(
                refusal=_("{name} has the {car} car. Pass if it is the winner.", name=name, car=car)
            )
        return Pressed(move=Move((number,), at_ms=clock_ms))

    def automatic(self, view: View[m.State], around: Around) -> Move | None:
        return self._rules.flag_move(view.state, view.seat)

    def tell(self, view: View[m.State], around: Around, events: Sequence[Event]) -> Beat:
        """Nothing holds the screen during a race, since other seats' clocks are running."""
        told = [(event, line) for event in events for line in self._lines(view, around, event)]
        notices = tuple(line for event, line in told if _befell(event, view.seat))
        lines, moments = tuple(line for event, line in told), tuple(cues(self._rules, view, events))
        return Beat(lines, *self._pace(view, around, events), notices, moments)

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
            return _("no cards")
        return _n(
            "{count} card, best {time}",
            "{count} cards, best {time}",
            len(driver.prizes),
            time=seconds(driver.best_ms),
        )

    def help(self) -> tuple[Topic, ...]:
        return (*words.HELP, words.example(read_deck("yellow")[:2]))

    def _board(self, view: View[m.State], around: Around, go: watching.Go | None) -> Board:
        rules, state = self._rules, view.state
        mazes, leaders = rules.mazes(state), rules.leaders(state)
        route = tuple(maze.lane_of(car) for maze, car in zip(mazes, leaders, strict=False))
        over, checked = state.phase in ("tracing", "checked"), state.phase == "checked"
        winner = holder(state, leaders[-1]) if checked else None
        sent = around.sent.action if around.sent and state.phase == "race" else ()
        reaching = (go.car,) if go else sent
        prizes = [len(driver.prizes) for driver in state.drivers]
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
            cars=tuple(
                Car(LETTERS[n], name, CAR_WORDS[name], rules.taker(state, n), reaching == (n,))
                for n, name in enumerate(CARS)
            ),
            racers=tuple(self._racer(driver, seat) for seat, driver in enumerate(state.drivers)),
            prizes_to_win=rules.data.prizes_to_win,
            route=route if over else route[: around.guided and state.round == 1],
            leaders="".join(LETTERS[car] for car in leaders) if over else "",
            win=None if winner is None else _win(rules, view, around, winner),
            verdict=_verdict(rules, view, around, winner) if checked else "",
            ahead=tuple(seat for seat, won in enumerate(prizes) if won and won == max(prizes)),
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
                lines = [
                    _("{name} has a head start of {seconds} s.", name=name, seconds=s) for name, s in ahead
                ]
                return [*lines, _("The lot gives {name} the first roll.", name=names[event.roller])]
            case m.Lineup():
                cards, wanted = len(event.cards), self._rules.circuit_cards(event.round)
                rolls = _("Round {round}: {name} rolls.", round=event.round, name=names[event.roller])
                short = _n(
                    "The pile has only {count} card left.", "The pile has only {count} cards left.", cards
                )
                is_free = data.penalty and event.round == PENALTY_ROUNDS + 1
                free = _("From now on a wrong car is free.") if is_free else ""
                return [sentences(rolls, short if cards < wanted else "", free)]
            case m.Snatch():
                name, car, time = names[event.seat], CAR_WORDS[event.car], seconds(event.time_ms)
                return [_("{name} snatches {car} in {time}.", name=name, car=car, time=time)]
            case m.Beaten() if event.seat == view.seat or event.margin_ms < CLOSE_MS:
                return [_beaten(event, names)]
            case m.FalseStart():
                return [_("{name} made a false start.", name=names[event.seat])]
            case m.Pass(out_of_time=True):
                return [_("{name} ran out of time.", name=names[event.seat])]
            case m.Pass():
                return [_("{name} passes.", name=names[event.seat])]
            case m.Flag():
                return [_("The flag falls: the winning car has gone.")]
            case m.Check():
                die, *others = event.leaders
                route = joined(" → ", [CAR_LABELS[die], *(CAR_WORDS[car] for car in others)])
                verdict = _verdict(self._rules, view, around, event.seat)
                return [_("{route}. {verdict}", route=route, verdict=verdict)]
            case m.Penalty():
                name, car = names[event.seat], CAR_WORDS[event.car]
                return [_("{name} loses a card for snatching {car}.", name=name, car=car)]
        return []


def _beaten(event: m.Beaten, names: Sequence[str]) -> Text:
    who = {"winner": names[event.by], "loser": names[event.seat], "car": CAR_WORDS[event.car]}
    if event.margin_ms:
        return _("{winner} beat {loser} to {car} by {time}.", time=seconds(event.margin_ms, 3), **who)
    return _("{winner} beat {loser} to {car} in a dead heat.", **who)


def _befell(event: Event, seat: int | None) -> bool:
    """Whether this is a mishap of that seat's."""
    match event:
        case m.Beaten() | m.Penalty() | m.Pass(out_of_time=True):
            return event.seat == seat
    return False


def _may_move(view: View[m.State], around: Around) -> bool:
    racing = view.state.phase == "race" and view.seat in looking(view.state)
    return racing and around.asked and around.sent is None


def _why_not(state: m.State, seat: int, around: Around) -> str:
    if state.phase != "race" or (state.drivers[seat].status == "looking" and around.sent is None):
        return _("Wait for the cards.")
    return _("You get one go a round.")


def _actions(rules: Throttle, view: View[m.State], around: Around, draft: Draft) -> tuple[Action, ...]:
    """Always the same, so that nothing moves under a finger. A watcher may go for any car."""
    watches = view.seat is None
    free = watching.may_go(view.state, draft) if watches else _may_move(view, around)
    cars = (
        Action(
            name,
            CAR_LABELS[name],
            (LETTERS[car].lower(), str(car + 1)),
            "board",
            enabled=free and (watches or rules.taker(view.state, car) is None),
        )
        for car, name in enumerate(CARS)
    )
    passing = Action("pass", _("Pass"), ("space",), "board", enabled=free)
    return tuple(cars) if watches else (*cars, passing)


def _prompt(rules: Throttle, view: View[m.State], around: Around, go: watching.Go | None) -> str:
    state = view.state
    if state.phase == "tracing":
        cut_short = view.seat in looking(state)
        return _("The winner has gone. Here is its route.") if cut_short else _("Here is the right route.")
    if state.phase != "race":
        aim = _n("First to {count} card wins.", "First to {count} cards wins.", rules.data.prizes_to_win)
        return sentences(aim, _("A wrong car costs one.") if rules.data.penalty else "")
    if go:
        return _("You went for {car} in {time}.", car=CAR_WORDS[CARS[go.car]], time=seconds(go.time_ms))
    if view.seat is None:
        return _("Where does the die's car lead?")
    driver = state.drivers[view.seat]
    if driver.car is not None:
        return _("You have {car}. Others are looking.", car=CAR_WORDS[CARS[driver.car]])
    if around.sent:
        move = MOVES[around.sent.action[0]]
        return _("You pass.") if move == "pass" else _("You go for {car}…", car=CAR_WORDS[move])
    if driver.status != "looking":
        return _("You passed. Others are looking.")
    if driver.grab:
        return _("Beaten to {car}! Try again or pass.", car=CAR_WORDS[CARS[driver.grab.car]])
    return _("Trace the die's car, snatch the winner")


def _headline(board: Board) -> str:
    if board.win is None:
        return board.verdict
    return sentences(board.verdict, board.win.margin or _("The time was {time}.", time=board.win.time))


def _verdict(rules: Throttle, view: View[m.State], around: Around, winner: int | None) -> str:
    if winner is None:
        return _("Nobody has the winning car.")
    is_champion, name = rules.champion(view.state) == winner, around.names[winner]
    if winner == view.seat:
        return _("You win the game!") if is_champion else _("You win a card!")
    return _("{name} wins the game.", name=name) if is_champion else _("{name} wins a card.", name=name)


def _winning_ms(rules: Throttle, state: m.State) -> int | None:
    seat = holder(state, rules.leaders(state)[-1])
    grab = None if seat is None else state.drivers[seat].grab
    return grab.at_ms - rules.reveal_ms(seat) if grab else None


def _win(rules: Throttle, view: View[m.State], around: Around, winner: int) -> Win:
    state, margin = view.state, ""
    if second := runner_up(state, rules.leaders(state)[-1]):
        rival, margin_ms = around.names[second[0]], second[1]
        ahead = _("{time} ahead of {name}.", time=seconds(margin_ms, 3), name=rival)
        margin = ahead if margin_ms else _("A dead heat with {name}.", name=rival)
    of_the_game = rules.champion(state) == winner
    prize = _p("after a name", "wins the game!") if of_the_game else _p("after a name", "wins a card")
    return Win(winner, seconds(_winning_ms(rules, state) or 0), prize, margin, of_the_game)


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
        if board.win is None or board.win.seat != view.seat:
            return words.CHECK_LESSON
        return _("That card is yours. The first to {prizes} wins the game.", prizes=board.prizes_to_win)
    if board.route:
        return words.LIT_LESSON
    gone = any(car.holder not in (None, view.seat) for car in board.cars)
    if gone and view.seat in looking(view.state):
        return words.GONE_LESSON
    return words.PENALTY_LESSON if rules.has_penalty(view.state) else words.CROSSING_LESSON
