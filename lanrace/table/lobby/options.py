"""Game options and rivals as a player gives them, checked and made ready for a game."""

import os
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from fairtable.room.notes import RivalSeat
from fairtable.terms import MAX_DATA_BYTES, MAX_SEATS
from fairtable.text import plain
from lanrace.games import find
from lanrace.games.contract import LEVELS, BadSetup, Game, Option, Settings
from lanrace.screens.screen import Rival
from lanrace.words import _, joined

MAX_FILE_BYTES = MAX_DATA_BYTES // 2
_MOST_TITLE_CHARS = 240


def title_of(name: str) -> str:
    """A game that this machine lacks goes by its name."""
    try:
        return find(name).title
    except BadSetup:
        return plain(name, _MOST_TITLE_CHARS)


def read_settings(game: Game[Any], values: Mapping[str, str]) -> Settings:
    """Check each value, and read the files that they name. Raises `BadSetup`."""
    settings = Settings({}, {})
    for name, value in values.items():
        settings = with_option(game, settings, name, value)
    return settings


def with_option(
    game: Game[Any], settings: Settings, name: str, value: str, *, may_read: bool = True
) -> Settings:
    """Only the person at this machine `may_read` its files."""
    option = next((option for option in game.options if option.name == name), None)
    if option is None:
        raise BadSetup(_("{game} has no option called {name}.", game=game.title, name=repr(name)))
    files = dict(settings.files)
    choices = _choices(option)
    if option.kind != "file" or not (value in files or (may_read and os.path.isfile(value))):
        value = _as_listed(option, value)
    if option.prefix and (typed := plain(value, 60).lower()).startswith(option.prefix):
        value = typed
    elif option.kind == "file" and value not in choices:
        if not may_read:
            raise BadSetup(_("A file can only be picked on the laptop."))
        if value not in files or Path(value).is_file():
            text = _read_file(option, value)
            value = plain(Path(value).name, 100)  # Other players see this, so the folder stays here.
            value = f"./{value}" if value in choices else value
            files[value] = text
    else:
        parts = [part.strip() for part in value.split(",")] if option.kind == "seats" else [value]
        if len(parts) > MAX_SEATS:
            raise BadSetup(
                _(
                    "{option} takes one value a seat, and there are {most} seats at most.",
                    option=option.label,
                    most=MAX_SEATS,
                )
            )
        if wrong := [part for part in parts if part not in choices]:
            raise BadSetup(
                _(
                    "{option} cannot be {wrong}. Choose from {choices}.",
                    option=option.label,
                    wrong=repr(wrong[0]),
                    choices=_listed(choices),
                )
            )
        value = ",".join(parts)
    values = {**settings.values, name: value}
    return Settings(values, {file: text for file, text in files.items() if file in values.values()})


def _choices(option: Option) -> list[str]:
    return ["on", "off"] if option.kind == "switch" else [choice.value for choice in option.choices]


def _listed(choices: Sequence[str]) -> str:
    """A long run of numbers is given by its ends."""
    run = list(takewhile(str.isdigit, choices))
    if len(run) > 9 and run == [str(int(run[0]) + n) for n in range(len(run))]:
        choices = [_("{first} to {last}", first=run[0], last=run[-1]), *choices[len(run) :]]
    return joined(", ", choices)


def _as_listed(option: Option, typed: str) -> str:
    """The choice that was meant, whether by its value or its label, in any case. Otherwise, as typed."""
    meant = {name.casefold(): c.value for c in option.choices for name in (c.label, c.value)}
    return meant.get(typed.strip().casefold(), typed)


def _read_file(option: Option, name: str) -> str:
    advice = _("Try {choices}.", choices=", ".join(_choices(option)))
    if not name:
        raise BadSetup(_("No {option} was named. {advice}", option=option.name, advice=advice))
    try:
        with Path(name).expanduser().open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise BadSetup(
            _(
                "There is no {option} or file called {name}. {advice}",
                option=option.name,
                name=repr(name),
                advice=advice,
            )
        ) from None
    except OSError as error:
        raise BadSetup(
            _("Cannot read {name}: {cause}. Name another file.", name=name, cause=str(error.strerror))
        ) from None
    except (ValueError, RuntimeError):
        raise BadSetup(_("{name} is not a file name.", name=repr(name))) from None
    if len(data) > MAX_FILE_BYTES:
        raise BadSetup(
            _(
                "{name} is too big: a {option} file has {most} KiB at most.",
                name=name,
                option=option.name,
                most=MAX_FILE_BYTES // 1024,
            )
        )
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadSetup(_("{name} is not UTF-8 text. Save it as UTF-8 and try again.", name=name)) from None


def rival_kinds(game: Game[Any]) -> dict[str, str]:
    return {"bot": _("Plays by the same rules as you."), **game.own_kinds}


def offered_rivals(game: Game[Any], seated: Sequence[RivalSeat]) -> dict[str, str]:
    """The lobby's kinds. Bots that a flag has seated can always be taken away."""
    return rival_kinds(game) if game.offers_bots or seated else dict(game.own_kinds)


def check_rival(game: Game[Any], rival: Rival) -> Rival:
    if rival.kind not in rival_kinds(game):
        raise BadSetup(_("{game} has no {kind}s. Add bots instead.", game=game.title, kind=rival.kind))
    if rival.level not in LEVELS:
        raise BadSetup(
            _(
                "There is no level called {level}. The levels are {levels}.",
                level=repr(rival.level),
                levels=", ".join(LEVELS),
            )
        )
    return rival
