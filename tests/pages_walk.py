"""Finds every page that a screen leads to, so that each front end can be held to the same actions."""

from lanrace.screens.directory import OpenPage
from lanrace.screens.pages import FRONT_END_PAGES


def offered_by(page):
    for section in page.sections:
        for row in section.rows:
            yield from (row.action,) if row.action else row.choices
    yield from page.actions


def every_page(screen, club, starts=((), ("menu",))):
    """By address, each page with the labels of the actions that lead to it from one of `starts`."""
    found, due = {}, [(address, ()) for address in starts]
    for address, way in due:
        if address not in found and (page := OpenPage(address).page(screen, club)):
            found[address] = page, way
            ahead = (each for each in offered_by(page) if each.opens and each.opens[0] not in FRONT_END_PAGES)
            due += [(each.opens, (*way, each.label)) for each in ahead]
    return found
