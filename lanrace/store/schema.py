"""The tables of `lanrace.db`, as the migrations that build them.

A database of format N has had the first N, and a new one gets them all. So add a migration at the end,
and never edit one that has been released.
"""

from lanrace.store.database import Migration
from lanrace.store.history_format_2 import enter_old_games, give_names_ids

MIGRATIONS: list[Migration] = [
    (
        "CREATE TABLE players (player INTEGER PRIMARY KEY, secret BLOB, secret_check INTEGER)",
        "CREATE TABLE preferences (player INTEGER, name TEXT, value TEXT, PRIMARY KEY (player, name))",
        "CREATE TABLE journals (player INTEGER, game_id BLOB, PRIMARY KEY (player, game_id))",
        """CREATE TABLE tables (id INTEGER PRIMARY KEY AUTOINCREMENT, player INTEGER, table_id BLOB,
            label TEXT, saved_at_s REAL, data BLOB, data_check INTEGER, UNIQUE (player, table_id))""",
        """CREATE TABLE history (id INTEGER PRIMARY KEY AUTOINCREMENT, player INTEGER, game_id BLOB,
            played_at_s REAL, summary BLOB, summary_check INTEGER, record BLOB, record_check INTEGER,
            UNIQUE (player, game_id))""",
    ),
    (
        """CREATE TABLE league (change INTEGER PRIMARY KEY AUTOINCREMENT, id INTEGER UNIQUE,
            entry BLOB, entry_check INTEGER)""",
        enter_old_games,
    ),
    (
        "ALTER TABLE tables ADD COLUMN serial INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE league ADD COLUMN game_id BLOB",
        "ALTER TABLE league ADD COLUMN table_id BLOB",
        "ALTER TABLE league ADD COLUMN game_order INTEGER",
        "CREATE UNIQUE INDEX league_by_game ON league (game_id)",
        "CREATE INDEX league_by_table ON league (table_id)",
        "CREATE INDEX league_by_order ON league (game_order)",
        """CREATE TABLE people (id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB UNIQUE, serial INTEGER,
            data BLOB, data_check INTEGER)""",
        """CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB UNIQUE, serial INTEGER,
            data BLOB, data_check INTEGER)""",
        give_names_ids,
    ),
]
