"""The flows from the home screen to the league, history, tracks, challenges and cups."""

from functools import partial

from lanrace import games
from lanrace.screens.club import Club
from lanrace.screens.commands import Command, LeagueCommand, PickChallenge, PickTrack
from lanrace.screens.pages import Address
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Setup
from lanrace.table.records.club import HomeClub
from lanrace.terminal.dialogs import pick
from lanrace.terminal.display import Display
from lanrace.terminal.language import _, said
from lanrace.terminal.pages.navigator import Navigator

Picked = tuple[str, Setup]
"""`solo` or `host`, and what to play."""


async def visit(display: Display, page: str) -> Picked | None:
    """`page` is one of the home screen's `CLUB_PAGES`."""
    club = HomeClub(display.environment.home)
    if page in ("league", "history", "challenges"):
        setup = await _browse(display, club, (page,))
        return ("solo", setup) if setup else None
    if page == "today":
        return "solo", _track_of_the_day(club)
    choose = partial(_cup, display) if page == "cups" else partial(_track, display, club)
    while setup := await choose():
        company = {_("Alone, with bots"): "solo", _("Open a table for others"): "host"}
        if way := await pick(display, _("Who plays?"), company):
            return way, setup
    return None


async def _browse(display: Display, club: Club, address: Address) -> Setup | None:
    """There is no table yet, so a track or a challenge that is picked becomes the setup of one."""
    picked: list[Setup] = []

    def do(command: Command) -> None:
        if isinstance(command, LeagueCommand):
            club.mend(command)
        elif isinstance(command, PickChallenge):
            picked.append(Setup(command.game, challenge=command.name, players=1))
        elif isinstance(command, PickTrack):
            picked.append(Setup(address[1], track=command.track))

    navigator = Navigator(display, club, do)
    navigator.open(address)
    await navigator.all_closed()
    return picked[0] if picked else None


async def _cup(display: Display) -> Setup | None:
    cups = games.all_cups().values()
    answers = {said(cup.title): Setup(cup.games[0], cup=cup.name) for cup in cups}
    return await pick(display, _("Which cup?"), answers, {said(cup.title): said(cup.blurb) for cup in cups})


async def _track(display: Display, club: Club) -> Setup | None:
    raced = {said(game.title): game.name for game in games.playable().values() if game.track_card}
    game = (
        await pick(display, _("Whose tracks?"), raced) if len(raced) > 1 else next(iter(raced.values()), None)
    )
    return await _browse(display, club, ("tracks", game)) if game else None


def _track_of_the_day(club: Club) -> Setup:
    for game in games.playable():
        for track in club.shelf(game):
            if track.source == "of the day":
                return Setup(game, track=track.id)
    raise Refused(_("No game here has a track of the day."))
