"""The data folder: players, saved tables, journals and history."""

from lanrace.store.database import StoreError
from lanrace.store.home import Home, data_folder, new_report
from lanrace.store.kept import PastGame, PastSeat, SavedTable

__all__ = ["Home", "PastGame", "PastSeat", "SavedTable", "StoreError", "data_folder", "new_report"]
