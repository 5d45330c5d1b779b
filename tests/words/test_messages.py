import copy
import subprocess
import sys

import msgspec
import pytest

from lanrace.games.presenting import Action, Scene
from lanrace.words import (
    _,
    _n,
    _p,
    as_data,
    best_language,
    from_data,
    joined,
    languages,
    listed,
    ordinal,
    sentences,
    worded,
)
from lanrace.words.kept import KeptMessage, kept, recalled

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

#: a.js
msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} karta"
msgstr[1] "{count} karty"
msgstr[2] "{count} kart"

msgid "{name} draws {cards}."
msgstr "{cards}: dobiera {name}."

msgid "{others} and {last}"
msgstr "{others} i {last}"

msgid "Pass"
msgstr "Pas"

msgctxt "a road"
msgid "Pass"
msgstr "Przełęcz"
"""


@pytest.fixture
def polish(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, "utf-8")
    monkeypatch.setattr(languages, "FOLDER", tmp_path)


def draws(name, cards):
    return _("{name} draws {cards}.", name=name, cards=_n("{count} card", "{count} cards", cards))


def test_a_message_reads_as_english():
    assert [draws("Ana", 1), draws("Ana", 0)] == ["Ana draws 1 card.", "Ana draws 0 cards."]
    assert [listed("ABC"[:size]) for size in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 21, 113))) == "1st 2nd 3rd 4th 11th 12th 21st 113th"
    assert (sentences("Go.", "", "Stop."), joined(" · ", ["a", "", "b"])) == ("Go. Stop.", "a · b")


def test_a_language_has_its_own_order_plurals_and_lists(polish):
    said = worded([draws("Ana", 1), draws("Ana", 22), draws(listed("ABC"), 12)], "pl")
    assert said == ["1 karta: dobiera Ana.", "22 karty: dobiera Ana.", "12 kart: dobiera A, B i C."]
    assert worded(joined("/", [_("Pass"), _p("a road", "Pass"), _("New")]), "pl") == "Pas/Przełęcz/New"


@pytest.mark.parametrize("name", ["Pass", "{cards}", "{0.__class__}", "%s {"])
def test_a_name_stays_as_it_was_typed(polish, name):
    assert worded(draws(name, 1), "pl") == f"1 karta: dobiera {name}."


def test_text_from_a_file_is_no_pattern(polish):
    assert worded([from_data("{odd"), from_data(""), from_data("Pass")], "pl") == ["{odd", "", "Pas"]


def test_a_scene_is_worded_wherever_it_has_a_message(polish):
    scene = Scene("Pass", _("Pass"), {"rows": [(_("Pass"), 3)]}, (Action("pass", _("Pass")),))
    wanted = Scene("Pass", "Pas", {"rows": [("Pas", 3)]}, (Action("pass", "Pas"),))
    assert worded(scene, "pl") == wanted
    assert as_data(scene, "pl") == msgspec.to_builtins(wanted)


def test_errors_and_copies_keep_their_message(polish):
    assert worded([str(ValueError(_("Pass"))), copy.deepcopy(_("Pass"))], "pl") == ["Pas", "Pas"]


def test_a_message_cannot_be_stored_by_accident():
    with pytest.raises(TypeError):
        msgspec.msgpack.encode([_("Pass")])


def test_a_reader_gets_the_nearest_language(polish):
    wanted = [["pl-PL"], ["PL_pl.UTF-8"], ["xx", "pl"], ["en-GB", "pl"], ["../pl"], []]
    assert [best_language(tags) for tags in wanted] == ["pl", "pl", "pl", "en", "en", "en"]


def test_a_page_is_sent_only_what_its_scripts_say(polish):
    catalogue = languages.page_catalogue("pl")
    assert catalogue.forms == {"{count} card": ("{count} karta", "{count} karty", "{count} kart")}
    assert [catalogue.plurals[count] for count in (1, 2, 12, 101, 122)] == [0, 1, 2, 2, 1]


def test_english_needs_no_catalogue():
    code = "import sys, lanrace.words as w; w.as_json(w.listed('ab')); sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_kept_message_comes_back_in_any_language(polish):
    stored = msgspec.json.encode([kept(draws("Ana", 5)), kept("Pass"), kept(_("{a}{a}", a=1))])
    back = [recalled(each) for each in msgspec.json.decode(stored, type=list[str | KeptMessage])]
    assert worded(back, "pl") == ["5 kart: dobiera Ana.", "Pass", "11"]


@pytest.mark.parametrize("pattern", ["{a.__class__}", "{a:>999999999}", "{a}{a}", "{b}", "{"])
def test_a_kept_message_from_a_file_holds_only_plain_placeholders(pattern):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"singular": pattern, "arguments": {"a": 1}}, KeptMessage)
