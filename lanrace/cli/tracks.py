"""`lanrace tracks`."""

from typing import Any

import click

from lanrace import games
from lanrace.cli import flags
from lanrace.cli.output import complain, emit, say, show_table
from lanrace.games.contract import BadFile, BadSetup, Game, TrackCard
from lanrace.store import data_folder
from lanrace.table.lobby.options import read_settings
from lanrace.table.records.shelf import OPTION, listed_tracks, mistake_lines, own_folder, track_files


@click.command()
@click.argument("track", required=False, metavar="[NAME-OR-FILE]")
@flags.as_json
def tracks(track: str | None, as_json: bool) -> None:
    """List the tracks on this machine, or check one: a name, seed:WORD or a file."""
    game = next(game for game in map(games.find, games.REGISTRY) if game.track_card)
    if track is None:
        _list(game, as_json)
    else:
        _check(game, track, as_json)


def _check(game: Game[Any], track: str, as_json: bool) -> None:
    assert game.track_card
    try:
        card = game.track_card(read_settings(game, {OPTION: track}))
    except BadFile as error:
        raise BadSetup("\n".join(mistake_lines(error))) from None
    _show({track: card}, as_json)
    if card.blurb and not as_json:
        say("", card.blurb)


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
            emit({"event": "track", "id": name, "name": card.name, "length": card.length, "laps": card.laps})
        return
    rows = [(name, c.name, c.length, c.laps, " ".join(map(str, c.limits))) for name, c in cards.items()]
    show_table(("--track", "name", "spaces", "laps", "bend limits"), rows, right=(2, 3))
