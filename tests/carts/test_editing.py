"""Tracks from drawn loops, the editor's changes, and the notes on a track's corners."""

import math
import random
from functools import cache
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from lanrace.games.carts import editing as ed
from lanrace.games.carts.corners import Survey
from lanrace.games.carts.generator import generated
from lanrace.games.carts.picture import svg_of
from lanrace.games.carts.scenery import SCENERIES
from lanrace.games.carts.shape import lay_out
from lanrace.games.carts.stroke import Unfit
from lanrace.games.carts.track import MAX_BENDS, Bend
from lanrace.games.carts.track_file import BUILT_IN, built_in, read_track, track_text
from lanrace.games.carts.trial import trial
from lanrace.games.contract import BadFile
from tests.carts.strokes import BAD, GOOD, blob, through


@cache
def box():
    return ed.drawn(GOOD["box"])


def changed(track, edit):
    return ed.drafted(ed.edited(track_text(track), edit).text)


def in_unit_square(points):
    left, top = (min(axis) for axis in zip(*points, strict=True))
    size = max(max(x - left, y - top) for x, y in points)
    return [((x - left) / size, (y - top) / size) for x, y in points]


@pytest.mark.parametrize("name", GOOD)
def test_a_loop_gives_a_track_with_nothing_to_note_that_bots_finish(name):
    draft = ed.edited("", ed.DrawLoop(GOOD[name]))
    tried = trial(track := ed.drafted(draft.text))
    assert draft.notes == () and tried.finished and 4 <= tried.rounds_a_lap <= 20
    assert min(tried.rounds[-1]) >= track.length * track.laps and max(tried.rounds[0]) < 0


@pytest.mark.parametrize("name", BAD)
def test_a_drawing_that_is_no_track_says_why(name):
    stroke, why = BAD[name]
    with pytest.raises(Unfit, match=why):
        ed.drawn(stroke)


def test_a_crossing_is_pointed_out():
    with pytest.raises(Unfit) as unfit:
        ed.drawn(BAD["eight"][0])
    assert math.dist(unfit.value.spot, (500, 400)) < 10


@pytest.mark.parametrize("stroke", [[(0, 0), (500, 1001)], [(-1, 0), (500, 500)], GOOD["oval"] * 4])
def test_a_drawing_past_the_limits_is_refused(stroke):
    with pytest.raises(Unfit, match="at most 300 points, from 0 to 1000"):
        ed.drawn(stroke)


def test_clumsy_loops_all_make_tracks_and_scribbles_do_no_harm():
    assert all(ed.edited("", ed.DrawLoop(blob(seed))).circuit.bends for seed in range(15))
    dice, outcomes = random.Random(1), set()
    for _ in range(40):
        corners = [(dice.choice((0, 400, 1000)), dice.randrange(1001)) for _ in range(dice.randrange(2, 7))]
        try:
            outcomes.add(bool(ed.edited("", ed.DrawLoop(through(*corners, corners[0]))).text))
        except Unfit:
            outcomes.add(False)
    assert outcomes == {True, False}


@pytest.mark.parametrize("name", ["box", "horseshoe", "oval"])
def test_the_race_follows_the_drawing_the_same_way_round(name):
    for stroke, clockwise in ((GOOD[name], True), (GOOD[name][::-1], False)):
        circuit, drawing = lay_out(ed.drawn(stroke)), in_unit_square(stroke)
        road = in_unit_square([(point.x, point.y) for point in circuit.points])
        assert max(min(math.dist(spot, each) for each in drawing) for spot in road) < 0.05
        assert circuit.clockwise == clockwise


def test_sharper_corners_get_slower_bends():
    limits = {
        name: [bend.limit for bend in ed.drawn(GOOD[name]).bends] for name in ("box", "triangle", "circle")
    }
    assert len(limits["box"]) == 4 and set(limits["box"]) <= {4, 5}
    assert len(limits["triangle"]) == 3 and set(limits["triangle"]) <= {3, 4}
    assert limits["circle"] == [7]


