"""The data folder: players, saved tables, journals, past games, people and the household's notes."""

from lanrace.store.database import StoreError
from lanrace.store.home import Home, data_folder, new_report
from lanrace.store.kept import SavedTable

__all__ = ["Home", "SavedTable", "StoreError", "data_folder", "new_report"]
