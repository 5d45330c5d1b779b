"""Migrates the history of database formats 1 and 2, in which a person was a name.

No record is checked here, as that is slow and needs each game installed. A game's result is made from what
was stored beside its record, which is read later. A damaged row stops nothing.
"""

import sqlite3
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fairtable.result import Result, SeatResult, person_of_name
from fairtable.terms import Count, Occasion, Terms
from fairtable.text import MAX_NAME_CHARS, plain
from fairtable.words import fingerprint_words
from lanrace.games.story import Feat
from lanrace.league.past import Migrated, PastGame, PastSeat, PastSetup, UnixTime, combined, is_preferred
from lanrace.league.people import Person
from lanrace.store import rows
from lanrace.store.database import checked, checksum
from lanrace.store.past_games import put_entry
from lanrace.store.people import put_person
from lanrace.store.words_format_2 import own_rounds, todays_feat

_HEAD_BYTES = (1 << 13, 1 << 18)
"""Most records' terms fit in the first of these, and all in the last."""


class _Seat(Struct):
    name: str
    kind: str = "human"
    local: bool = False
    words: str = ""


class _Summary(Struct):
    game: str
    fingerprint: str
    seats: tuple[_Seat, ...]
    places: tuple[int, ...] = ()
    won: bool | None = None
    setup: str = ""
    measures: dict[str, int] = {}

    def __post_init__(self) -> None:
        if not set(self.places) <= set(range(len(self.seats))):
            raise ValueError("a place goes to no seat")


class _Entrant(Struct):
    earned: bool = False
    level: str = "medium"
    colour: Count | None = None


class _Entry(Struct):
    root: str
    entrants: tuple[_Entrant, ...]
    level: tuple[tuple[int, ...], ...] = ()
    feats: tuple[Feat, ...] | None = None
    challenge: str = ""
    stars: int = 0
    presumed: bool = False
    """With no feats, nothing has yet said whose results were their own."""
    version: int = 1


def enter_old_games(sql: sqlite3.Connection) -> None:
    """To format 2: every game gets an entry, from its summary and its terms."""
    roots: dict[str, str] = {}
    for number, game_id in sql.execute("SELECT id, hex(game_id) FROM history ORDER BY id").fetchall():
        with suppress(rows.SpoiltRow):
            (summary, _), terms, root = _summary(sql, number), _terms(sql, number), game_id.lower()
            if terms and terms.old_branch:  # It names the game that it left by fingerprint.
                root = roots.setdefault(fingerprint_words(terms.old_branch.fingerprint), root)
            roots[summary.fingerprint] = root
            packed = msgspec.json.encode(_presumed(summary, root, terms))
            insert = "INSERT OR REPLACE INTO league (id, entry, entry_check) VALUES (?, ?, ?)"
            sql.execute(insert, (number, packed, checksum(packed)))


def give_names_ids(sql: sqlite3.Connection) -> None:
    """To format 3: each name becomes a person, and the copies of one game become one entry."""
    games: dict[bytes, PastGame] = {}
    persons: dict[bytes, Person] = {}
    damaged: list[tuple[int, bytes]] = []
    rank = 0
    for number, hexed in sql.execute("SELECT id, hex(game_id) FROM history ORDER BY id").fetchall():
        game_id = bytes.fromhex(hexed)
        try:
            summary, played_at_s = _summary(sql, number)
        except rows.SpoiltRow:
            damaged.append((number, game_id))
            continue
        # The stored order stands whatever the clock said. The time only interleaves two machines' games.
        rank = max(rank + 1, int(played_at_s * 1000))
        entry = _entry(sql, number, summary) or _presumed(summary, hexed, _terms(sql, number))
        (length,) = sql.execute("SELECT length(record) FROM history WHERE id = ?", (number,)).fetchone()
        past = _past_game(game_id, summary, entry, rank)
        past = replace(past, id=number, played_at_s=played_at_s, record_bytes=length or 0)
        other = games.get(game_id, past)
        games[game_id] = combined(past, other) if is_preferred(past, other) else combined(other, past)
        for seat, entrant in zip(past.seats, entry.entrants, strict=True):
            if seat.person:
                usual = persons[seat.person].colour if seat.person in persons else None
                colour = usual if entrant.colour is None else entrant.colour
                persons[seat.person] = Person(seat.person, seat.name, colour, seen=number)
    sql.execute("DELETE FROM league")
    for past in games.values():
        put_entry(sql, past.id, past)
    # An entry with nothing in it is named as damaged whenever the history is read.
    sql.executemany("INSERT OR IGNORE INTO league (id, game_id) VALUES (?, ?)", damaged)
    for person in persons.values():
        put_person(sql, person)


