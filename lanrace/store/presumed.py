"""League entries for games that were kept without one, as all were by release 0.1.0.

They come from each game's summary and terms. Feats need the whole record, which is read later.
"""

import sqlite3
from contextlib import suppress
from typing import TYPE_CHECKING

from fairtable.words import fingerprint_words
from lanrace.store import rows
from lanrace.store.kept import Entrant, LeagueEntry, PastGame

if TYPE_CHECKING:
    from fairtable.terms import Terms

_HEAD_BYTES = (1 << 13, 1 << 18)
"""Most records' terms fit in the first of these, and all in the last."""


def presumed_entry(past: PastGame, root: str, levels: tuple[str, ...] = ()) -> LeagueEntry:
    levels = levels if len(levels) == len(past.seats) else ("medium",) * len(past.seats)
    entrants = (Entrant(seat.kind == "human", level) for seat, level in zip(past.seats, levels, strict=True))
    return LeagueEntry(root, tuple(entrants), presumed=True)


def enter_old_games(sql: sqlite3.Connection) -> None:
    """A damaged row stays as it is, and stops nothing."""
    roots: dict[str, str] = {}
    for number, game_id in sql.execute("SELECT id, hex(game_id) FROM history ORDER BY id").fetchall():
        with suppress(rows.SpoiltRow):
            past, terms, root = rows.past_game(sql, number), _terms(sql, number), game_id.lower()
            if terms and terms.branch:  # It names the game that it left by fingerprint.
                root = roots.setdefault(fingerprint_words(terms.branch.fingerprint), root)
            roots[past.fingerprint] = root
            levels = tuple(seat.level for seat in terms.seats) if terms else ()
            rows.put_entry(sql, number, presumed_entry(past, root, levels))


def _terms(sql: sqlite3.Connection, number: int) -> "Terms | None":
    from fairtable.record import NotARecord, read_terms

    for size in _HEAD_BYTES:
        with (
            suppress(NotARecord, sqlite3.DatabaseError),
            sql.blobopen("history", "record", number, readonly=True) as record,
        ):
            return read_terms(record.read(size))
    return None
