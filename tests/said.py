"""The reasons that `fairtable` gives, in the English that a player is shown."""

import re
from contextlib import contextmanager

import pytest

from lanrace.words.reasons import explained


def said(reasons):
    return tuple(map(explained, reasons))


@contextmanager
def raises_saying(kind, pattern):
    with pytest.raises(kind) as raised:
        yield raised
    assert re.search(pattern, explained(raised.value))
