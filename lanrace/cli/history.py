"""`lanrace history`."""

from pathlib import Path

import click

from lanrace.cli import flags
from lanrace.cli.output import complain, emit, say, show_table
from lanrace.cli.records import replay_record, verify_record
from lanrace.cli.undo import opened_club, say_changed
from lanrace.league.bests import Best, personal_bests
from lanrace.league.history import History, Listed
from lanrace.store import Home
from lanrace.table.api.ports import Refused
from lanrace.table.records.kept_history import KeptHistory
from lanrace.table.records.past_words import outcome_words, seat_names, setup_words, when_words
from lanrace.words import as_data, ordinal
from lanrace.words.kept import recalled

LATEST = 20

id_argument = click.argument("number", type=int, required=False, metavar="[ID]")


@click.group(invoke_without_command=True)
@click.option("--all", "everything", is_flag=True, help=f"List every game, not only the last {LATEST}.")
@flags.as_json
@flags.verbose
@click.pass_context
def history(ctx: click.Context, everything: bool, as_json: bool) -> None:
    """Past games, results and personal bests."""
    if ctx.invoked_subcommand:
        ctx.default_map = {ctx.invoked_subcommand: {"as_json": as_json}}
        return
    with Home() as home:
        kept = KeptHistory(home)
        past = kept.read().history
    if as_json:
        for game in reversed(past.listed):
            emit(_game_event(game, past))
        for best in personal_bests(past, setup_words):
            emit({"event": "best", **as_data(best)})
    elif past.listed:
        _show_games(past, len(past.listed) if everything else LATEST)
        _show_bests(personal_bests(past, setup_words))
    elif not kept.spoilt:
        say("No games yet. Play one with `lanrace`.")
    complain("\n".join(kept.spoilt))


@history.command()
@id_argument
@flags.as_json
@flags.verbose
def verify(number: int | None, as_json: bool) -> int:
    """Check a past game, by default the last."""
    return verify_record(_record(number), "The stored record", as_json)


@history.command()
@id_argument
@flags.as_json
@flags.ascii_only
@flags.language
@flags.verbose
def replay(number: int | None, as_json: bool) -> int:
    """Step through a past game, by default the last."""
    return replay_record(_record(number), "The stored record", as_json)


@history.command()
@click.argument("number", type=int, metavar="ID")
@click.argument("file", type=flags.FILE, required=False)
def export(number: int, file: Path | None) -> None:
    """Write a past game's record to a new file."""
    record, path = _record(number), file or Path(f"game-{number}.lanrace")
    try:
        with path.open("xb") as copy:
            copy.write(record)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.\nName another file.") from None
    say(f"Wrote {path}. Anyone can check it with `lanrace verify`.")


@history.command()
@click.argument("number", type=int, metavar="ID")
@flags.verbose
def delete(number: int) -> None:
    """Strike a game out of the history, league and records."""
    with opened_club() as club:
        say_changed(club.strike(number))


@history.command()
@click.argument("number", type=int, metavar="ID")
@click.argument("who")
@click.argument("to")
@flags.verbose
def give(number: int, who: str, to: str) -> None:
    """Give WHO's result in one game to someone else. Each is a name or an id."""
    with opened_club() as club:
        say_changed(club.give(number, club.seat_of(number, who), to))


def _record(number: int | None) -> bytes:
    with Home() as home:
        if number is None:
            kept = KeptHistory(home)
            listed = kept.read().history.listed
            complain("\n".join(kept.spoilt))
            if not listed:
                raise Refused("No games yet.\nPlay one with `lanrace`.")
            number = listed[-1].past.id
        return home.games.record(number)


def _game_event(game: Listed, history: History) -> dict[str, object]:
    past, result, names = game.past, game.result, seat_names(game, history.people)
    seats = [
        {
            "name": names[number],
            "kind": seat.kind,
            "local": number in past.local and (result is None or result.seats[number].counts),
            "words": recalled(seat.words),
            "person": game.people[number].hex() if number in game.people else None,
            "credit": result.seats[number].credit if result else None,
        }
        for number, seat in enumerate(past.seats)
    ]
    return {
        "event": "game",
        "game": past.game,
        "fingerprint": past.fingerprint,
        "seats": seats,
        "places": [seat for group in result.ranks for seat in group] if result else [],
        "won": result.won if result else None,
        "setup": setup_words(past.game, past.setup),
        "measures": result.measures if result else {},
        "id": past.id,
        "played_at_s": past.played_at_s,
    }


def _show_games(history: History, most: int) -> None:
    rows = [
        (game.past.id, when_words(game.past), game.past.game, outcome_words(game, history.people))
        for game in history.listed[::-1][:most]
    ]
    show_table(("ID", "when", "game", "result"), rows, right=(0,))
    if earlier := len(history.listed) - len(rows):
        say(f"and {earlier} earlier: see `lanrace history --all`.")


def _show_bests(bests: list[Best]) -> None:
    if bests:
        say("", "Personal bests")
        rows = [
            (
                b.name,
                f"{b.game} {b.setup}",
                b.games,
                b.wins,
                b.streak,
                ordinal(b.place) if b.place else "",
                b.rounds or "",
            )
            for b in bests
        ]
        show_table(
            ("name", "game", "played", "won", "in a row", "best place", "fewest rounds"),
            rows,
            right=range(2, 7),
        )
