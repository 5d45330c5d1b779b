"""Set up a round of throttle by hand."""

from fairtable.effects import Frame
from fairtable.encoding import pack, unpack
from fairtable.rules import Done, Play, Rolled, Snatched, View
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.contract import Settings
from lanrace.games.presenting import Around
from lanrace.games.throttle import GAME
from lanrace.games.throttle.mazes import CARS
from lanrace.games.throttle.model import State
from lanrace.games.throttle.presenter import MOVES

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lu")


def seats(count):
    return [Seat(name, "bot") for name in NAMES[:count]]


def make_kit(count=3, **options):
    values = {name.replace("_", "-"): str(value) for name, value in options.items()}
    return GAME.load(GAME.prepare(Settings(values), seats(count)), seats(count))


class Round:
    """A game whose first circuit has just been lined up."""

    def __init__(self, count=3, seed=0, **options):
        self.kit = make_kit(count, **options)
        self.rules, self.presenter = self.kit.rules, self.kit.presenter
        self.names = NAMES[:count]
        self.state = self.rules.start()
        self._rolled = Rolled(Stream(bytes([seed])))
        self.log = []
        self.roll()
        self.roll()

    @property
    def winner(self):
        return CARS[self.rules.leaders(self.state)[-1]]

    @property
    def losers(self):
        return [car for car in CARS if car != self.winner]

    @property
    def asked(self):
        return self.rules.ask(self.state).seats

    def roll(self):
        return self._apply(self._rolled)

    def _apply(self, answer):
        events = self.rules.apply(self.state, answer)
        self.log.append(Frame(unpack(pack(self.state), State), tuple(events), {}, ()))
        return events

    def grab(self, at_ms, moves):
        plays = {seat: Play((MOVES.index(move),)) for seat, move in moves.items()}
        for seat, play in plays.items():
            assert seat in self.asked
            self.rules.check(self.state, seat, play)
        return self._apply(Snatched(at_ms, plays))

    def finish(self):
        """Whoever is still looking passes, and the cars are checked."""
        if self.state.phase == "race":
            self.grab(self.rules.limit_ms(self.state) - 1, dict.fromkeys(self.asked, "pass"))
        check, *self.penalties = self._apply(Done())
        return check

    def win(self, seat, at_ms=15_000):
        self.grab(at_ms, {seat: self.winner})
        return self.finish()

    def view(self, seat):
        return View(self.state, seat, {})

    def around(self, **changes):
        return Around(self.names, **{"asked": True} | changes)

    def scene(self, seat=0, **changes):
        return self.presenter.scene(self.view(seat), self.around(**changes), ())

    def press(self, seat, action, clock_ms, **changes):
        return self.presenter.press(self.view(seat), self.around(**changes), (), action, clock_ms)
