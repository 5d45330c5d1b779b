"""The tracks that a machine can offer: built in, of the day, its owner's files, and those met at tables.

An `id` is looked up among those that the shelf lists, and never made into a path.
"""

import datetime
import hashlib
import logging
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from lanrace.games.contract import BadFile, BadSetup, Game, Option, Settings, TrackCard
from lanrace.games.courses import told_apart
from lanrace.screens.club import ShelfTrack
from lanrace.store import Home
from lanrace.store.database import FOLDER_MODE, create_private
from lanrace.table.lobby.options import MAX_FILE_BYTES, with_option
from lanrace.words import Message, Text, _, joined

OPTION = "track"
MOST_OWN = 200
MOST_MET = 30
"""When another is met, the one that was played longest ago goes."""
_TIME_STEP_S = 2
"""The coarsest that any file system keeps times."""

_log = logging.getLogger(__name__)
_Folder = Literal["yours", "met"]


def own_folder(data_folder: Path) -> Path:
    return data_folder / "tracks"


def shelf(data_folder: Path, game: Game[Any]) -> tuple[ShelfTrack, ...]:
    """For screens, which show only a track's name. Different tracks of one name are marked."""
    tracks = listed_tracks(data_folder, game)
    cards = {track.id: track.card for track in tracks if track.card}
    built_in = {track.card.course for track in tracks if track.card and track.source == "built in"}
    names = told_apart([(c.name, "" if c.course in built_in else c.course) for c in cards.values()])
    cards = {key: replace(card, name=name) for (key, card), name in zip(cards.items(), names, strict=True)}
    return tuple(replace(track, card=cards.get(track.id)) for track in tracks)


def listed_tracks(data_folder: Path, game: Game[Any]) -> tuple[ShelfTrack, ...]:
    if not (option := _option(game)):
        return ()
    listed = [ShelfTrack(choice.value, "built in", None) for choice in option.choices]
    if option.prefix:
        listed.append(ShelfTrack(f"{option.prefix}{datetime.date.today():%Y-%m-%d}", "of the day", None))
    files = track_files(data_folder, game)
    listed += [ShelfTrack(name, source, None) for name, (source, _) in files.items()]
    return tuple(_with_card(game, track, files) for track in listed)


def shelved(home: Home, game: Game[Any], track_id: str) -> Settings:
    """The settings that pick this track. Raises `BadSetup`."""
    if not game.track_card or not _option(game):
        raise BadSetup(_("{game} has no tracks.", game=game.title))
    settings = _settings(game, track_id, track_files(home.folder, game))
    game.track_card(settings)
    return settings


def keep_met(home: Home, game: Game[Any], settings: Settings) -> None:
    """Keep the track file of a game that has started, unless the shelf has it. A failure is only logged."""
    text = settings.files.get(settings.values.get(OPTION, ""))
    if text is None or not game.track_card:
        return
    try:
        card = game.track_card(Settings({OPTION: settings.values[OPTION]}, settings.files))
        if len(data := as_kept(text.encode())) <= MAX_FILE_BYTES:
            _keep(home.folder, game, card, data)
    except (OSError, ValueError) as error:
        _log.warning("did not keep a track: %s", error)


def track_files(data_folder: Path, game: Game[Any]) -> dict[str, tuple[_Folder, Path]]:
    """By `id`."""
    folders: dict[_Folder, Path] = {"yours": own_folder(data_folder), "met": _met_folder(data_folder, game)}
    return {
        f"{source}/{shown_name(path.name)}": (source, path)
        for source, folder in folders.items()
        for path in files_in(folder)[:MOST_OWN]
    }


def _option(game: Game[Any]) -> Option | None:
    return next((option for option in game.options if option.name == OPTION and game.track_card), None)


def _met_folder(data_folder: Path, game: Game[Any]) -> Path:
    return data_folder / "tracks-met" / game.name


def files_in(folder: Path) -> list[Path]:
    """Editors' hidden files and backups are left out. Notepad's `.toml.txt` is not."""
    try:
        named = [path for path in folder.iterdir() if re.fullmatch(r"(?is)[^.].*\.toml(\.txt)?", path.name)]
        return sorted(filter(os.path.isfile, named), key=lambda path: (path.name.casefold(), path.name))
    except OSError:
        return []


