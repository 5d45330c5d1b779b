"""The track files of a machine's owner, as they go into an export and come out of one. Raises `OSError`."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from lanrace.table.lobby.options import MAX_FILE_BYTES
from lanrace.table.records.shelf import file_holding, files_in, own_folder, shown_name, write_track

_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\w|lpt\w) *(\.|$)")


def own_tracks(data_folder: Path, left_out: Callable[[str], None]) -> dict[str, bytes]:
    """By file name."""
    tracks = {}
    for path in files_in(own_folder(data_folder)):
        if path.stat().st_size > MAX_FILE_BYTES:
            left_out(f"{shown_name(path.name)} is left out, as it is larger than any track file.")
        else:
            tracks[shown_name(path.name)] = path.read_bytes()
    return tracks


def add_tracks(data_folder: Path, tracks: Mapping[str, bytes]) -> list[str]:
    """Returns the names of the new files. A track whose name is another's gets a longer one."""
    folder, added = own_folder(data_folder), []
    for name, data in tracks.items():
        if len(data) <= MAX_FILE_BYTES and not file_holding(files_in(folder), data):
            added.append(write_track(folder, _safe_stem(name), data).name)
    return added


def _safe_stem(name: str) -> str:
    """One that every system allows, and that stays inside the folder."""
    stem = re.sub(r"[^\w .()'-]", "-", re.sub(r"(?i)\.toml(\.txt)?$", "", name))[:50].strip(" .-") or "track"
    return f"track-{stem}" if _WINDOWS_DEVICE.match(stem) else stem
