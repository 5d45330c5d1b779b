"""The flows from the home screen to a table and back."""

from dataclasses import replace
from functools import partial

from fairtable.names import is_blank, name_key
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.games.contract import BadSetup
from lanrace.screens.screen import Nearby
from lanrace.store import StoreError
from lanrace.table.api.ports import NeedsCode, Refused, Table, WhichTable
from lanrace.table.api.settings import Network, Player, Setup, Unfinished
from lanrace.table.connect import opening
from lanrace.terminal.dialogs import InputDialog, MessageDialog, WaitDialog, pick, wait
from lanrace.terminal.display import Display
from lanrace.terminal.home import CLUB_PAGES, HomeChoice, HomePage
from lanrace.terminal.language import _, said
from lanrace.terminal.widgets import Item, switch

_MAX_TYPED_CHARS = 200


async def name(display: Display, *, again: bool = False) -> str | None:
    home = display.environment.home
    known = plain(home.preference("name"), MAX_NAME_CHARS)
    if is_blank(known):
        known = ""
    elif not again:
        return known
    question = _("What should the others call you?")
    while (
        typed := await display.open(InputDialog(_("Welcome"), question, MAX_NAME_CHARS, known))
    ) is not None:
        if is_blank(known := plain(typed, MAX_NAME_CHARS)):
            question, known = _("A name needs at least one visible character."), ""
        elif await _say_who(display, known):
            home.remember("name", known)
            return known
    return None


async def _say_who(display: Display, typed: str) -> bool:
    """Asks if the name is a regular's who has not used it at this keyboard. False if the player goes back."""
    from lanrace.table.records.club import HomeClub

    club = HomeClub(display.environment.home)
    namesakes = [each for each in club.regulars() if name_key(each.name) == name_key(typed)]
    if not namesakes or club.own.remembered(typed):
        return True
    answers = {_("Yes, I am {name}", name=each.label): each.id for each in namesakes}
    question = _("Are you the {name} who played before?", name=namesakes[0].name)
    person = await pick(display, _("Welcome"), {**answers, _("No, I am someone else"): ""}, text=question)
    if person is not None:
        club.own.choose(typed, person)
    return person is not None


async def home(display: Display, first: HomeChoice | None = None) -> None:
    back_at = ""
    while (choice := first or await _choose(display, back_at)) is not None:
        first, back_at = None, choice if isinstance(choice, str) and choice in CLUB_PAGES else ""
        try:
            await _follow(display, choice)
        except (Refused, StoreError, BadSetup) as refusal:
            await display.open(MessageDialog(_("That did not work"), said(str(refusal))))


async def _choose(display: Display, selected: str) -> HomeChoice | None:
    store = display.environment.home
    lookout = opening.Lookout(display.environment.network, display.redraw)
    newcomer = not store.preference("played")
    unfinished: list[Unfinished] = []
    with display.guard():
        unfinished = opening.unfinished(store)
    page = HomePage(
        store.preference("name"),
        unfinished,
        newcomer,
        lambda: (lookout.tables, lookout.trouble),
        partial(_switches, display),
        selected,
    )
    choice = display.open(page)
    await display.next_drawing()  # Looking for tables loads much, and the screen should not wait for that.
    async with lookout:
        display.redraw()
        return await choice


def _switches(display: Display) -> list[Item]:
    note = _("Play with pictures and the mouse. This window then shows only the link.")
    browser = switch(_("Play in the browser"), "b", display.in_browser, display.toggle_browser, note)
    return [browser] if display.environment.serve_browser else []


async def _follow(display: Display, choice: HomeChoice) -> None:
    store, network = display.environment.home, display.environment.network
    setup = Setup(players=1) if choice == "learn" else Setup(remembered=True)
    if isinstance(choice, str) and choice in CLUB_PAGES:
        from lanrace.terminal.home_pages import visit

        if not (picked := await visit(display, choice)):
            return
        choice, setup = picked
    known = await name(display, again=choice == "name")
    if known is None or choice == "name":
        return
    joins = choice in ("address", "wait") or isinstance(choice, Nearby)
    guided = choice == "learn" or (joins and not store.preference("played"))
    player = Player(known, guided=guided, briefed=True)
    table: Table | None
    if isinstance(choice, Unfinished):
        table = await wait(
            display, _("Finding your game…"), opening.resume(store, player, choice.id, network)
        )
    elif isinstance(choice, Nearby):
        table = await join(display, player, choice.address, locked=choice.locked)
    elif choice == "address":
        text = _("Type the address in the opener's lobby, such as 192.168.1.20.")
        where = await display.open(
            InputDialog(_("Join by address"), text, _MAX_TYPED_CHARS, store.preference("address"))
        )
        if where:
            store.remember("address", where)
        table = await join(display, player, where) if where else None
    elif choice == "wait":
        table = await join(display, player, None, dialled=True)
    elif choice == "straight-in":
        table = await wait(display, _("Looking for a table…"), opening.straight_in(store, player, network))
    elif choice == "host":
        table = await _host(display, player, setup)
    else:
        table = await opening.solo(store, player, setup)
    if table:
        from lanrace.terminal.table_page import sit

        store.remember("played", "yes")
        invite = choice.phones if isinstance(choice, Unfinished) else choice == "straight-in"
        if closed := await sit(display, table, invite=invite):
            await display.open(MessageDialog(_("The table has closed"), said(closed)))


async def _host(display: Display, player: Player, setup: Setup) -> Table | None:
    locks = await pick(
        display, _("Open a table"), {_("Anyone here may join"): False, _("Lock it with a code"): True}
    )
    if locks is None:
        return None
    network = display.environment.network
    if locks:
        code = await display.open(
            InputDialog(_("Lock the table"), _("Make up a few words to tell the others."), _MAX_TYPED_CHARS)
        )
        if code is None:
            return None
        network = replace(network, code=code)
    return await wait(
        display, _("Opening a table…"), opening.host(display.environment.home, player, setup, network)
    )


async def join(
    display: Display,
    player: Player,
    where: str | None,
    *,
    watch: bool = False,
    locked: bool = False,
    dialled: bool = False,
) -> Table | None:
    """Asks which table, and for its code, as the need arises."""
    network = display.environment.network
    ask = _("This table is locked. Ask its opener for the code.")
    question = ask if locked and not network.code else ""
    while True:
        if question:
            code = await display.open(InputDialog(_("Code"), question, _MAX_TYPED_CHARS))
            if code is None:
                return None
            network = replace(network, code=code)
        try:
            if dialled:
                return await _be_dialled(display, player, network)
            way = opening.watch if watch else opening.join
            text = _("Joining {address}…", address=where) if where else _("Looking for a table…")
            return await wait(display, text, way(display.environment.home, player, where, network))
        except NeedsCode:
            wrong = _("That is not the code. Try again.")
            question = wrong if network.code else ask
        except WhichTable as several:
            listed = {
                _(
                    "{table}, {game} at {address}", table=table.name, game=table.game, address=table.address
                ): table.address
                for table in several.tables
            }
            where, question = await pick(display, _("Which table?"), listed), ""
            if where is None:
                return None


async def _be_dialled(display: Display, player: Player, network: Network) -> Table | None:
    """For getting past an opener's firewall: its lobby dials this laptop."""
    box = WaitDialog(_("Waiting to be dialled"), _("One moment…"))

    def show(addresses: tuple[str, ...]) -> None:
        box.text = said(opening.waiting_words(addresses))
        display.redraw()

    return await box.over(display, opening.be_dialled(display.environment.home, player, network, show))
