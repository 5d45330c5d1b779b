"""Liars search for a way to hurt honest peers and find none, unless a safeguard is taken out."""

import pytest

from fairtable.agree.step import Step
from fairtable.agree.voter import Voter
from tests.core.moods import GRACE_MS
from tests.core.search import search
from tests.core.simulator import Broken

BATCH = 25


@pytest.mark.parametrize("first", range(0, 100, BATCH))
def test_liars_do_no_harm_on_a_working_network(first):
    games = [search(seed) for seed in range(first, first + BATCH)]
    assert any(sim.caught_at for sim in games)


def leave_ballots_alone(monkeypatch):
    """Each peer moves on by its own clock, which starts when it sees anyone ahead or anything to decide."""

    def is_stale(voter, ballot):
        pool = voter._pool
        if pool.reached < ballot or not (max(pool.ballots.values()) > ballot or voter._owes_proposal(ballot)):
            return False
        marks = [
            voter._mark("wished", ballot),
            *(voter._marks.get((it, ballot), 0) for it in ("due", "voted")),
        ]
        return voter._watch.overdue(max(marks), GRACE_MS // 2)

    monkeypatch.setattr(Voter, "_is_stale", is_stale)
    monkeypatch.setattr(Voter, "_abandon", lambda voter, ballot: voter._enter(ballot + 1))


def blame_on_heartbeats(monkeypatch):
    def owes_proposal(voter, ballot):
        return bool(voter._wish(ballot, voter.ballots.promises(ballot), voter._watch.returning(voter._step)))

    monkeypatch.setattr(Voter, "_owes_proposal", owes_proposal)


def bar_nobody_who_is_away(monkeypatch):
    make = Step.__init__

    def forgiving(step, *arguments):
        make(step, *arguments)
        step.barrable = ()

    monkeypatch.setattr(Step, "__init__", forgiving)


def harms(seeds):
    for seed in seeds:
        try:
            search(seed)
        except Broken as broken:
            yield str(broken)


@pytest.mark.parametrize(
    ("weaken", "harm"),
    [
        pytest.param(leave_ballots_alone, "an honest peer was marked away", marks=pytest.mark.slow),
        pytest.param(blame_on_heartbeats, "an honest peer was marked away", marks=pytest.mark.slow),
        (bar_nobody_who_is_away, "a conviction is not in the log"),
    ],
)
def test_liars_find_a_missing_safeguard_by_themselves(monkeypatch, weaken, harm):
    weaken(monkeypatch)
    assert any(harm in found for found in harms(range(2000)))