def _past_game(game_id: bytes, summary: _Summary, entry: _Entry, rank: int) -> PastGame:
    seats = tuple(
        PastSeat(
            plain(seat.name, MAX_NAME_CHARS),
            seat.kind,
            seat.words,
            person_of_name(seat.name) if seat.kind == "human" else None,
            own_rounds(seat.words) if "rounds" in summary.measures else 0,
        )
        for seat in summary.seats
    )
    root, is_finished = bytes.fromhex(entry.root), bool(summary.places) or summary.won is not None
    is_decided = is_finished and not (entry.presumed and entry.feats is None)
    unearned = tuple(n for n, seat in enumerate(seats) if seat.person and not entry.entrants[n].earned)
    return PastGame(
        game_id,
        root,
        summary.game,
        summary.fingerprint,
        seats,
        result=_result(game_id, seats, summary, entry) if is_finished else None,
        feats=tuple(todays_feat(summary.game, feat) for feat in entry.feats or ()),
        setup=PastSetup(old_words=summary.setup),
        challenge=entry.challenge,
        stars=entry.stars,
        local=tuple(number for number, seat in enumerate(summary.seats) if seat.local),
        migrated=Migrated(rank, root, unearned if is_decided else None),
    )


def _result(game_id: bytes, seats: tuple[PastSeat, ...], summary: _Summary, entry: _Entry) -> Result:
    results = tuple(
        SeatResult(seat.name, seat.kind, entrant.level, seat.person, "counts" if seat.person else "rival")
        for seat, entrant in zip(seats, entry.entrants, strict=True)
    )
    groups = (next((group for group in entry.level if seat in group), (seat,)) for seat in summary.places)
    ranks = tuple(dict.fromkeys(tuple(seat for seat in summary.places if seat in group) for group in groups))
    root, occasion = bytes.fromhex(entry.root), Occasion(b"", bytes(32), 0, ())
    return Result(game_id, root, summary.game, b"", occasion, results, ranks, summary.won, summary.measures)


def _presumed(summary: _Summary, root: str, terms: Terms | None) -> _Entry:
    levels = [seat.level for seat in terms.seats] if terms else []
    levels = levels if len(levels) == len(summary.seats) else ["medium"] * len(summary.seats)
    entrants = (_Entrant(s.kind == "human", level) for s, level in zip(summary.seats, levels, strict=True))
    return _Entry(root, tuple(entrants), presumed=True)


def _summary(sql: sqlite3.Connection, number: int) -> tuple[_Summary, float]:
    query = "SELECT played_at_s, summary, summary_check FROM history WHERE id = ?"
    with rows.naming("A summary", ""):
        played_at_s, packed, check = sql.execute(query, (number,)).fetchone()
        summary = msgspec.json.decode(checked(packed, check), type=_Summary)
        return summary, msgspec.convert(played_at_s, UnixTime)


def _entry(sql: sqlite3.Connection, number: int, summary: _Summary) -> _Entry | None:
    query, seats = "SELECT entry, entry_check FROM league WHERE id = ?", range(len(summary.seats))
    with suppress(rows.SpoiltRow), rows.naming("An entry", ""):
        if found := sql.execute(query, (number,)).fetchone():
            entry = msgspec.json.decode(checked(*found), type=_Entry)
            if len(entry.entrants) == len(seats) and all(feat.seat in seats for feat in entry.feats or ()):
                return entry
    return None


def _terms(sql: sqlite3.Connection, number: int) -> Terms | None:
    from fairtable.record import NotARecord, read_terms

    for size in _HEAD_BYTES:
        with (
            suppress(NotARecord, sqlite3.DatabaseError),
            sql.blobopen("history", "record", number, readonly=True) as record,
        ):
            return read_terms(record.read(size))
    return None
