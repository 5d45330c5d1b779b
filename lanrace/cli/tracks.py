"""`lanrace tracks`."""

import click

from lanrace import games
from lanrace.cli import flags
from lanrace.cli.output import emit, say, show_table
from lanrace.games.contract import BadFile, BadSetup, TrackCard
from lanrace.table.lobby.options import read_settings


@click.command()
@click.argument("track", required=False, metavar="[NAME-OR-FILE]")
@flags.as_json
def tracks(track: str | None, as_json: bool) -> None:
    """List the built-in tracks, or check one: a name, seed:WORD or a file."""
    try:
        cards = _cards(track)
    except BadFile as error:
        raise BadSetup("\n".join(f"{error.file}: {mistake}." for mistake in error.mistakes)) from None
    if as_json:
        for name, card in cards.items():
            emit({"event": "track", "id": name, "name": card.name, "length": card.length, "laps": card.laps})
        return
    rows = [(name, c.name, c.length, c.laps, " ".join(map(str, c.limits))) for name, c in cards.items()]
    show_table(("--track", "name", "spaces", "laps", "bend limits"), rows, right=(2, 3))
    if track is None:
        say("", "`--track seed:WORD` makes a new track from any word, and `--laps N` sets the laps.")
    elif blurb := cards[track].blurb:
        say("", blurb)


def _cards(track: str | None) -> dict[str, TrackCard]:
    """By what `--track` takes. They are those of the first game that has tracks."""
    game = next(game for game in map(games.find, games.REGISTRY) if game.track_card)
    assert game.track_card
    choices = next(option.choices for option in game.options if option.name == "track")
    names = [choice.value for choice in choices] if track is None else [track]
    return {name: game.track_card(read_settings(game, {"track": name})) for name in names}
