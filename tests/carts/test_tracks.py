"""Track files, and race data from strangers."""

import math
import re
import unicodedata
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fairtable.encoding import pack
from fairtable.stream import Stream
from lanrace.games.carts import GAME, box
from lanrace.games.carts.data import Kind, Sky
from lanrace.games.carts.shape import lay_out
from lanrace.games.carts.track import Bend, Track
from lanrace.games.carts.track_file import BUILT_IN, built_in, read_track
from lanrace.games.contract import BadFile, BadSetup, Settings
from lanrace.games.playout import Playout
from tests.carts.rig import seats_for

SEATS = seats_for("easy", "veteran-easy")
TEXT = """\
format = 1
name = "Côte d'Azur"
length = 40
laps = 2
shape = [[0, 0], [20, 0], [20, 10], [0, 10]]

[[bends]]
at = 10
limit = 4

[[bends]]
name = "Épingle"
at = 30
limit = 2
"""


@pytest.mark.parametrize(
    ("name", "laps", "bends"), [("millpond", 1, 3), ("long-common", 2, 3), ("kilnhill", 2, 4)]
)
def test_the_first_tracks_keep_their_size(name, laps, bends):
    track = built_in(name)
    assert (track.laps, len(track.bends), 50 <= track.length <= 70) == (laps, bends, True)


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_built_in_tracks_are_real_loops_that_turn_at_their_bends(name):
    track = built_in(name)
    circuit = lay_out(track)
    points = circuit.points
    for index, point in enumerate(points):
        gaps = [math.dist((point.x, point.y), (other.x, other.y)) for other in points]
        assert gaps[index - 1] == pytest.approx(circuit.pitch, rel=0.1)
        assert sum(gap < 1.5 * circuit.pitch for gap in gaps) == 3
    for bend in track.bends:
        turned = (points[bend.at + 1].heading - points[bend.at - 2].heading) % 360
        assert min(turned, 360 - turned) >= (80 if bend.limit == 2 else 30)


def test_the_built_in_tracks_keep_their_courses():
    """The league knows them by name, so one that plays differently needs a new name."""
    courses = "bf2c86a9 9ea0a674 111f0e80 03a90119 e0831d09 b9f5c46c 07e5e2de 6cf2d42b 40177309 026c7e2e"
    assert " ".join(built_in(name).course[:8] for name in BUILT_IN[:10]) == courses


