"""The drawings of past games. They are in the records, which are slow to read, so a copy is kept at hand."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from lanrace.games.story import Exhibit
from lanrace.league.history import Corrections
from lanrace.store import Home
from lanrace.words.kept import KeptMessage, kept, recalled

if TYPE_CHECKING:
    from lanrace.table.records.reading import Reading


class _KeptGallery(Struct, frozen=True):
    exhibits: tuple[tuple[int, bytes, str | KeptMessage, str | KeptMessage, str], ...]
    names: tuple[str, ...]


def keep_gallery(home: Home, reading: "Reading") -> _KeptGallery:
    exhibits = ((e.seat, e.drawing, kept(e.title), kept(e.note), e.emoji) for e in reading.story.gallery)
    gallery = _KeptGallery(tuple(exhibits), tuple(seat.name for seat in reading.past.seats))
    home.cache.write(_name(reading.past.game_id), gallery)
    return gallery


def gallery_of(home: Home, gallery_id: str) -> tuple[tuple[Exhibit, ...], tuple[str, ...]]:
    """The drawings, and the names by seat. Raises `BadSetup` if they need a game that is not installed."""
    game_id = bytes.fromhex(gallery_id) if re.fullmatch("([0-9a-f]{2})+", gallery_id) else b""
    past = home.games.find(game_id)
    if not (past and past.has_gallery and Corrections({}, *home.people.read()).listed([past])):
        return (), ()
    gallery = home.cache.read(_name(game_id), _KeptGallery)
    if gallery is None and (record := home.games.record_of(game_id)):
        from lanrace.table.records.reading import read_record

        gallery = keep_gallery(home, read_record(record))
    if gallery is None:
        return (), ()
    exhibits = (
        Exhibit(seat, drawing, recalled(title), recalled(note), emoji)
        for seat, drawing, title, note, emoji in gallery.exhibits
    )
    return tuple(exhibits), gallery.names


def _name(game_id: bytes) -> str:
    return f"gallery {game_id.hex()}"
