"""The ladder for one player. Its times lie between those of the easy and the hard bot on the same cards."""

from lanrace.games.challenges import Challenge, Goal
from lanrace.games.throttle.model import State
from lanrace.words import _, _n

_WIN: Goal[State] = Goal(_("Win the game"), lambda state, outcome: outcome.places[0] == 0)


def _card_within(seconds: int) -> Goal[State]:
    return Goal(
        _n("Win a card in under {count} second", "Win a card in under {count} seconds", seconds),
        lambda state, outcome: (best_ms := state.drivers[0].best_ms) is not None and best_ms < seconds * 1000,
    )


def _win_within(rounds: int) -> Goal[State]:
    return Goal(
        _n("Win in {count} round", "Win in {count} rounds or fewer", rounds),
        lambda state, outcome: _WIN.met(state, outcome) and state.round <= rounds,
    )


CHALLENGES = (
    Challenge(
        "straight-on",
        _("Straight on"),
        _("Tracks never fork. Keep your eye on the line, and at every crossing go straight on."),
        {},
        (("bot", "easy"),),
        (_card_within(15), _WIN, _win_within(4)),
    ),
    Challenge(
        "look-twice",
        _("Look twice"),
        _(
            "Here a wrong car costs a card. If you lose your line, start that card again or pass: do not "
            "guess."
        ),
        {"penalty": "on"},
        (("bot", "easy"),) * 2,
        (_card_within(11), _WIN, _win_within(5)),
    ),
    Challenge(
        "red-tangle",
        _("The red tangle"),
        _("Red tracks double back. Follow the line, even when it heads away from where you expect."),
        {"deck": "red"},
        (("bot", "easy"),) * 2,
        (_card_within(14), _WIN, _win_within(5)),
    ),
    Challenge(
        "long-haul",
        _("The long haul"),
        _(
            "Each circuit is longer than the last. Say each new leader aloud, so you never have to start "
            "over."
        ),
        {"grow": "on", "first-to": "5"},
        (("bot", "medium"),),
        (_card_within(9), _WIN, _win_within(7)),
    ),
    Challenge(
        "photo-finish",
        _("Photo finish"),
        _("Keep a finger ready over the cars. Even a quick rival slips, so trace on when a car has gone."),
        {"first-to": "5"},
        (("bot", "hard"),),
        (_card_within(6), _WIN, _win_within(7)),
    ),
)
