"""Between a lobby's plan, which knows no game, and the games."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from fairtable.room.lobby import seats_for
from fairtable.room.notes import Member, Plan, RivalSeat, Who
from fairtable.room.people import Attendee
from fairtable.room.times import MAX_TIMER_S
from fairtable.terms import MAX_DATA_BYTES, Terms
from lanrace.games import find
from lanrace.games.contract import BadSetup, Kit, Option, Settings
from lanrace.screens.screen import Rival
from lanrace.table.lobby.cup_progress import leg_of, progress_of
from lanrace.table.lobby.options import check_rival, rival_kinds
from lanrace.words import _, _n, safe

RIVAL_NAMES = (
    "Sprocket",
    "Gasket",
    "Rivet",
    "Piston",
    "Dynamo",
    "Widget",
    "Bolt",
    "Cog",
    "Lever",
    "Tappet",
    "Nozzle",
)
MAX_COMPLAINT_CHARS = 400


def kit_for(terms: Terms) -> Kit[Any]:
    return find(terms.game, terms.rules_version).load(terms.data, terms.shown_seats)


def values_for(plan: Plan, attendees: Sequence[Attendee]) -> dict[str, str]:
    """The plan's values, where an option of each seat follows the people to the seats that they get.

    A list in the plan is for those who came to play, in order, and a person's own value comes before it.
    It goes on to the rivals only while the number of people is fixed, or a bot would get a latecomer's.
    A cup's leg has the last word, and a challenge is the same for everyone.
    """
    options, leg = find(plan.game).options, leg_of(plan, attendees)
    people = plan.start_at or (plan.running_cup.definition.people if plan.running_cup else 0)
    values = {o.name: plan.values[o.name] for o in options if o.name in plan.values}
    for option in options:
        if option.kind == "seats" and not plan.challenge:
            listed, given = _listed(plan, option), [_given(plan, option, attendee) for attendee in attendees]
            given += [listed.get(people + n) if people else None for n in range(len(plan.rivals))]
            values[option.name] = ",".join(value or option.default for value in given[: plan.max_seats])
    return {**leg.usual, **values, **leg.values} if leg else values


def own_values(plan: Plan, attendee: Attendee) -> dict[str, str]:
    """A person's value of each option that seats have, where it is not the usual one."""
    options = [option for option in find(plan.game).options if option.kind == "seats" and not plan.challenge]
    given = {option: _given(plan, option, attendee) for option in options}
    return {option.name: value for option, value in given.items() if value and value != option.default}


def _given(plan: Plan, option: Option, attendee: Attendee) -> str | None:
    return attendee.values.get(option.name, _listed(plan, option).get(attendee.rank))


def _listed(plan: Plan, option: Option) -> dict[int | None, str]:
    return dict(enumerate(plan.values.get(option.name, "").split(",")))


def prepare(plan: Plan, attendees: Sequence[Attendee]) -> bytes:
    game, seats = find(plan.game, plan.rules_version), seats_for(plan, attendees)[1]
    if len(seats) < game.min_seats and not game.offers_bots:
        raise BadSetup(
            _n(
                "{game} needs {count} player. Invite someone.",
                "{game} needs {count} players. Invite someone.",
                game.min_seats,
                game=game.title,
            )
        )
    if len(seats) < game.min_seats:
        raise BadSetup(
            _n(
                "{game} needs {count} seat. Wait for a player, or add a bot.",
                "{game} needs {count} seats. Wait for a player, or add a bot.",
                game.min_seats,
                game=game.title,
            )
        )
    if len(seats) > game.max_seats:
        raise BadSetup(
            _n(
                "{game} has {count} seat at most. Pick the game again.",
                "{game} has {count} seats at most. Pick the game again.",
                game.max_seats,
                game=game.title,
            )
        )
    if plan.running_cup and leg_of(plan, attendees) is None:
        raise BadSetup(_("This machine lacks that cup, or has another version of it. Pick a game."))
    if plan.challenge and len(attendees) > 1:
        raise BadSetup(_("A challenge is for one player. Pick a game, or let the others watch."))
    for seat in seats:
        if seat.kind != "human":
            check_rival(game, Rival(seat.kind, seat.level))
    try:
        data = game.prepare(Settings(values_for(plan, attendees), plan.files), seats)
    except BadSetup as error:  # It may quote another player's file.
        raise BadSetup(safe(str(error), MAX_COMPLAINT_CHARS)) from None
    if len(data) > MAX_DATA_BYTES:
        raise BadSetup(
            _("The data of this game is over {most} KiB. Use a smaller file.", most=MAX_DATA_BYTES // 1024)
        )
    return data


def fewest_people(plan: Plan) -> int:
    return max(find(plan.game).min_seats - len(plan.rivals), 1)


def rehearse(plan: Plan, people: int | None = None) -> Kit[Any]:
    """The game for this many people, or else for the fewest that it needs. Raises `BadSetup`."""
    ranks = range(people or fewest_people(plan))
    attendees = [
        Attendee(Who(bytes(32), n), bytes([n]), Member(n, b"", "?", True, n, n), rank=n) for n in ranks
    ]
    _, seats = seats_for(plan, attendees)
    return find(plan.game).load(prepare(plan, attendees), seats)


def checked_timer(timer_s: int) -> int:
    if not 0 <= timer_s <= MAX_TIMER_S:
        raise BadSetup(_("A timer is at most {most} seconds, or 0 for none.", most=MAX_TIMER_S))
    return timer_s


def with_rivals(plan: Plan, rivals: Sequence[Rival]) -> Plan:
    game = find(plan.game)
    if len(rivals) >= game.max_seats:
        raise BadSetup(
            _n(
                "{game} has {seats} seats, so it takes {count} rival at most.",
                "{game} has {seats} seats, so it takes {count} rivals at most.",
                game.max_seats - 1,
                game=game.title,
                seats=game.max_seats,
            )
        )
    checked = [check_rival(game, rival) for rival in rivals]
    named = (RivalSeat(name, r.kind, r.level) for name, r in zip(RIVAL_NAMES, checked, strict=False))
    return replace(plan, rivals=tuple(named), challenge="")


def with_game(plan: Plan, name: str, settings: Settings | None = None) -> Plan:
    """With no `settings`, the plan keeps its own. Rivals of a kind that the new game lacks become bots."""
    game, settings = find(name), settings or Settings(plan.values, plan.files)
    kinds = rival_kinds(game)
    rivals = [Rival(r.kind if r.kind in kinds else "bot", r.level) for r in plan.rivals][: game.max_seats - 1]
    plan = replace(
        plan,
        game=game.name,
        rules_version=game.rules_version,
        values=settings.values,
        files=settings.files,
        max_seats=game.max_seats,
    )
    return with_rivals(plan, rivals)


def with_settings(plan: Plan, settings: Settings) -> Plan:
    """Over the plan's own. It is then no challenge any more. Raises `BadSetup`."""
    progress = progress_of(plan.cup)
    games = map(find, (plan.game, *(progress.cup.games if progress else ())))
    names = {option.name for game in games for option in game.options}
    values = {name: value for name, value in plan.values.items() if name in names} | dict(settings.values)
    files = {name: text for name, text in {**plan.files, **settings.files}.items() if name in values.values()}
    plan = replace(plan, values=values, files=files, challenge="")
    rehearse(replace(plan, rivals=()))
    return plan
