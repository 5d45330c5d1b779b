"""Doodle: everyone draws a secret thing at once, and guesses what the others drew."""

from collections.abc import Sequence
from functools import partial

from fairtable.rules import Move, View
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.contract import Game, Kit
from lanrace.games.doodle import data
from lanrace.games.doodle.guessing import Guessing
from lanrace.games.doodle.presenter import DoodlePresenter
from lanrace.games.doodle.rules import Doodle
from lanrace.games.doodle.state import State
from lanrace.games.doodle.story import story
from lanrace.games.drawings import scribble
from lanrace.words import _


def _load(packed: bytes, seats: Sequence[Seat]) -> Kit[State]:
    by_laptop = {seat.peer: number for number, seat in enumerate(seats) if seat.peer is not None}
    rules = Doodle(data.read_data(packed, seats), len(seats), tuple(sorted(by_laptop.values())) or (0,))
    return Kit(
        rules,
        DoodlePresenter(rules),
        partial(_bot, rules),
        partial(_safe_move, rules),
        measures=lambda state: {"points": sum(player.points for player in state.players)},
        level=rules.level,
        story=story,
    )


def _bot(rules: Doodle, view: View[State], level: str, stream: Stream) -> Move:
    """At every level it scribbles, and guesses at random."""
    state = view.state
    if state.phase == "guess" and view.seat is not None:
        guesses = tuple(1 + stream.below(len(state.board)) for _artist in rules.to_guess(state, view.seat))
        return Move(guesses, tuple(view.hand))
    return Move(scribble(stream)) if state.phase == "draw" else Move()


def _safe_move(rules: Doodle, view: View[State], stream: Stream) -> Move:
    """A blank page, or no guesses."""
    if view.state.phase == "guess" and view.seat is not None:
        return Guessing.of(rules, view, view.seat, ()).move
    return Move()


GAME = Game(
    name="doodle",
    title=_("Doodle"),
    blurb=_("Draw a secret thing, and guess what the others drew."),
    rules_version=1,
    prepare=data.prepare,
    load=_load,
    options=(data.ROUNDS,),
    min_seats=data.MIN_SEATS,
    max_seats=data.MAX_SEATS,
    offers_bots=False,
    longest_timer_s=data.DRAW_S,
    brief=(
        _("You get one thing from the board, in secret. Draw it, without letters or numbers."),
        _("Then match the others' drawings to the board."),
        _("A right guess is a point for you and one for the artist. Most points wins."),
    ),
)
