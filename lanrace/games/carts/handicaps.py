"""Help for a weaker driver: spare embers in the boiler, and places up the grid."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lanrace.games.carts.data import MAX_CARTS, MAX_SPARE_EMBERS, Data, Handicap
from lanrace.games.contract import BadSetup, Choice, Option
from lanrace.words import _, _p


class _Step(NamedTuple):
    label: str
    embers_a_lap: int
    places: int
    spaces: int = 0
    blurb: str = ""

    def over(self, laps: int) -> Handicap:
        return Handicap(min(self.embers_a_lap * laps, MAX_SPARE_EMBERS), self.places, self.spaces)


_STEPS = {
    "none": _Step(_p("a handicap", "None"), 0, 0),
    "little": _Step(_("A little help"), 3, 1, 0, _("3 spare embers a lap, and one place up the grid.")),
    "some": _Step(_("Some help"), 6, 2, 0, _("6 spare embers a lap, and two places up the grid.")),
    "lots": _Step(
        _("Lots of help"),
        12,
        MAX_CARTS - 1,
        4,
        _("12 spare embers a lap, and a start four spaces ahead of the grid."),
    ),
}
HANDICAP = Option(
    "handicap",
    _("Handicap"),
    _("Spare embers and places up the grid, for a younger or newer driver."),
    "none",
    tuple(Choice(value, step.label, step.blurb) for value, step in _STEPS.items()),
    "seats",
)


def with_handicaps(data: Data, values: Mapping[str, str], seats: int) -> Data:
    """The data of a race in which nobody has one is left as it is."""
    given = [value or HANDICAP.default for value in values.get(HANDICAP.name, "").split(",")]
    if wrong := [value for value in given if value not in _STEPS]:
        raise BadSetup(
            _("A handicap is one of {choices}, not {value}.", choices=", ".join(_STEPS), value=repr(wrong[0]))
        )
    steps = [_STEPS[value] for value in (given + [HANDICAP.default] * seats)[:seats]]
    if not any(step.places for step in steps):
        return data
    return replace(data, handicaps=tuple(step.over(data.track.laps) for step in steps))


def moved_up(grid: Sequence[int], data: Data) -> tuple[int, ...]:
    """Of two seats that would come to one place, the one with more help is ahead."""
    places = {seat: data.handicap(seat).places for seat in grid}
    return tuple(sorted(grid, key=lambda seat: (grid.index(seat) - places[seat], -places[seat])))