def test_the_example_in_the_docs_is_a_track():
    page = (Path(__file__).parents[2] / "docs" / "tracks.md").read_text("utf-8")
    assert read_track("docs", re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).laps == 2


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        pytest.param(TEXT.replace("ô", "\\xf4"), id="an escape of TOML 1.1"),
        pytest.param(
            TEXT.partition("[[bends]]")[0]
            + 'bends = [{ at = 10, limit = 4, }, {\n name = "Épingle",\n at = 30, limit = 2\n}]',
            id="the inline tables of TOML 1.1",
        ),
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace("format = 1\n", "# mine\n").rstrip(),
        TEXT.replace(" = ", "\t=").replace("Côte d", " Côte\u00a0\u200bd"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text):
    assert read_track("t.toml", text) == read_track("t.toml", TEXT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("limit = 2", "limit = 1", "bend 2, limit: must be at least 2"),
        (
            "limit = 4",
            "limit = 4.5",
            "bend 1, limit: must be a whole number, not a number with a decimal point",
        ),
        ("limit = 4", "", "bend 1: `limit` is missing"),
        ("limit = 4", "limit = 4\nlimt = 4", "bend 1: there is no field called `limt`"),
        ("at = 30", "at = 37", "bend 2, at: must be from 1 to 36"),
        ("at = 10", "at = 0", "bend 1, at: must be from 1 to 36"),
        ("at = 30", "at = 12", "bend 2, at: must be at least 3 past the bend before it, so 13 or more"),
        ("laps = 2", 'laps = "2"', "laps: must be a whole number, not text in quotes"),
        ("laps = 2", "laps = true", "laps: must be a whole number, not true or false"),
        ("laps = 2", "laps = 99999999999999999999999", "laps: must be at most 30"),
        ("length = 40", "", "`length` is missing"),
        (
            "length = 40",
            "length 40",
            "not valid TOML: Expected '=' after a key in a key/value pair (at line 3",
        ),
        ("format = 1", 'format = "1"', "format: must be the whole number 1"),
        ('"Épingle"', "“Épingle”", "not valid TOML: Invalid value (at line 12, column 8). Use straight"),
        ("format = 1", "format = 2", "format: this lanrace reads format 1"),
        ("Côte d'Azur", " ", "name: must not be empty"),
        ("Côte d'Azur", "x" * 31, "name: must have at most 30 characters, not 31"),
        ("[20, 10]", "[20]", "shape, point 3: must be two numbers"),
        ("[20, 10]", "[20, 0]", "shape, point 3: is the same as the point before it"),
        (", [20, 10], [0, 10]", "", "shape: needs 3 to 100 points, not 2"),
        ("[20, 10], [0, 10]", "[30, 0]", "shape: the points lie on one line"),
        pytest.param("[0, 0]", "[" * 9000, "line 5: brackets and dotted keys may nest 8 deep", id="nested"),
        pytest.param("at = 10", "at = 0x" + "f" * 9000, "bend 1, at: is far too large", id="hexadecimal"),
        pytest.param("at = 10", "at = " + "9" * 9000, "a number has thousands of digits", id="digits"),
        pytest.param("[0, 0]", "0," * 9000 + "0", "shape: there may be 100 at most", id="long"),
        ("laps = 2", "laps = 2024-01-02", "laps: must be a whole number, not a date"),
        pytest.param("laps", " " * 40_000, "a track file has at most 32,000 characters", id="large"),
    ],
)
def test_a_mistake_gets_the_file_the_field_and_the_reason(old, new, message):
    with pytest.raises(BadSetup, match=re.escape(f"mine.toml: {message}")):
        GAME.prepare(Settings({"track": "mine.toml"}, {"mine.toml": TEXT.replace(old, new)}), SEATS)


@pytest.mark.parametrize(
    "line",
    [
        "a." * 15_000 + "a = 1",
        "[" + "a." * 15_000 + "a]",
        "[[" + "a . " * 7000 + "a]]",
        '"a".' * 7000 + "a = 1",
        "'#'." * 7000 + "a = 1",
        '"\\"".' * 5000 + "a = 1",
        "x = {" + "a." * 15_000 + "a = 1}",
        'x = ["""a"""", {' + "a." * 15_000 + "a = 1}]",
        "x = " + "{a = " * 6000,
        "a." * 8 + "a = 1",
    ],
    ids=lambda line: line[:18],
)
def test_deep_nesting_is_refused_before_it_is_parsed(line, monkeypatch):
    monkeypatch.delattr("tomli.loads")
    with pytest.raises(BadSetup, match="line 3: brackets and dotted keys may nest 8 deep at most"):
        read_track("t", f'name = """It\'s\n# fine"""\n{line}')


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_text_and_comments_are_not_nesting(quote):
    busy = "[{." * 10
    assert read_track("t", f"# {busy}\nblurb = {quote}{busy}{quote} # {busy}\n{TEXT}").blurb == busy


def mistakes_in(text):
    with pytest.raises(BadFile) as raised:
        read_track("t", text)
    return raised.value


def test_all_the_mistakes_of_a_file_are_listed_and_none_follows_from_another():
    error = mistakes_in("""
        title = "Mine"
        length = "40"
        laps = 0
        shape = [[0, 0], [0], [9, 9], [1.5, 2]]
        bends = [{at = 50, limit = 1}, {at = "x", limit = 3}, {at = 9}, {at = 10, limit = 4, nme = ""}, 7]
    """)
    assert error.mistakes == (
        "there is no field called `title`",
        "`name` is missing",
        "length: must be a whole number, not text in quotes",
        "laps: must be at least 1",
        "bend 1, limit: must be at least 2",
        "bend 2, at: must be a whole number, not text in quotes",
        "bend 3: `limit` is missing",
        "bend 4: there is no field called `nme`",
        "bend 5: must be a table, not a whole number",
        "shape, point 2: must be two numbers, [x, y]",
        "shape, point 4: must be a whole number, not a number with a decimal point",
        "bend 4, at: must be at least 3 past the bend before it, so 12 or more, not 10",
    )
    assert str(error).startswith("t: 12 mistakes. (1) there is no field called `title`. (2) `name` is")
    assert str(error).endswith("(6) bend 2, at: must be a whole number, not text in quotes. And 6 more.")
    assert mistakes_in("").mistakes == tuple(
        f"`{name}` is missing" for name in ("name", "length", "laps", "bends")
    )


