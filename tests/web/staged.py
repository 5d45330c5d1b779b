"""The fullest screens that a table can send: six seats, the longest names, and every page of every game."""

from dataclasses import dataclass, field
from functools import cache
from itertools import islice

from msgspec.structs import replace

from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace import games
from lanrace.games.carts.box import SKIES, UPGRADES
from lanrace.games.carts.presenter.standing import Standing, tags_of
from lanrace.games.contract import Settings
from lanrace.games.drawings import scribble
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around, input_action
from lanrace.screens import screen as s

NAMES = (
    "Maximiliana Featherstone",
    "Bartholomew Cunningham 2",
    "Даша Константинопольская",
    "李明",
    "Wolfeschlegelsteinhausen",
    "Grandmother Wilhelmina B",
)
FINGERPRINT, ENDING = "marmalade thunder pelican orchard", "lantern biscuit harbour meadow"
SKID = (
    "You skidded: speed 9 at limit 4 costs 5 embers, but the boiler held 2. "
    "You went back before the bend, took 2 jolts and fell to gear 1."
)
LOG = (
    s.Line(1, f"{NAMES[1]} sat down.", "table"),
    s.Line(2, f"{NAMES[2]}: Who is winning? I cannot see the TV from here.", "chat"),
    s.Line(3, f"{NAMES[4]} is back.", "table"),
)
QUESTION = s.Question("q", f"Someone in another browser says they are {NAMES[5]}. Are they?")


@dataclass(frozen=True)
class Moment:
    screen: s.Screen
    taps: tuple[str, ...] = ()
    """The names of the buttons to press once it is drawn."""
    tv: s.Screen | None = None
    """The same moment on a TV, if that is worth a look."""
    topics: tuple = field(default=(), repr=False)


def seen(lobby, playing=None, **changes):
    """A screen, with all that an organiser may do if the lobby is theirs."""
    others = tuple(person.id for person in lobby.people if lobby.yours and not person.you)
    may = dict.fromkeys(("can_change_plan", "can_stop", "can_mend_league"), lobby.yours)
    return s.Screen(lobby, playing, **may, can_remove=others, can_hand_on_to=others, **changes)


def on_a_tv(screen):
    """The same moment for a screen that has no person."""
    told, ended = screen.briefing, screen.result
    if told:
        people = tuple(replace(each, you=False) for each in told.people)
        told = replace(told, people=people, can_ready=False, can_start=False)
    ended = ended and replace(ended, review=None)
    return s.Screen(screen.lobby, screen.playing, ended, screen.log, briefing=told, on_tv=True)


