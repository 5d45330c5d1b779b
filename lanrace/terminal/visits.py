"""The flows from the home screen to a table and back."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.store import StoreError
from lanrace.table.api.ports import NeedsCode, Refused, Table, WhichTable
from lanrace.table.api.screen import Nearby
from lanrace.table.api.settings import Player, Setup, Unfinished
from lanrace.table.connect import opening
from lanrace.terminal.dialogs import Ask, Pick, Tell, wait
from lanrace.terminal.home import HomePage, Wish
from lanrace.terminal.shell import Shell
from lanrace.terminal.widgets import Item

T = TypeVar("T")

_MAX_TYPED_CHARS = 200
_LOCKED = "This table is locked. Ask its opener for the code."


async def name(shell: Shell, *, again: bool = False) -> str | None:
    home = shell.desk.home
    known = plain(home.preference("name"), MAX_NAME_CHARS)
    while again or not known:
        typed = await shell.open(Ask("Welcome", "What should the others call you?", MAX_NAME_CHARS, known))
        if typed is None:
            return None
        if known := plain(typed, MAX_NAME_CHARS):
            home.remember("name", known)
            break
    return known


async def home(shell: Shell) -> None:
    while (wish := await _choose(shell)) is not None:
        try:
            await _visit(shell, wish)
        except (Refused, StoreError) as refusal:
            await shell.open(Tell("That did not work", str(refusal)))


async def _choose(shell: Shell) -> Wish | None:
    store = shell.desk.home
    lookout = opening.Lookout(shell.desk.network, shell.redraw)
    newcomer = not store.preference("played")
    unfinished: list[Unfinished] = []
    with shell.guard():
        unfinished = opening.unfinished(store)
    page = HomePage(
        store.preference("name"),
        unfinished,
        newcomer,
        lambda: (lookout.tables, lookout.trouble),
    )
    wish = shell.open(page)
    await shell.next_drawing()  # Looking for tables loads much, and the screen should not wait for that.
    async with lookout:
        shell.redraw()
        return await wish


async def _visit(shell: Shell, wish: Wish) -> None:
    store, network = shell.desk.home, shell.desk.network
    known = await name(shell, again=wish == "name")
    if known is None or wish == "name":
        return
    joins = wish == "address" or isinstance(wish, Nearby)
    player = Player(known, guided=wish == "learn" or (joins and not store.preference("played")))
    table: Table | None
    if isinstance(wish, Unfinished):
        table = await wait(shell, "Finding your game…", opening.resume(store, player, wish.id, network))
    elif isinstance(wish, Nearby):
        table = await join(shell, player, wish.address, locked=wish.locked)
    elif wish == "address":
        text = "Type the address in the opener's lobby, such as 192.168.1.20."
        where = await shell.open(Ask("Join by address", text, _MAX_TYPED_CHARS, store.preference("address")))
        if where:
            store.remember("address", where)
        table = await join(shell, player, where) if where else None
    elif wish == "host":
        table = await _host(shell, player)
    else:
        table = await opening.solo(store, player, Setup(players=1 if wish == "learn" else None))
    if table:
        from lanrace.terminal.sitting import sit

        store.remember("played", "yes")
        if closed := await sit(shell, table, invite=isinstance(wish, Unfinished) and wish.phones):
            await shell.open(Tell("The table has closed", closed))


async def _host(shell: Shell, player: Player) -> Table | None:
    locks = await _pick(shell, "Open a table", {"Anyone here may join": False, "Lock it with a code": True})
    if locks is None:
        return None
    network = shell.desk.network
    if locks:
        code = await shell.open(
            Ask("Lock the table", "Make up a few words to tell the others.", _MAX_TYPED_CHARS)
        )
        if code is None:
            return None
        network = replace(network, code=code)
    return await wait(shell, "Opening a table…", opening.host(shell.desk.home, player, Setup(), network))


async def join(
    shell: Shell, player: Player, where: str | None, *, watch: bool = False, locked: bool = False
) -> Table | None:
    """Asks which table, and for its code, as the need arises."""
    network = shell.desk.network
    question = _LOCKED if locked and not network.code else ""
    while True:
        if question:
            code = await shell.open(Ask("Code", question, _MAX_TYPED_CHARS))
            if code is None:
                return None
            network = replace(network, code=code)
        try:
            way = opening.watch if watch else opening.join
            text = f"Joining {where}…" if where else "Looking for a table…"
            return await wait(shell, text, way(shell.desk.home, player, where, network))
        except NeedsCode:
            wrong = "That is not the code. Try again."
            question = wrong if network.code else _LOCKED
        except WhichTable as several:
            listed = {
                f"{table.name}, {table.game} at {table.address}": table.address for table in several.tables
            }
            where, question = await _pick(shell, "Which table?", listed), ""
            if where is None:
                return None


async def _pick(shell: Shell, title: str, answers: dict[str, T]) -> T | None:
    picked: list[T] = []
    items = [
        Item(label, partial(picked.append, answer), key=str(number) if number < 10 else "")
        for number, (label, answer) in enumerate(answers.items(), 1)
    ]
    await shell.open(Pick(title, lambda: items))
    return picked[0] if picked else None
