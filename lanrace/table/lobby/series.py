"""Plans that a cup or a challenge sets."""

import os
from typing import Any

from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.room.notes import CupPlan, Plan
from fairtable.terms import Terms
from lanrace.games import find, find_cup, playable
from lanrace.games.challenges import Challenge
from lanrace.games.contract import BadSetup, Settings
from lanrace.games.cups import Cup, SoFar
from lanrace.table.api.screen import Rival
from lanrace.table.lobby import plans
from lanrace.table.lobby.cup_progress import Progress, progress_of


def with_cup(plan: Plan, cup: Cup) -> Plan:
    """Begun afresh."""
    return next_leg(replace(plan, cup=CupPlan(cup.name, os.urandom(32), people=plan.start_at), challenge=""))


def next_leg(plan: Plan) -> Plan:
    """The games played least so far go on the ballot, in an order drawn by lot. Raises `BadSetup`."""
    assert plan.cup
    cup, held = find_cup(plan.cup.name), plan.cup
    if Progress(cup, held).is_over:
        return replace(plan, cup=replace(held, over=True))
    played = [leg.game_name for leg in held.legs]
    fewest = min(map(played.count, cup.games))
    due = [game for game in cup.games if played.count(game) == fewest]
    due.sort(key=lambda game: (-held.tally.get(game, 0), digest("cup/lot", held.next_leg, game)))
    choices = tuple(due) if len(due) > 1 and not held.tally else ()
    plan = plans.with_game(plan, due[0], Settings(plan.values, plan.files))
    return replace(plan, cup=replace(held, choices=choices))


def single(plan: Plan) -> Plan:
    """The same game, by itself."""
    own = _settings_for(plan.game, plan)
    return replace(plan, cup=None, challenge="", values=own.values, files=own.files)


def settings_by_game(plan: Plan) -> dict[str, Settings]:
    """In a cup of several games, a plan holds the values and files of them all."""
    progress = progress_of(plan)
    return {
        game: _settings_for(game, plan) for game in (plan.game, *(progress.cup.games if progress else ()))
    }


def set_by(cup: Cup) -> dict[str, set[str]]:
    """The options that a cup sets, each with values that it gives."""
    given: dict[str, set[str]] = {}
    for number in range(cup.legs):
        for name, value in cup.leg(SoFar(number, bytes(32))).values.items():
            given.setdefault(name, set()).add(value)
    return given


def with_challenge(plan: Plan, game_name: str, name: str) -> Plan:
    game = find(game_name)
    if (challenge := next((each for each in game.challenges if each.name == name), None)) is None:
        raise BadSetup(f"{game.title} has no challenge called {name!r}.")
    plan = plans.with_game(single(plan), game.name, Settings(dict(challenge.values)))
    return replace(plans.with_rivals(plan, [Rival(*rival) for rival in challenge.rivals]), challenge=name)


def challenge_of(plan: Plan) -> Challenge[Any] | None:
    game = playable().get(plan.game) if plan.challenge else None
    return next((each for each in game.challenges if each.name == plan.challenge), None) if game else None


def challenge_played(plan: Plan, terms: Terms) -> Challenge[Any] | None:
    """The plan's challenge, if these are its very terms."""
    challenge, (_, *rivals) = challenge_of(plan), terms.seats
    if challenge is None or terms.game != plan.game:
        return None
    if tuple((seat.kind, seat.level) for seat in rivals) != challenge.rivals:
        return None
    data = find(plan.game).prepare(Settings(dict(challenge.values)), terms.seats)
    return challenge if data == terms.data else None


def _settings_for(game_name: str, plan: Plan) -> Settings:
    game = playable().get(game_name)
    kinds = {option.name: option.kind for option in game.options} if game else {}
    values = {name: value for name, value in plan.values.items() if name in kinds}
    named = {value for name, value in values.items() if kinds[name] == "file"}
    return Settings(values, {name: text for name, text in plan.files.items() if name in named})
