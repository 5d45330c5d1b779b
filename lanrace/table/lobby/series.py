"""Plans that a cup or a challenge sets."""

import os
from typing import Any

from msgspec.structs import replace

from fairtable import terms
from fairtable.encoding import digest
from fairtable.room.notes import CupSoFar, Plan
from lanrace.games import find, find_cup, playable
from lanrace.games.challenges import Challenge
from lanrace.games.contract import BadSetup, Game, Settings
from lanrace.games.cups import Cup, SoFar
from lanrace.games.medley import as_in_0_2_0
from lanrace.screens.screen import Rival
from lanrace.table.lobby import plans
from lanrace.table.lobby.cup_progress import Progress, progress_of
from lanrace.words import _


def with_cup(plan: Plan, cup: Cup, so_far: CupSoFar | None = None) -> Plan:
    """Picked up where it stood, or else begun afresh. The room works out which game comes next."""
    so_far = so_far or CupSoFar(terms.Cup(cup.name, os.urandom(32), plan.start_at))
    plan = plans.with_game(plan, cup.games[0])
    return replace(plan, cup=so_far, challenge="")


def games_on_offer(cup: Cup, people: int, rivals: int) -> list[Game[Any]]:
    """Those that so many can play. While there are too few people for any, more are taken to be coming."""

    def rivals_in(game: Game[Any]) -> int:
        return rivals if game.offers_bots else 0

    def short_of(game: Game[Any]) -> int:
        return max(0, game.min_seats - people - rivals_in(game))

    def seated_in(game: Game[Any]) -> int:
        return min(game.max_seats, people + rivals_in(game))

    games = [find(name) for name in cup.games]
    games = [game for game in games if short_of(game) == min(map(short_of, games))]
    if cup.seats_everyone:
        return [game for game in games if seated_in(game) == max(map(seated_in, games))]
    return games


def next_leg(plan: Plan, people: int) -> Plan:
    """Of the games on offer, those played least go on the ballot, ordered by lot. Raises `BadSetup`."""
    assert plan.cup
    cup, so_far = find_cup(plan.cup.definition.name), plan.cup
    if so_far.is_earlier:
        cup = as_in_0_2_0(cup)
    if (progress := Progress(cup, so_far)).is_over:
        return replace(plan, cup=replace(so_far, over=True))
    expected = people if so_far.legs else max(people, so_far.definition.people)
    offered = [game.name for game in games_on_offer(cup, expected, len(plan.rivals))]
    length = len(offered) if cup.one_of_each and not so_far.legs else progress.legs
    played = [leg.game_name for leg in so_far.legs]
    fewest = min(map(played.count, offered))
    due = [game for game in offered if played.count(game) == fewest]
    tally = so_far.tally and {game: votes for game, votes in so_far.tally.items() if game in due}
    due.sort(key=lambda game: (-(tally or {}).get(game, 0), digest("cup/lot", so_far.next_leg, game)))
    choices = tuple(due) if len(due) > 1 and tally is None else ()
    plan = plans.with_game(plan, due[0])
    rivals = plan.rivals if choices or find(plan.game).offers_bots else ()
    return replace(plan, rivals=rivals, cup=replace(so_far, choices=choices, tally=tally, length=length))


def single(plan: Plan) -> Plan:
    """The same game, by itself."""
    own = _settings_for(plan.game, plan)
    return replace(plan, cup=None, challenge="", values=own.values, files=own.files)


def settings_by_game(plan: Plan) -> dict[str, Settings]:
    """In a cup of several games, a plan holds the values and files of them all."""
    progress = progress_of(plan.cup)
    return {
        game: _settings_for(game, plan) for game in (plan.game, *(progress.cup.games if progress else ()))
    }


def set_by(cup: Cup) -> dict[str, set[str]]:
    """The options that a cup sets, each with values that it gives."""
    given: dict[str, set[str]] = {}
    for number in range(cup.legs):
        for name, value in cup.leg(SoFar(number, bytes(32), is_last=number == cup.legs - 1)).values.items():
            given.setdefault(name, set()).add(value)
    return given


def with_challenge(plan: Plan, game_name: str, name: str) -> Plan:
    game = find(game_name)
    if (challenge := next((each for each in game.challenges if each.name == name), None)) is None:
        raise BadSetup(_("{game} has no challenge called {name}.", game=game.title, name=repr(name)))
    plan = plans.with_game(single(plan), game.name, Settings(dict(challenge.values)))
    return replace(plans.with_rivals(plan, [Rival(*rival) for rival in challenge.rivals]), challenge=name)


def challenge_of(plan: Plan) -> Challenge[Any] | None:
    game = playable().get(plan.game) if plan.challenge else None
    return next((each for each in game.challenges if each.name == plan.challenge), None) if game else None


def _settings_for(game_name: str, plan: Plan) -> Settings:
    game = playable().get(game_name)
    kinds = {option.name: option.kind for option in game.options} if game else {}
    values = {name: value for name, value in plan.values.items() if name in kinds}
    named = {value for name, value in values.items() if kinds[name] == "file"}
    return Settings(values, {name: text for name, text in plan.files.items() if name in named})
