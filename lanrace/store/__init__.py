"""The data folder: players, saved tables, journals and history."""

from lanrace.store.database import StoreError
from lanrace.store.home import Home, data_folder, new_report
from lanrace.store.kept import Entrant, LeagueEntry, PastGame, PastSeat, SavedTable

__all__ = [
    "Entrant",
    "Home",
    "LeagueEntry",
    "PastGame",
    "PastSeat",
    "SavedTable",
    "StoreError",
    "data_folder",
    "new_report",
]
