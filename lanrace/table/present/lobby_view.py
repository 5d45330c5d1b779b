"""The lobby, the briefing and the questions on one person's screen."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal

from fairtable.node.snapshot import Snapshot, TableSnapshot
from fairtable.room.notes import Plan, Total, Who
from fairtable.room.people import Attendee, usual_avatar
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.games import all_cups, playable
from lanrace.games.contract import BadSetup, Game, Settings, TrackCard
from lanrace.screens.colours import seat_colours
from lanrace.screens.screen import (
    Briefing,
    Lobby,
    Namesake,
    Offer,
    Person,
    Question,
    Readiness,
    Rival,
    Score,
    TitleCard,
)
from lanrace.table.api.titles import table_title
from lanrace.table.lobby.cup_progress import leg_of
from lanrace.table.lobby.options import offered_rivals, title_of
from lanrace.table.lobby.plans import values_for
from lanrace.table.lobby.series import challenge_of
from lanrace.table.present.announcements import split_warning
from lanrace.table.present.briefing_terms import setting_words, terms_of
from lanrace.table.present.cup_view import cup_table, unfinished_cups
from lanrace.table.present.reach import Reach
from lanrace.words import _, listed
from lanrace.words.reasons import explained

Offers = Callable[[Game[Any], Mapping[str, str]], dict[str, Offer]]
"""The handicaps that the league suggests for players with these ids and names, by id."""
_Items = tuple[tuple[str, str], ...]


FOLLOW_BRANCH = "follow"
"""The id of the question whether to follow a branch."""


@lru_cache(maxsize=32)
def lobby_of(
    table: TableSnapshot,
    number: int,
    reach: Reach,
    notice: str,
    offers: Offers,
    *,
    has_result: bool,
    league_revision: int,
) -> Lobby:
    """Built once for each person, snapshot and revision of the league behind `offers`."""
    plan, next_up, organiser = table.plan or Plan("", 0), table.next_up, table.attendance.organiser
    game, people = playable().get(plan.game), _people(table, number, offers)
    lacking = {name: table.lacking.get(name, ()) for name in playable()}
    warnings = [notice, split_warning(table), *reach.warnings, *_version_warnings(lacking)]
    if any(person.you and person.role == "waiting" for person in people):
        warnings.append(_("Every seat is taken. You can watch, and get a seat in turn after the next game."))
    offered = [each for name, each in playable().items() if name == plan.game or not lacking[name]]
    cups = [cup for cup in all_cups().values() if not any(lacking.get(name, True) for name in cup.games)]
    options, leg, challenge = game.options if game else (), leg_of(plan, next_up), challenge_of(plan)
    values = values_for(plan, next_up) if game else {}
    ladder = [each.name for each in game.challenges] if game else []
    rivals = plan.rivals[: plan.max_seats - len(next_up)]
    return Lobby(
        table=table_title(table.lobby.opener) if table.lobby else "",
        addresses=reach.addresses,
        locked=reach.locked,
        games=tuple(TitleCard(each.name, each.title, each.blurb) for each in offered),
        game=plan.game,
        options=tuple(option for option in options if not (leg and option.name in leg.values)),
        values={option.name: values.get(option.name, option.default) for option in options},
        people=people,
        rivals=tuple(Rival(rival.kind, rival.level) for rival in rivals),
        rival_kinds=offered_rivals(game, plan.rivals) if game else {},
        timer_s=plan.timer_s,
        yours=table.rights(number).may("organise"),
        cannot_start=explained(table.cannot_start),
        scores=tuple(_score(row, table.attendance.by_person.get(row.person)) for row in table.standings),
        warnings=tuple(filter(None, warnings)),
        organiser=organiser.name if organiser and organiser.member.is_person else "",
        has_result=has_result,
        offline=reach.offline,
        misfits=reach.misfits,
        cups=tuple(TitleCard(cup.name, cup.title, cup.blurb) for cup in cups),
        cup=cup_table(table, plan.cup, number),
        track=_track_card(plan.game, tuple(values.items()), tuple(plan.files.items())) if game else None,
        challenge=challenge.title if challenge else "",
        rival_level=dict(game.solo_rivals if game else ()).get("bot", "medium"),
        unfinished_cups=unfinished_cups(table),
        removed=removed_people(table),
        free_seats=max(0, plan.max_seats - len(next_up) - len(plan.rivals)),
        can_challenge=len(table.attendance.queue) == 1
        and any(each.challenges for each in playable().values()),
        goals=tuple(goal.words for goal in challenge.goals) if challenge else (),
        next_challenge=dict(pairwise(ladder)).get(plan.challenge, ""),
    )


def _people(table: TableSnapshot, number: int, offers: Offers) -> tuple[Person, ...]:
    """Someone who is away holds no seat, and is listed as waiting for one."""
    attendance, plan, next_up = table.attendance, table.plan, table.next_up
    game = playable().get(plan.game) if plan else None
    personal = [option for option in game.options if option.kind == "seats"] if game else []
    handicap = next((option for option in personal if game and option.name == game.handicap), None)
    offered: dict[str, Offer] = {}
    if game and plan and not (plan.challenge or table.under_way):
        offered = offers(game, {attendee.person.hex(): attendee.name for attendee in next_up})

    def person(attendee: Attendee) -> Person:
        role: Literal["playing", "waiting", "watching"]
        role = "playing" if attendee in next_up else "waiting" if attendee.member.wants_seat else "watching"
        given = values_for(plan, [attendee]) if plan and personal else {}
        values = {option.name: given.get(option.name, option.default).split(",")[0] for option in personal}
        helped = handicap is not None and values[handicap.name] != handicap.default
        return Person(
            attendee.person.hex(),
            attendee.name,
            role,
            phone=attendee.who.number != 0,
            you=attendee.who == Who(table.me, number),
            keeper=attendee is attendance.organiser,
            present=attendee.state == "here",
            timer_s=attendee.timer_s,
            values=values,
            colour=attendee.colour,
            avatar=attendee.avatar,
            handicap=setting_words(handicap, values[handicap.name]) if handicap and helped else "",
            offer=None if helped else offered.get(attendee.person.hex()),
        )

    people = (attendee for attendee in attendance.listed if attendee.member.is_person)
    return tuple(map(person, sorted(people, key=lambda attendee: attendee.member.turn)))


def removed_people(table: TableSnapshot) -> tuple[Namesake, ...]:
    removed = table.lobby.removed if table.lobby else ()
    return tuple(Namesake(each.person.hex(), each.name, "removed") for each in removed)


def briefing_of(table: TableSnapshot, number: int, now_ms: int) -> Briefing | None:
    plan, me = table.plan, Who(table.me, number)
    if table.briefing_until_ms is None or plan is None:
        return None
    game, attendees = playable().get(plan.game), table.next_up
    return Briefing(
        plan.game,
        title_of(plan.game),
        game.brief if game else (),
        terms_of(game, plan, attendees, table.attendance.queue[len(attendees) :]),
        tuple(
            Readiness(s.name, s.who in table.ready, s.who == me, s.who in table.reading, s.avatar, colour)
            for s, colour in zip(attendees, seat_colours([each.colour for each in attendees]), strict=True)
        ),
        max(table.briefing_until_ms - now_ms, 0),
        can_ready=any(attendee.who == me for attendee in table.attendance.queue) and me not in table.ready,
        can_start=table.rights(number).may("start now"),
    )


def questions_of(snapshot: Snapshot, number: int) -> tuple[Question, ...]:
    table, questions = snapshot.table, []
    attendance, rights = table.attendance, table.rights(number)
    for request in rights.requests:
        if request.kind == "enter":
            name = plain(request.name, MAX_NAME_CHARS)
            text = _("A browser asks to come to the table, under the name {name}. Let it in?", name=name)
        elif request.kind == "claim":
            name = attendance.by_person[request.person or b""].name
            text = _(
                "Someone on another screen says that they are {name}. Give them {name}'s place and score?",
                name=name,
            )
        else:
            players = snapshot.own.lineup.players if snapshot.own else ()
            name = listed(attendance.name_of(who) for who in players if who.key == request.who.key)
            text = _("{name} came back. Let them take over from the bot again?", name=name)
        questions.append(Question(request.id.hex(), text))
    if (branch := table.branch_on_offer) and rights.may("stay"):
        names = listed(attendance.name_of(who) for who in branch.players if who.key in branch.terms.starters)
        text = _(
            "{names} went on without you, in a branch. It is not scored against you. Join it?", names=names
        )
        questions.append(Question(FOLLOW_BRANCH, text))
    return tuple(questions)


@lru_cache(maxsize=2)
def _track_card(game: str, values: _Items, files: _Items) -> TrackCard | None:
    """A faulty track shows as the reason why the game cannot start."""
    card_of = playable()[game].track_card
    with suppress(BadSetup):
        return card_of(Settings(dict(values), dict(files))) if card_of else None
    return None


def _version_warnings(lacking: Mapping[str, Sequence[Attendee]]) -> Iterator[str]:
    for name, attendees in lacking.items():
        if attendees:
            whose = listed(attendee.name for attendee in attendees)
            title = playable()[name].title
            yield _(
                "{game} cannot be played with {names}, whose machine lacks it or has another version.",
                game=title,
                names=whose,
            )


def _score(total: Total, who: Attendee | None) -> Score:
    avatar, colour = (who.avatar, who.colour) if who else (usual_avatar(total.person), None)
    return Score(total.name, total.points, total.wins, total.games, avatar, colour)
