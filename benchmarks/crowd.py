"""How much longer a round of twelve carts is on the screens than one of six. The time is simulated.

With Free only, nobody is asked during the moves, so a round lasts as long as the holds of its beats.
"""

from benchmarks.lab import Row
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.carts import GAME
from lanrace.games.contract import Settings
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around

TRACKS = ("millpond", "kilnhill", "pinewood", "frost-pass")
RACES_A_TRACK = 3
MOST_RATIO = 1.4


def round_ms(carts, tracks=TRACKS, races=RACES_A_TRACK):
    """The mean time for which a round is held on the screens, in races between medium bots."""
    seats = [Seat(f"Cart {number}", "bot", "medium") for number in range(carts)]
    around = Around(tuple(seat.name for seat in seats))
    held_ms = rounds = 0
    for track in tracks:
        kit = GAME.load(GAME.prepare(Settings({"track": track}), seats), seats)
        for race in range(races):
            stream = Stream(f"crowd {track} {race}".encode())
            playout = Playout(kit.rules, stream)
            while (
                events := playout.step(lambda view, k=kit, s=stream: k.bot(view, "medium", s))
            ) is not None:
                held_ms += kit.presenter.tell(playout.view(None), around, events).hold_ms
            rounds += playout.state.round
    return held_ms / rounds


def measure_crowd(lab):
    six, twelve = round_ms(6), round_ms(12)
    result = f"{twelve / six:.2f} times ({twelve / 1000:.1f} s against {six / 1000:.1f} s)"
    yield Row(
        "a round of twelve carts against one of six",
        f"at most {MOST_RATIO} times",
        result,
        twelve <= MOST_RATIO * six,
    )
