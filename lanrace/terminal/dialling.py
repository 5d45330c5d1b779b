"""Getting past an opener's firewall: its lobby dials a laptop that waits for the call."""

from lanrace.table.api.ports import Table
from lanrace.table.api.settings import Network, Player
from lanrace.table.connect import opening
from lanrace.terminal.dialogs import InputDialog, MessageDialog, wait_behind
from lanrace.terminal.display import Display
from lanrace.terminal.language import _, said
from lanrace.terminal.widgets import Item

_MAX_ADDRESS_CHARS = 80


def dial_item(display: Display, table: Table, key: str = "") -> Item:
    note = _("For a laptop that this machine's firewall keeps out.")
    return Item(_("Dial a laptop"), lambda: ask_and_dial(display, table), key=key, note=note)


def ask_and_dial(display: Display, table: Table) -> None:
    async def flow() -> None:
        how = _("On that laptop, pick Wait to be dialled. Type the address that it shows.")
        if address := await display.open(InputDialog(_("Dial a laptop"), how, _MAX_ADDRESS_CHARS)):
            table.dial(address)

    display.errand(flow())


async def wait_to_be_dialled(display: Display, player: Player, network: Network) -> Table | None:
    box = MessageDialog(_("Waiting to be dialled"), _("One moment…"), _("Cancel"), "escape")

    def show(addresses: tuple[str, ...]) -> None:
        box.text = said(opening.waiting_words(addresses))
        display.redraw()

    return await wait_behind(
        display, box, opening.be_dialled(display.environment.home, player, network, show)
    )
