"""The lobby's lines about a cup: its ballot and its standings."""

from collections.abc import Callable
from functools import partial

from lanrace.games.wording import listed, ordinal
from lanrace.screens import commands as c
from lanrace.screens.cup import Ballot, CupTable
from lanrace.screens.screen import Lobby
from lanrace.table.api.ports import Guest
from lanrace.terminal.cup import ink
from lanrace.terminal.dialogs import confirm
from lanrace.terminal.display import Display
from lanrace.terminal.glyphs import marked
from lanrace.terminal.widgets import Item


def running_cup(lobby: Lobby) -> CupTable | None:
    return lobby.cup if lobby.cup and not lobby.cup.over else None


def open_ballot(lobby: Lobby) -> Ballot | None:
    return lobby.cup.ballot if lobby.cup else None


def leaving_cup(display: Display, lobby: Lobby, do: Callable[[], object]) -> None:
    """Do something that gives up the cup, asking first if any of it has been played."""
    if (cup := running_cup(lobby)) and cup.played:
        confirm(display, "Give up the cup", f"{cup.title}: {cup.progress}. Its standings will be lost.", do)
    else:
        do()


def ballot_lines(display: Display, guest: Guest, ballot: Ballot) -> list[Item]:
    note = "Votes are sealed until all are in."
    note += f" Still to vote: {listed(ballot.awaited)}." if ballot.awaited else ""
    items = [
        Item(
            f"{number}  {choice.title}",
            partial(guest.do, c.Vote(choice.game)) if ballot.can_vote else display.redraw,
            "✓ your vote" * choice.yours,
            note=note,
            style="good bold" if choice.yours else "",
            id=f"vote {choice.game}",
        )
        for number, choice in enumerate(ballot.choices, 1)
    ]
    tally = f"{len(ballot.voted)} of {len(ballot.voted) + len(ballot.awaited)} in"
    return [Item("Vote for the next game", value=tally, style="accent bold"), *items]


def standings_lines(display: Display, cup: CupTable) -> list[Item]:
    """They can be selected only so that a long list scrolls."""
    rows = [
        Item(
            f"{ordinal(each.place)} {marked(each.name, each.mark, 24)}",
            display.redraw,
            str(each.points),
            note="Game by game: " + ", ".join("-" if got is None else str(got) for got in each.by_leg),
            style=ink(each) + " bold" * each.you,
            id=f"standing {number}",
        )
        for number, each in enumerate(cup.standings)
    ]
    return [Item(""), Item(cup.title, value="points", style="accent bold"), *rows]
