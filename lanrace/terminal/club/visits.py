"""The flows from the home screen to the club's pages. Some end in something to play."""

from dataclasses import dataclass
from functools import partial

from lanrace import games
from lanrace.screens.club import Club
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Setup
from lanrace.table.records.club import HomeClub
from lanrace.terminal.club.history import HistoryPage
from lanrace.terminal.club.ladder import LadderPage
from lanrace.terminal.club.league import LeaguePage
from lanrace.terminal.club.shelf import ShelfPage
from lanrace.terminal.dialogs import pick
from lanrace.terminal.display import Display


@dataclass(frozen=True)
class Outing:
    setup: Setup
    alone: bool = True


async def visit(display: Display, page: str) -> Outing | None:
    """`page` is one of the home screen's `CLUB_PAGES`."""
    club = HomeClub(display.environment.home)
    if page in ("league", "history"):
        await display.open(LeaguePage(club.league()) if page == "league" else HistoryPage(club))
        return None
    if page == "challenges":
        rung = await display.open(LadderPage(club.ladders()))
        return Outing(Setup(rung[0], challenge=rung[1], players=1)) if rung else None
    if page == "today":
        return _track_of_the_day(club)
    choose = partial(_cup, display) if page == "cups" else partial(_track, display, club)
    while setup := await choose():
        company = {"Alone, with bots": True, "Open a table for others": False}
        if (alone := await pick(display, "Who plays?", company)) is not None:
            return Outing(setup, alone)
    return None


async def _cup(display: Display) -> Setup | None:
    cups = games.all_cups().values()
    answers = {cup.title: Setup(cup.games[0], cup=cup.name) for cup in cups}
    return await pick(display, "Which cup?", answers, {cup.title: cup.blurb for cup in cups})


async def _track(display: Display, club: Club) -> Setup | None:
    raced = {game.title: game.name for game in games.playable().values() if game.track_card}
    game = await pick(display, "Whose tracks?", raced) if len(raced) > 1 else next(iter(raced.values()), None)
    if game and (track := await display.open(ShelfPage(club.shelf(game), display.environment.home.folder))):
        return Setup(game, track=track)
    return None


def _track_of_the_day(club: Club) -> Outing:
    for game in games.playable():
        for track in club.shelf(game):
            if track.source == "of the day":
                return Outing(Setup(game, track=track.id))
    raise Refused("No game here has a track of the day.")
