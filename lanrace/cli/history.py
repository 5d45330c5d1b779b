"""`lanrace history`."""

from pathlib import Path

import click
import msgspec

from lanrace.cli import flags
from lanrace.cli.output import complain, emit, say, show_table
from lanrace.cli.records import replay_record, verify_record
from lanrace.games.wording import ordinal
from lanrace.store import Home, PastGame
from lanrace.store.bests import Best, personal_bests
from lanrace.table.api.ports import Refused
from lanrace.table.records.past_words import outcome_words, when_words

LATEST = 20
GAME_FIELDS = ("game", "fingerprint", "seats", "places", "won", "setup", "measures", "id", "played_at_s")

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
    spoilt: list[str] = []
    with Home() as home:
        past = home.history(spoilt.append)
    if as_json:
        for game in past:
            emit(
                {"event": "game", **{name: msgspec.to_builtins(getattr(game, name)) for name in GAME_FIELDS}}
            )
        for best in personal_bests(past):
            emit({"event": "best", **msgspec.to_builtins(best)})
    elif past:
        _show_games(past if everything else past[:LATEST], len(past))
        _show_bests(personal_bests(past))
    elif not spoilt:
        say("No games yet. Play one with `lanrace`.")
    complain("\n".join(spoilt))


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


def _record(number: int | None) -> bytes:
    with Home() as home:
        return home.record(number)


def _show_games(games: list[PastGame], total: int) -> None:
    rows = [(game.id, when_words(game), game.game, outcome_words(game)) for game in games]
    show_table(("ID", "when", "game", "result"), rows, right=(0,))
    if total > len(games):
        say(f"and {total - len(games)} earlier: see `lanrace history --all`.")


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
