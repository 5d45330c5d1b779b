"""Finds the page at an address. This is the one way in which a front end gets a page."""

from msgspec.structs import replace

from lanrace.screens import cup_pages, history_pages, league_pages, mending_pages, people_pages, shelf_pages
from lanrace.screens.briefing_page import briefing_page
from lanrace.screens.club import Club, NotYet
from lanrace.screens.gallery import gallery_page
from lanrace.screens.lobby_page import lobby_page
from lanrace.screens.menu_page import fair_play_page, menu_page, ways_on_page
from lanrace.screens.pages import Action, Address, Page
from lanrace.screens.result_page import result_page, seeds_page
from lanrace.screens.screen import Screen
from lanrace.screens.settings import settings_page

_TV_PAGES = ("league", "rivalries", "history", "game", "gallery", "replay")


class OpenPage:
    """A page that a screen has open. One that reads the disk is kept until the lobby changes."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._kept: tuple[object, Page | None] | None = None

    def page(self, screen: Screen | None, club: Club) -> Page | None:
        """None if it is gone or not permitted. The home screen gives no `screen`. May raise `Refused`."""
        if screen and (page := _table_page(self.address, screen)):
            return _for_screen(page, screen)
        sources = screen and (
            screen.lobby,
            screen.can_mend_league,
            screen.can_change_plan,
            screen.drawn_tracks,
        )
        if self._kept is None or self._kept[0] != sources:
            try:
                self._kept = sources, _for_screen(_club_page(self.address, screen, club), screen)
            except NotYet:
                return self._kept[1] if self._kept else league_pages.waiting_page()
        return self._kept[1]

    def forget(self) -> None:
        """Call after a command, which may have changed what is on the disk."""
        self._kept = None


def _table_page(address: Address, screen: Screen) -> Page | None:
    match address:
        case () if screen.briefing:
            return briefing_page(screen, screen.briefing)
        case () if screen.result:
            return result_page(screen, screen.result)
        case () if not screen.playing:
            return lobby_page(screen)
        case ("menu",):
            return menu_page(screen)
        case ("ways-on",) if screen.playing and not (screen.result or screen.briefing):
            return ways_on_page(screen.playing)
        case ("fair-play",) if screen.playing and not screen.result:
            return fair_play_page(screen.playing)
        case ("look",):
            return people_pages.look_page(screen.lobby)
        case ("people",):
            return people_pages.people_page(screen)
        case ("person", person):
            return people_pages.person_page(screen, person)
        case ("settings",):
            return settings_page(screen)
        case ("standings",):
            return cup_pages.standings_page(screen.lobby)
        case ("podium",):
            return cup_pages.podium_page(screen)
        case ("seeds",) if screen.result:
            return seeds_page(screen.result)
        case ("drawn", number) if _is_number(number):
            return shelf_pages.drawn_page(screen, int(number))
    return None


def _club_page(address: Address, screen: Screen | None, club: Club) -> Page | None:
    may_mend = screen is None or screen.can_mend_league
    match address:
        case ("league",):
            return league_pages.league_page(club, screen.lobby.game if screen else "", may_mend)
        case ("leaders", game):
            return league_pages.leaders_page(club, game)
        case ("rivalries", game, person):
            return league_pages.rivalries_page(club, game, person)
        case ("history",):
            return history_pages.history_page(club, 0, may_mend)
        case ("history", page) if _is_number(page):
            return history_pages.history_page(club, int(page), may_mend)
        case ("game", number) if _is_number(number):
            return history_pages.game_page(club, int(number), may_mend)
        case ("gallery", gallery_id):
            return gallery_page(*club.gallery(gallery_id))
        case ("tracks", game):
            return shelf_pages.tracks_page(screen, club, game)
        case ("challenges",):
            return shelf_pages.challenges_page(screen, club)
    return _mending_page(address, club) if may_mend else None


def _mending_page(address: Address, club: Club) -> Page | None:
    match address:
        case ("regulars",):
            return mending_pages.regulars_page(club)
        case ("regular", person):
            return mending_pages.regular_page(club, person)
        case ("merge", person):
            return mending_pages.merge_page(club, person)
        case ("give", number, seat) if _is_number(number) and _is_number(seat):
            return mending_pages.give_page(club, int(number), int(seat))
        case ("changes",):
            return mending_pages.changes_page(club)
    return None


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 12


def _for_screen(page: Page | None, screen: Screen | None) -> Page | None:
    """A TV only looks on. Its remote may open the league and the history, and start a replay."""

    def kept(action: Action | None) -> Action | None:
        return action if action and action.opens and action.opens[0] in _TV_PAGES else None

    if page and screen and screen.on_tv:
        sections = []
        for section in page.sections:
            rows = (replace(row, action=kept(row.action), choices=()) for row in section.rows)
            bare = section.kind == "buttons" and section.id != "ballot"
            sections.append(replace(section, rows=tuple(row for row in rows if row.action or not bare)))
        page = replace(page, sections=tuple(sections), actions=tuple(filter(kept, page.actions)))
    return page and page.tidied()
