"""Flags that come from the games themselves: their options, and their own kinds of seat."""

import dataclasses
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import click
from click.shell_completion import CompletionItem

from fairtable.terms import MAX_SEATS
from lanrace import games
from lanrace.cli.output import complain
from lanrace.games.contract import Game, Option
from lanrace.games.cups import Cup

_WIDEST_METAVAR_CHARS = 60


class _GameArgument(click.Argument):
    def make_metavar(self, ctx: click.Context) -> str:
        return f"[{'|'.join(games.playable())}]"


game_argument = click.argument(
    "game",
    cls=_GameArgument,
    default=next(iter(games.REGISTRY)),
    callback=lambda _ctx, _param, typed: typed.lower(),
    shell_complete=lambda _ctx, _param, typed: [name for name in games.playable() if name.startswith(typed)],
)


class _CupOption(click.Option):
    def make_metavar(self, ctx: click.Context) -> str:
        return "|".join(games.all_cups())


cup_option = click.option(
    "--cup",
    cls=_CupOption,
    callback=lambda _ctx, _param, typed: None if typed is None else games.find_cup(typed.strip().lower()),
    shell_complete=lambda _ctx, _param, typed: [name for name in games.all_cups() if name.startswith(typed)],
    help="Play several games in a row, for one table of points.",
)


def games_of(game: Game[Any], cup: Cup | None) -> list[Game[Any]]:
    return [games.find(name) for name in cup.games] if cup else [game]


class GameCommand(click.Command):
    """Hands its function `game` as a `Game`, and `values` by option name.

    The games are imported only when the command is run, completed or asked for help.
    """

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        first, *rest = super().get_params(ctx)
        return [first, *self._flags, *rest]

    def invoke(self, ctx: click.Context) -> Any:
        game, cup = games.find(ctx.params["game"]), ctx.params.get("cup")
        complain("\n".join(games.skipped()))
        is_typed = ctx.get_parameter_source("game") != click.core.ParameterSource.DEFAULT
        if cup and is_typed and game.name not in cup.games:
            raise click.UsageError(
                f"{game.name} is not played in the cup {cup.name}. Leave one of them out.", ctx
            )
        ctx.params["game"] = game
        self._take_flags(ctx, (cup or game).name, games_of(game, cup))
        return super().invoke(ctx)

    def _take_flags(self, ctx: click.Context, name: str, played: list[Game[Any]]) -> None:
        known = {option.name for game in played for option in game.options}
        ctx.params["values"] = self._take(ctx, name, "option_", known)

    @cached_property
    def _flags(self) -> list[click.Option]:
        """A game gets no flag that the command has, or that an earlier game uses in another way."""
        uses = {flag: "own" for param in self.params for flag in param.opts} | {"--help": "own"}

        def fits(flag: str, use: str) -> bool:
            return uses.setdefault(flag, use) == use

        fits("--bots", "count")
        fitted = [
            dataclasses.replace(
                game,
                options=tuple(
                    o
                    for o in game.options
                    if fits(f"--{o.name}", "switch" if o.kind == "switch" else "value")
                ),
                own_kinds={
                    kind: line for kind, line in game.own_kinds.items() if fits(f"--{kind}s", "count")
                },
            )
            for game in games.playable().values()
        ]
        return self._make_flags(fitted)

    def _make_flags(self, every: list[Game[Any]]) -> list[click.Option]:
        offers: dict[str, dict[str, Option]] = {}
        for game in every:
            for option in game.options:
                offers.setdefault(option.name, {})[game.name] = option
        return [_option_flag(name, offered) for name, offered in offers.items()]

    def _take(self, ctx: click.Context, owner: str, prefix: str, known: set[str]) -> dict[str, Any]:
        """Remove one family of flags from the parameters, and return those that were given."""
        given = {}
        for flag in self._flags:
            if (
                flag.name
                and flag.name.startswith(prefix)
                and (value := ctx.params.pop(flag.name)) is not None
            ):
                name = flag.name.removeprefix(prefix).replace("_", "-")
                if name not in known:
                    raise click.UsageError(f"{flag.opts[0]} is not an option of {owner}.", ctx)
                given[name] = value
        return given


class TableCommand(GameCommand):
    """Also hands its function `rivals`: how many seats of each kind were asked for."""

    def _take_flags(self, ctx: click.Context, name: str, played: list[Game[Any]]) -> None:
        kinds = {"bot", *(kind for game in played for kind in game.own_kinds)}
        ctx.params["rivals"] = self._take(ctx, name, "kind_", kinds)
        super()._take_flags(ctx, name, played)

    def _make_flags(self, every: list[Game[Any]]) -> list[click.Option]:
        kinds = {"bot": "Seats for bots."}
        kinds |= {kind: f"({game.name}) {line}" for game in every for kind, line in game.own_kinds.items()}
        counts = [
            click.Option(
                [f"--{kind}s", _parameter("kind_", kind)],
                type=click.IntRange(0, MAX_SEATS),
                metavar="N",
                help=line,
            )
            for kind, line in kinds.items()
        ]
        return [*super()._make_flags(every), *counts]


def _parameter(prefix: str, name: str) -> str:
    return prefix + name.replace("-", "_")


def _option_flag(name: str, offered: Mapping[str, Option]) -> click.Option:
    """One flag for all the games that have an option of this name. Each game checks the value itself."""
    declared = [f"--{name}", _parameter("option_", name)]
    line = " ".join(f"({game}) {_described(option)}" for game, option in offered.items())
    kinds = {option.kind for option in offered.values()}
    if kinds == {"switch"}:
        return click.Option(declared, is_flag=True, flag_value="on", default=None, help=line)
    values = list(dict.fromkeys(choice.value for option in offered.values() for choice in option.choices))

    def complete(_ctx: click.Context, _param: click.Parameter, typed: str) -> list[CompletionItem]:
        fitting = [CompletionItem(value) for value in values if value.startswith(typed)]
        return fitting or ([CompletionItem(typed, type="file")] if "file" in kinds else [])

    metavar = "NAME-OR-FILE" if "file" in kinds else "LIST" if "seats" in kinds else "|".join(values)
    if len(metavar) > _WIDEST_METAVAR_CHARS:
        metavar = "N" if values[0].isdigit() else "NAME"
    return click.Option(declared, metavar=metavar, shell_complete=complete, help=line)


def _described(option: Option) -> str:
    if option.kind == "switch":
        return option.help
    listed = (
        ""
        if option.kind == "choice"
        else f" Choices: {', '.join(choice.value for choice in option.choices)}."
    )
    return f"{option.help}{listed}" + (f" Default: {option.default}." if option.default else "")
