import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairtable.encoding import Malformed
from fairtable.net.frames import HEADER_BYTES, FrameReader, framed

MOST_BYTES = 40
BODIES = st.lists(st.binary(min_size=1, max_size=MOST_BYTES), max_size=8)


def read(stream, chunk_bytes, into):
    reader = FrameReader()
    for start in range(0, len(stream), chunk_bytes):
        reader.feed(stream[start : start + chunk_bytes])
        while (frame := reader.next(MOST_BYTES)) is not None:
            into.append(frame)
        assert reader.held_bytes < HEADER_BYTES + MOST_BYTES
    return into


@settings(deadline=None)
@given(BODIES, st.integers(1, 100))
def test_frames_come_out_as_they_went_in_however_the_stream_is_cut(bodies, chunk_bytes):
    assert read(b"".join(map(framed, bodies)), chunk_bytes, []) == bodies


@settings(max_examples=300, deadline=None)
@given(BODIES, st.integers(0, 300), st.integers(0, 8), st.binary(max_size=200), st.integers(1, 100))
def test_a_damaged_stream_yields_only_frames_that_are_in_it(bodies, at, lost_bytes, noise, chunk_bytes):
    whole = b"".join(map(framed, bodies))
    stream, frames = whole[:at] + noise + whole[at + lost_bytes :], []
    with contextlib.suppress(Malformed):
        read(stream, chunk_bytes, frames)
    assert stream.startswith(b"".join(map(framed, frames)))
    assert all(0 < len(frame) <= MOST_BYTES for frame in frames)


@pytest.mark.parametrize("size", [0, MOST_BYTES + 1, 2**32 - 1])
def test_a_bad_length_is_refused_before_its_body_comes(size):
    with pytest.raises(Malformed, match=f"{size} bytes"):
        read(size.to_bytes(HEADER_BYTES), 1, [])
