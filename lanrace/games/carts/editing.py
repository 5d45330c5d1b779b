"""The track editor's changes, and what it shows of a draft. A draft is the text of a track file.

Every change gives a track that can be raced, or raises `Unfit` and leaves the draft as it was.
"""

from collections.abc import Iterable, Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.stream import Stream
from fairtable.text import plain
from lanrace.games.carts import styling
from lanrace.games.carts import track as t
from lanrace.games.carts.board import Circuit
from lanrace.games.carts.corners import Apex, Survey
from lanrace.games.carts.scenery import LANDSCAPES, SCENERIES, scenery_of
from lanrace.games.carts.shape import road_of, with_bends
from lanrace.games.carts.stroke import Unfit, road_from, shape_of, tight_spot
from lanrace.games.carts.track import Bend, Track
from lanrace.games.carts.track_file import read_track, track_text
from lanrace.games.contract import BadFile
from lanrace.words import Text, _


class _Edit(Struct, frozen=True, forbid_unknown_fields=True, tag_field="edit"):
    """Bends are counted from 0, in driving order."""


class DrawLoop(_Edit, frozen=True, tag="draw"):
    stroke: tuple[tuple[int, int], ...]


class AddBend(_Edit, frozen=True, tag="add"):
    at: int | None = None
    """With none, it goes where it is most missed."""


class MoveBend(_Edit, frozen=True, tag="move"):
    bend: int
    at: int
    """It takes the nearest free line to this one."""


class RemoveBend(_Edit, frozen=True, tag="remove"):
    bend: int


class SetLimit(_Edit, frozen=True, tag="limit"):
    bend: int
    limit: int


class NameBend(_Edit, frozen=True, tag="name-bend"):
    bend: int
    name: str


class NameTrack(_Edit, frozen=True, tag="name"):
    name: str


class SetScenery(_Edit, frozen=True, tag="scenery"):
    scenery: str


class SetLaps(_Edit, frozen=True, tag="laps"):
    laps: int


class SetLength(_Edit, frozen=True, tag="length"):
    length: int


class Reverse(_Edit, frozen=True, tag="reverse"):
    pass


BendEdit = AddBend | MoveBend | RemoveBend | SetLimit | NameBend
Edit = DrawLoop | BendEdit | NameTrack | SetScenery | SetLaps | SetLength | Reverse


class Backdrop(Struct, frozen=True):
    scenery: str
    title: Text
    ground: str
    patches: str


class TrackDraft(Struct, frozen=True):
    """What the editor draws."""

    text: str
    name: str
    course: str
    circuit: Circuit
    notes: tuple[Text, ...]
    bend: int | None = None
    """The bend that the change was about, in its new place."""
    backdrops: tuple[Backdrop, ...] = tuple(Backdrop(name, *look) for name, look in LANDSCAPES.items())
    limits: tuple[int, int] = (t.LIMITS[0], t.LIMITS[-1])
    lengths: tuple[int, int] = (t.MIN_LENGTH, t.MAX_LENGTH)
    laps: tuple[int, int] = (1, t.MAX_LAPS)
    most_name_chars: int = t.MAX_NAME_CHARS


def drafted(text: str) -> Track:
    try:
        return read_track("", text)
    except BadFile:
        raise Unfit(_("This draft cannot be read. Draw a new loop.")) from None


def edited(text: str, edit: Edit | None) -> TrackDraft:
    """A new loop takes the place of the draft, so that needs no text."""
    chosen = None
    if isinstance(edit, DrawLoop):
        track = drawn(edit.stroke)
    elif isinstance(edit, BendEdit):
        track, chosen = _with_bends_changed(drafted(text), edit)
    else:
        track = _changed(drafted(text), edit)
    for fault in track.faults():
        raise Unfit(fault.words)
    notes = tuple(note.text for note in Survey(track).notes())
    number = track.bends.index(chosen) if chosen else None
    return TrackDraft(track_text(track), track.name, track.course, with_bends(track), notes, number)