def lobby(game="carts", **changes):
    rules = games.find(game)
    seats = [option for option in rules.options if option.kind == "seats"]
    people = [
        s.Person(
            f"p{n}",
            name,
            "playing",
            True,
            you=n == 0,
            keeper=n == 0,
            present=n != 5,
            timer_s=120 if n == 2 else None,
            avatar=n,
            values={option.name: option.choices[:4][-(n == 2)].value for option in seats},
        )
        for n, name in enumerate(NAMES)
    ]
    whole = s.Lobby(
        table=f"{NAMES[0]}'s table",
        addresses=("192.168.1.20:7470",),
        locked=False,
        games=tuple(s.TitleCard(name, each.title, each.blurb) for name, each in games.playable().items()),
        game=game,
        options=rules.options,
        values={},
        people=(*people, s.Person("p6", "Latecomer", "waiting", True, avatar=20)),
        rivals=(),
        rival_kinds={"bot": "Plays by the same rules as you.", **rules.own_kinds},
        timer_s=30,
        yours=True,
        cannot_start="",
        scores=tuple(s.Score(name, 30 - 4 * n, 3 - n // 2, 7) for n, name in enumerate(NAMES)),
        organiser=NAMES[0],
        has_result=True,
        free_seats=1,
    )
    return replace(whole, **changes)


def guests_lobby(game="carts", you="p1"):
    people = tuple(replace(person, you=person.id == you) for person in lobby(game).people)
    return lobby(game, people=people, yours=False)


def full_house():
    quiet = guests_lobby(you="")
    warnings = ("Phones play through this machine, so keep it on with its lid open. It is being kept awake.",)
    more = tuple(
        replace(person, id=f"more {person.id}", role="waiting", keeper=False) for person in quiet.people[:5]
    )
    return replace(quiet, people=quiet.people + more, scores=quiet.scores * 2, warnings=warnings)


def briefing(game, *, ready=False):
    rules = games.find(game)
    terms = (
        "Track: Millpond Loop. Workshop: on.",
        f"Each choice has up to 30 s. {NAMES[2]} has 120 s.",
        "A silent laptop is waited for 20 s.",
    )
    people = tuple(
        s.Readiness(name, n % 2 == 1 or (ready and n == 0), n == 0) for n, name in enumerate(NAMES)
    )
    told = s.Briefing(game, rules.title, rules.brief, terms, people, 30_000, not ready, ready)
    return seen(lobby(game), log=LOG, briefing=told)


def result(*, won=None):
    how, seed = "14 rounds, 2 skids", "ab" * 32
    places = tuple(
        s.Place(n, name, "bot" * (n == 1), n + 1 if won is None else None, how, n % 2, "checked", seed)
        for n, name in enumerate(NAMES)
    )
    headline = f"{NAMES[0]} wins!" if won is None else "Time is mended. Everybody wins!"
    notes = (f"The machine of {NAMES[4]} did not sign the ending.",)
    about = (
        "The fingerprint names this game, and the ending how it came out. Both match on every honest screen."
    )
    verdict = "Every move and every shuffle checks out."
    told = s.Result(headline, places, FINGERPRINT, verdict, True, notes, won, ENDING, (4,), about)
    return seen(lobby(), result=told, log=LOG)


def kit_of(game, names=NAMES, **values):
    seats = [Seat(name, "human") for name in names]
    rules = games.find(game)
    return rules.load(rules.prepare(Settings(values), seats), seats)


def playing(game, scene, seat, names, **changes):
    seats = tuple(s.SeatCard(name, "bot" * (n == 1), n == 2) for n, name in enumerate(names))
    shown = s.Playing(game, FINGERPRINT, seats, seat, scene, can_pause=seat is not None, **changes)
    return seen(lobby(game), shown, log=LOG, guided=True)


def played(
    game, sort, choose=None, level="easy", names=NAMES, standing=lambda view: (), steps=None, **values
):
    """Plays a game, and keeps the moment of each kind that has the most in it.

    `sort` gives a scene's kind, or None to pass it over. `choose` gives the presses to try on a scene.
    """
    kit, stream = kit_of(game, names, **values), Stream(b"staged")
    playout, best = Playout(kit.rules, stream), {}

    def look(view, *, asked):
        around = Around(names, waiting=(2, 4), asked=asked, guided=True, standing=standing(view))
        draft, scene = (), kit.presenter.scene(view, around, ())
        for action in choose(scene) if asked and choose else ():
            draft = kit.presenter.press(view, around, draft, action, 0).draft
            scene = kit.presenter.scene(view, around, draft)
        words = [scene.prompt, scene.coach, *scene.preview, *(a.label + a.cost for a in scene.actions)]
        if (kind := sort(scene)) and len("".join(words)) > best.get(kind, (-1,))[0]:
            timed = {"timer_ms": 28_000, "question": playout.decisions} if asked else {}
            if getattr(scene.board, "phase", "") == "race":
                timed = {"race": 1, "race_ms": scene.board.reveal_ms + 500, "question": 1}
            if input_action(scene):
                timed["entered"] = s.Entered("staged", drawing=scribble(Stream(b"staged")))
            watched = kit.presenter.scene(playout.view(None), replace(around, asked=False, guided=False), ())
            race = {name: timed[name] for name in ("race", "race_ms", "timer_ms") if name in timed}
            screens = (
                playing(game, scene, view.seat, names, **timed),
                playing(game, watched, None, names, **race),
            )
            best[kind] = len("".join(words)), Moment(screens[0], tv=screens[1], topics=kit.presenter.help())

    def decide(view):
        look(view, asked=kit.presenter.automatic(view, Around(names)) is None)
        return kit.bot(view, level, stream)

    for _step in islice(iter(lambda: playout.step(decide), None), steps):
        look(playout.view(0), asked=False)
    return {f"{game} {kind}": moment for kind, (_, moment) in best.items()}


def _carts():
    def sort(scene):
        board, offered = scene.board, {action.id for action in scene.actions}
        if not offered & {"go", "done"}:
            return "moving" if board.step == "move" and board.moving is not None else None
        return "turn" if "done" in offered else board.step

    def choose(scene):
        presses = {
            "draft": ["pick:0"],
            "plan": [f"card:{n}" for n in range(6, -1, -1)],
            "discard": ["card:0"],
        }
        return presses.get(scene.board.step, [])

    def in_a_cup(scene):
        return (kind := sort(scene)) in ("draft", "plan", "moving") and f"{kind}, in a cup with Free only"

    def lined_up(view):
        tags = tags_of(sorted(view.hand.values()))[:2]
        return Standing(True, view.state.round, True, tuple(tags)).draft

    kept = ",".join(" ".join(kind.name for kind in UPGRADES[seat : seat + 3]) for seat in range(len(NAMES)))
    final = {"race": "4", "weather": SKIES[0].name, "kept": kept, "handicap": "little,none,lots", "laps": "1"}
    return {
        **played("carts", sort, choose, workshop="on", sky="on"),
        **played("carts", in_a_cup, choose, standing=lined_up, workshop="on", sky="on", **final),
    }


def a_race():
    """A usual moment, for the manual."""

    def sort(scene):
        chalk = scene.board.chalk
        return scene.board.round == 3 and chalk and chalk.complete and not chalk.skid_percent and "plan"

    names = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn")
    (moment,) = played(
        "carts", sort, lambda _: [f"card:{n}" for n in range(5, -1, -1)], "medium", names
    ).values()
    lines = ("Round 3.", "Cleo: Mind the bend!")
    log = (s.Line(1, lines[0]), s.Line(2, lines[1], "chat"))
    seats = tuple(s.SeatCard(name, "", n in (2, 4)) for n, name in enumerate(names))
    own, tv = (
        replace(each, log=log, playing=replace(each.playing, seats=seats))
        for each in (moment.screen, moment.tv)
    )
    return Moment(own, tv=tv)


def _throttle():
    def sort(scene):
        board = scene.board
        return board.cards == wanted and board.phase in phases and f"{board.phase}, {wanted} {board.deck}"

    wanted, phases = 3, ("ready", "race", "checked")
    found = played("throttle", sort, **{"head-start": "0,3"})
    wanted, phases = 7, ("race",)
    return found | played("throttle", sort, deck="red", cards="7")


def _paradox():
    def sort(scene):
        offered = {action.id for action in scene.actions if action.enabled}
        if "place:4" in offered:
            return "placing"
        if "turn-up" in offered:
            return {3: "turn", 6: "crowded"}.get(len(scene.board.panels))
        return "waiting" if scene.board.hand and len(scene.board.panels) == 3 else None

    def choose(scene):
        return [scene.board.hand[0].action, scene.board.panels[0].action] if scene.board.hand else []

    def hinted(scene):
        return "hints" if any(card.starred for card in scene.board.hand) and scene.board.car > 3 else None

    twisted = played("paradox", hinted, level="medium", twist="volcano", hints="full,full")
    return played("paradox", sort, choose, level="random") | twisted


def _changed(moment, taps=(), playing=None, **changes):
    screen = replace(moment.screen, **changes)
    if playing:
        screen = replace(screen, playing=replace(screen.playing, **playing))
    return Moment(screen, taps, topics=moment.topics)


@cache
def moments():
    """By name."""
    found = _carts() | _throttle() | _paradox()
    plan, race = found["carts plan"], found["throttle race, 3 yellow"]
    pause = {"pause": f"Waiting for {NAMES[1]} and {NAMES[4]}.", "can_branch": True, "can_end": True}
    noticed = (*LOG, s.Line(9, SKID, notice=True))
    beaten = (*LOG, s.Line(9, f"{NAMES[1]} beat you to purple by 0.12 s.", notice=True))
    why_left_out = "You were not ready in time, so you watch this game. You have a seat in the next one."
    idle = replace(
        plan.screen.playing.scene, prompt="A bot is playing for you.", actions=(), preview=(), coach=""
    )
    covered = {"scene": replace(idle, coach_touch=""), "resting": True, "question": None, "timer_ms": None}
    found |= {
        "left out": _changed(Moment(plan.tv), playing={"left_out": why_left_out}),
        "carts deck": _changed(plan, (NAMES[plan.screen.playing.seat],)),
        "carts notice": _changed(found["carts discard"], log=noticed),
        "throttle countdown": _changed(race, playing={"race_ms": 0}),
        "throttle countdown, 7 red": _changed(found["throttle race, 7 red"], playing={"race_ms": 0}),
        "throttle notice": _changed(race, log=(*beaten, s.Line(10, f"{NAMES[1]}: Too slow!", "chat"))),
        "paradox question": _changed(found["paradox turn"], questions=(QUESTION,)),
        "rules": _changed(plan, ("Rules",), log=noticed),
        "resting under a sheet": _changed(plan, ("Menu",), covered),
        "log": _changed(plan, ("Log and chat",)),
        "menu": _changed(plan, ("Menu",), {"can_end": True}),
        "leaving": _changed(plan, ("Menu", "Leave the table")),
        "paused": _changed(plan, playing=pause | {"can_unpause": True}),
        "lobby": Moment(seen(lobby(), log=LOG), tv=seen(guests_lobby(you=""), log=LOG)),
        "full house": Moment(seen(full_house()), tv=seen(full_house(), log=LOG)),
        "guest's lobby": Moment(seen(guests_lobby("throttle"), log=LOG, questions=(QUESTION,))),
        "person": Moment(seen(lobby("throttle")), ("Menu", "Who is here", NAMES[2])),
        "invitation": Moment(seen(lobby()), ("Menu", "Phones and TV")),
        "waiting": Moment(seen(lobby(), waiting=f"Ask {NAMES[0]} to confirm that you are {NAMES[5]}.")),
        "result": Moment(result(), tv=result()),
        "shared result": Moment(result(won=True), tv=result(won=True)),
    }
    for game in games.REGISTRY:
        screen = briefing(game, ready=game == "paradox")
        found[f"{game} briefing"] = Moment(screen, tv=screen, topics=kit_of(game).presenter.help())
    found["rules in a briefing"] = _changed(found["carts briefing"], ("Rules",))
    return found
