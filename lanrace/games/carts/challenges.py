"""The ladder of challenges. `python -m benchmarks.carts_balance challenges` shows how hard each goal is."""

from collections.abc import Callable

from lanrace.games.carts.state import Cart, Race
from lanrace.games.challenges import Challenge, Goal
from lanrace.words import _, _n


def _finish(words: str, how: Callable[[Cart], bool]) -> Goal[Race]:
    return Goal(words, lambda race, _outcome: 0 in race.finished and how(race.carts[0]))


def _placed(words: str, worst: int) -> Goal[Race]:
    return Goal(words, lambda race, _outcome: 0 in race.finished[:worst])


def _within(rounds: int) -> Goal[Race]:
    return _finish(
        _n("Finish within {count} round", "Finish within {count} rounds", rounds),
        lambda cart: cart.finish_round <= rounds,
    )


_WIN = _placed(_("Win"), 1)
_TOP_TWO = _placed(_("Finish first or second"), 2)
_TOP_THREE = _placed(_("Finish in the top three"), 3)
_NO_SKID = _finish(_("Finish without a skid"), lambda cart: not cart.skids)

CHALLENGES = (
    Challenge(
        "first-bends",
        _("First bends"),
        _("Each point of speed over a bend's limit costs an ember. The chalk mark shows the cost first."),
        {"track": "market-dash"},
        (("bot", "easy"),),
        (_NO_SKID, _within(5), _WIN),
    ),
    Challenge(
        "top-gear",
        _("Top gear"),
        _("A higher gear plays more cards. Climb early on a straight, and keep your low cards for the bend."),
        {"track": "salt-flats", "laps": "1"},
        (("veteran", "easy"),) * 2,
        (_finish(_("Cross the line in gear 4"), lambda cart: cart.gear == 4), _within(8), _WIN),
    ),
    Challenge(
        "full-steam",
        _("Full steam"),
        _(
            "Embers are worth nothing past the finish. Stoke on the straights, and spend the last at the "
            "line."
        ),
        {"track": "millpond"},
        (("veteran", "medium"),) * 3,
        (
            _within(6),
            _finish(
                _("Finish with an empty boiler and no skid"),
                lambda cart: not (cart.boiler or cart.skids),
            ),
            _WIN,
        ),
    ),
    Challenge(
        "keep-cool",
        _("Keep cool"),
        _(
            "Gear 1 cools three embers from your hand. Spend freely before a hairpin, and win them back in "
            "it."
        ),
        {"track": "frost-pass"},
        (("bot", "easy"),) * 2,
        (_NO_SKID, _within(12), _WIN),
    ),
    Challenge(
        "in-the-wake",
        _("In the wake"),
        _("Stop beside or just behind a cart for two more spaces. They do not count as speed at a bend."),
        {"track": "pinewood", "laps": "1"},
        (("veteran", "medium"),) * 5,
        (_TOP_THREE, _within(8), _WIN),
    ),
    Challenge(
        "look-ahead",
        _("Look ahead"),
        _("Two bends in one move are both paid at that speed. Discard for the hand that you need next."),
        {"track": "kilnhill"},
        (("veteran", "hard"),) * 3,
        (_NO_SKID, _within(15), _WIN),
    ),
    Challenge(
        "tuned-up",
        _("Tuned up"),
        _("Draft for the track. Upgrades that raise a limit or cool pay best where the bends are tight."),
        {"track": "quarry", "workshop": "on"},
        (("bot", "medium"),) * 3,
        (_TOP_TWO, _within(15), _WIN),
    ),
    Challenge(
        "all-weathers",
        _("All weathers"),
        _("Read the sky and the tokens before your first plan. They change which bends are worth an ember."),
        {"track": "harbour-wall", "sky": "on"},
        (("bot", "medium"),) * 4,
        (_TOP_THREE, _within(10), _WIN),
    ),
    Challenge(
        "champion",
        _("Champion"),
        _(
            "Hard bots count their cards and aim for your wake. Know what is left in your deck before you "
            "flip."
        ),
        {"track": "long-common", "workshop": "on", "sky": "on"},
        (("bot", "hard"),) * 3,
        (_TOP_THREE, _TOP_TWO, _WIN),
    ),
)
