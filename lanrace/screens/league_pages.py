"""The league: each game's ratings and records, and how one person does against the others."""

from collections.abc import Iterable

from msgspec.structs import replace

from lanrace.screens.club import Club, Division, LeagueRecord
from lanrace.screens.mending_pages import with_undo
from lanrace.screens.pages import Action, Bar, Page, Row, Section, prose
from lanrace.words import Text, _, _n, joined

_LEADERS = 5
_COLUMNS = (_("Games"), _("Wins"), _("Rating"))


def league_page(club: Club, first_game: str, may_mend: bool) -> Page:
    sections: list[Section] = []
    for division in sorted(club.league(), key=lambda each: each.game != first_game):
        sections += _ratings("ratings", division.title, division), _records(division.records)
    empty = prose("empty", _("No results yet. Play a game with someone, and both get a rating here."))
    page = Page("list", _("League"), tuple(sections) or (empty,))
    people = Action(_("People"), opens=("regulars",), key="p")
    return with_undo(replace(page, actions=(people,)), club) if may_mend else page


def waiting_page() -> Page:
    """It stands in for any page that needs the league, while that is worked out."""
    return Page("list", _("League"), (Section("waiting", rows=(Row(_("One moment…")),), kind="cards"),))


def leaders_page(club: Club, game: str) -> Page | None:
    """The top of one game's league, for a screen that nobody presses."""
    for division in club.league():
        if division.game == game:
            return Page("list", _("League"), (_ratings("leaders", _("League"), division, _LEADERS),))
    return None


def rivalries_page(club: Club, game: str, person: str) -> Page | None:
    found = (
        (d, each) for d in club.league() if d.game == game for each in d.ratings if each.person == person
    )
    for division, rating in found:
        name = rating.name
        met = [(h.other, h.ahead, h.behind) for h in division.head_to_head if h.name == name]
        met += [(h.name, h.behind, h.ahead) for h in division.head_to_head if h.other == name]
        duels = tuple(
            Row(
                other,
                value=f"{ahead}-{behind}",
                tone="good" if ahead > behind else "bad" if ahead < behind else "",
                picture=Bar(ahead, ahead + behind),
            )
            for other, ahead, behind in sorted(met, key=lambda each: -each[1] - each[2])
            if ahead or behind
        )
        summary = _(
            "Rated {rating}, with {wins} in {games}.",
            rating=rating.rating,
            wins=_n("{count} win", "{count} wins", rating.wins),
            games=_n("{count} game", "{count} games", rating.games),
        )
        sections = (
            prose("summary", summary),
            Section("duels", _("Head to head: ahead and behind"), duels),
            _records(record for record in division.records if record.name == name),
        )
        return Page("list", name, sections)
    return None


def _ratings(section_id: str, title: Text, division: Division, most: int | None = None) -> Section:
    rows = tuple(
        Row(
            each.name,
            f"{division.game} {each.person}",
            cells=(str(each.games), str(each.wins), str(each.rating)),
            place=place,
            colour=each.colour,
            avatar=each.avatar,
            action=Action(_("Head to head"), opens=("rivalries", division.game, each.person)),
        )
        for place, each in enumerate(division.ratings[:most], 1)
    )
    return Section(section_id, title, rows, "table", _COLUMNS)


def _records(records: Iterable[LeagueRecord]) -> Section:
    rows = tuple(
        Row(
            joined(": ", (each.title, each.where)),
            value=each.words,
            note=_("Set by {name} on {day}.", name=each.name, day=each.day),
        )
        for each in records
    )
    return Section("records", _("Records"), rows)
