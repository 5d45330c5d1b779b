"""A game of a few steps with a sealed choice, hidden hands and a race, so that an evening holds many."""

from fairtable import rules as r
from lanrace.games.contract import BadSetup, Choice, Game, Kit, Option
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
    return f"{settings.values.get('length', 'short')} {settings.values.get('lead', '')}".encode()


def load(data, seats):
    if (phases := PHASES.get(data.split()[0].decode(errors="replace") if data.split() else "")) is None:
        raise BadSetup("That is no length of the tiny game.")
    rules = Medley(len(seats), phases)
    return Kit(rules, Presenter(rules), rules.bot, lambda view, stream: rules.bot(view, "easy", stream))


OPTIONS = (
    Option("length", "Length", "", "short", tuple(Choice(name, name) for name in PHASES)),
    Option("lead", "Lead", "", "0", tuple(Choice(str(n), f"{n} s") for n in range(4)), "seats"),
)
GAME = Game("tiny", "Tiny", "Over in moments.", 1, prepare, load, OPTIONS, max_seats=4)
