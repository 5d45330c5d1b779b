"""Every kind of screen, drawn for every kind of terminal and name."""

import re
from contextlib import asynccontextmanager
from functools import cache

import pytest
from msgspec.structs import replace

from lanrace.games.carts.board import Effect
from lanrace.screens import commands as c
from lanrace.screens.screen import Line, Nearby, Screen
from lanrace.table.api.settings import Unfinished
from lanrace.terminal.boards import Stage, find
from lanrace.terminal.boards.carts.cards import draw_row
from lanrace.terminal.boards.carts.circuit import draw_circuit
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.home import HomePage
from lanrace.terminal.run import run_table
from tests.terminal import staging
from tests.terminal.camera import scanned
from tests.terminal.driver import SIZES, terminal

ODD_NAMES = (
    "\x1b[2J\x1b]0;x\aRed",
    "<b>{x}</b> &amp;",
    "山田太郎" * 6,
    "👩🏽‍🚀🇬🇧 e\u0301\u202e",
    "ボット",
    "W" * 24,
)


@cache
def full_race():
    return list(staging.race(track="kilnhill", workshop="on", sky="on"))


def first(screens, test):
    return next(screen for screen in screens if test(screen.playing.scene.board))


def plan(names=staging.NAMES):
    return first(staging.race(names), lambda board: board.chalk)


def drawn(screen, columns=80, rows=18, **more):
    canvas, playing = Canvas(columns, rows), screen.playing
    find("carts").draw(canvas, Stage(playing.scene, playing.seats, playing.seat, **more))
    return canvas


def by_column(canvas):
    """Its lines, with one character for each column."""
    return ["".join(cell[:1] or " " for cell, _style in row) for row in canvas.rows]


@asynccontextmanager
async def showing(environment, screen, *size, **more):
    table = staging.StagedTable(screen)
    async with terminal(run_table(environment, table), *size, **more) as term:
        term.table = table
        await term.press("\x0c")
        yield term


def frame_cells(term):
    buffer = term.screen.buffer
    return {(x, y) for y in buffer for x, cell in buffer[y].items() if cell.data and cell.data in "│╭╮╰╯┃"}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", ["lobby", "race", "result"])
async def test_odd_names_stay_text_and_move_nothing(environment, size, kind):
    def screen(names):
        log = (Line(0, f"{names[0]}: {names[1]}", "chat"),)
        if kind == "race":
            return replace(plan(names), log=log)
        return Screen(
            staging.lobby(names[:4]), None, staging.result(names) if kind == "result" else None, log
        )

    async with showing(environment, screen(staging.NAMES), *size) as term:
        frames = frame_cells(term)
        term.written = ""
        term.table.show(screen(ODD_NAMES))
        await term.until("山田")
        assert frame_cells(term) == frames
        assert term.shows("<b>{x}") and term.shows("[2J]0;x")
        assert not re.search("\x1b\\[2J|\x1b]|\a|\u202e", term.written)


@pytest.mark.parametrize("keys", [(), ("f",), ("escape",), ("?",), ("/",)])
async def test_a_terminal_without_unicode_or_colour_gets_neither(environment, keys):
    async with showing(environment, plan(), 140, 40, colour=False, encoding="ascii") as term:
        await term.press(*keys)
        assert term.written.isascii() and not re.search(r"\?\?\?\?|\x1b\[[0-9;]*[34]8;", term.written)


async def test_without_colour_choices_and_carts_still_stand_out(environment):
    async with showing(environment, plan(), colour=False) as term:
        assert term.shows("[Space Set off") and term.shows("[2]") and term.shows("┏━━")
        assert all(avatar in "".join(term.lines[3:6]) for avatar in "🦊🦉🐸🐰🐼🐱")


@pytest.mark.parametrize(("columns", "rows"), [(40, 16), (80, 18), (102, 34)])
def test_every_moment_of_a_race_shows_its_cards_and_marks_its_bots(columns, rows):
    for screen in full_race()[::4]:
        board, canvas = screen.playing.scene.board, drawn(screen, columns, rows)
        text = "\n".join(canvas.text())
        if board.step == "draft":
            cards = board.market
        else:
            cards = () if board.carts[0].finished else board.own.hand
            assert "[bot]" in text and "[vet" in text
        pressable = {canvas.pressed_at(x, y) for x in range(1, columns, 3) for y in range(rows)}
        assert {card.action for card in cards if card.action} <= pressable


