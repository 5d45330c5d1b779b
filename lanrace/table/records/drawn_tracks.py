"""Tracks drawn at this table. A guest's waits in memory, and reaches the disk only if someone keeps it."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from lanrace.games.contract import BadSetup, Game, Settings, TrackCard
from lanrace.screens.screen import DrawnTrack
from lanrace.table.api.ports import Refused
from lanrace.table.records.own_tracks import add_tracks
from lanrace.table.records.shelf import (
    MOST_OWN,
    OPTION,
    as_kept,
    file_holding,
    files_in,
    own_folder,
    shown_name,
)
from lanrace.words import _

MOST_A_GUEST = 3
MOST_WAITING = 24


@dataclass(frozen=True)
class Waiting:
    shown: DrawnTrack
    visitor: int
    text: str


class DrawnTracks:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder
        self._numbers = count(1)
        self.waiting: dict[int, Waiting] = {}

    def offer(self, game: Game[Any], text: str, visitor: int, by: str) -> bool:
        """Whether it is a new one. Otherwise it takes the place of the same guest's track of that name.

        It gets a new number either way, so that nobody keeps a track that they have not seen.
        """
        card = checked_card(game, text)
        own = [each.shown for each in self.waiting.values() if each.visitor == visitor]
        earlier = next((each for each in own if each.card.name == card.name), None)
        if earlier:
            del self.waiting[earlier.number]
        elif len(own) >= MOST_A_GUEST or len(self.waiting) >= MOST_WAITING:
            raise Refused(_("Too many tracks are waiting. Ask for some to be kept or thrown away."))
        number = next(self._numbers)
        self.waiting[number] = Waiting(DrawnTrack(number, game.name, by, card), visitor, text)
        return earlier is None

    def find(self, number: int) -> Waiting:
        if number not in self.waiting:
            raise Refused(_("That track is no longer waiting."))
        return self.waiting[number]

    def shelve(self, card: TrackCard, text: str) -> str:
        """Write it as a new file, unless the shelf has the very same one. Returns its `id` on the shelf."""
        data, files = as_kept(text.encode()), files_in(own_folder(self._folder))
        if same := file_holding(files, data):
            return f"yours/{shown_name(same.name)}"
        if len(files) >= MOST_OWN:
            raise Refused(_("The shelf is full. Delete some track files on the laptop."))
        try:
            [name] = add_tracks(self._folder, {"-".join(card.name.lower().split()): data})
        except OSError as error:
            raise Refused(_("The track could not be saved: {why}.", why=error.strerror or "")) from None
        return f"yours/{name}"


def checked_card(game: Game[Any], text: str) -> TrackCard:
    """Raises `BadSetup` unless the text is a track file of this game."""
    if not (game.track_card and game.has_track_editor):
        raise BadSetup(_("{game} has no tracks.", game=game.title))
    return game.track_card(Settings({OPTION: "drawn.toml"}, {"drawn.toml": text}))
