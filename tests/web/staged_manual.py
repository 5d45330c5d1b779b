"""Usual moments with short names, for the manual's pictures."""

from fairtable.rules import Choose
from fairtable.stream import Stream
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around
from lanrace.screens import screen as s
from tests.web.staged import FINGERPRINT, Moment, a_race, kit_of, lobby, seen
from tests.web.staged_club import a_podium
from tests.web.staged_show import Crowd, watched

FAMILY = ("Ann", "Ben", "Cleo", "Dev", "Eve")


def _watched(game, is_wanted, **values):
    """The first moment that is wanted, with what the game has just said."""
    kit, stream = kit_of(game, FAMILY, **values), Stream(b"manual")
    playout, told = Playout(kit.rules, stream), ()
    while (events := playout.step(lambda view: kit.bot(view, "medium", stream))) is not None:
        view, ask = playout.view(None), kit.rules.ask(playout.state)
        around = Around(FAMILY, waiting=ask.seats[::2] if isinstance(ask, Choose) else ())
        told = kit.presenter.tell(view, around, events).lines or told
        if is_wanted((scene := kit.presenter.scene(view, around, ())).board):
            seats = tuple(s.SeatCard(name, "", n in around.waiting) for n, name in enumerate(FAMILY))
            tv = seen(
                lobby(game), s.Playing(game, FINGERPRINT, seats, None, scene), log=(s.Line(1, told[-1]),)
            )
            return Moment(tv, tv=tv)
    raise LookupError(f"This game of {game} has no such moment.")


def on_the_tv():
    """By the name of its picture."""
    waiting = seen(Crowd(FAMILY).lobby(in_cup=True, table="Ann's table", organiser="Ann"))
    return {
        "tv": a_race(),
        "tv-podium": a_podium(),
        "lobby": Moment(waiting, tv=watched(waiting)),
        "throttle": _watched("throttle", lambda board: board.phase == "checked" and board.win),
        "paradox": _watched("paradox", lambda board: sum(len(each.laid) for each in board.panels) > 3),
        "doodle": _watched("doodle", lambda board: board.round and board.stage == "draw", rounds="1"),
    }
