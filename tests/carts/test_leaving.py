"""Dropping out of a race costs a turn, changes no hand, and never dodges what a flip would have cost."""

import random
from collections import Counter

import pytest

from benchmarks import leaving, steps
from fairtable import rules as r
from fairtable.deal import need as n
from fairtable.deal.referee import public_face
from lanrace.games.carts import events as e
from lanrace.games.carts.data import EMBER, HAND_SIZE
from lanrace.games.carts.hand import faces_held
from lanrace.games.carts.state import STOKE
from tests.carts.rig import Rig, cart
from tests.core.bare_table import BareTable
from tests.core.tables import real_table

LEAVER = 1


def bare(seed=0, owners=(0, 1, 2), level="easy", **options):
    setup = real_table("carts", list(owners), seed, **options)
    return BareTable(setup.terms, setup.rules, setup.bot, level)


def to_plan(table, round_number):
    assert table.play_until(
        lambda: isinstance(table.need, n.Commitments) and table.state.round >= round_number
    )


def hands(table):
    return [sorted(faces_held(table.view(seat))) for seat in range(3)]


def stalls(table):
    turns = [event for event in table.events if isinstance(event, e.Turn)]
    return [(turn.round, turn.seat) for turn in turns if turn.stalled]


@pytest.mark.parametrize("rounds_away", [0, 1, 3])
def test_a_returning_driver_has_the_seat_at_the_next_round_with_the_old_hand_which_nobody_can_read(
    rounds_away,
):
    table = bare()
    to_plan(table, 2)
    before = hands(table)
    table.away(LEAVER)
    to_plan(table, 2)
    assert hands(table)[::2] == before[::2]
    to_plan(table, 2 + rounds_away)
    table.back(LEAVER)
    assert table.position.stand_ins == [LEAVER]
    to_plan(table, 3 + rounds_away)
    assert table.position.stand_ins == [] and (LEAVER, LEAVER) in table.need.owed
    assert hands(table)[LEAVER] == before[LEAVER]
    returned = table.state.carts[LEAVER]
    assert {public_face(table.position, card) for card in returned.hand + returned.deck} == {None}
    assert stalls(table) == [(2, LEAVER)]


def test_holding_back_a_share_to_see_a_flip_and_then_leaving_stalls_the_cart():
    table = bare(level="random")
    assert table.play_until(lambda: isinstance(table.need, n.ChanceShares) and table.state.phase == "cut")
    mover, began = table.state.mover, table.state.carts[table.state.mover].run.began
    table.away(mover)
    assert stalls(table) == [(table.state.round, mover)] and table.state.carts[mover].pos == began


def test_leaving_on_seeing_the_next_draw_costs_the_round_that_it_was_for():
    table = bare()
    to_plan(table, 1)
    assert table.play_until(lambda: table.state.phase == "draw")
    table.away(LEAVER)
    table.back(LEAVER)
    to_plan(table, 3)
    assert stalls(table) == [(2, LEAVER)]


def test_every_drop_out_costs_a_turn_even_before_the_seat_is_back():
    table = bare()
    to_plan(table, 1)
    for _ in range(3):
        table.away(LEAVER)
        table.back(LEAVER)
    to_plan(table, 5)
    assert stalls(table) == [(1, LEAVER), (2, LEAVER), (3, LEAVER)]
    assert table.position.stand_ins == []


@pytest.mark.parametrize("entry", ["away", "back"])
def test_a_deck_sealed_ahead_and_then_displaced_never_has_its_number_used_again(entry):
    """Two lists of marks under one number would show where their faces differ."""
    table = bare(owners=(0, 0, 1, 2))
    table.away(2)
    assert table.play_until(lambda: table.state.phase == "discard")
    offered = {table.position.next_deck_number(seat) for seat in range(4)}
    table.away(1) if entry == "away" else table.back(2)
    assert table.position.next_deck >= max(offered)
    assert not offered & {deck.number for deck in table.position.decks}


