"""Finds every page that a screen leads to, so that each front end can be held to the same actions."""

from lanrace.screens.directory import OpenPage
from lanrace.screens.pages import FRONT_END_PAGES


def every_page(screen, club, starts=((), ("menu",))):
    """By address, each page with the labels of the actions that lead to it from one of `starts`."""
    found, due = {}, [(address, ()) for address in starts]
    for address, way in due:
        if address not in found and (page := OpenPage(address).page(screen, club)):
            found[address] = page, way
            ahead = (each for each in page.offered() if each.opens and each.opens[0] not in FRONT_END_PAGES)
            due += [(each.opens, (*way, each.label)) for each in ahead]
    return found
