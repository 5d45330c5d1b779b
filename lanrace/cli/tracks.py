"""`lanrace tracks`."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from lanrace import games
from lanrace.cli import flags
from lanrace.cli.output import complain, emit, say, show_drawing, show_table
from lanrace.games.contract import TRACK_SVG_START, BadFile, BadSetup, Game, TrackCard, TrackSheet
from lanrace.store import data_folder
from lanrace.store.named_file import Kind, replacing
from lanrace.table.api.ports import Refused
from lanrace.table.lobby.options import read_settings
from lanrace.table.records.shelf import OPTION, listed_tracks, mistake_lines, own_folder, track_files

_PICTURE = Kind("a picture of a track", lambda start: start.startswith(TRACK_SVG_START.encode()))


@click.command()
@click.argument("track", required=False, metavar="[NAME-OR-FILE]")
@click.option("--picture", type=Path, metavar="FILE.svg", help="Write the track as players see it.")
@flags.ascii_only
@flags.as_json
def tracks(track: str | None, picture: Path | None, as_json: bool) -> None:
    """List the tracks on this machine, or check and draw one: a name, seed:WORD or a file."""
    if picture and track is None:
        raise click.UsageError("--picture needs a track, as in `lanrace tracks millpond --picture pond.svg`.")
    if picture and picture.suffix.lower() not in ("", ".svg"):
        raise click.UsageError(f"--picture writes SVG, so its name ends in .svg, not {picture.suffix}.")
    game = next(game for game in map(games.find, games.REGISTRY) if game.track_card)
    if track is None:
        _list(game, as_json)
    else:
        _check(game, track, picture, as_json)


def _check(game: Game[Any], track: str, picture: Path | None, as_json: bool) -> None:
    assert game.track_card and game.track_sheet
    try:
        settings = read_settings(game, {OPTION: track})
        card, sheet = game.track_card(settings), game.track_sheet(settings)
    except BadFile as error:
        raise BadSetup("\n".join(mistake_lines(error))) from None
    if picture:
        _write(picture, sheet.svg)
    if as_json:
        emit(_event(track, card) | {"notes": sheet.notes})
        return
    _show({track: card}, as_json)
    say("", *([card.blurb, ""] if card.blurb else []))
    _draw(card)
    _describe(card, sheet)
    if picture:
        say("", f"The picture is in {picture}.")


def _write(path: Path, svg: str) -> None:
    try:
        with replacing(path, _PICTURE) as file:
            file.write(svg.encode())
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None


def _draw(card: TrackCard) -> None:
    from lanrace.terminal.printed_track import print_in_colour, track_canvas

    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    canvas = track_canvas(card, ascii=flags.wants_ascii() or not is_unicode)
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        print_in_colour(canvas)
    else:
        show_drawing(canvas.text())


def _describe(card: TrackCard, sheet: TrackSheet) -> None:
    bends = enumerate(zip(sheet.bends, card.limits, strict=True), 1)
    say("")
    show_table(
        ("bend", "at", "limit", "name"),
        [(number, at, limit, name) for number, ((name, at), limit) in bends],
        right=(0, 1, 2),
    )
    if sheet.notes:
        say("", *sheet.notes)


def _event(name: str, card: TrackCard) -> dict[str, object]:
    return {"event": "track", "id": name, "name": card.name, "length": card.length, "laps": card.laps}


def _list(game: Game[Any], as_json: bool) -> None:
    folder = data_folder().absolute()
    paths = {name: str(path) for name, (_, path) in track_files(folder, game).items()}
    listed = listed_tracks(folder, game)
    headings = {
        "built in": "",
        "of the day": "The track of the day",
        "yours": "Yours",
        "met": "Met at other tables",
    }
    for source, heading in headings.items():
        if cards := {paths.get(t.id, t.id): t.card for t in listed if t.source == source and t.card}:
            if heading and not as_json:
                say("", heading)
            _show(cards, as_json)
    if not as_json:
        say("", "`--track seed:WORD` makes a new track from any word, and `--laps N` sets the laps.")
        say(f"Track files in {own_folder(folder)} are offered in every lobby.")
    complain("\n".join(track.trouble for track in listed if track.trouble))


def _show(cards: dict[str, TrackCard], as_json: bool) -> None:
    """They come by what `--track` takes."""
    if as_json:
        for name, card in cards.items():
            emit(_event(name, card))
        return
    rows = [(name, c.name, c.length, c.laps, " ".join(map(str, c.limits))) for name, c in cards.items()]
    show_table(("--track", "name", "spaces", "laps", "bend limits"), rows, right=(2, 3))