def test_a_rival_who_leaves_on_seeing_a_flip_does_not_change_it():
    def flips_of_the_turn(table, mover):
        table.events.clear()
        table.play_until(lambda: table.state.mover != mover or not table.state.carts[mover].run.flips_owed)
        return [event.cards for event in table.events if isinstance(event, e.Flip) and event.seat == mover]

    table, longest = bare(level="random"), 0
    while table.play_until(lambda: isinstance(table.need, n.Showings)) and table.state.round < 8:
        mover, other = table.state.mover, table.fork()
        could_run_out = len(table.state.carts[mover].deck) < 9
        other.away((mover + 1) % 3)
        flips, without_the_rival = flips_of_the_turn(table, mover), flips_of_the_turn(other, mover)
        if not could_run_out:
            assert flips == without_the_rival
            longest = max(longest, len(flips))
    assert longest > 1


@pytest.mark.parametrize(("limit", "boiler", "jolts"), [(9, 2, 0), (7, 0, 0), (6, 0, 1)])
def test_a_stall_in_a_stoke_pays_for_the_highest_flip(limit, boiler, jolts):
    rig = Rig(cart(10, "4 4", gear=2), cart(0), bends={20: limit})
    rig.plan("4 4")
    rig.step(lambda view: r.Move((STOKE,)))
    (turn,) = rig.rules.drop_out(rig.race, 0)
    assert (turn.stalled, turn.pos, turn.boiler, len(rig.carts[0].shown)) == (True, 10, boiler, jolts)


def test_a_stall_before_the_turn_pays_for_the_plan_and_its_highest_flips():
    rig = Rig(cart(30), cart(10, "4 jolt jolt", gear=1), bends={20: 9})
    rig.plan("1", "4 jolt jolt")
    rig.rules.drop_out(rig.race, 1)
    rig.until(None)
    turn = rig.turn(1)
    assert (turn.stalled, turn.pos, turn.boiler, rig.carts[1].gear) == (True, 10, 6 - 1 - 3, 1)


@pytest.mark.parametrize("seed", range(12))
def test_no_card_or_ember_is_made_or_lost_whenever_drivers_come_and_go(seed):
    extras = {"workshop": "on", "sky": "on"} if seed % 2 else {}
    table, dice = bare(seed, (0, 1, 1, 2), "random", **extras), random.Random(seed)
    stock = {}
    while table.need is not None and table.state.round < 12:
        peer = dice.choice([1, 2])
        if dice.random() > 0.15:
            table.play()
        elif peer in table.position.present:
            table.away(peer)
        else:
            table.back(peer)
        for each in table.state.carts if isinstance(table.need, n.Commitments) else ():
            cards = [*each.unseen, *each.shown, *each.discard]
            owned = Counter(face for face in cards if table.rules.kinds[face].name != "jolt")
            owned[EMBER] += each.boiler
            assert stock.setdefault(each.seat, owned) == owned and each.boiler >= 0
            decks = [deck for deck in table.position.decks if deck.seat == each.seat]
            assert sorted(face for deck in decks for face in deck.faces) == sorted(each.unseen)
            assert each.finish_round or len(each.hand) + len(each.shown) >= HAND_SIZE
    assert stock and stalls(table)


@pytest.mark.slow
@pytest.mark.parametrize("strategy", list(leaving.STRATEGIES)[:3])
def test_a_driver_who_peeks_and_leaves_loses_more_often_than_not(strategy):
    results = [leaving.race(number, 60, *leaving.STRATEGIES[strategy]) for number in range(60)]
    wins, drop_outs = map(sum, zip(*results, strict=True))
    assert drop_outs > 30 > wins


@pytest.mark.parametrize("track", ["millpond", "kilnhill"])
def test_a_round_of_six_peers_takes_at_most_18_steps(track):
    assert steps.steps_a_round(track, races=2) <= 18
