"""A watcher traces each circuit for a time of their own. It stays in their draft, out of the game."""

from typing import NamedTuple

from lanrace.games.presenting import Draft, Pressed
from lanrace.games.throttle.mazes import CARS
from lanrace.games.throttle.model import State
from lanrace.games.throttle.rules import Throttle
from lanrace.games.throttle.words import seconds
from lanrace.words import Text, _, sentences


class Go(NamedTuple):
    """A watcher's latest go."""

    round: int = 0
    car: int = 0
    time_ms: int = 0
    right: int = 0
    """Whether it was the winning car. Nothing may be shown from this until the round is checked."""
    best_ms: int = 0
    """Of the right goes before it, or 0 if there were none."""


def go_in(state: State, draft: Draft) -> Go | None:
    """The go at this round's circuit, if there has been one."""
    go = Go(*draft)
    return go if go.round and go.round == state.round else None


def may_go(state: State, draft: Draft) -> bool:
    return state.phase == "race" and go_in(state, draft) is None


def press(rules: Throttle, state: State, draft: Draft, action: str, clock_ms: int) -> Pressed:
    if refusal := _refusal(rules, state, draft, action, clock_ms):
        return Pressed(draft, refusal=refusal, lasting=True)
    last, car = Go(*draft), CARS.index(action)
    best_ms = min(filter(None, (last.best_ms, last.right * last.time_ms)), default=0)
    right = int(car == rules.leaders(state)[-1])
    return Pressed(
        tuple(Go(state.round, car, clock_ms - rules.reveal_ms(None), right, best_ms)), lasting=True
    )


def _refusal(rules: Throttle, state: State, draft: Draft, action: str, clock_ms: int) -> Text:
    if action not in CARS:
        return _("You are watching this game.")
    if state.phase != "race":
        return _("Wait for the cards.")
    if go_in(state, draft):
        return _("You get one go a round.")
    if rules.is_false_start(None, clock_ms):
        return _("False start: that press did not count.")
    return ""


def verdict(go: Go, winner_ms: int | None) -> Text:
    """How a go turned out, for once the round is checked."""
    if not go.right:
        return _("Your car was not the one.")
    time = seconds(go.time_ms)
    if winner_ms is None or go.time_ms < winner_ms:
        told = _("Right, in {time}: quicker than every player!", time=time)
    else:
        told = _("Right, in {time}.", time=time)
    if not go.best_ms:
        return told
    best = _("Your best is {time}.", time=seconds(go.best_ms))
    return sentences(told, _("That is your best yet.") if go.time_ms < go.best_ms else best)
