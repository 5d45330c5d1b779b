"""A cup on one person's screen, in the `cup` event and in words."""

from collections.abc import Sequence

from msgspec.structs import replace

from fairtable.node.snapshot import TableSnapshot
from fairtable.room.notes import CupSoFar, Plan
from fairtable.room.people import Attendance, Attendee
from lanrace.games.cups import Leg
from lanrace.screens.colours import Look
from lanrace.screens.cup import Ballot, BallotChoice, CupTable, Standing, UnfinishedCup
from lanrace.screens.settings import kind_words
from lanrace.table.api.settings import JsonEvent
from lanrace.table.lobby.cup_progress import Key, Progress, Row, key_of, leg_of, progress_of, seats_in
from lanrace.table.lobby.options import title_of
from lanrace.table.present.cup_awards import awards_of, place_in
from lanrace.table.present.playing import looks_at
from lanrace.words import Text, _, _n, joined, listed, sentences


def cup_table(table: TableSnapshot, so_far: CupSoFar | None, number: int) -> CupTable | None:
    attendance, plan = table.attendance, table.plan
    if plan is None or (progress := progress_of(so_far)) is None:
        return None

    def name_of(row: Row) -> str:
        return _name_of(row, attendance)

    own = table.person(number)
    cup, over, rows = progress.cup, progress.is_over, progress.rows()
    rows += [] if over else _newcomers(plan, table.next_up, rows, len(progress.played))
    looks = _looks(progress, plan, attendance, table.next_up)
    kinds = {rival.name: rival.kind for rival in plan.rivals}
    standings = tuple(
        Standing(
            name_of(row),
            place_in(rows, row),
            row.points,
            tuple(row.counted),
            kind_words(kinds.get(row.key, "bot")) if isinstance(row.key, str) else "",
            you=own is not None and row.key == own.person,
            colour=looks.get(row.key, Look()).colour,
            avatar=looks.get(row.key, Look()).avatar,
            waited=tuple(row.made_up),
        )
        for row in rows
    )
    played = tuple(_title(each.leg, each.result.game_name) for each in progress.played)
    lost = tuple(leg for leg, each in enumerate(progress.played) if each.result.won is False)
    shown = CupTable(cup.name, cup.title, progress_words(progress), played, standings, over=over, lost=lost)
    if not over:
        ballot = _ballot(table, number)
        return replace(shown, ballot=ballot, next_up="" if ballot else next_leg_words(plan, table.next_up))
    won = bool(progress.lives) if cup.lives else None
    headline = _headline(cup.title, standings, won)
    return replace(shown, headline=headline, awards=awards_of(progress, name_of), won=won)


def progress_words(progress: Progress) -> Text:
    cup, number = progress.cup, progress.number
    if not cup.lives:
        return (
            _("Final standings")
            if progress.is_over
            else _("Game {number} of {all}", number=number + 1, all=progress.legs)
        )
    left = _n("{count} life left", "{count} lives left", progress.lives)
    if progress.is_over:
        return _("{number} of {all} legs won, {lives}", number=number, all=progress.legs, lives=left)
    return _("Leg {number} of {all}, {lives}", number=number + 1, all=progress.legs, lives=left)


def unfinished_cups(table: TableSnapshot) -> tuple[UnfinishedCup, ...]:
    """Each that has had a leg and been set aside, the latest first."""
    current = table.plan.cup.definition.id if table.plan and table.plan.cup else None
    return tuple(
        UnfinishedCup(
            each.id.hex(), each.cup.title, progress_words(each), _name_of(rows[0], table.attendance)
        )
        for each in map(progress_of, table.cups)
        if each and each.id != current and not each.is_over and (rows := each.rows())
    )


def next_leg_words(plan: Plan, attendees: Sequence[Attendee]) -> str:
    if plan.cup is None or (leg := leg_of(plan, attendees)) is None:
        return ""
    votes = [joined(" ", (title_of(game), str(votes))) for game, votes in (plan.cup.tally or {}).items()]
    tally = _("Votes: {tally}.", tally=joined(", ", votes)) if votes else ""
    return sentences(_("{game}.", game=_title(leg, plan.game)), leg.twist, tally)


def cup_event(table: CupTable) -> JsonEvent:
    standings = [{"name": each.name, "points": each.points} for each in table.standings]
    event: JsonEvent = {
        "event": "cup",
        "name": table.name,
        "games": len(table.played),
        "standings": standings,
    }
    return event if table.won is None else {**event, "won": table.won}


def podium_lines(table: CupTable) -> tuple[str, ...]:
    return (
        table.headline,
        *(
            f"  {each.place}. {each.name}: {_n('{count} point', '{count} points', each.points)}"
            for each in table.standings
        ),
        *(f"{award.title}: {award.name} {award.why}." for award in table.awards),
    )


def _name_of(row: Row, attendance: Attendance) -> str:
    attendee = None if isinstance(row.key, str) else attendance.by_person.get(row.key)
    return attendee.name if attendee else row.name


def _newcomers(plan: Plan, attendees: Sequence[Attendee], rows: Sequence[Row], games: int) -> list[Row]:
    new = [key for key in seats_in(plan, attendees) if all(row.key != key for row in rows)]
    return [Row(key, key if isinstance(key, str) else "", [None] * games) for key in new]


def _looks(
    progress: Progress, plan: Plan, attendance: Attendance, attendees: Sequence[Attendee]
) -> dict[Key, Look]:
    """As in the last game, or before any, as in the first. Anyone else has their own."""
    last = progress.played[-1].result.entrants if progress.played else ()
    seats = list(dict.fromkeys(map(key_of, last))) or seats_in(plan, attendees)
    own: dict[Key, Look] = {s.person: Look(s.colour, s.avatar) for s in attendance.people.values()}
    looks = looks_at(attendance, [own.get(key, Look()) for key in seats])
    return own | dict(zip(seats, looks, strict=True))


def _ballot(table: TableSnapshot, number: int) -> Ballot | None:
    if (ballot := table.ballot) is None:
        return None
    games, choice = sorted(ballot.cup.choices, key=title_of), ballot.choices.get(number)
    return Ballot(
        tuple(BallotChoice(game, title_of(game), game == choice) for game in games),
        tuple(map(table.attendance.name_of, ballot.voted)),
        tuple(attendee.name for attendee in ballot.voters if attendee.who not in ballot.voted),
        not ballot.cup.closed and table.person(number) in ballot.voters,
    )


def _headline(title: str, standings: Sequence[Standing], won: bool | None) -> str:
    if won is not None:
        return _("The team completes the {cup}!", cup=title) if won else _("The {cup} ends here", cup=title)
    winners = [each.name for each in standings if each.place == 1]
    return _n(
        "{names} wins the {cup}!", "{names} share the {cup}!", len(winners), names=listed(winners), cup=title
    )


def _title(leg: Leg, game: str) -> str:
    return leg.title or title_of(game)
