"""Each promise of docs/fairness.md has tests that fail when its safeguard is taken out."""

from functools import partial

import pytest

from fairtable.agree.log import Log
from fairtable.agree.step import Step
from fairtable.deal import parts, referee
from fairtable.deal.dice import Rolls
from fairtable.deal.seed_checks import SeedChecks
from fairtable.encoding import digest
from fairtable.replica import Replica
from lanrace.games.carts import leaving
from tests.carts import test_leaving
from tests.core import test_cheats, test_recovery, test_secrets
from tests.core.test_liars import after


def draw_whoever_has_chosen(patch):
    patch.setattr(Rolls, "note_choosers", lambda *_: None)


def seal_cards_without_salt(patch):
    patch.setattr(parts, "card_mark", lambda game, deck, index, face, salt: digest("card", face))


def seal_any_move_alike(patch):
    patch.setattr(parts, "choice_mark", lambda game, prompt, seat, move, salt: digest("choice", seat, salt))


def let_any_card_be_played(patch):
    patch.setattr(referee.r, "check_held", lambda *_: None)


def take_any_share(patch):
    patch.setattr(referee, "_check_share", lambda *_: None)


def mix_only_the_first_share(patch):
    patch.setattr(parts, "beacon", lambda game, roll, links: digest("beacon", game, roll, links[:1]))


def let_a_cart_leave_for_nothing(patch):
    patch.setattr(leaving, "charge", lambda *_: [])


def name_nobody(patch):
    patch.setattr(Replica, "convict", lambda *_: None)


def believe_any_evidence(patch):
    patch.setattr(Log, "judge", lambda *_: (0, "was accused"))


def wait_for_every_peer(patch):
    patch.setattr(Step, "is_quorum", lambda step, heard, missing: set(heard) == set(step.present))


def take_nobody_back(patch):
    patch.setattr(Step, "may_return", lambda *_: False)


def let_one_peer_be_a_majority(patch):
    after(patch, Step, "__init__", lambda step, *_: setattr(step, "majority", 1))


def ignore_the_seeds(patch):
    for check in ("check_play", "check_decks"):
        patch.setattr(SeedChecks, check, lambda *_: None)


SAFEGUARDS = [
    (
        1,
        draw_whoever_has_chosen,
        test_secrets.test_no_chance_is_answered_from_a_beacon_that_its_chooser_had_seen,
    ),
    (1, seal_cards_without_salt, test_secrets.test_equal_cards_and_equal_plans_have_unlike_commitments),
    (2, seal_any_move_alike, test_cheats.test_opens_a_different_plan),
    (2, let_any_card_be_played, test_cheats.test_plays_an_undrawn_card),
    (3, take_any_share, test_cheats.test_gives_a_share_that_is_not_from_its_chain),
    (
        3,
        mix_only_the_first_share,
        partial(test_secrets.test_any_one_seed_changes_a_draw_that_all_the_others_together_cannot_foresee, 1),
    ),
    (
        3,
        let_a_cart_leave_for_nothing,
        test_leaving.test_holding_back_a_share_to_see_a_flip_and_then_leaving_stalls_the_cart,
    ),
    (4, name_nobody, test_cheats.test_signs_rubbish),
    (4, believe_any_evidence, test_cheats.test_replays_old_messages_and_offers_them_as_evidence),
    (5, wait_for_every_peer, test_recovery.test_five_shrink_to_three_and_then_two),
    (
        5,
        take_nobody_back,
        test_recovery.test_in_a_game_that_keeps_no_cards_a_returner_waits_a_question_and_gets_a_hand_sealed_again,
    ),
    (6, let_one_peer_be_a_majority, test_cheats.test_claims_that_an_honest_peer_is_away),
    (7, ignore_the_seeds, test_cheats.test_seals_a_false_deck_that_never_shows),
]


@pytest.mark.parametrize(
    ("weaken", "test"),
    [pytest.param(weaken, test, id=f"{n}: {weaken.__name__}") for n, weaken, test in SAFEGUARDS],
)
def test_a_promise_fails_without_its_safeguard(monkeypatch, weaken, test):
    weaken(monkeypatch)
    with pytest.raises(AssertionError):
        test()
