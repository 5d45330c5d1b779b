"""A game of a few steps with a sealed choice, hidden hands and a race, so that an evening holds many."""

from fairtable import rules as r
from lanrace.games.contract import BadSetup, Choice, Game, Kit, Option
from lanrace.games.cups import Cup, Leg
from lanrace.games.presenting import Action, Beat, Pressed, Scene
from tests.core.medley import CARS, Medley

PHASES = {
    "short": ("seal", "draw", "plan", "pass"),
    "race": ("race", "pass"),
    "long": ("seal", "draw", "plan", *["pass"] * 12),
}


class Presenter:
    def __init__(self, rules):
        self.rules = rules

    def scene(self, view, around, draft):
        cars = [car for car in range(CARS) if around.asked and car not in view.state.cars]
        return Scene("Tiny", "", view.state.phase, tuple(Action(str(car), str(car)) for car in cars))

    def press(self, view, around, draft, action, clock_ms):
        if all(each.id != action for each in self.scene(view, around, draft).actions):
            return Pressed(refusal="Not now.")
        cards = tuple(view.hand)[:1] if self.rules.phases[view.state.phase] == "plan" else ()
        return Pressed(move=r.Move((int(action),), cards, clock_ms))

    def automatic(self, view, around):
        return None

    def tell(self, view, around, events):
        return Beat((f"Phase {view.state.phase}.",), hold_ms=100)

    def hand_words(self, view):
        return ()

    def result_words(self, state, seat):
        return str(state.scores[seat])

    def help(self):
        return ()


def prepare(settings, seats):
    values = {"length": "short", "lead": "", **settings.values}
    return " ".join(values[name] for name in ("length", "lead", "grid", "kept") if name in values).encode()


def load(data, seats):
    if (phases := PHASES.get(data.split()[0].decode(errors="replace") if data.split() else "")) is None:
        raise BadSetup("That is no length of the tiny game.")
    rules = Medley(len(seats), phases)
    return kit_of(rules)


def kit_of(rules):
    def carried(state):
        return [f"scored-{score}" for score in state.scores]

    def safe_move(view, stream):
        return rules.bot(view, "easy", stream)

    return Kit(rules, Presenter(rules), rules.bot, safe_move, carried=carried)


def leg(so_far):
    values = {"grid": ",".join(map(str, so_far.ranks)), "kept": ",".join(so_far.carried)}
    return Leg(f"Heat {so_far.number + 1}", "", values, weight=1 + (so_far.number == 2))


OPTIONS = (
    Option("length", "Length", "", "short", tuple(Choice(name, name) for name in PHASES)),
    Option("lead", "Lead", "", "0", tuple(Choice(str(n), f"{n} s") for n in range(4)), "seats"),
)
TOUR = Cup("tour", "Tour", "Three heats, the last for double points.", ("tiny",), 3, leg)
GAME = Game(
    "tiny", "Tiny", "Over in moments.", 1, prepare, load, OPTIONS, max_seats=4, cups=(TOUR,), handicap="lead"
)
