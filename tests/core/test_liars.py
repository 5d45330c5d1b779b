"""Liars search for a way to hurt honest peers and find none, unless a safeguard is taken out."""

from contextlib import suppress
from functools import partial

import pytest

from fairtable import branch
from fairtable.agree.log import Log
from fairtable.agree.messages import Forged
from fairtable.agree.step import Step
from fairtable.agree.voter import Voter
from fairtable.audit import _Audit
from fairtable.deal.dealer import Dealer
from fairtable.deal.dice import Rolls
from fairtable.deal.seed_checks import SeedChecks
from tests.core.branchers import search_branches
from tests.core.draws import search_draws
from tests.core.moods import GRACE_MS
from tests.core.search import search
from tests.core.simulator import Broken

BATCH = 25


@pytest.mark.parametrize("first", range(0, 100, BATCH))
def test_liars_do_no_harm_on_a_working_network(first):
    games = [search(seed) for seed in range(first, first + BATCH)]
    assert any(sim.caught_at for sim in games)


def test_liars_do_no_harm_with_branches():
    assert {search_branches(seed) for seed in range(80)} == {"followed", "not followed", "forged", "ground"}


def test_an_accomplice_gains_one_redraw_at_most():
    assert sum(search_draws(seed) for seed in range(40))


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


def harms(seeds, search=search):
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


def after(monkeypatch, owner, name, then):
    """Has `then` called with the same arguments, each time that a method has run."""
    method = getattr(owner, name)

    def both(*arguments):
        found = method(*arguments)
        then(*arguments)
        return found

    monkeypatch.setattr(owner, name, both)


def skip_a_roll_at_each_fork(monkeypatch):
    def skip_rolls(dealer, starters):
        dealer.position.rolls += 1

    after(monkeypatch, Dealer, "branch", skip_rolls)


def forget_sealed_plans(monkeypatch):
    after(monkeypatch, Dealer, "branch", lambda dealer, starters: dealer.position.sealed.clear())


def check_seeds_only_in_the_branch(monkeypatch):
    def forgive(checks, position, *_):
        if position.step < checks._terms.branch.step:
            checks.offences.clear()

    after(monkeypatch, SeedChecks, "check_play", forgive)


def believe_the_table_without_proof(monkeypatch):
    def convict(audit):
        audit._cheats |= dict.fromkeys(audit._log.barred, "cheated")

    after(monkeypatch, _Audit, "_check_evidence", convict)


def take_the_starters_on_trust(monkeypatch):
    def trust(log, terms, rules):
        log.left_out -= set(terms.branch.starters if terms.branch else ())

    after(monkeypatch, Log, "__init__", trust)


def follow_any_branch(monkeypatch):
    monkeypatch.setattr(branch, "leads_to", lambda *_, **__: True)


def let_a_fork_follow_any_entry(monkeypatch):
    past = Log._past_any_fork

    def lenient(log, step):
        with suppress(Forged):
            return past(log, step)
        return step

    monkeypatch.setattr(Log, "_past_any_fork", lenient)


def share_in_any_order(monkeypatch):
    monkeypatch.setattr(Rolls, "_early", lambda *_: [])


def roll_again_when_a_peer_returns(monkeypatch):
    after(monkeypatch, Dealer, "_mark_present", lambda dealer, peer: dealer.position.casters.clear())


def give_every_seat_new_dice(monkeypatch):
    after(monkeypatch, Rolls, "finish", lambda rolls, links: rolls._position.seat_dice.clear())


@pytest.mark.parametrize(
    ("weaken", "tried", "harm"),
    [
        (skip_a_roll_at_each_fork, search_branches, "chose the draws"),
        (forget_sealed_plans, search_branches, "plan was made again"),
        (check_seeds_only_in_the_branch, search_branches, "hides what a cheat did"),
        (believe_the_table_without_proof, search_branches, "an honest peer is named"),
        (take_the_starters_on_trust, search_branches, "had no part in it"),
        (follow_any_branch, search_branches, "follows a branch from elsewhere"),
        (let_a_fork_follow_any_entry, search_branches, "a forged branch verifies"),
        (share_in_any_order, search_draws, "foreseen draws made again"),
        (roll_again_when_a_peer_returns, search_draws, "foreseen draws made again"),
        (give_every_seat_new_dice, partial(search_draws, deeds=["stoke"]), "foreseen draws made again"),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_liars_find_a_missing_safeguard_of_branches_or_dice(monkeypatch, weaken, tried, harm):
    weaken(monkeypatch)
    assert any(harm in found for found in harms(range(2000), tried))
