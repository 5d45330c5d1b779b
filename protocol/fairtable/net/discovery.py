"""Tables nearby. mDNS only hints at them: a table is listed while one of its peers answers."""

from collections.abc import Callable, Sequence

from fairtable.net.addresses import Address
from fairtable.net.table import Found, Settings


class Browser:
    """A live list of tables, each once. `changed` is called on the event loop."""

    def __init__(self, settings: Settings, changed: Callable[[], None]) -> None:
        self.tables: tuple[Found, ...] = ()
        self.warning: str | None = None
        """Advice, if multicast cannot be used."""

    async def start(self) -> None:
        raise NotImplementedError

    async def close(self) -> None:
        raise NotImplementedError


async def find_tables(
    settings: Settings, wait_s: float = 2.0, wanted: Callable[[Found], bool] | None = None
) -> tuple[Found, ...]:
    """The tables that answer within `wait_s`. With `wanted`, returns soon after one such table is seen."""
    raise NotImplementedError


async def ask(addresses: Sequence[Address], settings: Settings) -> Found:
    """What table is at these addresses, without joining it. Raises `NetError`."""
    raise NotImplementedError
