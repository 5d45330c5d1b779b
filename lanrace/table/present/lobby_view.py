"""The lobby, the briefing and the questions on one person's screen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from fairtable.node.node import Node
from fairtable.room.lobby import grace_for, timers_for
from fairtable.room.notes import Plan, Who
from fairtable.room.people import Sitter
from lanrace.games import playable
from lanrace.games.contract import Game
from lanrace.games.wording import listed
from lanrace.table.api.screen import Briefing, GameCard, Lobby, Person, Question, Readiness, Rival, Score
from lanrace.table.lobby.options import rival_kinds
from lanrace.table.lobby.plans import label_of, values_for
from lanrace.table.present.announcements import split_warning


@dataclass(frozen=True)
class Reach:
    """How this machine can be reached."""

    addresses: tuple[str, ...] = ()
    locked: bool = False
    offline: bool = False
    misfits: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def person_id(who: Who) -> str:
    return f"{who.key[:12].hex()}-{who.number}"


def lobby_of(node: Node, number: int, reach: Reach, notice: str, *, has_result: bool) -> Lobby:
    room, starting = node.room, node.starting
    plan, next_up, organiser = starting.plan or Plan("", 0), starting.next_up, room.company.organiser
    game, people = playable().get(plan.game), people_of(node, number)
    lacking = {name: starting.lacking(name, room.company.queue) for name in playable()}
    warnings = [notice, split_warning(node), *reach.warnings, *_version_warnings(lacking)]
    if any(person.you and person.role == "waiting" for person in people):
        warnings.append("Every seat is taken. You can watch, and get a seat in turn after the next game.")
    offered = [each for name, each in playable().items() if name == plan.game or not lacking[name]]
    return Lobby(
        room.lobby.title if room.lobby else "",
        reach.addresses,
        reach.locked,
        tuple(GameCard(each.name, each.title, each.blurb) for each in offered),
        plan.game,
        game.options if game else (),
        {option.name: option.default for option in game.options} | values_for(plan, next_up) if game else {},
        people,
        tuple(Rival(rival.kind, rival.level) for rival in plan.rivals[: plan.max_seats - len(next_up)]),
        rival_kinds(game) if game else {},
        plan.timer_s,
        not node.may.organise(number),
        starting.cannot_start(),
        tuple(Score(row.name, row.points, row.wins, row.games) for row in room.standings),
        tuple(filter(None, warnings)),
        organiser.name if organiser else "",
        has_result,
        reach.offline,
        reach.misfits,
    )


def people_of(node: Node, number: int) -> tuple[Person, ...]:
    """Someone who is away holds no seat, and is listed as waiting for one."""
    company, plan, next_up = node.room.company, node.starting.plan, node.starting.next_up
    game = playable().get(plan.game) if plan else None
    personal = [option.name for option in game.options if option.kind == "seats"] if game else []

    def person(sitter: Sitter) -> Person:
        role: Literal["playing", "waiting", "watching"]
        role = "playing" if sitter in next_up else "waiting" if sitter.member.wants_seat else "watching"
        values = values_for(plan, [sitter]) if plan and personal else {}
        return Person(
            person_id(sitter.who),
            sitter.name,
            role,
            phone=sitter.who.number != 0,
            you=sitter.who == Who(node.room.me, number),
            keeper=sitter is company.organiser,
            present=sitter.state == "here",
            timer_s=sitter.timer_s,
            values={name: values[name].split(",")[0] for name in personal},
        )

    return tuple(map(person, sorted(company.listed, key=lambda sitter: sitter.member.turn)))


def briefing_of(node: Node, number: int, now_ms: int) -> Briefing | None:
    starting, plan, me = node.starting, node.starting.plan, Who(node.room.me, number)
    if starting.briefing_until_ms is None or plan is None:
        return None
    game, sitters = playable().get(plan.game), starting.next_up
    return Briefing(
        plan.game,
        game.title if game else plan.game,
        game.brief if game else (),
        tuple(_terms(game, plan, sitters)),
        tuple(Readiness(sitter.name, starting.is_ready(sitter.who), sitter.who == me) for sitter in sitters),
        max(starting.briefing_until_ms - now_ms, 0),
        can_ready=any(sitter.who == me for sitter in node.room.company.queue) and not starting.is_ready(me),
        can_start=not node.may.order(number, "start now"),
    )


def questions_of(node: Node, number: int) -> tuple[Question, ...]:
    questions = []
    for request in node.requests.open_to(number):
        name = node.room.company.name_of(request.who)
        if request.kind == "claim":
            text = f"Someone on another screen says that they are {name}. Give them {name}'s place and score?"
        else:
            players = node.games.own.fixture.players if node.games.own else ()
            name = listed(node.room.company.name_of(who) for who in players if who.key == request.who.key)
            text = f"{name} came back. Let them take over from the bot again?"
        questions.append(Question(request.id.hex(), text))
    return tuple(questions)


def _version_warnings(lacking: dict[str, list[Sitter]]) -> Iterator[str]:
    for name, sitters in lacking.items():
        if sitters:
            whose = listed(sitter.name for sitter in sitters)
            title = playable()[name].title
            yield f"{title} cannot be played with {whose}, whose machine lacks it or has another version."


def _terms(game: Game[Any] | None, plan: Plan, sitters: Sequence[Sitter]) -> Iterator[str]:
    rivals = plan.rivals[: plan.max_seats - len(sitters)]
    values = values_for(plan, sitters) if game else {}
    for option in game.options if game else ():
        value = values.get(option.name, option.default)
        if option.kind == "seats":
            names = [*(sitter.name for sitter in sitters), *(rival.name for rival in rivals)]
            given = zip(names, value.split(","), strict=False)
            if own := [f"{name} {label_of(option, each)}" for name, each in given if each != option.default]:
                yield f"{option.label}: {listed(own)}."
        elif option.kind != "switch" or value != "off":
            yield f"{option.label}: {label_of(option, value)}."
    if rivals:
        yield f"Rivals: {listed(f'{rival.name} ({rival.level} {rival.kind})' for rival in rivals)}."
    timers: dict[int, list[str]] = {}
    for sitter, timer_s in zip(sitters, timers_for(plan, sitters), strict=True):
        timers.setdefault(timer_s, []).append(sitter.name)
    for timer_s, names in timers.items():
        whose = f" for {listed(names)}" if len(timers) > 1 else ""
        yield f"Timer{whose}: {f'up to {timer_s} s for a choice' if timer_s else 'none'}."
    if len({sitter.who.key for sitter in sitters}) > 1:
        yield f"A bot takes over from a laptop that is silent for {grace_for(plan) / 1000:g} s."
