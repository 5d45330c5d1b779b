"""A game's data and seats come from another peer or from a record, so they can be anything."""

import copy
import itertools

import msgpack
import pytest

from fairtable.terms import Seat
from lanrace.games.contract import BadSetup
from lanrace.games.presenting import Around
from tests.conformance.setups import bots, deal, stream, walk

ODD_VALUES = [-1, 0, 1, 7, 255, 2**40, "", "\x1b[2J", None, [], {}]


def refused_or_playable(setup, data, seats):
    try:
        kit = setup.game.load(data, seats)
    except BadSetup as refusal:
        assert str(refusal)
        return "refused"
    playout, around = deal(kit, 0), Around(tuple(seat.name for seat in seats))
    for events in itertools.islice(walk(kit, bots(kit, 0, "easy"), playout), 40):
        kit.presenter.tell(playout.view(0), around, events)
    kit.presenter.scene(playout.view(0), around, ())
    kit.presenter.help()
    return "playable"


def spoil(value, luck):
    """Change one part of nested data. Each level is as likely to be hit as the long lists below it."""
    if isinstance(value, list | dict) and value and luck.below(5):
        key = luck.pick(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = spoil(value[key], luck)
        return value
    shapes = [value[1:], value * 2, value[::-1], value[:1] * 300] if isinstance(value, list) else []
    return copy.copy(luck.pick(shapes + ODD_VALUES))


@pytest.mark.parametrize(
    "data", [b"", b"\xc1", b"not msgpack", b"\x91" * 5000, b"\xdd\xff\xff\xff\xff"], ids=range(5)
)
def test_foreign_bytes_are_refused(setup, data):
    assert refused_or_playable(setup, data, setup.seats) == "refused"


def test_spoilt_data_is_refused_or_playable(setup):
    luck, data = stream("spoil"), setup.data
    spoilt = [msgpack.packb(spoil(msgpack.unpackb(data, strict_map_key=False), luck)) for _ in range(80)]
    assert "refused" in [refused_or_playable(setup, each, setup.seats) for each in spoilt]


def test_seats_that_the_game_cannot_take_are_refused(setup):
    too_few = setup.seats[: setup.game.min_seats - 1]
    strange = (*setup.seats[:-1], Seat("Odd", "dragon"))
    assert refused_or_playable(setup, setup.data, too_few) == "refused"
    assert refused_or_playable(setup, setup.data, strange) == "refused"


def test_a_level_that_no_bot_has_is_refused_or_playable(setup):
    seats = [Seat(seat.name, seat.kind, "unheard-of") for seat in setup.seats]
    try:
        kit = setup.game.load(setup.data, seats)
    except BadSetup:
        return
    assert list(itertools.islice(walk(kit, bots(kit, 0, "unheard-of"), deal(kit, 0)), 40))