def test_corners_are_found_where_the_generator_puts_its_bends():
    for track in map(generated, ("otter", "heron", "plum", "2027-01-01", "tea")):
        corners = Survey(track).corners
        assert all(abs(a.at - b.at) <= 1 for a, b in zip(corners, track.bends, strict=True))


def test_a_bend_on_a_straight_and_its_bare_corner_are_noted():
    assert not any(Survey(built_in(name)).notes() for name in BUILT_IN)
    track = built_in("salt-flats")
    moved = replace(track, bends=(Bend(10, 8), track.bends[1]))
    assert [note.text for note in Survey(moved).notes()] == [
        "Bend 1, at space 10, is on a straight.",
        "The corner at space 27 has no bend.",
    ]


def test_a_dragged_bend_keeps_clear_of_the_others_and_of_the_grid():
    first, second, *_ = box().bends
    onto = ed.edited(track_text(box()), ed.MoveBend(0, second.at + 1))
    assert (onto.bend, onto.circuit.bends[1].space, onto.circuit.bends[1].name) == (
        1,
        second.at + 3,
        first.name,
    )
    assert changed(box(), ed.MoveBend(0, box().length - 3)).bends[-1].at == box().length - 4


def test_a_new_bend_goes_to_a_bare_corner_until_the_track_is_full():
    track = changed(changed(box(), ed.RemoveBend(2)), ed.AddBend())
    assert [bend.at for bend in track.bends] == [bend.at for bend in box().bends]
    for _ in range(MAX_BENDS - 4):
        track = changed(track, ed.AddBend())
    with pytest.raises(Unfit, match="at most 12 bends"):
        changed(track, ed.AddBend())


@pytest.mark.parametrize("edit", [ed.Reverse(), ed.SetLength(40), ed.SetLength(120)])
def test_bends_stay_on_their_corners(edit):
    track = changed(box(), edit)
    assert track.course != box().course and not Survey(track).notes() and len(track.bends) == 4
    assert lay_out(track).clockwise != (edit == ed.Reverse())


@pytest.mark.parametrize(
    ("name", "edit", "why"),
    [
        ("box", ed.SetLimit(0, 10), "from 2 to 9"),
        ("box", ed.SetLimit(-1, 5), "no such bend"),
        ("box", ed.SetLaps(0), "from 1 to 30"),
        ("box", ed.SetLength(10**30), "from 30 to 120"),
        ("box", ed.NameTrack(" \u202e"), "needs a name"),
        ("box", ed.SetScenery("moon"), "no such scenery"),
        ("circle", ed.RemoveBend(0), "at least one bend"),
        ("horseshoe", ed.SetLength(30), "run into itself"),
    ],
)
def test_a_change_that_would_spoil_the_track_is_refused(name, edit, why):
    with pytest.raises(Unfit, match=why):
        changed(ed.drawn(GOOD[name]), edit)


def test_a_file_is_written_for_people_and_read_back_whole():
    odd = replace(box(), name='"Å" \\ 🏁 # [x]', blurb="'''")
    for track in (odd, *map(built_in, BUILT_IN)):
        assert read_track("x.toml", text := track_text(track)) == track
        assert max(map(len, text.splitlines())) <= 130 and text.count("[[bends]]") == len(track.bends)


def test_a_scenery_changes_the_picture_but_not_the_course():
    tracks = [changed(box(), ed.SetScenery(scenery)) for scenery in SCENERIES]
    assert [lay_out(track).scenery for track in tracks] == list(SCENERIES)
    assert len({track.course for track in tracks}) == 1 and len(set(map(svg_of, tracks))) == len(tracks)
    assert read_track("x.toml", track_text(replace(box(), scenery="Salt Flats"))).scenery == "saltflats"
    with pytest.raises(BadFile, match="scenery: must be one of millpond, "):
        read_track("x.toml", track_text(replace(box(), scenery="moon")))


def test_names_in_a_picture_stay_text():
    name = "<script>&\uffff</script>"
    picture = ElementTree.fromstring(svg_of(replace(box(), name=name, bends=(Bend(9, 3, name),))))
    assert [each.text for each in picture.findall("{*}text")] == ["3", *["<script>&</script>"] * 2]
