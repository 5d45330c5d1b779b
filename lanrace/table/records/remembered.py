"""The settings last played with at this machine: one set for playing alone, and one for tables."""

import msgspec
from msgspec import Struct

from fairtable.room.notes import Plan, RivalSeat
from lanrace.games import find
from lanrace.games.contract import Settings
from lanrace.store import Home
from lanrace.table.lobby import plans
from lanrace.table.lobby.options import with_option

VERSION = 1


class _Remembered(Struct):
    version: int
    game: str
    values: dict[str, str]
    files: dict[str, str]
    rivals: tuple[RivalSeat, ...]
    timer_s: int


def remember(home: Home, plan: Plan, *, alone: bool) -> None:
    kept = _Remembered(VERSION, plan.game, plan.values, plan.files, plan.rivals, plan.timer_s)
    home.remember(_name(alone), msgspec.json.encode(kept).decode())


def recall(home: Home, *, alone: bool) -> Plan | None:
    """By today's rules. None if nothing was remembered, or it is damaged or can no longer be played."""
    try:
        kept = msgspec.json.decode(home.preference(_name(alone)), type=_Remembered)
        return _playable(kept) if kept.version == VERSION else None
    except (msgspec.DecodeError, ValueError):  # A game's `BadSetup` too.
        return None


def _name(alone: bool) -> str:
    return "settings-alone" if alone else "settings-table"


def _playable(kept: _Remembered) -> Plan:
    game = find(kept.game)
    for name, value in kept.values.items():
        if value not in kept.files:
            with_option(game, Settings(), name, value, may_read=False)
    plan = Plan(
        game.name,
        game.rules_version,
        kept.values,
        kept.files,
        kept.rivals,
        max_seats=game.max_seats,
        timer_s=kept.timer_s,
    )
    plans.rehearse(msgspec.convert(msgspec.to_builtins(plan), Plan))  # Only decoding checks a note's limits.
    return plan