def test_a_track_of_ones_own_travels_in_the_data():
    kit = GAME.load(GAME.prepare(Settings({"track": "t"}, {"t": TEXT}), SEATS), SEATS)
    assert kit.rules.data.track == read_track("t", TEXT)


def test_an_unknown_track_is_refused_with_the_known_ones():
    with pytest.raises(BadSetup, match="millpond, long-common, kilnhill"):
        GAME.prepare(Settings({"track": "monza"}), SEATS)


DATA = box.race_data(read_track("t", TEXT), workshop=True, sky=True)


@pytest.mark.parametrize(
    "changes",
    [
        {"track": replace(DATA.track, name="\x1b[2J")},
        {"track": replace(DATA.track, bends=())},
        {"track": replace(DATA.track, bends=(Bend(30, 2), Bend(10, 2)))},
        {"track": replace(DATA.track, laps=10**6)},
        {"deck": (1,) * 7 + (5,) * 10},
        {"deck": (*DATA.deck, 99)},
        {"market": DATA.market[:14]},
        {"market": (0,) * 27},
        {"upgrades": (*DATA.upgrades, Kind("jolt"))},
        {"upgrades": (*DATA.upgrades, Kind("<b>"))},
        {"upgrades": (*DATA.upgrades, Kind("All", 1, 1, 1, 1))},
        {"skies": ()},
        {"skies": (Sky("Never cools", cooling=(0, 0, 0, 0)),)},
        {"veteran_cards": (DATA.veteran_cards[0][:1],)},
        {"max_rounds": 10**9},
    ],
)
def test_data_that_could_hang_or_break_a_race_is_refused(changes):
    with pytest.raises(BadSetup, match="This race's data"):
        GAME.load(pack(replace(DATA, **changes)), SEATS)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=3, max_size=8))
def test_any_shape_that_is_accepted_can_be_drawn(shape):
    track = replace(DATA.track, shape=tuple(shape))
    if not any(track.faults()):
        circuit = lay_out(track)
        assert len(circuit.points) == 40
        assert all(0 <= p.x <= circuit.width <= 1000 >= circuit.height >= p.y >= 0 for p in circuit.points)


@pytest.mark.parametrize("level", ["random", "hard"])
def test_a_race_ends_on_the_meanest_track_allowed(level):
    track = Track("Mean", 40, 1, tuple(Bend(at, 2) for at in range(1, 37, 3)))
    seats = seats_for(level, *["random"] * 3, "veteran-easy", "veteran-easy")
    kit = GAME.load(msgspec.msgpack.encode(box.race_data(track, workshop=True, sky=True)), seats)
    stream = Stream(b"mean")
    playout = Playout(kit.rules, stream)
    while playout.step(lambda view: kit.bot(view, seats[view.seat].level, stream)) is not None:
        pass
    assert len(playout.state.finished) == 6


@pytest.mark.parametrize("track", [*BUILT_IN, "seed:otter", "mine.toml"])
def test_a_tracks_card_is_its_circuit_in_small_with_each_corner_at_its_bends_line(track):
    chosen = Settings({"track": track}, {"mine.toml": TEXT})
    card, raced = GAME.track_card(chosen), GAME.load(GAME.prepare(chosen, SEATS), SEATS).rules.data.track
    xs, ys = zip(*card.outline, strict=True)
    assert (min(xs), min(ys), max(*xs, *ys)) == (0, 0, 100)
    spaces = lay_out(raced).points
    lines = [((a.x + b.x) / 20, (a.y + b.y) / 20) for a, b in zip(spaces[-1:] + spaces, spaces, strict=False)]
    assert max(math.dist(*pair) for pair in zip(card.outline, lines, strict=True)) < 2.5
    for corner, bend in zip(card.corners, raced.bends, strict=True):
        assert math.dist(corner, lines[bend.at]) < 2.5
