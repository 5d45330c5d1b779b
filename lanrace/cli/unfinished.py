"""`lanrace resume --list` and `--forget`."""

from contextlib import suppress

from lanrace.cli.output import emit, say, show_table
from lanrace.store import Home
from lanrace.table.api.ports import Refused


def list_unfinished(as_json: bool) -> int:
    from lanrace.table.connect.opening import unfinished

    with Home() as home:
        found = unfinished(home)
    if as_json:
        for u in found:
            emit({"event": "unfinished", "id": u.id, "game": u.game, "table": u.table, "names": u.names})
    elif found:
        rows = [(u.id, u.game, u.table, ", ".join(u.names)) for u in found]
        show_table(("ID", "game", "table", "seats"), rows, right=(0,))
    else:
        say("There is no unfinished game.")
    return 0


def forget_unfinished(number: int) -> int:
    from lanrace.table.saved import read_saved

    with Home() as home:
        saved = home.resume(number)
        home.forget_table(saved.table_id)
        with suppress(Refused):  # A table that cannot be read does not say which journal is its own.
            if fixture := read_saved(saved.data).memory.fixture:
                home.drop_journal(fixture.terms.id)
    say(f"Forgot game {number}.")
    return 0
