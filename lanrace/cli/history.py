"""`lanrace history`."""

from pathlib import Path

import click

from lanrace.cli import flags
from lanrace.cli.output import complain, emit, say, show_table
from lanrace.cli.records import replay_record, verify_record
from lanrace.cli.undo import mend
from lanrace.league.bests import Best, personal_bests
from lanrace.league.history import Listed
from lanrace.league.people import People
from lanrace.screens.commands import Give, Strike
from lanrace.store import Home
from lanrace.table.api.ports import Refused
from lanrace.table.records.past_words import outcome_words, seat_names, setup_words, when_words
from lanrace.words import ordinal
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
        league = home.league.read()
        games = home.league.latest_games(league, most=None if everything or as_json else LATEST)
    totals, people = league.totals, league.corrections.people
    bests = personal_bests(totals.runs, totals.local, people, setup_words)
    if as_json:
        for game in games:
            emit(_game_event(game, people))
        for best in bests:
            emit(_best_event(best))
    elif games:
        _show_games(games, people, len(totals.listed))
        _show_bests(bests)
    elif not league.spoilt:
        say("No games yet. Play one with `lanrace`.")
    complain("\n".join(league.spoilt))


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
    mend(Strike(number))


@history.command()
@click.argument("number", type=int, metavar="ID")
@click.argument("who")
@click.argument("to")
@flags.verbose
def give(number: int, who: str, to: str) -> None:
    """Give WHO's result in one game to someone else. Each is a name or an id."""
    from lanrace.table.records.mending import Mender

    with Home() as home:
        seat = Mender(home, home.league.read()).seat_of(number, who)
    mend(Give(number, seat, to))


def _record(number: int | None) -> bytes:
    with Home() as home:
        if number is None:
            league = home.league.read()
            complain("\n".join(league.spoilt))
            if not league.totals.listed:
                raise Refused("No games yet.\nPlay one with `lanrace`.")
            number = league.totals.listed[-1]
        return home.games.record(number)


def _game_event(game: Listed, people: People) -> dict[str, object]:
    past, result, names = game.past, game.result, seat_names(game, people)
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


def _best_event(best: Best) -> dict[str, object]:
    figures = {name: getattr(best.run, name) for name in ("games", "wins", "streak", "place", "rounds")}
    whose = {"name": best.name, "game": best.game, "setup": best.setup, "person": best.person.hex()}
    return {"event": "best", **whose, **figures}


def _show_games(games: list[Listed], people: People, total: int) -> None:
    rows = [
        (game.past.id, when_words(game.past.played_at_s), game.past.game, outcome_words(game, people))
        for game in games
    ]
    show_table(("ID", "when", "game", "result"), rows, right=(0,))
    if earlier := total - len(rows):
        say(f"and {earlier} earlier: see `lanrace history --all`.")


def _show_bests(bests: list[Best]) -> None:
    if bests:
        say("", "Personal bests")
        headings = ("name", "game", "played", "won", "in a row", "best place", "fewest rounds")
        show_table(headings, [_best_row(best) for best in bests], right=range(2, 7))


def _best_row(best: Best) -> tuple[object, ...]:
    run = best.run
    place = ordinal(run.place) if run.place else ""
    return best.name, f"{best.game} {best.setup}", run.games, run.wins, run.streak, place, run.rounds or ""
