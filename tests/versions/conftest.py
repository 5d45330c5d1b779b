import importlib
import sys

import pytest

from lanrace.cli.root import root
from lanrace.games import plugins
from lanrace.terminal import boards
from tests.cli.conftest import lanrace
from tests.table.conftest import party
from tests.versions.packages import write_files
from tests.web.conftest import evening

__all__ = ["evening", "lanrace", "party"]


def forget_plugins():
    """As a new process would have."""
    for name in [name for name in sys.modules if name.startswith("lanrace_")]:
        del sys.modules[name]
    for command in root.commands.values():
        vars(command).pop("_flags", None)
    importlib.invalidate_caches()
    plugins.installed.cache_clear()
    boards.find.cache_clear()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay out a package's files and entry point as pip does, for this process only."""
    site = tmp_path / "site"
    monkeypatch.syspath_prepend(site)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def install(files, entry="highest = lanrace_highest", package="lanrace-highest"):
        info = f"{package.replace('-', '_')}-1.0.dist-info"
        metadata = {
            f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n",
            f"{info}/entry_points.txt": f"[lanrace.games]\n{entry}\n",
        }
        write_files(site, files | metadata)
        forget_plugins()

    yield install
    forget_plugins()
