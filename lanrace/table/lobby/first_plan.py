"""The plan that a new table opens with."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from msgspec.structs import replace

from fairtable.room.notes import Plan
from fairtable.terms import MAX_SEATS
from lanrace.games import find, find_cup
from lanrace.games.contract import BadSetup, Game, Settings
from lanrace.games.cups import Cup
from lanrace.screens.screen import Rival
from lanrace.table.api.settings import Setup
from lanrace.table.lobby import plans, series
from lanrace.table.lobby.options import check_rival, with_option
from lanrace.words import _, _n


def first_plan(setup: Setup, *, alone: bool, remembered: Plan | None = None) -> Plan:
    """A `remembered` plan stands in for the game, options, rivals and timer. Raises `BadSetup`."""
    cup = find_cup(setup.cup) if setup.cup else None
    games = [find(name) for name in (cup.games if cup else [setup.game])]
    if not 0.1 <= setup.grace_s <= 3600:
        raise BadSetup(_("The grace time must be from 0.1 to 3600 seconds."))
    if remembered and not cup and (remembered.game == setup.game or not setup.track):
        plan = remembered
    else:
        settings = _settings(games, setup, cup)
        rivals = _first_rivals(games[0], (cup or games[0]).solo_rivals, setup, alone=alone)
        _check_seats(games[0], setup.players, rivals)
        for game, rival in product([game for game in games if game.offers_bots], rivals):
            check_rival(game, rival)
        timer_s = 0 if alone else plans.checked_timer(remembered.timer_s if remembered else setup.timer_s)
        plan = plans.with_game(Plan("", 0, timer_s=timer_s), games[0].name, settings)
        plan = plans.with_rivals(plan, rivals)
    plan = replace(plan, grace_ms=round(setup.grace_s * 1000), start_at=setup.players or 0)
    if cup:
        plan = series.with_cup(plan, cup)
    elif setup.challenge:
        plan = series.with_challenge(plan, setup.game, setup.challenge)
    for game in series.games_on_offer(cup, setup.players or 1, len(plan.rivals)) if cup else ():
        plans.rehearse(plans.with_game(plan, game.name), setup.players)
    plans.rehearse(plan, setup.players)
    return plan


def _settings(games: Sequence[Game[Any]], setup: Setup, cup: Cup | None) -> Settings:
    settings, fixed = Settings({}, {}), series.set_by(cup) if cup and setup.values else {}
    for name, value in setup.values.items():
        owners = [game for game in games if any(option.name == name for option in game.options)]
        if cup and fixed.get(name, {value}) != {value}:
            raise BadSetup(_("The {cup} sets --{name} itself, so leave that out.", cup=cup.title, name=name))
        for game in owners or games[:1]:
            settings = with_option(game, settings, name, value)
    return settings


def _first_rivals(
    game: Game[Any], usual: Sequence[tuple[str, str]], setup: Setup, *, alone: bool
) -> list[Rival]:
    """Unless rivals were asked for, bots take any seats that a game needs beyond its stated players."""
    if setup.rivals is None and alone:
        return [Rival(kind, setup.level or level) for kind, level in usual]
    fewest = game.min_seats
    counts = {"bot": fewest - (setup.players or fewest)} if setup.rivals is None else setup.rivals
    usual_levels = dict(usual if alone else ())
    return [
        Rival(kind, setup.level or usual_levels.get(kind, "medium"))
        for kind, count in counts.items()
        for _ in range(min(count, MAX_SEATS + 1))
    ]


def _check_seats(game: Game[Any], players: int | None, rivals: Sequence[Rival]) -> None:
    if (players or 1) + len(rivals) > game.max_seats:
        raise BadSetup(
            _n(
                "{game} has {count} seat at most. Ask for fewer players or bots.",
                "{game} has {count} seats at most. Ask for fewer players or bots.",
                game.max_seats,
                game=game.title,
            )
        )
    if players and players + len(rivals) < game.min_seats:
        raise BadSetup(
            _n(
                "{game} needs {count} seat. Ask for more bots.",
                "{game} needs {count} seats. Ask for more bots.",
                game.min_seats,
                game=game.title,
            )
        )
