"""The lobby: what will be played, by whom, and how the night stands."""

from msgspec.structs import replace

from lanrace.screens.colours import seat_colours
from lanrace.screens.commands import ReopenResult, Start
from lanrace.screens.cup_pages import ballot_section, standings_section, unfinished_cups
from lanrace.screens.next_game import next_section
from lanrace.screens.pages import Action, Page, Row, Section, Stars, button
from lanrace.screens.people_pages import people_sections, seat_action
from lanrace.screens.screen import Lobby, Screen
from lanrace.words import Text, _, _n


def lobby_page(screen: Screen) -> Page:
    lobby, cup = screen.lobby, screen.lobby.cup
    sections = (
        Section("warnings", rows=tuple(Row(each, tone="warn") for each in lobby.warnings), kind="prose"),
        ballot_section(lobby, keyed=True),
        next_section(screen),
        goals_section(lobby),
        unfinished_cups(screen),
        *people_sections(screen),
        standings_section(cup, side=2) if cup else scores_section(lobby),
        Section("more") if screen.on_tv else _more(lobby),
    )
    action, status = _way_on(lobby)
    actions = [action] if action else []
    if not (lobby.you and lobby.you.role != "watching") and (sit := seat_action(screen)):
        actions.append(replace(sit, key="t", primary=not actions))
    return Page("lobby", lobby.table, sections, tuple(actions), status)


def scores_section(lobby: Lobby, tab: Text = "") -> Section:
    """Someone who has chosen no colour has that of their next seat."""
    colours = seat_colours([person.colour for person in lobby.seated])
    by_name = {person.name: colour for person, colour in zip(lobby.seated, colours, strict=True)}
    rows = tuple(
        Row(
            each.name,
            f"score {number}",
            cells=(str(each.games), str(each.wins), str(each.points)),
            colour=by_name.get(each.name, each.colour),
            avatar=each.avatar,
        )
        for number, each in enumerate(lobby.scores)
        if each.games
    )
    return Section(
        "scores", _("Tonight"), rows, "table", (_("Games"), _("Wins"), _("Points")), side=2, tab=tab
    )


def goals_section(lobby: Lobby) -> Section:
    rows = tuple(Row(goal, picture=Stars(0, 1)) for goal in lobby.goals)
    return Section("goals", _("A star for each"), rows, "prose")


def _more(lobby: Lobby) -> Section:
    rows = [button(Action(_("Last result"), (ReopenResult(),), key="r"))] if lobby.has_result else []
    if lobby.cup and lobby.cup.over:
        rows.append(button(Action(_("See the podium"), opens=("podium",), key="o")))
    rows += [
        button(Action(_("League"), opens=("league",), key="g")),
        button(Action(_("History"), opens=("history",), key="h")),
    ]
    return Section("more", rows=tuple(rows), kind="buttons", side=2)


def _way_on(lobby: Lobby) -> tuple[Action | None, Text]:
    """What this person does next, or what they are waiting for."""
    ballot = lobby.cup.ballot if lobby.cup else None
    if lobby.yours and lobby.cannot_start:
        return None, lobby.cannot_start
    if lobby.yours and ballot:
        label = _("Count the votes") if ballot.voted else _("Draw lots")
        return Action(label, (Start(),), note=_("End the vote without waiting."), key="s"), ""
    if lobby.yours:
        return Action(_("Start"), (Start(),), key="s", primary=True), ""
    if ballot:
        return None, _n("Waiting for {count} vote", "Waiting for {count} votes", len(ballot.awaited))
    if lobby.organiser:
        return None, _("Waiting for {name} to start", name=lobby.organiser)
    return None, _("Waiting for someone to sit down")
