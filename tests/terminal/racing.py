"""A driver who knows only what the screen shows."""

import re
from contextlib import asynccontextmanager

from lanrace.screens.commands import ReopenResult
from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.terminal.environment import Environment
from lanrace.terminal.run import run_table
from tests.terminal.driver import terminal

PROMPT = re.compile(
    r"Gear \d: pick|Pick \d (?:more|card)|Ready\? Set off"
    r"|Your turn, at|Pick any cards|Take an upgrade|^ Result",
    re.M,
)
NOTICE_COLOUR = "ffd700"
RESTING_CARD = re.compile(r"╰─*(?: key )?(\d)")


def may_shift(term):
    """Whether the plan has no card yet."""
    return term.shows("or shift") or term.shows("to drive with")


def _shifted(term):
    """Whether the gear on the dial is no longer the one in the standings."""
    now = re.search(r"Ana +g?(\d) ", term.text)
    return not now or f"[{now[1]}]" not in term.text


async def asked(term):
    """Any notice is clicked away, so that the screen does not shift later as it goes."""
    while True:
        prompt = (await term.until(lambda: PROMPT.search(term.text)))[0]
        bottom = term.screen.lines - 1
        if term.screen.buffer[bottom][0].bg != NOTICE_COLOUR:
            return prompt
        await term.click_at(0, bottom)


async def answer(term, prompt, *, mouse=False, gear=3):
    """Make one press towards what the prompt asks."""

    async def use(key, words):
        await (term.click(words, last=True) if mouse else term.press(key))

    if re.search(r"\d", prompt):
        cards = [(found, y) for y, line in enumerate(term.lines) for found in RESTING_CARD.finditer(line)]
        now = int(prompt[5])
        if now < min(gear, len(cards)) and may_shift(term) and not _shifted(term):
            x, y = term.find(f"[{now}]")
            await (term.click_at(x + 7, y) if mouse else term.press("g"))
        elif cards:
            found, y = cards[-1]
            await (term.click_at(found.start() + 1, y - 1) if mouse else term.press(found[1]))
        else:
            await term.press("l")
    elif prompt.startswith("Take"):
        await term.press("1", "space")
    else:
        key, words = {"R": ("space", "Space Set off"), "Y": ("d", "D Done"), "P": ("space", "Space Draw")}[
            prompt[0]
        ]
        await use(key, words)


async def drive(term, *, mouse=False, watch=lambda prompt: None):
    """Race to the result. `watch` is called at each prompt, and ends the drive by returning true."""
    while (prompt := await asked(term)) != " Result" and not watch(prompt):
        await answer(term, prompt, mouse=mouse)


@asynccontextmanager
async def alone(home, columns=80, rows=24, *, name="Ana", colour=True, ascii=False, guided=False, **setup):
    table = await opening.solo(home, Player(name, guided=guided), Setup(**{"players": 1} | setup))
    async with terminal(
        run_table(Environment(home, ascii=ascii), table), columns, rows, colour=colour
    ) as term:
        term.table = table
        yield term


@asynccontextmanager
async def pose(folder):
    """A race at a moment that shows most of the screen: a plan that crosses a bend."""
    with Home(folder) as home:
        async with alone(home, 140, 38, rivals={"bot": 2, "veteran": 2}, level="easy") as term:
            await drive(term, watch=lambda prompt: prompt.startswith("Ready") and term.shows("Limit"))
            yield term


@asynccontextmanager
async def pose_on_podium(folder):
    with Home(folder) as home:
        setup = Setup(cup="grand-prix", rivals={"bot": 4}, level="medium", players=1)
        table = await opening.solo(home, Player("Ana", auto=True), setup)
        await table.finished()
        table.local.do(ReopenResult())
        async with terminal(run_table(Environment(home), table), 90, 26) as term:
            await term.click("Enter To the podium")
            yield term
