"""All that carts, paradox and doodle give a screen is a key, a figure, a player's name or a message."""

import dataclasses
import re
from functools import cache
from itertools import count

import pytest
from msgspec import Struct
from msgspec.structs import asdict, replace

from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace import games
from lanrace.games.carts.track_file import BUILT_IN, read_track
from lanrace.games.contract import BadSetup, Settings
from lanrace.games.cups import SoFar
from lanrace.games.paradox.twists import TWISTS
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around, move_words
from lanrace.words import Message
from scripts.extract_words import template
from tests.game_logs import frame_of

NAMES = ("Añn", "Bø", "Çy", "Dì", "Éd", "Fló")
KEYS = {
    "Action": "id keys place",
    "Beat": "sound",
    "Board": "step stage",
    "Card": "kind action colour",
    "Challenge": "name values rivals",
    "Choice": "value",
    "Circuit": "scenery ground patches",
    "Cue": "kind",
    "Cup": "name games solo_rivals",
    "Effect": "kind",
    "Game": "name solo_rivals handicap",
    "Leg": "values usual",
    "Motion": "by",
    "Notch": "action",
    "Option": "name default kind prefix",
    "Panel": "kinds colours tone action flag_action blanks ask_colours",
    "Tried": "blanks",
    "Plate": "token",
    "Racer": "status",
    "RoadCard": "action shortcut",
    "RoadSpace": "line chalk zone",
    "Face": "kind",
    "Route": "kind action",
    "Stack": "kind",
    "Story": "feats",
    "Switch": "action",
    "TrackCard": "course scenery ground patches",
    "Weather": "kind",
}
"""By type, the fields that no screen shows as they are."""
CART_SETUPS = [
    ({"track": BUILT_IN[3], "workshop": "on", "sky": "on", "handicap": "lots,little"}, "bot bot veteran bot"),
    ({"track": BUILT_IN[0]}, "bot veteran"),
    ({"track": BUILT_IN[6], "sky": "on"}, "bot " * 6),
]
PARADOX_SETUPS = [
    ({"twist": twist, "hints": ("none", "full", "stars")[number % 3], "remove": "2"}, "bot bot bot")
    for number, twist in enumerate(TWISTS)
]


extracted = cache(template)


def plain_words(value, where=""):
    """Each text in a value that has a word in it and would not be translated."""
    if isinstance(value, Message):
        source = value.source
        has_words = re.search("[A-Za-z]{2}", re.sub(r"\{\w+\}", "", source.singular))
        if has_words and not extracted().get(source.singular, source.context or None):
            yield f"{where}: {source.singular}"
        yield from plain_words(source.arguments, where)
    elif isinstance(value, str):
        if re.search("[A-Za-z]{2}", value) and value not in NAMES:
            yield f"{where}: {value}"
    elif isinstance(value, Struct) or dataclasses.is_dataclass(value):
        kind = type(value).__name__
        for name, part in (asdict(value) if isinstance(value, Struct) else vars(value)).items():
            if part and type(part) is not int and name not in KEYS.get(kind, "").split():
                yield from plain_words(part, f"{kind}.{name}")
    elif isinstance(value, dict | tuple | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from plain_words(part, where)


def all_that_is_said(name, values, kinds):
    """In a game of careless bots, where a choosing seat also presses a few things at random."""
    seats = [Seat(NAMES[number], kind, "easy") for number, kind in enumerate(kinds.split())]
    game = games.find(name)
    kit, stream = game.load(game.prepare(Settings(values), seats), seats), Stream(repr(values).encode())
    presenter, playout, said, log, turns = kit.presenter, Playout(kit.rules, stream), [], [], count()
    around = Around(NAMES[: len(seats)], waiting=tuple(range(len(seats))), guided=True)

    def try_things(view, around):
        draft = ()
        for _ in range(4):
            said.append(scene := presenter.scene(view, around, draft))
            action = stream.pick([*(each.id for each in scene.actions), "nonsense"])
            said.append(pressed := presenter.press(view, around, draft, action, 0))
            draft, around = pressed.draft, replace(around, standing=pressed.standing or around.standing)

    def decide(view):
        move = kit.bot(view, "random" if view.seat == 0 and next(turns) % 3 == 0 else "easy", stream)
        if view.seat == 0 and not presenter.automatic(view, around):
            try_things(view, replace(around, asked=True))
        said.extend((move_words(presenter, view, move), presenter.hand_words(view)))
        return move

    for step, events in enumerate(playout.steps(decide)):
        log.append(frame_of(playout, events, len(seats)))
        said += (presenter.tell(playout.view(seat), around, events) for seat in (0, None))
        if step % 25 == 0:
            try_things(playout.view(0), around)
    said += (presenter.result_words(playout.state, seat) for seat in range(len(seats)))
    ending = presenter.scene(playout.view(None), around, ()), kit.ending(playout.state)
    return [said, ending, presenter.help(), kit.story(log), kit.review and kit.review(log, 0)]


@pytest.mark.parametrize(
    ("name", "values", "kinds"),
    [
        *(("carts", *setup) for setup in CART_SETUPS),
        *(("paradox", *setup) for setup in PARADOX_SETUPS),
        ("doodle", {}, "bot " * 6),
    ],
)
def test_a_game_says_nothing_in_plain_english(name, values, kinds):
    assert set(plain_words(all_that_is_said(name, values, kinds))) == set()


@pytest.mark.parametrize("name", ["carts", "paradox", "doodle"])
def test_nor_do_its_options_challenges_and_cups(name):
    game = games.find(name)
    legs = [cup.leg(SoFar(number, b"")) for cup in game.cups for number in range(cup.legs)]
    card = game.track_card and game.track_card(Settings())
    assert set(plain_words([game, legs, card])) <= {"Option.help: seed:"}


def test_a_track_files_mistakes_quote_only_the_names_of_its_fields():
    text = 'name = 3\nlength = 10\nshape = [[1]]\n[[bends]]\nat = 900\nlimit = "x"'
    with pytest.raises(BadSetup) as caught:
        read_track("1", text)
    quoted = {found.removeprefix(": ") for found in plain_words(caught.value.mistakes)}
    assert quoted == {"name", "length", "laps", "shape", "at", "limit"}


def test_a_joined_sentence_is_found():
    scene = all_that_is_said("paradox", {}, "bot bot")[1][0]
    assert list(plain_words(replace(scene, prompt=scene.title + "!"))) == ["Scene.prompt: Paradox!"]
