"""What a liar may make up its mind to do during one step."""

from dataclasses import dataclass, field

from tests.core.simulator import TICK_MS

GRACE_MS = 3000
"""The least that a table allows, which leaves honest peers the least slack."""
ANSWER_MS = 2 * GRACE_MS
DUTIES = ("part", "vote", "promise", "propose", "abandon")
WISHES = ("stay", "leave", "return")
STIRS = ("promise_ahead",) * 6 + (
    "accuse",
    "give_up",
    "vote_wildly",
    "propose_wildly",
    "change_wishes",
    "replay",
)


@dataclass
class Mood:
    """How to behave for one step. The default is to do each duty at once, for everyone."""

    timing: dict = field(default_factory=dict)
    """By duty: `soon`, `deadline` (as a timer runs out), `cue` (as an honest peer acts) or `never`."""
    selective: float = 0
    """How often a duty is done for only some, and for the rest later or never. What is unasked often is."""
    two_faced: float = 0
    """How often a slot is signed again, with something else."""
    stirs: tuple = ()
    """What it does unasked, from time to time."""
    wishes: dict = field(default_factory=dict)
    """What its heartbeat says to each peer. None is no heartbeat."""


def draw_mood(dice, honest, is_away):
    """Half are ambushes: it stirs things up in one way, and holds back one duty until an honest peer acts."""
    if not is_away and dice.random() < 0.5:
        return Mood({dice.choice(("part", "part", *DUTIES[:4])): "cue"}, stirs=[dice.choice(STIRS)])
    mood = Mood(
        {duty: dice.choice(["soon", "deadline", "cue", "cue", "never"]) for duty in some(dice, DUTIES)},
        selective=dice.choice([0, 0.5, 1]),
        two_faced=dice.choice([0, 0, 0, 0.3, 1]),
        stirs=dice.sample(STIRS, dice.randrange(4)),
    )
    if is_away or dice.random() < 0.3:
        mood.wishes = draw_wishes(dice, honest)
    return mood


def draw_wishes(dice, honest):
    usual, other = dice.choices([*WISHES, None], [1, 2, 2, 1], k=2)
    odd = audience(dice, honest)
    return {peer: other if peer in odd else usual for peer in honest}


def some(dice, items):
    return [item for item in items if dice.random() < 0.4]


def audience(dice, honest):
    """One peer, more often than not."""
    return dice.sample(honest, dice.choice([1, dice.randint(1, len(honest))]))


def deadline_ms(dice, halves):
    """Just before or after so many halves of the grace time."""
    return max(0, halves * GRACE_MS // 2 + dice.randint(-3 * TICK_MS, 2 * TICK_MS))
