"""Seeded whole races, checked at every step."""

from collections import Counter

import pytest

from fairtable import rules as r
from fairtable.stream import Stream
from lanrace.games.carts import events as e
from lanrace.games.carts.data import EMBER, HAND_SIZE, JOLT
from lanrace.games.carts.hand import faces_held
from lanrace.games.carts.track_file import BUILT_IN
from lanrace.games.playout import Playout
from lanrace.sim import BotGame
from tests.carts.rig import kit_for, seats_for


def setting(seed):
    stream = Stream(b"setting %d" % seed)
    words = [stream.pick(["random", "random", "easy", "veteran-hard"]) for _ in range(2 + seed % 5)]
    switches = {name: stream.pick(["on", "off"]) for name in ("workshop", "sky")}
    seats = seats_for(*words)
    return seats, kit_for(seats, track=BUILT_IN[seed % 3], **switches)


def owned(playout, cart):
    """Every card of a cart, wherever it lies, with the boiler's embers."""
    hidden = [playout.faces[card] for card in cart.deck + cart.hand]
    assert sorted(hidden) == sorted(cart.unseen)
    out = () if cart.run.ended else cart.run.cards + cart.run.flips
    return Counter([*hidden, *cart.shown, *cart.discard, *out, *[EMBER] * cart.boiler])


@pytest.mark.parametrize("seed", range(30))
def test_nothing_is_made_or_lost_no_spot_is_shared_and_the_race_ends(seed):
    seats, kit = setting(seed)
    stream = Stream(b"race %d" % seed)
    playout = Playout(kit.rules, stream)
    race, length = playout.state, kit.rules.data.track.length

    def step():
        return playout.step(lambda view: kit.bot(view, seats[view.seat].level, stream))

    while not race.round:
        step()
    expected = [owned(playout, cart) for cart in race.carts]
    while (events := step()) is not None:
        for turn in events:
            if isinstance(turn, e.Turn) and turn.skid:
                expected[turn.seat][JOLT] += 1 if turn.gear <= 2 else 2
        assert [owned(playout, cart) for cart in race.carts] == expected
        assert all(cart.boiler >= 0 and len(cart.hand + cart.shown) <= HAND_SIZE for cart in race.carts)
        spots = [(cart.pos % length, cart.spot) for cart in race.carts if cart.on_road]
        assert len(set(spots)) == len(spots)
        if race.phase == "plan":
            assert {len(faces_held(playout.view(seat))) for seat in race.asked} == {HAND_SIZE}
        if stream.below(40) == 0:
            leave(kit.rules, race)
    assert sorted(race.finished) == list(range(len(seats)))


def leave(rules, race):
    ask = rules.ask(race)
    if isinstance(ask, r.Open):
        rules.forfeit(race, race.mover)
    elif isinstance(ask, r.Choose) and ask.sealed:
        rules.forfeit(race, ask.seats[0])


@pytest.mark.parametrize("seed", range(12))
def test_the_play_by_play_alone_accounts_for_every_position(seed):
    seats, kit = setting(seed)
    stream = Stream(b"told %d" % seed)
    playout = Playout(kit.rules, stream)
    assert kit.opening(playout.state) is None
    steps = iter(lambda: playout.step(lambda view: kit.bot(view, seats[view.seat].level, stream)), None)
    turns = [turn for events in steps for turn in events if isinstance(turn, e.Turn | e.VeteranTurn)]
    opening = kit.opening(playout.state)
    finish = opening["track"]["length"] * opening["track"]["laps"]
    places = {entry["seat"]: (entry["pos"], entry["spot"]) for entry in opening["grid"]}
    for number in range(1, playout.state.round + 1):
        racing = [seat for seat in places if places[seat][0] < finish]
        order = sorted(racing, key=lambda seat: (-places[seat][0], places[seat][1]))
        assert [turn.seat for turn in turns if turn.round == number] == order
        for turn in (turn for turn in turns if turn.round == number):
            pos = places[turn.seat][0]
            for leg in turn.moves:
                assert pos <= leg.to <= pos + leg.spaces
                pos = leg.to
            assert turn.pos < pos if getattr(turn, "skid", False) else turn.pos == pos
            if isinstance(turn, e.Turn):
                assert turn.speed == sum(leg.spaces for leg in turn.moves if leg.by != "wake")
            places[turn.seat] = (turn.pos, turn.spot)
    skids = sum(getattr(turn, "skid", False) for turn in turns)
    assert kit.measures(playout.state) == {"rounds": turns[-1].round, "skids": skids}


@pytest.mark.parametrize("seed", range(12))
def test_a_race_that_nobody_follows_is_the_same_race(seed):
    seats, kit = setting(seed)
    told, quiet = BotGame(kit, seats, seed, 0), BotGame(kit, seats, seed, 0)
    assert any(list(told))
    quiet.finish()
    assert (quiet.playout.state, quiet.playout.decisions) == (told.playout.state, told.playout.decisions)