def drawn(stroke: Sequence[tuple[int, int]]) -> Track:
    """The start line goes on the longest straight and a bend on each corner, as in a track from a word."""
    length, road = road_from(stroke)
    track = Track("", length, 1, (), shape_of(road, length))
    track = replace(track, shape=shape_of(road, length, _start(Survey(track).corners, length)))
    survey, stream = Survey(track), Stream(digest("carts drawing", track.shape))
    name = f"{stream.pick(styling.PLACES)} {stream.pick(styling.CIRCUITS)}"
    corners = sorted(survey.corners, key=lambda corner: -corner.degrees) or [survey.spot(length // 2)]
    bends: list[Bend] = []
    for corner in corners[: t.MAX_BENDS]:
        if abs((at := _free_line(length, bends, corner.at)) - corner.at) <= 1:
            bends.append(_bend_for(corner._replace(at=at), bends, stream))
    bends = bends or [_bend_for(survey.spot(length // 2), (), stream)]
    laps = styling.usual_laps(length, bends)
    return replace(track, name=name, laps=laps, bends=_in_order(bends), scenery=scenery_of("", name))


def _start(corners: Sequence[Apex], length: int) -> float:
    """How far along the road the start line goes."""
    straights = [
        (((after.at - before.at - 1) % length + 1) - before.reach - after.reach, before.at + before.reach)
        for before, after in zip(corners, [*corners[1:], *corners[:1]], strict=True)
    ]
    spaces, begins = max(straights, default=(0, 0))
    return begins + max(spaces * styling.START, min(spaces, t.GRID_SPACES))


def _bend_for(corner: Apex, others: Sequence[Bend], stream: Stream) -> Bend:
    used = {bend.name.partition(" ")[0] for bend in others}
    place = stream.pick([place for place in styling.PLACES if place not in used])
    return Bend(corner.at, stream.pick(corner.turn.limits), f"{place} {corner.turn.kind}")


def _free_lines(length: int, others: Sequence[Bend]) -> list[int]:
    lines = range(1, length - t.GRID_SPACES)
    if free := [at for at in lines if all(abs(at - bend.at) >= t.BEND_GAP for bend in others)]:
        return free
    raise Unfit(_("There is no room for so many bends. Make the lap longer."))


def _free_line(length: int, others: Sequence[Bend], wanted: int) -> int:
    return min(
        _free_lines(length, others), key=lambda at: min((at - wanted) % length, (wanted - at) % length)
    )


def _in_order(bends: Iterable[Bend]) -> tuple[Bend, ...]:
    return tuple(sorted(bends, key=lambda bend: bend.at))


def _with_bends_changed(track: Track, edit: BendEdit) -> tuple[Track, Bend | None]:
    """Also the bend that was added or changed."""
    others = list(track.bends)
    if isinstance(edit, AddBend):
        bend = _new_bend(track, edit.at)
    elif edit.bend not in range(len(others)):
        raise Unfit(_("The track has no such bend."))
    else:
        bend = others.pop(edit.bend)
    match edit:
        case RemoveBend() if not others:
            raise Unfit(_("A track needs at least one bend."))
        case RemoveBend():
            return replace(track, bends=tuple(others)), None
        case MoveBend():
            bend = replace(bend, at=_free_line(track.length, others, edit.at))
        case SetLimit():
            bend = replace(bend, limit=_within(edit.limit, t.LIMITS[0], t.LIMITS[-1]))
        case NameBend():
            bend = replace(bend, name=plain(edit.name, t.MAX_NAME_CHARS))
    return replace(track, bends=_in_order([*others, bend])), bend


def _new_bend(track: Track, wanted: int | None) -> Bend:
    if len(track.bends) >= t.MAX_BENDS:
        raise Unfit(_("A track has at most {most} bends.", most=t.MAX_BENDS))
    survey = Survey(track)
    if wanted is None:
        bare = [corner.at for corner in survey.bare_corners()]
        lines = bare or _free_lines(track.length, track.bends)
        wanted = max(lines, key=lambda at: min(abs(at - bend.at) for bend in track.bends))
    at = _free_line(track.length, track.bends, wanted)
    return _bend_for(survey.spot(at), track.bends, Stream(digest("carts bend", track.course, at)))


def _changed(track: Track, edit: NameTrack | SetScenery | SetLaps | SetLength | Reverse | None) -> Track:
    match edit:
        case None:
            return track
        case NameTrack():
            if not (name := plain(edit.name, t.MAX_NAME_CHARS)):
                raise Unfit(_("A track needs a name."))
            return replace(track, name=name)
        case SetScenery():
            if edit.scenery not in SCENERIES:
                raise Unfit(_("There is no such scenery."))
            return replace(track, scenery=edit.scenery)
        case SetLaps():
            return replace(track, laps=_within(edit.laps, 1, t.MAX_LAPS))
        case SetLength():
            return _resized(track, _within(edit.length, t.MIN_LENGTH, t.MAX_LENGTH))
        case Reverse():
            turned = replace(track, shape=track.shape[:1] + track.shape[:0:-1])
            return _with_bends_at(turned, [track.length - bend.at for bend in track.bends])
        case _:
            assert_never(edit)


def _resized(track: Track, length: int) -> Track:
    """The picture stays, so fewer spaces make a wider road."""
    if length < track.length and tight_spot(road_of(track, 2 * length), length) is not None:
        raise Unfit(_("With fewer spaces, the road would run into itself."))
    survey, lines = Survey(resized := replace(track, length=length)), []
    on_corners = {corner.at for corner in Survey(track).corners}
    for bend in track.bends:
        at = round(bend.at * length / track.length)
        near = [corner.at for corner in survey.corners if abs(corner.at - at) <= 1]
        lines.append(near[0] if near and bend.at in on_corners else at)  # Rounding must not walk it off.
    return _with_bends_at(resized, lines)


def _with_bends_at(track: Track, lines: Sequence[int]) -> Track:
    bends: list[Bend] = []
    for bend, at in zip(track.bends, lines, strict=True):
        free = _free_lines(track.length, bends)
        bends.append(replace(bend, at=min(free, key=lambda line: abs(line - at))))
    return replace(track, bends=_in_order(bends))


def _within(value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise Unfit(_("Choose a number from {least} to {most}.", least=least, most=most))
    return value
