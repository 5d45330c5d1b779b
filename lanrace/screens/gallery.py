"""A finished game's drawings."""

from collections.abc import Sequence

from lanrace.games.story import Exhibit
from lanrace.screens.pages import Action, Gallery, Page, Section
from lanrace.words import _

TITLE = _("Gallery")


def open_gallery(game_id: str) -> Action:
    return Action(TITLE, opens=("gallery", game_id), key="g")


def gallery_section(exhibits: Sequence[Exhibit], names: Sequence[str], tab: str = "") -> Section:
    """`names` are by seat."""
    return Section("gallery", picture=Gallery(tuple(exhibits), tuple(names)) if exhibits else None, tab=tab)


def gallery_page(exhibits: Sequence[Exhibit], names: Sequence[str]) -> Page | None:
    return Page("list", TITLE, (gallery_section(exhibits, names),)) if exhibits else None
