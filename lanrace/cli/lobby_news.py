"""What a lobby would show, for a command that has no screen."""

from collections.abc import Callable

from lanrace.cli.output import complain
from lanrace.table.api.ports import Table


def report_lobby(table: Table, moved: Callable[[], None]) -> None:
    """Until the first game starts, print each new warning, and call `moved` when the address changes."""
    said: tuple[str, ...] = ()
    address = table.listing.address

    def look() -> None:
        nonlocal said, address
        listing = table.listing
        if listing.playing:
            stop()
            return
        warnings = table.local.screen().lobby.warnings
        for warning in warnings:
            if warning not in said:
                complain(" ".join(warning.splitlines()))
        said = warnings
        if listing.address != address:
            address = listing.address
            moved()

    stop = table.local.subscribe(look)
    look()
