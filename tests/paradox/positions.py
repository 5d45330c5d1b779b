"""Positions written in short: a card is `r4`, `b-7` or `y9`."""

from fairtable.rules import Chosen, Move
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games import find
from lanrace.games.contract import Settings
from lanrace.games.paradox import GAME
from lanrace.games.paradox.cards import Flux
from lanrace.games.paradox.decks import FLUX, PARADOXES
from lanrace.games.paradox.rules import LAY, TURN_UP
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")
NUMBER = {paradox.title: number for number, paradox in enumerate(PARADOXES)}
EASY_THREE = ("Slow Clock", "Crossed Wires", "Double Booking")


def cards(text):
    return [Flux("rby".index(word[0]), int(word[1:])) for word in text.split()]


class Game(Playout):
    """A dealt game, at its first turn."""

    def __init__(self, seats=2, remove=0, seed=0, rules_version=None, **values):
        chairs = [Seat(name, "bot") for name in NAMES[:seats]]
        self.kit = find("paradox", rules_version).load(
            GAME.prepare(Settings({"remove": str(remove), **values}), chairs), chairs
        )
        self.presenter = self.kit.presenter
        self.stream = Stream(b"bots %d" % seed)
        super().__init__(self.kit.rules, Stream(b"deal %d" % seed))
        self.settle()

    def settle(self):
        """Go on to the next real choice, with no flags raised."""
        events = []
        while self.state.phase not in ("turn", "place", "over"):
            events += self.step(lambda view: Move())
        return events

    def bots_step(self, level):
        return self.step(lambda view: self.kit.bot(view, level, self.stream))

    def hold(self, seat, text):
        """Give a seat exactly these cards, under new handles."""
        self.state.hands[seat] = list(range(len(self.faces), len(self.faces) + len(cards(text))))
        self.faces += [FLUX.index(card) for card in cards(text)]

    def handle(self, text):
        face = FLUX.index(*cards(text))
        return next(card for card in self.state.hands[self.state.seat] if self.faces[card] == face)

    def play(self, move, settle=True):
        seat = self.state.seat
        events = list(self.rules.apply(self.state, Chosen({seat: self.turn_over(seat, move)})))
        return events + self.settle() if settle else events

    def lay(self, text, title):
        return self.play(Move((LAY, NUMBER[title]), (self.handle(text),)))

    def turn_up(self):
        return self.play(Move((TURN_UP,)))

    def clear(self, *roads):
        """Mark road cards as done with, giving face-down paradoxes numbers that are free."""
        for slot in self.state.slots:
            if slot.road in roads:
                if slot.paradox < 0:
                    slot.paradox = max(set(NUMBER.values()) - {other.paradox for other in self.state.slots})
                slot.cleared = True

    def around(self, seat=0, **more):
        asked = seat in getattr(self.rules.ask(self.state), "seats", ())
        return Around(NAMES[: len(self.state.hands)], **{"asked": asked, **more})

    def scene(self, seat=0, draft=(), **more):
        return self.presenter.scene(self.view(seat), self.around(seat, **more), draft)

    def press(self, action, seat=0, draft=(), **more):
        return self.presenter.press(self.view(seat), self.around(seat, **more), draft, action, 0)


def position(*hands, paradoxes=EASY_THREE, pile=True, gives_up=False, **values):
    """Seat 0 is to play. With fewer than three paradoxes named, the rest of the first zone is cleared.

    Most positions have too few cards to win with, so they play on as the first rules did.
    """
    game = Game(max(2, len(hands)), rules_version=None if gives_up else 1, **values)
    game.state.seat = 0
    for slot, title in zip(game.state.slots, paradoxes, strict=False):
        slot.paradox = NUMBER[title]
    for slot in game.state.slots[len(paradoxes) : 3]:
        slot.paradox = -1
    game.clear(*range(len(paradoxes), 3))
    for seat, hand in enumerate(hands):
        game.hold(seat, hand)
    if not pile:
        game.state.pile = []
    return game