def shown_name(file_name: str) -> str:
    """A file's name need not be UTF-8, and an `id` is sent to phones."""
    return file_name.encode(errors="backslashreplace").decode()


def _settings(game: Game[Any], track_id: str, files: dict[str, tuple[_Folder, Path]]) -> Settings:
    if track_id in files:
        return with_option(game, Settings(), OPTION, str(files[track_id][1]))
    try:
        return with_option(game, Settings(), OPTION, track_id, may_read=False)
    except BadSetup:
        raise BadSetup(
            _("There is no track called {track_id} on the shelf. Pick another.", track_id=repr(track_id[:60]))
        ) from None


def _with_card(game: Game[Any], track: ShelfTrack, files: dict[str, tuple[_Folder, Path]]) -> ShelfTrack:
    assert game.track_card
    try:
        return ShelfTrack(track.id, track.source, game.track_card(_settings(game, track.id, files)))
    except BadFile as error:
        trouble = joined("\n", mistake_lines(error))
    except BadSetup as error:  # Phones see this, so the folder stays here.
        path = files[track.id][1] if track.id in files else None
        trouble = _without_folder(str(error), path) if path else str(error)
    return ShelfTrack(track.id, track.source, None, trouble)


def _without_folder(text: Text, path: Path) -> Text:
    if not isinstance(text, Message):
        return shown_name(text.replace(str(path), path.name))
    arguments = {
        name: _without_folder(value, path) if isinstance(value, str) else value
        for name, value in text.source.arguments.items()
    }
    return Message(text.source._replace(arguments=arguments))


def mistake_lines(error: BadFile) -> list[str]:
    return [_("{file}: {mistake}.", file=error.file, mistake=mistake) for mistake in error.mistakes]


def as_kept(data: bytes) -> bytes:
    """The same bytes, whichever system saved the file."""
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").strip() + b"\n"


def file_holding(paths: Iterable[Path], data: bytes) -> Path | None:
    for path in paths:
        with suppress(OSError), path.open("rb") as file:
            if as_kept(file.read(2 * MAX_FILE_BYTES)) == as_kept(data):
                return path
    return None


def write_track(folder: Path, stem: str, data: bytes) -> Path:
    """A new file, whole or not at all. If its name is taken, it gets a longer one."""
    path, part = folder / f"{stem}.toml", folder / f".{stem}.{os.getpid()}"
    while path.exists() or path.is_symlink():
        path = path.with_stem(f"{path.stem}-{hashlib.sha256(data).hexdigest()[:4]}")
    try:
        create_private(part)
        part.write_bytes(data)
        return part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def _keep(data_folder: Path, game: Game[Any], card: TrackCard, data: bytes) -> None:
    """The shelf has a track if it has the same file, or a lasting one that plays the same."""
    files, folder = track_files(data_folder, game), _met_folder(data_folder, game)
    path = file_holding((path for _, path in files.values()), data)
    for track in listed_tracks(data_folder, game) if card.course and not path else ():
        lasts = track.source != "of the day"
        if lasts and track.card and (track.card.course, track.card.laps) == (card.course, card.laps):
            if track.source != "met":
                return
            path = path or files[track.id][1]
    if path is None:
        stem = "-".join(re.findall("[a-z0-9]+", card.name.lower()))[:30] or "track"
        folder.parent.mkdir(mode=FOLDER_MODE, exist_ok=True)
        path = write_track(folder, f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}", data)
    if path.parent == folder:
        _mark_as_latest(path)
        for old in sorted(files_in(folder), key=lambda each: each.stat().st_mtime_ns)[:-MOST_MET]:
            old.unlink(missing_ok=True)


def _mark_as_latest(path: Path) -> None:
    """A met track's time goes above every other's, even if the clock has been put back."""
    latest_s = max(each.stat().st_mtime for each in files_in(path.parent)) + _TIME_STEP_S
    os.utime(path, (latest_s, latest_s))
