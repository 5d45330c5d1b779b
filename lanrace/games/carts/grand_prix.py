"""The Grand Prix: three heats of one lap and a final of two, with one more upgrade for each.

A leg gives `prepare` four values that are not options.

| value       | holds                                                                  |
|-------------|------------------------------------------------------------------------|
| `race`      | which race of the four it is, from 1                                   |
| `weather`   | the name of its sky                                                    |
| `standings` | the seats, best first and joined by commas. Empty in the first race    |
| `kept`      | the names of each seat's upgrades, with commas between seats           |
"""

from collections.abc import Mapping

from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.stream import Stream
from lanrace.games.carts import box
from lanrace.games.carts.data import FIRST_UPGRADE, MAX_CARTS, Data, Series
from lanrace.games.carts.state import Race
from lanrace.games.carts.track_file import built_in
from lanrace.games.contract import BadSetup
from lanrace.games.cups import Cup, Leg, SoFar
from lanrace.words import _, from_data

RACES = 4
_FINALS = ("long-common", "kilnhill", "salt-flats", "pinewood", "quarry")
_HEATS = ("millpond", "market-dash", "harbour-wall", "frost-pass", *_FINALS)
_FACES = {kind.name: face for face, kind in enumerate(box.UPGRADES, FIRST_UPGRADE)}
_SKIES = {sky.name: sky for sky in box.SKIES}
_RACE_NUMBERS = {str(number): number for number in range(1, RACES + 1)}
_SEATS = {str(seat): seat for seat in range(MAX_CARTS)}


def _leg(so_far: SoFar) -> Leg:
    stream, number = Stream(digest("grand prix", so_far.seed)), so_far.number
    final = stream.pick(_FINALS)
    heats = stream.shuffled([track for track in _HEATS if track != final])
    weather = stream.shuffled(list(_SKIES))[number]
    track, laps = (heats[number], 1) if number < RACES - 1 else (final, 2)
    values = {
        "track": track,
        "workshop": "on",
        "sky": "on",
        "race": str(number + 1),
        "weather": weather,
        "standings": ",".join(map(str, so_far.ranks)),
        "kept": ",".join(" ".join(_upgrades_in(text, number)) for text in so_far.carried),
    }
    return Leg(
        from_data(built_in(track).name),
        _("Its sky: {sky}.", sky=from_data(weather)),
        values,
        usual={"laps": str(laps)},
    )


GRAND_PRIX = Cup(
    "grand-prix",
    _("Grand Prix"),
    _("Four races under changing skies. Pick an upgrade before each and keep it. The leader starts last."),
    ("carts",),
    RACES,
    _leg,
    solo_rivals=(("bot", "easy"), ("bot", "easy"), ("bot", "medium")),
)


def carried(data: Data, race: Race) -> list[str]:
    return [" ".join(data.kinds[face].name for face in cart.upgrades) for cart in race.carts]


def as_leg(data: Data, values: Mapping[str, str], seats: int) -> Data:
    """The data of a race with the Workshop and a sky, as changed by a leg's values if there are any."""
    if "race" not in values:
        return data
    number, sky = _RACE_NUMBERS.get(values["race"]), _SKIES.get(values.get("weather", ""))
    if not (number and sky and data.market):
        raise BadSetup(
            _("A race of a Grand Prix needs a number from 1 to {races}, a sky and the Workshop.", races=RACES)
        )
    texts = (values.get("kept", "").split(",") + [""] * seats)[:seats]
    kept = tuple(tuple(_FACES[name] for name in _upgrades_in(text, number - 1)) for text in texts)
    series = Series(number, _standings(values.get("standings", ""), seats), kept)
    return replace(data, deck=box.FULL_DECK, skies=(sky,), series=series)


def _upgrades_in(text: str, most: int) -> list[str]:
    return [name for name in text.split() if name in _FACES][:most]


def _standings(text: str, seats: int) -> tuple[int, ...]:
    """Seats that are not listed have no points yet, so they come last."""
    listed = [_SEATS[word] for word in text.split(",") if _SEATS.get(word, seats) < seats]
    return tuple(dict.fromkeys([*listed, *range(seats)])) if listed else ()
