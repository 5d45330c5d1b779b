"""A cup on the screens: picking one, its ballot, its standings and its podium."""

from collections.abc import Iterable

from msgspec.structs import replace

from lanrace.screens.commands import DismissResult, PickUpCup, Vote
from lanrace.screens.cup import CupTable, Standing
from lanrace.screens.pages import Action, Bar, Confirm, Emblem, Figure, Page, Podium, Row, Section
from lanrace.screens.screen import Lobby, Screen
from lanrace.words import Text, _, _n, joined, listed, sentences


def running_cup(lobby: Lobby) -> CupTable | None:
    return lobby.cup if lobby.cup and not lobby.cup.over else None


def setting_cup_aside(lobby: Lobby) -> Confirm | None:
    """What to ask before picking something else, if any of the cup has been played."""
    if not ((cup := running_cup(lobby)) and cup.played):
        return None
    kept = _("Its standings are kept, and you can pick it up again from the lobby.")
    where = _("{cup}: {progress}.", cup=cup.title, progress=cup.progress)
    return Confirm(_("Set the cup aside?"), sentences(where, kept), _("Yes, set it aside"))


def unfinished_cups(screen: Screen) -> Section:
    rows = []
    for cup in screen.lobby.unfinished_cups:
        action = Action(_("Pick it up again"), (PickUpCup(cup.id),), confirm=setting_cup_aside(screen.lobby))
        may = screen.can_change_plan
        note = sentences(_("{name} leads.", name=cup.leader), _("Pick it to go on with it.") if may else "")
        rows.append(
            Row(cup.title, f"unfinished {cup.id}", cup.progress, note, action=action if may else None)
        )
    return Section("unfinished", _("Unfinished cups"), tuple(rows))


def ballot_section(lobby: Lobby, *, keyed: bool, tab: Text = "") -> Section:
    if not (ballot := lobby.cup and lobby.cup.ballot):
        return Section("ballot")
    rows = tuple(
        Row(
            choice.title,
            f"vote {choice.game}",
            _("✓ your vote") if choice.yours else "",
            tone="good" if choice.yours else "",
            picture=Emblem("game", choice.game),
            action=Action(
                choice.title, (Vote(choice.game),), key=str(n) if keyed else "", chosen=choice.yours
            )
            if ballot.can_vote
            else None,
        )
        for n, choice in enumerate(ballot.choices, 1)
    )
    note = sentences(
        _("Votes are sealed until all are in."),
        _("Still to vote: {names}.", names=listed(ballot.awaited)) if ballot.awaited else "",
    )
    return Section("ballot", _("Vote for the next game"), rows, "buttons", note=note, tab=tab)


def standings_section(cup: CupTable, tab: Text = "", side: int = 0) -> Section:
    """A leg that the team lost has a cross in its column's heading."""
    most = max((each.points for each in cup.standings), default=0)
    legs = range(len(cup.played))
    heads = [f"{leg + 1}✗" if leg in cup.lost else str(leg + 1) for leg in legs]
    rows = tuple(
        Row(
            each.name,
            f"standing {number}",
            cells=(*(_points_in(each, leg) for leg in legs), str(each.points)),
            marks=(each.mark,) if each.mark else (),
            place=each.place,
            colour=each.colour,
            avatar=each.avatar,
            tone="strong" if each.you else "",
            picture=Bar(each.points, most),
        )
        for number, each in enumerate(cup.standings if cup.played else ())
    )
    played = [
        _("{title} ({number}, lost)", title=title, number=leg + 1)
        if leg in cup.lost
        else _("{title} ({number})", title=title, number=leg + 1)
        for leg, title in enumerate(cup.played)
    ]
    note: Text = _("Played: {games}.", games=listed(played)) if played else _("No points yet.")
    if any(each.waited for each in cup.standings):
        note = sentences(note, _("Points in brackets make up for waiting for a seat."))
    return Section(
        "cup",
        cup.headline or joined(" · ", (cup.title, cup.progress)),
        rows,
        "table",
        (*heads, _("Points")),
        note=note,
        side=side,
        tab=tab,
    )


def _points_in(standing: Standing, leg: int) -> str:
    points = standing.by_leg[leg]
    return "-" if points is None else f"({points})" if leg in standing.waited else str(points)


def standings_page(lobby: Lobby) -> Page | None:
    return Page("list", _("Standings"), (standings_section(lobby.cup),)) if lobby.cup else None


def podium_page(screen: Screen) -> Page | None:
    if not ((cup := screen.lobby.cup) and cup.over):
        return None
    team = cup.won is not None

    def figure(each: Standing) -> Figure:
        words = "" if team else _n("{count} point", "{count} points", each.points)
        return Figure(
            each.name, each.colour, each.mark, None if team else each.place, words, each.you, each.avatar
        )

    cheers = cup.won is not False
    podium = Podium(tuple(map(figure, cup.standings)), cheers, trophy=cheers)
    figures = {each.name: each for each in podium.figures}
    awards = ((each.title, figures.get(each.name, Figure(each.name, None)), each.why) for each in cup.awards)
    sections = (
        Section("ceremony", cup.headline, picture=podium, tab=_("Podium")),
        awards_section(awards, _("Podium")),
        replace(standings_section(cup, _("Standings"), side=1), title=_("Standings")),
    )
    do = (DismissResult(),) if screen.result and not screen.closed else ()
    return Page("podium", cup.title, sections, (Action(_("Play on"), do, then="table", primary=True),))


def awards_section(awards: Iterable[tuple[Text, Figure, Text]], tab: Text = "") -> Section:
    """Each is a title, its winner, and the words that follow their name."""
    rows = tuple(
        Row(
            who.name,
            value=title,
            note=_("{name} {did}.", name=who.name, did=why),
            colour=who.colour,
            avatar=who.avatar,
        )
        for title, who, why in awards
    )
    return Section("awards", _("Awards"), rows, tab=tab)
