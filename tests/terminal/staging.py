"""Screens that are slow or hard to reach at a real table, made directly."""

import segno
from msgspec.structs import replace

from fairtable.rules import Choose
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace import games
from lanrace.games.contract import Settings
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around
from lanrace.screens.screen import (
    Briefing,
    Line,
    Lobby,
    Person,
    Place,
    Playing,
    Readiness,
    Result,
    Rival,
    Score,
    Screen,
    SeatCard,
    TitleCard,
)
from lanrace.table.api.phones import Invitation

NAMES = ("Ana", "Ben", "Grandpa Joe", "Mia", "Bolt", "Rusty")
FINGERPRINT = "otter maple comet drum"


def lobby(names=NAMES[:4], **changes):
    carts = games.find("carts")
    people = tuple(Person(str(n), name, "playing", n == 2, n == 0, n == 0) for n, name in enumerate(names))
    cards = tuple(TitleCard(game.name, game.title, game.blurb) for game in [carts])
    staged = Lobby(
        f"{names[0]}'s table",
        ("192.168.1.20:47800",),
        False,
        cards,
        "carts",
        carts.options,
        {},
        people,
        (Rival("bot", "easy"),),
        {"bot": "Plays by the same rules as you.", **carts.own_kinds},
        30,
        True,
        "",
        tuple(Score(name, 9 - 2 * n, int(n == 0), 2) for n, name in enumerate(names)),
    )
    return replace(staged, **{"organiser": names[0], "free_seats": 2} | changes)


def briefing(names=NAMES, **changes):
    people = tuple(Readiness(name, n % 2 == 1, n == 0) for n, name in enumerate(names))
    terms = (
        "The track is Millpond Loop.",
        "One easy bot races too.",
        "Each plan may take 30 s, and Grandpa Joe's 2 min.",
        "A laptop that falls silent is waited for 20 s.",
    )
    staged = Briefing("carts", "Cart race", games.find("carts").brief, terms, people, 29_500, can_ready=True)
    return replace(staged, **changes)


def result(names=NAMES, **changes):
    places = tuple(
        Place(
            n,
            name,
            "bot" * (n > 3),
            n + 1,
            "7 rounds, no skids",
            int(n == 1),
            "checked" * (n < 4),
            "5eed" * 16 * (n < 4),
        )
        for n, name in enumerate(names)
    )
    return replace(
        Result(f"{names[0]} wins!", places, FINGERPRINT, "Every card checks out.", True), **changes
    )


def race(names=NAMES, seed=1, guided=False, seat=0, **values):
    """Each screen of one cart race as `seat` sees it. A plan shows twice: untouched, and ready to send."""
    game, stream = games.find("carts"), Stream(bytes([seed]) * 32)
    kinds = ["human"] * max(4, len(names) - 2) + ["bot", "veteran"]
    seats = [
        Seat(name, kind, "easy", 0 if kind == "human" else None)
        for name, kind in zip(names, kinds, strict=False)
    ]
    kit = game.load(game.prepare(Settings(values), seats), seats)
    playout, presenter, log = Playout(kit.rules, stream), kit.presenter, []
    while ask := kit.rules.ask(playout.state):
        waiting = ask.seats if isinstance(ask, Choose) else ()
        around = Around(tuple(names), waiting=waiting, asked=seat in waiting, guided=guided)
        cards = tuple(
            SeatCard(each.name, each.kind * (each.kind != "human"), n in waiting[:3])
            for n, each in enumerate(seats)
        )
        for scene in _scenes(presenter, playout.view(seat), around):
            playing = Playing("carts", FINGERPRINT, cards, seat, scene, 23_500 if around.asked else None)
            yield Screen(lobby(names[:4]), playing, log=tuple(log[-50:]))
        events = playout.step(lambda view: kit.bot(view, "easy", stream))
        log += [Line(len(log), text) for text in presenter.tell(playout.view(seat), around, events).lines]


def _scenes(presenter, view, around):
    yield (scene := presenter.scene(view, around, ()))
    if around.asked and scene.board.step == "plan":
        draft = ()
        for action in ("gear-up", "card:6", "card:5", "card:4", "card:3", "card:2", "card:1", "card:0"):
            if action == "gear-up" or not presenter.press(view, around, draft, "go", 0).move:
                draft = presenter.press(view, around, draft, action, 0).draft
        yield presenter.scene(view, around, draft)


def permitted(screen):
    """With what the core lets an organiser do, if this is the organiser's screen."""
    others = [person for person in screen.lobby.people if screen.lobby.yours and not person.you]
    return replace(
        screen,
        at_laptop=True,
        can_stop=True,
        can_mend_league=True,
        can_change_plan=screen.lobby.yours and not screen.briefing,
        can_remove=tuple(person.id for person in others),
        can_hand_on_to=tuple(person.id for person in others if person.present),
    )


class StagedTable:
    """Both a table and its guest. It shows the screen that it is given, and lists what it was asked to do."""

    def __init__(self, screen):
        self.calls = []
        self._screen, self._changed = permitted(screen), lambda: None

    @property
    def local(self):
        return self

    def show(self, screen):
        self._screen = permitted(screen)
        self._changed()

    def screen(self):
        return self._screen

    def do(self, command):
        self.calls.append(command)

    def help(self):
        return ()

    def subscribe(self, changed):
        self._changed = changed
        return lambda: None

    async def close(self, for_good=False):
        self.calls.append(("close", for_good))

    def __getattr__(self, name):
        return lambda *given: self.calls.append((name, *given))


class StagedPhones:
    connected, advice, warning, closed = 0, (), "Keep the lid open.", False
    offline = False
    own_url = "http://127.0.0.1:7500/join/a-dFBB6gjfN6fj6ChmZH8kw5#2Jq0uXb7m1Zr9Hc4Tn6Ldw"

    def __init__(self):
        urls = [f"http://192.168.{n}.20:7480/join/a-dFBB6gjfN6fj6ChmZH8kw5" for n in (1, 2)]
        matrices = [tuple(tuple(map(bool, row)) for row in segno.make(url, error="l").matrix) for url in urls]
        self.invitations = [
            Invitation(url, url[:24] + "/tv/4sa6", qr) for url, qr in zip(urls, matrices, strict=True)
        ]

    def subscribe(self, changed):
        self.changed = changed

    async def close(self):
        self.closed = True
