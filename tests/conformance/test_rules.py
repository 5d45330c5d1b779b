"""What every game's rules and bots owe the table."""

import copy
import json
import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from fairtable import rules as r
from fairtable.encoding import pack, unpack
from fairtable.terms import MAX_DATA_BYTES
from lanrace.games import playable
from lanrace.games.contract import LEVELS
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around
from lanrace.games.teams import team_outcome
from lanrace.words import as_json
from tests.conformance.setups import bots, deal, setups_of, stream, transcript, walk

ODD_NUMBERS = [-(2**63), -1, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 9, 100, 2**40]
ODD_BYTES = [b"", b"\0", b"\xff", b"\x1b[2J", "\u202e".encode(), b"a" * 300, b"\0\1\2\3" * 1025]


def asked(playout):
    ask = playout.rules.ask(playout.state)
    return ask.seats if isinstance(ask, r.Choose | r.Snatch) else ()


@pytest.mark.parametrize("seed", range(3))
def test_random_play_ends_with_a_result(setup, seed):
    kit = setup.kit()
    playout = deal(kit, seed)
    for events in walk(kit, bots(kit, seed), playout):
        assert all("event" in msgspec.to_builtins(event) for event in events)
        assert all(setup.seats[seat].kind == "bot" for seat in asked(playout))
        assert getattr(kit.rules.ask(playout.state), "timer_s", 0) <= r.MAX_STRETCH * r.USUAL_TIMER_S
    outcome = kit.rules.outcome(playout.state)
    assert sorted(outcome.places) == (list(range(len(setup.seats))) if outcome.won is None else [])
    if teams := kit.teams(playout.state):
        assert sorted(seat for team in teams for seat in team.seats) == list(range(len(setup.seats)))
        assert outcome == team_outcome(teams)
    assert json.dumps([dict(kit.opening(playout.state)), dict(kit.measures(playout.state))])


def test_a_game_goes_on_alike_from_its_stored_state(setup):
    kit, other = setup.kit(), setup.kit()
    playout, restored = deal(kit, 0), deal(other, 0)
    decide = bots(other, 0)
    for events in walk(kit, bots(kit, 0), playout):
        assert restored.step(decide) == events
        stored = pack(restored.state)
        assert stored == pack(playout.state)
        assert len(stored) < MAX_DATA_BYTES // 2
        restored.state = unpack(stored, other.rules.state_type)


def test_replay_gives_the_same_hashes_and_another_seed_does_not(setup):
    assert transcript(setup, 1, 80) == transcript(setup, 1, 80) != transcript(setup, 2, 80)


def transcripts():
    return [transcript(setup, 1, 150) for name in playable() for setup in setups_of(name)]


def test_hashes_are_the_same_in_processes_with_other_hash_seeds():
    script = f"import json, {__name__} as here; print(json.dumps(here.transcripts()))"
    one, two = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in ("1", "2")
    )
    assert json.loads(one) == json.loads(two) != []


def odd_move(luck, playout, seat, honest):
    """An honest move with its numbers, bytes or cards changed."""
    if isinstance(honest.action, bytes) and luck.below(3):
        at = luck.below(len(honest.action) + 1)
        spoilt = honest.action[:at] + luck.pick(ODD_BYTES) + honest.action[at + luck.below(3) :]
        return r.Move(spoilt, honest.cards)
    action, cards = list(honest.action), list(honest.cards)
    held = [*playout.rules.hand(playout.state, seat), len(playout.faces)]
    for items, spare in (luck.pick([(action, ODD_NUMBERS), (cards, held)]) for _ in range(1 + luck.below(2))):
        at = luck.below(len(items) + 1)
        items[at : at + luck.below(2)] = [luck.pick(spare)] * luck.below(2)
    return r.Move(tuple(action), tuple(cards), honest.at_ms)


def test_an_odd_move_is_refused_and_changes_nothing_or_else_can_be_played(setup):
    kit, luck, refusals = setup.kit(), stream("odd"), []
    playout, honest = deal(kit, 0), bots(kit, 0)

    def decide(view):
        move, before = honest(view), pack(view.state)
        for _ in range(6):
            odd = odd_move(luck, playout, view.seat, move)
            try:
                playout.turn_over(view.seat, odd)
                move = odd
            except r.Illegal as refusal:
                refusals.append(str(refusal))
        assert pack(view.state) == before
        return move

    for events in walk(kit, decide, playout):
        around = Around(tuple(setup.words))
        assert as_json(kit.presenter.tell(playout.view(None), around, events))
    assert refusals and all(refusals)


