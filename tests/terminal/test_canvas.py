import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcwidth

from lanrace.screens.avatars import AVATARS
from lanrace.terminal import glyphs, styles
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import avatar_sign

awkward = st.text(
    st.one_of(st.characters(), st.sampled_from("漢字🙂👍🏽\u200d\ufe0f\u0301\u202e\x1b\n🇬🇧 a")), max_size=20
)


def columns(line):
    return sum(wcwidth(char) for char in line)


@given(st.lists(st.tuples(st.integers(-8, 14), awkward), max_size=4), st.booleans())
def test_any_text_leaves_a_row_its_width_and_stays_inside_its_part(puts, ascii):
    canvas = Canvas(14, 1, ascii=ascii)
    canvas.fill(char="#")
    for x, text in puts:
        canvas.part(2, 0, 9, 1).put(x, 0, text)
    (line,) = canvas.text()
    assert columns(line) == 14
    assert line.startswith("##") and line.endswith("###")
    assert line.isascii() or not ascii


@given(awkward, st.integers(2, 12))
def test_cut_and_wrapped_text_fits(text, most):
    assert glyphs.width(glyphs.cut(text, most)) <= most
    assert glyphs.width(glyphs.pad(text, most)) == most
    assert all(glyphs.width(line) <= most for line in glyphs.wrap(text, most))


def test_wrapping_loses_nothing():
    assert glyphs.wrap("漢字漢字漢 go on", 5) == ("漢字", "漢字", "漢 go", "on")


@pytest.mark.parametrize(
    ("most", "shown"), [(20, "Sprocket [veteran]"), (14, "Sprocket [vet]"), (10, "Spr… [vet]")]
)
def test_a_mark_outlasts_its_name(most, shown):
    assert glyphs.marked("Sprocket", "veteran", most) == shown


def test_the_later_click_region_wins_and_is_clipped():
    canvas = Canvas(10, 2)
    canvas.click(0, 0, 10, 2, "back")
    canvas.part(2, 0, 3, 1).put(0, 0, "too long", press="front")
    assert [canvas.pressed_at(x, 0) for x in (1, 2, 4, 5)] == ["back", "front", "front", "back"]


def luminance(colour):
    parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(
    "name", ["dim", "good", "bad", "warn", "accent", *(f"seat{n}" for n in range(12) if n != 8)]
)
def test_text_colours_read_on_light_and_dark(name):
    """Seat 8 is white, which is drawn in the terminal's own text colour."""
    assert min(contrast(styles.resolve(name, True), ground) for ground in ("#ffffff", "#1e1e1e")) >= 3


@pytest.mark.parametrize(
    "name", ["band", "paper", "road", "grass", "on-grey", *(f"on-seat{n}" for n in range(12))]
)
def test_filled_styles_read_by_themselves(name):
    assert contrast(*styles.resolve(name, True).split(" bg:")) >= 4.5


@pytest.mark.parametrize("only_ascii", [False, True])
def test_every_avatar_is_two_columns_wide_and_like_no_other(only_ascii):
    drawn = {glyphs.cells(avatar_sign(number), only_ascii) for number in range(len(AVATARS))}
    assert len(drawn) == len(AVATARS) and {len(cells) for cells in drawn} == {2}
