"""A race set up by hand and dealt from stacked decks, so that a test reads like a position on the table."""

from msgspec.structs import replace

from fairtable import rules as r
from fairtable.encoding import pack
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.carts import GAME, box
from lanrace.games.carts import events as e
from lanrace.games.carts.data import HAND_SIZE, Column, Kind
from lanrace.games.carts.hand import choked_move, clearable, faces_held, move_with
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE
from lanrace.games.carts.track import Bend, Track
from lanrace.games.contract import Settings
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
ACTS = {"done": DONE, "stoke": STOKE, "extra": EXTRA, "wake": WAKE}
UPGRADES = (
    Kind("Cooler", 2, cool=2),
    Kind("Shedder", 2, shed=1),
    Kind("Grip", 3, bend=2),
    Kind("Slide", 6, bend=-2),
    Kind("Costly", 8, cost=2),
)


def seats_for(*words):
    """`hard` is a bot of that level, and `veteran-hard` a veteran."""
    parts = [word.rpartition("-") for word in words]
    return [Seat(name, kind or "bot", level) for name, (kind, _, level) in zip(NAMES, parts, strict=False)]


def kit_for(seats, **values):
    return GAME.load(GAME.prepare(Settings(values), seats), seats)


def cart(pos, hand="", *, spot=0, gear=1, boiler=6, deck="1 2 3 4 1 2 3 4", discard="", shown=""):
    """The hand is made up to seven with 1s. The deck is listed from the top."""
    return locals()


def veteran(pos, top=10, bonus=1, *, spot=0, level="easy"):
    return locals()


class Stacked(Stream):
    def below(self, bound):
        return 0

    def taken(self, items, most):
        return [items.pop(0) for _ in items[:most]]


class Rig:
    """One lap of 60 spaces unless told otherwise. `bends` maps each `at` to its limit."""

    def __init__(self, *carts, bends=None, laps=1, tokens=None, sky=box.PLAIN_SKY, **changes):
        bends = bends or {56: 9}
        track = Track("Test", 60, laps, tuple(Bend(at, limit) for at, limit in bends.items()))
        columns = [Column(each.get("top", 1), each.get("bonus", 0)) for each in [*carts, *[{}] * 6][:6]]
        if tokens:
            changes["tokens"] = tuple(tokens.values())
        data = replace(
            box.race_data(track), upgrades=UPGRADES, skies=(sky,), veteran_cards=(tuple(columns),), **changes
        )
        seats = seats_for(*(f"veteran-{each['level']}" if "top" in each else "medium" for each in carts))
        self.kit = GAME.load(pack(data), seats)
        self.rules, self.presenter = self.kit.rules, self.kit.presenter
        self.playout = Playout(self.rules, Stacked(b""))
        self.race = self.playout.state
        self.carts = self.race.carts
        self.playout.step(None)
        self.race.tokens = tuple((tokens or {}).get(at, "") for at in bends)
        for placed, wanted in zip(self.carts, carts, strict=True):
            self._place(placed, wanted)
        self.race.phase = "draw"
        self.events, self.log = [], []
        self.step()

    def _place(self, placed, wanted):
        placed.pos, placed.spot = wanted["pos"], wanted["spot"]
        if placed.veteran:
            return
        placed.gear, placed.boiler = wanted["gear"], wanted["boiler"]
        hand, deck, placed.discard, placed.shown = (
            self.faces(wanted[pile]) for pile in ("hand", "deck", "discard", "shown")
        )
        hand += [1] * (HAND_SIZE - len(hand) - len(placed.shown))
        placed.unseen = hand + deck
        for handles, faces in ((placed.hand, hand), (placed.deck, deck)):
            handles += range(len(self.playout.faces), len(self.playout.faces) + len(faces))
            self.playout.faces += faces

    def faces(self, text):
        names = [kind.name for kind in self.rules.kinds]
        return [names.index(name) for name in text.split()]

    def names(self, faces):
        return sorted(self.rules.kinds[face].name for face in faces)

    def view(self, seat=0):
        return self.playout.view(seat)

    def hand(self, seat=0):
        return self.names(faces_held(self.view(seat)))

    def step(self, decide=None):
        events = self.playout.step(decide)
        self.events += events
        self.log += self.presenter.tell(self.view(None), Around(NAMES), events).lines

    def run_on(self):
        """As far as the next choice, or the next round."""
        began = self.race.round
        while not isinstance(self.rules.ask(self.race), r.Choose | None) and self.race.round == began:
            self.step()

    def plan_move(self, view, text):
        faces = [] if text == "choked" else self.faces(text)
        return move_with(view, len(faces), faces) if faces else choked_move(view)

    def plan(self, *plans):
        """By seat. Seats left out play a 1, in gear 1."""
        plans = [*plans, *["1"] * 6]
        self.step(lambda view: self.plan_move(view, plans[view.seat]))
        self.run_on()

    def act(self, choice="done", clear=None):
        """Cools and sheds all that it may, unless `clear` names the cards."""
        assert self.race.phase == "act"
        faces = clearable(self.view(self.race.mover)) if clear is None else self.faces(clear)
        self.step(lambda view: move_with(view, ACTS[choice], faces))
        self.run_on()

    def until(self, seat):
        """The carts before this seat take nothing more."""
        while self.race.phase == "act" and self.race.mover != seat:
            self.act()

    def drive(self, *plans, acts=""):
        """Play a round as far as its discards, with `acts` for seat 0, and return that seat's turn."""
        if self.race.phase == "plan":
            self.plan(*plans)
        else:
            self.run_on()
        for choice in acts.split():
            self.until(0)
            self.act(choice)
        self.until(None)
        return self.turn(0)

    def discard(self, text=""):
        """For seat 0. Runs on into the next round."""
        self.step(lambda view: move_with(view, DONE, self.faces(text) if view.seat == 0 else ()))
        self.run_on()

    def turn(self, seat):
        return [turn for turn in self.of(e.Turn | e.VeteranTurn) if turn.seat == seat][-1]

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def legs(turn):
    return [(leg.by, leg.spaces, leg.to) for leg in turn.moves]
