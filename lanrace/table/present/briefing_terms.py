"""The terms in a briefing: a sentence for each setting that affects anyone."""

from collections.abc import Iterator, Sequence
from typing import Any

from fairtable.room.lobby import grace_for, timers_for
from fairtable.room.notes import Plan
from fairtable.room.people import Attendee
from fairtable.rules import USUAL_TIMER_S
from lanrace.games.contract import Game, Option
from lanrace.screens.settings import LEVEL_WORDS, kind_words
from lanrace.table.lobby.cup_progress import progress_of
from lanrace.table.lobby.plans import own_values, values_for
from lanrace.table.lobby.series import challenge_of
from lanrace.table.present.cup_view import next_leg_words, progress_words
from lanrace.words import Text, _, _p, joined, listed, sentences


def terms_of(
    game: Game[Any] | None, plan: Plan, seated: Sequence[Attendee], waiting: Sequence[Attendee]
) -> tuple[Text, ...]:
    """One of those who are `waiting` gets the seat of anyone who is not ready."""
    return (
        *_occasion(plan, seated),
        *_options(game, plan, seated),
        *_timers(plan, seated, game.longest_timer_s if game else USUAL_TIMER_S),
        *_if_seated(game, plan, waiting),
    )


def setting_words(option: Option, value: str) -> Text:
    label = _("on") if option.kind == "switch" and value == "on" else _label_of(option, value)
    return _("{setting}: {value}", setting=option.label, value=label)


def _label_of(option: Option, value: str) -> str:
    return next((choice.label for choice in option.choices if choice.value == value), value)


def _occasion(plan: Plan, seated: Sequence[Attendee]) -> Iterator[Text]:
    if plan.running_cup and (progress := progress_of(plan.cup)):
        where = _("{cup}: {progress}.", cup=progress.cup.title, progress=progress_words(progress))
        yield sentences(where, next_leg_words(plan, seated))
    if challenge := challenge_of(plan):
        yield _("{challenge}: {lesson}", challenge=challenge.title, lesson=challenge.lesson)
        yield _("A star for each: {goals}.", goals=joined("; ", (goal.words for goal in challenge.goals)))


def _options(game: Game[Any] | None, plan: Plan, seated: Sequence[Attendee]) -> Iterator[Text]:
    rivals = plan.rivals[: plan.max_seats - len(seated)]
    values = values_for(plan, seated) if game else {}
    for option in game.options if game else ():
        value = values.get(option.name, option.default)
        if option.kind == "seats":
            names = [*(attendee.name for attendee in seated), *(rival.name for rival in rivals)]
            given = zip(names, value.split(","), strict=False)
            if own := [
                joined(" ", (name, _label_of(option, each))) for name, each in given if each != option.default
            ]:
                yield _(
                    "{setting}.", setting=_("{setting}: {value}", setting=option.label, value=listed(own))
                )
        elif option.kind != "switch" or value != "off":
            yield _("{setting}.", setting=setting_words(option, value))
    if rivals:
        described = (
            _(
                "{name} ({level} {kind})",
                name=each.name,
                level=LEVEL_WORDS.get(each.level, each.level),
                kind=kind_words(each.kind),
            )
            for each in rivals
        )
        yield _("Rivals: {rivals}.", rivals=listed(described))


def _timers(plan: Plan, seated: Sequence[Attendee], longest_s: int) -> Iterator[Text]:
    timers: dict[int, list[str]] = {}
    for attendee, timer_s in zip(seated, timers_for(plan, seated), strict=True):
        timers.setdefault(timer_s * longest_s // USUAL_TIMER_S, []).append(attendee.name)
    for timer_s, names in timers.items():
        if len(timers) > 1:
            yield _("Timer for {names}: {length}.", names=listed(names), length=_length(timer_s))
        else:
            yield _("Timer: {length}.", length=_length(timer_s))
    if len({attendee.who.key for attendee in seated}) > 1:
        yield _(
            "A bot takes over from a laptop that is silent for {seconds} s.",
            seconds=f"{grace_for(plan) / 1000:g}",
        )


def _if_seated(game: Game[Any] | None, plan: Plan, waiting: Sequence[Attendee]) -> Iterator[Text]:
    for attendee in waiting:
        values = own_values(plan, attendee) if game else {}
        own = [
            setting_words(each, values[each.name])
            for each in (game.options if game else ())
            if each.name in values
        ]
        own += [] if attendee.timer_s is None else [_("Timer: {length}", length=_length(attendee.timer_s))]
        if own:
            yield _(
                "For {name}, if they get a seat. {settings}.", name=attendee.name, settings=joined("; ", own)
            )


def _length(timer_s: int) -> Text:
    return _("up to {seconds} s for a choice", seconds=timer_s) if timer_s else _p("no timer", "none")
