"""Games from other packages."""

import pytest

from lanrace import games
from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from tests.terminal.racing import alone
from tests.versions.packages import guide_files
from tests.web.sockets import LOOPBACK, serving

GUIDE = guide_files()
RULES = "lanrace_highest/__init__.py"


def changed(**fields):
    """The guide's package, with these expressions for fields of its `GAME`."""
    given = ", ".join(f"{name}={value}" for name, value in fields.items())
    return GUIDE | {RULES: f"{GUIDE[RULES]}\nimport dataclasses\nGAME = dataclasses.replace(GAME, {given})"}


def test_a_plugin_has_its_flags_records_and_history(lanrace, install):
    install(GUIDE)
    assert list(games.playable()) == [*games.REGISTRY, "highest"]
    assert "|highest]" in lanrace("solo --help").out
    played = lanrace("solo Highest --tricks 5 --auto --json --record game")
    assert (played.status, played.err) == (0, "")
    assert len(lanrace("replay game --json").events("trick")) == 5
    assert lanrace("verify game").out.startswith("Highest\n")
    assert lanrace("history --json").events("game")[0]["game"] == "highest"
    assert "not an option of carts" in lanrace("sim carts --tricks 5").complaint(2)

    install({}, entry="")
    assert "no game called 'highest'" in lanrace("verify game").complaint(1)
    assert "highest" in lanrace("history").out


@pytest.mark.parametrize("command", ["solo highest --auto --json", "sim highest"])
@pytest.mark.parametrize("seat", [0, 1], ids=["a person's seat", "a bot's seat"])
def test_a_plugin_whose_move_is_past_a_limit_is_named_with_the_limit(lanrace, install, command, seat):
    too_long = f"r.Move((0,) * 65 * (view.seat == {seat}), cards=(cards[-1]"
    install(GUIDE | {RULES: GUIDE[RULES].replace("r.Move(cards=(cards[-1]", too_long)})
    played = lanrace(command)
    assert played.status == 1 and "hit a bug" not in played.err
    assert "The game 'highest' made a move of 65 numbers, where the limit is 64." in played.err


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "No module named 'lanrace_highest'"),
        (GUIDE | {RULES: "def"}, "SyntaxError"),
        (GUIDE | {RULES: "import absent_library"}, "No module named 'absent_library'"),
        (GUIDE | {RULES: "raise SystemExit('one\\ntwo')"}, "SystemExit: one two."),
        (GUIDE | {RULES: "GAME = 7"}, "has no `GAME`"),
        (changed(name="'lowest'"), "is called 'lowest'"),
        (changed(title=None), "must be text"),
        (changed(rules_version="'1'"), "versions must be whole numbers"),
        (changed(max_seats=13), "1 to 12 seats"),
        (changed(options="TRICKS"), "a tuple of `Option`"),
        (changed(options="(Option('Two words', '', '', ''),)"), "'Two words' must be"),
        (changed(options="(Option('n', '', '', '', (Choice(3, ''),)),)"), "text for values"),
        (GUIDE | {"lanrace_highest/version_7.py": GUIDE[RULES]}, "version_7 holds version 1"),
        ({name: text for name, text in GUIDE.items() if ".css" not in name}, "needs web/highest.css"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_plugin_that_fails_to_load_is_named_and_skipped(lanrace, install, files, cause):
    install(files)
    others = lanrace("sim throttle --games 1 --json")
    assert (others.status, others.events()[-1]["games"]) == (0, 1)
    assert others.err.startswith("Skipped the game 'highest' of the package lanrace-highest: ")
    assert cause in others.err
    assert lanrace("solo highest --auto").complaint(2) == others.err
    assert list(games.playable()) == list(games.REGISTRY)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("carts = lanrace_highest", "another game has that name"),
        ("highest = lanrace_highest_too", "another game has that name"),
        ("Highest = lanrace_highest", "must be a small letter"),
        ("other = lanrace_highest:GAME", "must name only a module"),
    ],
)
def test_a_wrong_entry_point_costs_no_other_game(install, entry, cause):
    install(GUIDE)
    install({}, entry, "lanrace-other")
    [sentence] = games.skipped()
    assert "lanrace-other" in sentence and cause in sentence
    first, *_others, last = games.playable().values()
    assert (first.title, last.title) == ("Cart race", "Highest")


def test_a_plugins_options_take_no_flag_from_a_command_or_another_game(lanrace, install):
    line = "solo carts --sky --veterans 1 --name Zoë --auto --json"
    options = (
        "tuple(Option(name, '', '', '3', TRICKS.choices) for name in ('name', 'sky', 'veterans', 'tricks'))"
    )
    install(changed(options=options, own_kinds="{'card': ''}"))
    [start] = lanrace(line).events("start")
    assert [seat["kind"] for seat in start["seats"]] == ["human", "veteran"]
    assert start["seats"][0]["name"] == "Zoë" and "sky" in start
    assert "cannot be '99'" in lanrace("solo throttle --cards 99").complaint(2)
    assert len(lanrace("sim highest --tricks 5 --games 1 --events").events("trick")) == 5


async def test_a_plugin_draws_itself_at_a_terminal(install):
    install(GUIDE)
    with Home() as home:
        async with alone(home, game="highest", rivals={"bot": 1}, level="easy") as term:
            for cards in (3, 2):
                await term.until(lambda cards=cards: term.text.count("Lay ") == cards + 1)
                await term.press(term.table.local.screen().playing.scene.actions[0].id)
                await term.until(lambda: "*" in term.text)
            await term.until("Fair:")


async def test_broken_terminal_drawing_is_named_and_the_buttons_still_play(install):
    install(GUIDE | {"lanrace_highest/terminal.py": "import absent_library"})
    with Home() as home:
        async with alone(home, game="highest") as term:
            await term.until("Skipped the drawing code in lanrace_highest.terminal: ModuleNotFoundError")
            await term.until("Lay a card.")


async def test_phones_are_served_a_plugins_drawing_code_and_nothing_else_of_it(install):
    web = "lanrace_highest/web"
    install(
        GUIDE | {f"{web}/{name}": "mine" for name in ("highest/a.svg", "highest/a.py", "carts.js", "b.js")}
    )
    with Home() as home:
        table = await opening.host(home, Player("Laptop"), Setup("highest"), LOOPBACK)
        async with serving(table) as laptop:

            async def served(name):
                response = await laptop.get(f"{laptop.origin}/static/boards/{name}")
                return await response.text() if response.status == 200 else None

            for name in ("highest.js", "highest.css"):
                assert await served(name) == GUIDE[f"{web}/{name}"]
            assert await served("highest/a.svg") == "mine"
            assert "boards/carts/road.js" in await served("carts.js")
            assert [await served(name) for name in ("highest/a.py", "b.js", "..%2fterminal.py")] == [None] * 3
