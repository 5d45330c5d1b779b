"""The screens of a table of twelve, all with long names."""

import dataclasses
from functools import cache

from msgspec.structs import replace

from lanrace.screens import screen as s
from tests.web import staged, staged_club
from tests.web.staged import LOG, NAMES, Moment, played, seen

TWELVE = (
    *NAMES,
    "Anne-Marie de la Fontain",
    "Hans-Jürgen Großmüller",
    "長谷川さくらのおばあちゃんとおじいちゃん",
    "WILLIAM MONTGOMERY-WEMMS",
    "Oluwaseun Adebayo-Okafor",
    "María de los Ángeles Paz",
)


def _lobby(you="p0", **changes):
    people = tuple(
        s.Person(f"p{n}", name, "playing", True, you == f"p{n}", n == 0, colour=n, avatar=n)
        for n, name in enumerate(TWELVE)
    )
    scores = tuple(s.Score(name, 70 - 5 * n, 3 - n // 4, 7, n, n) for n, name in enumerate(TWELVE))
    return staged.lobby(people=people, scores=scores, yours=you == "p0", free_seats=0, **changes)


def _both(cup=None, taps=(), **parts):
    own, watched = (seen(_lobby(you, cup=cup), log=LOG, **parts) for you in ("p0", ""))
    return Moment(own, taps, tv=watched)


def _games():
    def step_of_race(scene):
        if {"go", "done"} & {action.id for action in scene.actions}:
            return scene.board.step == "plan" and "plan, of twelve"
        return scene.board.step == "move" and scene.board.moving is not None and "moving, of twelve"

    def phase(scene):
        return scene.board.phase in ("race", "checked") and f"{scene.board.phase}, of twelve"

    def stage_of_doodle(scene):
        told = scene.board.stage == "show" and scene.board.sheets[0].thing is not None
        return scene.board.round and f"{'answer' if told else scene.board.stage}, of twelve"

    return (
        played("doodle", stage_of_doodle, names=TWELVE, rounds="1")
        | played("carts", step_of_race, names=TWELVE, steps=90)
        | played("throttle", phase, names=TWELVE, steps=12)
    )


def _stood_in_for(moment):
    """A bot that plays for someone has a long mark."""

    def marked(screen):
        first, *rest = screen.playing.seats
        seats = (first, *(replace(each, mark="bot, returning") for each in rest))
        return replace(screen, playing=replace(screen.playing, seats=seats))

    return Moment(marked(moment.screen), tv=marked(moment.tv))


@cache
def moments():
    """By name, with those of `staged_club`."""
    ended, told = staged_club.story(), staged.briefing("carts").briefing
    places = tuple(
        replace(ended.places[n % 6], seat=n, name=name, place=n + 1) for n, name in enumerate(TWELVE)
    )
    traces = tuple(replace(ended.chart.traces[n % 6], seat=n) for n in range(12))
    traces = (*traces[:6], *(replace(each, values=tuple(v + 6 for v in each.values)) for each in traces[6:]))
    ended = replace(ended, places=places, chart=replace(ended.chart, traces=traces))
    ready = tuple(s.Readiness(name, n % 2 == 1, n == 0, False, n, n) for n, name in enumerate(TWELVE))
    first = staged_club.ended().standings[0]
    standings = tuple(
        replace(first, name=name, place=n + 1, points=48 - 3 * n, you=n == 0, colour=n, avatar=n)
        for n, name in enumerate(TWELVE)
    )
    games = _games()
    plan = games["carts plan, of twelve"]
    fouls = (f"The machine of {NAMES[1]} was caught cheating: it played a card that it did not hold.",)
    cheated = replace(plan.screen, playing=replace(plan.screen.playing, fouls=fouls))
    return {
        **staged_club.moments(),
        **games,
        "throttle with stand-ins": _stood_in_for(games["throttle race, of twelve"]),
        "paradox with stand-ins": _stood_in_for(staged.moments()["paradox turn"]),
        "lobby of twelve": _both(),
        "briefing of twelve": dataclasses.replace(
            _both(briefing=replace(told, people=ready)), topics=plan.topics
        ),
        "result of twelve": _both(result=ended),
        "standings of twelve": _both(staged_club.cup(standings=standings)),
        "podium of twelve": _both(staged_club.ended(standings=standings), ("See the podium",)),
        "avatars of twelve": Moment(_both().screen, ("Menu", "Your avatar")),
        "fair play": Moment(plan.screen, ("Fair play",)),
        "foul play": Moment(cheated),
    }


def moments_at(text):
    """With larger text a race is in large print, which has no board to tap."""
    return {name: moment for name, moment in moments().items() if text == 100 or name != "carts deck"}
