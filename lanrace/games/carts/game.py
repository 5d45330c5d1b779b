"""The cart race as the rest of lanrace sees it: its options, and how a race is set up."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import asdict, replace

from fairtable.encoding import Malformed, pack, unpack
from fairtable.terms import Seat
from lanrace.games.carts import quick
from lanrace.games.carts.bots import Bots
from lanrace.games.carts.box import race_data
from lanrace.games.carts.challenges import CHALLENGES
from lanrace.games.carts.corners import Survey
from lanrace.games.carts.data import MAX_CARTS, Data
from lanrace.games.carts.generator import PREFIX, blurb_of, generated
from lanrace.games.carts.grand_prix import GRAND_PRIX, as_leg, carried
from lanrace.games.carts.handicaps import HANDICAP, with_handicaps
from lanrace.games.carts.lessons import lesson_scene
from lanrace.games.carts.lots import starting_spots
from lanrace.games.carts.picture import svg_of
from lanrace.games.carts.presenter import CartPresenter
from lanrace.games.carts.review import review
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.shape import card_of
from lanrace.games.carts.state import Race
from lanrace.games.carts.story import feat_words, story
from lanrace.games.carts.track import MAX_LAPS, Track
from lanrace.games.carts.track_file import BUILT_IN, built_in, read_track
from lanrace.games.contract import (
    LEVELS,
    BadSetup,
    Choice,
    Game,
    Kit,
    Option,
    Settings,
    TrackCard,
    TrackSheet,
)
from lanrace.words import N_, _, _p, from_data

_TRACKS = {name: built_in(name) for name in BUILT_IN}
_LAPS = tuple(str(laps) for laps in range(1, MAX_LAPS + 1))
_USUAL_LAPS = "usual"

_OPTIONS = (
    Option(
        "track",
        _("Track"),
        _("A built-in track, {prefix}WORD for a new one, or a TOML file of your own.", prefix=PREFIX),
        BUILT_IN[0],
        tuple(Choice(name, from_data(track.name), from_data(track.blurb)) for name, track in _TRACKS.items()),
        "file",
        PREFIX,
    ),
    Option(
        "laps",
        _("Laps"),
        _("How many laps, on any track."),
        _USUAL_LAPS,
        (
            *(Choice(laps, laps) for laps in _LAPS),
            Choice(_USUAL_LAPS, _p("laps", "usual"), _("The track's own number.")),
        ),
    ),
    Option("workshop", _("Workshop"), _("Draft three upgrade cards before the race."), "off", kind="switch"),
    Option(
        "sky", _("Sky and road"), _("Draw the weather, and tokens for three bends."), "off", kind="switch"
    ),
    HANDICAP,
)


def _prepare(settings: Settings, seats: Sequence[Seat]) -> bytes:
    _check_seats(seats)
    if len({seat.level for seat in seats if seat.kind == "veteran"}) > 1:
        raise BadSetup(_("All the veterans of a race drive at one level. Give them the same one."))
    data = race_data(_track(settings), _is_on(settings, "workshop"), _is_on(settings, "sky"), len(seats))
    data = as_leg(data, settings.values, len(seats))
    return pack(with_handicaps(data, settings.values, len(seats)))


def _track(settings: Settings) -> Track:
    track, laps = _named_track(settings), settings.values.get("laps", _USUAL_LAPS)
    if laps == _USUAL_LAPS:
        return track
    if laps not in _LAPS:
        raise BadSetup(_("A race has 1 to {most} laps, not {value}.", most=MAX_LAPS, value=repr(laps)))
    return replace(track, laps=int(laps))


def _named_track(settings: Settings) -> Track:
    name = settings.values.get("track", BUILT_IN[0])
    if name in _TRACKS:
        return _TRACKS[name]
    if name in settings.files:
        return read_track(name, settings.files[name])
    if name.startswith(PREFIX):
        return generated(name.removeprefix(PREFIX))
    raise BadSetup(
        _(
            "There is no track called {name}. Choose {tracks}, {prefix}WORD or a track file.",
            name=repr(name),
            tracks=", ".join(BUILT_IN),
            prefix=PREFIX,
        )
    )


def _track_card(settings: Settings) -> TrackCard:
    card, name = card_of(_track(settings)), settings.values.get("track", "")
    is_generated = name.startswith(PREFIX) and name not in settings.files
    return replace(card, blurb=blurb_of(name.removeprefix(PREFIX))) if is_generated else card


def _track_sheet(settings: Settings) -> TrackSheet:
    track = _track(settings)
    bends = tuple((bend.name, bend.at) for bend in track.bends)
    return TrackSheet(bends, tuple(note.text for note in Survey(track).notes()), svg_of(track))


def _is_on(settings: Settings, name: str) -> bool:
    value = settings.values.get(name, "off")
    if value not in ("on", "off"):
        raise BadSetup(_("The {option} option is on or off, not {value}.", option=name, value=repr(value)))
    return value == "on"


def _check_seats(seats: Sequence[Seat]) -> None:
    if not 2 <= len(seats) <= MAX_CARTS:
        raise BadSetup(
            _(
                "A race takes 2 to {most} carts, not {count}. Bots and veterans count.",
                most=MAX_CARTS,
                count=len(seats),
            )
        )
    for seat in seats:
        if seat.kind not in ("human", "bot", "veteran"):
            raise BadSetup(
                _("A cart is driven by a person, a bot or a veteran, not by {kind}.", kind=repr(seat.kind))
            )
        if seat.kind == "veteran" and seat.level not in LEVELS:
            raise BadSetup(
                _(
                    "A veteran's level is one of {levels}, not {level}.",
                    levels=", ".join(LEVELS),
                    level=repr(seat.level),
                )
            )


def _load(encoded: bytes, seats: Sequence[Seat]) -> Kit[Race]:
    _check_seats(seats)
    try:
        data = unpack(encoded, Data)
    except Malformed as error:
        raise BadSetup(_("This race's data cannot be read: {fault}.", fault=str(error))) from None
    for fault in data.faults(len(seats)):
        raise BadSetup(_("This race's data cannot be played: {fault}.", fault=fault))
    rules = CartRules(data, seats)
    bots = Bots(rules)
    return Kit(
        rules,
        CartPresenter(rules),
        bots.move,
        bots.safe_move,
        partial(_opening, rules),
        _measures,
        carried=partial(carried, data),
        story=partial(story, rules),
        review=partial(review, rules),
        lesson_scene=partial(lesson_scene, rules),
        rounds_of=lambda race, seat: race.carts[seat].finish_round or 0,
        finish=partial(quick.finish, rules),
    )


def _opening(rules: CartRules, race: Race) -> Mapping[str, object] | None:
    """Limits have their tokens counted in."""
    if not race.grid:
        return None
    track, road = rules.data.track, rules.road(race)
    bends = [
        {"at": line.pos, "limit": line.limit, **({"token": token} if token else {})}
        for line, token in zip(road.lines, road.tokens, strict=False)
    ]
    grid = starting_spots(rules.data, race.grid)
    return {
        "track": {"name": track.name, "length": track.length, "laps": track.laps, "bends": bends},
        "grid": [{"seat": seat, "pos": pos, "spot": spot} for seat, pos, spot in grid],
        **({"sky": asdict(road.sky)} if len(rules.data.skies) > 1 or rules.data.series else {}),
    }


def _measures(race: Race) -> Mapping[str, int]:
    return {"rounds": race.round, "skids": sum(cart.skids for cart in race.carts)}


GAME = Game(
    name="carts",
    title=_("Cart race"),
    blurb=_("Pick a gear, play your cards, and take the bends as fast as you dare."),
    rules_version=1,
    prepare=_prepare,
    load=_load,
    options=_OPTIONS,
    max_seats=MAX_CARTS,
    solo_rivals=(("veteran", "easy"),) * 3,
    own_kinds={N_("veteran"): _("A cart without cards that keeps a steady pace and never skids.")},
    track_card=_track_card,
    track_sheet=_track_sheet,
    has_track_editor=True,
    cups=(GRAND_PRIX,),
    handicap=HANDICAP.name,
    challenges=CHALLENGES,
    feat_words=feat_words,
    brief=(
        _("Play cards to drive your cart. First over the finish wins."),
        _("Each bend has a speed limit. Going faster costs embers."),
        _("Run out of embers, and you skid."),
    ),
)
