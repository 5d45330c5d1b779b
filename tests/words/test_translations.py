"""Every language has every sentence, and the check for that can fail."""

import pytest
from babel.messages.catalog import Catalog

from scripts.update_translations import faults

PAGE, PYTHON = [("page.js", None)], [("game.py", None)]
CARDS = ("{count} card for {name}", "{count} cards for {name}")


def catalogue(**changes):
    entries = {
        "wins": {"id": "{name} wins.", "string": "{name} gewinnt.", "locations": PAGE},
        "cards": {"id": CARDS, "string": ("Eine Karte für {name}", "{count} Karten für {name}")},
    }
    made = Catalog("de")
    for name in {*entries, *changes}:
        if (change := changes.get(name, {})) is not None:
            made.add(**entries.get(name, {}) | change)
    return made


@pytest.mark.parametrize(
    ("changes", "complaints"),
    [
        ({}, []),
        ({"wins": None}, ["missing"]),
        ({"wins": {"string": ""}}, ["missing"]),
        ({"cards": {"string": ("Eine Karte für {name}", "")}}, ["missing"]),
        ({"gone": {"id": "Gone", "string": "Weg"}}, ["stale"]),
        ({"wins": {"flags": ["fuzzy"]}}, ["stale"]),
        ({"wins": {"locations": PYTHON}}, ["stale"]),
        ({"cards": {"id": (CARDS[0], "{count} other cards")}}, ["stale"]),
        ({"wins": {"string": "{Name} gewinnt."}}, ["malformed"]),
        ({"wins": {"string": "Gewonnen."}}, ["malformed"]),
        ({"wins": {"string": "{name gewinnt."}}, ["malformed"]),
        ({"cards": {"string": ("{count} Karten für {name}",)}}, ["malformed"]),
        ({"cards": {"string": ("Eine Karte für {name}", "Karten für {name}")}}, ["malformed"]),
    ],
)
def test_a_translation_that_is_missing_stale_or_malformed_is_found(changes, complaints):
    found = faults(catalogue(**changes), catalogue())
    assert [each.replace(",", ":").partition(":")[0] for each in found] == complaints
