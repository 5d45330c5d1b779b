"""`lanrace resume --list` and `--forget`."""

from lanrace.cli.output import complain, emit, say, show_table
from lanrace.store import Home


def list_unfinished(as_json: bool) -> int:
    from lanrace.table.connect.opening import unfinished

    spoilt: list[str] = []
    with Home() as home:
        found = unfinished(home, spoilt.append)
    if as_json:
        for u in found:
            fields = {"id": u.id, "game": u.game, "table": u.table, "names": u.names, "in_game": u.in_game}
            emit({"event": "unfinished", **fields})
    elif found:
        rows = [(u.id, u.game if u.in_game else "between games", u.table, ", ".join(u.names)) for u in found]
        show_table(("ID", "game", "table", "seats"), rows, right=(0,))
    elif not spoilt:
        say("There is no unfinished game.")
    complain("\n".join(spoilt))
    return 0


def forget_unfinished(number: int) -> int:
    from lanrace.table.records.saving import forget

    with Home() as home:
        forget(home, number)
    say(f"Forgot game {number}.")
    return 0
