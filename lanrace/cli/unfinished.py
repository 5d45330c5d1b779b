"""`lanrace resume --list` and `--forget`."""

from contextlib import suppress

from lanrace.cli.output import complain, emit, say, show_table
from lanrace.store import Home
from lanrace.table.api.ports import Refused


def list_unfinished(as_json: bool) -> int:
    from lanrace.table.connect.opening import unfinished

    spoilt: list[str] = []
    with Home() as home:
        found = unfinished(home, spoilt.append)
    if as_json:
        for u in found:
            emit({"event": "unfinished", "id": u.id, "game": u.game, "table": u.table, "names": u.names})
    elif found:
        rows = [(u.id, u.game, u.table, ", ".join(u.names)) for u in found]
        show_table(("ID", "game", "table", "seats"), rows, right=(0,))
    elif not spoilt:
        say("There is no unfinished game.")
    complain("\n".join(spoilt))
    return 0


def forget_unfinished(number: int) -> int:
    from lanrace.table.saved import read_saved

    with Home() as home:
        saved = home.forget_saved(number)
        with suppress(Refused):  # A table that cannot be read does not say which journal is its own.
            if saved and (fixture := read_saved(saved.data).memory.fixture):
                home.drop_journal(fixture.terms.id)
    say(f"Forgot game {number}.")
    return 0
