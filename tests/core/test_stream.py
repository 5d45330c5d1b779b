"""Drawing several at once must use the very words that drawing one at a time does."""

import pytest

from fairtable.stream import Stream


@pytest.mark.parametrize(("size", "most"), [(0, 2), (5, 0), (5, 3), (5, 9), (100, 100), (70_000, 4)])
def test_taken_gives_what_take_would_and_leaves_the_stream_at_the_same_place(size, most):
    one, several = Stream(b"key"), Stream(b"key")
    left, also_left = list(range(size)), list(range(size))
    assert several.taken(also_left, most) == [one.take(left) for _ in range(min(most, size))]
    assert (also_left, several.below(1 << 30)) == (left, one.below(1 << 30))
