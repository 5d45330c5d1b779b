"""Ways to set up every registered game, and to walk through one."""

from dataclasses import dataclass, field

from fairtable.encoding import digest, pack
from fairtable.stream import Stream
from lanrace import games
from lanrace.games.contract import LEVELS, Settings
from lanrace.games.playout import Playout
from lanrace.sim import line_up

MOST_STEPS = 20_000


@dataclass
class Setup:
    name: str
    words: list[str]
    values: dict[str, str] = field(default_factory=dict)

    def __str__(self):
        return "-".join([self.name, str(len(self.words)), *self.values.values()])

    @property
    def game(self):
        return games.find(self.name)

    @property
    def seats(self):
        return line_up(self.game, self.words)

    @property
    def data(self):
        return self.game.prepare(Settings(self.values), self.seats)

    def kit(self):
        return self.game.load(self.data, self.seats)


def setups_of(name):
    """The fewest seats with the usual options, and the most with every option changed."""
    game = games.find(name)
    changed = {
        option.name: "on" if option.kind == "switch" else option.choices[-1].value for option in game.options
    }
    crowd = [*(f"{kind}-hard" for kind in game.own_kinds), *["easy"] * game.max_seats][: game.max_seats]
    return [Setup(name, ["easy"] * game.min_seats), Setup(name, crowd[::-1], changed)]


def stream(*labels):
    return Stream(digest("conformance", *labels))


def walk(kit, decide, playout):
    """Give the events of each answer, and fail if the game does not end."""
    for _ in range(MOST_STEPS):
        if (events := playout.step(decide)) is None:
            return
        yield events
    raise AssertionError("the game does not end")


def bots(kit, seed, level="random"):
    luck = stream("bots", seed)
    return lambda view: kit.bot(view, level, luck)


def deal(kit, seed):
    return Playout(kit.rules, stream("deal", seed))


def transcript(setup, seed, steps=None):
    """The hash of every state and its events, with a bot of each level taking its turn."""
    kit, luck = setup.kit(), stream("bots", seed)
    playout = deal(kit, seed)
    hashes = [digest("data", setup.data).hex()]
    for events in walk(kit, lambda view: kit.bot(view, luck.pick(["random", *LEVELS]), luck), playout):
        hashes.append(digest("step", pack(playout.state), events).hex())
        if len(hashes) == steps:
            break
    return hashes
