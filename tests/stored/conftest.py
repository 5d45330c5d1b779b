from tests.cli.conftest import lanrace

__all__ = ["lanrace"]