def test_every_bot_and_the_safe_move_play_legally_and_change_nothing(setup):
    kit, luck, tried = setup.kit(), stream("sample"), 0
    playout = deal(kit, 0)
    for _ in walk(kit, bots(kit, 0), playout):
        if asked(playout) and (tried < 10 or luck.below(4) == 0):
            seat, before = luck.pick(asked(playout)), pack(playout.state)
            view = playout.view(seat)
            for move in [*(kit.bot(view, level, luck) for level in LEVELS), kit.safe_move(view, luck)]:
                playout.turn_over(seat, move)
            assert pack(playout.state) == before
            tried += 1
    assert tried


class Redealt(Playout):
    """Deals `faces` in place of its own shuffles, and remembers its decks and which cards were opened."""

    def __init__(self, kit, faces=()):
        super().__init__(kit.rules, stream("deal", 0))
        self.decks, self.opened, self._wanted = [], set(), faces
        self.sides = {}

    def step(self, decide):
        if isinstance(ask := self.rules.ask(self.state), r.Open):
            self.opened.update(ask.cards)
        return super().step(decide)

    def turn_over(self, seat, move):
        self.opened.update(move.cards)
        return super().turn_over(seat, move)

    def _roll(self, count, sides):
        self.sides |= dict.fromkeys(dice := super()._roll(count, sides), sides)
        return dice

    def _hide(self, faces):
        self.decks.append(super()._hide(faces))
        if self._wanted:
            self.faces = list(self._wanted[: len(self.faces)])
        return self.decks[-1]


def dealt_again(playout, seat, luck):
    faces = list(playout.faces)
    seen = playout.opened | set(playout.view(seat).hand)
    for deck in playout.decks:
        unseen = [card for card in deck if card not in seen]
        for card, other in zip(unseen, luck.shuffled(unseen), strict=True):
            faces[card] = (
                faces[card] % playout.sides[card] + 1 if card in playout.sides else playout.faces[other]
            )
    return faces


@pytest.mark.parametrize("decisions", [0, 7, 30])
def test_nothing_changes_for_a_seat_when_what_it_cannot_see_is_dealt_again(setup, decisions):
    kit, moves, steps = setup.kit(), [], 0
    first, honest = Redealt(kit), bots(kit, 0)

    def decide(view):
        moves.append(honest(view))
        return moves[-1]

    for _ in walk(kit, decide, first):
        steps += 1
        if asked(first) and len(moves) >= decisions:
            break
    for seat in (*asked(first)[:2], None):
        other, script = setup.kit(), iter(moves)
        second = Redealt(other, dealt_again(first, seat, stream("again")))
        for _ in range(steps):
            second.step(lambda _, script=script: next(script))
        assert second.faces != first.faces or len(first.faces) - len(first.opened) < 12
        ours, theirs = first.view(seat), second.view(seat)
        assert ours == theirs
        around = Around(tuple(setup.words), asked=seat is not None)
        assert kit.presenter.scene(ours, around, ()) == other.presenter.scene(theirs, around, ())
        if seat is not None:
            assert kit.bot(ours, "hard", stream("same")) == other.bot(theirs, "hard", stream("same"))


def debtors(playout, owners):
    """The seats that would owe an opening if they left now."""
    ask = playout.rules.ask(playout.state)
    if isinstance(ask, r.Seal | r.Roll):
        counts = ask.dice if isinstance(ask, r.Roll) else [(seat, len(faces)) for seat, faces in ask.decks]
        handles = [seat for seat, count in counts for _ in range(count)]
        owners.update(enumerate(handles, len(playout.faces)))
    if isinstance(ask, r.Open):
        return [owners[card] for card in ask.cards if card in owners]
    return ask.seats if isinstance(ask, r.Snatch) or (isinstance(ask, r.Choose) and ask.sealed) else ()


@pytest.mark.parametrize("one_in", [3, 12])
def test_a_game_still_ends_whenever_seats_forfeit(setup, one_in):
    kit, luck, owners = setup.kit(), stream("forfeit"), {}
    playout, decide, left = deal(kit, 0), bots(kit, 0, "easy"), 40
    debtors(playout, owners)
    for _ in walk(kit, decide, playout):
        if (owing := debtors(playout, owners)) and left and luck.below(one_in) == 0:
            seat, ask, left = luck.pick(owing), copy.copy(kit.rules.ask(playout.state)), left - 1
            events = kit.rules.forfeit(playout.state, seat)
            kit.presenter.tell(playout.view(None), Around(tuple(setup.words)), events)
            if isinstance(ask, r.Choose):
                assert set(ask.seats) - {seat} <= set(asked(playout))
            debtors(playout, owners)
    assert kit.rules.outcome(playout.state) != r.Outcome()