@pytest.mark.parametrize("columns", [40, 80, 102])
def test_the_chalk_mark_stands_as_far_ahead_as_the_plan_goes(columns):
    step, seen = 4 if columns > 100 else 3, 0
    for screen in full_race():
        board = screen.playing.scene.board
        if board.chalk:
            lines = by_column(drawn(screen, columns))
            assert re.search(f"you.* {board.chalk.label} ", "".join(lines[4:6]))
            you = next(line.index("🦊") for line in lines[2:5] if "🦊" in line)
            marks = {found.start() for line in lines[2:5] for found in re.finditer(r"×+|\?+", line)}
            ahead = {(x - you) // step + board.carts[0].pos for x in marks}
            assert ahead <= set(range(board.chalk.nearest, board.chalk.farthest + 1))
            seen += bool(ahead)
    assert seen >= 5


def test_a_move_is_animated_and_then_asks_for_no_more_frames():
    def own_long_move(board):
        return (
            board.step == "move"
            and board.motion
            and board.motion.seat == 0
            and board.motion.to_pos - board.motion.from_pos > 2
        )

    screen = first(full_race(), own_long_move)
    duration_ms, columns, asks = screen.playing.scene.board.motion.duration_ms, [], []
    for age_ms in (0, duration_ms // 2, duration_ms + 1000):
        asks.clear()
        lines = by_column(drawn(screen, since_ms=lambda _, age_ms=age_ms: age_ms, redraw_in=asks.append))
        columns.append(next(line.index("🦊") for line in lines if "🦊" in line))
        assert bool(asks) == (age_ms < duration_ms)
    assert columns[0] < columns[1] < columns[2]


@pytest.mark.parametrize("size", SIZES)
async def test_everyone_sees_the_fingerprint_and_the_timer(environment, wall, size):
    screen = plan()
    screen = replace(screen, playing=replace(screen.playing, fingerprint=" ".join(["lemon"] * 6)))
    async with showing(environment, screen, *size) as term:
        assert term.shows(screen.playing.fingerprint) and term.shows("24s")


async def test_the_timer_runs_down_without_drawing_the_rest_again(environment):
    screen = plan()
    async with showing(
        environment, replace(screen, playing=replace(screen.playing, timer_ms=100_200))
    ) as term:
        term.table.screen = None
        await term.until(lambda: re.search(r"█ +9\ds", term.text))
        assert term.shows("Ready? Set off.")
        del term.table.screen


async def test_a_false_result_says_so(environment):
    result = staging.result(verdict="Not fair: Ben played a card that was never dealt.", ok=False)
    result = replace(result, places=(result.places[0], replace(result.places[1], check="cheated")))
    async with showing(environment, Screen(staging.lobby(), None, result), 40, 24) as term:
        assert term.shows(f"✗ {result.verdict}") and re.search("Ben +✗ cheated", term.text)
        await term.click("Seeds")
        assert result.places[0].seed in re.sub(r"[\s│]", "", term.text)


async def test_a_result_with_a_seed_unopened_gets_no_tick(environment):
    result = staging.result(verdict="Not fully checked.")
    result = replace(result, places=(result.places[0], replace(result.places[1], check="seed not opened")))
    async with showing(environment, Screen(staging.lobby(), None, result)) as term:
        assert term.shows("? Not fully checked.")


def test_the_home_screen_rests_on_a_game_that_is_being_played_nearby():
    game = Unfinished(1, "Ana's table", "carts", ("Ana", "Ben"), alone=False, phones=False)
    for playing, selected in ((True, "► C  Carry on"), (False, "► 1  Ana's table")):
        nearby = [Nearby("Ana's table", "carts", "127.0.0.1:1", 2, False, playing)]
        canvas = Canvas(40, 24)
        page = HomePage("Ben", [game], False, lambda nearby=nearby: (nearby, ""))
        page.draw(canvas)
        assert selected in "".join(canvas.text())


async def test_a_cheat_is_named_even_when_the_log_has_no_room(environment):
    screen = first(staging.race(guided=True), lambda board: board.chalk)
    async with showing(environment, screen, 40, 24) as term:
        term.table.show(replace(screen, log=(Line(99, "Ben cheated: he opened another plan.", "alarm"),)))
        await term.until(lambda: term.lines[0].startswith(" Ben cheated"))


async def test_an_alarm_between_two_games_is_still_seen_over_the_second(environment):
    alarm = (Line(999, "The others left that game.", "alarm"),)
    async with showing(environment, plan()) as term:
        term.table.show(Screen(staging.lobby(), log=alarm))
        term.table.show(replace(plan(), log=alarm))
        await term.until(lambda: term.lines[0].startswith(" The others left") and term.shows("Set off"))


async def test_a_narrow_lobby_scrolls_to_the_last_score(environment):
    async with showing(environment, Screen(staging.lobby()), 40, 24) as term:
        await term.press("up", "up")
        assert re.search(r"► +● Mia +2 +0 +3", term.text)


async def test_branching_asks_first(environment):
    screen = plan()
    screen = replace(screen, playing=replace(screen.playing, pause="Cannot reach Ben.", can_branch=True))
    async with showing(environment, screen) as term:
        await term.press("b", "enter")
        assert term.shows("Cannot reach Ben.") and not term.table.calls
        await term.press("b", "y")
        assert term.table.calls == [c.Branch()]


async def test_a_fault_in_drawing_restores_the_terminal_and_leaves_the_table(environment):
    screen = plan()
    broken = replace(screen, playing=replace(screen.playing, scene=replace(screen.playing.scene, board=None)))
    with pytest.raises(AttributeError):
        async with showing(environment, screen) as term:
            term.table.show(broken)
            await term.ended()
    assert term.table.calls == [("close", False)] and "\x1b[?1049l" in term.written


async def test_the_coach_leaves_a_narrow_race_its_standings_and_is_read_to_the_end(environment):
    def wordiness(screen):
        scene = screen.playing.scene
        return len(scene.prompt + "".join(scene.preview) + scene.coach)

    screens = [screen for screen in staging.race(guided=True) if screen.playing.scene.board.step != "setup"]
    async with showing(environment, Screen(staging.lobby()), 40, 24) as term:
        for screen in sorted(screens, key=wordiness)[-6:]:
            term.table.show(screen)
            await term.press("\x0c")
            assert term.shows(screen.playing.scene.coach) and term.shows("Boiler")
            assert all(term.shows(words) for words in ("Ana", "Ben", "Mia", "[bot]", "[vet"))


def test_a_narrow_circuit_names_the_sky_and_every_token():
    screen = first(staging.race(sky="on"), lambda board: board.chalk)
    board, text = (
        screen.playing.scene.board,
        " ".join(" ".join(drawn(screen, 40, 17, toggled="f").text()).split()),
    )
    assert board.sky.words in text
    assert all(f"({bend.limit})* {bend.token_label}" in text for bend in board.circuit.bends if bend.token)


async def test_a_narrow_dial_names_its_keys(environment):
    async with showing(environment, plan(), 40, 24) as term:
        assert term.shows("L- G+")


@pytest.mark.parametrize("columns", range(40, 80, 3))
def test_an_upgrades_value_never_covers_its_name(columns):
    card = replace(plan().playing.scene.board.own.hand[0], kind="upgrade", value="1", name="Bucket")
    canvas = Canvas(columns, 5)
    effects = (Effect("cool", 1), Effect("shed", 1))
    draw_row(canvas, [replace(card, symbols=("cool 1", "shed 1"), effects=effects)] * 5)
    text = "\n".join(canvas.text())
    assert not re.search(r"Bu?c?1|1k?et", text) and re.search(r"[─│╭]1[─ ]| 1 ", text)


async def test_a_shared_win_puts_everyone_on_the_podium(environment):
    result = staging.result(headline="Everyone wins!", won=True)
    result = replace(result, places=tuple(replace(place, place=None) for place in result.places))
    async with showing(environment, Screen(staging.lobby(), None, result)) as term:
        assert term.text.count("★ ★ ★") == 6 and "1st" not in term.text


@pytest.mark.parametrize("track", ["millpond", "long-common", "kilnhill"])
def test_the_start_sign_is_whole_on_a_circuit_of_any_size(track):
    playing = first(staging.race(track=track), lambda board: board.chalk).playing
    for columns, rows in [(32, 7), (32, 9), (40, 8), (40, 12), (80, 12), (102, 14)]:
        canvas = Canvas(columns, rows)
        draw_circuit(canvas, Stage(playing.scene, playing.seats, playing.seat), playing.scene.board)
        text = "\n".join(canvas.text())
        assert re.search("START [►▼▲]|◄ START", text), text
        assert len(re.findall(r"\(\d\)", text)) == len(playing.scene.board.circuit.bends), text


@pytest.mark.parametrize("light", [True, False])
@pytest.mark.parametrize(
    ("size", "looks"), [((80, 24), {}), ((80, 24), {"colour": False}), ((120, 40), {"encoding": "ascii"})]
)
async def test_the_qr_code_scans_with_gaps_between_the_rows(environment, light, size, looks):
    phones, table = staging.StagedPhones(), staging.StagedTable(Screen(staging.lobby()))
    async with terminal(run_table(environment, table, phones), *size, **looks) as term:
        await term.until("Phones: none yet")
        assert scanned(term, light) == [phones.invitations[0].url]
