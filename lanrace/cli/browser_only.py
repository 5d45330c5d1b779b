"""`--browser` where there is no terminal, as after a double click on Linux."""

import asyncio
from collections.abc import Sequence

from lanrace.table.api.phones import Phones
from lanrace.table.api.ports import Table

UNATTENDED_S = 120.0
"""With no window to close, the program ends by itself once no page has been open for this long."""


async def until_left(table: Table, servers: Sequence[Phones]) -> str:
    """Returns why the stay is over."""
    changed = asyncio.Event()
    table.local.subscribe(changed.set)
    for server in servers:
        server.subscribe(changed.set)
    try:
        async with asyncio.timeout(None) as patience:
            while not (why := table.local.screen().closed):
                if any(server.connected for server in servers):
                    patience.reschedule(None)
                elif patience.when() is None:
                    patience.reschedule(asyncio.get_running_loop().time() + UNATTENDED_S)
                await changed.wait()
                changed.clear()
    except TimeoutError:
        return "No page is open any more. `lanrace resume` returns to the table."
    return why
