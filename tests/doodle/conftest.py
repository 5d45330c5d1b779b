from tests.table.conftest import party
from tests.web.conftest import chromium, evening

__all__ = ["chromium", "evening", "party"]
