"""The page is sent joined, compressed and for keeps, and its scripts keep to what can be joined."""

import re

import pytest

from lanrace.web.joining import Module, needed_by, without_comments
from lanrace.web.static_files import DIAL, MAIN, PAGE, STATIC, StaticFiles, static_files

SMALL = {PAGE: b"<head></head>", DIAL: b"", MAIN: b""}


async def test_the_page_is_a_few_files_that_are_compressed_and_kept(laptop):
    page = await laptop.get(laptop.url)
    assert page.headers["Cache-Control"] == "no-store"
    addresses = re.findall(r'"(/static/[^"]+)"', await page.text())
    assert sorted(each.rpartition(".")[2] for each in addresses) == ["css", "js", "js", "svg"]
    for address in addresses:
        packed = await laptop.get(laptop.origin + address)
        plain = await laptop.get(laptop.origin + address, **{"Accept-Encoding": "identity"})
        assert packed.headers["Content-Encoding"] == "gzip" and "Content-Encoding" not in plain.headers
        assert "immutable" in packed.headers["Cache-Control"] and await packed.text() == await plain.text()


async def test_only_an_address_with_this_version_is_kept(laptop):
    for address, status in (("main.js", 200), ("0123456789ab/main.js", 404)):
        response = await laptop.get(f"{laptop.origin}/static/{address}")
        assert (response.status, response.headers["Cache-Control"]) == (status, "no-store")


def test_the_version_follows_the_page_and_its_plugins():
    given = [(SMALL, {}), (SMALL | {MAIN: b"go();"}, {}), (SMALL, {"a.js": b"1"}), (SMALL, {"a.js": b"2"})]
    assert len({StaticFiles(*each).version for each in given * 2}) == len(given)


def test_no_board_holds_the_door_up():
    assert b'$modules["boards/' not in static_files()[MAIN].body


def test_every_script_can_be_joined():
    for path in STATIC.rglob("*.js"):
        source = path.read_text("utf-8")
        assert not re.search(r"^(import|export)\b", Module(path.name, source).joinable, re.MULTILINE), path
        lines = without_comments(source).splitlines()
        assert [line for line in lines if line.count("`") % 2 or line.endswith("\\")] == [], path


def test_scripts_that_import_each_other_are_refused():
    modules = {a: Module(a, f'import {{ x }} from "./{b}";') for a, b in ("ab", "ba")}
    with pytest.raises(ValueError, match="import each other: a, b"):
        needed_by("a", modules)
