"""Every language has every sentence, and the check for that can fail."""

import json

import pytest
from babel.messages.catalog import Catalog

from lanrace.cli import main
from lanrace.words.languages import FOLDER, all_languages
from scripts.extract_words import template
from scripts.update_translations import faults, read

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


LANGUAGES = ["de", "es", "fr", "it", "ja", "pt", "zh"]


def test_these_are_the_languages_and_each_has_a_glossary():
    assert {"en", *LANGUAGES} <= set(all_languages())
    assert all((FOLDER / f"{code}.md").exists() for code in all_languages()[1:])


def test_every_language_has_every_sentence():
    source = template()
    found = [
        f"{code}: {why}"
        for code in all_languages()[1:]
        for why in faults(read(FOLDER / f"{code}.po"), source)
    ]
    assert not found, "Run `python -m scripts.update_translations`, and translate:\n" + "\n".join(found[:30])


def test_the_terminal_follows_the_flag_and_events_stay_english(capsys):
    with pytest.raises(SystemExit):
        main(["solo", "--language", "de", "--track", "nowhere"])
    german = capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["solo", "--language", "en", "--track", "nowhere"])
    assert "Datei" in german and "file" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["solo", "throttle", "--language", "ja", "--auto", "--json", "--name", "Ann"])
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(events) > 2 and json.dumps(events, ensure_ascii=False).isascii()
